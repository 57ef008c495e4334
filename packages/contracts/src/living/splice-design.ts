// People's contracts may be SQL, JSON or bullets, which are read and never rewritten. So each edit is read back.
import { type Design, GatewrightError, parseArtifact, trustData } from "@gatewright/artifacts";
import { isEqual, supplementArtifact } from "@gatewright/artifacts/internal";
import { findContractKind } from "./contract-files.js";
import { locateEntry } from "./locate-entry.js";
import { type Entry, ITEM_KEYS, identifyItem, mapDesign, type Pair } from "./merge-designs.js";

/** An endpoint or a table whose text cannot take its changes. */
export interface Unwritten {
  name: string;
  /** `file:line` */
  place: string;
  /** The names of what changes in it. */
  changes: string[];
}

interface Source {
  file: string;
  text: string;
}

export function readDesign({ text, file }: Source): Design {
  return trustData<Design>(parseArtifact(text, { kind: findContractKind(text, file), file }));
}

/** `before` is what the text says now. An item is changed whole or not at all. */
export function spliceDesign(source: Source, before: Design, wanted: Design): { text: string; unwritten: Unwritten[] } {
  const { file } = source;
  if (isEqual(before, wanted)) return { text: source.text, unwritten: [] };
  const write = (design: Design): { text: string; wrong: Pair[] } => {
    const text = supplementArtifact(source.text, findContractKind(source.text, file), design, file);
    const after = readDesign({ text, file });
    if (!isEqual(withoutItems(after), withoutItems(before))) throw refuse(`${file}:1`, "The new text");
    return { text, wrong: listWrong(before, design, after) };
  };
  const first = write(wanted);
  if (first.wrong.length === 0) return { text: first.text, unwritten: [] };

  const stuck = new Map(first.wrong.map((pair) => [identifyOwner(pair), pair]));
  const { text, wrong } = write(restoreItems(wanted, before, stuck));
  if (wrong[0] !== undefined) throw refuse(locateEntry(source, wrong[0]), wrong[0].name);
  const changes = new Map([...stuck.keys()].map((key) => [key, [] as string[]]));
  for (const pair of listWrong(before, wanted, before)) changes.get(identifyOwner(pair))?.push(pair.name);
  const unwritten = [...stuck].map(([key, { owners, added }]) => {
    const item = owners[0] ?? added;
    const name = item.path === undefined ? String(item.name) : `${item.method} ${item.path}`;
    return { name, place: locateEntry(source, { added: item, owners: [] }), changes: changes.get(key) ?? [] };
  });
  return { text, unwritten };
}

/** What reads back otherwise than it was meant. More may be read, such as the errors that all endpoints share. */
function listWrong(before: Design, wanted: Design, after: Design): Pair[] {
  const [was, should, is] = [indexEntries(before), indexEntries(wanted), indexEntries(after)];
  const cells = (pair: Pair | undefined): unknown => {
    const isRows = (value: unknown): boolean => Array.isArray(value) && value.every((row) => typeof row === "object");
    return pair && Object.fromEntries(Object.entries(pair.added).filter(([, value]) => !isRows(value)));
  };
  return [...new Map([...was, ...should])].flatMap(([key, pair]) =>
    isEqual(cells(should.get(key)), cells(is.get(key))) ? [] : pair,
  );
}

function indexEntries(design: Design): Map<string, Pair> {
  const entries = new Map<string, Pair>();
  mapDesign(design, (pair) => {
    entries.set(`${pair.kind} ${pair.name}`, pair);
    return pair.added;
  });
  return entries;
}

function identifyOwner({ owners, added }: Pair): string {
  return identifyItem((owners[0] ?? added) as never);
}

function restoreItems(wanted: Design, before: Design, stuck: Map<string, unknown>): Design {
  const lists = ITEM_KEYS.map((key) => {
    const old = new Map<string, Entry>(before[key].map((item) => [identifyItem(item), item as never]));
    const own = new Set(wanted[key].map((item) => identifyItem(item)));
    const kept = wanted[key].flatMap((item): unknown =>
      stuck.has(identifyItem(item)) ? (old.get(identifyItem(item)) ?? []) : item,
    );
    const removed = [...old].filter(([name]) => stuck.has(name) && !own.has(name)).map(([, item]) => item);
    return [key, [...kept, ...removed]];
  });
  return { ...wanted, ...Object.fromEntries(lists) };
}

function withoutItems(design: Design): Design {
  return { ...design, endpoints: [], interfaces: [], tables: [], enums: [] };
}

function refuse(place: string, what: string): GatewrightError {
  return new GatewrightError("unwritable-data", `${place}: ${what} would change how the file is read.`, {
    hint: "Nothing was written. Make the change by hand, or write to another file with --contracts.",
  });
}
