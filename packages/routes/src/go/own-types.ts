// A project's own types give its handlers and a framework's context more methods.
import type { Machine } from "../interpreter/machine.js";
import { findInClasses, findMember } from "../interpreter/members.js";
import type { Closure, Native, Value } from "../interpreter/values.js";

export function typeFunction(value: Closure, type: Value): Value {
  const hasMethods = type.kind === "class" && !type.def.abstract && type.def.members.length > 0;
  return hasMethods && value.namedType !== type ? { ...value, namedType: type } : value;
}

/** A middleware may have put the context into a struct that embeds it, which a handler gets back by `c.(*Own)`. */
export function assertType(machine: Machine, context: Native, type: Value): Value {
  if (type.kind !== "class") return context;
  const { members } = type.def;
  if (!members.some(({ embedded, name }) => embedded && name === "Context")) return context;
  const holder = { ...machine.createInstance(type, [["Context", context]]), open: true };
  const own: Native = {
    ...context,
    member: (name) =>
      findInClasses(machine, [type], own, name) ??
      (members.some((member) => member.name === name) ? findMember(machine, holder, name) : context.member?.(name)),
  };
  return own;
}
