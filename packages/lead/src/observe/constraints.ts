import { nameRequestField, nameResponseField } from "@gatewright/checks";
import { type Design, isAbout, mentions, readCoverageTarget } from "@gatewright/contracts";
import type { KnownTest } from "@gatewright/tests";
import { createTitleMatcher } from "@gatewright/tests";
import type { Findings } from "../model/findings.js";
import type { Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { describeJudged } from "../model/wording.js";
import { COVERAGE } from "./test-contract.js";

export interface ConstraintInput {
  constraints: { id: string; text: string }[];
  /** The plan's name for this feature in titles. */
  prefix: string | null;
  design: Design;
  tests: KnownTest[];
  coverage: number | null;
  observed: Observation[];
  verdicts: Findings["constraints"];
}

export function nameConstraint(id: string): string {
  return `constraint ${id}`;
}

/** A constraint passes on evidence that cites it: a test's title, a cell of the contracts, or a finding. */
export function observeConstraints(input: ConstraintInput): Observation[] {
  return input.constraints.map(({ id, text }) => {
    const point = { layer: null, field: nameConstraint(id), source: SOURCES.ledger };
    const verdict = input.verdicts.find((one) => one.id.toUpperCase() === id);
    if (verdict?.status === "resolved") return { outcome: "passed", ...point, ...describeJudged(verdict.evidence) };
    const evidence =
      verdict === undefined ? (findTest(id, input) ?? findCell(id, input) ?? findCoverage(text, input)) : null;
    if (evidence !== null) return { outcome: "passed", ...point, evidence };
    const cause = verdict === undefined ? "no passed check cites it" : `judged ${verdict.status}`;
    return { outcome: "unchecked", ...point, reason: `${cause}: ${text}` };
  });
}

function findTest(id: string, { tests, prefix }: ConstraintInput): string | null {
  const citing = tests.filter(
    ({ title }) => [id, prefix ?? id].every(createTitleMatcher(title)) && /C-?\d|[_ ]c\d/.test(title),
  );
  const allHold = citing.every(({ outcome, doubtful }) => outcome === "passed" && !doubtful);
  return citing[0] !== undefined && allHold ? `test "${citing[0].title}"` : null;
}

function findCell(id: string, { design, observed }: ConstraintInput): string | null {
  const fields = listCells(design)
    .filter(({ text }) => mentions(text, id))
    .map(({ field }) => field);
  const holds = (field: string): boolean => {
    const points = observed.filter((point) => isAbout(point.field, field));
    return points.length > 0 && points.every(({ outcome }) => outcome === "passed");
  };
  return fields.length > 0 && fields.every(holds) ? `${fields.join(", ")} passed` : null;
}

function findCoverage(text: string, { coverage, observed }: ConstraintInput): string | null {
  const target = readCoverageTarget(text);
  const isMet = observed.some(({ field, outcome }) => field === COVERAGE && outcome === "passed");
  return target !== null && coverage !== null && isMet && coverage >= target ? `line coverage is ${coverage}%` : null;
}

function listCells({ endpoints, tables }: Design): { field: string; text: string }[] {
  return [
    ...tables.flatMap((table) =>
      table.columns.map(({ name, constraints }) => ({ field: `${table.name}.${name}`, text: constraints })),
    ),
    ...endpoints.flatMap((endpoint) => [
      ...endpoint.request.map(({ name, constraints }) => ({
        field: nameRequestField(endpoint, name),
        text: constraints,
      })),
      ...endpoint.responses.flatMap((response) =>
        response.fields.map(({ name, notes }) => ({ field: nameResponseField(endpoint, response, name), text: notes })),
      ),
    ]),
  ];
}
