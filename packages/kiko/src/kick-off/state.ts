import { join, relative } from "node:path";
import type { Answer, CallRecord, History } from "@gatewright/agents";
import {
  type Journal,
  listChanges,
  loadSnapshot,
  readText,
  readTextIfExists,
  type Snapshot,
  takeSnapshot,
} from "@gatewright/project";
import { listDecisions, listFacts } from "../files/decisions-and-facts.js";
import { nameSpecCopy } from "../files/spec-copies.js";
import { locateSpec, type SpecPaths } from "../workspace/find-spec.js";
import { type Entry, findSlug, type KickOffRole, listMoves, type Move } from "./entries.js";
import type { Outcome } from "./forms.js";
import { type Output, readOutput } from "./read-output.js";
import { readOutcomes } from "./todo.js";

/** What one command knows about a kick-off, beyond the files. */
export interface KickOff {
  root: string;
  journal: Journal<Entry>;
  /** How it begins, if it has not yet. */
  opening: Move;
  /** Go on to a spec, also where the user stopped at the decisions and facts. */
  wantsSpec: boolean;
  /** The dispatch for which the host says that no result will come. */
  reportedFailed: string | null;
  notify(message: string): void;
}

export interface KickOffState extends Pick<KickOff, "opening" | "wantsSpec" | "reportedFailed"> {
  /** Until there is a slug, only `root`, `todo` and `ownFolder` mean anything. */
  paths: SpecPaths;
  moves: Move[];
  /** The last move, if a kill cut its writes short. */
  unfinished: Move | undefined;
  answers: Answer[];
  calls: CallRecord[];
  waiting: Outcome[];
  decisions: ReturnType<typeof listDecisions>;
  facts: ReturnType<typeof listFacts>;
  spec: string | null;
  /** The latest dispatch at this position. */
  attempt: { call: CallRecord; output: Output | null; changedFiles: string[] } | undefined;
}

export async function loadKickOff(kickOff: KickOff, { answers, calls }: History): Promise<KickOffState> {
  const entries = kickOff.journal.read();
  const moves = listMoves(entries);
  const paths = locatePaths(kickOff, entries);
  const hasFolder = paths.slug !== "";
  const state: KickOffState = {
    ...kickOff,
    paths,
    moves,
    unfinished: entries.at(-1)?.type === "move" ? moves.at(-1) : undefined,
    answers,
    calls,
    waiting: readOutcomes(readText(paths.todo)),
    decisions: hasFolder ? listDecisions(paths) : [],
    facts: hasFolder ? listFacts(paths) : [],
    spec: hasFolder ? readTextIfExists(paths.spec) : null,
    attempt: undefined,
  };
  const position = moves.at(-1)?.to;
  const call = listAttempts(state).at(-1);
  if (position?.at !== "dispatch" || call === undefined) return state;

  const output = readOutput(state, position.role, locateOutput(paths, position.role, call.id));
  const sent = entries.findLast((entry) => entry.type === "dispatching" && entry.name === call.id);
  const isOpen = sent?.type === "dispatching" && call.verdict === undefined;
  const before = isOpen ? loadSnapshot(paths.ownFolder, sent.snapshot) : null;
  const changes = before === null ? [] : listChanges(before, await takeProjectSnapshot(paths));
  return { ...state, attempt: { call, output, changedFiles: changes.map(({ path }) => path) } };
}

export function locatePaths({ root, journal }: KickOff, entries: Entry[]): SpecPaths {
  return { ...locateSpec(root, findSlug(entries) ?? ""), ownFolder: journal.folder };
}

/** A call's id is the number of moves before it, and then its own number at that position. */
export function listAttempts({ calls, moves }: KickOffState): CallRecord[] {
  return calls.filter(({ id }) => id.startsWith(`${moves.length}-`));
}

export function locateOutput({ ownFolder }: SpecPaths, role: KickOffRole, name: string): string {
  return join(ownFolder, "drafts", `${name}.${role === "author" ? "md" : "json"}`);
}

/** With kiko's own files, which git may ignore. */
export async function takeProjectSnapshot(paths: SpecPaths): Promise<Snapshot> {
  const snapshot = await takeSnapshot(paths.root);
  for (const path of [paths.todo, paths.decisions, paths.facts, paths.spec]) {
    const text = readTextIfExists(path);
    if (text !== null) snapshot.files.set(relative(paths.root, path), nameSpecCopy(text));
  }
  return snapshot;
}
