import type { Column, Table } from "@gatewright/artifacts";
import type { TablesReport } from "@gatewright/tables";

type Listed = TablesReport["tables"][number];

const NAME = /^[A-Za-z_]\w*$/;
const LITERAL = /^(?:'[\w .:/-]*'|-?\d+(?:\.\d+)?|true|false|now\(\)|current_timestamp)$/i;

/** What the migrations build, as a design's tables. Checks, expressions and views are left to people. */
export function describeTables({ tables }: TablesReport): { tables: Table[]; leftOut: string[] } {
  const isPlain = ({ name, isView, schema }: Listed): boolean => !isView && NAME.test(name) && NAME.test(schema ?? "a");
  return {
    tables: tables
      .filter(isPlain)
      .map(describeTable)
      .sort((one, other) => (one.name < other.name ? -1 : 1)),
    leftOut: tables.filter((table) => !isPlain(table)).map(({ name }) => name),
  };
}

function describeTable(table: Listed): Table {
  const indexes = table.indexes
    .filter(({ name, keys, where }) => where === null && [name, ...keys].every((it) => NAME.test(it)))
    .filter(({ keys, unique }) => !unique || keys.length > 1)
    .map(({ name, keys, unique }) => ({ name: name.startsWith("sqlite_") ? null : name, columns: keys, unique }));
  return {
    name: table.schema === null || table.schema === "public" ? table.name : `${table.schema}.${table.name}`,
    unchanged: false,
    columns: table.columns.filter(({ name }) => NAME.test(name)).map((column) => describeColumn(column, table)),
    indexes: indexes.sort((one, other) => (`${one.name}` < `${other.name}` ? -1 : 1)),
    notes: "",
  };
}

function describeColumn(column: Listed["columns"][number], { primaryKey, foreignKeys, indexes }: Listed): Column {
  const { name, type, nullable, values } = column;
  const isOnly = (names: string[]): boolean => names.length === 1 && names[0] === name;
  const key = foreignKeys.find(({ columns }) => isOnly(columns));
  const fallback = column.default?.replace(/::[\w ."]+$/, "") ?? "";
  const constraints = [
    primaryKey.includes(name) ? "PK" : nullable ? "nullable" : "NOT NULL",
    indexes.some(({ keys, unique, where }) => unique && where === null && isOnly(keys)) && "unique",
    LITERAL.test(fallback) && `default ${fallback}`,
    key !== undefined && /cascade|set null/i.test(key.onDelete) && `on delete ${key.onDelete.toLowerCase()}`,
  ];
  const isListed =
    values !== null && values.length > 1 && !type.endsWith("]") && values.every((it) => /^[\w.-]+$/.test(it));
  return {
    name,
    type: isListed ? `enum(${values.join("|")})` : type,
    constraints: constraints.filter(Boolean).join(", "),
    fk: key === undefined ? "" : [key.table, ...key.targets].join("."),
  };
}
