import * as z from "zod";

const standingSchema = z.object({
  name: z.string(),
  /** `waiting`: a person must decide. `blocked`: something must be mended. `invalid`: a file cannot be read. */
  state: z.enum(["not-started", "in-progress", "running", "waiting", "blocked", "complete", "invalid"]),
  /** Where it stands, in words. */
  summary: z.string(),
  blockers: z.array(z.string()),
  /** The command to run, without the program's name. */
  next: z.string().nullable(),
});

const featureStandingSchema = standingSchema.extend({
  /** Who moves it on: a person with the lead's commands, the KAIROS prompts, or `run` and `build`. */
  driver: z.enum(["hand", "kairos", "gatewright"]),
  /** The last check of the code against the design. Null if there was none. */
  check: z.object({ proven: z.int(), mismatches: z.int(), unchecked: z.int() }).nullable(),
  /** Whether the code differs from what was last checked. */
  codeChanged: z.boolean(),
  openQuestions: z.array(z.object({ id: z.string(), text: z.string() })),
});

export const projectStatusSchema = z.object({
  kind: z.literal("status"),
  features: z.array(featureStandingSchema),
  specs: z.array(standingSchema),
});

export type Standing = z.infer<typeof standingSchema>;
export type FeatureStanding = z.infer<typeof featureStandingSchema>;
export type ProjectStatus = z.infer<typeof projectStatusSchema>;
export type Position = Omit<Standing, "name">;

export function at(state: Position["state"], summary: string, next: string | null, blockers: string[] = []): Position {
  return { state, summary, blockers, next };
}
