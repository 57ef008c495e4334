import { FILES } from "@gatewright/artifacts/internal";
import { readLiveBacklog } from "../books/loops-file.js";
import { listMustRows } from "../feature/gate-facts.js";
import { BUILD_POLICY, walkRows } from "../gates/walk-rows.js";
import { ENTRIES, type Point } from "../workflow/entries.js";
import type { Ending, Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
import { buildWave, runLayeredFixPass } from "./passes.js";
import { readWavePlan } from "./read-plan.js";

/** Every wave that is not closed, then a fix pass if reviews have left a backlog. */
export function* buildFromPlan(flow: Flow): Work<Ending> {
  flow.trace.phase = "implementation";
  yield* walkRows(flow, at(RUN, "build"), [FILES.plan], BUILD_POLICY);
  const { layers, first, total } = readWavePlan(flow);
  let unchecked: Point[] = [];
  for (let number = first; number <= total; number += 1)
    ({ unchecked } = yield* buildWave(flow, layers, { number, total }));

  const handled = new Set<string>();
  for (let count = 1; ; count += 1) {
    const key = at(RUN, "build fix", count);
    const backlog = ENTRIES.buildBacklog(key);
    // What a pass left open is for a person, not for the same pass again.
    const readNew = (): string[] => readBacklog(flow).filter((item) => !handled.has(item));
    if (!flow.has(backlog) && readNew().length === 0) break;
    for (const item of flow.observe(backlog, readNew)) handled.add(item);
    yield* runLayeredFixPass(flow, key, "fix pass after the review gate", unchecked);
  }
  flow.trace.layered = null;
  return { complete: true, reason: `Built and closed: ${FILES.implementation} says what was verified.` };
}

function readBacklog({ feature }: Flow): string[] {
  return readLiveBacklog(feature) ?? listMustRows(feature).map(({ text }) => text);
}
