import { GatewrightError, loadConfig, readRemote, toPlainText } from "@gatewright/project";
import { trackerConfigSchema } from "../config/tracker-config.js";
import type { IssueAddress, Tracker, TrackerCall } from "./tracker.js";
import { TRACKERS } from "./tracker-list.js";

export interface OpenIssue {
  tracker: Tracker;
  call: TrackerCall;
}

/** Works out whose issue a reference names. A reference that no tracker could have is bad usage. */
export async function openIssue(ref: string, root: string): Promise<OpenIssue> {
  const config = loadConfig(root).section("tracker", trackerConfigSchema);
  const open = (tracker: Tracker, address: IssueAddress): OpenIssue => ({
    tracker: maskComments(tracker),
    call: { ...address, id: address.id.toUpperCase(), cwd: root, timeoutMs: Math.ceil(config.timeoutSeconds * 1000) },
  });

  const id = /^(?:#|issue-)?(\d+)$/.exec(ref.trim())?.[1];
  if (id === undefined) return open(...matchReference(ref.trim()));

  const remote = await readRemote(root);
  const tracker = TRACKERS.find(({ name, remoteHost }) =>
    config.use === undefined ? remoteHost?.test(remote?.host ?? "") : name === config.use,
  );
  if (tracker === undefined) {
    throw new Error(`the origin remote does not show which tracker has #${id}; set tracker.use in gatewright.yaml`);
  }
  // The CLIs know the repository better than we do: a fork's issues are upstream.
  const repository = config.repository ?? (tracker.name === "bitbucket" ? remote?.repository : undefined);
  // Given no host, gh and glab go to the public service, where the same name may be somebody else's repository.
  const isElsewhere = TRACKERS.some((other) => other !== tracker && other.remoteHost?.test(remote?.host ?? ""));
  const needsHost = tracker.name === "github" || (tracker.name === "gitlab" && repository !== undefined);
  const isHere = tracker.remoteHost?.test(remote?.host ?? "") || !isElsewhere;
  return open(tracker, { id, repository, host: needsHost && isHere ? remote?.host : undefined });
}

/** A description is the issue's own text, and goes back as it came. */
function maskComments({ comment, ...tracker }: Tracker): Tracker {
  return { ...tracker, comment: (call, text) => comment(call, toPlainText(text)) };
}

function matchReference(ref: string): [Tracker, IssueAddress] {
  for (const tracker of TRACKERS) {
    const { id, host, repository } = tracker.reference.exec(ref)?.groups ?? {};
    if (id !== undefined) return [tracker, { id, host, repository }];
  }
  throw new GatewrightError("invalid-reference", `"${ref.replace(/\/\/.*@/, "//")}" is not an issue reference.`, {
    hint: "Give a number such as #7, a Jira key such as SHOP-7, or the issue's address.",
  });
}
