import type { Layer } from "@gatewright/project";
import * as z from "zod";

export const argsSchema = z.record(z.string(), z.json());
export type Args = z.infer<typeof argsSchema>;

interface Subject {
  layer: Layer | null;
  /** With the layer, it identifies the point from one run to the next. */
  field: string;
}

interface Difference extends Subject {
  /** The kind of fault. Null in a row that was taken over from a file. */
  rule: string | null;
  /** What it is about and what was found, as data. An accepted gap is recognised by the rule and these. */
  args: Args;
  expected: string;
  found: string;
  file: string | null;
  line: number | null;
  /** What helps to mend it but may vary, such as a test's message. */
  detail?: string;
}

export interface Passed extends Subject {
  outcome: "passed";
  evidence: string;
  isJudged?: boolean;
  /** Where the promise was made, such as `API CONTRACT`. */
  source: string;
}

export interface Unchecked extends Subject {
  outcome: "unchecked";
  reason: string;
  source: string;
  rule?: string;
}

export interface Mismatch extends Difference {
  outcome: "mismatch";
  layer: Layer;
  source: string;
}

/** Work for a layer that is no fault of its own: another layer's request, or a reviewer's finding. */
export interface Task extends Difference {
  outcome: "task";
  layer: Layer;
  text: string;
}

/** Something that code cannot settle. */
export interface Concern extends Difference {
  outcome: "concern";
  why: string;
  /** Code cannot see this one being mended, so a person's word closes it. */
  closedByAnswer?: boolean;
  /** It was a mismatch, and keeps its X id. */
  wasMismatch?: boolean;
  /** Given by whoever first wrote the row. */
  id?: string;
  /** Accepting the row gives the file to this layer. */
  exceptionFor?: Layer;
}

export type Problem = Mismatch | Task | Concern;
export type Observation = Passed | Unchecked | Problem;

export const NOWHERE = { file: null, line: null } as const;

export function isProblem(observation: Observation): observation is Problem {
  return observation.outcome !== "passed" && observation.outcome !== "unchecked";
}

export function keyOf({ layer, field }: Subject): string {
  return `${layer ?? "project"} ${normalize(field)}`;
}

/** Evens out what changes when text passes through a table cell, or through a person. */
export function normalize(text: string): string {
  return text
    .replaceAll("`", "")
    .replaceAll(/\/:(\w+)/g, "/{$1}")
    .replaceAll(/\s+/g, " ")
    .trim();
}

export function describePlace({ file, line }: Pick<Difference, "file" | "line">): string | null {
  return file === null || line === null ? file : `${file}:${line}`;
}
