import * as z from "zod";

const EXPECTED = "expected a port of this machine, such as 6379, or a path that starts with / or ./";

export const sandboxConfigSchema = z.strictObject({
  /** `if-possible` runs the commands unconfined where the system has no sandbox to give. */
  use: z.enum(["always", "if-possible", "never"]).default("always"),
  /** Ports on loopback that may be reached, and files or folders that may be written. */
  allow: z
    .array(z.union([z.int().min(1, EXPECTED).max(65535, EXPECTED), z.string().regex(/^\.?\//, EXPECTED)], EXPECTED))
    .default([]),
});
