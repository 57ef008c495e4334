import { isUnsent } from "../controller/decide-pending.js";
import type { Action, RunState } from "../controller/state.js";

const LANDINGS = { merge: "Merge", push: "Push", pr: "Open a pull request for", keep: "Keep" };

/** For `kiko status` and `--dry-run`. */
export function describeAction({ paths, entries, calls, testCommand }: RunState, action: Action): string {
  switch (action.type) {
    case "prepare":
      return "Create the run's folder, and dispatch the implementer";
    case "dispatch": {
      const { name, role } = action;
      const isOut = name !== undefined && !isUnsent({ entries, calls }, name);
      return isOut ? `Wait for results/${name}.md` : `Dispatch the ${role}`;
    }
    case "draft-spec":
      return "Have an agent draft the new spec";
    case "wait":
      return `Wait for the agent of dispatch ${action.name}`;
    case "judge":
    case "reject":
    case "record-stray":
      return action.failure === null
        ? `Adopt results/${action.name}.md`
        : `Give up on dispatch ${action.name}: ${action.failure}`;
    case "adopt":
      return `Adopt results/${action.name}.md`;
    case "ask":
      return `Ask the question ${action.question.id}`;
    case "commit-dirty-trees":
      return "Commit the uncommitted content";
    case "restore-records":
      return `Put the run's records back. ${action.repair.cause}`;
    case "return-to-work-branch":
      return `Switch ${action.path} to ${paths.branch}`;
    case "amend-spec":
      return `Amend the spec. ${action.proposal.summary}`;
    case "accept-risk":
      return "Record that the risk is accepted";
    case "finish-decision":
      return `Finish recording ${action.plan.decision.id}`;
    case "run-tests":
      return `Run the tests: ${testCommand}`;
    case "land":
      return `${LANDINGS[action.choice]} ${paths.branch}`;
    case "complete":
      return "The spec is built";
    case "incomplete":
      return action.nextAction;
  }
}
