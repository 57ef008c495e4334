import { LAYERS } from "@gatewright/project";
import * as z from "zod";

export const planReportSchema = z.object({
  kind: z.literal("plan"),
  feature: z.string(),
  status: z.literal("pending_approval"),
  layersInScope: z.array(z.enum(LAYERS)),
  totalWaves: z.int(),
  testCases: z.array(z.object({ name: z.string(), type: z.string(), intent: z.string(), wave: z.int() })),
  risks: z.array(
    z.object({
      id: z.string(),
      description: z.string(),
      impact: z.enum(["high", "medium", "low"]),
      mitigation: z.string(),
    }),
  ),
  /** From the project root. */
  planFile: z.string(),
  contractsFile: z.string(),
  /** The contracts were there already, and were compared with the architecture. */
  contractsKept: z.boolean(),
  notices: z.array(z.string()),
  dryRun: z.boolean(),
});

export type PlanReport = z.infer<typeof planReportSchema>;
export type Risk = PlanReport["risks"][number];
