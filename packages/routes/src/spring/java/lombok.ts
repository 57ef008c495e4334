// The methods that records, enums and Lombok have without their being written.
import type { Machine } from "../../interpreter/machine.js";
import { findMember, writeField } from "../../interpreter/members.js";
import {
  ANYTHING,
  type Class,
  constant,
  type Instance,
  loosen,
  type Native,
  nativeFunction,
  type Value,
} from "../../interpreter/values.js";

export function readImplied(machine: Machine, object: Instance, member: string): Value | undefined {
  const [name = "", count] = member.split("/");
  const { constant: constantName } = object;
  if (count === "0" && constantName !== undefined && /^(name|toString)$/.test(name))
    return nativeFunction(() => constant(constantName));
  if (count !== "0" && !(count === "1" && /^set[A-Z]/.test(name))) return undefined;
  const field = [toProperty(name), name].find((one) => findMember(machine, object, one) !== undefined);
  if (field === undefined) return undefined;
  return nativeFunction(({ args: [value] }) => {
    if (value === undefined) return findMember(machine, object, field) ?? ANYTHING;
    writeField(machine, object, field, loosen(value));
    return object;
  });
}

export function createBuilder(machine: Machine, type: Class): Native {
  const built = machine.createInstance(type);
  const builder: Native = {
    kind: "native",
    member: (member) =>
      nativeFunction(({ args: [value] }) => {
        if (value === undefined) return member === "build/0" ? built : builder;
        writeField(machine, built, member.replace(/\/\d+$/, ""), loosen(value));
        return builder;
      }),
  };
  return builder;
}

/** `code` for `getCode`. */
export function toProperty(accessor: string): string {
  return accessor.replace(/^(?:get|set|is)([A-Z])/, (_, letter: string) => letter.toLowerCase());
}
