import { UNKNOWN } from "../route.js";
import { callBlindly } from "./calls.js";
import type { Expr } from "./code.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import { type Instance, loosen, type Value } from "./values.js";

type RecordExpr = Extract<Expr, { kind: "record" }>;

export function createRecord(machine: Machine, expr: RecordExpr, scope: Scope): Value {
  const type = expr.type === null ? null : evaluate(machine, expr.type, scope);
  const record = machine.createInstance(type?.kind === "class" ? type : null);
  const positional = record.type?.def.members.filter((member) => member.positional) ?? [];
  const isStruct = positional.length > 0 || type?.kind === "foreign";

  for (const [position, entry] of expr.entries.entries()) {
    const value = loosen(evaluate(machine, entry.value, scope));
    if (isStruct && entry.key?.kind === "name") record.fields.set(entry.key.name, value);
    else if (entry.key !== null) putEntry(record, evaluate(machine, entry.key, scope), value);
    else if (type !== null) record.fields.set(positional[position]?.name ?? `${UNKNOWN}${position}`, value);
    else spreadInto(record, value);
  }

  if (type?.kind === "foreign") {
    const call = machine.createCall([], record.fields);
    record.base = machine.language.callForeign(type, call) ?? callBlindly(machine, type, call);
    if (record.base.kind === "instance") return record.base;
  }
  return record;
}

/** A value under a key that is not known is kept too: a look-up may find it. */
export function putEntry(record: Instance, key: Value, value: Value): void {
  const name = nameKey(key);
  record.fields.set(name ?? `${UNKNOWN}${record.fields.size}`, value);
}

export function nameKey(key: Value): string | null {
  return key.kind === "constant" && !`${key.value}`.includes(UNKNOWN) ? `${key.value}` : null;
}

export function spreadInto(record: Instance, source: Value): void {
  if (source.kind !== "instance" || source.open) record.open = true;
  if (source.kind === "instance") record.fields = new Map([...record.fields, ...source.fields]);
}

/** An object of a library's class, with the fields that the source can read and set. */
export function createLibraryObject(
  machine: Machine,
  name: string,
  fields: Record<string, Value | undefined>,
): Instance {
  const present = Object.entries(fields).filter((entry): entry is [string, Value] => entry[1] !== undefined);
  return { ...machine.createInstance(null, present), base: { kind: "foreign", name: `${name}()` } };
}
