import * as z from "zod";
import type { Fact } from "../facts/fact-book.js";

export const findingSchema = z.object({
  fact: z.string(),
  state: z.enum(["true", "false", "unknown", "not-due", "absent"]),
  /** What was found, as a clause: `the change touches auth`. */
  text: z.string(),
  source: z.string(),
});
export type FactReading = z.infer<typeof findingSchema>;

export type Truth = "true" | "false" | "unknown" | "not-due";

export interface Condition {
  truth: Truth;
  /** Only the findings that decided it. */
  findings: FactReading[];
}

export interface Wording {
  yes: string;
  no: string;
  /** Follows "it is unknown whether". The default is `yes`. */
  whether?: string;
}

export function check<Value>(name: string, fact: Fact<Value>, holds: boolean, wording: Wording): Condition {
  const { yes, no, whether = yes } = wording;
  const state = fact.state === "known" ? (`${holds}` as const) : fact.state;
  const texts = {
    true: yes,
    false: no,
    absent: no,
    unknown: `it is unknown whether ${whether}`,
    "not-due": `it is too early to tell whether ${whether}`,
  };
  return {
    truth: state === "absent" ? "false" : state,
    findings: [{ fact: name, state, text: texts[state], source: fact.source }],
  };
}

export function anyOf(...conditions: Condition[]): Condition {
  return combine(conditions, ["true", "unknown", "not-due", "false"]);
}

export function allOf(...conditions: Condition[]): Condition {
  const combined = combine(conditions, ["false", "not-due", "unknown", "true"]);
  // While it may still hold, the parts that do hold are part of the reason.
  return combined.truth === "false" ? combined : { ...combined, findings: mergeFindings(conditions) };
}

export function not({ truth, findings }: Condition): Condition {
  if (truth === "true" || truth === "false") return { truth: truth === "true" ? "false" : "true", findings };
  return { truth, findings };
}

/** `a, b (00b-impact.md); c (02-architecture.md)` */
export function describeFindings(findings: FactReading[]): string {
  const sources = [...new Set(findings.map(({ source }) => source))];
  const listTexts = (source: string): string[] => findings.filter((f) => f.source === source).map(({ text }) => text);
  return sources.map((source) => `${listTexts(source).join(", ")} (${source})`).join("; ");
}

function combine(conditions: Condition[], precedence: Truth[]): Condition {
  const truth =
    precedence.find((candidate) => conditions.some((condition) => condition.truth === candidate)) ?? "false";
  return { truth, findings: mergeFindings(conditions.filter((condition) => condition.truth === truth)) };
}

function mergeFindings(conditions: Condition[]): FactReading[] {
  const findings = conditions.flatMap((condition) => condition.findings);
  return [...new Map(findings.map((finding) => [finding.text, finding])).values()];
}
