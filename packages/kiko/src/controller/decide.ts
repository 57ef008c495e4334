import { decideLanding, findUnfinishedLanding } from "./decide-landing.js";
import { decidePending } from "./decide-pending.js";
import { decideWithUser } from "./decide-with-user.js";
import { listEntries } from "./entries.js";
import { requireReadyTrees } from "./ready-trees.js";
import { listResults } from "./records.js";
import { findRoute } from "./routes.js";
import { type Action, type RunState, stop } from "./state.js";

/** The controller. It reads nothing and changes nothing, so resuming a run is the same as running it. */
export function decide(state: RunState): Action {
  const { records, entries, pending } = state;
  const running = state.calls.find((call) => call.state === "running");
  if (running !== undefined) return { type: "wait", name: running.id };
  if (state.repair) return { type: "restore-records", repair: state.repair };
  if (records.at(-1)?.type === "complete") return { type: "complete" };
  if (state.isSpecBlank) return stop(`${state.paths.spec} does not say what to build.`, "Fill it in, and commit it.");
  if (state.isSpecUnconfirmed) {
    const { spec, slug } = state.paths;
    return stop(`You have not confirmed ${spec}.`, `Confirm it with: gatewright kiko create-spec ${slug}`);
  }
  if (!state.isPrepared) return { type: "prepare" };

  const plan = listEntries(entries, "deciding").find(({ position }) => position === records.length);
  if (plan !== undefined) return { type: "finish-decision", plan };
  const landing = findUnfinishedLanding(state);
  if (landing !== undefined) return landing;
  if (pending !== null) return decidePending(state, pending);

  const latest = listResults(records).at(-1);
  const route = findRoute(records, state.fixesChangedBehavior);
  if (latest === undefined || route === "implement") {
    return requireReadyTrees(state) ?? { type: "dispatch", role: "implementer" };
  }
  switch (route) {
    case "review":
      return requireReadyTrees(state) ?? { type: "dispatch", role: "reviewer" };
    case "successor": {
      // After a blocked attempt the agent is always a fresh one.
      const resume = (latest.specIssue ?? latest.externalBlocker) === null ? undefined : latest.name;
      return requireReadyTrees(state) ?? { type: "dispatch", role: latest.role, resume };
    }
    case "land":
      return requireReadyTrees(state, { mayBeMerged: true }) ?? decideLanding(state);
    default:
      return requireReadyTrees(state, { mayEditSpec: true }) ?? decideWithUser(state, route, latest);
  }
}
