import type { RunState } from "../controller/state.js";
import { describeSpec } from "../report/describe-spec.js";
import type { Context } from "../run/context.js";
import type { LandingTarget } from "./land.js";

/** Opens a pull request in each repository. Returns what stood in the way, or nothing. */
export async function requestMerge(context: Context, state: RunState, targets: LandingTarget[]): Promise<string[]> {
  const { root, branch } = state.paths;
  const { openPullRequest } = await import("@gatewright/report/pull-request");
  const report = describeSpec(state, { type: "land", choice: "pr", targets });
  for (const { path, into } of targets) {
    if (into === null)
      return [`${path}: nothing records the branch that ${branch} was created from. Name it with --into BRANCH.`];
    const result = await openPullRequest({ root, path, branch, base: into }, report, context.notify);
    if ("problem" in result) return [result.problem];
    context.journal.append({ type: "requested", path, url: result.url });
  }
  return [];
}
