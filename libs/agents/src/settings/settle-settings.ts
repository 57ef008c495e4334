// The question `settings-changed`: the only way in which a change to the settings reaches a run that has begun.
import type { AgentName } from "../adapters/adapters.js";
import type { History } from "../loop/history.js";
import type { Run } from "../loop/run.js";
import type { Ending, Step } from "../loop/step.js";
import { findGivenAnswer } from "../questions/given-answers.js";
import { type Answer, createQuestionDocument, type Question } from "../questions/question.js";
import { settleQuestion } from "../questions/settle-question.js";
import { hashClientFiles, matchClientFiles } from "./client-files.js";
import { listHiddenCode } from "./hidden-code.js";
import { hashText, isOwnFile, readOwnFiles } from "./read-settings.js";
import { type Difference, GIT } from "./run-settings.js";

export interface Objection {
  differences: Difference[];
  /** Whether the run can go on with the versions that it has. It cannot where another program reads them. */
  canKeep: boolean;
}

const ID = "settings-changed";
const APPROVE = { id: "approve", description: "Go on with them as they are now" };
const KEEP = { id: "keep", description: "Go on with those that the run has" };
const STOP = { id: "stop", description: "Stop here, so that I can put them back", transient: true };

/**
 * As a command begins, when a person is most likely there. A change made later in the command waits for the next one,
 * and a run with nothing left to do asks nothing.
 */
export async function offerChangedSettings(
  run: Run,
  decide: (history: History) => Step<unknown> | Promise<Step<unknown>>,
): Promise<Ending<never> | undefined> {
  if (run.settings.readHashes() === undefined) {
    // A run from before settings were kept.
    if (run.readHistory().calls.length > 0) run.settings.pin();
    return undefined;
  }
  const differences = listChangedOwnFiles(run);
  if (differences.length === 0) return undefined;
  const isAnswerGiven = findGivenAnswer({ id: ID }, run.given, []) !== undefined;
  const isFinished = async (): Promise<boolean> =>
    requireGitPrograms(run) === undefined && (await decide(run.readHistory())).type === "finish";
  // The kept settings may be the very reason that the workflow cannot decide.
  if (
    isAnswerGiven ||
    (findStandingAnswer(run, differences)?.option !== "keep" && !(await isFinished().catch(() => false)))
  ) {
    return settleSettings(run, { differences, canKeep: true });
  }
  run.notify(`This run keeps its own ${listNames(differences)}. To change that, pass --answer ${ID}=approve.`);
  return undefined;
}

/** What the next command would ask before it does anything. */
export async function findSettingsQuestion(run: Run): Promise<Question | undefined> {
  const differences = listChangedOwnFiles(run);
  const isOpen = differences.length > 0 && findStandingAnswer(run, differences) === undefined;
  const objection = isOpen
    ? { differences, canKeep: true }
    : (requireGitPrograms(run) ?? (await requireVisibleCode(run)) ?? requireTestScripts(run));
  return objection && createQuestion(run, objection);
}

/** Ahead of the question that hands the work on. No later command would show what the run's agents changed. */
export function requireOwnFiles(run: Run): Objection | undefined {
  const differences = listChangedOwnFiles(run);
  const isOpen = differences.length > 0 && findStandingAnswer(run, differences)?.option !== "keep";
  return isOpen ? { differences, canKeep: true } : undefined;
}

/** Ahead of any step that may run the tests. */
export function requireTestScripts(run: Run): Objection | undefined {
  if (run.settings.readHashes() === undefined) return undefined;
  const scripts = run.settings.readTestScripts();
  const texts = new Map([...scripts].flatMap(([name, text]) => (text === null ? [] : [[name, text] as const])));
  const differences = compareTexts(run, texts, (name) => scripts.has(name));
  return differences.length > 0 ? { differences, canKeep: false } : undefined;
}

/** Ahead of every decision. */
export async function requireVisibleCode(run: Run): Promise<Objection | undefined> {
  const differences = await listHiddenCode(run);
  return differences.length > 0 ? { differences, canKeep: false } : undefined;
}

/** Ahead of every decision, since even `git status` runs what git's configuration names. */
export function requireGitPrograms(run: Run): Objection | undefined {
  const differences = mayAgentHaveActed(run) ? listChangedGitPrograms(run) : [];
  return differences.length > 0 ? { differences, canKeep: false } : undefined;
}

/** Ahead of a dispatch. What changed while no agent was at work is a person's doing, such as a login to the remote. */
export function adoptGitPrograms(run: Run): void {
  const differences = mayAgentHaveActed(run) ? [] : listChangedGitPrograms(run);
  if (differences.length > 0) run.settings.adopt(differences);
}

