import { flattenSql } from "../sql-text.js";
import type { CatalogueTable, SchemaFact } from "./engine.js";

export function listTableFacts(table: CatalogueTable): SchemaFact[] {
  return describeTable(table).map((text) => ({ table: table.name, text }));
}

function describeTable({ name, columns, primaryKey, indexes, checks, foreignKeys }: CatalogueTable): string[] {
  return [
    `table ${name}`,
    `primary key (${primaryKey.join(", ")}) on ${name}`,
    ...columns.map((column) => {
      const rules = `${column.notNull ? "not null" : ""} ${column.default === null ? "" : `default ${column.default}`}`;
      return `column ${name}.${column.name} ${flattenSql(`${column.type} ${rules}`)}`;
    }),
    ...indexes.map(({ keys, unique, predicate }) => {
      const filter = predicate === null ? "" : ` where ${flattenSql(predicate)}`;
      return `${unique ? "unique " : ""}index on ${name} (${keys.map(flattenSql).join(", ")})${filter}`;
    }),
    ...checks.map((check) => `check (${flattenSql(check)}) on ${name}`),
    ...foreignKeys.map(
      (key) => `foreign key ${name} (${key.columns}) to ${key.table} (${key.targets}) on delete ${key.onDelete}`,
    ),
  ];
}
