import * as z from "zod";
import { cutSchema, outcomeSchema, questionSchema } from "./forms.js";

export const KICK_OFF_ROLES = ["planner", "interviewer", "author"] as const;
export type KickOffRole = (typeof KICK_OFF_ROLES)[number];
const role = z.enum(KICK_OFF_ROLES);

/** Where a kick-off stands. */
const positionSchema = z.discriminatedUnion("at", [
  z.object({ at: z.literal("dispatch"), role, note: z.string().optional() }),
  z.object({ at: z.literal("outcomes"), cut: cutSchema }),
  /** Those that are still to be asked. `role` goes on afterwards. */
  z.object({ at: z.literal("questions"), role, questions: z.array(questionSchema) }),
  z.object({ at: z.literal("summary"), summary: z.string() }),
  z.object({ at: z.literal("confirm") }),
  /** The decisions and facts are committed, and no spec is wanted yet. */
  z.object({ at: z.literal("recorded") }),
  z.object({ at: z.literal("done") }),
]);
export type Position = z.infer<typeof positionSchema>;

/** A move from one position to the next, with all that it writes. Each write can be repeated. */
const moveSchema = z.object({
  type: z.literal("move"),
  to: positionSchema,
  request: z.string().optional(),
  slug: z.string().optional(),
  decision: z.object({ id: z.string(), question: z.string(), answer: z.string() }).optional(),
  facts: z
    .array(z.object({ id: z.string(), text: z.string(), verified: z.string(), bearsOn: z.array(z.string()) }))
    .optional(),
  addToTodo: z.array(outcomeSchema).optional(),
  /** Taken out of TODO.md by the first commit. */
  picked: z.array(outcomeSchema).optional(),
  /** Names a kept copy of the new spec. */
  spec: z.string().optional(),
  commit: z.enum(["record", "spec"]).optional(),
});
export type Move = Omit<z.infer<typeof moveSchema>, "type">;

export const entrySchema = z.discriminatedUnion("type", [
  moveSchema,
  /** The writes of the last move are done. */
  z.object({ type: z.literal("moved") }),
  /** `snapshot` is the project as the role was sent off. */
  z.object({ type: z.literal("dispatching"), name: z.string(), snapshot: z.string() }),
  /** The ending has been shown, so the next `kick-off` without a request is a new one. */
  z.object({ type: z.literal("closed") }),
]);
export type Entry = z.infer<typeof entrySchema>;

export function listMoves(entries: Entry[]): Move[] {
  return entries.filter((entry) => entry.type === "move");
}

export function findSlug(entries: Entry[]): string | undefined {
  return listMoves(entries).find(({ slug }) => slug !== undefined)?.slug;
}
