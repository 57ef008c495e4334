import { closeFeature, type StepOptions, type StepReport, scopeFeature, verifyFeature } from "@gatewright/lead";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

const STEPS = { verify: verifyFeature, scope: scopeFeature, close: closeFeature };

export type LeadStep = keyof typeof STEPS;
export type LeadInput = Pick<StepOptions, "round" | "wave" | "passKind" | "decisions" | "findings">;

export type Verdict = Value<"verdict">;

/** The lead is code, so its steps cost no dispatch. */
export function* callLead(flow: Flow, key: Key, step: LeadStep, input: LeadInput): Work<Verdict> {
  const { feature, notify } = flow.setting;
  flow.trace.layered = { stage: step, round: input.round ?? 0 };
  const verdict = yield* flow.once(ENTRIES.verdict(key), `Run lead ${step}`, async () => {
    const kept = summarizeStep(await STEPS[step]({ feature: feature.path, onProgress: notify, ...input }));
    notify(`lead ${step}: ${kept.verdict}. ${kept.note}`);
    return kept;
  });
  flow.log(`${step.toUpperCase()} round ${input.round ?? 0}`, { verdict: verdict.verdict, note: verdict.note });
  return verdict;
}

/** Puts each Needs Human row to a person. Returns the answers as the lead takes them. */
export function* askForDecisions(flow: Flow, key: Key, { needsHuman }: Verdict): Work<string[]> {
  const decisions: string[] = [];
  for (const { id, description, why } of needsHuman) {
    const { option, text } = yield* flow.ask({
      id,
      key: `${key}/${id}`,
      text: `${description}\n${why}`,
      options: [
        { id: "accept", description: "Accept it as a documented gap" },
        { id: "fixed", description: "I fixed it by hand; check again" },
        { id: "instruct", description: "Tell the layer what to do", input: { label: "instruction" } },
      ],
    });
    flow.log(`decision on ${id}`, { choice: option, note: text });
    decisions.push(`${id}: ${text ?? (option === "fixed" ? "fixed by hand" : "accept")}`);
  }
  return decisions;
}

export function summarizeStep(report: StepReport): Verdict {
  const { verdict, layersToFix, needsHuman, unchecked, mismatches, passed, tests } = report;
  const counts = [
    `Mismatches: ${mismatches.length}`,
    `proven points: ${passed.length}`,
    `unchecked points: ${unchecked.length}`,
  ];
  const failed = typeof tests?.failed === "number" ? [`failing tests: ${tests.failed} of ${tests.total}`] : [];
  return {
    verdict,
    layersToFix,
    unchecked,
    needsHuman,
    note: `${[...counts, ...failed].join("; ")}.`,
    proven: passed.length,
    mismatches: mismatches.map(({ field, expected, found }) => `${field}: expected ${expected}, found ${found}`),
    // A failure that a person has accepted as a gap is shown, and holds nothing back.
    tests: tests && { failed: tests.exitCode !== 0 && verdict !== "pass", note: describeTests(tests) },
  };
}

function describeTests({ total, passed, failed, skipped, exitCode }: NonNullable<StepReport["tests"]>): string {
  if (exitCode === null) return "they did not run to their end.";
  return `${total === null ? "" : `${passed} passed, ${failed} failed, ${skipped} skipped; `}exit code ${exitCode}.`;
}
