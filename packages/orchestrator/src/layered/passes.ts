import { applyPlanGate, runRedTests } from "@gatewright/lead";
import type { Layer } from "@gatewright/project";
import { ENTRIES, type Point } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, RUN } from "../workflow/keys.js";
import { converge, type LayeredWork } from "./converge.js";
import { runLayers, type Wave } from "./layer-stage.js";
import { askForDecisions, callLead } from "./lead-step.js";

/** RED, GREEN, verify, REFACTOR, close. `layers` are those in scope, without the tests. */
export function* buildWave(flow: Flow, layers: Layer[], wave: Wave): Work<LayeredWork> {
  const key = at(RUN, "wave", wave.number);
  const { feature, notify } = flow.setting;
  const options = { feature: feature.path, onProgress: notify };
  // Before RED, so that no layer builds against a contract that a person has rejected.
  yield* flow.once(ENTRIES.planGateApplied(key), "Apply the plan gate's decisions", () => applyPlanGate(options));

  const tests = yield* runLayers(flow, { key: at(key, "red"), step: "red", layers: ["tests"], wave });
  const red = yield* flow.once(ENTRIES.redRun(key), "Run the new tests", () =>
    runRedTests({ ...options, wave: wave.number }),
  );
  const verdict =
    red.fault ?? (red.exitCode === 0 ? "they passed before any code was written" : "they failed, as they should");
  flow.log("RED test run", { verdict });
  yield* flow.tell(ENTRIES.redRunShown(key), `The new tests: ${verdict}.`);

  const built = yield* runLayers(flow, { key: at(key, "green"), step: "green", layers, wave });
  const { changedFiles: fixed, unchecked } = yield* converge(flow, { key, step: "verify", wave });
  const refactored = yield* runLayers(flow, { key: at(key, "refactor"), step: "refactor", layers, wave });

  const passKind = wave.total > 1 ? `wave ${wave.number} of ${wave.total}` : "initial";
  const toJudge = refactored.length > 0 ? unchecked : [];
  const closed = yield* converge(flow, { key, step: "close", wave, passKind, toJudge });
  return { changedFiles: [...new Set([tests, built, fixed, refactored, closed.changedFiles].flat())], unchecked };
}

/** Scope, fix, close. The lead reads the backlog from the Loop State or the ledger. Returns the changed files. */
export function* runLayeredFixPass(flow: Flow, key: Key, passKind: string, unchecked: Point[]): Work<string[]> {
  let decisions: string[] = [];
  for (let call = 1; ; call += 1) {
    const scope = yield* callLead(flow, at(key, "scope", call), "scope", { round: 0, passKind, decisions });
    if (scope.verdict === "human") {
      decisions = yield* askForDecisions(flow, at(key, "scope", call), scope);
      continue;
    }
    const layers = scope.layersToFix;
    const changed = yield* runLayers(flow, { key: at(key, "fix"), step: "fix", layers, round: 1 });
    // The close of a fix pass checks only the layers that it sent back.
    const points = unchecked.filter(({ layer }) => layer === null || layers.includes(layer));
    const closed = yield* converge(flow, {
      key,
      step: "close",
      passKind,
      round: layers.length > 0 ? 1 : 0,
      toJudge: changed.length > 0 ? points : [],
    });
    return [...new Set([...changed, ...closed.changedFiles])];
  }
}
