import { fieldShapeSchema } from "@gatewright/project";
import * as z from "zod";

/** A request and its response. Of values it holds only the path, with tokens masked, and the codes of an error. */
export const exchangeSchema = z.object({
  method: z.string().min(1),
  /** Without its query. */
  path: z.string().startsWith("/"),
  /** Such as `/loans/{id}`. Null where the framework does not tell. */
  route: z.string().nullable().default(null),
  /** False when no route took the request, so that the framework answered. Null where it does not tell. */
  routed: z.boolean().nullable().default(null),
  status: z.int().min(100).max(999),
  /** The names of its suites and its own, joined by ` > `. */
  test: z.string().nullable().default(null),
  testFile: z.string().nullable().default(null),
  /** It was sent by a hook for all the tests of a suite. Then `test` names the suite, and is empty for a whole file. */
  inHook: z.boolean().optional(),
  /** The names of the query's parameters. */
  query: z.array(z.string()).default([]),
  /** Null without a body. A body that was not read has only a `gap`. */
  request: fieldShapeSchema.nullable().default(null),
  response: fieldShapeSchema.nullable().default(null),
  /** The short codes in an error's body, each with the keys that lead to it, such as `error.code`. */
  codes: z.array(z.object({ at: z.string(), code: z.string() })).default([]),
});
export type Exchange = z.infer<typeof exchangeSchema>;

export const trafficSchema = z.object({
  kind: z.literal("traffic"),
  /** Of `test.command`. Null for a HAR file. */
  testExitCode: z.int().nullable(),
  /** Those that the app served. */
  exchanges: z.array(exchangeSchema),
  notices: z.array(z.string()),
});
export type Traffic = z.infer<typeof trafficSchema>;
