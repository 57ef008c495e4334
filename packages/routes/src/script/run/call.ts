import { UNKNOWN } from "../../path-pattern.js";
import { isSamePlace } from "../../sources.js";
import { type CallCode, type Code, describeCode, type FunctionCode, listCode } from "../lower/code.js";
import { OUT_OF_STEPS } from "./budget.js";
import { callGlobal } from "./builtin-globals.js";
import { callBuiltinMethod } from "./builtin-methods.js";
import { callSuper, construct } from "./classes.js";
import { listErrors, runBlock } from "./control.js";
import { applyType, evaluate, evaluateList } from "./evaluate.js";
import type { Frame, Machine } from "./machine.js";
import { extendExternal, findMethod, readKey } from "./members.js";
import { attachShape, forgetFields, guessResult } from "./result-types.js";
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
/** The platform's functions whose errors carry no code. */
const FAILS_PLAINLY =
  /^(Array|Boolean|console|Date|(Type|Range)?Error|JSON|Map|Math|Number|Object|parse(Int|Float)|RegExp|(next\/server\.Next)?Response|Set|String)(\(\))?(\.\w+)?$/;

const namesByCode = new WeakMap<FunctionCode, string[]>();

/** Its label is worked out only for a message. */
class CallSite implements Site {
  readonly #callee: Code;

  constructor(
    readonly file: string,
    readonly line: number,
    callee: Code,
  ) {
    this.#callee = callee;
  }

  get label(): string {
    return describeCode(this.#callee);
  }
}

export function evaluateCall(machine: Machine, code: CallCode, scope: Scope): Value {
  const isNew = code.callee.op === "unary" && code.callee.operator === "new";
  const callee = isNew && code.callee.op === "unary" ? code.callee.value : code.callee;
  const site = new CallSite(scope.module.file, code.line, callee);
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
  if (holder && !is(holder, "either") && !is(key, "either")) return callMethod(machine, holder, key, args, site);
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
    machine.budget.effects += 1;
    return callee.call(args, site);
  }
  if (!is(callee, "external") || !FAILS_PLAINLY.test(callee.name)) machine.risks += 1;
  if (is(callee, "external")) {
    for (const library of machine.libraries) {
      const result = library(callee, args, site);
      if (result === null) continue;
      machine.budget.effects += 1;
      return result.value;
    }
    const result = callGlobal(machine, callee, args, site);
    if (result !== null) return result.value;
  }
  return machine.describeResult(
    { callee, method, args, site, self },
    callUnfollowed(machine, callee, args, site, method),
  );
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
  const hasHost = args.some((arg) => is(arg, "host")) || listCaptured(machine, callee, args).length > 0;
  const isWatched = hasHost || args.some((arg) => is(arg, "unknown") && arg.watcher !== undefined);
  const verdict = machine.budget.judge(code);
  if (verdict === "idle" && !isWatched) {
    machine.risks += 1;
    return OPAQUE;
  }
  if (machine.stack.filter((entry) => entry.code === code && isSamePlace(entry.site, site)).length >= MAX_REENTRIES)
    return DATA;
  if (verdict === "spent" || machine.stack.length >= MAX_DEPTH) return giveUp(machine, callee, args, site, self);

  const { frame, thrown } = machine;
  const [depth, thrownBefore] = [machine.stack.length, thrown.length];
  const isWanted = depth === machine.rootDepth || machine.isWanted(callee) || hasHost;
  machine.called.add(code);
  machine.closures.set(code, null);
  machine.stack.push({ code, site, args });
  machine.frame = { returns: [], exit: null, onReturn };
  let result: { value: Value } | undefined;
  try {
    result = { value: machine.budget.runCall(code, isWanted, () => runFunction(machine, callee, args, self)) };
  } catch (error) {
    if (error !== OUT_OF_STEPS) throw error;
  }
  machine.frame = frame;
  machine.thrown = thrown;
  machine.stack.length = depth;
  if (code.isAsync) for (const error of thrown.slice(thrownBefore)) error.way ??= "rejected";
  return result === undefined
    ? giveUp(machine, callee, args, site, self)
    : applyType(machine, result.value, code.returns, callee.scope);
}

