import { runTool } from "@gatewright/project";
import * as z from "zod";
import { convertJiraText, jiraTextSchema } from "./jira-text.js";
import { parseReply } from "./parse-reply.js";
import type { Tracker } from "./tracker.js";

const parentSchema = z.object({
  key: z.string(),
  fields: z.object({ issuetype: z.object({ name: z.string() }).optional() }).optional(),
});
const replySchema = z.object({
  fields: z.object({
    summary: z.string(),
    description: jiraTextSchema.nullish(),
    labels: z.array(z.string()).nullish(),
    parent: parentSchema.nullish(),
  }),
});

// No writeDescription: Jira does not store Markdown, so writing ours back would reformat the rest of the issue.
export const jira: Tracker = {
  name: "jira",
  title: "Jira",
  reference: /^(?:https?:\/\/\S+\/browse\/)?(?<id>[A-Z][A-Z\d_]+-\d+)(?:[/?#]|$)/i,

  async read(call) {
    const { fields } = parseReply(
      "jira",
      await runTool(call, "jira", ["issue", "view", call.id, "--raw"]),
      replySchema,
    );
    const { parent } = fields;
    return {
      title: fields.summary,
      description: convertJiraText(fields.description ?? ""),
      labels: fields.labels ?? [],
      epic: parent?.fields?.issuetype?.name === "Epic" ? { key: parent.key } : null,
    };
  },

  async comment(call, text) {
    await runTool(call, "jira", ["issue", "comment", "add", call.id, text, "--no-input"]);
  },

  async commentOnEpic(call, { key }, text) {
    const id = jira.reference.exec(key)?.groups?.id;
    if (id === undefined) throw new Error(`"${key}" is not a Jira key`);
    await jira.comment({ ...call, id }, text);
  },

  async swapLabels(call, { add, remove }) {
    const labels = [add, ...remove.map((label) => `-${label}`)].flatMap((label) => ["--label", label]);
    await runTool(call, "jira", ["issue", "edit", call.id, ...labels, "--no-input"]);
  },
};
