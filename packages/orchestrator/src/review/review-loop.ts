import { FILES } from "@gatewright/artifacts/internal";
import { closeLoop, findEarlierExit, type LoopExit, writeLoopState } from "../books/loops-file.js";
import { keepIteration } from "../feature/files.js";
import { listBlockingItems } from "../feature/work-facts.js";
import { runFixPass } from "../phases/fix-pass.js";
import type { Build } from "../phases/phase.js";
import { listSome } from "../verify/verification.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";
import { type Reviewer, runReviewWave } from "./reviewers.js";

/** How a loop ends after an iteration, or null if it goes on. The order is part of the rule. */
export function judgeIteration(previous: number, current: number, iteration: number, budget: number): LoopExit | null {
  if (current >= previous) return "thrash";
  if (current === 0) return "converged";
  return iteration >= budget ? "exhausted" : null;
}

/** Fixes and reviews again while that helps and the budget lasts. Security findings never enter it. Returns notes for the gate. */
export function* runReviewLoop(flow: Flow, key: Key, reviewers: Reviewer[], build: Build): Work<string[]> {
  const { feature, trace } = flow;
  const budget = trace.pipeline?.autoFix ?? 0;
  let backlog = readBacklog(flow, key, reviewers);
  if (budget === 0 || build.implementer === null || backlog.items.length === 0) return [];
  if (!(yield* confirmAfterFailedLoop(flow, key))) return [];

  const notes: string[] = [];
  for (let iteration = 1; ; iteration += 1) {
    const step = at(key, "iteration", iteration);
    const { items, roles } = backlog;
    yield* flow.once(ENTRIES.loopStateWritten(step), "Write the Loop State", () => {
      const heading = `The reviews found this, and the implementer now mends it (iteration ${iteration} of ${budget}):`;
      flow.setting.notify([heading, ...listSome(items)].join("\n"));
      return writeLoopState(feature, { iteration, budget, items });
    });
    const pass = yield* runFixPass(flow, build, {
      key: at(step, "fix"),
      passKind: `loop iteration ${iteration}`,
      backlog: items,
    });
    notes.push(...pass.signals.map((signal) => `In iteration ${iteration}, ${signal}.`));
    const again = reviewers.filter(({ role }) => roles.includes(role));
    yield* runReviewWave(flow, { key: at(step, "review"), reviewers: again, lines: { iteration } });

    backlog = readBacklog(flow, step, reviewers);
    const remaining = backlog.items.length;
    const exit = judgeIteration(items.length, remaining, iteration, budget);
    flow.log(`review loop, iteration ${iteration} of ${budget}`, {
      verdict: exit ?? "goes on",
      note: `blocking: ${items.length} → ${remaining}`,
    });
    if (exit === null) {
      yield* flow.once(ENTRIES.iterationKept(step), "Keep this iteration's reports", () => {
        for (const file of [...again.map((each) => each.file), FILES.implementation])
          keepIteration(feature, file, iteration);
      });
      continue;
    }
    yield* runReviewWave(flow, { key: at(key, "final"), reviewers, lines: { iteration, final_pass: "true" } });
    yield* flow.once(ENTRIES.loopClosed(key), "Close the review loop", () =>
      closeLoop(feature, { exit, iteration, remaining }),
    );
    return [`The review loop ended as ${exit} after iteration ${iteration}, with ${remaining} blocking.`, ...notes];
  }
}

function readBacklog(flow: Flow, key: Key, reviewers: Reviewer[]): Value<"reviewBacklog"> {
  return flow.observe(ENTRIES.reviewBacklog(key), () => {
    const found = reviewers.map(({ role, file, kind }) => ({
      role,
      items: listBlockingItems(flow.feature, file, kind),
    }));
    return {
      items: found.flatMap(({ items }) => items),
      roles: found.flatMap(({ role, items }) => (items.length > 0 ? role : [])),
    };
  });
}

function* confirmAfterFailedLoop(flow: Flow, key: Key): Work<boolean> {
  const earlier = flow.observe(ENTRIES.earlierLoopExit(key), () => findEarlierExit(flow.feature));
  if (earlier === null) return true;
  const { option } = yield* flow.ask({
    id: "review-loop",
    key: `${key}/again`,
    text: `An earlier review loop of this feature ended as ${earlier}. Loop again?`,
    options: [
      { id: "skip", description: "Go to the review gate" },
      { id: "loop", description: "Loop again" },
    ],
    recommended: "skip",
  });
  return option === "loop";
}
