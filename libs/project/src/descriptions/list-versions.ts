// The history of a description. Both hosts give it through GraphQL alone.
import * as z from "zod";
import { runTool, type ToolCall } from "../process/run-tool.js";
import type { Version } from "./replace-description.js";

export interface Subject extends ToolCall {
  host?: string;
  repository?: string;
  id: string;
}

export async function listGithubVersions(subject: Subject, kind: "issue" | "pullRequest"): Promise<Version[]> {
  // In spite of its name, `diff` is the whole text.
  const query = `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
    subject: ${kind}(number: $number) { userContentEdits(first: 10) { nodes { id text: diff } } } } }`;
  const [owner, name] = (subject.repository ?? "{owner}/{repo}").split("/");
  // Only -F fills in a placeholder, and only -f leaves a name of digits a text.
  const flag = subject.repository === undefined ? "-F" : "-f";
  const fields = [flag, `owner=${owner}`, flag, `name=${name}`, "-F", `number=${subject.id}`];
  const { data } = await ask(subject, "gh", query, fields);
  const schema = z.array(z.object({ id: z.string(), text: z.string().nullable() }));
  return schema.parse(data.repository.subject.userContentEdits.nodes);
}

/** Every tier keeps the versions, though only the paid ones show them on the page. Null for a release too old to give them. */
export async function listGitlabVersions(subject: Subject, kind: "issue" | "mergeRequest"): Promise<Version[] | null> {
  const query = `query($path: ID!, $iid: String!) { project(fullPath: $path) { subject: ${kind}(iid: $iid) {
    notes(last: 30) { nodes { id about: systemNoteMetadata { action descriptionVersion { description } } } } } } }`;
  const about = z.object({
    action: z.string().nullable(),
    descriptionVersion: z.object({ description: z.string().nullable() }).nullable(),
  });
  const schema = z.array(z.object({ id: z.string(), about: about.nullable() }));
  try {
    const { data } = await ask(subject, "glab", query, ["-f", `iid=${subject.id}`, "-f", `path=${subject.repository}`]);
    // The first text has no note, and the note of a ticked checkbox has no text.
    return schema
      .parse(data.project.subject.notes.nodes)
      .filter(({ about }) => ["description", "task"].includes(about?.action ?? ""))
      .map(({ id, about }) => ({
        id,
        text: about?.descriptionVersion ? (about.descriptionVersion.description ?? "") : null,
      }))
      .reverse();
  } catch (error) {
    if (/doesn't exist on type/.test((error as Error).message)) return null;
    throw error;
  }
}

async function ask(subject: Subject, tool: string, query: string, fields: string[]) {
  const host = subject.host === undefined ? [] : ["--hostname", subject.host];
  const reply = JSON.parse(
    await runTool(subject, tool, ["api", "graphql", "-f", `query=${query}`, ...fields, ...host]),
  );
  if (reply.errors?.length > 0) throw new Error(reply.errors[0].message);
  return reply;
}
