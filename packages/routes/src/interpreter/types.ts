import { listAncestry } from "./classes.js";
import type { Argument, Expr } from "./code.js";
import type { Truth } from "./conditions.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import { ANYTHING, foreign, isUnknown, itemsOf, lastName, mapOptions, optionsOf, unite, type Value } from "./values.js";

const ROOT_EXCEPTIONS = /^(BaseException|Exception|Throwable|RuntimeException)$/;

/** Go's slices and maps. As with any type that is indexed, the argument of its `call` is the type of the items. */
export const COLLECTION_TYPE = /<(slice|map)>\[\]$/;

/** A value of which only the type is known, such as a dependency that a framework injects. */
export function standInFor(machine: Machine, type: Value): Value {
  const value = mapOptions(type, (one) => {
    if (one.kind === "constant") return undefined;
    if (one.kind === "list") return standInFor(machine, unite(one.items));
    if (one.kind === "foreign") return machine.language.standIn?.(one) ?? { ...foreign(`${one.name}()`), type: one };
    if (one.kind !== "class") return ANYTHING;
    const subclasses = machine.language.listSubclasses?.(one) ?? [];
    const classes = one.def.abstract && subclasses.length > 0 ? subclasses : [one, ...subclasses];
    return unite(classes.map((of) => ({ ...machine.createInstance(of), open: true })));
  });
  return optionsOf(value).length > 0 ? value : ANYTHING;
}

export function standInForItem(machine: Machine, collection: Value): Value {
  const type = collection.kind === "foreign" ? collection.type : undefined;
  const item = type !== undefined && COLLECTION_TYPE.test(type.name) ? type.call?.args[0] : undefined;
  return item === undefined ? ANYTHING : standInFor(machine, item);
}

/** What comes from a library, but is declared to be of one of the project's types, has that type's methods. */
export function narrowToType(machine: Machine, value: Value, declared: Expr | undefined, scope: Scope): Value {
  if (declared?.kind === "list" && declared.tuple) return narrowResults(machine, value, declared.items, scope);
  const { typeFunction } = machine.language;
  if (typeFunction && value.kind === "closure" && declared && declared.kind !== "opaque")
    return typeFunction(value, evaluate(machine, declared, scope));
  if (declared === undefined || !optionsOf(value).some(({ kind }) => kind === "foreign")) return value;
  const type = evaluate(machine, declared, scope);
  const isOwn = optionsOf(type).some(({ kind }) => kind === "class");
  return mapOptions(value, (one) => {
    if (one.kind !== "foreign") return one;
    if (!isOwn) {
      if (one.type !== undefined || type.kind !== "foreign" || isUnknown(type)) return one;
      return machine.language.retype?.(one, type) ?? { ...one, type };
    }
    const standIn = standInFor(machine, type);
    // A library's own type may be what fulfils the project's interface.
    const abstract = standIn.kind === "instance" && standIn.type?.def.abstract && !machine.language.implicitThis;
    const extended = type.kind === "class" && machine.language.isExtended?.(type);
    return abstract || extended ? one : standIn;
  });
}

/** For a function with several results. */
function narrowResults(machine: Machine, value: Value, types: Argument[], scope: Scope): Value {
  return mapOptions(value, (one) => {
    if (one.kind !== "list" && one.kind !== "foreign") return one;
    const items = types.map(({ value: type }, position) =>
      narrowToType(machine, one.kind === "list" ? (one.items[position] ?? ANYTHING) : one, type, scope),
    );
    return { kind: "list", items, open: false, tuple: true };
  });
}

export function isInstanceOf(machine: Machine, value: Value, types: Value): Truth {
  const truths = optionsOf(types)
    .flatMap(itemsOf)
    .map((type) => isInstanceOfOne(machine, value, type));
  return truths.includes(true) || (truths.includes(null) ? null : false);
}

function isInstanceOfOne(machine: Machine, value: Value, type: Value): Truth {
  if (isUnknown(value) || isUnknown(type)) return null;
  if (value.kind === "instance" && value.type === null && value.base?.kind === "foreign")
    return isInstanceOfOne(machine, value.base, type);
  // Python raises a class as well as an instance.
  const own = value.kind === "instance" ? value.type : value.kind === "class" ? value : null;
  if (own === null && value.kind !== "foreign") return null;
  const ancestry = own === null ? [value] : listAncestry(machine, own);
  if (type.kind === "class") {
    if (ancestry.some((one) => one.kind === "class" && one.scope === type.scope)) return true;
    const vague = value.kind === "foreign" ? !isException(lastName(value)) : value.kind === "instance" && value.open;
    return vague || (type.def.abstract && type.def.bases.length === 0) ? null : false;
  }
  if (type.kind !== "foreign") return null;
  const names = ancestry.flatMap((one) => (one.kind === "foreign" ? [lastName(one).replace("()", "")] : []));
  if (names.includes(lastName(type))) return true;
  if (ROOT_EXCEPTIONS.test(lastName(type))) return names.some(isException) || null;
  // How one library's class derives from another is not known.
  return names.length > 0 && names.every((name) => ROOT_EXCEPTIONS.test(name)) && own !== null ? false : null;
}

function isException(name: string): boolean {
  return /(Exception|Error|Throwable)(\(\))?$/.test(name);
}
