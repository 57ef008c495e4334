import type { Args, Subject } from "../point.js";

export function aboutTable(table: string): Subject {
  return { layer: "database", rule: "table", field: table, args: { table } };
}

export function aboutColumn(table: string, column: string): Subject {
  return { layer: "database", rule: "column", field: `${table}.${column}`, args: { table, column } };
}

/** One side of a table or a column, such as an index or a type. `words` follow the owner's name in the field. */
export function aboutPart(owner: Subject, rule: string, words: string, args: Args = {}): Subject {
  return { ...owner, rule, field: `${owner.field} ${words}`, args: { ...owner.args, ...args } };
}
