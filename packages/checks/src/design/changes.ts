// The checks know no marks: each says whether a thing is there. So what a design removes is put to them like
// anything else, and their answer is turned round.
import type { Endpoint, EndpointResponse, Mark, Table, TableIndex } from "@gatewright/artifacts";
import { identifyEndpoint } from "@gatewright/artifacts/internal";
import { createPoint, mismatch, type Point, passed, unchecked } from "../point.js";

export interface Items {
  endpoints: Endpoint[];
  tables: Table[];
}

const REMOVED = { change: "removed" } as const;

/** What must be there, and beside it what must be gone, marked as removed and reduced to its name. */
export function spellOutChanges({ endpoints, tables }: Items): Items {
  const oldEndpoint = (endpoint: Endpoint, from?: string): Endpoint => {
    const [method = endpoint.method, path = endpoint.path] = from?.includes(" /") ? from.split(" ") : [];
    return { method, path, unchanged: false, notes: "", request: [], responses: [], ...REMOVED };
  };
  const oldTable = (table: Table, name = table.name): Table => ({
    name,
    unchanged: false,
    notes: "",
    columns: [],
    indexes: [],
    ...REMOVED,
  });
  return {
    endpoints: spellOut(endpoints, identifyEndpoint, oldEndpoint).map(spellOutEndpoint),
    tables: spellOut(tables, byName, oldTable).map(spellOutTable),
  };
}

/** Without what is removed. */
export function keepPresent({ endpoints, tables }: Items): Items {
  return {
    endpoints: present(endpoints).map((endpoint) => ({
      ...endpoint,
      request: present(endpoint.request),
      responses: present(endpoint.responses).map((response) => ({ ...response, fields: present(response.fields) })),
    })),
    tables: present(tables).map((table) => ({
      ...table,
      columns: present(table.columns),
      indexes: present(table.indexes),
    })),
  };
}

export function present<T extends Mark>(items: T[]): T[] {
  return items.filter(({ change }) => change !== "removed");
}

/** What a check's point says about a thing that must be gone. `noun` names the thing, such as `the column`. */
export function turnRound(point: Point, noun: string): Point {
  const { layer, rule, field } = point;
  const { expected: _expected, found: _found, ...args } = point.args;
  const subject = { layer, rule, field, args: { ...args, removed: true } };
  if (point.outcome === "unchecked")
    return createPoint(subject, unchecked(`${noun} is to be removed, but ${point.reason}`));
  const { evidenceKind, file, line } = point;
  if (point.outcome === "passed") {
    const result = mismatch(`that ${noun} is gone`, `it is still there: ${point.evidence}`, {
      expected: null,
      found: rule,
    });
    return createPoint(subject, result, { evidenceKind, file, line });
  }
  // A request that draws another answer does not show that none draws this one.
  if (rule === "response" && evidenceKind === "observed")
    return createPoint(subject, unchecked(`${noun} is to be removed, and no request drew it`));
  return createPoint(subject, passed(`${noun} is gone: ${point.found}`), { evidenceKind, file: null, line: null });
}

function spellOutEndpoint(endpoint: Endpoint): Endpoint {
  const oldResponse = ({ status, error }: EndpointResponse, from?: string): EndpointResponse => ({
    status,
    error: from ?? error,
    fields: [],
    description: "",
    ...REMOVED,
  });
  const responses = spellOut(endpoint.responses, ({ status, error }) => `${status} ${error}`, oldResponse);
  return {
    ...endpoint,
    request: spellOut(
      endpoint.request,
      ({ name }) => name,
      (field, name = field.name) => ({ name, type: "", required: null, constraints: "", ...REMOVED }),
    ),
    responses: responses.map((response) => ({
      ...response,
      fields: spellOut(
        response.fields,
        ({ name }) => name,
        (field, name = field.name) => ({ name, type: "", notes: "", ...REMOVED }),
      ),
    })),
  };
}

function spellOutTable(table: Table): Table {
  const keysOf = ({ name, columns }: TableIndex): string => columns.join().toLowerCase() || `name ${name}`;
  const kept = new Set(present(table.indexes).map(keysOf));
  // An index is known by its keys. Where another takes its place on the same keys, only its name tells them apart.
  const oldIndex = (index: TableIndex, from?: string): TableIndex => {
    const name = from ?? index.name;
    return {
      name,
      columns: name !== null && kept.has(keysOf(index)) ? [] : index.columns,
      unique: index.unique,
      ...REMOVED,
    };
  };
  return {
    ...table,
    columns: spellOut(table.columns, byName, (column, name = column.name) => ({
      name,
      type: "",
      constraints: "",
      fk: "",
      ...REMOVED,
    })),
    indexes: spellOut(table.indexes, keysOf, oldIndex),
  };
}

/** An old name that something else now has cannot be gone. */
function spellOut<T extends Mark>(
  items: T[],
  identify: (item: T) => string,
  toOld: (item: T, from?: string) => T,
): T[] {
  const kept = new Set(present(items).map(identify));
  return items.flatMap((item) => {
    const isRemoved = item.change === "removed";
    const old = isRemoved || item.renamedFrom !== undefined ? [toOld(item, item.renamedFrom)] : [];
    return [...(isRemoved ? [] : [item]), ...old.filter((one) => !kept.has(identify(one)))];
  });
}

function byName({ name }: { name: string }): string {
  return name.toLowerCase();
}
