import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { editFile } from "@gatewright/artifacts/internal";
import { GatewrightError, maskData, readText, readTextIfExists, writeFileAtomically } from "@gatewright/project";
import { appendDecision, appendFacts, renderEmptyFacts, renderWithDecision } from "../files/decisions-and-facts.js";
import { differsFromSpec, keepSpecCopy, locateSpecCopy } from "../files/spec-copies.js";
import { commitFiles } from "../repositories/commit.js";
import { findHolder } from "../repositories/find-repositories.js";
import { keepDetachedHead } from "../repositories/switch.js";
import { locateSpec, type SpecPaths } from "../workspace/find-spec.js";
import type { KickOffAction } from "./decide.js";
import { listMoves, type Move } from "./entries.js";
import { openForSlug } from "./find-kick-off.js";
import type { KickOff, KickOffState } from "./state.js";
import { addOutcomes, readOutcomes, removeOutcomes } from "./todo.js";

const MAX_TOPIC_WORDS = 6;

/** Journals all that a move will write, so that a resumed kick-off writes the same. */
export function planMove(
  { root, journal }: KickOff,
  { paths }: KickOffState,
  action: Extract<KickOffAction, { type: "move" }>,
): void {
  const { move, topic, specText } = action;
  // These are the user's words, and they will be committed.
  const decision = move.decision && maskData(move.decision);
  // A move that cannot be written must not be planned.
  if (decision) renderWithDecision("", decision);
  journal.append({
    type: "move",
    ...move,
    decision,
    slug: topic === undefined ? move.slug : chooseSlug(root, topic),
    spec: specText === undefined ? undefined : keepSpecCopy(paths, specText),
  });
}

export async function finishMove({ journal, notify }: KickOff, { paths }: KickOffState, move: Move): Promise<void> {
  const { slug, decision, facts = [], addToTodo, spec, commit } = move;
  const moves = listMoves(journal.read());
  if (addToTodo) await editFile(paths.todo, (text) => addToFile(paths, text ?? "", addToTodo));
  if (decision) appendDecision(paths, decision);
  if (slug && !existsSync(paths.facts)) writeFileAtomically(paths.facts, renderEmptyFacts(slug));
  appendFacts(paths, facts);
  if (spec !== undefined) {
    const current = readTextIfExists(paths.spec);
    if (current !== null && moves.every((each) => each.spec === undefined || differsFromSpec(paths, each.spec))) {
      notify(
        `spec.md had been edited. That version is kept as ${locateSpecCopy(paths, keepSpecCopy(paths, current))}.`,
      );
    }
    writeFileAtomically(paths.spec, readText(locateSpecCopy(paths, spec)));
  }
  if (commit !== undefined) {
    await commitFolder(paths, commit, notify);
    const picked = moves.flatMap((each) => each.picked ?? []);
    await editFile(paths.todo, (text) => removeOutcomes(text ?? "", picked));
  }
  journal.append({ type: "moved" });
}

function addToFile({ todo }: SpecPaths, before: string, outcomes: NonNullable<Move["addToTodo"]>): string {
  const after = addOutcomes(before, outcomes);
  const found = readOutcomes(after);
  if (outcomes.every(({ id }) => found.some((each) => each.id === id))) return after;
  throw new GatewrightError("unclosed-fence", `${todo} ends inside a code fence or a comment.`, {
    hint: "Close it, then run this command again.",
  });
}

async function commitFolder(paths: SpecPaths, what: "record" | "spec", notify: KickOff["notify"]): Promise<void> {
  const holder = findHolder(dirname(paths.spec));
  const files = [paths.decisions, paths.facts, ...(what === "spec" ? [paths.spec] : [])];
  const subject = `${what === "spec" ? "Add the spec" : "Record the decisions and facts"} (${paths.slug})`;
  if (holder === null || !(await commitFiles(holder, files, subject))) {
    return notify(`git does not track ${dirname(paths.spec)}, so nothing was committed.`);
  }
  await keepDetachedHead(holder, notify);
  notify(`Committed: ${subject}`);
}

function chooseSlug(root: string, topic: string): string {
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const words = (topic.toLowerCase().match(/[\p{L}\p{N}]{1,12}[a-z\d]{0,12}/gu) ?? ["outcome"]).slice(
    0,
    MAX_TOPIC_WORDS,
  );
  for (let count = 1; ; count += 1) {
    const slug = [date, ...words, ...(count > 1 ? [count] : [])].join("-");
    const { spec, runFolder } = locateSpec(root, slug);
    if (!existsSync(dirname(spec)) && !existsSync(runFolder) && openForSlug(root, slug).read().length === 0)
      return slug;
  }
}
