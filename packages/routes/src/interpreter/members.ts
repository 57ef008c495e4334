import { callValue } from "./calls.js";
import { findLibraryBase, listClasses } from "./classes.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import { nameKey } from "./records.js";
import { isStatus } from "./responses.js";
import { isAsCertain } from "./scope.js";
import { COLLECTION_TYPE, standInFor, standInForItem } from "./types.js";
import {
  ANYTHING,
  type Class,
  type Foreign,
  type Instance,
  isNothing,
  mapOptions,
  NOTHING,
  optionsOf,
  type Single,
  unite,
  type Value,
} from "./values.js";

/** Starts the name of a method of a string, list or dictionary. */
export const BUILT_IN = "<built-in>";

export function readMember(machine: Machine, object: Value, name: string): Value {
  if (object.kind !== "union" && !isNothing(object))
    return findMember(machine, object, name) ?? readUndeclared(machine, object, name);
  const present = optionsOf(object).filter((one) => !isNothing(one));
  if (present.length === 0) return { kind: "foreign", name: `?.${name}` };
  return unite(present.map((one) => findMember(machine, one, name) ?? readUndeclared(machine, one, name)));
}

/** A member that the project's source declares or assigns. */
export function findMember(machine: Machine, object: Single, name: string): Value | undefined {
  if (object.kind === "native") return object.member?.(name);
  if (object.kind === "closure") return object.namedType && findInClasses(machine, [object.namedType], object, name);
  if (object.kind === "class") return findInClasses(machine, listClasses(machine, object), object, name);
  if (object.kind !== "instance" || (object.type === null && object.base === undefined)) return undefined;
  const classes = object.type === null ? [] : listClasses(machine, object.type);
  const field = object.fields.get(name);
  return field ?? findInClasses(machine, classes, object, name) ?? findDeclared(machine, classes, object, name);
}

export function findInClasses(machine: Machine, classes: Class[], self: Single, name: string): Value | undefined {
  const found = classes.find(({ scope }) => scope.has(name))?.scope.get(name);
  if (found === undefined) return undefined;
  return mapOptions(found, (one) => {
    if (one.kind !== "closure") return one;
    const { receives, getter } = (one.wraps ?? one).def;
    if (receives === "class") return { ...one, receiver: self.kind === "instance" ? (self.type ?? self) : self };
    if (receives === "nothing" || self.kind === "class") return one;
    const bound = { ...one, receiver: self };
    return getter ? callValue(machine, bound, machine.createCall([])) : bound;
  });
}

/** A field that has only a type, or the member of an embedded field. */
function findDeclared(machine: Machine, classes: Class[], object: Instance, name: string): Value | undefined {
  for (const { def, scope } of classes) {
    const field = def.members.find((member) => member.name === name);
    if (field?.type === undefined) continue;
    const value = standInFor(machine, evaluate(machine, field.type, scope.parent ?? scope));
    // Every field of a closed object has been seen, so nothing has given it a router yet.
    if (value.kind === "native" && !object.open) return NOTHING;
    if (value.kind !== "foreign" && !object.open) object.fields.set(name, value);
    return unite([value, machine.run.startUp ? machine.language.readSetting?.(field) : undefined]);
  }
  for (const inner of listEmbedded(machine, object)) {
    const promoted =
      inner.kind === "instance" && inner.type === object.type ? undefined : findMember(machine, inner, name);
    if (promoted !== undefined) return promoted;
  }
  return machine.language.readImplied?.(object, name);
}

function listEmbedded(machine: Machine, object: Instance): Single[] {
  const embedded = object.type?.def.members.filter((member) => member.embedded) ?? [];
  return embedded.flatMap((member) => optionsOf(findMember(machine, object, member.name)));
}

function readUndeclared(machine: Machine, object: Single, name: string): Value {
  const extend = (owner: Foreign | string): Value => {
    const path = `${typeof owner === "string" ? owner : owner.name}.${name}`;
    const value: Foreign = { kind: "foreign", name: path, receiver: object };
    return machine.language.readForeign?.(value) ?? value;
  };
  switch (object.kind) {
    case "foreign":
      doubtAccessor(machine, name);
      return extend(object);
    case "class":
      return extend(findLibraryBase(machine, object) ?? "?");
    case "instance": {
      const base = object.base ?? listEmbedded(machine, object).find(({ kind }) => kind !== "instance");
      if (base?.kind === "foreign") return extend(base);
      if (base !== undefined) return readMember(machine, base, name);
      return extend(object.type === null ? BUILT_IN : (findLibraryBase(machine, object.type) ?? "?"));
    }
    case "native":
      return extend("?");
    default:
      return extend(BUILT_IN);
  }
}

/** What a library gives may be one of the project's own models. Setters are never followed. */
function doubtAccessor(machine: Machine, name: string): void {
  if (machine.language.isAccessor?.(name)) machine.hide(`it uses ${name}, which may be a property that raises`);
}

export function readIndex(machine: Machine, container: Value, key: Value): Value {
  return mapOptions(container, (one) => {
    // Type arguments.
    if (one.kind === "class" && one.def.typeParameters)
      return { ...one, typeArguments: key.kind === "list" ? key.items : [key] };
    if (one.kind === "class" || one.kind === "closure") return one;
    if (one.kind === "foreign" && one.type !== undefined && COLLECTION_TYPE.test(one.type.name))
      return standInForItem(machine, one);
    if (one.kind === "foreign") return { kind: "foreign", name: `${one.name}[]`, call: machine.createCall([key]) };
    if (one.kind !== "list" && one.kind !== "instance") return ANYTHING;
    const entries = one.kind === "list" ? new Map(one.items.map((item, index) => [`${index}`, item])) : one.fields;
    const exact = optionsOf(key).map((option) => entries.get(nameKey(option) ?? ""));
    if (exact.length > 0 && !exact.includes(undefined)) return unite(exact);
    // That a table lists a status is no evidence that a request draws it.
    if (!machine.run.startUp && one.kind === "instance" && [...entries.values()].some(isStatus)) return ANYTHING;
    const more = one.open || entries.size === 0 || nameKey(key) !== null;
    return unite([...(nameKey(key) === null ? entries.values() : []), more ? ANYTHING : undefined]);
  });
}

export function writeField(machine: Machine, object: Value, name: string, value: Value): void {
  for (const one of optionsOf(object)) {
    if (one.kind === "native") one.assign?.(name, value);
    if (one.kind === "foreign" || (one.kind === "instance" && one.type !== null)) doubtAccessor(machine, name);
    if (one.kind !== "instance") continue;
    const certain = isAsCertain(machine.branch, one.branch) && object.kind !== "union";
    // An enum's constant decides conditions, so it must not pass for the field's only value.
    const isEnum = optionsOf(value).some((option) => option.kind === "instance" && option.constant !== undefined);
    one.fields.set(name, certain ? value : unite([one.fields.get(name) ?? (isEnum ? ANYTHING : undefined), value]));
  }
}
