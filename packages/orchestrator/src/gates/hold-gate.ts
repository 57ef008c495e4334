import type { QuestionOption } from "@gatewright/agents";
import type { Gate as DeriveGate } from "@gatewright/derive/internal";
import { changeLedger, type LedgerChange } from "@gatewright/ledger";
import type { PhaseName } from "../phase-names.js";
import { isOvertaken } from "../phases/progress.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";
import {
  CHANGE_OPTION,
  deriveAt,
  describeDecisions,
  listDoubts,
  listLateAdditions,
  settleQuestions,
} from "./derive-at-gate.js";
import { describeGate, describeWalk, recommendOption } from "./describe-gate.js";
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
  /** Beyond approve, change, note and stop. */
  offers: ("request-changes" | "replan" | "skip-next" | "fix")[];
}

export interface GateOutcome {
  option: "approve" | "request-changes" | "replan" | "skip-next" | "reopen";
  feedback?: string;
}

const OPTIONS = {
  approve: { id: "approve", description: "Go on" },
  "request-changes": { id: "request-changes", description: "Send it back", input: { label: "what should change" } },
  replan: { id: "replan", description: "I have edited the design or the contracts; plan again" },
  "skip-next": { id: "skip-next", description: "Approve, and skip the next phase" },
  fix: { id: "fix", description: "Add a binding fix for the fix pass", input: { label: "the file, and the fix" } },
  note: { id: "note", description: "Record an open question", input: { label: "the question" } },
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
  const outcome = wasOvertaken ? { option: "approve" as const } : yield* settleGate(flow, gate);
  flow.observe(closed, () => true);
  trace.gatePending = null;
  return outcome;
}

function* settleGate(flow: Flow, gate: Gate): Work<GateOutcome> {
  const { key, derives } = gate;
  const walked = yield* walkRows(flow, key, gate.files, createGatePolicy(flow.trace.pipeline?.quickFixMode ?? false));
  let pipeline = derives && (yield* deriveAt(flow, ENTRIES.pipeline(key), derives));
  pipeline &&= yield* settleQuestions(flow, key, pipeline, ["manual-qa", "choose-agents"]);

  const doubts = listDoubts(pipeline?.questions ?? []).map(() => "a fact that a rule needs is unknown");
  const signals = gate.listSignals && [...gate.listSignals(walked), ...doubts];
  if (signals?.length === 0) {
    const text = (): string => describeGate(flow, gate, walked, pipeline ? describeDecisions(pipeline) : []);
    yield* flow.once(ENTRIES.gatePassed(key), `Pass the ${gate.id} gate`, () =>
      flow.setting.notify(`${text()}\nNothing here needs you; going on.`),
    );
    flow.log(`${gate.id} gate`, { choice: "auto-continue", note: describeWalk(walked) });
    return { option: "approve" };
  }

  let tooLate: string[] = [];
  for (let round = 1; ; round += 1) {
    const roundKey = at(key, round);
    const isOpen = flow.history.findAnswer(roundKey) === undefined;
    const extras = [
      ...(pipeline ? describeDecisions(pipeline) : []),
      ...tooLate,
      ...(signals ? [`Asked because: ${signals.join("; ")}.`] : []),
    ];
    const { option, text = "" } = yield* flow.ask({
      id: gate.id,
      key: roundKey,
      text: isOpen ? describeGate(flow, gate, walked, extras) : "",
      options: [OPTIONS.approve, ...gate.offers.map((offer) => OPTIONS[offer]), CHANGE_OPTION, OPTIONS.note],
      recommended: isOpen ? recommendOption(flow, gate, walked) : undefined,
    });
    flow.log(`${gate.id} gate`, { choice: `${option}${text && `: ${text}`}`, note: describeWalk(walked) });

    if (option === "note") yield* record(flow, roundKey, { type: "add-question", text });
    else if (option === "fix") {
      const note = `MUST — from ${gate.phase === "qa" ? "05b" : "04"}`;
      yield* record(flow, roundKey, { type: "add-constraint", text, note });
    } else if (option !== "change") return { option: option as GateOutcome["option"], feedback: text || undefined };
    else if (!applyGateSetting(flow, text)) {
      const before = flow.trace.pipeline;
      pipeline = yield* deriveAt(flow, ENTRIES.pipeline(roundKey), derives ?? before?.gate ?? "start", [text]);
      if (gate.isOutdated?.()) return { option: "reopen" };
      tooLate = listLateAdditions(before, pipeline, gate.phase);
    }
  }
}

export function applyGateSetting({ trace }: Flow, reply: string): boolean {
  const setting = /^every (gate|wave)$/i.exec(reply.trim())?.[1]?.toLowerCase();
  trace.everyWave ||= setting !== undefined;
  trace.everyGate ||= setting === "gate";
  return setting !== undefined;
}

function* record(flow: Flow, key: Key, change: LedgerChange): Work<void> {
  const keyed = { ...change, key: `run ${flow.setting.records.run} ${key}` };
  yield* flow.once(ENTRIES.recorded(key), "Write to the ledger", () => changeLedger(flow.feature.path, [keyed]));
}
