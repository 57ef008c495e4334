import * as z from "zod";

/** Here, not in one package, because the lead, the kiko controller and the agents' permissions all read it. */
export const testConfigSchema = z.strictObject({
  prepare: z.string().min(1).optional(),
  command: z.string().min(1).optional(),
  junit: z.string().min(1).optional(),
  coverage: z.string().min(1).optional(),
  /** Percent of lines. */
  coverageTarget: z.number().positive().max(100).optional(),
  /** Whether a close shows that the tests can fail, by running them again in a throwaway copy. */
  prove: z.boolean().default(true),
  timeoutSeconds: z.number().positive().default(1800),
});
export type TestConfig = z.infer<typeof testConfigSchema>;
