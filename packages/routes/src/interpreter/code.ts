// The small language that Python, Go and Java are lowered to. It keeps what bears on routes and responses.

export type Literal = string | number | boolean | null;

export type Expr =
  | { kind: "literal"; value: Literal }
  | { kind: "name"; name: string }
  | { kind: "member"; object: Expr; name: string }
  | { kind: "index"; object: Expr; index: Expr }
  | CallExpr
  | { kind: "concat"; parts: Expr[] }
  | { kind: "list"; items: Argument[]; tuple?: boolean }
  /** A dictionary, map or struct. An entry without a key is spread into it, or fills a struct by position. */
  | { kind: "record"; type: Expr | null; entries: { key: Expr | null; value: Expr }[] }
  | { kind: "function"; def: FunctionDef }
  | { kind: "class"; def: ClassDef }
  | { kind: "choice"; test: Expr; yes: Expr; no: Expr }
  | { kind: "test"; operator: "equals" | "in" | "instance" | "and" | "or"; left: Expr; right: Expr }
  | { kind: "not"; operand: Expr }
  /** A value with the type that the source declares for it. */
  | { kind: "typed"; value: Expr; type: Expr }
  /** The enclosing class's bases, or with `own` the class itself, as seen from the current object. */
  | { kind: "super"; own: boolean }
  /** Statements where an expression stands. Its value is that of `result` after them. */
  | { kind: "sequence"; body: Statement[]; result: Expr }
  /** Anything else: the parts run, and the value is unknown. */
  | { kind: "opaque"; parts: Expr[] };

export interface CallExpr {
  kind: "call";
  callee: Expr;
  args: Argument[];
  line: number;
  /** A Python decorator, applied to its function. */
  decorates?: boolean;
  /** In Go: its result is thrown away. */
  isDiscarded?: boolean;
}

export interface Argument {
  value: Expr;
  name?: string;
  spread?: boolean;
}

export type Statement =
  | { kind: "run"; value: Expr }
  /** Several targets take a tuple apart. `declares` puts a name in the current scope; otherwise it is looked up. */
  | { kind: "assign"; targets: Expr[]; value: Expr; declares: boolean }
  /** A name whose value is worked out when it is first read: an import, or a variable that only has a type yet. */
  | { kind: "defer"; name: string; value: Expr; isConstant?: boolean }
  | { kind: "return" | "yield" | "throw"; value: Expr; line: number }
  | { kind: "if"; test: Expr; yes: Statement[]; no: Statement[] }
  /** With `keyed`, the targets are the key and the item, as in Go. */
  | { kind: "loop"; targets: Expr[]; over: Expr; keyed: boolean; body: Statement[] }
  /** Runs once for each thing that `over` may be, so that one error's status is not paired with another's code. */
  | { kind: "each"; targets: Expr[]; over: Expr; body: Statement[] }
  | { kind: "try"; body: Statement[]; catches: Catch[]; after: Statement[] }
  /** Exceptions of these types end the body and go no further. */
  | { kind: "swallow"; types: Expr; body: Statement[] }
  /** Control goes somewhere that is not followed. */
  | { kind: "jump" }
  | { kind: "block"; body: Statement[] };

export interface Catch {
  /** Empty for a clause that catches everything. */
  types: Expr[];
  name: string;
  body: Statement[];
}

export interface Parameter {
  name: string;
  type?: Expr;
  fallback?: Expr;
  rest?: "items" | "keywords";
  isContext?: boolean;
}

export interface FunctionDef {
  name: string;
  /** A method's first parameter is its receiver, in every language. */
  parameters: Parameter[];
  /** What a method receives when it is read from an object or class. */
  receives: "object" | "class" | "nothing";
  /** Null for an abstract method. It may be lowered only when it is read, since most functions are never called. */
  body: Statement[] | null;
  line: number;
  returns?: Expr;
  /** It serves a request, so a library that is given it does not call it at start-up. */
  isHandler?: boolean;
  /** Runs when it is read, as a Python property does. */
  getter?: boolean;
}

export interface Member {
  name: string;
  value?: Expr;
  type?: Expr;
  /** A field that a constructor fills by position. */
  positional?: boolean;
  /** A Go field whose own members are promoted. */
  embedded?: boolean;
  isConstant?: boolean;
  /** A Go field's tag, and whether the field is a pointer. */
  tag?: string;
  isPointer?: boolean;
  /** The signature of a method of a Go interface. */
  parameters?: Parameter[];
  returns?: Expr;
  line?: number;
}

export interface ClassDef {
  name: string;
  bases: Expr[];
  /** Overloads share a name. */
  members: Member[];
  /** An interface or abstract class: a value of this type is one of its implementations. */
  abstract: boolean;
  /** The type that a named Go type is made of, unless that is a struct or an interface. */
  underlying?: Expr;
  /** The keyword arguments of a Python class. */
  keywords?: Argument[];
  /** Of a generic Python class. */
  typeParameters?: string[];
  line: number;
}

export const CONSTRUCTOR = "<init>";
export const OPAQUE: Expr = { kind: "opaque", parts: [] };

export function literal(value: Literal): Expr {
  return { kind: "literal", value };
}

export function named(name: string): Expr {
  return { kind: "name", name };
}

export function callOf(callee: Expr, values: Expr[], line: number): CallExpr {
  return { kind: "call", callee, args: values.map((value) => ({ value })), line };
}

export function declare(name: string, value: Expr): Statement {
  return { kind: "assign", targets: [named(name)], value, declares: true };
}

/** The arms of a switch as a chain of `if`. An arm without tests is the default. */
export function chainArms(arms: { tests: Expr[]; body: Statement[] }[]): Statement[] {
  let chain = arms.find(({ tests }) => tests.length === 0)?.body ?? [];
  for (const { tests, body } of arms.toReversed()) {
    if (tests.length === 0) continue;
    const test = tests.reduce((left, right) => ({ kind: "test", operator: "or", left, right }));
    chain = [{ kind: "if", test, yes: body, no: chain }];
  }
  return chain;
}

/** A `break` inside a statement of a switch's arm may skip the rest of the arm, its return too. */
export function mayBeSkipped(body: Statement[]): Statement[] {
  return [{ kind: "if", test: OPAQUE, yes: body, no: [] }];
}
