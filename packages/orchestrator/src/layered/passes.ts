import { applyPlanGate, runRedTests } from "@gatewright/lead";
import type { Layer } from "@gatewright/lead/internal";
import type { Flow, Work } from "../workflow/flow.js";
import { converge } from "./converge.js";
import { runLayers, type Wave } from "./layer-stage.js";
import { askForDecisions, callLead } from "./lead-step.js";

/** RED, GREEN, verify, REFACTOR, close. `layers` are those in scope, without the tests. */
export function* buildWave(flow: Flow, key: string, layers: Layer[], wave: Wave): Work<void> {
  const { feature, notify } = flow.setting;
  const options = { feature: feature.path, onProgress: notify };
  // Before RED, so that no layer builds against a contract that a person has rejected.
  yield* flow.once(`${key}/plan gate`, "Apply the plan gate's decisions", () => applyPlanGate(options));

  yield* runLayers(flow, { key: `${key}/red`, step: "red", layers: ["tests"], wave });
  const red = yield* flow.once(`${key}/red run`, "Run the new tests", () =>
    runRedTests({ ...options, wave: wave.number }),
  );
  const verdict =
    red.fault ?? (red.exitCode === 0 ? "they passed before any code was written" : "they failed, as they should");
  flow.log("RED test run", { verdict });
  yield* flow.tell(`${key}/red shown`, `The new tests: ${verdict}.`);

  yield* runLayers(flow, { key: `${key}/green`, step: "green", layers, wave });
  flow.trace.unchecked = yield* converge(flow, { key: `${key}/verify`, step: "verify", wave });
  const refactored = yield* runLayers(flow, { key: `${key}/refactor`, step: "refactor", layers, wave });

  const passKind = wave.total > 1 ? `wave ${wave.number} of ${wave.total}` : "initial";
  const toJudge = refactored.length > 0 ? flow.trace.unchecked : [];
  yield* converge(flow, { key: `${key}/close`, step: "close", wave, passKind, toJudge });
}

/** Scope, fix, close. The lead reads the backlog from the Loop State or the ledger. */
export function* runLayeredFixPass(flow: Flow, key: string, passKind: string): Work<void> {
  let decisions: string[] = [];
  for (let call = 1; ; call += 1) {
    const scope = yield* callLead(flow, `${key}/scope ${call}`, "scope", { round: 0, passKind, decisions });
    if (scope.verdict === "human") {
      decisions = yield* askForDecisions(flow, `${key}/scope ${call}`, scope);
      continue;
    }
    const layers = scope.layersToFix;
    const changed = yield* runLayers(flow, { key: `${key}/fix`, step: "fix", layers, round: 1 });
    // The close of a fix pass checks only the layers that it sent back.
    const points = flow.trace.unchecked.filter(({ layer }) => layer === null || layers.includes(layer));
    yield* converge(flow, {
      key: `${key}/close`,
      step: "close",
      passKind,
      round: layers.length > 0 ? 1 : 0,
      toJudge: changed.length > 0 ? points : [],
    });
    return;
  }
}
