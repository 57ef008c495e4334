import { fieldShapeSchema } from "@gatewright/project";
import * as z from "zod";

const place = { file: z.string(), line: z.int() };
/** The method is `*` for any. In a path, `*` is all that follows, and `…` is text that could not be worked out. */
const located = { method: z.string(), path: z.string(), ...place };
const part = fieldShapeSchema.optional();

const responseSchema = z.object({
  status: z.int(),
  /** The strings in an error's body that look like codes. */
  codes: z.array(z.string()),
  body: part,
  evidenceKind: z.enum(["declared", "inferred"]),
  ...place,
});

const routeSchema = z.object({
  ...located,
  framework: z.string(),
  /** A middleware puts this before the path, so the route is listed with it as well. */
  addedPrefix: z.string().optional(),
  /** A part that is left out is not known. */
  request: z.object({ body: part, query: part, path: part, headers: part }),
  /** Those of the handler. Middleware may give more. */
  responses: z.array(responseSchema),
  /** Why the handler may send more than `responses`. Null when it cannot. */
  doubt: z.string().nullable(),
});

export const routesReportSchema = z.object({
  kind: z.literal("routes"),
  routes: z.array(routeSchema),
  /** `fields` are those that a call is seen to send, in its body or its query. */
  calls: z.array(z.object({ ...located, fields: z.array(z.string()) })),
  doubts: z.array(z.object({ ...located, reason: z.string() })),
});
export type RoutesReport = z.infer<typeof routesReportSchema>;
export type ListedRoute = z.infer<typeof routeSchema>;
