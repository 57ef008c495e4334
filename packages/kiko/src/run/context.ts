import type { RunControls, RunPlace } from "@gatewright/agents";
import { type Journal, loadConfig, openJournal, type TestConfig, testConfigSchema } from "@gatewright/project";
import type { FileChange } from "../behavior/check-behavior.js";
import { type Entry, entrySchema } from "../controller/entries.js";
import type { Result } from "../controller/records.js";
import type { Action } from "../controller/state.js";
import type { BehaviorDocument } from "../documents.js";
import { findSpec, type SpecPaths } from "../workspace/find-spec.js";
import { ROLE_FOLDER, type WorkspaceOptions } from "../workspace/layout.js";

export interface SpecOptions extends WorkspaceOptions {
  /** A folder under `.kiko/docs/`, by name or path. A project with one spec needs none. */
  spec?: string;
}

export interface RunOptions extends SpecOptions {
  /** The branch to merge into, in place of the one that the work branch was created from. */
  into?: string;
  /** Facts to record with the next decision. */
  facts?: string[];
  controls?: RunControls;
}

export type TestChanges = Record<"silenced" | "rewritten", string[]>;

/** What one command knows about a run, beyond the files. */
export interface Context {
  paths: SpecPaths;
  options: RunOptions;
  host: boolean;
  place: RunPlace;
  journal: Journal<Entry>;
  /** Adopted results and commits never change, so each is looked at once. */
  results: Map<string, Result>;
  fileChanges: Map<string, FileChange[]>;
  behaviorChanges: Map<string, BehaviorDocument["changes"]>;
  testChanges: Map<string, TestChanges>;
  /** The dispatch for which the host says that no result will come. */
  reportedFailed: string | null;
  /** The last call that this command started. No other tool can have been at work since. */
  sent?: string;
  /** Set by an effect that failed. It ends this command, and the next one tries again. */
  halt?: Action;
  notify(message: string): void;
}

export function openContext(options: RunOptions, host: boolean): Context {
  const paths = findSpec(options.spec, options);
  return {
    paths,
    options,
    host,
    place: { root: paths.root, folder: paths.ownFolder, roleFolder: ROLE_FOLDER },
    journal: openJournal(paths.ownFolder, "kiko", entrySchema),
    results: new Map(),
    behaviorChanges: new Map(),
    fileChanges: new Map(),
    testChanges: new Map(),
    reportedFailed: null,
    notify: (message) => options.controls?.onProgress?.(message),
  };
}

/** Read when needed, because a person may approve a change in the middle of a command. */
export function loadTestConfig({ paths }: Context): TestConfig {
  return loadConfig(paths.root).section("test", testConfigSchema);
}
