import type { Answer, Question, QuestionOption } from "@gatewright/agents";

const why = { label: "your reason", optional: true };
const change = { label: 'what changes; begin with "defer" to add it to TODO.md', optional: true };
const notNow = { id: "not-now", description: "Stop here; the next run asks again", transient: true };

/** A transient answer holds for one command, so that the next one asks again. */
const OPTIONS = {
  "dirty-tree": [
    {
      id: "commit",
      description: "Commit it as it stands, on each repository's current branch",
      transient: true,
    },
    { id: "retry", description: "I have committed, stashed or discarded it; look again", transient: true },
    { id: "stop", description: "End the run", transient: true },
  ],
  "spec-issue": [
    { id: "reject", description: "The spec stands", input: why },
    { id: "amend", description: "Change the spec", input: change },
  ],
  "external-blocker": [
    { id: "cleared", description: "It no longer blocks; go on", input: { label: "what you did", optional: true } },
    { id: "changed", description: "Drop, defer or replace the blocked obligation", input: change },
    notNow,
  ],
  "blocked-attempt": [
    { id: "continue", description: "Try once more, with a fresh agent", input: { label: "a hint", optional: true } },
    { id: "changed", description: "Drop, defer or replace the obligation", input: change },
    notNow,
  ],
  "finding-gate": [
    { id: "fix-again", description: "Have another reviewer verify the fixes" },
    { id: "accept-risk", description: "Go on to landing with the last fixes unverified", input: why },
    { ...notNow, id: "incomplete" },
  ],
  "new-spec": [
    { id: "edited", description: "I have edited spec.md; look again", transient: true },
    { id: "file", description: "Take it from another file", input: { label: "path from the project root" } },
    { id: "draft", description: "Have an agent draft it", input: { label: "instructions", optional: true } },
    { id: "back", description: "Leave the spec, and return to the question before" },
    notNow,
  ],
  "approve-draft": [
    { id: "approve", description: "Make this the spec" },
    { id: "discard", description: "Throw the draft away" },
  ],
  "spec-changed": [
    { id: "keep", description: "Go on with the spec as it is now" },
    { id: "stop", description: "End the run, so that I can restore it", transient: true },
  ],
  land: [
    {
      id: "merge",
      description: "Merge into the branch it was created from, and delete it",
      transient: true,
    },
    { id: "push", description: "Push it", transient: true },
    { id: "pr", description: "Push it, and open a pull request with the report", transient: true },
    { id: "keep", description: "Leave the branch as it is", transient: true },
  ],
  outcomes: [
    { id: "accept", description: "Build that next" },
    { id: "pick", description: "Build these next", input: { label: "ids" } },
    { id: "change", description: "Have it cut another way", input: { label: "how" } },
    notNow,
  ],
  summary: [
    { id: "spec", description: "That is right; have a spec written" },
    { id: "record", description: "That is right; stop here, without a spec" },
    { id: "more", description: "Something is missing or wrong", input: { label: "what" } },
    notNow,
  ],
  "confirm-spec": [
    { id: "confirm", description: "This is what is to be built" },
    { id: "revise", description: "Have it changed", input: { label: "how" } },
    notNow,
  ],
  "files-changed": [
    { id: "continue", description: "Leave them as they are, and go on" },
    { id: "stop", description: "Stop here, so that I can put them back", transient: true },
  ],
} satisfies Record<string, QuestionOption[]>;

export type QuestionId = keyof typeof OPTIONS;

/** The questions and answers of one place in a run, such as one position in progress.md. */
export interface Dialogue {
  /** The latest answer, since the user last went `back`. */
  findAnswer(id: QuestionId): Answer | undefined;
  /** `covers` is what the first option acts on. */
  ask(
    id: QuestionId,
    lines: string[],
    covers?: string[],
    more?: Pick<QuestionOption, "mustBeShown">,
  ): { type: "ask"; question: Question };
}

export function openDialogue(allAnswers: Answer[], place: string | number): Dialogue {
  const prefix = `${place}#`;
  const answers = allAnswers.filter(({ key }) => key.startsWith(prefix));
  const standing = answers.slice(answers.findLastIndex(({ option }) => option === "back") + 1);
  const turn = answers.reduce((last, { key }) => Math.max(last, Number(key.slice(prefix.length))), 0) + 1;
  return {
    findAnswer: (id) => standing.findLast((answer) => answer.id === id),
    ask(id, lines, covers, more) {
      const options = OPTIONS[id].map((option, index) =>
        index === 0 && covers?.length ? { ...option, covers, ...more } : option,
      );
      return { type: "ask", question: { id, key: `${prefix}${turn}`, text: lines.join("\n"), options } };
    },
  };
}
