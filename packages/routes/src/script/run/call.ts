import { UNKNOWN } from "../../path-pattern.js";
import { isSamePlace } from "../../sources.js";
import { type CallCode, describeCode } from "../lower/code.js";
import { callGlobal } from "./builtin-globals.js";
import { callBuiltinMethod } from "./builtin-methods.js";
import { callSuper, construct } from "./classes.js";
import { listErrors, runBlock } from "./control.js";
import { evaluate, evaluateList } from "./evaluate.js";
import type { Frame, Machine } from "./machine.js";
import { extendExternal, findMethod, readKey } from "./members.js";
import type { Scope } from "./scope.js";
import {
  DATA,
  either,
  type FunctionValue,
  is,
  isKnownText,
  isPrimitive,
  listOptions,
  listPresent,
  OPAQUE,
  type Site,
  type Value,
} from "./value.js";
import { assign, readVariable } from "./variables.js";

const MAX_DEPTH = 40;
const MAX_REENTRIES = 2;
const LONG_RUN = 300;
const MAX_IDLE_RUNS = 3;
/** The platform's functions whose errors carry no code. */
const FAILS_PLAINLY =
  /^(Array|Boolean|console|Date|(Type|Range)?Error|JSON|Map|Math|Number|Object|parse(Int|Float)|RegExp|(next\/server\.Next)?Response|Set|String)(\(\))?(\.\w+)?$/;

export function evaluateCall(machine: Machine, code: CallCode, scope: Scope): Value {
  const isNew = code.callee.op === "unary" && code.callee.operator === "new";
  const callee = isNew && code.callee.op === "unary" ? code.callee.value : code.callee;
  const site: Site = {
    file: scope.module.file,
    line: code.line,
    get label() {
      return describeCode(callee);
    },
  };
  const readArgs = (): Value[] => {
    const args = evaluateList(machine, code.args, scope);
    machine.place = site;
    return args;
  };
  if (callee.op === "name" && callee.name === "super") return callSuper(machine, scope, readArgs(), site);
  if (callee.op !== "member" || isNew) {
    const target = evaluate(machine, callee, scope);
    return isNew && is(target, "function")
      ? construct(machine, target, readArgs(), site)
      : call(machine, target, readArgs(), site);
  }
  const key = evaluate(machine, callee.key, scope);
  if (callee.object.op === "name" && callee.object.name === "super") {
    const method = findMethod(readVariable(machine, "super", scope), String(key)) ?? OPAQUE;
    return call(machine, method, readArgs(), site, readVariable(machine, "this", scope));
  }
  if (key === "then" || key === "catch" || key === "finally") {
    const { value, thrown, unforeseen } = machine.catching(() => evaluate(machine, callee.object, scope));
    const args = readArgs();
    const [onValue, onError] = key === "catch" ? [undefined, args[0]] : args;
    const result = onValue === undefined ? value : call(machine, onValue, [value], site);
    if (onError === undefined) machine.thrown.push(...thrown);
    // A promise that was kept in a variable threw when it was made.
    const isCall = callee.object.op === "call";
    const rescues =
      onError === undefined
        ? []
        : listErrors(thrown, isCall ? unforeseen : DATA).map((error) =>
            machine.maybe(() => call(machine, onError, [error], site)),
          );
    return either([key === "finally" ? value : result, ...rescues]);
  }
  const holder = evaluate(machine, callee.object, scope);
  const args = readArgs();
  return either(
    listPresent(holder).flatMap((self) => listOptions(key).map((name) => callMethod(machine, self, name, args, site))),
  );
}

export function call(
  machine: Machine,
  callee: Value,
  args: Value[],
  site: Site,
  self?: Value,
  method: string | null = null,
): Value {
  if (is(callee, "either"))
    return either(
      listPresent(callee).map((option) => machine.maybe(() => call(machine, option, args, site, self, method))),
    );
  if (is(callee, "function")) return callFunction(machine, callee, args, site, self);
  if (is(callee, "class")) return construct(machine, callee, args, site);
  if (is(callee, "host") && callee.call !== undefined) {
    machine.effects += 1;
    return callee.call(args, site);
  }
  if (!is(callee, "external") || !FAILS_PLAINLY.test(callee.name)) machine.risks += 1;
  if (is(callee, "external")) {
    for (const library of machine.libraries) {
      const result = library(callee, args, site);
      if (result === null) continue;
      machine.effects += 1;
      return result.value;
    }
    const result = callGlobal(machine, callee, args, site);
    if (result !== null) return result.value;
  }
  return callUnfollowed(machine, callee, args, site, method);
}

