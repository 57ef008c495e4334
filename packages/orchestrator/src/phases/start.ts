import { FILES } from "@gatewright/artifacts/internal";
import { type Pipeline, recordPipeline } from "@gatewright/derive";
import { readArtifact } from "../feature/files.js";
import { readSummary } from "../feature/gate-facts.js";
import { confirmArtifacts, rememberArtifacts } from "../gates/confirm-artifacts.js";
import { CHANGE_OPTION, deriveAt, describeDecisions, settleQuestions, willRun } from "../gates/derive-at-gate.js";
import { applyGateSetting } from "../gates/hold-gate.js";
import { listCommonSignals, pickSignals } from "../gates/signals.js";
import { createGatePolicy, walkRows } from "../gates/walk-rows.js";
import { ENTRIES, type Entry, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, RUN } from "../workflow/keys.js";
import { produceDocument, runDocumentPhase } from "./document-phase.js";
import { isOvertaken } from "./progress.js";

const TRIAGE = { role: "bug-triage-agent", output: { file: FILES.triage, kind: "triage" } } as const;
const IMPACT = { role: "impact-assessment-agent", output: { file: FILES.impact, kind: "impact" } } as const;

const START = at(RUN, "start");

interface Assessment {
  hasRun: boolean;
  /** A person agreed that the issue rests on something untrue. */
  isRefuted: boolean;
}

/** The areas, the triage, the impact assessment and the start gate. Returns the pipeline with which the run starts. */
export function* startRun(flow: Flow, replies: string[]): Work<Pipeline> {
  const { feature, trace } = flow;
  const first = yield* deriveAt(flow, ENTRIES.pipeline(START), "start", replies);
  const chosen = yield* settleQuestions(flow, START, first, ["areas", "triage"]);
  if (willRun(chosen, TRIAGE.role)) yield* runTriage(flow, chosen);
  trace.produced.add("triage");

  const pipeline = yield* holdStartGate(flow, chosen);
  yield* flow.once(ENTRIES.recorded(START), "Record the pipeline", () => recordPipeline(feature, pipeline));
  trace.pipeline = pipeline;
  trace.startedAt = flow.now;
  return pipeline;
}

function* runTriage(flow: Flow, pipeline: Pipeline): Work<void> {
  flow.trace.phase = "triage";
  const read = (entry: Entry<Value<"triage">>) =>
    flow.observe(entry, () => readArtifact(flow.feature, FILES.triage, "triage"));
  yield* runDocumentPhase(flow, {
    name: "triage",
    job: TRIAGE,
    offers: ["request-changes"],
    listSignals(production, walked, key) {
      const triage = read(ENTRIES.triage(key));
      const own = pickSignals({
        "this run asks at each step":
          pipeline.decideEachStep || pipeline.legacyChecklist || pipeline.phaseGates === "every_gate",
        "the fault was not reproduced": triage?.reproduced !== "yes",
        "no root cause was found": !triage?.rootCauseFound,
        "it is not a defect, so approving ends the run": triage?.recommendedEntry === "not-a-defect",
      });
      return [...listCommonSignals(flow, production, walked), ...own];
    },
  });
  if (read(ENTRIES.approvedTriage())?.recommendedEntry === "not-a-defect") {
    yield* flow.end({ complete: true, reason: "The triage found no defect, so nothing else ran." });
  }
}

