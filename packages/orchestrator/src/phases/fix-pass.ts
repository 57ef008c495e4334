import { runLayeredFixPass } from "../layered/passes.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import type { Build } from "./phase.js";
import { LEAD } from "./plan.js";
import { type Pass, runSoloPass } from "./solo-pass.js";

export interface FixPass {
  key: Key;
  passKind: string;
  backlog: string[];
}

/** Has whoever built the feature mend the backlog, and nothing else. */
export function* runFixPass(flow: Flow, build: Build, { key, passKind, backlog }: FixPass): Work<Pass> {
  const { implementer, unchecked } = build;
  if (implementer === LEAD) return endLayeredPass(flow, yield* runLayeredFixPass(flow, key, passKind, unchecked));
  const material = { "The backlog": backlog.map((item) => `- ${item}`).join("\n") };
  return yield* runSoloPass(flow, { key, implementer, passKind, material });
}

/** Layered work raises no signals: it ends only when the lead has passed it. */
export function endLayeredPass({ trace }: Flow, changedFiles: string[]): Pass {
  trace.layered = null;
  return { changedFiles, wasRepeated: false, nextWave: null, hasFailed: false, signals: [] };
}
