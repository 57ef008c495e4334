import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import { nameEndpoint, nameResponse } from "@gatewright/checks";
import type { Layer } from "@gatewright/project";
import { type Design, isAbout, isBuilt, isError, mentions } from "./design.js";

export interface PlannedCase {
  name: string;
  type: string;
  intent: string;
  wave: number;
}

export interface CaseSources extends Design {
  criteria: { id: string; text: string }[];
  /** The criteria that a `VERIFICATION` constraint leaves to a person. */
  manualCriteria: string[];
  integrations: { system: string; how: string }[];
  /** The bullets of a TEST CONTRACT that exists already. */
  written: string[];
  prefix: string | null;
}

export const CASE_TYPES = {
  happy: "happy path",
  error: "error",
  integration: "integration",
  acceptance: "acceptance",
  contract: "contract",
} as const;

/** One case for each criterion, response and integration. What belongs to no endpoint is due in the last wave. */
export function listCases(sources: CaseSources, waves: Endpoint[][]): PlannedCase[] {
  const { criteria, manualCriteria, integrations, tables, prefix } = sources;
  const last = waves.length;
  const waveOf = (text: string): number =>
    waves.findLastIndex((endpoints) => endpoints.some((endpoint) => mentions(text, nameEndpoint(endpoint)))) + 1 ||
    last;
  // Without endpoints, nothing else would exercise the schema.
  const bareTables = waves.flat().length === 0 ? tables.filter(isBuilt) : [];
  const shortNames = integrations.map(({ system }) => shorten(system));
  const cases: PlannedCase[] = [
    ...criteria
      .filter(({ id }) => !manualCriteria.includes(id))
      .map(({ id, text }) => ({
        name: prefix === null ? id : `${prefix} ${id}`,
        type: CASE_TYPES.acceptance,
        intent: text,
        wave: waveOf(text),
      })),
    ...waves.flatMap((endpoints, index) => endpoints.flatMap((endpoint) => listEndpointCases(endpoint, index + 1))),
    ...bareTables.map(({ name }) => {
      return {
        name: nameTableCase(name),
        type: CASE_TYPES.integration,
        intent: "stores a valid row and refuses an invalid one",
        wave: 1,
      };
    }),
    ...integrations.map(({ system, how }) => ({
      name: `Integration ${shortNames.filter((name) => name === shorten(system)).length > 1 ? unmark(system) : shorten(system)}`,
      type: CASE_TYPES.integration,
      intent: how,
      wave: last,
    })),
  ];
  for (const [index, intent] of sources.written.filter((text) => !isCovered(text, cases)).entries()) {
    const name = NAMED.exec(intent)?.[1] ?? `${prefix === null ? "" : `${prefix} `}TC-${index + 1}`;
    cases.push({ name, type: CASE_TYPES.contract, intent: intent.replace(NAMED, ""), wave: waveOf(intent) });
  }
  return cases
    .filter(({ name }, index) => cases.findIndex((other) => other.name === name) === index)
    .map((one) => {
      const intents = new Set(cases.filter(({ name }) => name === one.name).map(({ intent }) => intent));
      return { ...one, intent: [...intents].join("; ") };
    });
}

const NAMED = /^`([^`]+)`: /;

/** Whether the bullet is one that we derive, or says in other words what a derived case says. */
function isCovered(text: string, cases: PlannedCase[]): boolean {
  if (/^`(?:[A-Z]+ \/|Table |Integration )|\bAC-\d|at and past its limits: /.test(text)) return true;
  return cases.some(({ name }) => {
    const [, endpoint = "", status = "", error] = /^([A-Z]+ \S+) (\d{3})(?: (.+))?$/.exec(name) ?? [];
    return error === undefined ? mentions(text, endpoint) && mentions(text, status) : mentions(text, error);
  });
}

/** A test's title has to hold the name, so marks and a remark in brackets stay out of it. */
function shorten(system: string): string {
  return unmark(system).replace(/(?<=\S)\s+\(.*\)$/, "");
}

function unmark(text: string): string {
  return text.replaceAll(/[`*]/g, "");
}

/** That something is gone is shown by the checks, and no test can draw a whole class of statuses. */
export function hasCase(response: EndpointResponse): boolean {
  return isBuilt(response) && !response.isRange;
}

export function listEndpointCases(endpoint: Endpoint, wave: number): PlannedCase[] {
  return (isBuilt(endpoint) ? endpoint.responses.filter(hasCase) : []).map((response) => {
    const body = response.fields.flatMap(({ name, change }) => (change === "removed" ? [] : name)).join(", ");
    const answer = `answers ${response.status}${body === "" ? "" : ` with ${body}`}`;
    const type = isError(response) ? CASE_TYPES.error : CASE_TYPES.happy;
    return { name: nameResponse(endpoint, response), type, intent: response.description || answer, wave };
  });
}

/** The layer whose contract a case came from. */
export function findOrigin(name: string, { endpoints, tables }: Design): Layer | null {
  if (endpoints.some((endpoint) => isAbout(name, nameEndpoint(endpoint)))) return "backend";
  return tables.some((table) => name === nameTableCase(table.name)) ? "database" : null;
}

/** A case for a response that a person has since taken out of the contracts. */
export function isStale(name: string, { endpoints }: Design): boolean {
  const current = endpoints.flatMap((endpoint) => listEndpointCases(endpoint, 1));
  return /^[A-Z]+ \/\S* \d{3}( \S+)?$/.test(name) && !current.some((one) => one.name === name);
}

function nameTableCase(table: string): string {
  return `Table ${table}`;
}

export function isCriterionCase(name: string): boolean {
  return /^(\S+ )?AC-\d+$/.test(name);
}
