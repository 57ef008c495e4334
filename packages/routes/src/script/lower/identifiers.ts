// Half of all code is identifiers, and a project has few different ones. One node for each keeps large projects small.
import { type Code, constant } from "./code.js";

type Name = Extract<Code, { op: "name" }>;

const names = new Map<string, Name>();
const keys = new Map<string, Code>();

export function shareName(name: string): Name {
  const code = names.get(name) ?? { op: "name", name };
  names.set(name, code);
  return code;
}

export function shareKey(key: string): Code {
  const code = keys.get(key) ?? constant(key);
  keys.set(key, code);
  return code;
}
