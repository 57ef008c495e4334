import * as z from "zod";
import { RULES } from "../diagnostic.js";
import { findKindName } from "../document/format.js";
import { KIND_NAMES } from "../kinds/index.js";

export { findKindName };

const artifactKind = z.enum(KIND_NAMES);
const diagnostics = z.array(
  z.object({
    file: z.string(),
    line: z.int(),
    column: z.int(),
    severity: z.enum(["error", "warning", "notice"]),
    rule: z.enum(Object.keys(RULES)),
    message: z.string(),
    found: z.string().nullable(),
    expected: z.string().nullable(),
    suggestion: z.string().nullable(),
  }),
);

export const OUTPUT_SCHEMAS: Record<string, z.ZodType> = {
  "artifacts-parse": z.object({
    kind: z.literal("artifact"),
    artifactKind,
    data: z.record(z.string(), z.unknown()),
    diagnostics,
    base: z.string().optional().describe("The data as parsed, packed. `artifacts write` tells your edits from it."),
  }),
  "artifacts-validate": z.object({
    kind: z.literal("validation"),
    valid: z.boolean(),
    files: z.array(z.object({ file: z.string(), artifactKind })),
    fixed: z.array(z.string()),
    diagnostics,
  }),
  "artifacts-write": z.object({
    kind: z.literal("write"),
    artifactKind,
    file: z.string().nullable(),
    changed: z.boolean(),
    backup: z.string().nullable().describe("A copy of what a document without a fitting base replaced."),
    dryRun: z.boolean(),
    markdown: z.string(),
  }),
  "artifacts-new": z.object({ kind: z.literal("skeleton"), artifactKind, markdown: z.string() }),
  error: z.object({ kind: z.literal("error"), code: z.string(), message: z.string(), hint: z.string() }),
};

/** Objects stay open, since every document also has `version`, and later releases add fields. */
export function describeOutput(title: string, schema: z.ZodType): Record<string, unknown> {
  return { title, ...z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) };
}
