import type { Answer } from "@gatewright/agents";
import { NO_RESULT_WILL_COME } from "./decide-pending.js";
import type { Dialogue } from "./questions.js";
import { type Action, type RunState, stop } from "./state.js";

/** The user has chosen to change the spec. They supply the new one, or approve an agent's draft. */
export function decideAmendment(state: RunState, dialogue: Dialogue, report: string[], words?: string): Action {
  const { proposal, paths, answers } = state;
  const choice = dialogue.findAnswer("new-spec");
  const askForSpec = (...causes: string[]): Action =>
    dialogue.ask("new-spec", [...causes, `Edit ${paths.spec}, name another file, or have an agent draft the change.`]);

  if (choice?.option === "not-now") return stop("The spec is still to be amended.", "Answer the question new-spec.");
  if (choice?.option === "draft" && proposal?.source !== "edited") {
    const name = nameDraft(choice);
    const call = state.calls.find(({ id }) => id === name);
    if (call?.state !== "ended" && call?.verdict === undefined && proposal === null) {
      if (state.reportedFailed === name) return { type: "judge", name, failure: NO_RESULT_WILL_COME };
      const wishes = [words, choice.text].flatMap((text) => (text ? [`The user says: ${text}`] : []));
      return { type: "draft-spec", name, request: [...report, ...wishes].join("\n") };
    }
    if (proposal === null) return askForSpec("The agent wrote no draft.");
  }
  if (proposal === null) return askForSpec();
  if (proposal.faults.length > 0) return askForSpec("The new spec cannot be adopted:", ...proposal.faults);

  // A drafter may have written to spec.md itself.
  if (choice?.option === "draft") {
    const verdict = dialogue.findAnswer("approve-draft");
    if (verdict === undefined || answers.indexOf(verdict) < answers.indexOf(choice)) {
      return dialogue.ask("approve-draft", [proposal.summary, proposal.diff]);
    }
    if (verdict.option === "discard") return askForSpec();
  }
  return { type: "amend-spec", question: report.join("\n"), words: words ?? draftWords(choice), proposal };
}

/** Each request for a draft has its own call and its own file. */
export function nameDraft({ key }: Answer): string {
  return `draft-${key.replace("#", "-")}`;
}

function draftWords(choice: Answer | undefined): string | undefined {
  return choice?.option === "draft" ? choice.text : undefined;
}
