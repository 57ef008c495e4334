import type { Implementer } from "@gatewright/derive/internal";
import type { Point } from "../workflow/entries.js";

export interface PhaseResult {
  /** The gate was answered with `skip-next`. */
  skipsNext: boolean;
}

/** What the implementation phase hands to the later ones, and each fix pass brings up to date. */
export interface Build {
  /** Null in a run without development. */
  implementer: Implementer | null;
  /** The points that code left unchecked in the last wave. */
  unchecked: Point[];
  /** The binding constraints that have had their fix pass. */
  mended: string[];
  rechecks: number;
}

export interface BuildResult extends PhaseResult {
  build: Build;
}

export const NO_BUILD: Build = { implementer: null, unchecked: [], mended: [], rechecks: 0 };
