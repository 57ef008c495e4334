import { writeBooks } from "../books/books.js";
import { listOpenItems } from "../feature/gate-facts.js";
import { listAllChangedFiles } from "../feature/work-facts.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Ending, Flow, Work } from "../workflow/flow.js";
import { offerCleanUp } from "./clean-up.js";
import { offerPublishing } from "./publish.js";
import { offerPullRequest } from "./pull-request.js";

/** Records the run as complete, and then asks the closing questions. */
export function* closeRun(flow: Flow, hasBuilt: boolean): Work<Ending> {
  const { feature, trace } = flow;
  const { questions, constraints, files } = yield* flow.once(ENTRIES.closeOut(), "Close the run", () => ({
    ...listOpenItems(feature),
    files: listAllChangedFiles(feature, trace.changedFiles),
  }));
  for (const file of files) trace.changedFiles.add(file);
  flow.log("close-out", {
    verdict: "complete",
    note: `open questions: ${questions.length}; open constraints: ${constraints.length}`,
  });
  const { slices = [], built = [], current = [] } = trace.slices ?? {};
  const slicesLeft = slices
    .map(({ id }) => id)
    .filter((id) => !built.includes(id) && !(hasBuilt && current.includes(id)));
  const left = slicesLeft.length > 0 ? ` Slices that are left: ${slicesLeft.join(", ")}.` : "";
  const ending = {
    complete: true,
    reason: `The run is complete. It covered: ${trace.pipeline?.areas.join(", ")}.${left}`,
  };
  if (flow.skips(ENTRIES.booksClosed())) return ending;

  // Ahead of the questions: one of them may delete the files that the books are made from.
  yield* flow.once(ENTRIES.booksClosed(), "Write the closing sections", () =>
    writeBooks(flow, { type: "finish", value: ending }),
  );
  trace.isClosed = true;

  // The closing questions, in order. One that needs the phases' files goes above the clean-up.
  const published = hasBuilt && slicesLeft.length === 0 ? yield* offerPublishing(flow) : [];
  if (hasBuilt) yield* offerPullRequest(flow, published);
  yield* offerCleanUp(flow, slicesLeft);
  return ending;
}
