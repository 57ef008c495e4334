import type {
  Column,
  Endpoint,
  EndpointResponse,
  EnumType,
  Interface,
  Mark,
  RequestField,
  Table,
  TableIndex,
} from "@gatewright/artifacts";
import { identifyEndpoint, printMark, resolveColumn, resolveRequestField } from "@gatewright/artifacts/internal";
import { nameEndpoint, nameResponse } from "@gatewright/checks";
import type { Design } from "./design.js";

export interface Divergence {
  contract: "API CONTRACT" | "DATABASE CONTRACT" | "PATTERN CONTRACT" | "TEST CONTRACT";
  field: string;
  /** The endpoint or table, then the names within it. Someone else's Risks row is recognised by them. */
  names: string[];
  architect: string;
  lead: string;
  /** Two layers would build different things, not just one layer the wrong thing. */
  splitsLayers: boolean;
  /** Changes the contracts that were compared, in place. */
  takeArchitects(): void;
}

export const ABSENT = "nothing";

interface Comparison<Item extends Mark> {
  contract: Divergence["contract"];
  parents: string[];
  identify(item: Item): string;
  name(item: Item): string;
  field(item: Item): string;
  describe(item: Item): string;
  /** For the parts of two items whose descriptions agree. */
  compare?(architect: Item, lead: Item): Divergence[];
  /** Whether the difference reaches beyond one layer. One side is undefined when only the other has the item. */
  splitsLayers?(architect: Item | undefined, lead: Item | undefined): boolean;
  /** The contracts need not repeat it. */
  isOptional?(item: Item): boolean;
}

/** Where the contracts add to, leave out or contradict the architecture's endpoints and tables. */
export function compareDesigns(architecture: Design, contracts: Design): Divergence[] {
  return [
    ...compareLists<Endpoint>(architecture.endpoints, contracts.endpoints, {
      contract: "API CONTRACT",
      parents: [],
      identify: identifyEndpoint,
      name: nameEndpoint,
      field: nameEndpoint,
      describe: () => "this endpoint",
      compare: compareEndpoints,
      isOptional: ({ unchanged }) => unchanged,
    }),
    ...compareLists<Interface>(architecture.interfaces ?? [], contracts.interfaces ?? [], {
      contract: "API CONTRACT",
      parents: [],
      identify: ({ name }) => name,
      name: ({ name }) => name,
      field: ({ name }) => name,
      describe: ({ kind, signature }) => joinParts([`this ${kind}`, signature]),
      compare: (architect, lead) => compareRequests(architect, lead, lead.name),
      isOptional: ({ unchanged }) => unchanged,
    }),
    ...compareLists<EnumType>(architecture.enums ?? [], contracts.enums ?? [], {
      contract: "DATABASE CONTRACT",
      parents: [],
      identify: identifyByName,
      name: ({ name }) => name,
      field: ({ name }) => `enum ${name}`,
      describe: ({ values }) => values.join(", "),
      isOptional: ({ unchanged }) => unchanged,
    }),
    ...compareLists<Table>(architecture.tables, contracts.tables, {
      contract: "DATABASE CONTRACT",
      parents: [],
      identify: identifyByName,
      name: ({ name }) => name,
      field: ({ name }) => name,
      describe: () => "this table",
      compare: compareTables,
      isOptional: ({ unchanged }) => unchanged,
    }),
  ];
}

function compareEndpoints(architect: Endpoint, lead: Endpoint): Divergence[] {
  const endpoint = nameEndpoint(lead);
  const shared = { contract: "API CONTRACT", parents: [endpoint] } satisfies Partial<Comparison<Mark>>;
  return [
    ...compareRequests(architect, lead, endpoint),
    ...compareLists<EndpointResponse>(architect.responses, lead.responses, {
      ...shared,
      identify: createResponseIdentity(architect.responses, lead.responses),
      name: ({ status }) => String(status),
      field: (response) => nameResponse(lead, response),
      describe: ({ status, error, fields }) => {
        const body = fields.map((field) => {
          const details = joinParts([field.type, describeRemoval(field)]);
          return details === "" ? field.name : `${field.name} (${details})`;
        });
        return joinParts([error === null ? `${status}` : `${status} ${error}`, ...body]);
      },
    }),
  ];
}

