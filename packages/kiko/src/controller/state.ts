import type { Answer, CallRecord, Question } from "@gatewright/agents";
import type { LandingChoice, LandingTarget } from "../landing/land.js";
import type { Repository } from "../repositories/read-repositories.js";
import type { SpecPaths } from "../workspace/find-spec.js";
import type { Entry, EntryOf } from "./entries.js";
import type { Result, Role, RunRecord } from "./records.js";

/** All that the controller decides from. What the run's position makes irrelevant is left empty. */
export interface RunState {
  paths: SpecPaths;
  /** A host starts the agents. */
  host: boolean;
  /** The dispatch for which the host says that no result will come. */
  reportedFailed: string | null;
  /** The run's folders, progress.md and facts.md exist. */
  isPrepared: boolean;
  /** spec.md is empty, or a skeleton that nobody filled in. Only looked at ahead of the first dispatch. */
  isSpecBlank: boolean;
  /** A kick-off wrote spec.md, and the user has not confirmed it. Looked at then too. */
  isSpecUnconfirmed: boolean;
  /** Set when someone changed the records in a way that cannot stand. Nothing below `answers` is loaded then. */
  repair: Repair | null;
  records: RunRecord[];
  entries: Entry[];
  calls: CallRecord[];
  answers: Answer[];
  /** Set while the last record is a dispatch. */
  pending: PendingDispatch | null;
  repositories: Repository[];
  /** The work branch in each repository that the latest result lists. */
  work: WorkBranch[];
  /** What the work did that keeps tests from running, a sentence each. */
  testChanges: string[];
  /** Older tests that it edited. */
  rewrittenTests: string[];
  /** Whether the latest result is a `Fix: DONE` that changed behavior, or no file at all: a reviewer must verify both. */
  fixesChangedBehavior: boolean;
  /** spec.md differs from the one that the reporting role was given. */
  isSpecEdited: boolean;
  /** The new spec on offer, while an amendment is under way. */
  proposal: Proposal | null;
  testCommand: string | null;
  testPrepare: string | null;
}

export interface Repair {
  cause: string;
  /** What each file is to hold again, by its absolute path. */
  files: Record<string, string>;
}

export interface PendingDispatch {
  name: string;
  role: Role;
  specIssueRejected: boolean;
  /** spec.md differs from the one that this role was given. */
  isSpecChanged: boolean;
  /** Null while there is no file at Output, or none that can be read. */
  result: Result | null;
  /** Why the file at Output cannot be believed. */
  faults: string[];
}

export interface WorkBranch {
  path: string;
  /** Null when the branch no longer exists. */
  tip: string | null;
  into: string | null;
  /** The tip of `into`, if the work branch lacks it, so that a merge gives a tree of its own. Only ahead of landing. */
  onto: string | null;
  /** `into` holds its work. While the branch exists, only looked at ahead of landing. */
  isMerged: boolean;
  /** Behavior or history changed after the Head of the latest result. Only looked at ahead of landing. */
  hasUnreviewedCode: boolean;
}

export interface Proposal {
  source: "edited" | "file" | "draft";
  text: string;
  /** The rules that it breaks. */
  faults: string[];
  /** Which items it adds, changes and removes. */
  summary: string;
  diff: string;
}

export interface Dispatch {
  type: "dispatch";
  role: Role;
  /** A dispatch that progress.md already holds. Without it, a new one is written. */
  name?: string;
  specIssueRejected?: boolean;
  /** The dispatch whose conversation may be continued. */
  resume?: string;
}

export type Action =
  | Dispatch
  | { type: "prepare" }
  | { type: "ask"; question: Question }
  | { type: "commit-dirty-trees"; files: string[] }
  | { type: "restore-records"; repair: Repair }
  | { type: "return-to-work-branch"; path: string }
  | { type: "wait"; name: string }
  | { type: "judge"; name: string; failure: string | null }
  | { type: "reject"; name: string; failure: string }
  | { type: "record-stray"; name: string; path: string; branch: string | null; failure: string }
  | { type: "adopt"; name: string; result: Result }
  | { type: "draft-spec"; name: string; request: string }
  | { type: "amend-spec"; question: string; words: string | undefined; proposal: Proposal }
  | { type: "accept-risk"; question: string; words: string | undefined }
  | { type: "finish-decision"; plan: EntryOf<"deciding"> }
  | { type: "run-tests"; subject: string; targets: LandingTarget[] }
  | { type: "land"; choice: LandingChoice; targets: LandingTarget[] }
  | { type: "complete" }
  | { type: "incomplete"; cause: string; nextAction: string };

export function stop(cause: string, nextAction: string): Action {
  return { type: "incomplete", cause, nextAction };
}
