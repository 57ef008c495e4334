// A Java type as a class of the interpreter's, with the constructors that the compiler and Lombok write.
import {
  type ClassDef,
  CONSTRUCTOR,
  callOf,
  type Expr,
  type FunctionDef,
  type Member,
  named,
  OPAQUE,
  type Parameter,
  type Statement,
} from "../../interpreter/code.js";
import type { Field, JavaType, Method, Variable } from "./declarations.js";
import { callConstructor, lowerType, nameMethod, STAND_IN } from "./lower-expression.js";

const THIS: Parameter = { name: "this" };
const MOST_VARIADIC_ARGUMENTS = 8;

export interface LoweredClass {
  def: ClassDef;
  functions: Map<Method, FunctionDef>;
}

/** With `isGenerated`, a tool writes the abstract methods, and they throw none of the project's exceptions. */
export function lowerClass(type: JavaType, isGenerated: boolean): LoweredClass {
  const functions = new Map(type.methods.map((method) => [method, lowerMethod(method, isGenerated)]));
  const methods = [...functions].flatMap(([{ name, parameters, isVariadic }, def]): Member[] => {
    const value: Expr = { kind: "function", def };
    if (name === "new") return [{ name: CONSTRUCTOR, value }];
    const counts = isVariadic ? Array.from({ length: MOST_VARIADIC_ARGUMENTS }, (_, more) => more - 1) : [0];
    return counts.map((more) => ({ name: nameMethod(name, parameters.length + more), value }));
  });
  const implied = listImpliedConstructors(type).map((fields): Member => {
    const body = [...beginConstructor(type, []), ...fields.map(copyParameter)];
    const def: FunctionDef = {
      name: type.name,
      parameters: [THIS, ...fields.map(lowerParameter)],
      receives: "object",
      body,
      line: type.line,
    };
    return { name: CONSTRUCTOR, value: { kind: "function", def } };
  });
  const def: ClassDef = {
    name: type.name,
    bases: type.parents.map(({ name }) => named(name)),
    members: [...type.fields.map(lowerField), ...methods, ...implied],
    abstract: type.isAbstract,
    line: type.line,
  };
  return { def, functions };
}

export function listInstanceFields({ fields }: JavaType): Field[] {
  return fields.filter(({ modifiers }) => !modifiers.includes("static"));
}

/** Only a final field is sure to hold what it was given. */
function lowerField({ name, type: declared, modifiers, value, line }: Field): Member {
  const type = lowerType(declared.name) ?? OPAQUE;
  if (modifiers.includes("final") && value !== undefined)
    return { name, value: { kind: "typed", value, type }, isConstant: true };
  return modifiers.includes("static") ? { name, value: callOf(named(STAND_IN), [type], line) } : { name, type };
}

function lowerParameter({ name, type }: Variable): Parameter {
  return { name, type: lowerType(type.name) };
}

function lowerMethod(method: Method, isGenerated: boolean): FunctionDef {
  const { name, owner, line } = method;
  const isStatic = method.modifiers.includes("static");
  const parameters = method.parameters.map(lowerParameter);
  if (method.isVariadic) parameters.push({ name: parameters.pop()?.name ?? "", rest: "items" });
  const returns = lowerType(method.returnType.name);
  let { body } = method;
  if (body === null && isGenerated)
    body = [{ kind: "return", value: callOf(named(STAND_IN), [returns ?? OPAQUE], line), line }];
  if (body !== null && name === "new")
    body = [...beginConstructor(owner, body), ...(method.isCompact ? method.parameters.map(copyParameter) : [])];
  return {
    name: `${owner.name}.${name}()`,
    parameters: isStatic ? parameters : [THIS, ...parameters],
    receives: isStatic ? "nothing" : "object",
    body,
    returns,
    line,
  };
}

/** The call of the superclass's constructor, the fields' initial values, and then the body. */
function beginConstructor(type: JavaType, body: Statement[]): Statement[] {
  const [first] = body;
  const callee = first?.kind === "run" && first.value.kind === "call" ? first.value.callee : undefined;
  const called = callee?.kind === "member" && callee.name === CONSTRUCTOR ? callee.object : undefined;
  if (called?.kind === "super" && called.own) return body;
  const implied: Statement[] = type.hasSuperclass
    ? [{ kind: "run", value: callConstructor(false, [], type.line) }]
    : [];
  const initial = listInstanceFields(type).flatMap(({ name, value }) => (value ? [setField(name, value)] : []));
  return called === undefined ? [...implied, ...initial, ...body] : [...body.slice(0, 1), ...initial, ...body.slice(1)];
}

function listImpliedConstructors(type: JavaType): Field[][] {
  if (type.kind === "interface") return [];
  const has = (name: RegExp): boolean => type.annotations.some((annotation) => name.test(annotation.name));
  const written = type.methods.filter(({ name }) => name === "new");
  const open = listInstanceFields(type).filter(({ modifiers, value }) => !(modifiers.includes("final") && value));
  const required = open.filter(
    ({ modifiers, annotations }) => modifiers.includes("final") || annotations.some(({ name }) => name === "NonNull"),
  );
  const implied = [
    ...(type.kind === "record" || has(/^(AllArgsConstructor|Value|Builder)$/) ? [open] : []),
    ...(has(/^(RequiredArgsConstructor|Data)$/) ? [required] : []),
    ...(has(/^NoArgsConstructor$/) || written.length === 0 ? [[]] : []),
  ];
  const sign = (variables: Variable[]): string => variables.map((one) => one.type.name).join();
  return implied.filter((fields) => written.every(({ parameters }) => sign(parameters) !== sign(fields)));
}

function copyParameter({ name }: Variable): Statement {
  return setField(name, named(name));
}

function setField(name: string, value: Expr): Statement {
  return { kind: "assign", targets: [{ kind: "member", object: named("this"), name }], value, declares: false };
}
