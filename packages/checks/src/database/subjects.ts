import { listNames } from "@gatewright/tables/internal";
import { type Args, createPoint, type Point, type Subject, unchecked } from "../point.js";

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

/** A point's table, without its schema, and its column. Both in lower case. */
export function readOwner({ args }: Subject): { table: string; column: string | null } {
  const column = typeof args.column === "string" ? args.column.toLowerCase() : null;
  return { table: listNames(String(args.table)).at(-1) ?? "", column };
}

/** The same promise, with its evidence withdrawn. */
export function withdraw(point: Point, reason: string): Point {
  const { expected: _expected, found: _found, ...args } = point.args;
  return createPoint({ ...point, args }, unchecked(reason));
}
