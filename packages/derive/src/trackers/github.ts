import { listGithubVersions, runTool } from "@gatewright/project";
import * as z from "zod";
import { parseReply } from "./parse-reply.js";
import type { Tracker, TrackerCall } from "./tracker.js";

const replySchema = z.object({
  title: z.string(),
  body: z.string().nullable(),
  labels: z.array(z.object({ name: z.string() })),
});

/**
 * gh hands us a control character as `^[` or `^G`, and has no option to leave it alone. After a quote, a slash or a
 * bracket, a caret begins a regular expression, unless it is a colour code.
 */
const DEFUSED_ESCAPE = /\^\[\[[\d;]*[A-Za-z]|(?<![`"'/([])\^[@-HKLN-_]/;

// Through `gh api`, because `gh issue edit` refuses a label that the repository does not have yet.
export const github: Tracker = {
  name: "github",
  title: "GitHub",
  reference: /^https?:\/\/(?<host>[\w.:-]+)\/(?<repository>\w[\w.-]*\/[\w.-]+)\/issues\/(?<id>\d+)(?:[/?#]|$)/,
  remoteHost: /github|\.ghe\.com$/,

  async read(call) {
    const { title, body, labels } = parseReply("gh", await request(call, "GET", ""), replySchema);
    return { title, description: body ?? "", labels: labels.map(({ name }) => name), epic: null };
  },

  async writeDescription(call, description) {
    if (DEFUSED_ESCAPE.test(description)) throw new Error("the description has terminal codes, which gh would alter");
    await request(call, "PATCH", "", { body: description });
  },

  listVersions: (call) => listGithubVersions(call, "issue"),

  async comment(call, text) {
    await request(call, "POST", "/comments", { body: text });
  },

  // The new label first: a failure in between leaves two sizes, not none.
  async swapLabels(call, { add, remove }) {
    await request(call, "POST", "/labels", { labels: [add] });
    for (const label of remove) await request(call, "DELETE", `/labels/${encodeURIComponent(label)}`);
  },
};

function request(call: TrackerCall, method: string, path: string, body?: object): Promise<string> {
  const args = ["api", `repos/${call.repository ?? "{owner}/{repo}"}/issues/${call.id}${path}`, "--method", method];
  if (call.host !== undefined) args.push("--hostname", call.host);
  if (body === undefined) return runTool(call, "gh", args);
  return runTool(call, "gh", [...args, "--input", "-"], JSON.stringify(body));
}