function compareRequests(architect: Endpoint | Interface, lead: Endpoint | Interface, owner: string): Divergence[] {
  return compareLists<RequestField>(architect.request, lead.request, {
    contract: "API CONTRACT",
    parents: [owner],
    identify: ({ name }) => name,
    name: ({ name }) => name,
    field: ({ name }) => `${owner} request.${name}`,
    describe(field) {
      const { type, required, constraints } = resolveRequestField(field);
      return joinParts([type, required === null ? "" : required ? "required" : "optional", constraints]);
    },
  });
}

/** A response is known by its error code where both sides have that code, and otherwise by its status. */
function createResponseIdentity(...sides: EndpointResponse[][]): (response: EndpointResponse) => string {
  const count = (side: EndpointResponse[], error: string): number => side.filter((one) => one.error === error).length;
  return ({ status, error }) =>
    error !== null && sides.every((side) => count(side, error) === 1) ? error : `${status}`;
}

function compareTables(architect: Table, lead: Table): Divergence[] {
  const shared = { contract: "DATABASE CONTRACT", parents: [lead.name] } satisfies Partial<Comparison<Mark>>;
  const listColumns = ({ columns }: TableIndex): string => columns.join(", ");
  return [
    ...compareLists<Column>(architect.columns, lead.columns, {
      ...shared,
      identify: identifyByName,
      name: ({ name }) => name,
      field: ({ name }) => `${lead.name}.${name}`,
      describe(column) {
        const { type, constraints, fk } = resolveColumn(column);
        return joinParts([type, constraints, fk === "" ? "" : `references ${fk}`]);
      },
      // The backend's queries depend on which columns there are, and on their types.
      splitsLayers: (one, other) => simplify(one?.type ?? "") !== simplify(other?.type ?? ""),
    }),
    ...compareLists<TableIndex>(architect.indexes, lead.indexes, {
      ...shared,
      identify: (index) => listColumns(index).toLowerCase(),
      name: (index) => index.name ?? listColumns(index),
      field: (index) => `${lead.name} index (${listColumns(index)})`,
      describe: ({ unique }) => (unique ? "a unique index" : "an index"),
      splitsLayers: () => false,
    }),
  ];
}

function compareLists<Item extends Mark>(architects: Item[], leads: Item[], how: Comparison<Item>): Divergence[] {
  const describe = (item: Item): string => joinParts([how.describe(item), describeRemoval(item)]);
  const diverge = (item: Item, architect: Item | undefined, lead: Item | undefined): Divergence => ({
    contract: how.contract,
    field: how.field(item),
    names: [...how.parents, how.name(item)],
    architect: architect === undefined ? ABSENT : describe(architect),
    lead: lead === undefined ? ABSENT : describe(lead),
    splitsLayers: how.splitsLayers?.(architect, lead) ?? true,
    takeArchitects() {
      const replacement = architect === undefined ? [] : [structuredClone(architect)];
      if (lead === undefined) leads.push(...replacement);
      else leads.splice(leads.indexOf(lead), 1, ...replacement);
    },
  });
  const agree = (one: Item, other: Item): boolean => simplify(describe(one)) === simplify(describe(other));

  const unmatched = new Set(leads);
  const found = architects.flatMap((architect) => {
    const namesakes = [...unmatched].filter((lead) => how.identify(lead) === how.identify(architect));
    const lead = namesakes.find((one) => agree(architect, one)) ?? namesakes[0];
    if (lead === undefined) return how.isOptional?.(architect) ? [] : [diverge(architect, architect, undefined)];
    unmatched.delete(lead);
    return agree(architect, lead) ? (how.compare?.(architect, lead) ?? []) : [diverge(architect, architect, lead)];
  });
  const added = [...unmatched].filter((lead) => !how.isOptional?.(lead));
  return [...found, ...added.map((lead) => diverge(lead, undefined, lead))];
}

/** New, modified and unmarked all ask for the same code. */
function describeRemoval(mark: Mark): string {
  return mark.change === "removed" || mark.renamedFrom !== undefined ? printMark(mark) : "";
}

function identifyByName({ name }: { name: string }): string {
  return name.toLowerCase();
}

function joinParts(parts: string[]): string {
  return parts.filter((part) => part !== "").join(", ");
}

/** Case, spacing, marks and the order of a list make no difference. */
function simplify(text: string): string {
  const parts = text.toLowerCase().split(/[,;](?![^(]*\))/);
  return parts
    .map((part) => part.replaceAll(/[\s`*'"]/g, ""))
    .sort()
    .join();
}
