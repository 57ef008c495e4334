// A script cut down to what decides routes, calls and responses. It is a fraction of the size of a syntax tree,
// so a whole project's code can be kept while each tree is thrown away.
import type { TypeCode, TypeMember } from "./lower-type.js";

export type Primitive = string | number | boolean | null | undefined;

export type Code =
  | { op: "constant"; value: Primitive }
  | { op: "name"; name: string }
  | { op: "template"; parts: Code[] }
  | { op: "binary"; operator: string; left: Code; right: Code }
  | { op: "unary"; operator: string; value: Code }
  | { op: "member"; object: Code; key: Code }
  | CallCode
  | { op: "spread"; value: Code }
  /** A value that the compiler holds to a type. A cast is none. */
  | { op: "typed"; value: Code; type: TypeCode }
  | { op: "object"; entries: Entry[] }
  | { op: "array"; items: Code[] }
  | FunctionCode
  | ClassCode
  /** Its parts are run, and its value is not known. */
  | { op: "other"; parts: Code[] }
  | { op: "assign"; target: Pattern; value: Code; declares: "block" | "function" | null; line?: number }
  | { op: "block"; body: Code[] }
  | { op: "if"; test: Code; yes: Code; no: Code }
  | { op: "switch"; value: Code; cases: { test: Code | null; body: Code[] }[] }
  | { op: "loop"; target: Pattern | null; over: Code; body: Code }
  | { op: "try"; body: Code; target: Pattern | null; rescue: Code | null; last: Code }
  | { op: "return" | "throw"; value: Code; line: number }
  | { op: "break" };

export interface CallCode {
  op: "call";
  callee: Code;
  args: Code[];
  line: number;
}

/** A null key spreads the value. */
export interface Entry {
  key: Code | null;
  value: Code;
}

export interface FunctionCode {
  op: "function";
  name: string;
  params: Pattern[];
  body: Code[];
  form: "arrow" | "plain" | "getter";
  isAsync: boolean;
  returns?: TypeCode;
  line: number;
}

export interface ClassCode {
  op: "class";
  name: string;
  parent: Code | null;
  decorators: Code[];
  members: Member[];
  /** Every field of an instance, also those that have no value. */
  fields: ClassField[];
  line: number;
}

export interface ClassField extends TypeMember {
  value: Code | null;
  decorators: Code[];
}

export interface Member {
  key: string;
  value: Code;
  kind: "method" | "field";
  isStatic: boolean;
  decorators: Code[];
  /** For each parameter, what a framework fills it by. */
  params: { type: TypeCode; isOptional: boolean; decorators: Code[] }[];
  line: number;
}

export type Pattern =
  | { op: "name"; name: string }
  | { op: "member"; object: Code; key: Code }
  | { op: "default"; target: Pattern; value: Code }
  | { op: "rest"; target: Pattern }
  | { op: "keys"; entries: { key: Code; target: Pattern }[] }
  | { op: "items"; items: Pattern[] };

/** `name` is `*` for the whole module, and `=` for what `require` would give. */
export interface Link {
  source: string;
  name: string;
}

export interface ModuleCode {
  body: Code[];
  /** By local name. */
  imports: Map<string, Link>;
  /** By exported name: a local name, or a link to another module. */
  exports: Map<string, string | Link>;
  /** Interfaces and aliases, with the names of their parameters. */
  types: Map<string, { params: string[]; type: TypeCode }>;
  /** The sources of `export *`. */
  stars: string[];
  /** Variables that are assigned after their declaration. */
  reassigned: Set<string>;
  /** Properties that are assigned to, other than by a constructor or at the top level. */
  changedKeys: Set<string>;
}

/** The variable that holds `export default <expression>`. No real one has a space in its name. */
export const DEFAULT_EXPORT = "default export";
export const NOTHING: Code = { op: "constant", value: undefined };
export const ANYTHING: Code = { op: "other", parts: [] };

export function constant(value: Primitive): Code {
  return { op: "constant", value };
}

export function declare(name: string, value: Code): Code {
  return { op: "assign", target: { op: "name", name }, value, declares: "block" };
}

/** A callee as people would name it in a message, such as `this.loans.open`. */
export function describeCode(code: Code): string {
  if (code.op === "name") return code.name;
  if (code.op === "call") return `${describeCode(code.callee)}()`;
  if (code.op === "unary" && code.operator === "await") return describeCode(code.value);
  if (code.op !== "member") return "a function";
  return `${describeCode(code.object)}${code.key.op === "constant" ? `.${code.key.value}` : "[…]"}`;
}

/** Whether any code within this, at any depth, passes the test. */
export function hasCode(within: unknown, test: (code: Code) => boolean): boolean {
  if (typeof within !== "object" || within === null) return false;
  if (Array.isArray(within)) return within.some((inner) => hasCode(inner, test));
  if ("op" in within && test(within as Code)) return true;
  for (const key in within) if (hasCode(within[key as keyof typeof within], test)) return true;
  return false;
}

export function listCode<Op extends Code["op"]>(within: unknown, op: Op): (Code & { op: Op })[] {
  const found: (Code & { op: Op })[] = [];
  hasCode(within, (code) => {
    if (code.op === op) found.push(code as Code & { op: Op });
    return false;
  });
  return found;
}
