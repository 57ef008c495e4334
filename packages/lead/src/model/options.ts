export interface FeatureOptions {
  /** A folder under `.kairos/`, by name, path or issue reference. */
  feature: string;
  cwd?: string;
  /** Writes nothing. The tests still run, since the verdict depends on them. */
  dryRun?: boolean;
  onProgress?(message: string): void;
}

export interface PlanOptions extends FeatureOptions {
  /** Replace a plan whose Risks a person has answered. */
  force?: boolean;
  /** Puts the frontend in or out of scope, whatever `domains` says. */
  frontend?: boolean;
  /** The default follows from the number of endpoints. */
  waves?: number;
  /** Put before each `AC-n` in the names of cases. By default the feature's reference, once there are other features. */
  casePrefix?: string;
}

export interface StepOptions extends FeatureOptions {
  /** The number of fix rounds so far. The default advances when the code or a layer report has changed. */
  round?: number;
  /** The default is the first wave that is not closed. */
  wave?: number;
  /** The Kind of this pass in the Pass Log. */
  passKind?: string;
  /** An earlier call was interrupted. Any call recovers by itself; this only names the pass in the Pass Log. */
  recovery?: boolean;
  /** Unchecked points go to a person. */
  strict?: boolean;
  /** Such as `X1: accept`, `X1: fixed by hand`, or `X1:` and an instruction. */
  decisions?: string[];
  /** As `findingsSchema` describes, or a step's report with verdicts added to its unchecked points. */
  findings?: unknown;
}
