import { listGitlabVersions, runTool } from "@gatewright/project";
import * as z from "zod";
import { parseReply } from "./parse-reply.js";
import type { Tracker, TrackerCall } from "./tracker.js";

const replySchema = z.object({
  title: z.string(),
  description: z.string().nullable(),
  labels: z.array(z.string()).nullish(),
  epic: z.object({ id: z.int(), iid: z.int(), group_id: z.int() }).nullish(),
});

const addressSchema = z.object({ web_url: z.string() });

export const gitlab: Tracker = {
  name: "gitlab",
  title: "GitLab",
  // An older address has no `/-/`. Only its host tells it from GitHub's.
  reference:
    /^https?:\/\/(?=[^/]*gitlab|.*\/-\/)(?<host>[\w.:-]+)\/(?<repository>\w[\w./-]*?)(?:\/-)?\/(?:issues|work_items)\/(?<id>\d+)(?:[/?#]|$)/,
  remoteHost: /gitlab/,

  async read(call) {
    const reply = parseReply("glab", await runIssueCommand(call, "view", ["--output", "json"]), replySchema);
    const { epic } = reply;
    return {
      title: reply.title,
      description: reply.description ?? "",
      labels: reply.labels ?? [],
      epic: epic ? { key: `&${epic.iid}`, id: epic.id, groupId: epic.group_id } : null,
    };
  },

  async writeDescription(call, description) {
    await runIssueCommand(call, "update", ["--description", description]);
  },

  async listVersions(call) {
    // glab's own placeholder for the project is URL-encoded, which GraphQL does not take.
    const { web_url: address } = parseReply(
      "glab",
      await runIssueCommand(call, "view", ["--output", "json"]),
      addressSchema,
    );
    const { repository } = gitlab.reference.exec(address)?.groups ?? {};
    return listGitlabVersions({ ...call, repository }, "issue");
  },

  async comment(call, text) {
    await runIssueCommand(call, "note", ["--message", escapeQuickActions(text)]);
  },

  async attach(call, file) {
    const project = call.repository === undefined ? ":fullpath" : encodeURIComponent(call.repository);
    const reply = await post(call, `projects/${project}/uploads`, ["--form", `file=@${file}`]);
    return parseReply("glab", reply, z.object({ markdown: z.string() })).markdown;
  },

  // An epic's notes go by its id, not by the number that people see.
  async commentOnEpic(call, { key, id, groupId }, text) {
    if (id === undefined || groupId === undefined) throw new Error(`GitLab does not list ${key} as this issue's epic`);
    await post(call, `groups/${groupId}/epics/${id}/notes`, ["--raw-field", `body=${escapeQuickActions(text)}`]);
  },

  async swapLabels(call, { add, remove }) {
    await runIssueCommand(call, "update", ["--label", add, ...remove.flatMap((label) => ["--unlabel", label])]);
  },
};

function runIssueCommand(call: TrackerCall, verb: string, args: string[]): Promise<string> {
  const repository = call.host === undefined ? call.repository : `https://${call.host}/${call.repository}`;
  return runTool(call, "glab", ["issue", verb, call.id, ...args, ...(repository ? ["--repo", repository] : [])]);
}

function post(call: TrackerCall, path: string, args: string[]): Promise<string> {
  return runTool(call, "glab", [
    "api",
    "--method",
    "POST",
    path,
    ...args,
    ...(call.host ? ["--hostname", call.host] : []),
  ]);
}

/** GitLab runs a line that begins with a slash. */
function escapeQuickActions(text: string): string {
  return text.replaceAll(/^\//gm, "\\/");
}
