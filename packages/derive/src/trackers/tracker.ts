import type { Version } from "@gatewright/project";
import * as z from "zod";

export const epicSchema = z.object({
  /** As a person writes it: `SHOP-2`, `&5`. */
  key: z.string(),
  /** GitLab's own ids of the epic and its group. */
  id: z.int().optional(),
  groupId: z.int().optional(),
});
export type Epic = z.infer<typeof epicSchema>;

export interface Issue {
  title: string;
  /** Markdown. */
  description: string;
  labels: string[];
  epic: Epic | null;
}

export interface IssueAddress {
  /** A number, or a Jira key. */
  id: string;
  /** Without these two, the tracker's CLI goes by the repository that it runs in. */
  host?: string;
  repository?: string;
}

export interface TrackerCall extends IssueAddress {
  cwd: string;
  timeoutMs: number;
}

/** Every method may throw. What a tracker cannot do, it leaves out. */
export interface Tracker {
  name: string;
  title: string;
  /** Matches a reference that can only be this tracker's. Its groups are those of an IssueAddress. */
  reference: RegExp;
  /** Matches the host of a git remote whose issues are in this tracker. */
  remoteHost?: RegExp;
  read(call: TrackerCall): Promise<Issue>;
  writeDescription?(call: TrackerCall, description: string): Promise<void>;
  /** The latest versions of the description, newest first. Null if this server gives them to nobody. */
  listVersions?(call: TrackerCall): Promise<Version[] | null>;
  comment(call: TrackerCall, text: string): Promise<void>;
  /** Uploads a file, and gives the Markdown that links to it. */
  attach?(call: TrackerCall, file: string): Promise<string>;
  commentOnEpic?(call: TrackerCall, epic: Epic, text: string): Promise<void>;
  swapLabels?(call: TrackerCall, change: { add: string; remove: string[] }): Promise<void>;
}
