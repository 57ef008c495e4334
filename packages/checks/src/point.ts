import * as z from "zod";

export const CHECKED_LAYERS = ["backend", "frontend", "database"] as const;
export type CheckedLayer = (typeof CHECKED_LAYERS)[number];

/** Strongest first: seen to happen, stated in a schema or a route table, or concluded from following source. */
export const EVIDENCE_KINDS = ["observed", "declared", "inferred"] as const;
export type EvidenceKind = (typeof EVIDENCE_KINDS)[number];

const subjectSchema = z.object({
  layer: z.enum(CHECKED_LAYERS),
  /** The kind of promise, such as `route` or `column-type`. It is the same whichever source gave the evidence. */
  rule: z.string(),
  /** Begins with the endpoint, the table or `table.column`. */
  field: z.string(),
  /** What the promise is about, as data. A mismatch adds `expected` and `found`. */
  args: z.record(z.string(), z.json()),
  /** The design's own words for it. */
  stated: z.string().optional(),
});

/** The file is relative to the project root. It is null when nothing in the code stands for the point. */
const sourceSchema = z.object({
  evidenceKind: z.enum(EVIDENCE_KINDS),
  file: z.string().nullable(),
  line: z.int().nullable(),
});

export const passedSchema = z.object({
  ...subjectSchema.shape,
  outcome: z.literal("passed"),
  evidence: z.string(),
  ...sourceSchema.shape,
});
export const mismatchSchema = z.object({
  ...subjectSchema.shape,
  outcome: z.literal("mismatch"),
  expected: z.string(),
  found: z.string(),
  ...sourceSchema.shape,
  /** A command line that shows the mismatch on the running app. */
  reproduce: z.string().optional(),
});
export const uncheckedSchema = z.object({
  ...subjectSchema.shape,
  outcome: z.literal("unchecked"),
  reason: z.string(),
});

/** Worth knowing, and no promise of the contract's. It never changes a result. */
export type Notice = Pick<Subject, "rule" | "field"> & Place & { message: string };

export function describeNotice({ file, line, message }: Notice): string {
  return `${file === null ? "" : `${file}${line === null ? "" : `:${line}`}: `}${message}.`;
}

export type Passed = z.infer<typeof passedSchema>;
export type Mismatch = z.infer<typeof mismatchSchema>;
export type Unchecked = z.infer<typeof uncheckedSchema>;

/** One thing that a contract promises, and what became of it. */
export type Point = Passed | Mismatch | Unchecked;

/** The promise that a point is about. */
export type Subject = z.infer<typeof subjectSchema>;
export type Args = Subject["args"];
export type Json = Args[string];
/** Where the evidence came from. */
export type Source = z.infer<typeof sourceSchema>;
export type Place = Pick<Source, "file" | "line">;

/**
 * A mismatch as data. An accepted gap is recognised by it, so the same code must give the same values: no sentences,
 * line numbers, ports or times.
 */
export type Difference = { expected: Json; found: Json };

export type UncheckedResult = { outcome: "unchecked"; reason: string };

/** What became of a promise. */
export type Result =
  | { outcome: "passed"; evidence: string }
  | { outcome: "mismatch"; expected: string; found: string; difference: Difference; reproduce?: string }
  | UncheckedResult;

export function passed(evidence: string): Result {
  return { outcome: "passed", evidence };
}

/** `expected` and `found` are for people, and their wording may change. */
export function mismatch(expected: string, found: string, difference: Difference, reproduce?: string): Result {
  return { outcome: "mismatch", expected, found, difference, ...(reproduce !== undefined && { reproduce }) };
}

export function unchecked(reason: string): UncheckedResult {
  return { outcome: "unchecked", reason };
}

export function observed(place?: Place | null): Source {
  return createSource("observed", place);
}

export function declared(place?: Place | null): Source {
  return createSource("declared", place);
}

export function inferred(place?: Place | null): Source {
  return createSource("inferred", place);
}

export function createSource(evidenceKind: EvidenceKind, place?: Place | null): Source {
  return { evidenceKind, file: place?.file ?? null, line: place?.line ?? null };
}

/** The one way to make a point: `createPoint(subject, passed("…"), declared(place))`. */
export function createPoint(subject: Subject, result: UncheckedResult): Point;
export function createPoint(subject: Subject, result: Result, source: Source): Point;
export function createPoint({ layer, rule, field, args }: Subject, result: Result, source = inferred()): Point {
  const subject = { layer, rule, field, args };
  if (result.outcome === "unchecked") return { ...subject, ...result };
  if (result.outcome === "passed") return { ...subject, ...result, ...source };
  const { difference, ...wording } = result;
  return { ...subject, args: { ...args, ...difference }, ...wording, ...source };
}
