// The bullets of the TEST and PATTERN contracts.

import type { ArtifactData } from "@gatewright/artifacts";
import { resolveRequestField } from "@gatewright/artifacts/internal";
import { nameEndpoint } from "@gatewright/checks";
import { type Design, isBuilt, isError } from "./design.js";
import type { PlannedCase } from "./test-cases.js";
import { CASE_TYPES, hasCase, listEndpointCases } from "./test-cases.js";

export interface Rule {
  group: string;
  text: string;
}

export interface Rules {
  cases: Rule[];
  patterns: Rule[];
}

export const GROUPS = {
  acceptance: "Acceptance criteria",
  happy: "Happy paths",
  error: "Error cases",
  edge: "Edge cases",
  integration: "Integration tests",
  errorHandling: "Error handling",
  logging: "Logging",
  transactions: "Database transactions",
  retry: "Retry logic",
  answers: "Design answers",
  targets: "Performance targets",
  decisions: "Decisions",
  constraints: "Constraints",
} as const;

/** Copied from the ledger for the layers to read. They are no points of the contracts. */
export const CARRIED_GROUPS: string[] = [GROUPS.decisions, GROUPS.constraints];

export function describeCase({ name, type, intent }: PlannedCase): Rule {
  const kind = (["acceptance", "happy", "error"] as const).find((one) => CASE_TYPES[one] === type) ?? "integration";
  return { group: GROUPS[kind], text: `\`${name}\`: ${intent}` };
}

/** What the error cases should try. They are not cases of their own, so they have no name. */
export function listEdges({ endpoints }: Design): Rule[] {
  return endpoints.filter(isBuilt).flatMap((endpoint) =>
    endpoint.request
      .filter(isBuilt)
      .map((field) => resolveRequestField(field))
      .filter(({ constraints }) => constraints !== "")
      .map(({ name, constraints }) => ({
        group: GROUPS.edge,
        text: `${nameEndpoint(endpoint)}, with \`${name}\` at and past its limits: ${constraints}`,
      })),
  );
}

export function listErrorRules({ endpoints }: Design): Rule[] {
  const responses = endpoints.filter(isBuilt).flatMap((endpoint) => endpoint.responses.filter(isError).filter(hasCase));
  const texts = responses.flatMap(({ status, error }) => (error === null ? [] : [`\`${error}\` → ${status}`]));
  return [...new Set(texts)].map((text) => ({ group: GROUPS.errorHandling, text }));
}

/** After an edit to the endpoints, the bullets that we derived from them must say the same. Others are left alone. */
export function followDesign(before: Design, after: Design & Rules): Rules {
  const listCases = (design: Design): Rule[] => [
    ...design.endpoints.flatMap((endpoint) => listEndpointCases(endpoint, 1).map(describeCase)),
    ...listEdges(design),
  ];
  const follow = (rules: Rule[], derive: (design: Design) => Rule[]): Rule[] => {
    const [old, fresh] = [derive(before), derive(after)];
    const has = (list: Rule[], rule: Rule): boolean => list.some(({ text }) => text === rule.text);
    if (!old.some((rule) => has(rules, rule))) return rules;
    const kept = rules.filter((rule) => has(fresh, rule) || !has(old, rule));
    return [...kept, ...fresh.filter((rule) => !has(old, rule) && !has(kept, rule))];
  };
  return { cases: follow(after.cases, listCases), patterns: follow(after.patterns, listErrorRules) };
}

export type RuleGroup = ArtifactData<"contracts">["testContract"]["groups"][number];

/** What is carried is left out: a constraint is checked from the ledger, which knows its status. */
export function listRules(groups: RuleGroup[]): Rule[] {
  return groups
    .filter(({ title }) => !CARRIED_GROUPS.includes(title))
    .flatMap(({ title, items }) => items.map((text) => ({ group: title, text })));
}
