import { FILES } from "@gatewright/artifacts/internal";
import { closeLoop, findEarlierExit, type LoopExit, writeLoopState } from "../books/loops-file.js";
import { keepIteration } from "../feature/files.js";
import { listBlockingItems } from "../feature/work-facts.js";
import { runFixPass } from "../phases/fix-pass.js";
import type { Flow, Work } from "../workflow/flow.js";
import { type Reviewer, runReviewWave } from "./reviewers.js";

interface Backlog {
  items: string[];
  /** The reviewers that have an item in it. */
  roles: string[];
}

/** How a loop ends after an iteration, or null if it goes on. The order is part of the rule. */
export function judgeIteration(previous: number, current: number, iteration: number, budget: number): LoopExit | null {
  if (current >= previous) return "thrash";
  if (current === 0) return "converged";
  return iteration >= budget ? "exhausted" : null;
}

/** Fixes and reviews again while that helps and the budget lasts. Security findings never enter it. Returns notes for the gate. */
export function* runReviewLoop(flow: Flow, key: string, reviewers: Reviewer[]): Work<string[]> {
  const { feature, trace } = flow;
  const budget = trace.pipeline?.autoFix ?? 0;
  let backlog = readBacklog(flow, `${key}/backlog`, reviewers);
  if (budget === 0 || trace.implementer === null || backlog.items.length === 0) return [];
  if (!(yield* confirmAfterFailedLoop(flow, key))) return [];

  for (let iteration = 1; ; iteration += 1) {
    const step = `${key}/iteration ${iteration}`;
    const { items, roles } = backlog;
    yield* flow.once(`${step}/state`, "Write the Loop State", () =>
      writeLoopState(feature, { iteration, budget, items }),
    );
    const pass = yield* runFixPass(flow, `${step}/fix`, `loop iteration ${iteration}`, items);
    const again = reviewers.filter(({ role }) => roles.includes(role));
    yield* runReviewWave(flow, { key: `${step}/review`, reviewers: again, lines: { iteration } });

    backlog = readBacklog(flow, `${step}/backlog`, reviewers);
    const remaining = backlog.items.length;
    const exit = judgeIteration(items.length, remaining, iteration, budget);
    flow.log(`review loop, iteration ${iteration} of ${budget}`, {
      verdict: exit ?? "goes on",
      note: `blocking: ${items.length} → ${remaining}`,
    });
    if (exit === null) {
      yield* flow.once(`${step}/copies`, "Keep this iteration's reports", () => {
        for (const file of [...again.map((each) => each.file), FILES.implementation])
          keepIteration(feature, file, iteration);
      });
      continue;
    }
    yield* runReviewWave(flow, { key: `${key}/final`, reviewers, lines: { iteration, final_pass: "true" } });
    yield* flow.once(`${key}/closed`, "Close the review loop", () =>
      closeLoop(feature, { exit, iteration, remaining }),
    );
    return [
      `The review loop ended as ${exit} after iteration ${iteration}, with ${remaining} blocking.`,
      ...pass.signals.map((signal) => `In its last pass, ${signal}.`),
      ...pass.notes,
    ];
  }
}

function readBacklog(flow: Flow, key: string, reviewers: Reviewer[]): Backlog {
  return flow.observe(key, () => {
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

function* confirmAfterFailedLoop(flow: Flow, key: string): Work<boolean> {
  const earlier = flow.observe(`${key}/earlier`, () => findEarlierExit(flow.feature));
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
