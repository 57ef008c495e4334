import type { Epic } from "@gatewright/derive/internal";
import { isUsable } from "../feature/files.js";
import type { Flow, Work } from "../workflow/flow.js";
import { PHASE_FILES } from "./progress.js";

/** What a run was asked to do. It is journalled when the run begins, so an issue is read once. */
export interface Request {
  ref?: string;
  /** Relative to the project. */
  issueFile?: string;
  issueText?: string;
  labels?: string[];
  epic?: Epic | null;
  /** Why the issue could not be read. */
  issueFailure?: string;
  prompt?: string;
  /** Replies that are given in advance. */
  replies: string[];
  /** In a follow-up, those of them that the earlier run did not have: its "only analysis" must not hold again. */
  newReplies?: string[];
  /** The run covers the areas that an earlier one left out. */
  isFollowUp?: boolean;
}

export const REQUEST_KEY = "request";
/** Until this is recorded, the same command repeats the outcome instead of offering another run. */
export const REPORTED_KEY = "reported";

/** With no word about the task, nothing is journalled and no agent runs, so the next command reads the tracker again. */
export function* takeRequest(flow: Flow, asked: Request): Work<Request> {
  if (flow.has(REQUEST_KEY) || !isBlank(flow, asked)) return flow.observe(REQUEST_KEY, () => asked);
  const cause =
    asked.issueFailure === undefined
      ? "Nothing says what this feature is."
      : `${asked.ref} could not be read: ${asked.issueFailure}\nThe same command tries again.`;
  const { text } = yield* flow.ask({
    id: "issue-unreadable",
    key: "issue-unreadable",
    text: `${cause} You can also add --issue FILE.`,
    options: [
      { id: "describe", description: "Say what the issue asks for", input: { label: "the issue" } },
      { id: "continue", description: "Go on with what the feature folder holds" },
    ],
  });
  return flow.observe(REQUEST_KEY, () => ({ ...asked, issueText: text }));
}

function isBlank({ feature }: Flow, { issueText, issueFailure, prompt }: Request): boolean {
  if (issueText?.trim() || prompt?.trim()) return false;
  return (
    issueFailure !== undefined ||
    !Object.values(PHASE_FILES)
      .flat()
      .some((file) => isUsable(feature, file))
  );
}

/** Undefined in a `build` that no `run` came before. */
export function findRequest(flow: Flow): Request | undefined {
  return flow.has(REQUEST_KEY) || flow.observations.has(REQUEST_KEY)
    ? flow.observe(REQUEST_KEY, () => undefined)
    : undefined;
}