function* holdStartGate(flow: Flow, chosen: Pipeline): Work<Pipeline> {
  let pipeline = chosen;
  let assessments = 0;
  let feedback: string | undefined;
  let assessed: Assessment = { hasRun: false, isRefuted: false };
  let isTriaged = willRun(chosen, TRIAGE.role);
  let hasChosenAgents = false;
  // A run that upstream has taken further is not assessed in hindsight.
  const isUnderWay = flow.observe(ENTRIES.isUnderWay(), () => chosen.resumed && isOvertaken(flow, "impact"));

  for (let round = 1; ; round += 1) {
    const key = at(RUN, "start", round);
    const isTriageAdded = !isTriaged && willRun(pipeline, TRIAGE.role);
    if (isTriageAdded) yield* runTriage(flow, pipeline);
    isTriaged ||= isTriageAdded;
    if (willRun(pipeline, IMPACT.role) && !isUnderWay && (assessments === 0 || feedback !== undefined)) {
      assessments += 1;
      assessed = yield* assessImpact(flow, at(RUN, "impact", assessments), feedback);
      pipeline = yield* deriveAt(flow, ENTRIES.pipeline(key), "start");
    } else if (round === 1 || isTriageAdded) pipeline = yield* deriveAt(flow, ENTRIES.pipeline(key), "start");
    flow.trace.produced.add("impact");
    flow.trace.phase = "start";
    pipeline = yield* settleQuestions(
      flow,
      key,
      pipeline,
      hasChosenAgents ? ["auto-fix"] : ["auto-fix", "choose-agents"],
    );
    hasChosenAgents ||= pipeline.decideEachStep;

    const text = describeStart(flow, pipeline);
    if (round === 1 && !pipeline.startGateAsks && !assessed.isRefuted) {
      yield* flow.tell(ENTRIES.shown(key), text);
      flow.log("start gate", { choice: "auto-continue" });
      return pipeline;
    }
    const revise = {
      id: "request-changes",
      description: "Have the impact assessed again",
      input: { label: "what it missed" },
    };
    const options = [
      { id: "start", description: "Run this pipeline" },
      CHANGE_OPTION,
      { id: "instruct", description: "Tell every later agent something", input: { label: "what to tell them" } },
      ...(assessed.hasRun ? [revise] : []),
    ];
    rememberArtifacts(flow, key);
    const recommended = assessed.isRefuted ? "stop" : "start";
    const { option, text: reply = "" } = yield* flow.ask({ id: "start", key, text, options, recommended });
    flow.log("start gate", { choice: `${option}${reply && `: ${reply}`}` });
    if (option === "start") {
      const changed = yield* confirmArtifacts(flow, key);
      if (changed.length === 0) return pipeline;
      // The facts were edited while the gate waited. If they give another pipeline, that one is shown.
      yield* walkRows(flow, key, changed, createGatePolicy(false));
      const shown = pipeline;
      pipeline = yield* deriveAt(flow, ENTRIES.changedPipeline(key), "start");
      if (listChoices(pipeline) === listChoices(shown)) return pipeline;
    }
    if (option === "instruct") flow.trace.instructions.push(reply);
    feedback = option === revise.id ? reply : undefined;
    if (option === "change" && !applyGateSetting(flow, reply))
      pipeline = yield* deriveAt(flow, ENTRIES.changedPipeline(key), "start", [reply]);
  }
}

function* assessImpact(flow: Flow, key: Key, feedback: string | undefined): Work<Assessment> {
  flow.trace.phase = "impact";
  const { wasAdopted } = yield* produceDocument(flow, key, IMPACT, feedback);
  flow.trace.produced.add("impact");
  flow.trace.gated.set(FILES.impact, "impact");
  const { rows } = yield* walkRows(flow, key, [FILES.impact], createGatePolicy(false));
  return { hasRun: !wasAdopted, isRefuted: rows.some(({ disposition }) => disposition === "refute") };
}

function listChoices({ size, effort, areas, agents }: Pipeline): string {
  return JSON.stringify([size, effort, areas, agents.map(({ state }) => state)]);
}

function describeStart({ feature }: Flow, pipeline: Pipeline): string {
  const { size, effort, areas, autoFix, reasons } = pipeline;
  return [
    ...readSummary(feature, FILES.impact),
    size === null ? "Size: not measured." : `Size: ${size}. ${reasons.size}`,
    `Effort: ${effort}. ${reasons.effort}`,
    `Areas: ${areas.join(", ")}. ${reasons.areas}`,
    `Auto-fix: ${autoFix ?? 0}. ${reasons.autoFix}`,
    ...describeDecisions(pipeline),
  ].join("\n");
}
