import { createQuestionDocument, inspectRun, type RunView } from "@gatewright/agents";
import { GatewrightError } from "@gatewright/artifacts";
import { quote } from "shlex";
import { describeAction } from "../actions/describe-action.js";
import { decide } from "../controller/decide.js";
import { findFailure } from "../controller/decide-pending.js";
import { repositorySchema } from "../controller/entries.js";
import { countFixRounds, type RunRecord } from "../controller/records.js";
import type { Action, RunState } from "../controller/state.js";
import type { SpecStanding, StatusDocument } from "../documents.js";
import { toProgressLine } from "../files/progress.js";
import { isDirty } from "../repositories/read-repositories.js";
import { inspectState } from "../state/load-state.js";
import { listSlugs } from "../workspace/find-spec.js";
import { resolveRoot, type WorkspaceOptions } from "../workspace/layout.js";
import { openContext, type SpecOptions } from "./context.js";

/** The run so far, and what comes next. Takes no lock and writes nothing. */
export async function readStatus(options: SpecOptions = {}): Promise<StatusDocument> {
  const context = openContext(options, true);
  const { paths, place } = context;
  const view = inspectRun(place);
  const state = await inspectState(context, view.history);
  const decided = decide(state);
  const question = ["complete", "incomplete", "wait"].includes(decided.type)
    ? undefined
    : await view.findSettingsQuestion();
  const action: Action = question ? { type: "ask", question } : decided;
  return {
    kind: "kiko-status",
    ...findStanding(state, action, view),
    branch: paths.branch,
    usage: view.history.usage,
    question: action.type === "ask" ? createQuestionDocument(action.question) : null,
    records: state.records.map((record) => ({ ...toProgressLine(record), outcome: describeOutcome(state, record) })),
    fixRounds: countFixRounds(state.records),
    repositories: state.repositories.map((each) => ({ ...repositorySchema.parse(each), dirty: isDirty(each) })),
  };
}

/** Where every spec of the project stands. One that cannot be read is `invalid`, and hides no other. */
export async function listSpecStandings(options: WorkspaceOptions = {}): Promise<SpecStanding[]> {
  const root = resolveRoot(options);
  const standings: SpecStanding[] = [];
  const specs = listSlugs(root);
  for (const spec of [...new Set([...specs, ...listSlugs(root, "decisions.md")])].sort()) {
    if (!specs.includes(spec)) {
      const next = `kiko create-spec ${quote(spec)}`;
      standings.push({ spec, state: "not-started", summary: "Write the spec", blocker: null, next });
      continue;
    }
    try {
      const { state, summary, blocker, next } = await readStatus({ root, spec });
      standings.push({ spec, state, summary, blocker, next });
    } catch (error) {
      if (!(error instanceof GatewrightError)) throw error;
      const next = error.code === "kiko-not-set-up" ? "kiko setup" : null;
      standings.push({ spec, state: "invalid", summary: error.hint || "Mend the file", blocker: error.message, next });
    }
  }
  return standings;
}

function findStanding(state: RunState, action: Action, { reachedLimits }: RunView): SpecStanding {
  const spec = state.paths.slug;
  const isHosted = state.calls.at(-1)?.agent === "host";
  const next = `kiko ${state.isSpecUnconfirmed ? "create-spec" : isHosted ? "next" : "run"} ${quote(spec)}`;
  const standing = { spec, summary: describeAction(state, action), blocker: null, next };
  if (action.type === "complete") return { ...standing, state: "complete", next: null };
  if (action.type === "wait") return { ...standing, state: "running", next: `kiko status ${quote(spec)}` };
  if (action.type === "incomplete") return { ...standing, state: "blocked", blocker: action.cause };
  if (action.type === "ask") return { ...standing, state: "waiting", blocker: action.question.text };
  if (action.type === "dispatch" && action.name === undefined && reachedLimits.length > 0) {
    const blocker = reachedLimits.map(({ reason }) => reason).join("\n");
    return { ...standing, state: "waiting", summary: "Ask the question limit", blocker };
  }
  return { ...standing, state: state.records.length === 0 ? "not-started" : "in-progress" };
}

function describeOutcome(state: RunState, record: RunRecord): string {
  if (record.type === "dispatch") return findFailure(state, record.name) ?? "";
  if (record.type !== "result") return "";
  return [
    record.status,
    ...record.findings.map(({ id, severity }) => `${id} (${severity})`),
    ...(record.fix === null ? [] : [`Fix: ${record.fix}`]),
    ...(record.specIssue === null ? [] : ["spec issue"]),
    ...(record.externalBlocker === null ? [] : ["external blocker"]),
  ].join(", ");
}
