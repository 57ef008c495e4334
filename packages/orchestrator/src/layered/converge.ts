import { recordVerdict } from "../verify/verification.js";
import type { Point } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";
import { judgePoints } from "./judge.js";
import { runLayers, type Wave } from "./layer-stage.js";
import { askForDecisions, callLead } from "./lead-step.js";

export interface Chain {
  key: Key;
  step: "verify" | "close";
  wave?: Wave;
  passKind?: string;
  /** The fix rounds that this chain has had already. */
  round?: number;
  /** Points to judge before the step. A passing `close` is final, so it cannot be asked twice as `verify` can. */
  toJudge?: Point[];
}

export interface LayeredWork {
  changedFiles: string[];
  /** The points that code left unchecked. A judgement on them lapses when the code changes. */
  unchecked: Point[];
}

/**
 * Repeats a lead step until it passes: `fix` sends the layers that it names back to work, and `human` asks a person.
 * The lead holds both caps, by answering `human`.
 */
export function* converge(flow: Flow, { key, step, wave, passKind, ...chain }: Chain): Work<LayeredWork> {
  let round = chain.round ?? 0;
  let points = chain.toJudge ?? [];
  let isJudged = false;
  let isJudgedAgain = false;
  let decisions: string[] = [];
  const changedFiles: string[] = [];

  for (let call = 1; ; call += 1) {
    const callKey = at(key, step, call);
    const input = { round, wave: wave?.number, passKind };
    const findings: unknown =
      step === "close" && !isJudged ? yield* judgePoints(flow, at(callKey, "judge"), points) : undefined;
    let verdict = yield* callLead(flow, callKey, step, { ...input, decisions, findings });
    isJudged ||= findings !== undefined;
    if (!isJudged) points = verdict.unchecked;

    // While code still finds faults, the code will change and any judgement would lapse.
    if (step === "verify" && !isJudged && verdict.verdict !== "fix") {
      const judged = yield* judgePoints(flow, at(callKey, "judge"), points);
      if (judged !== undefined)
        verdict = yield* callLead(flow, at(callKey, "judged"), step, { ...input, findings: judged });
      isJudged = true;
    }
    if (verdict.verdict === "pass") {
      if (step === "close") yield* recordVerdict(flow, callKey, verdict);
      return { changedFiles, unchecked: points };
    }

    // A mismatch that a judge found stands until it is judged again. That comes before asking a person.
    const isStanding = verdict.verdict === "human" && verdict.needsHuman.some(({ rule }) => rule === "judged");
    if (step === "close" && isStanding && !isJudgedAgain) {
      [points, decisions, isJudged, isJudgedAgain] = [verdict.unchecked, [], false, true];
      continue;
    }

    decisions = verdict.verdict === "human" ? yield* askForDecisions(flow, callKey, verdict) : [];
    if (verdict.verdict === "fix") {
      round += 1;
      isJudgedAgain = false;
      const stage = { key: at(callKey, "fix"), step: "fix", layers: verdict.layersToFix, round, wave } as const;
      changedFiles.push(...(yield* runLayers(flow, stage)));
    }
    isJudged &&= verdict.verdict === "human" && !decisions.some((decision) => decision.endsWith(": fixed by hand"));
  }
}
