import { mismatchSchema, passedSchema, uncheckedSchema } from "@gatewright/checks";
import * as z from "zod";

export const checkReportSchema = z.object({
  kind: z.literal("check"),
  target: z.enum(["api", "database", "frontend", "all"]),
  /** The files that hold the contracts, as they were named. */
  contracts: z.string(),
  strict: z.boolean(),
  /** `unproven`: nothing passed, `unproven` lists something, or a point is unchecked and `strict` is set. */
  result: z.enum(["pass", "mismatch", "unproven"]),
  passed: z.array(passedSchema),
  mismatches: z.array(mismatchSchema),
  unchecked: z.array(uncheckedSchema),
  /** The layers of which nothing could be checked, and the endpoints and tables that are not known to exist. */
  unproven: z.array(z.string()),
  /** What is worth knowing and decides nothing, such as a status that the contract does not list. */
  notices: z.array(z.string()),
  /** Warnings about lines of the design that were not read. */
  diagnostics: z.array(z.object({ file: z.string(), line: z.int(), rule: z.string(), message: z.string() })),
  since: z
    .object({
      ref: z.string(),
      /** Where this branch left it. */
      commit: z.string(),
      /** The mismatches that it had already. They are not in `mismatches`. */
      old: z.array(mismatchSchema),
      /** Changes to the contracts that would break a client. They decide nothing. */
      breaking: z.array(z.object({ field: z.string(), change: z.string() })),
    })
    .optional(),
});
export type CheckReport = z.infer<typeof checkReportSchema>;
export type CheckTarget = CheckReport["target"];
