import type { QuestionOption } from "@gatewright/agents";
import type { Pipeline } from "@gatewright/derive";
import type { Gate as DeriveGate } from "@gatewright/derive/internal";
import { listOpenItems } from "../feature/gate-facts.js";
import type { PhaseName } from "../phase-names.js";
import { isOvertaken } from "../phases/progress.js";
import { listFaults, listNewProblems, listProblems, listVerificationSignals } from "../verify/verification.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";
import { confirmArtifacts, rememberArtifacts } from "./confirm-artifacts.js";
import {
  CHANGE_OPTION,
  deriveAt,
  describeDecisions,
  listDoubts,
  listLateAdditions,
  settleQuestions,
} from "./derive-at-gate.js";
import { describeGate, describeWalk, recommendOption } from "./describe-gate.js";
import {
  answerQuestion,
  applyProposals,
  dropWithdrawnProposals,
  listContested,
  readStatuses,
  recordChanges,
  rejectProposals,
} from "./gate-ledger.js";
import { createGatePolicy, type WalkedRows, walkRows } from "./walk-rows.js";

export interface Gate {
  /** The question's id. */
  id: string;
  /** Unique in the run. */
  key: Key;
  phase: PhaseName;
  /** The artifacts whose Summary is shown and whose rows are walked. */
  files: string[];
  /** The pipeline rules that are decided here. */
  derives?: DeriveGate;
  /** The reasons to ask. With none, the run goes on by itself. A gate without this function always asks. */
  listSignals?(walked: WalkedRows): string[];
  /** Facts to show beside the Summary. */
  notes?: string[];
  /** Something other than its files speaks against approval. */
  isHeldBack?: boolean;
  /** Whether a change to the pipeline calls for more work before this gate. Then the outcome is `reopen`. */
  isOutdated?(): boolean;
  /** The constraints that may be resolved unasked, because code has seen their fix. */
  fixedConstraints?: string[];
  /** Beyond approve, change, note and stop. */
  offers: ("request-changes" | "replan" | "skip-next" | "fix")[];
}

export interface GateOutcome {
  option: "approve" | "request-changes" | "replan" | "skip-next" | "reopen";
  feedback?: string;
  /** The run had gone past the gate without us, so nobody approved anything here. */
  wasOvertaken?: boolean;
}

const OPTIONS = {
  approve: { id: "approve", description: "Go on" },
  "request-changes": { id: "request-changes", description: "Send it back", input: { label: "what should change" } },
  replan: { id: "replan", description: "I have edited the design or the contracts; plan again" },
  "skip-next": { id: "skip-next", description: "Approve, and skip the next phase" },
  fix: { id: "fix", description: "Add a binding fix for the fix pass", input: { label: "the file, and the fix" } },
  note: { id: "note", description: "Record an open question", input: { label: "the question" } },
  answer: { id: "answer", description: "Answer an open question", input: { label: "its id, and the answer" } },
  keep: { id: "keep", description: "Leave a constraint as a person made it", input: { label: "its id" } },
} satisfies Record<string, QuestionOption>;

export function* holdGate(flow: Flow, gate: Gate): Work<GateOutcome> {
  const { trace } = flow;
  const [closed, overtaken] = [ENTRIES.gateClosed(gate.key), ENTRIES.gateOvertaken(gate.key)];
  for (const file of gate.files) trace.gated.set(file, gate.phase);
  trace.gatePending = gate.files.length > 1 ? "review-wave" : (gate.files[0] ?? null);

  // Someone may have taken the run past this gate while it was open: upstream KAIROS, or `build`.
  const wasOvertaken = flow.has(overtaken) || (!flow.has(closed) && isOvertaken(flow, gate.phase));
  if (wasOvertaken) {
    flow.observe(overtaken, () => true);
    if (gate.derives !== undefined) yield* deriveAt(flow, ENTRIES.pipeline(gate.key), gate.derives);
  }
  const outcome = wasOvertaken ? { option: "approve" as const, wasOvertaken } : yield* settleGate(flow, gate);
  trace.ledgerAtLastGate = flow.observe(closed, () => readStatuses(flow.feature));
  trace.gatePending = null;
  return outcome;
}

