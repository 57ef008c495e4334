// Through each CLI's `api` command: it takes the body on stdin, where no length or option can trouble it.
import {
  listGithubVersions,
  listGitlabVersions,
  type RemoteAddress,
  runTool,
  type ToolCall,
  type Version,
} from "@gatewright/project";
import * as z from "zod";

export interface Place extends ToolCall {
  /** Where the branch was pushed, and where it is to be merged. They differ for a fork. */
  source: RemoteAddress;
  target: RemoteAddress;
  branch: string;
  base: string;
}

export interface PullRequest {
  id: number;
  url: string;
  body: string;
}

export interface Host {
  name: "github" | "gitlab";
  tool: string;
  remoteHost: RegExp;
  maxCharacters: number;
  findOpen(place: Place): Promise<PullRequest | undefined>;
  create(place: Place, title: string, body: string): Promise<PullRequest>;
  update(place: Place, id: number, body: string): Promise<unknown>;
  listVersions(place: Place, id: number): Promise<Version[] | null>;
}

const githubReply = z
  .object({ number: z.int(), html_url: z.string(), body: z.string().nullable() })
  .transform(({ number, html_url, body }) => ({ id: number, url: html_url, body: body ?? "" }));

const github: Host = {
  name: "github",
  tool: "gh",
  remoteHost: /github|\.ghe\.com$/,
  maxCharacters: 65_536,
  async findOpen(place) {
    const query = new URLSearchParams({ state: "open", head: nameHead(place) });
    const [found] = await call(place, "gh", ["GET", `${listPulls(place)}?${query}`], z.array(githubReply));
    // gh hands us the escape character of a colour code as `^[`.
    if (/\^\[\[[\d;]*[A-Za-z]/.test(found?.body ?? ""))
      throw new Error("its text has terminal codes, which gh would alter");
    return found;
  },
  create: (place, title, body) =>
    call(
      place,
      "gh",
      ["POST", listPulls(place), { title, body, head: nameHead(place), base: place.base }],
      githubReply,
    ),
  update: (place, id, body) => call(place, "gh", ["PATCH", `${listPulls(place)}/${id}`, { body }], githubReply),
  listVersions: (place, id) => listGithubVersions({ ...place, ...place.target, id: String(id) }, "pullRequest"),
};

const gitlabReply = z
  .object({ iid: z.int(), web_url: z.string(), description: z.string().nullable(), source_project_id: z.int() })
  .transform((it) => ({ id: it.iid, url: it.web_url, body: it.description ?? "", source: it.source_project_id }));

const gitlab: Host = {
  name: "gitlab",
  tool: "glab",
  remoteHost: /gitlab/,
  maxCharacters: 1_048_576,
  async findOpen(place) {
    const query = new URLSearchParams({ state: "opened", source_branch: place.branch, per_page: "100" });
    const path = `${nameProject(place.target)}/merge_requests?${query}`;
    const open = await call(place, "glab", ["GET", path], z.array(gitlabReply));
    // Somebody's fork may have a branch of the same name.
    const id = open.length === 0 ? undefined : await findProjectId(place, place.source);
    return open.find(({ source }) => source === id);
  },
  async create(place, title, description) {
    const branches = { source_branch: place.branch, target_branch: place.base };
    const request = { title, description, ...branches, target_project_id: await findProjectId(place, place.target) };
    return call(place, "glab", ["POST", `${nameProject(place.source)}/merge_requests`, request], gitlabReply);
  },
  update: (place, id, description) =>
    call(place, "glab", ["PUT", `${nameProject(place.target)}/merge_requests/${id}`, { description }], gitlabReply),
  listVersions: (place, id) => listGitlabVersions({ ...place, ...place.target, id: String(id) }, "mergeRequest"),
};

export const HOSTS: Host[] = [github, gitlab];

function listPulls({ target }: Place): string {
  return `repos/${target.repository}/pulls`;
}

function nameHead({ source, branch }: Place): string {
  return `${source.repository.split("/")[0]}:${branch}`;
}

function nameProject({ repository }: RemoteAddress): string {
  return `projects/${encodeURIComponent(repository)}`;
}

async function findProjectId(place: Place, project: RemoteAddress): Promise<number> {
  return (await call(place, "glab", ["GET", nameProject(project)], z.object({ id: z.int() }))).id;
}

async function call<Schema extends z.ZodType>(
  place: Place,
  tool: string,
  [method, path, body]: [string, string, object?],
  schema: Schema,
): Promise<z.output<Schema>> {
  const input = body === undefined ? [] : ["--header", "Content-Type: application/json", "--input", "-"];
  const args = ["api", path, "--method", method, "--hostname", place.target.host, ...input];
  const reply = await runTool(place, tool, args, body && JSON.stringify(body));
  try {
    return schema.parse(JSON.parse(reply));
  } catch (cause) {
    // Taken for an empty description, it would be written back over people's text.
    throw new Error(`${tool} answered ${method} ${path} with something unexpected`, { cause });
  }
}
