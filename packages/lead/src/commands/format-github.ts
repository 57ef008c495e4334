import { relative, resolve } from "node:path";
import { findProjectRoot } from "@gatewright/artifacts/node";
import { type Annotation, formatAnnotation, reportToGithub } from "@gatewright/command";
import type { CheckReport } from "@gatewright/contracts";
import { describeMismatch, summarise } from "@gatewright/contracts";

/** Workflow commands, which GitHub shows beside the lines. */
export function formatGithub(report: CheckReport): string {
  const root = findProjectRoot(process.cwd());
  const mismatches = report.mismatches.map(
    (point): Annotation => ({
      severity: "error",
      title: `${point.layer} contract`,
      message: `${point.field}: ${describeMismatch(point)}`,
      // The project may lie below the repository's root, from which GitHub counts.
      file: point.file && relative(process.env.GITHUB_WORKSPACE ?? root, resolve(root, point.file)),
      line: point.line,
    }),
  );
  const unchecked = report.unchecked.map(
    ({ layer, field, reason }): Annotation => ({
      severity: report.strict ? "error" : "notice",
      title: `${layer} contract, unchecked`,
      message: `${field}: ${reason}`,
    }),
  );
  const breaking = (report.since?.breaking ?? []).map(
    ({ field, change }): Annotation => ({
      severity: "warning",
      title: "Breaks a client",
      message: `${field}: ${change}`,
    }),
  );
  const severity = report.result === "unproven" ? "error" : "notice";
  const summary: Annotation = { severity, title: "Contracts", message: summarise(report) };
  const lines = reportToGithub(`Contracts: ${summary.message}`, [...mismatches, ...breaking, ...unchecked]);
  return `${[...lines, formatAnnotation(summary)].join("\n")}\n`;
}
