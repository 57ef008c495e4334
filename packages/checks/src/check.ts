import type { Design, Endpoint, Table } from "@gatewright/artifacts";
import type { FileChange, ProjectConfig } from "@gatewright/project";
import type { BuiltSchema } from "@gatewright/tables/internal";
import type { Exchange } from "@gatewright/traffic";
import type { CheckedLayer, Notice, Point } from "./point.js";

export interface CheckInput extends Partial<Design> {
  root: string;
  config: ProjectConfig;
  /** A check gets what must be gone as well, with `change: "removed"`, and says of it too whether it is there. */
  endpoints: Endpoint[];
  tables: Table[];
  /** The whole contracts or architecture file, for what it asks in prose, such as rollbacks. */
  contractText: string;
  /** What the app served while its tests ran. */
  traffic?: Exchange[];
  /** Where child processes and logs are recorded. Null when nothing may be written. */
  journalFolder: string | null;
  /** What has changed since the feature began, and the commit at that time. It tells new migrations from history. */
  since?: {
    commit: string | null;
    changes: FileChange[];
    /** The commit is merely where the plan was made, so the feature may be in it already. */
    mayHoldFeature?: boolean;
  };
  onProgress(message: string): void;
  onNotice?(notice: Notice): void;
}

/** Migrating takes seconds, so the database check leaves its own to the running app. Its taker closes it. */
export interface Handover {
  migrated: BuiltSchema | null;
}

/** One source of evidence. Its points carry its layer. */
export interface Check {
  layer: CheckedLayer;
  /** It builds requests from the design, so it gets no request field that is removed. */
  sendsRequests?: boolean;
  /** `earlier` holds what the checks before this one found. */
  run(input: CheckInput, earlier: readonly Point[], handover?: Handover): Promise<Point[]>;
}