function* settleGate(flow: Flow, gate: Gate): Work<GateOutcome> {
  const { key, derives } = gate;
  rememberArtifacts(flow, key);
  const walked = yield* walkRows(flow, key, gate.files, createGatePolicy(flow.trace.pipeline?.quickFixMode ?? false));
  let pipeline = derives && (yield* deriveAt(flow, ENTRIES.pipeline(key), derives));
  pipeline &&= yield* settleQuestions(flow, key, pipeline, ["manual-qa", "choose-agents"]);

  const signals = gate.listSignals && [...gate.listSignals(walked), ...listOwnSignals(flow, gate, pipeline)];
  if (signals?.length === 0 || flow.has(ENTRIES.gatePassed(key))) {
    const text = (): string => describeGate(flow, gate, walked, pipeline ? describeDecisions(pipeline) : []);
    yield* flow.once(ENTRIES.gatePassed(key), `Pass the ${gate.id} gate`, () =>
      flow.setting.notify(`${text()}\nNothing here needs you; going on.`),
    );
    flow.log(`${gate.id} gate`, { choice: "auto-continue", note: describeWalk(walked) });
    yield* applyProposals(flow, at(key, "proposals"));
    return { option: "approve" };
  }

  let remarks: string[] = [];
  for (let round = 1; ; round += 1) {
    const roundKey = at(key, round);
    const isOpen = flow.history.findAnswer(roundKey) === undefined;
    const extras = [
      ...(pipeline ? describeDecisions(pipeline) : []),
      ...remarks,
      ...(signals ? [`Asked because: ${signals.join("; ")}.`] : []),
    ];
    const {
      option,
      text = "",
      covers,
    } = yield* flow.ask({
      id: gate.id,
      key: roundKey,
      text: isOpen ? describeGate(flow, gate, walked, extras) : "",
      options: isOpen ? listOptions(flow, gate) : [],
      recommended: isOpen ? recommendOption(flow, gate, walked) : undefined,
    });
    flow.log(`${gate.id} gate`, { choice: `${option}${text && `: ${text}`}`, note: describeWalk(walked) });

    remarks = [];
    if (option === "approve" || option === "skip-next") {
      for (const [id, change] of listContested(flow, gate.fixedConstraints))
        if (covers?.includes(change) === false) flow.trace.proposals.delete(id);
      return yield* approve(flow, gate, roundKey, option);
    }
    if (option === "request-changes" || option === "replan") {
      flow.trace.proposals.clear();
      return { option, feedback: text || undefined };
    }
    if (option === "answer") remarks = yield* answerQuestion(flow, roundKey, text);
    else if (option === "keep") remarks = rejectProposals(flow, text);
    else if (option === "note") yield* recordChanges(flow, roundKey, [{ type: "add-question", text }]);
    else if (option === "fix") {
      const note = `MUST — from ${gate.phase === "qa" ? "05b" : "04"}`;
      yield* recordChanges(flow, roundKey, [{ type: "add-constraint", text, note }]);
    } else if (!applyGateSetting(flow, text)) {
      const before = flow.trace.pipeline;
      pipeline = yield* deriveAt(flow, ENTRIES.pipeline(roundKey), derives ?? before?.gate ?? "start", [text]);
      if (gate.isOutdated?.()) return { option: "reopen" };
      remarks = listLateAdditions(before, pipeline, gate.phase);
    }
  }
}

/** The reasons to ask that hold at every gate. */
function listOwnSignals(flow: Flow, { fixedConstraints }: Gate, pipeline: Pipeline | undefined): string[] {
  const contested = [...listContested(flow, fixedConstraints).keys()].map(
    (id) => `an agent wants to change ${id}, which a person made`,
  );
  const doubts = listDoubts(pipeline?.questions ?? []).map(() => "a fact that a rule needs is unknown");
  return [...listVerificationSignals(flow), ...contested, ...doubts];
}

function listOptions(flow: Flow, { key, offers, fixedConstraints, isHeldBack }: Gate): QuestionOption[] {
  const { feature, trace } = flow;
  const faults = [
    ...listNewProblems(flow, trace.verification ? listFaults(trace.verification) : []),
    ...(isHeldBack ? [`the unfinished work at ${key}`] : []),
  ];
  const covers = [...listContested(flow, fixedConstraints).values(), ...faults];
  // An approval that was given ahead leaves a person's constraints as they are, and waits until a fault has been shown.
  const approval = covers.length > 0 ? { covers, coversOnlyShown: true, mustBeShown: faults.length > 0 } : {};
  return [
    { ...OPTIONS.approve, ...approval },
    ...offers.map((offer) => ({ ...OPTIONS[offer], ...(offer === "skip-next" && approval) })),
    ...(trace.proposals.size > 0 ? [OPTIONS.keep] : []),
    ...(listOpenItems(feature).questions.length > 0 ? [OPTIONS.answer] : []),
    CHANGE_OPTION,
    OPTIONS.note,
  ];
}

/** An approval is for the files as they are now. Those that were edited meanwhile go through the gate's steps again. */
function* approve(flow: Flow, gate: Gate, key: Key, option: "approve" | "skip-next"): Work<GateOutcome> {
  const { trace } = flow;
  const changed = yield* confirmArtifacts(flow, key);
  if (changed.length > 0) {
    dropWithdrawnProposals(flow, key, changed);
    yield* walkRows(flow, key, changed, createGatePolicy(trace.pipeline?.quickFixMode ?? false));
    if (gate.derives !== undefined) yield* deriveAt(flow, ENTRIES.pipeline(key), gate.derives);
  }
  yield* applyProposals(flow, at(key, "proposals"));
  const problems = trace.verification ? [...listProblems(trace.verification), ...listFaults(trace.verification)] : [];
  for (const problem of problems) trace.approvedProblems.add(problem);
  return { option: gate.isOutdated?.() ? "reopen" : option };
}

export function applyGateSetting({ trace }: Flow, reply: string): boolean {
  const setting = /^every (gate|wave)$/i.exec(reply.trim())?.[1]?.toLowerCase();
  trace.everyWave ||= setting !== undefined;
  trace.everyGate ||= setting === "gate";
  return setting !== undefined;
}
