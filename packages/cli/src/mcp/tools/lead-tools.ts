import { closeFeature, planFeature, scopeFeature, verifyFeature } from "@gatewright/lead";
import { findingsSchema } from "@gatewright/lead/internal";
import * as z from "zod";
import { confineFeature } from "../confine.js";
import { defineTool, dryRunInput, featureInput, type Tool, type ToolContext } from "../tool.js";

const step = {
  feature: featureInput,
  round: z.int().min(0).optional().describe("Fix rounds so far. By default it advances when the code has changed."),
  wave: z.int().min(1).optional().describe("By default, the first wave that is not closed."),
  decisions: z
    .array(z.string())
    .optional()
    .describe('The user\'s decisions on needsHuman rows: "X1: accept", "X1: fixed by hand", or an instruction.'),
  findings: findingsSchema.optional().describe("Judgement on what code cannot check."),
  dryRun: dryRunInput,
};
const strict = z.boolean().optional().describe("Send every unchecked point to a person.");

export const LEAD_TOOLS: Tool[] = [
  defineTool({
    name: "lead_plan",
    description: "Write a feature's contracts and implementation plan from its architecture.",
    input: {
      feature: featureInput,
      force: z.boolean().optional().describe("Replace a plan whose risks have been answered."),
      frontend: z.boolean().optional().describe("Put the frontend in or out of scope, whatever the design says."),
      waves: z.int().min(1).optional().describe("Split the endpoints over this many waves."),
      dryRun: dryRunInput,
    },
    output: "lead-plan",
    writes: true,
    run: (input, context) => planFeature(toOptions(input, context)),
  }),
  defineTool({
    name: "lead_verify",
    description:
      "Check the code against the contracts and run the tests. The verdict is pass, fix (do the fixTasks) or " +
      "human (ask the user). An unchecked point was not verified.",
    input: { ...step, strict },
    output: "lead-verify",
    writes: true,
    run: (input, context) => verifyFeature(toOptions(input, context)),
  }),
  defineTool({
    name: "lead_scope",
    description: "Turn review findings into fix tasks for the layers that own their files.",
    input: step,
    output: "lead-scope",
    writes: true,
    run: (input, context) => scopeFeature(toOptions(input, context)),
  }),
  defineTool({
    name: "lead_close",
    description: "Check once more, update the ledger, and write 03-implementation.md.",
    input: { ...step, strict, passKind: z.string().optional().describe("What the Pass Log calls this pass.") },
    output: "lead-close",
    writes: true,
    run: (input, context) => closeFeature(toOptions(input, context)),
  }),
];

function toOptions<Input extends { feature: string }>(
  input: Input,
  { root, onProgress }: ToolContext,
): Input & Pick<ToolContext, "onProgress"> {
  return { ...input, feature: confineFeature(root, input.feature).path, onProgress };
}
