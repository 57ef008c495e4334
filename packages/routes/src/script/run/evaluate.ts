import type { Code, Entry, FunctionCode } from "../lower/code.js";
import type { TypeCode } from "../lower/lower-type.js";
import { evaluateCall } from "./call.js";
import { createClass } from "./classes.js";
import { runBlock, runIf, runLoop, runSwitch, runTry } from "./control.js";
import type { Machine } from "./machine.js";
import { copyProps, readKey, writeKey } from "./members.js";
import { concatenate, evaluateBinary, evaluateUnary } from "./operators.js";
import { attachShape, forgetFields } from "./result-types.js";
import type { Scope } from "./scope.js";
import {
  DATA,
  either,
  type FunctionValue,
  is,
  listOptions,
  listPresent,
  mayReject,
  OPAQUE,
  type Value,
} from "./value.js";
import { assign, readVariable } from "./variables.js";

const MAX_ITEMS = 10_000;

export function evaluate(machine: Machine, code: Code, scope: Scope): Value {
  machine.budget.step();
  switch (code.op) {
    case "constant":
      return code.value;
    case "name":
      return readVariable(machine, code.name, scope);
    case "template":
      return concatenate(evaluateList(machine, code.parts, scope));
    case "binary":
      return evaluateBinary(machine, code, scope);
    case "unary":
      if (code.operator === "await") return evaluateAwait(machine, code.value, scope);
      if (code.operator === "delete" && code.value.op === "member") assign(machine, code.value, undefined, scope, null);
      return evaluateUnary(code.operator, evaluate(machine, code.value, scope));
    case "member":
      return readKey(machine, evaluate(machine, code.object, scope), evaluate(machine, code.key, scope));
    case "call":
      return evaluateCall(machine, code, scope);
    case "object":
      return evaluateObject(machine, code.entries, scope);
    case "array":
      return machine.createArray(evaluateList(machine, code.items, scope));
    case "function":
      return createClosure(machine, code, scope);
    case "class":
      return createClass(machine, code, scope);
    case "typed":
      return applyType(machine, evaluate(machine, code.value, scope), code.type, scope);
    case "spread":
      return DATA;
    case "other":
      // Such as JSX, which shows what it is given.
      for (const part of evaluateList(machine, code.parts, scope).flatMap(listOptions))
        if (is(part, "unknown")) part.watcher?.onHandOver?.(part.key);
      return DATA;
    case "assign": {
      const value = evaluate(machine, code.value, scope);
      if (code.line !== undefined) machine.place = { file: scope.module.file, line: code.line };
      assign(machine, code.target, value, scope, code.declares);
      return value;
    }
    case "block":
      return runBlock(machine, code.body, scope.enter("block"));
    case "if":
      return runIf(machine, code, scope);
    case "switch":
      return runSwitch(machine, code, scope);
    case "loop":
      return runLoop(machine, code, scope);
    case "try":
      return runTry(machine, code, scope);
    case "return":
    case "throw":
      return leaveFunction(machine, code, scope);
    case "break":
      machine.frame.exit = "break";
      return undefined;
  }
}

export function evaluateList(machine: Machine, codes: Code[], scope: Scope): Value[] {
  const values: Value[] = [];
  for (const code of codes) {
    if (code.op !== "spread") values.push(evaluate(machine, code, scope));
    else {
      const lists = evaluate(machine, code.value, scope);
      const items = listPresent(lists).flatMap((list) => listItems(machine, list));
      if (machine.onMaybeListed && is(lists, "either")) items.forEach(machine.onMaybeListed);
      values.push(...(items.length > MAX_ITEMS ? [OPAQUE] : items));
    }
  }
  if (machine.onMaybeListed && machine.branch.conditions > 0) values.forEach(machine.onMaybeListed);
  return values;
}

/** What a loop over the value would meet. One unknown item stands for any number. */
export function listItems(machine: Machine, list: Value): Value[] {
  if (is(list, "either")) return listPresent(list).flatMap((option) => listItems(machine, option));
  // The loop may change the items, and what is declared of the list does not hold for one of them.
  forgetFields(list, null);
  if (is(list, "unknown")) return [list.shape === undefined ? list : { ...list, shape: undefined }];
  if (!is(list, "array")) return [DATA];
  return list.items.length === 0 && list.run !== machine.run ? [DATA] : [...list.items];
}

export function applyType({ readType }: Machine, value: Value, type: TypeCode | undefined, { module }: Scope): Value {
  if (type === undefined || readType === undefined || type.is === "unknown") return value;
  return attachShape(value, (former) => {
    const shape = readType(type, module.file);
    // `any`, or a type from a package, takes nothing away.
    return shape.types === undefined ? (former?.() ?? shape) : shape;
  });
}

export function createClosure(machine: Machine, code: FunctionCode, scope: Scope): FunctionValue {
  const closure: FunctionValue = { kind: "function", code, scope, run: machine.run };
  if (!machine.closures.has(code)) machine.closures.set(code, closure);
  return closure;
}

function evaluateAwait(machine: Machine, code: Code, scope: Scope): Value {
  const value = evaluate(machine, code, scope);
  // A promise that was made earlier fails here.
  if (code.op !== "call" || mayReject(value)) machine.risks += 1;
  return value;
}

function evaluateObject(machine: Machine, entries: Entry[], scope: Scope): Value {
  const object = machine.createObject();
  for (const entry of entries) {
    const value = evaluate(machine, entry.value, scope);
    if (entry.key === null) copyProps(machine, object, value);
    else writeKey(machine, object, evaluate(machine, entry.key, scope), value);
    if (is(value, "function") && value.code === entry.value && value.code.form !== "arrow") value.owner = object;
  }
  return object;
}

function leaveFunction(machine: Machine, code: Extract<Code, { op: "return" | "throw" }>, scope: Scope): Value {
  const place = { file: scope.module.file, line: code.line };
  const value = evaluate(machine, code.value, scope);
  if (code.op === "throw") {
    for (const option of listOptions(value)) {
      if (is(option, "unknown")) option.watcher?.onThrow?.(option.key);
      machine.raise(option, place);
    }
  } else {
    machine.frame.returns.push(value);
    machine.frame.onReturn?.(value, place);
  }
  machine.frame.exit = "return";
  return either([]);
}
