import { formatTable, paint } from "@gatewright/command";
import type { ListedTable, TablesReport } from "../tables-report.js";

export function formatTables({ tables, doubts, dialect, server, evidenceKind, source }: TablesReport): string {
  const origin = evidenceKind === "declared" ? `as ${source} declares` : "as the migrations build";
  const count = `${tables.length} ${tables.length === 1 ? "table" : "tables"}`;
  return [
    ...tables.map(formatOne),
    ...(doubts.length === 0
      ? []
      : [
          [paint("bold", "Doubts"), ...doubts.map((doubt) => `- ${formatPlace(doubt, ": ")}${doubt.reason}`)].join(
            "\n",
          ),
        ]),
    evidenceKind === null
      ? "No tables could be listed."
      : `${count} in ${server ?? dialect}, ${origin} ${tables.length === 1 ? "it" : "them"}.`,
  ].join("\n\n");
}

function formatOne(table: ListedTable): string {
  const { name, schema, isView, columns, primaryKey, foreignKeys, indexes, checks } = table;
  const title = `${schema === null || schema === "public" ? "" : `${schema}.`}${name}${isView ? " (view)" : ""}`;
  const rows = columns.map(({ name, type, nullable, values, autoIncrement, default: value }) => [
    name,
    values === null ? type || "?" : `enum(${values.join("|")})`,
    nullable ? "yes" : "no",
    autoIncrement ? "auto-increment" : (value ?? ""),
  ]);
  const keys = [
    ...(primaryKey.length === 0 ? [] : [`primary key (${primaryKey.join(", ")})`]),
    ...foreignKeys.map(
      (key) =>
        `foreign key (${key.columns.join(", ")}) to ${key.table} (${key.targets.join(", ")}), on delete ${key.onDelete}`,
    ),
    ...indexes.map(
      ({ keys, unique, where }) =>
        `${unique ? "unique" : "index"} (${keys.join(", ")})${where === null ? "" : ` where ${where}`}`,
    ),
    ...checks.map((check) => `check (${check})`),
  ];
  const body = [formatTable(["COLUMN", "TYPE", "NULL", "DEFAULT"], rows), ...keys].join("\n");
  return `${`${paint("bold", title)}  ${formatPlace(table, "")}`.trimEnd()}\n${body.replaceAll(/^/gm, "  ")}`;
}

function formatPlace({ file, line }: Pick<ListedTable, "file" | "line">, ending: string): string {
  return file === null ? "" : `${file}${line === null ? "" : `:${line}`}${ending}`;
}
