// The words of 03-implementation.md. Each says only what was seen.

import { FILES } from "@gatewright/artifacts/internal";
import { isDivergence } from "@gatewright/contracts";
import { count } from "@gatewright/project";
import type { RedRun } from "../model/lead-state.js";
import { keyOf, type Passed } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { describeDifference, describeSubject, describeTests } from "../model/wording.js";
import { type Closing, listMendedFiles } from "./closing.js";

const CONTRACTS: string[] = [SOURCES.backend, SOURCES.database, SOURCES.test, SOURCES.pattern];

export function namePassKind({ step: { options, state, feature }, report }: Closing): string {
  if (options.recovery) return "recovery";
  const kind = options.passKind ?? state.fixPass?.kind;
  if (kind !== undefined) return kind;
  const isPlanned = feature.implementation === null || feature.implementation.nextWave === report.wave;
  if (!isPlanned) return "manual re-run";
  return report.totalWaves > 1 ? `wave ${report.wave} of ${report.totalWaves}` : "initial";
}

export function describePhases({
  step: { state, feature },
  report,
}: Closing): Record<"red" | "green" | "refactor", string> {
  const { fixPass, red } = state;
  const green = report.tests === null ? "not run" : describeTests(report.tests);
  if (fixPass !== null) return { red: "not part of a fix pass", green, refactor: "not part of a fix pass" };
  const refactored = feature.reports.filter(({ step }) => step === "refactor").map(({ layer }) => layer);
  return {
    red: red?.wave === report.wave ? describeRed(red) : "not observed",
    green,
    refactor: refactored.length === 0 ? "not observed" : `reported by ${refactored.join(", ")}`,
  };
}

function describeRed({ total, failed, exitCode, fault }: RedRun): string {
  if (fault !== null) return `no result (${fault})`;
  if (total === null) return exitCode === 0 ? "the tests did not fail" : `the tests failed, with exit code ${exitCode}`;
  return `${failed} of ${count(total, "test")} failed before the code was written`;
}

/** Over the whole feature, since gaps and the plan outlive a pass. */
export function listAttention(closing: Closing): string[] {
  const { step, report } = closing;
  const gaps = report.acceptedGaps.map(({ id, decision, expected, found, ...subject }) => {
    const difference = expected === null || found === null ? "" : `: ${describeDifference({ expected, found })}`;
    return `accepted gap ${id ?? decision} (${describeSubject(subject)}${difference})`;
  });
  const divergences = step.feature.plan.risks
    .filter((risk) => isDivergence(risk) && risk.disposition !== "mitigate")
    .map(({ id, disposition }) => `contract divergence ${id}, ${disposition === "defer" ? "deferred" : "accepted"}`);
  const unmended = (step.state.fixPass?.backlog ?? [])
    .filter((item) => item.paths.length > 0 && listMendedFiles(item, closing).length === 0)
    .map(({ id, paths }) => `no fix seen for ${id ?? "a finding"} in ${paths.join(", ")}`);
  const unchecked =
    report.unchecked.length === 0
      ? []
      : [`${count(report.unchecked.length, "unchecked point")}, listed in ${FILES.verify}`];
  return [...gaps, ...divergences, ...unmended, ...unchecked];
}

/** The points of the four contracts that passed. Unchecked points and gaps are not among them. */
export function listPassed({ observations, report }: Closing): Passed[] {
  const passed = new Set(report.passed.map(keyOf));
  return observations
    .filter((point) => point.outcome === "passed")
    .filter((point) => passed.has(keyOf(point)) && CONTRACTS.includes(point.source));
}

/** One line for each contract and layer with a passed point. */
export function listVerified(closing: Closing): string[] {
  const points = listPassed(closing);
  return CONTRACTS.flatMap((source) => {
    const own = points.filter((point) => point.source === source);
    return [...new Set(own.map(({ layer }) => layer))].map((layer) => {
      const ofLayer = own.filter((point) => point.layer === layer);
      const judged = ofLayer.filter((point) => point.isJudged).length;
      return `✓ ${source}, ${layer}: ${count(ofLayer.length, "point")} passed${judged === 0 ? "" : `, ${judged} by judgement`}`;
    });
  });
}
