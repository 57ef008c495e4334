import type { TableIndex } from "@gatewright/artifacts";
import type { CatalogueColumn, CatalogueForeignKey, CatalogueIndex, CatalogueTable } from "@gatewright/tables/internal";
import { flattenSql, listNames } from "@gatewright/tables/internal";
import { type Json, mismatch, passed, type Result, unchecked } from "../../point.js";
import { isSameName } from "./names.js";

export function comparePrimaryKey(columns: string[], { primaryKey }: CatalogueTable): Result {
  const found = primaryKey.length === 0 ? "no primary key" : `primary key (${primaryKey.join(", ")})`;
  return isSameSet(columns, primaryKey)
    ? passed(found)
    : mismatch(`primary key (${columns.join(", ")})`, found, { expected: columns, found: primaryKey });
}

export function compareUnique(columns: string[], { indexes }: CatalogueTable): Result {
  const unique = indexes.filter((index) => index.unique);
  const exact = unique.find(({ keys, predicate }) => isSameSet(keys, columns) && skipsOnlyNulls(predicate, columns));
  if (exact !== undefined) return passed(describeIndex(exact));
  const mentions = (index: CatalogueIndex): boolean =>
    columns.every((column) => listNames(index.keys.join(" ")).includes(column.toLowerCase()));
  const near = unique.find(mentions);
  if (near?.predicate === null && near.keys.length === columns.length) {
    return unchecked(`uniqueness rests on an expression: ${describeIndex(near)}`);
  }
  return mismatch(`unique (${columns.join(", ")})`, near === undefined ? "not unique" : describeIndex(near), {
    expected: columns,
    found: identifyIndex(near),
  });
}

/** An index is known by its keys. Its name counts only when the contract gives nothing else. */
export function findIndex(
  { name, columns, unique, where }: TableIndex,
  table: CatalogueTable,
): CatalogueIndex | undefined {
  const wanted = columns.map(flattenKey).join();
  const rank = (index: CatalogueIndex): number =>
    Number(unique && !index.unique) * 2 + Number((index.predicate === null) !== (where === undefined));
  const matches = table.indexes.filter(({ keys }) => keys.map(flattenKey).join() === wanted);
  const named = table.indexes.find((index) => name !== null && isSameName(index.name, name));
  if (named !== undefined && matches.includes(named)) return named;
  return matches.sort((a, b) => rank(a) - rank(b))[0] ?? named;
}

export function compareIndex(stated: TableIndex, index: CatalogueIndex | undefined): Result {
  const keys = stated.columns.length > 0 ? `(${stated.columns.join(", ")})` : stated.name;
  const expected = `${stated.unique ? "unique " : ""}index ${keys}`;
  if (index === undefined)
    return mismatch(expected, "no such index", { expected: { unique: stated.unique }, found: null });
  const hasKeys =
    stated.columns.length === 0 || index.keys.map(flattenKey).join() === stated.columns.map(flattenKey).join();
  return hasKeys && (index.unique || !stated.unique)
    ? passed(describeIndex(index))
    : mismatch(expected, describeIndex(index), { expected: { unique: stated.unique }, found: identifyIndex(index) });
}

export function findForeignKey(column: CatalogueColumn, table: CatalogueTable): CatalogueForeignKey[] {
  return table.foreignKeys.filter(({ columns }) => columns.includes(column.name));
}

/** `target` is `members.id`, `members(id)`, `library.members.id`, `members`, or null for any table. */
export function compareForeignKey(target: string | null, column: CatalogueColumn, table: CatalogueTable): Result {
  const stated = listNames(target ?? "").join(".");
  const targets = findForeignKey(column, table).map(
    (key) => `${key.table}.${key.targets[key.columns.indexOf(column.name)]}`,
  );
  const match = targets.find((found) => {
    const [name = ""] = found.toLowerCase().split(".");
    return target === null || `.${stated}`.endsWith(`.${found.toLowerCase()}`) || `.${stated}`.endsWith(`.${name}`);
  });
  if (match !== undefined) return passed(`references ${match}`);
  const found = targets.length === 0 ? "no foreign key" : `references ${targets.join(", ")}`;
  return mismatch(target === null ? "a foreign key" : `references ${target}`, found, {
    expected: target,
    found: targets,
  });
}

export function describeIndex({ keys, unique, predicate }: CatalogueIndex): string {
  return `${unique ? "unique " : ""}index (${keys.join(", ")})${predicate === null ? "" : ` where ${predicate}`}`;
}

export function identifyIndex(index: CatalogueIndex | undefined): Json {
  return index === undefined ? null : { keys: index.keys, unique: index.unique, where: index.predicate };
}

/** Without sort order, operator class, casts and brackets, which engines add and drop as they please. */
function flattenKey(key: string): string {
  return flattenSql(key)
    .replaceAll(/ (asc|desc|nulls first|nulls last|\w+_ops|collate \w+)\b|:: (character varying|\w+)/g, "")
    .replaceAll(/[\s()]/g, "");
}

function isSameSet(a: string[], b: string[]): boolean {
  return a.map(flattenKey).sort().join() === b.map(flattenKey).sort().join();
}

// Nulls never collide, so leaving them out changes nothing.
function skipsOnlyNulls(predicate: string | null, columns: string[]): boolean {
  return predicate === null || columns.some((column) => flattenKey(predicate) === flattenKey(`${column} is not null`));
}
