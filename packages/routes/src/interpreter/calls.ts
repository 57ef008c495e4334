import { formatPlace } from "../sources.js";
import { MAX_DEPTH, spendOnCall } from "./budget.js";
import { construct } from "./classes.js";
import type { Parameter } from "./code.js";
import { COSTLY_STEPS } from "./costly-calls.js";
import { evaluate } from "./evaluate.js";
import { execute } from "./execute.js";
import type { Frame, Machine } from "./machine.js";
import { findMember } from "./members.js";
import { Scope } from "./scope.js";
import { narrowToType, standInFor } from "./types.js";
import {
  ANYTHING,
  type Call,
  type Closure,
  type Foreign,
  holdsNative,
  isUnknown,
  lastName,
  listContents,
  NOTHING,
  optionsOf,
  type Single,
  unite,
  type Value,
} from "./values.js";
import { listUnsteady } from "./variables.js";

export const PLAIN_CONTEXT: Foreign = { kind: "foreign", name: "context.Context()" };

export function callValue(machine: Machine, callee: Value, call: Call): Value {
  if (callee.kind !== "union") return callOne(machine, callee, call);
  const candidates = chooseOverloads(machine, callee.options, call);
  if (candidates.length === 1) return callOne(machine, candidates[0] as Single, call);
  if (candidates.length === 0) return callee;
  machine.run.steps += candidates.length;
  const results: Value[] = [];
  machine.inEither(
    candidates.map((candidate) => () => {
      results.push(callOne(machine, candidate, call));
      return false;
    }),
  );
  return unite(results);
}

/** Calls a function with nothing known of its arguments but their declared types. */
export function callUnprompted(machine: Machine, callee: Value): Value {
  return callValue(machine, callee, { ...machine.createCall([]), open: true });
}

/** A call of code that cannot be read. It may call the functions that it is given, and change the objects. */
export function callBlindly(machine: Machine, callee: Foreign, call: Call): Foreign {
  if (machine.language.mayRespond(callee))
    machine.hide(`it calls ${lastName(callee).replace("?", "a value")}, which cannot be followed`);
  const result: Foreign = { kind: "foreign", receiver: callee.receiver, name: `${callee.name}()`, call };
  const isInert = (one: Value): boolean => one.kind === "constant" || (one.kind === "foreign" && !isUnknown(callee));
  if (call.keywords.size === 0 && call.args.every(isInert)) return result;
  const given = [...call.args, ...call.keywords.values()].flatMap(optionsOf);
  const results: Value[] = [];
  for (const one of given) {
    if (one.kind === "instance" || one.kind === "list") one.open = true;
    if (one.kind !== "closure" || (one.def.isHandler && machine.run.startUp)) continue;
    machine.inBranch(() => {
      results.push(callUnprompted(machine, one));
      return false;
    });
  }
  const reachable = isUnknown(callee) ? given.flatMap((one) => listContents(one, 50)) : given;
  const returned = machine.run.startUp ? results.flatMap((result) => listContents(result, 50)) : [];
  for (const one of [...reachable, ...returned]) if (one.kind === "native") one.escape?.(callee);
  return { ...result, call: { ...call, args: [...call.args, ...results] } };
}

function callOne(machine: Machine, callee: Single, call: Call): Value {
  machine.run.steps += 1;
  switch (callee.kind) {
    case "closure":
      return callClosure(machine, callee, call);
    case "class":
      return construct(machine, callee, call);
    case "foreign":
      return machine.language.callForeign(callee, call) ?? callBlindly(machine, callee, call);
    case "native":
      return callee.call?.(call) ?? callBlindly(machine, ANYTHING, call);
    case "instance":
      return callValue(machine, findMember(machine, callee, "__call__") ?? callee.base ?? ANYTHING, call);
    default:
      // A variable that is still null here is given its function somewhere else.
      return callBlindly(machine, ANYTHING, call);
  }
}

function chooseOverloads(machine: Machine, options: Single[], call: Call): Single[] {
  const narrow = (from: Single[], fits: (closure: Closure) => boolean): Single[] => {
    const fitting = from.filter((one) => one.kind !== "closure" || fits(one));
    return fitting.length > 0 ? fitting : from;
  };
  const byCount = narrow(options, (one) => takes(one, call));
  return byCount.length < 2 ? byCount : narrow(byCount, (one) => machine.language.accepts?.(one, call) ?? true);
}

function takes({ def, receiver }: Closure, call: Call): boolean {
  const flexible = def.parameters.some(({ rest, fallback }) => rest !== undefined || fallback !== undefined);
  return flexible || call.open || def.parameters.length === call.args.length + call.keywords.size + (receiver ? 1 : 0);
}

