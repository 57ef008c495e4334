import { labelIssue, type Pipeline, savePipeline } from "@gatewright/derive";
import { declineWriteBack } from "@gatewright/derive/internal";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

// A tracker's failure is a line of output here, never the end of the run.

export function* labelSize(flow: Flow, pipeline: Pipeline): Work<void> {
  if (pipeline.issue.ref === null || pipeline.sizeLabel === null) return;
  const verdict = yield* flow.once(ENTRIES.sizeLabel(), "Set the size label", async () => {
    const { status, reason } = await labelIssue({ cwd: flow.feature.root, pipeline });
    if (status !== "skipped") flow.setting.notify(reason);
    return status;
  });
  flow.log("size label", { verdict, note: pipeline.sizeLabel });
}

export function* writeBack(flow: Flow, pipeline: Pipeline): Work<void> {
  if (pipeline.writeBack !== "offer" && pipeline.writeBack !== "save") return;
  const cwd = flow.feature.root;
  const choice = pipeline.writeBack === "save" ? "save" : yield* askToSave(flow, pipeline);
  if (choice === "this-run") return;
  const verdict = yield* flow.once(ENTRIES.writeBack(), "Save the pipeline to the issue", async () => {
    if (choice === "never") return declineWriteBack({ cwd }).status;
    const { status, reason, block } = await savePipeline({ cwd, pipeline });
    flow.setting.notify(status === "saved" || status === "unchanged" ? reason : `${reason}\n\n${block}`);
    return status;
  });
  flow.log("write-back", { verdict, choice });
}

function* askToSave(flow: Flow, { issue }: Pipeline): Work<string> {
  const { option } = yield* flow.ask({
    id: "write-back",
    key: "write-back",
    text: `Save your corrections to ${issue.ref}, so that the next run starts with them?`,
    options: [
      { id: "save", description: "Write them into the issue's pipeline section" },
      { id: "this-run", description: "Keep them for this run only" },
      { id: "never", description: "Keep them for this run, and do not ask again in this project" },
    ],
  });
  return option;
}
