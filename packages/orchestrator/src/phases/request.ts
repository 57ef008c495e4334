import { isUsable } from "../feature/files.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { PHASE_FILES } from "./progress.js";

/** What a run was asked to do. It is journalled when the run begins, so an issue is read once. */
export type Request = Value<"request">;

/** With no word about the task, nothing is journalled and no agent runs, so the next command reads the tracker again. */
export function* takeRequest(flow: Flow, asked: Request): Work<Request> {
  if (flow.has(ENTRIES.request()) || !isBlank(flow, asked)) return flow.observe(ENTRIES.request(), () => asked);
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
  return flow.observe(ENTRIES.request(), () => ({ ...asked, issueText: text }));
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
  return flow.findObserved(ENTRIES.request());
}
