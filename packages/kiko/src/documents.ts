import { questionDocumentSchema, usageTotalsSchema } from "@gatewright/agents";
import * as z from "zod";
import { landingChoiceSchema, repositorySchema } from "./controller/entries.js";
import { KICK_OFF_ROLES } from "./kick-off/entries.js";

const setupSchema = z.object({
  kind: z.literal("kiko-setup"),
  root: z.string(),
  path: z.string(),
  /** What was created or rewritten, relative to the root. */
  written: z.array(z.string()),
  warnings: z.array(z.string()),
  dryRun: z.boolean(),
});

const checkSchema = z.object({ kind: z.literal("kiko-check"), root: z.string(), path: z.string() });

const behaviorSchema = z.object({
  kind: z.literal("kiko-behavior"),
  verdict: z.enum(["UNCHANGED", "CHANGED"]),
  base: z.string(),
  head: z.string(),
  changes: z.array(z.object({ file: z.string(), reason: z.string() })),
});

const dispatchSchema = z.object({
  kind: z.literal("dispatch"),
  role: z.enum(["implementer", "reviewer", "drafter"]),
  prompt: z.string(),
  manifest: z.string(),
  output: z.string(),
  /** The manifest of an earlier dispatch whose agent the host may continue. Null: start a fresh one. */
  resume: z.string().nullable(),
  /** As they stood when the dispatch was made. */
  repositories: z.array(repositorySchema),
});

const runFields = { spec: z.string(), branch: z.string(), usage: usageTotalsSchema };

const completeSchema = z.object({
  kind: z.literal("complete"),
  ...runFields,
  /** Null when another tool finished the run. */
  landing: landingChoiceSchema.nullable(),
  pullRequests: z.array(z.string()),
  repositories: z.array(z.object({ path: z.string(), base: z.string(), head: z.string() })),
  findings: z.int(),
  concerns: z.array(z.string()),
  acceptedRisks: z.array(z.string()),
  amendments: z.array(z.string()),
});

const incompleteSchema = z.object({
  kind: z.literal("incomplete"),
  ...runFields,
  cause: z.string(),
  nextAction: z.string(),
});

const planSchema = z.object({ kind: z.literal("dry-run"), spec: z.string(), description: z.string() });

const standingSchema = z.object({
  spec: z.string(),
  state: z.enum(["not-started", "in-progress", "running", "waiting", "blocked", "complete", "invalid"]),
  /** What happens next, in words. */
  summary: z.string(),
  /** What keeps the run from going on by itself. */
  blocker: z.string().nullable(),
  /** The command to run, without the program's name. */
  next: z.string().nullable(),
});

const statusSchema = standingSchema.extend({
  kind: z.literal("kiko-status"),
  ...runFields,
  question: questionDocumentSchema.nullable(),
  records: z.array(z.object({ label: z.string(), target: z.string().nullable(), outcome: z.string() })),
  fixRounds: z.int(),
  repositories: z.array(repositorySchema.extend({ dirty: z.boolean() })),
});

const stepSchema = z.discriminatedUnion("kind", [
  dispatchSchema,
  questionDocumentSchema,
  completeSchema,
  incompleteSchema,
  planSchema,
]);

/** `spec` is null until the user has picked an outcome. */
const kickOffSchema = z.discriminatedUnion("kind", [
  dispatchSchema.omit({ repositories: true }).extend({ role: z.enum(KICK_OFF_ROLES) }),
  questionDocumentSchema,
  z.object({
    kind: z.literal("complete"),
    spec: z.string(),
    usage: usageTotalsSchema,
    /** The spec's folder. */
    path: z.string(),
    /** False when the user stopped at the decisions and facts. */
    isConfirmed: z.boolean(),
  }),
  incompleteSchema.omit({ branch: true }).extend({ spec: z.string().nullable() }),
  planSchema.extend({ spec: z.string().nullable() }),
]);

export const DOCUMENT_SCHEMAS: Record<string, z.ZodType> = {
  "kiko-setup": setupSchema,
  "kiko-check": checkSchema,
  "kiko-behavior": behaviorSchema,
  "kiko-status": statusSchema,
  "kiko-next": stepSchema,
  "kiko-run": stepSchema,
  "kiko-kick-off": kickOffSchema,
  "kiko-create-spec": kickOffSchema,
};

export type SetupDocument = z.infer<typeof setupSchema>;
export type CheckDocument = z.infer<typeof checkSchema>;
export type BehaviorDocument = z.infer<typeof behaviorSchema>;
export type DispatchDocument = z.infer<typeof dispatchSchema>;
export type CompleteDocument = z.infer<typeof completeSchema>;
export type IncompleteDocument = z.infer<typeof incompleteSchema>;
export type StepDocument = z.infer<typeof stepSchema>;
export type KickOffDocument = z.infer<typeof kickOffSchema>;
export type SpecStanding = z.infer<typeof standingSchema>;
export type StatusDocument = z.infer<typeof statusSchema>;
