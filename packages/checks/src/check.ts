import type { Design, Endpoint, Table } from "@gatewright/artifacts";
import type { ProjectConfig } from "@gatewright/project";
import type { Engine } from "@gatewright/tables/internal";
import type { Exchange } from "@gatewright/traffic";
import type { CheckedLayer, Point } from "./point.js";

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
  onProgress(message: string): void;
}

/** Starting an engine takes seconds, so the database check leaves its own to the running app. Its taker closes it. */
export interface Handover {
  migrated: Engine | null;
}

/** One source of evidence. Its points carry its layer. */
export interface Check {
  layer: CheckedLayer;
  /** It builds requests from the design, so it gets no request field that is removed. */
  sendsRequests?: boolean;
  /** `earlier` holds what the checks before this one found. */
  run(input: CheckInput, earlier: readonly Point[], handover?: Handover): Promise<Point[]>;
}
