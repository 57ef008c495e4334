import { listAncestry } from "./classes.js";
import type { Expr } from "./code.js";
import type { Truth } from "./conditions.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import {
  ANYTHING,
  type Class,
  foreign,
  isUnknown,
  itemsOf,
  lastName,
  mapOptions,
  optionsOf,
  unite,
  type Value,
} from "./values.js";

const ROOT_EXCEPTIONS = /^(BaseException|Exception|Throwable|RuntimeException)$/;

/** A value of which only the type is known, such as a dependency that a framework injects. */
export function standInFor(machine: Machine, type: Value): Value {
  const value = mapOptions(type, (one) => {
    if (one.kind === "constant") return undefined;
    if (one.kind === "list") return standInFor(machine, unite(one.items));
    if (one.kind === "foreign") return machine.language.standIn?.(one) ?? foreign(`${one.name}()`);
    if (one.kind !== "class") return ANYTHING;
    const implementations = one.def.abstract ? machine.language.listImplementations(one) : [];
    const create = (of: Class): Value => ({ ...machine.createInstance(of), open: true });
    return unite((implementations.length > 0 ? implementations : [one]).map(create));
  });
  return optionsOf(value).length > 0 ? value : ANYTHING;
}

/** What comes from a library, but is declared to be of one of the project's types, has that type's methods. */
export function narrowToType(machine: Machine, value: Value, declared: Expr, scope: Scope): Value {
  if (!optionsOf(value).some(({ kind }) => kind === "foreign")) return value;
  const type = evaluate(machine, declared, scope);
  if (!optionsOf(type).some(({ kind }) => kind === "class")) return value;
  return mapOptions(value, (one) => {
    if (one.kind !== "foreign") return one;
    const standIn = standInFor(machine, type);
    // A library's own type may be what fulfils the project's interface.
    const abstract = standIn.kind === "instance" && standIn.type?.def.abstract;
    const extended = type.kind === "class" && machine.language.isExtended?.(type);
    return abstract || extended ? one : standIn;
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
    if (ancestry.includes(type)) return true;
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
