import type { SpecFolder } from "./spec-folder.js";

/** A requirement or a scenario of another tool. */
export interface Requirement {
  /** Its own id or name, which a test may cite. */
  sourceId: string;
  text: string;
  /** It describes something that the change takes away. */
  isRemoved?: boolean;
}

export interface LeftOut {
  /** From the spec's folder. */
  file: string;
  line: number | null;
  reason: string;
}

export interface ReadSpec {
  title: string;
  requirements: Requirement[];
}

export interface SpecFormat {
  name: "spec-kit" | "openspec" | "kiro";
  /** What marks its folder, for the message when none fits. */
  sign: string;
  matches(folder: SpecFolder): boolean;
  /** The files that hold the requirements. */
  requirementFiles: RegExp;
  /** The files that may hold endpoints and tables. */
  designFiles: RegExp;
  read(folder: SpecFolder): ReadSpec;
}
