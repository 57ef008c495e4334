import * as z from "zod";
import { usageSchema } from "../calls/usage.js";
import { limitOverridesSchema } from "../config/limits-config.js";

const limitNameSchema = z.enum(["dispatches", "cost", "failures", "time"]);
export type LimitName = z.infer<typeof limitNameSchema>;

const id = z.string();
const note = z.string().optional();

/** What the loop writes to the journal. */
export const entrySchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("dispatched"),
    id,
    role: z.string(),
    task: z.string(),
    agent: z.string(),
    model: note,
    at: z.number(),
    log: note,
  }),
  // One for each process: a call that meets a rate limit has several.
  z.object({
    type: z.literal("used"),
    id,
    session: note,
    usage: usageSchema,
    durationMs: z.number(),
    edited: z.array(z.string()).optional(),
  }),
  z.object({ type: z.literal("ended"), id, timedOut: z.boolean(), problem: note, message: note }),
  // `isRefused`: the model's service turned the call away, so it does not count as a dispatch.
  z.object({ type: z.literal("interrupted"), id, problem: note, isRefused: z.boolean() }),
  z.object({ type: z.literal("judged"), id, failure: z.string().nullable() }),
  z.object({
    type: z.literal("answered"),
    id,
    key: z.string(),
    option: z.string(),
    text: note,
    transient: z.boolean(),
    // Stands for all the `--answer` flags of the command. `typed` is the one that this answer spent.
    command: z.string(),
    typed: note,
    grants: z.array(limitNameSchema).optional(),
    covers: z.array(z.string()).optional(),
  }),
  // A question was printed whose options cover these things.
  z.object({ type: z.literal("asked"), id, covers: z.array(z.string()) }),
  // A command has shown its outcome, so the next one is not a repeat of it.
  z.object({ type: z.literal("reported") }),
  // The settings that the run goes by from here on: a hash for each, by name.
  z.object({ type: z.literal("pinned"), hashes: z.record(z.string(), z.string()) }),
  // Code that a call left out of git's sight: a hash for each file of an installed package, and ignored sources.
  z.object({ type: z.literal("hidden"), patched: z.record(z.string(), z.string()), ignored: z.array(z.string()) }),
  z.object({ type: z.literal("limits"), limits: limitOverridesSchema }),
]);
export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

export const HOST = "host";
