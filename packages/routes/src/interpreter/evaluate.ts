import { UNKNOWN } from "../route.js";
import { callValue } from "./calls.js";
import { createClass, readSuper } from "./classes.js";
import type { Argument, CallExpr, Expr } from "./code.js";
import { decide, evaluateTest } from "./conditions.js";
import { execute } from "./execute.js";
import type { Machine } from "./machine.js";
import { findMember, readIndex, readMember } from "./members.js";
import { createRecord } from "./records.js";
import type { Scope } from "./scope.js";
import { narrowToType } from "./types.js";
import {
  ANYTHING,
  type Call,
  concatenate,
  foreign,
  isNothing,
  joinLists,
  loosen,
  MAX_ITEMS,
  optionsOf,
  unite,
  type Value,
} from "./values.js";

export function evaluate(machine: Machine, expr: Expr, scope: Scope): Value {
  machine.run.steps += 1;
  switch (expr.kind) {
    case "literal":
      return { kind: "constant", value: expr.value, firm: "until-stored" };
    case "name":
      return lookUp(machine, expr.name, scope);
    case "member":
      return readMember(machine, evaluate(machine, expr.object, scope), expr.name);
    case "call":
      return evaluateCall(machine, expr, scope);
    default:
      return evaluateOther(machine, expr, scope);
  }
}

function evaluateOther(
  machine: Machine,
  expr: Exclude<Expr, { kind: "literal" | "name" | "member" | "call" }>,
  scope: Scope,
): Value {
  const value = (inner: Expr): Value => evaluate(machine, inner, scope);
  switch (expr.kind) {
    case "index":
      return readIndex(machine, value(expr.object), value(expr.index));
    case "concat":
      return add(expr.parts.map(value));
    case "list": {
      const { args, open } = evaluateArguments(machine, expr.items, scope);
      return { kind: "list", items: args.map(loosen), open, tuple: expr.tuple };
    }
    case "record":
      return createRecord(machine, expr, scope);
    case "function":
      return { kind: "closure", def: expr.def, scope, owner: scope.owner ?? machine.frames.at(-1)?.closure.owner };
    case "class":
      return createClass(machine, expr.def, scope);
    case "choice": {
      const truth = decide(value(expr.test));
      return truth === null ? unite([value(expr.yes), value(expr.no)]) : value(truth ? expr.yes : expr.no);
    }
    case "test":
    case "not":
      return evaluateTest(machine, expr, scope);
    case "typed": {
      const [given, { assertType }] = [value(expr.value), machine.language];
      if (assertType && given.kind === "native") return assertType(given, value(expr.type));
      return narrowToType(machine, given, expr.type, scope);
    }
    case "super":
      return readSuper(machine, expr.own);
    case "sequence":
      execute(machine, expr.body, scope);
      return value(expr.result);
    case "opaque":
      expr.parts.forEach(value);
      return ANYTHING;
  }
}

export function lookUp(machine: Machine, name: string, start: Scope): Value {
  const { implicitThis, builtins } = machine.language;
  for (let scope: Scope | null = start; scope !== null; scope = scope.parent) {
    let found: Value | undefined;
    if (scope.owner === undefined || (scope === start && !implicitThis)) {
      found = scope.get(name);
    } else if (implicitThis) {
      const [self] = optionsOf(start.find("this")?.get("this"));
      found = (self && findMember(machine, self, name)) ?? findMember(machine, scope.owner, name);
    }
    if (found !== undefined) return found;
  }
  return foreign(builtins + name);
}

function evaluateCall(machine: Machine, expr: CallExpr, scope: Scope): Value {
  const callee = evaluate(machine, expr.callee, scope);
  const call = evaluateArguments(machine, expr.args, scope);
  call.place = { file: scope.file, line: expr.line };
  call.site = { expr, scope };
  machine.place = call.place;
  if (machine.run.startUp) machine.reachedLines.add(`${scope.file}:${expr.line}`);
  return callValue(machine, callee, call);
}

function evaluateArguments(machine: Machine, args: Argument[], scope: Scope): Call {
  const call = machine.createCall([]);
  for (const { value: expr, name, spread } of args) {
    const given = evaluate(machine, expr, scope);
    const value = (spread && machine.language.spreadsIntoRest && findFullest(given)) || given;
    if (name !== undefined) call.keywords.set(name, value);
    else if (!spread) call.args.push(value);
    else if (value.kind === "list") call.args.push(...value.items.slice(0, MAX_ITEMS - call.args.length));
    else if (value.kind === "instance") call.keywords = new Map([...call.keywords, ...value.fields]);
    if (spread && (!("open" in value) || value.open || call.args.length >= MAX_ITEMS)) call.open = true;
  }
  machine.run.steps += call.args.length >> 3;
  return call;
}

/** Of the lists that appending under conditions gives, the one that has the items of all. */
function findFullest(value: Value): Value | undefined {
  const lists = optionsOf(value).filter((one) => !isNothing(one));
  const holds = (all: Value[], one: Value): boolean =>
    one.kind === "list" && !one.open && one.items.every((item) => all.includes(item));
  return lists.length < 2
    ? undefined
    : lists.find((one) => one.kind === "list" && lists.every((other) => holds(one.items, other)));
}

function add(parts: Value[]): Value {
  const options = parts.flatMap(optionsOf);
  if (options.some(({ kind }) => kind === "list")) return joinLists(parts);
  const isText = options.some(
    (one) => one.kind === "constant" && typeof one.value === "string" && one.value !== UNKNOWN,
  );
  return isText ? concatenate(parts) : ANYTHING;
}
