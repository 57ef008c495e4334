import { measuredSizeSchema } from "../size/measure-size.js";
import { toCamelCaseKeys, validateInput } from "../validate-input.js";
import type { Gate } from "../vocabulary.js";
import { reportParsedArtifact } from "./artifact-facts.js";
import { type FactReport, factValuesSchema, type Origin } from "./fact-values.js";

const PRECEDENCE: Origin[] = ["stated", "architecture", "impact"];

/** Plain facts, what `artifacts parse` or `derive size` printed, or a list of those. */
export function readStatedFacts(facts: unknown, notices: string[]): FactReport[] {
  const reports = [facts ?? []].flat().flatMap((document) => readDocument(document, notices));
  return reports.toSorted((a, b) => PRECEDENCE.indexOf(a.origin) - PRECEDENCE.indexOf(b.origin));
}

/** The gate that a run with these reports has reached. */
export function findGate(reports: FactReport[]): Gate {
  const has = (origin: Origin): boolean => reports.some((report) => report.origin === origin);
  if (has("review") || has("verification")) return "review";
  if (has("implementation")) return "implementation";
  return has("architecture") ? "plan" : "start";
}

function readDocument(document: unknown, notices: string[]): FactReport | FactReport[] {
  const { kind } = Object(document) as { kind?: unknown };
  if (kind === "artifact") return reportParsedArtifact(document, notices);
  if (kind === "size") {
    const { size } = validateInput("The size", document, measuredSizeSchema.pick({ size: true }));
    return { origin: "stated", source: "the measured size", values: { size } };
  }
  const values = validateInput("The facts", toCamelCaseKeys(document), factValuesSchema);
  return { origin: "stated", source: "the stated facts", values };
}
