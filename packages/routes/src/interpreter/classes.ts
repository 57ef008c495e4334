import { callValue } from "./calls.js";
import { type ClassDef, CONSTRUCTOR, type Member } from "./code.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import { findInClasses, readMember } from "./members.js";
import { Scope } from "./scope.js";
import {
  ANYTHING,
  type Call,
  type Class,
  type Foreign,
  type Instance,
  loosen,
  NOTHING,
  nativeFunction,
  optionsOf,
  type Single,
  unite,
  type Value,
} from "./values.js";

export function createClass(machine: Machine, def: ClassDef, outer: Scope): Class {
  const scope = new Scope(outer.file, outer);
  const type: Class = { kind: "class", def, scope };
  scope.owner = type;
  const overloads = new Map<string, Member[]>();
  for (const member of def.members.filter(({ value }) => value !== undefined)) {
    overloads.set(member.name, [...(overloads.get(member.name) ?? []), member]);
  }
  for (const [name, members] of overloads) {
    const compute = (): Value => unite(members.map(({ value }) => value && evaluate(machine, value, scope)));
    scope.defer(name, () => machine.define(compute), members[0]?.isConstant);
  }
  return type;
}

/** The class, then all that it inherits from, nearest first. */
export function listAncestry(machine: Machine, type: Class): Single[] {
  const ancestry = new Set<Single>([type]);
  for (const one of ancestry) {
    if (one.kind !== "class") continue;
    const outer = one.scope.parent ?? one.scope;
    if (one.bases === undefined) {
      one.bases = [];
      one.bases = one.def.bases.flatMap((base) => optionsOf(evaluate(machine, base, outer)));
    }
    for (const base of one.bases) ancestry.add(base);
  }
  return [...ancestry];
}

export function listClasses(machine: Machine, type: Class): Class[] {
  if (type.def.bases.length === 0) return [type];
  return listAncestry(machine, type).filter((one) => one.kind === "class");
}

export function findLibraryBase(machine: Machine, type: Class): Foreign | undefined {
  return listAncestry(machine, type).find((one) => one.kind === "foreign");
}

export function construct(machine: Machine, type: Class, call: Call): Value {
  const instance = machine.createInstance(type);
  // Java does not inherit constructors, and Lombok writes those that are not in the source.
  const classes = machine.language.implicitThis ? [type] : listClasses(machine, type);
  const initializer = findInClasses(machine, classes, instance, CONSTRUCTOR);
  if (initializer === undefined) fillByDeclaration(machine, instance, type, call);
  else callValue(machine, initializer, call);
  return instance;
}

/** As a record, a dataclass or a Go conversion does. */
function fillByDeclaration(machine: Machine, instance: Instance, type: Class, call: Call): void {
  const classes = listClasses(machine, type).toReversed();
  const declared = classes.flatMap(({ def }) => def.members.filter(({ positional }) => positional));
  const names = [...new Set(declared.map(({ name }) => name))];
  const byName = [...call.keywords];
  const byPosition = call.args.flatMap((value, index): [string, Value][] =>
    names[index] ? [[names[index], value]] : [],
  );
  instance.fields = new Map([...byPosition, ...byName].map(([name, value]) => [name, loosen(value)]));
  instance.open = call.open;
  const base = findLibraryBase(machine, type);
  instance.base = base === undefined ? call.args[names.length] : initializeBase(machine, base, call);
}

function initializeBase(machine: Machine, base: Foreign, call: Call): Value {
  return machine.language.callForeign(base, call) ?? { kind: "foreign", name: `${base.name}()`, call };
}

export function readSuper(machine: Machine, own: boolean): Value {
  const frame = machine.frames.at(-1);
  const [self] = optionsOf(frame?.receiver);
  const owner = frame?.closure.owner;
  if (owner === undefined || self === undefined) return ANYTHING;
  const member = (name: string): Value => {
    const inherited = findInClasses(machine, listClasses(machine, owner).slice(own ? 0 : 1), self, name);
    if (inherited !== undefined || self.kind !== "instance") return inherited ?? ANYTHING;
    const base = findLibraryBase(machine, owner);
    if (name !== CONSTRUCTOR) return readMember(machine, self.base ?? base ?? ANYTHING, name);
    return nativeFunction((call) => {
      if (base !== undefined) self.base = unite([self.base, initializeBase(machine, base, call)]);
      return NOTHING;
    });
  };
  return { kind: "native", member };
}