/** Since the last verdict on a call, ahead of which git's programs were checked. */
function mayAgentHaveActed({ entries, readHistory }: Run): boolean {
  const last = entries.findLast(({ type }) => ["dispatched", "ended", "interrupted", "judged"].includes(type));
  if (last?.type !== "judged") return last !== undefined;
  return readHistory().calls.some(({ state }) => state === "running");
}

function listChangedGitPrograms(run: Run): Difference[] {
  return compareHashes(run, run.settings.hashGitPrograms(), (name) => name.startsWith(GIT));
}

/** Claude Code can be started without the project's files, which loses nothing where the project had none. */
export function requireClientFiles(run: Run, client: AgentName): Objection | undefined {
  const differences = listChangedClientFiles(run, client);
  if (differences.length === 0) return undefined;
  const hadAny = Object.keys(run.settings.readHashes() ?? {}).some(matchClientFiles(run.root, client));
  if (client !== "claude" || hadAny) return { differences, canKeep: false };
  run.notify(`Claude Code starts without ${listNames(differences)}, which the project lacked when this run began.`);
  return undefined;
}

export function listChangedClientFiles(run: Run, client: AgentName): Difference[] {
  return compareHashes(run, hashClientFiles(run.root, client), matchClientFiles(run.root, client));
}

export async function settleSettings(run: Run, objection: Objection): Promise<Ending<never> | undefined> {
  const { differences } = objection;
  const question = await createQuestion(run, objection);
  // A kill may have come between an answer and its effect.
  const standing = findStandingAnswer(run, differences);
  // An answer on the command line cannot have been meant for what this command's own agents went on to do.
  const asker = run.hasDispatched ? { ...run, given: [] } : run;
  const reply = standing && standing.option !== "keep" ? standing : await settleQuestion(asker, question);
  if (reply === undefined) return { status: "question", document: createQuestionDocument(question) };
  if (reply.option === "approve") run.settings.adopt(differences);
  return reply.option === "stop" ? { status: "stopped", question: ID, reason: question.text } : undefined;
}

async function createQuestion(run: Run, { differences, canKeep }: Objection): Promise<Question> {
  const occasion = nameOccasion(run, differences);
  const earlier = run.entries.filter((entry) => entry.type === "answered" && entry.key.startsWith(occasion));
  return {
    id: ID,
    key: `${occasion}${earlier.length + 1}`,
    text: await describeDifferences(run, differences),
    options: [{ ...APPROVE, covers: differences.map(({ name, hash }) => `${name} ${hash}`) }, canKeep ? KEEP : STOP],
  };
}

function findStandingAnswer(run: Run, differences: Difference[]): Answer | undefined {
  const occasion = nameOccasion(run, differences);
  return run.readHistory().answers.findLast(({ key }) => key.startsWith(occasion));
}

function listChangedOwnFiles(run: Run): Difference[] {
  const { place } = run.settings;
  return compareTexts(run, readOwnFiles(place), (name) => isOwnFile(place, name));
}

/** An answer holds for the very difference that it was given for. */
function nameOccasion({ entries }: Run, differences: Difference[]): string {
  const versions = entries.filter(({ type }) => type === "pinned").length;
  return `settings ${versions} ${hashText(JSON.stringify(differences))}#`;
}

function compareTexts(run: Run, texts: Map<string, string>, belongs: (name: string) => boolean): Difference[] {
  const hashes = new Map([...texts].map(([name, text]) => [name, hashText(text)]));
  return compareHashes(run, hashes, belongs).map((each) => ({ ...each, text: texts.get(each.name) ?? "" }));
}

function compareHashes(
  { settings }: Run,
  current: Map<string, string>,
  belongs: (name: string) => boolean,
): Difference[] {
  const kept = settings.readHashes();
  if (kept === undefined) return [];
  return [...new Set([...Object.keys(kept).filter(belongs), ...current.keys()])]
    .filter((name) => kept[name] !== current.get(name))
    .map((name) => ({ name, hash: current.get(name) ?? null }));
}

async function describeDifferences({ settings }: Run, differences: Difference[]): Promise<string> {
  const hidden = differences.flatMap(({ words }) => (words === undefined ? [] : `- ${words}`));
  if (hidden.length > 0) return ["The work rests on code that git does not show.", ...hidden].join("\n");
  const { describeDiff } = await import("../questions/describe-diff.js");
  const parts = differences.flatMap(({ name, hash, text }) => {
    const change = hash === null ? "deleted" : settings.readHashes()?.[name] === undefined ? "new" : "changed";
    return [`${name}: ${change}`, ...(text === undefined ? [] : [describeDiff(settings.readText(name) ?? "", text)])];
  });
  return ["Settings have changed since this run began. Approve only what you changed or want.", ...parts].join("\n");
}

function listNames(differences: Difference[]): string {
  return differences.map(({ name }) => name).join(", ");
}
