import {
  findPushRemote,
  loadConfig,
  maskSecrets,
  pushBranch,
  readRemote,
  replaceDescription,
  tryGit,
} from "@gatewright/project";
import * as z from "zod";
import { cleanText } from "../build-tree.js";
import { MAX_MARKDOWN_BYTES, renderMarkdown } from "../render-markdown.js";
import type { Report } from "../report.js";
import { HOSTS, type Host, type Place } from "./hosts.js";
import { placeReport } from "./place-report.js";

/** The section is derive's, which checks the rest of it. */
const trackerSchema = z.looseObject({ use: z.string().optional(), timeoutSeconds: z.number().positive().default(30) });
const MAX_TITLE = 200;
/** For the markers and the lines' hashes. */
const MARKER_CHARACTERS = 7000;

export interface Branch {
  /** The project, whose settings count. */
  root: string;
  /** The repository. */
  path: string;
  branch: string;
  /** The branch to merge into. */
  base: string;
}

interface Destination {
  host: Host;
  remote: string;
  place: Place;
}

/** Null where the repository has no remote on GitHub or GitLab. It asks no server. */
export async function findDestination({ root, path, branch, base }: Branch): Promise<Destination | null> {
  const remote = await findPushRemote(path, base);
  const source = remote === undefined ? undefined : await readRemote(path, remote);
  if (remote === undefined || source === undefined) return null;
  const { use, timeoutSeconds } = loadConfig(root).section("tracker", trackerSchema);
  const host = HOSTS.find(({ remoteHost }) => remoteHost.test(source.host)) ?? HOSTS.find(({ name }) => name === use);
  if (host === undefined) return null;
  const upstream = await readRemote(path, (await tryGit(path, ["config", "--get", `branch.${base}.remote`])).stdout);
  const target = upstream?.host === source.host ? upstream : source;
  return { host, remote, place: { cwd: path, timeoutMs: timeoutSeconds * 1000, source, target, branch, base } };
}

/** Pushes the branch, and opens its request or updates the one that is open. So it can be repeated, also after a kill. */
export async function openPullRequest(
  work: Branch,
  report: Report,
  notify: (message: string) => void,
): Promise<{ url: string } | { problem: string }> {
  const destination = await findDestination(work);
  if (destination === null) {
    return { problem: `${work.path} has no remote on GitHub or GitLab. For a host of your own, set tracker.use.` };
  }
  const { host, remote, place } = destination;
  try {
    // First, so that nothing is pushed when the CLI is missing or not logged in.
    await host.findOpen(place);
    const problem = await pushBranch(work.path, remote, work.branch);
    if (problem !== null) return { problem };
    const open = await host.findOpen(place);
    const addReport = (text: string): string => {
      const room = Math.min(MAX_MARKDOWN_BYTES, host.maxCharacters - placeReport(text, "").length - MARKER_CHARACTERS);
      return placeReport(text, renderMarkdown(report, room));
    };
    if (open === undefined)
      return { url: (await host.create(place, cleanText(report.title).slice(0, MAX_TITLE), addReport(""))).url };
    const description = {
      async read(): Promise<string> {
        const now = await host.findOpen(place);
        if (now?.id !== open.id) throw new Error(`${open.url} has just been closed`);
        return now.body;
      },
      write: (text: string) => host.update(place, open.id, text),
      listVersions: () => host.listVersions(place, open.id),
    };
    if (addReport(open.body) !== open.body && !(await replaceDescription(description, addReport)))
      notify(
        `The history of ${open.url} could not be read: if someone saved it in the same second, their text is there.`,
      );
    return { url: open.url };
  } catch (error) {
    return { problem: maskSecrets(`No request was opened or updated for ${work.branch}: ${(error as Error).message}`) };
  }
}
