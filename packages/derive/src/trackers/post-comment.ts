import { toPlainText } from "@gatewright/project";
import { type Attempt, attempt } from "./attempt.js";
import { openIssue } from "./open-issue.js";
import type { Epic } from "./tracker.js";

/** Secrets are masked. A missing tool, a refusal or a time-out comes back as the reason. */
export function postComment(root: string, ref: string, text: string): Promise<Attempt<void>> {
  return attempt(async () => {
    const { tracker, call } = await openIssue(ref, root);
    await tracker.comment(call, text);
  });
}

/** Gives the Markdown that links to the file, or null where the tracker takes none. The caller masks the file. */
export function attachFile(root: string, ref: string, file: string): Promise<Attempt<string | null>> {
  return attempt(async () => {
    const { tracker, call } = await openIssue(ref, root);
    return (await tracker.attach?.(call, file)) ?? null;
  });
}

/** `ref` is an issue of the epic. Gives false where the tracker has no epics. */
export function postEpicComment(root: string, ref: string, epic: Epic, text: string): Promise<Attempt<boolean>> {
  return attempt(async () => {
    const { tracker, call } = await openIssue(ref, root);
    await tracker.commentOnEpic?.(call, epic, toPlainText(text));
    return tracker.commentOnEpic !== undefined;
  });
}
