import type { LimitName } from "../loop/entries.js";
import { listStandingAnswers } from "../loop/history.js";
import type { Run } from "../loop/run.js";
import { findGivenAnswer, type GivenAnswer, parseReply } from "./given-answers.js";
import type { Question, Reply } from "./question.js";

/**
 * Takes the answer from the command line or from the person at the terminal, and journals it before anything acts on it.
 * Undefined when nobody answers. `limits` are those that the answer `continue` grants again.
 */
export async function settleQuestion(run: Run, question: Question, limits?: LimitName[]): Promise<Reply | undefined> {
  const { id, key } = question;
  const standing = listStandingAnswers(run.entries, run.command);
  if (standing.some(({ entry }) => entry.key === key)) throw new Error(`The question "${key}" is already answered.`);

  // What a killed command spent stays spent until a command has reported its outcome.
  const spent = standing.flatMap(({ entry, isOpen }) => (isOpen && entry.typed !== undefined ? [entry.typed] : []));
  const given = findUsableAnswer(run, question, spent);
  const reply = given ? parseReply(question, given.value) : await askPerson(run, question);
  if (reply === undefined) {
    recordShown(run, question);
    return undefined;
  }

  const chosen = question.options.find((option) => option.id === reply.option);
  const transient = chosen?.transient ?? false;
  const unseen = given && chosen?.coversOnlyShown ? listUnseen(run, question, chosen.covers) : [];
  const covers = chosen?.covers?.filter((item) => !unseen.includes(item));
  if (given && covers?.length) run.notify(`${question.text}\nAnswered with ${given.typed}.`);
  for (const item of unseen) run.notify(`The answer ${given?.typed} was given ahead, so it does not cover: ${item}`);
  const grants = reply.option === "continue" ? limits : undefined;
  const { command } = run;
  run.record({ type: "answered", id, key, ...reply, transient, command, typed: given?.typed, grants, covers });
  return reply;
}

function findUsableAnswer(run: Run, question: Question, spent: string[]): GivenAnswer | undefined {
  const given = findGivenAnswer(question, run.given, spent);
  if (given === undefined) return undefined;
  const { option } = parseReply(question, given.value);
  const { covers = [], mustBeShown } = question.options.find(({ id }) => id === option) ?? {};
  const shown = findShown(run, question);
  const mustRead = mustBeShown && listUnseen(run, question, covers).length > 0;
  if (shown === undefined ? !mustRead : covers.every((item) => shown.has(item))) return given;
  const cause = shown === undefined ? "read the question first" : "the question now names more than it did";
  run.notify(`The answer ${given.typed} was not used: ${cause}.`);
  return undefined;
}

/** What the question covered when it was last printed, unless an answer has acted on that since. */
function findShown({ entries }: Run, { id }: Question): Set<string> | undefined {
  const last = entries.findLast(
    (entry) =>
      (entry.type === "asked" || (entry.type === "answered" && (entry.covers || !entry.transient))) && entry.id === id,
  );
  return last?.type === "asked" ? new Set(last.covers) : undefined;
}

/** An answer whose effect failed needs no second reading. */
function listUnseen({ entries }: Run, { id }: Question, covers: string[] = []): string[] {
  const seen = new Set(entries.flatMap((entry) => (entry.type === "asked" && entry.id === id ? entry.covers : [])));
  return covers.filter((item) => !seen.has(item));
}

function recordShown(run: Run, question: Question): void {
  const covers = question.options.flatMap((option) => option.covers ?? []);
  const shown = findShown(run, question);
  if (covers.every((item) => shown?.has(item))) return;
  const record = (): void => run.record({ type: "asked", id: question.id, covers });
  if (run.controls.afterReport) run.controls.afterReport(record);
  else record();
}

async function askPerson({ controls, stopper }: Run, question: Question): Promise<Reply | undefined> {
  return controls.dryRun ? undefined : controls.ask?.(question, stopper.signal);
}