export function callFunction(
  machine: Machine,
  callee: FunctionValue,
  given: Value[],
  site: Site,
  self?: Value,
  onReturn?: Frame["onReturn"],
): Value {
  const { code, bound } = callee;
  const args = bound === undefined ? given : [...bound.args, ...given];
  const isWatched = args.some((arg) => is(arg, "host") || (is(arg, "unknown") && arg.watcher !== undefined));
  // Without this, a project whose helpers call each other would take exponential time.
  const isIdle = !isWatched && (machine.idleRuns.get(code) ?? 0) >= MAX_IDLE_RUNS;
  const isTooDeep = machine.stack.length >= MAX_DEPTH;
  if (isIdle || isTooDeep) machine.risks += 1;
  if (isIdle) return OPAQUE;
  if (machine.stack.filter((entry) => entry.code === code && isSamePlace(entry.site, site)).length >= MAX_REENTRIES)
    return DATA;
  if (isTooDeep)
    return callUnfollowed(
      machine,
      OPAQUE,
      args.filter((arg) => !is(arg, "function")),
      site,
      null,
    );

  const { frame, steps, effects } = machine;
  const scope = callee.scope.enter("function");
  machine.called.add(code);
  machine.closures.set(code, null);
  machine.stack.push({ code, site, args });
  machine.frame = { returns: [], exit: null, onReturn };
  if (code.form !== "arrow") {
    machine.declare(scope, "this", bound?.self ?? self ?? OPAQUE);
    machine.declare(scope, "arguments", machine.createArray(args));
  }
  for (const [index, param] of code.params.entries()) {
    assign(machine, param, param.op === "rest" ? machine.createArray(args.slice(index)) : args[index], scope, "block");
  }
  runBlock(machine, code.body, scope);
  const { returns, exit } = machine.frame;
  machine.frame = frame;
  machine.stack.pop();
  const result = either(exit === null ? [...returns, undefined] : returns);
  if (machine.effects === effects && machine.steps - steps > LONG_RUN)
    machine.idleRuns.set(code, (machine.idleRuns.get(code) ?? 0) + 1);
  return result;
}

export function callMethod(machine: Machine, self: Value, key: Value, args: Value[], site: Site): Value {
  const name = isKnownText(key) ? key : UNKNOWN;
  const builtin = callBuiltinMethod(machine, self, name, args, site);
  if (builtin !== null) return builtin.value;
  const method = readKey(machine, self, key);
  // A method of an unknown value keeps the key of that value: `error.code.trim()` is still the code.
  const keepsKey = is(self, "unknown") && self.key !== undefined;
  return call(machine, keepsKey ? self : method, args, site, self, name);
}

/** Whatever is given to such a call may be used in any way, and each function among it may be called. */
function callUnfollowed(machine: Machine, callee: Value, args: Value[], site: Site, method: string | null): Value {
  machine.onUnfollowedCall({ callee, method, args, site });
  const result = is(callee, "external") ? extendExternal(callee, "()", args) : is(callee, "unknown") ? callee : DATA;
  const handOver = (value: Value, depth: number): void => {
    machine.step();
    if (isPrimitive(value)) return;
    if (value.kind === "function") {
      const given = is(result, "external") ? extendExternal(result, ".argument", []) : result;
      machine.maybe(() =>
        callFunction(
          machine,
          value,
          value.code.params.map(() => given),
          site,
        ),
      );
    } else if (value.kind === "host") value.onHandOver?.(site, callee);
    else if (value.kind === "unknown") value.watcher?.onHandOver?.(value.key);
    else if (value.kind === "either") for (const option of value.options) handOver(option, depth);
    // An empty object is given to be filled.
    else if (value.kind === "object" && value.props.size === 0) value.rest ??= DATA;
    else if (depth > 0 && value.kind === "array") for (const item of value.items) handOver(item, depth - 1);
    else if (depth > 0 && value.kind === "object") for (const item of value.props.values()) handOver(item, depth - 1);
  };
  for (const arg of args) handOver(arg, 1);
  return result;
}