function callClosure(machine: Machine, closure: Closure, given: Call): Value {
  const { def } = closure;
  const { run, frames, language } = machine;
  const args = closure.receiver === undefined ? given.args : [closure.receiver, ...given.args];
  const call = { ...given, args: hideFromContexts(args, def.parameters) };
  let nesting = 0;
  for (const frame of frames) if (frame.closure.def === def && frame.closure.scope === closure.scope) nesting += 1;
  const weight = language.weigh?.(closure, call) ?? "central";
  const skip = (reason: string): Value => skipCall(machine, closure, call, reason, weight === "central");
  if (nesting > 1) return skip("calls itself");
  const cut = (reason: string): Value => {
    run.cuts += 1;
    if (run.startUp) language.onCut?.(closure, `${def.name} ${reason}`, call);
    return skip(reason);
  };
  const costlyCalls = machine.findCostlyCalls(weight);
  const earlier = costlyCalls?.find(def, call);
  if (earlier !== undefined) {
    run.thrown.push(...earlier.thrown);
    run.hidden ??= earlier.hidden;
    for (const guard of earlier.guards) run.guards.add(guard);
    return earlier.result;
  }
  const { states, steps, stepsAside, hidden, cuts } = run;
  const [depth, thrownBefore] = [frames.length, run.thrown.length];
  run.hidden = null;
  try {
    if (def.body === null) return skip("has no body here");
    const result = depth < MAX_DEPTH && spendOnCall(run, weight, () => enterClosure(machine, closure, call));
    if (!result) return cut("lies beyond the limit of how much code is followed");
    const isCostly = run.steps - steps + stepsAside - run.stepsAside > COSTLY_STEPS;
    if (costlyCalls === undefined || !isCostly || run.isGuessing) return result;
    if (costlyCalls !== machine.costlyServices) {
      // In another request it may give something else.
      const other = run.startUp ? undefined : narrowToType(machine, ANYTHING, def.returns, closure.scope);
      costlyCalls.note(def, call, { result: unite([result, other]), thrown: [], hidden: null, guards: new Set() });
    } else if (run.cuts === cuts) {
      const thrown = run.thrown.slice(thrownBefore);
      costlyCalls.note(def, call, { result, thrown, hidden: run.hidden, guards: new Set(run.guards) });
    }
    return result;
  } catch (error) {
    run.states = states;
    frames.length = depth;
    return cut(`could not be followed (${error instanceof Error ? error.message : error})`);
  } finally {
    run.hidden = hidden ?? run.hidden;
  }
}

/** A framework's context that is passed as Go's `context.Context` no longer gives access to the response. */
export function hideFromContexts(args: Value[], parameters: Parameter[]): Value[] {
  if (!args.some(({ kind }) => kind === "native")) return args;
  return args.map((value, at) => (parameters[at]?.isContext && value.kind === "native" ? PLAIN_CONTEXT : value));
}

function enterClosure(machine: Machine, closure: Closure, call: Call): Value {
  const { def } = closure;
  const { run, frames, language } = machine;
  if (run.startUp) machine.reachedFunctions.add(def);
  for (const guard of closure.guards ?? []) run.guards.add(guard);
  const scope = new Scope(closure.scope.file, closure.scope);
  scope.isSteady = (name) => !listUnsteady(def, language.blockScopes).has(name);
  for (const [position, parameter] of def.parameters.entries())
    scope.set(parameter.name, bindParameter(machine, closure, parameter, position, call), machine.branch);
  const receiver = def.receives === "nothing" ? frames.at(-1)?.receiver : call.args[0];
  const frame: Frame = { closure, receiver, returns: [], exits: [] };
  frames.push(frame);
  const left = execute(machine, def.body ?? [], scope);
  frames.pop();
  if (!left) frame.returns.push({ value: NOTHING, place: { file: scope.file, line: def.line } });
  // A function that only throws leaves the states as they were: the code after the call is followed all the same.
  if (frame.exits.length > 0) run.states = [...new Set([...frame.exits, ...(left ? [] : run.states)])];
  const result = narrowToType(machine, unite(frame.returns.map(({ value }) => value)), def.returns, closure.scope);
  machine.lastReturns = frame.returns;
  return result;
}

/** Only the declared type of its result is known, and it may have done anything with what it was given. */
function skipCall(machine: Machine, { def, scope }: Closure, call: Call, reason: string, isCentral: boolean): Value {
  const given = [...call.args, ...call.keywords.values()];
  const reachable = isCentral ? given.flatMap((one) => listContents(one, 20)) : [];
  const takesFunction = given.flatMap(optionsOf).some((one) => one.kind === "closure" && holdsNative(one));
  if (machine.language.mayRespond(ANYTHING) || takesFunction || scope.seesNative)
    machine.hide(`it calls ${def.name} at ${formatPlace(call.place)}, which ${reason}`);
  for (const one of reachable) if (one.kind === "native") one.escape?.({ kind: "foreign", name: `?.${def.name}` });
  for (const one of given.flatMap(optionsOf)) if (one.kind === "instance" || one.kind === "list") one.open = true;
  machine.lastReturns = [];
  return narrowToType(machine, ANYTHING, def.returns, scope);
}

function bindParameter(machine: Machine, closure: Closure, parameter: Parameter, position: number, call: Call): Value {
  const { def, scope } = closure;
  if (parameter.rest === "items") return { kind: "list", items: call.args.slice(position), open: call.open };
  if (parameter.rest === "keywords") {
    const others = [...call.keywords].filter(([key]) => !def.parameters.some(({ name }) => name === key));
    return { ...machine.createInstance(null, others), open: call.open };
  }
  const byPosition = def.parameters.slice(0, position).some(({ rest }) => rest) ? undefined : call.args[position];
  const given = call.keywords.get(parameter.name) ?? byPosition;
  if (given !== undefined) return narrowToType(machine, given, parameter.type, scope);

  const fallback = parameter.fallback && evaluate(machine, parameter.fallback, scope);
  if (fallback !== undefined && !call.open) return fallback;
  const typed = parameter.type ? standInFor(machine, evaluate(machine, parameter.type, scope)) : ANYTHING;
  return unite([fallback, typed]);
}
