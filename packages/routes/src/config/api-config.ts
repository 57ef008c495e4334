import * as z from "zod";

export const apiConfigSchema = z.strictObject({
  prefix: z.string().optional(),
  openapi: z.string().min(1).optional(),
  start: z.string().min(1).optional(),
  seed: z.string().min(1).optional(),
  /** All that the probed app gets, besides the PATH, the locale, its port and its database. */
  env: z
    .record(z.string().regex(/^[\w.-]+$/), z.union([z.string(), z.number(), z.boolean()]).transform(String))
    .default({}),
  /** For the app's start, and for each answer. */
  timeoutSeconds: z.number().positive().max(3600).default(60),
});
export type ApiConfig = z.infer<typeof apiConfigSchema>;
