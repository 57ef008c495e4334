import { derive } from "@gatewright/derive";
import { factValuesSchema, GATES } from "@gatewright/derive/internal";
import { takeNextStep } from "@gatewright/kiko";
import * as z from "zod";
import { readProjectStatus } from "../../status/read-project-status.js";
import { confineFeature, confinePath, confineSettings, confineTree } from "../confine.js";
import { defineTool, dryRunInput, featureInput, pathInput, type Tool } from "../tool.js";

export const WORKFLOW_TOOLS: Tool[] = [
  defineTool({
    name: "status",
    description: "Say where each feature and spec stands, what blocks it, and the next command.",
    input: {},
    output: "status",
    writes: false,
    run(_input, { root }) {
      for (const folder of [".kairos", ".kiko"]) confineTree(root, folder);
      confineSettings(root);
      return readProjectStatus();
    },
  }),
  defineTool({
    name: "derive",
    description: "Say which KAIROS agents run, and why. It calls no issue tracker: pass the issue's text.",
    input: {
      feature: featureInput.optional(),
      issue: pathInput.optional().describe("A file that holds the issue."),
      issueText: z.string().optional().describe("The issue's text itself."),
      facts: factValuesSchema.optional().describe("They beat the feature's files."),
      prompt: z.string().optional().describe("What the user typed to start the run."),
      replies: z.array(z.string()).optional().describe("The user's replies at a gate. They are saved in run.md."),
      gate: z.enum(GATES).optional().describe("By default, the one that the feature's files have reached."),
      dryRun: dryRunInput,
    },
    output: "derive",
    writes: true,
    run({ feature, issue, ...options }, { root }) {
      confineSettings(root);
      return derive({
        ...options,
        feature: feature && confineFeature(root, feature).path,
        issue: issue && confinePath(root, issue),
      });
    },
  }),
  defineTool({
    name: "kiko_next",
    isController: true,
    description:
      "Advance a kiko run. For a dispatch, give its prompt to a fresh subagent, then call again. " +
      "For a question, ask the user and call again with the answer. Stop at complete or incomplete.",
    input: {
      spec: z.string().min(1).optional().describe("A folder under .kiko/docs/. A project with one spec needs none."),
      answers: z.array(z.string()).optional().describe('The user\'s answers: "ID=OPTION", or "ID=OPTION: text".'),
      failed: z.boolean().optional().describe("No result will come for the dispatch that is out."),
      into: z.string().optional().describe("Merge into this branch, not the one that the work began on."),
      facts: z.array(z.string()).optional().describe("Facts to record with the next amendment or accepted risk."),
      dryRun: dryRunInput,
    },
    output: "kiko-next",
    writes: true,
    run({ answers, dryRun, ...options }, { root, onProgress }) {
      confinePath(root, options.spec ?? ".");
      confineTree(root, ".kiko");
      confineSettings(root);
      return takeNextStep({ ...options, root, controls: { answers, dryRun, onProgress } });
    },
  }),
];
