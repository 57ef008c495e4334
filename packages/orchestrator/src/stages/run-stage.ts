import type { Call, CallRecord } from "@gatewright/agents";
import { loadKairosSettings } from "@gatewright/project";
import { locate, readModifiedTime } from "../feature/files.js";
import { confirmArtifacts } from "../gates/confirm-artifacts.js";
import { writePrompt } from "../prompts/write-prompt.js";
import { ENTRIES, type Entry, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";
import { adoptOutputs, rememberOutput } from "./adopt-outputs.js";
import { beginWatch, countDispatches, endWatch } from "./guard-edits.js";
import type { Job, Stage, StageEdits, ViewEdit } from "./job.js";
import { findOutputFault } from "./output-faults.js";
import { findLauncher, mergeViews, prepareView, removeViews } from "./stage-views.js";

interface Attempt {
  job: Job;
  id: Key;
  record: CallRecord | undefined;
  /** The attempt before it, which failed. */
  previous: CallRecord | undefined;
}

/** Calls the stage's agents until each has written a valid output, and holds their edits to what the stage may change. */
export function* runStage(flow: Flow, stage: Stage): Work<StageEdits> {
  const { key, jobs } = stage;
  const { trace } = flow;
  yield* confirmArtifacts(
    flow,
    key,
    jobs.map(({ output }) => output.file),
  );
  const earlier = yield* flow.once(
    ENTRIES.earlierOutputs(key),
    `Dispatch ${jobs.map(({ role }) => role).join(", ")}`,
    () => Object.fromEntries(jobs.map(({ output }) => [output.file, rememberOutput(flow, output)])),
  );
  const attempts = jobs.map((job) => findAttempt(flow, key, job));
  const unfinished = attempts.filter(({ record }) => record?.verdict !== "accepted");
  trace.inFlight = unfinished.map(({ job }) => ({
    agent: job.role,
    step: String(job.lines?.step ?? "-"),
    dispatched: flow.now,
  }));
  const isAtWork = unfinished.some(({ record }) => record?.state === "running");
  const { ended, openWatch } = listWatches(flow, key, isAtWork);
  // Before the last verdict, with which the loop looks for code that git does not show.
  const viewEdits: ViewEdit[] = [];
  for (const watch of ended) viewEdits.push(...(yield* mergeViews(flow, stage, watch.key)));
  for (const attempt of unfinished) if (attempt.record?.state === "ended") yield* judge(flow, attempt, attempt.record);

  const changed = new Set<string>();
  for (const watch of ended) for (const file of yield* endWatch(flow, stage, watch.key, watch.value)) changed.add(file);
  const changedFiles = [...changed];
  // A call that was cut short is made again even if its report is there: only its end shows that it finished.
  if (unfinished.length > 0) return yield* dispatch(flow, stage, unfinished, openWatch, isAtWork);

  for (const file of changedFiles) trace.changedFiles.add(file);
  const pass = `run ${flow.setting.records.run} ${key}`;
  const adoption = yield* flow.once(ENTRIES.adopted(key), "Recount the outputs and update the ledger", () =>
    adoptOutputs(flow.feature, jobs, earlier, pass),
  );
  for (const id of adoption?.applied ?? []) trace.proposals.delete(id);
  for (const proposal of adoption?.proposals ?? []) trace.proposals.set(proposal.id, proposal);
  if (changedFiles.length > 0) trace.treeAtStart ??= findStartSnapshot(flow, key);
  return { changedFiles, viewEdits, wasRepeated: attempts.some(({ previous }) => previous !== undefined) };
}

/** The id of the snapshot from before the stage's first dispatch. */
export function findStartSnapshot(flow: Flow, key: Key): string | null {
  return flow.peek(ENTRIES.watch(key, 1))?.snapshot ?? null;
}

function findAttempt({ history }: Flow, key: Key, job: Job): Attempt {
  let previous: CallRecord | undefined;
  for (let number = 1; ; number += 1) {
    const id = at(key, job.role, number);
    const record = history.findCall(id);
    if (record?.verdict !== "failed") return { job, id, record, previous };
    previous = record;
  }
}

function* judge(flow: Flow, { job, id }: Attempt, record: CallRecord): Work<never> {
  const failure = yield* flow.once(ENTRIES.outputFault(id), `Check ${job.output.file}`, () => {
    if (record.timedOut) return `It ${record.problem}.`;
    const modified = readModifiedTime(flow.feature, job.output.file);
    if (modified !== null && modified !== flow.peek(ENTRIES.outputTime(id)))
      return findOutputFault(flow.feature, job.output) ?? job.findFault?.() ?? null;
    return `It did not write ${job.output.file}${record.problem === undefined ? "" : ` (${record.problem})`}.`;
  });
  return yield* flow.halt({ type: "judge", id, failure });
}

/** `openWatch` is the watch that is still open, or the next. */
function listWatches(
  flow: Flow,
  stage: Key,
  isAtWork: boolean,
): { ended: { key: Key; value: Value<"watch"> }[]; openWatch: Entry<Value<"watch">> } {
  const ended = [];
  for (let number = 1; ; number += 1) {
    const entry = ENTRIES.watch(stage, number);
    const watch = flow.peek(entry);
    const isLatest = !flow.has(ENTRIES.watch(stage, number + 1));
    if (watch === undefined || (isLatest && (isAtWork || watch.dispatches === countDispatches(flow))))
      return { ended, openWatch: entry };
    ended.push({ key: entry.key, value: watch });
  }
}

function* dispatch(
  flow: Flow,
  stage: Stage,
  attempts: Attempt[],
  watch: Entry<Value<"watch">>,
  isAtWork: boolean,
): Work<never> {
  const { feature, records } = flow.setting;
  let isWatched = isAtWork;
  return yield* flow.halt({
    type: "dispatch",
    calls: attempts.map((each) => createCall(flow, watch.key, each)),
    async prepare(call) {
      if (!isWatched) {
        // A kill before the first dispatch may have left copies of older files.
        removeViews(flow, stage, watch.key);
        records.finish(watch, await beginWatch(flow));
        for (const { job } of attempts) await prepareView(flow, watch.key, job);
      }
      isWatched = true;
      // For each dispatch anew: what a failed or killed one wrote is not the work of the next.
      for (const { job, id } of attempts.filter((each) => each.id === call.id))
        records.finish(ENTRIES.outputTime(id), readModifiedTime(feature, job.output.file));
    },
  });
}

function createCall(flow: Flow, watch: Key, { job, id, record, previous }: Attempt): Call {
  const model = loadKairosSettings(flow.feature.root).model(job.role).value;
  return {
    id,
    role: job.role,
    access: job.access,
    launcher: findLauncher(flow, watch, job),
    output: locate(flow.feature, job.output.file),
    prompt: writePrompt(flow, job, { isRecovery: record !== undefined, failure: previous?.failure }),
    resume: previous?.id,
    models: model === null ? undefined : { claude: model },
  };
}
