import type { Mismatch, Point } from "@gatewright/checks";
import { listSome } from "@gatewright/project";
import type { CheckReport } from "./check-report.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML 1.0 has no way to write them
const NOT_IN_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

export function summarise(report: CheckReport): string {
  const { passed, mismatches, unchecked, unproven, result, contracts, target, since } = report;
  const drifts = `${mismatches.length} ${mismatches.length === 1 ? "mismatch" : "mismatches"}`;
  const old = since?.old.length ? ` Old drift, which ${since.ref} has too: ${since.old.length}.` : "";
  const counts = `${passed.length} passed, ${drifts}, ${unchecked.length} unchecked.${old}`;
  if (result !== "unproven") return counts;
  if (passed.length > 0 && unproven.length > 0)
    return `${counts} Nothing shows that the code has ${listSome(unproven)}.`;
  if (passed.length > 0) return `${counts} With --strict, an unchecked point fails.`;
  if (unchecked.length > 0) return `${counts} Nothing could be checked.`;
  return `Nothing could be checked: ${contracts} has no point for "${target}" that applies to this project.`;
}

export function formatPlace({ file, line }: Mismatch): string {
  return file === null ? "" : `${file}${line === null ? "" : `:${line}`}`;
}

/** A test case for each point. An unchecked one is skipped, or a failure with `strict`. */
export function formatJunit(report: CheckReport): string {
  const points: Point[] = [...report.mismatches, ...report.unchecked, ...report.passed];
  const cases = points.map((point) => formatCase(point, report.strict));
  // A report with no failure would look green beside a failed run.
  if (report.result === "unproven" && (report.passed.length === 0 || !report.strict)) {
    const failure = `<failure message="${escapeXml(summarise(report))}"/>`;
    cases.push(`<testcase classname="contracts" name="the contracts are proven">${failure}</testcase>`);
  }
  const count = (tag: string): number => cases.filter((text) => text.includes(`<${tag} `)).length;
  const totals = `tests="${cases.length}" failures="${count("failure")}" errors="0" skipped="${count("skipped")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="contracts" ${totals}>`,
    ...cases.map((text) => `    ${text}`),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function formatCase(point: Point, strict: boolean): string {
  const names = `classname="${point.layer}" name="${escapeXml(point.field)}"`;
  if (point.outcome === "unchecked") {
    return `<testcase ${names}><${strict ? "failure" : "skipped"} message="${escapeXml(point.reason)}"/></testcase>`;
  }
  const file = point.file === null ? "" : ` file="${escapeXml(point.file)}"`;
  const opening = `<testcase ${names}${file}${point.line === null ? "" : ` line="${point.line}"`}`;
  if (point.outcome === "passed") return `${opening}/>`;
  const message = escapeXml(`expected ${point.expected}, found ${point.found}`);
  const details = escapeXml(`${formatPlace(point)}\n${describeMismatch(point)}`.trim());
  return `${opening}><failure message="${message}">${details}</failure></testcase>`;
}

export function describeMismatch({ expected, found, reproduce }: Mismatch): string {
  return `expected ${expected}, found ${found}${reproduce === undefined ? "" : `\n${reproduce}`}`;
}

function escapeXml(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;" };
  return text.replace(NOT_IN_XML, "").replaceAll(/[&<>"\n]/g, (character) => entities[character] ?? "");
}
