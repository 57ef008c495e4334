// Walks two designs side by side, item by item and row by row. Joining files, drafting and publishing all do that,
// and differ only in what they make of a pair.
import type {
  Column,
  Design,
  Endpoint,
  EndpointResponse,
  Mark,
  RequestField,
  Table,
  TableIndex,
} from "@gatewright/artifacts";
import { identifyEndpoint, printStatus } from "@gatewright/artifacts/internal";

export type Kind = "endpoint" | "interface" | "table" | "enum" | "request" | "response" | "field" | "column" | "index";
export type Entry = Mark & Record<string, unknown>;

export interface Pair {
  kind: Kind;
  /** As a point's field names it: `POST /loans request.days`, `loans.due_on`. */
  name: string;
  /** Under its old name, if `added` is renamed. */
  present: Entry | undefined;
  added: Entry;
  /** What the list held before, `present` included. */
  siblings: Entry[];
  /** The added item or response that it stands in. */
  owners: Entry[];
}

/** What is to stand in the pair's place, or null for nothing. Their rows are walked afterwards. */
export type Resolve = (pair: Pair) => Entry | null;

interface List {
  key: string;
  kind: Kind;
  identify(entry: never): string;
  name(entry: never, owner: string): string;
  /** The entry as it was called before. */
  rename(entry: never, from: string): object;
  lists?: List[];
}

const named = (key: string, kind: Kind, name: (own: string, owner: string) => string, lists?: List[]): List => ({
  key,
  kind,
  identify: (entry: { name: string }) => (["table", "column"].includes(kind) ? entry.name.toLowerCase() : entry.name),
  name: (entry: { name: string }, owner) => name(entry.name, owner),
  rename: (entry: object, from) => ({ ...entry, name: from }),
  lists,
});
const identifyResponse = (it: EndpointResponse): string =>
  `${printStatus(it)}${it.error === null ? "" : ` ${it.error}`}`;
const nameIndex = ({ name, columns }: TableIndex): string => name ?? `(${columns.join(", ")})`;

const REQUEST = named("request", "request", (name, owner) => `${owner} request.${name}`);
const LISTS: List[] = [
  {
    key: "endpoints",
    kind: "endpoint",
    identify: identifyEndpoint,
    name: ({ method, path }: Endpoint) => `${method} ${path}`,
    rename: (entry: Endpoint, from) => {
      const [path = entry.path, method = entry.method] = from.split(" ").toReversed();
      return { ...entry, method, path };
    },
    lists: [
      REQUEST,
      {
        key: "responses",
        kind: "response",
        identify: identifyResponse,
        name: (entry: EndpointResponse, owner) => `${owner} ${identifyResponse(entry)}`,
        rename: (entry: EndpointResponse, error) => ({ ...entry, error }),
        lists: [named("fields", "field", (name, owner) => `${owner} body.${name}`)],
      },
    ],
  },
  named("interfaces", "interface", (name) => name, [REQUEST]),
  named("tables", "table", (name) => name, [
    named("columns", "column", (name, owner) => `${owner}.${name}`),
    {
      key: "indexes",
      kind: "index",
      identify: nameIndex,
      name: (entry: TableIndex, owner: Table["name"]) => `${owner} index ${nameIndex(entry)}`,
      rename: (entry: TableIndex, name) => ({ ...entry, name }),
    },
  ]),
  named("enums", "enum", (name) => `enum ${name}`),
];

/** `base`, with each entry of `added` resolved against its counterpart. What `added` does not name stays as it is. */
export function mergeDesigns<Base extends Design>(base: Base, added: Design, resolve: Resolve): Base {
  return mergeLists(LISTS, base as never, added as never, { resolve, name: "", owners: [] }) as never;
}

/** Visits every entry. `keep` may drop it, or give it back changed. */
export function mapDesign(design: Design, keep: (pair: Pair) => Entry | null): Design {
  return mergeDesigns({ ...design, endpoints: [], interfaces: [], tables: [], enums: [] }, design, keep);
}

export const ITEM_KEYS = ["endpoints", "interfaces", "tables", "enums"] as const;

/** `from` is a name that it had before. */
export function identifyItem(item: Design[(typeof ITEM_KEYS)[number]][number], from?: string): string {
  if ("name" in item)
    return `${"columns" in item ? "table" : "values" in item ? "enum" : "interface"} ${(from ?? item.name).toLowerCase()}`;
  const [path = item.path, method = item.method] = from?.split(" ").toReversed() ?? [];
  return identifyEndpoint({ method, path });
}

/** A response's field is a request's without rules. */
export function asField({ name, type, required = null, constraints = "" }: Entry): RequestField {
  return { name, type, required, constraints } as RequestField;
}

export function asColumn({ name, type, constraints, fk }: Entry): Column {
  return { name, type, constraints, fk } as Column;
}

interface Walk {
  resolve: Resolve;
  name: string;
  owners: Entry[];
}

function mergeLists(lists: List[], present: Entry | undefined, added: Entry, walk: Walk): Entry {
  const read = (owner: Entry | undefined, key: string): Entry[] => (owner?.[key] ?? []) as Entry[];
  const merged = lists.map((list) => [list.key, mergeList(list, read(present, list.key), read(added, list.key), walk)]);
  return { ...(walk.owners.length === 0 && present), ...Object.fromEntries(merged) };
}

function mergeList(list: List, base: Entry[], added: Entry[], { resolve, name: owner, owners }: Walk): Entry[] {
  const entries: (Entry | null)[] = [...base];
  const places = new Map(base.map((entry, index) => [list.identify(entry as never), index]));
  for (const entry of added) {
    const key = list.identify(entry as never);
    const oldKey = entry.renamedFrom && list.identify(list.rename(entry as never, entry.renamedFrom) as never);
    const place = (oldKey ? places.get(oldKey) : undefined) ?? places.get(key) ?? entries.length;
    const present = entries[place] ?? undefined;
    const name = list.name(entry as never, owner);
    const own = resolve({ kind: list.kind, name, present, added: entry, siblings: base, owners });
    const inner = { resolve, name, owners: [...owners, entry] };
    entries[place] = own && { ...own, ...mergeLists(list.lists ?? [], present, entry, inner) };
    if (oldKey) places.delete(oldKey);
    // A rename onto a name that is taken replaces its holder.
    const holder = places.get(key);
    if (holder !== undefined && holder !== place) entries[holder] = null;
    places.set(key, place);
  }
  return entries.filter((entry) => entry !== null);
}
