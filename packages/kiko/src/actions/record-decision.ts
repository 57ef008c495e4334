import { dirname } from "node:path";
import { readText, readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { maskSecrets } from "@gatewright/project";
import type { EntryOf } from "../controller/entries.js";
import type { Action, RunState } from "../controller/state.js";
import {
  appendDecision,
  appendFacts,
  listDecisions,
  listFacts,
  nameNextDecision,
  numberFacts,
  toOneLine,
} from "../files/decisions-and-facts.js";
import { appendRecord } from "../files/progress.js";
import { keepSpecCopy, locateSpecCopy, nameSpecCopy } from "../files/spec-copies.js";
import { commitFiles, isTracked } from "../repositories/commit.js";
import { findHolder } from "../repositories/find-repositories.js";
import { keepDetachedHead } from "../repositories/switch.js";
import type { Context } from "../run/context.js";

type Decision = Extract<Action, { type: "amend-spec" | "accept-risk" }>;

/** Journals all that an amendment or a risk acceptance will write, so that a resumed run writes the same. */
export function planDecision({ journal, options }: Context, { paths, records }: RunState, action: Decision): void {
  const { question, words } = action;
  const proposal = action.type === "amend-spec" ? action.proposal : null;
  const id = nameNextDecision(listDecisions(paths));
  const facts = (options.facts ?? []).map((text) => ({ text: toOneLine(text) }));
  const outcome = proposal
    ? `The spec is amended. ${proposal.summary}`
    : "The risk is accepted: the work goes on to landing with these fixes unverified.";
  const isDeferred = proposal !== null && /^defer/i.test(words ?? "");
  journal.append({
    type: "deciding",
    position: records.length,
    record: proposal ? "spec-amendment" : "risk-acceptance",
    decision: {
      id,
      // It quotes a role, and will be committed.
      question: maskSecrets(toOneLine(question)),
      answer: words ? `${outcome}\nIn the user's words: ${toOneLine(words)}` : outcome,
    },
    facts: facts.length > 0 ? numberFacts(listFacts(paths), facts) : [],
    spec: proposal && keepSpecCopy(paths, proposal.text),
    todo: isDeferred ? toOneLine(`- [ ] ${words} (${paths.slug}, ${id}). ${proposal.summary}`) : null,
  });
}

/** Each write is skipped if it is there already. The progress record comes last, and ends the step. */
export async function finishDecision({ paths, notify }: Context, plan: EntryOf<"deciding">): Promise<void> {
  const { record, decision, facts, spec, todo } = plan;
  appendDecision(paths, decision);
  appendFacts(
    paths,
    facts.map((fact) => ({ ...fact, verified: null, bearsOn: [decision.id] })),
  );
  if (spec !== null && spec !== nameSpecCopy(readText(paths.spec))) {
    const replaced = locateSpecCopy(paths, keepSpecCopy(paths, readText(paths.spec)));
    notify(`The spec.md that is replaced is kept as ${replaced}.`);
    writeFileAtomically(paths.spec, readText(locateSpecCopy(paths, spec)));
  }
  if (todo !== null) appendTodo(paths.todo, todo);

  const holder = findHolder(dirname(paths.spec));
  if (holder !== null && (await isTracked(holder, paths.spec))) {
    const files = [paths.decisions, ...(facts.length > 0 ? [paths.facts] : []), ...(spec === null ? [] : [paths.spec])];
    const subject = spec === null ? "Accept the risk of unverified fixes" : "Amend the spec";
    await commitFiles(holder, files, `${subject} (${paths.slug}, ${decision.id})`);
    await keepDetachedHead(holder, notify);
  }
  notify(appendRecord(paths, { type: record, decision: decision.id }));
}

function appendTodo(path: string, line: string): void {
  const text = readTextIfExists(path) ?? "";
  if (text.includes(line)) return;
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  writeFileAtomically(path, `${text}${text === "" || text.endsWith("\n") ? "" : lineBreak}${line}${lineBreak}`);
}
