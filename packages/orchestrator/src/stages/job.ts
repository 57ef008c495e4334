import type { KindName } from "@gatewright/artifacts";
import type { Role } from "../prompts/roles.js";
import type { Value } from "../workflow/entries.js";
import type { Key } from "../workflow/keys.js";

/** What one agent is asked to do in a stage. */
export interface Job {
  role: Role;
  /** `read` may change nothing but its output. */
  access: "read" | "edit";
  /** The file that it must write, from the feature folder. `findings` is the judge's JSON. */
  output: { file: string; kind: KindName | "findings" };
  /** The dispatch's `key: value` lines, after `Feature folder:` and `effort:`. */
  lines?: Record<string, string | number | undefined>;
  /** Further material by heading, such as a backlog or a person's feedback. It is passed as a quotation. */
  material?: Record<string, string | undefined>;
  /** It works on copies of these folders, since others edit there at the same time. */
  privateFolders?: string[];
  /** What else makes a valid output unacceptable, in words for its author. */
  findFault?(): string | null;
  /** Code's corrections to an accepted output. They must be safe to repeat. */
  amend?(text: string): Promise<string>;
}

export interface Stage {
  /** Unique in the run. */
  key: Key;
  /** They run side by side. */
  jobs: Job[];
  /** Made for each check of the stage's edits: tells which project files it may change. The default is none. */
  permit?(): Promise<(path: string) => boolean>;
  /** For jobs with private folders: tells whose a file is. */
  findOwners?(): Promise<(path: string) => Role | null>;
}

/** A change in a private folder that was to another's file, or that could not be applied. */
export type ViewEdit = Value<"viewsMerged">[number];

export interface StageResult {
  /** The project's files, without those under `.kairos/`. */
  changedFiles: string[];
  /** Whether an output had to be sent back. */
  wasRepeated: boolean;
}

export interface StageEdits extends StageResult {
  viewEdits: ViewEdit[];
}
