import type { CatalogueTable } from "@gatewright/tables/internal";
import { unquote } from "@gatewright/tables/internal";

export function isSameName(a: string, b: string): boolean {
  return unquote(a).toLowerCase() === unquote(b).toLowerCase();
}

/** The one spelt exactly so, else one that differs in letter case. */
export function findByName<T extends { name: string }>(items: T[], name: string): T | undefined {
  return items.find((item) => item.name === unquote(name)) ?? items.find((item) => isSameName(item.name, name));
}

/** `loans` in any schema, or `library.loans` in that one. */
export function findTable(tables: CatalogueTable[], name: string): CatalogueTable | undefined {
  const [bare = "", schema] = name.split(".").reverse();
  const candidates = tables.filter(
    (table) => schema === undefined || table.schema === "main" || isSameName(table.schema, schema),
  );
  return findByName(candidates, bare);
}
