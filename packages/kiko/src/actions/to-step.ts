import type { Step } from "@gatewright/agents";
import type { Action, RunState } from "../controller/state.js";
import { appendRecord } from "../files/progress.js";
import { nameRepository } from "../repositories/describe-repositories.js";
import type { Context } from "../run/context.js";
import { describeAction } from "./describe-action.js";
import { planDispatch, planDraft } from "./dispatch.js";
import { landWork, runTests } from "./finish-run.js";
import { guardRecords, restoreRecords } from "./guard-records.js";
import { prepareRun } from "./prepare-run.js";
import { finishDecision, planDecision } from "./record-decision.js";
import { commitDirtyTrees, returnToWorkBranch } from "./settle-trees.js";

export type Ending = Extract<Action, { type: "complete" | "incomplete" }>;

/** How the agent loop carries out what the controller decided. */
export function toStep(context: Context, state: RunState, action: Action): Step<Ending> {
  const { paths, journal, notify } = context;
  const act = (perform: () => unknown): Step<Ending> => ({
    type: "act",
    description: describeAction(state, action),
    perform,
  });
  switch (action.type) {
    case "dispatch":
    case "draft-spec": {
      const { call, prepare } =
        action.type === "dispatch" ? planDispatch(context, state, action) : planDraft(state, action);
      return {
        type: "dispatch",
        calls: [call],
        async prepare() {
          await prepare();
          guardRecords(context, state.records, call.id);
        },
      };
    }
    case "ask":
      return { ...action, handsOver: action.question.id === "land" };
    case "wait":
      return action;
    case "judge":
      return { type: "judge", id: action.name, failure: action.failure };
    case "reject":
      return act(() => {
        journal.append({ type: "rejected", name: action.name, failure: action.failure });
        notify(action.failure);
      });
    case "record-stray":
      return act(() => {
        const { name, path, branch } = action;
        journal.append({ type: "strayed", name, path, branch });
        const place = `${nameRepository(paths.root, path)} was left on ${branch ?? "a detached head"}`;
        notify(
          `Repository ${place}, not on ${paths.branch}. Any commits made there stay, and no reviewer has seen them.`,
        );
      });
    case "adopt":
      return act(() => notify(appendRecord(paths, { type: "result", name: action.name, ...action.result })));
    case "prepare":
      return act(() => prepareRun(paths));
    case "commit-dirty-trees":
      return act(async () => {
        await commitDirtyTrees(context, action.files);
        journal.append({ type: "committed" });
      });
    case "return-to-work-branch":
      return act(async () => {
        if (await returnToWorkBranch(context, action.path)) notify(`Switched ${action.path} back to ${paths.branch}.`);
      });
    case "restore-records":
      return act(() => restoreRecords(context, action.repair));
    case "amend-spec":
    case "accept-risk":
      return act(() => planDecision(context, state, action));
    case "finish-decision":
      return act(() => finishDecision(context, action.plan));
    case "run-tests":
      return act(() => runTests(context, state, action));
    case "land":
      return act(() => landWork(context, state, action));
    case "complete":
    case "incomplete":
      return { type: "finish", value: action };
  }
}