function runFunction(
  machine: Machine,
  { code, bound, scope: outer }: FunctionValue,
  args: Value[],
  self: Value,
): Value {
  const scope = outer.enter("function");
  if (code.form !== "arrow") {
    machine.declare(scope, "this", bound?.self ?? self ?? OPAQUE);
    machine.declare(scope, "arguments", machine.createArray(args));
  }
  for (const [index, param] of code.params.entries()) {
    assign(machine, param, param.op === "rest" ? machine.createArray(args.slice(index)) : args[index], scope, "block");
  }
  runBlock(machine, code.body, scope);
  const { returns, exit } = machine.frame;
  return either(exit === null ? [...returns, undefined] : returns);
}

/** The call counts as one whose code cannot be read. What it was to fill may have more in it than was seen. */
function giveUp(machine: Machine, callee: FunctionValue, args: Value[], site: Site, self: Value): Value {
  machine.risks += 1;
  machine.onGaveUp(callee, site);
  for (const value of [self, ...args]) {
    if (is(value, "object") && value.run === machine.run) value.rest ??= OPAQUE;
    else if (is(value, "array") && value.run === machine.run && value.items.at(-1) !== OPAQUE) value.items.push(OPAQUE);
  }
  const given: Value[] = args.filter((arg) => is(arg, "host") || is(arg, "unknown"));
  given.push(...listCaptured(machine, callee, args));
  return applyType(machine, callUnfollowed(machine, OPAQUE, given, site, null), callee.code.returns, callee.scope);
}

/** The request and the response, where a function has them from the handler around it, or among its options. */
function listCaptured(machine: Machine, { code, scope, run }: FunctionValue, args: Value[]): Value[] {
  if (machine.blindCalls === null) return [];
  const options = args.flatMap((arg) => (is(arg, "object") && arg.run === machine.run ? [...arg.props.values()] : []));
  const hosts = options.filter((option) => is(option, "host") && option.call === undefined);
  if (run !== machine.run) return hosts;
  const names = namesByCode.get(code) ?? [...new Set(listCode(code.body, "name").map(({ name }) => name))];
  namesByCode.set(code, names);
  const variables = names.flatMap((name) => scope.find(name) ?? []).filter((variable) => variable.run === run);
  return [...hosts, ...variables.map(({ value }) => value).filter((value) => is(value, "host"))];
}

export function callMethod(machine: Machine, self: Value, key: Value, args: Value[], site: Site): Value {
  const name = isKnownText(key) ? key : UNKNOWN;
  machine.budget.step();
  const builtin = callBuiltinMethod(machine, self, name, args, site);
  if (builtin !== null) return builtin.value;
  if (name === "forEach") forgetFields(self, null);
  const method = readKey(machine, self, key);
  // A method of an unknown value keeps the key of that value: `error.code.trim()` is still the code.
  const keepsKey = is(self, "unknown") && self.key !== undefined;
  const callee = keepsKey ? { ...self, text: undefined, part: undefined } : method;
  const result = call(machine, callee, args, site, self, name);
  const shape = is(self, "unknown") ? guessResult(`.${name}()`) : undefined;
  const isDescribed = is(result, "unknown") && result !== callee && result.shape !== undefined;
  return is(self, "unknown") && !isDescribed && (shape ?? self.shape) !== undefined
    ? attachShape(result, () => shape)
    : result;
}

/** Whatever is given to such a call may be used in any way, and each function among it may be called. */
function callUnfollowed(machine: Machine, callee: Value, args: Value[], site: Site, method: string | null): Value {
  machine.onUnfollowedCall({ callee, method, args, site });
  const result = is(callee, "external")
    ? extendExternal(callee, "()", args, site)
    : is(callee, "unknown")
      ? callee
      : DATA;
  const handOver = (value: Value, depth: number): void => {
    machine.budget.step();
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
