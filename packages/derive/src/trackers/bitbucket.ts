import { describeTimeout } from "@gatewright/project";
import * as z from "zod";
import { parseReply } from "./parse-reply.js";
import type { Tracker, TrackerCall } from "./tracker.js";

const API_URL = "https://api.bitbucket.org/2.0";

const WITHDRAWN = ". Atlassian withdrew Bitbucket Cloud's issues in August 2026; if yours moved to Jira, give its key";
const ADVICE: Record<number, string> = {
  401: ". An API token goes with the account's email address as BITBUCKET_USER",
  404: WITHDRAWN,
  410: WITHDRAWN,
};

const replySchema = z.object({ title: z.string(), content: z.object({ raw: z.string().nullable() }) });
const contentSchema = z.object({ new: z.string().nullable() });
const changesSchema = z.object({
  values: z.array(z.object({ id: z.int(), changes: z.object({ content: contentSchema.optional() }) })),
});

// Bitbucket's issues have no labels and no epics.
export const bitbucket: Tracker = {
  name: "bitbucket",
  title: "Bitbucket",
  reference: /^https?:\/\/bitbucket\.org\/(?<repository>\w[\w.-]*\/[\w.-]+)\/issues\/(?<id>\d+)(?:[/?#]|$)/,
  remoteHost: /bitbucket/,

  async read(call) {
    const { title, content } = parseReply("Bitbucket", await request(call, "GET"), replySchema);
    return { title, description: content.raw ?? "", labels: [], epic: null };
  },

  // A field that a PUT leaves out keeps its value.
  async writeDescription(call, description) {
    await request(call, "PUT", { content: { raw: description } });
  },

  async listVersions(call) {
    const { values } = parseReply(
      "Bitbucket",
      await request(call, "GET", undefined, "/changes?sort=-created_on"),
      changesSchema,
    );
    return values.flatMap(({ id, changes: { content } }) =>
      content ? { id: String(id), text: content.new ?? "" } : [],
    );
  },

  async comment(call, text) {
    await request(call, "POST", { content: { raw: text } }, "/comments");
  },
};

async function request(call: TrackerCall, method: string, body?: object, path = ""): Promise<string> {
  // The address comes from the environment, like the token, so that no checked-out file can send the token elsewhere.
  const { BITBUCKET_USER: user, BITBUCKET_TOKEN: token, BITBUCKET_API_URL: api } = process.env;
  if (!user || !token) throw new Error("BITBUCKET_USER and BITBUCKET_TOKEN are not both set");
  if (call.repository === undefined) throw new Error("no repository is known; set tracker.repository");
  const signal = AbortSignal.timeout(call.timeoutMs);
  try {
    const response = await fetch(`${api || API_URL}/repositories/${call.repository}/issues/${call.id}${path}`, {
      method,
      signal,
      redirect: "manual",
      headers: {
        Authorization: `Basic ${Buffer.from(`${user}:${token}`).toString("base64")}`,
        "Content-Type": "application/json",
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`HTTP ${response.status} ${response.statusText}${ADVICE[response.status] ?? ""}`);
    return text;
  } catch (error) {
    if (signal.aborted) throw new Error(describeTimeout("Bitbucket", call));
    const { message, cause } = error as Error;
    throw new Error(`Bitbucket failed: ${cause instanceof Error ? cause.message : message}`);
  }
}
