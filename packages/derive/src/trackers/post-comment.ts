import { type Attempt, attempt } from "./attempt.js";
import { openIssue } from "./open-issue.js";

/** Secrets are masked. A missing tool, a refusal or a time-out comes back as the reason. */
export function postComment(root: string, ref: string, text: string): Promise<Attempt<void>> {
  return attempt(async () => {
    const { tracker, call } = await openIssue(ref, root);
    await tracker.comment(call, text);
  });
}
