import { FILES } from "@gatewright/artifacts/internal";
import type { Implementer } from "@gatewright/derive/internal";
import { holdGate } from "../gates/hold-gate.js";
import {
  hasEscalation,
  hasRowAboveLow,
  listCommonSignals,
  listLedgerSignals,
  markLedger,
  pickSignals,
} from "../gates/signals.js";
import type { WalkedRows } from "../gates/walk-rows.js";
import { converge } from "../layered/converge.js";
import { runLayers } from "../layered/layer-stage.js";
import { buildWave } from "../layered/passes.js";
import { readWavePlan, type WavePlan } from "../layered/read-plan.js";
import { listReviewers } from "../review/reviewers.js";
import { verifyLayeredWork, verifySoloWork } from "../verify/verification.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, RUN } from "../workflow/keys.js";
import { endLayeredPass } from "./fix-pass.js";
import { type Build, type BuildResult, NO_BUILD } from "./phase.js";
import { LEAD } from "./plan.js";
import { checkClaims, type Pass, runSoloPass } from "./solo-pass.js";

const REVISION = "manual re-run after Request changes";

export function* implement(flow: Flow, implementer: Implementer): Work<BuildResult> {
  let build: Build = { ...NO_BUILD, implementer };
  const plan = readWavePlan(flow);
  let wave = plan.first;
  let feedback: string | undefined;

  for (let count = 1; ; count += 1) {
    const key = at(RUN, "implementation", count);
    const ledgerBefore = markLedger(flow, ENTRIES.ledgerBefore(key));
    const wasAdopted = count === 1 && wave > plan.total;
    const wasRevised = feedback !== undefined;
    const pass: Pass = wasAdopted
      ? yield* adoptWork(flow, key, implementer)
      : yield* runPass(flow, build, { key, plan, number: wave, feedback });
    build = { ...build, unchecked: pass.unchecked ?? build.unchecked };
    // The plan counts the waves. An implementer can ask for one more, and can neither skip one nor go back.
    const isLast = wave >= plan.total && pass.nextWave === null;
    if (isLast) flow.trace.produced.add("implementation");

    const listSignals = (walked: WalkedRows): string[] => [
      ...pass.signals,
      ...listLedgerSignals(ledgerBefore, markLedger(flow, ENTRIES.ledgerAfter(key))),
      ...pickSignals({
        "a row is escalated": hasEscalation(walked),
        "no reviewer will see it": isLast && listReviewers(flow).length === 0,
        "this run stops at every wave": !isLast && flow.trace.everyWave,
        "this wave raised a risk": !isLast && hasRowAboveLow(walked),
        "the report was not valid at first": !isLast && pass.wasRepeated,
        "it was redone at your request": !isLast && wasRevised,
        [`the report does not name wave ${wave + 1} as the next`]: !isLast && pass.nextWave !== wave + 1,
        "the implementer asks for a wave that the plan does not have": !isLast && wave >= plan.total,
      }),
      ...(isLast ? listCommonSignals(flow, { wasRepeated: pass.wasRepeated, wasRevised, wasAdopted }, walked) : []),
    ];
    const outcome = yield* holdGate(flow, {
      id: isLast ? "implementation" : "wave",
      key: at(key, "gate"),
      phase: "implementation",
      files: [FILES.implementation],
      derives: isLast ? "implementation" : undefined,
      isHeldBack: pass.hasFailed || (!wasAdopted && flow.trace.changedFiles.size === 0),
      offers: isLast ? ["request-changes", "skip-next"] : ["request-changes"],
      listSignals,
    });
    feedback = outcome.feedback;
    if (feedback !== undefined) continue;
    if (isLast) return { skipsNext: outcome.option === "skip-next", build };
    wave += 1;
  }
}

/** A report that was there already is a claim like any other. */
function* adoptWork(flow: Flow, key: Key, implementer: Implementer): Work<Pass> {
  if (!flow.skips(ENTRIES.tree(key)))
    yield* implementer === LEAD ? verifyLayeredWork(flow, key) : verifySoloWork(flow, key);
  const signals = checkClaims(flow, key);
  return { changedFiles: [], wasRepeated: false, nextWave: null, hasFailed: signals.length > 0, signals };
}

interface WaveWork {
  key: Key;
  plan: WavePlan;
  number: number;
  feedback: string | undefined;
}

function* runPass(
  flow: Flow,
  { implementer, unchecked }: Build,
  { key, plan, number, feedback }: WaveWork,
): Work<Pass> {
  const { layers, total } = plan;
  const wave = { number: Math.min(number, total), total };
  if (implementer !== LEAD) {
    const label = total > 1 || number > 1 ? `${number} of ${Math.max(number, total)}` : undefined;
    const passKind = feedback !== undefined ? REVISION : label === undefined ? "initial" : `wave ${label}`;
    return yield* runSoloPass(flow, {
      key,
      implementer,
      passKind,
      wave: label,
      earlyWave: number < total ? number : undefined,
      material: { "Changes that a person asked for": feedback },
    });
  }
  const nextWave = number < total ? number + 1 : null;
  if (feedback === undefined) {
    const built = yield* buildWave(flow, layers, wave);
    return { ...endLayeredPass(flow, built.changedFiles), unchecked: built.unchecked, nextWave };
  }
  const revised = yield* runLayers(flow, {
    key: at(key, "fix"),
    step: "fix",
    layers: ["tests", ...layers],
    round: 1,
    wave,
    feedback,
  });
  const closed = yield* converge(flow, { key, step: "close", wave, passKind: REVISION, round: 1, toJudge: unchecked });
  return { ...endLayeredPass(flow, [...new Set([...revised, ...closed.changedFiles])]), nextWave };
}
