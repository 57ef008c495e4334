import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { describeDiff } from "@gatewright/agents";
import { GatewrightError } from "@gatewright/artifacts";
import { readText } from "@gatewright/artifacts/internal";
import { tryGit } from "@gatewright/project";
import { nameDraft } from "../controller/decide-amendment.js";
import { findDispatching, listEntries } from "../controller/entries.js";
import { openDialogue } from "../controller/questions.js";
import { listResults } from "../controller/records.js";
import type { Proposal, RunState } from "../controller/state.js";
import { locateDraft, nameSpecCopy, readSpecCopy } from "../files/spec-copies.js";
import { findHolder } from "../repositories/find-repositories.js";
import { compareSpecs } from "./compare-specs.js";

/** The new spec on offer, if there is one: a file that the user named, spec.md as they edited it, or an agent's draft. */
export async function loadAmendment(state: RunState): Promise<Pick<RunState, "isSpecEdited" | "proposal">> {
  const { paths, entries, answers, records } = state;
  const current = readText(paths.spec);
  const before = (await findReportedSpec(state)) ?? current;
  const isSpecEdited = nameSpecCopy(current) !== nameSpecCopy(before);
  const copies = new Set(listEntries(entries, "dispatching").map(({ spec }) => spec));
  const earlier = [...copies].flatMap((name) => readSpecCopy(paths, name) ?? []);

  const propose = (source: Proposal["source"], file: string): Proposal => {
    try {
      const text = readText(file);
      return {
        source,
        text,
        diff: describeDiff(before, text),
        ...compareSpecs({ before, after: text, file, earlier }),
      };
    } catch (error) {
      // The answer is journalled, so a file that cannot be read must lead back to the question.
      if (!(error instanceof GatewrightError)) throw error;
      return { source, text: "", diff: "", faults: [error.message], summary: "" };
    }
  };
  const choice = openDialogue(answers, records.length).findAnswer("new-spec");
  const named = choice?.option === "file" ? propose("file", resolve(paths.root, choice.text ?? "")) : null;
  if (named !== null && (named.faults.length === 0 || !isSpecEdited)) return { isSpecEdited, proposal: named };
  if (isSpecEdited) return { isSpecEdited, proposal: propose("edited", paths.spec) };

  const draft = choice?.option === "draft" ? locateDraft(paths, nameDraft(choice)) : null;
  if (draft === null || !existsSync(draft)) return { isSpecEdited, proposal: null };
  return { isSpecEdited, proposal: propose("draft", draft) };
}

/** The spec that the reporting role worked from. In a run that another tool began, only git can tell. */
async function findReportedSpec({ paths, entries, records }: RunState): Promise<string | null> {
  const result = listResults(records).at(-1);
  const kept = readSpecCopy(paths, findDispatching(entries, result?.name)?.spec);
  const holder = findHolder(dirname(paths.spec));
  if (kept !== null || holder === null) return kept;
  const revision = result?.repositories.find(({ path }) => path === holder)?.head ?? "HEAD";
  const object = `${revision}:${relative(holder, paths.spec)}`;
  const { exitCode, stdout } = await tryGit(holder, ["cat-file", "blob", "--end-of-options", object]);
  return exitCode === 0 ? stdout : null;
}
