import { construct } from "./classes.js";
import type { Parameter } from "./code.js";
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
  isUnknown,
  lastName,
  listContents,
  NOTHING,
  optionsOf,
  type Single,
  unite,
  type Value,
} from "./values.js";

const MAX_DEPTH = 40;
/** Keeps the work linear where helpers call helpers many times over. */
const MAX_PLAIN_CALLS = 200;

export function callValue(machine: Machine, callee: Value, call: Call): Value {
  const options = optionsOf(callee);
  // Overloads are told apart by the number of their parameters.
  const fitting = options.filter((one) => one.kind !== "closure" || takes(one, call));
  const candidates = fitting.length > 0 ? fitting : options;
  if (candidates.length === 1) return callOne(machine, candidates[0] as Single, call);
  const results: Value[] = [];
  for (const candidate of candidates) {
    machine.inBranch(() => {
      results.push(callOne(machine, candidate, call));
      return false;
    });
  }
  return unite(results);
}

/** Calls a function with nothing known of its arguments but their declared types. */
export function callUnprompted(machine: Machine, callee: Value): Value {
  return callValue(machine, callee, { ...machine.createCall([]), open: true });
}

/** A call of code that cannot be read. It may call the functions that it is given, and change the objects. */
export function callBlindly(machine: Machine, callee: Foreign, call: Call): Foreign {
  if (machine.language.mayAnswer(callee))
    machine.hide(`it calls ${lastName(callee).replace("?", "a value")}, which cannot be followed`);
  const given = [...call.args, ...call.keywords.values()].flatMap(optionsOf);
  const results: Value[] = [];
  for (const one of given) {
    if (one.kind === "instance" || one.kind === "list") one.open = true;
    if (one.kind !== "closure") continue;
    machine.inBranch(() => {
      results.push(callUnprompted(machine, one));
      return false;
    });
  }
  const reachable = isUnknown(callee) ? given.flatMap((one) => listContents(one, 50)) : given;
  const returned = machine.run.startUp ? results.flatMap((result) => listContents(result, 50)) : [];
  for (const one of [...reachable, ...returned]) if (one.kind === "native") one.escape?.(callee);
  return { ...callee, name: `${callee.name}()`, call: { ...call, args: [...call.args, ...results] } };
}

function callOne(machine: Machine, callee: Single, call: Call): Value {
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

function takes({ def, receiver }: Closure, call: Call): boolean {
  const flexible = def.parameters.some(({ rest, fallback }) => rest !== undefined || fallback !== undefined);
  return flexible || call.open || def.parameters.length === call.args.length + call.keywords.size + (receiver ? 1 : 0);
}

function callClosure(machine: Machine, closure: Closure, call: Call): Value {
  const { def } = closure;
  const { run, frames } = machine;
  const args = closure.receiver === undefined ? call.args : [closure.receiver, ...call.args];
  const carriesNative = args.some(({ kind }) => kind === "native");
  const count = (run.callCounts.get(def) ?? 0) + 1;
  run.callCounts.set(def, count);
  const nesting = frames.filter((frame) => frame.closure.def === def && frame.closure.scope === closure.scope).length;
  const tooOften = count > MAX_PLAIN_CALLS * (carriesNative ? 100 : 1);
  if (def.body === null || nesting > 1 || frames.length > MAX_DEPTH || run.stepsLeft < 0 || tooOften) {
    machine.hide(`it calls ${def.name}, which cannot be followed to its end`);
    for (const one of args) if (one.kind === "native") one.escape?.(ANYTHING);
    return ANYTHING;
  }

  machine.reachedFunctions.add(def);
  for (const guard of closure.guards ?? []) run.guards.add(guard);
  const scope = new Scope(closure.scope.file, closure.scope);
  for (const [position, parameter] of def.parameters.entries()) {
    scope.set(parameter.name, bindParameter(machine, closure, parameter, position, { ...call, args }), machine.branch);
  }
  const frame: Frame = {
    closure,
    receiver: def.receives === "nothing" ? frames.at(-1)?.receiver : args[0],
    returns: [],
  };
  frames.push(frame);
  const left = execute(machine, def.body, scope);
  frames.pop();
  if (!left) frame.returns.push({ value: NOTHING, place: { file: scope.file, line: def.line } });
  machine.lastReturns = frame.returns;
  const result = unite(frame.returns.map(({ value }) => value));
  return def.returns === undefined ? result : narrowToType(machine, result, def.returns, closure.scope);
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
  if (given !== undefined) return parameter.type ? narrowToType(machine, given, parameter.type, scope) : given;

  const fallback = parameter.fallback && evaluate(machine, parameter.fallback, scope);
  if (fallback !== undefined && !call.open) return fallback;
  const typed = parameter.type ? standInFor(machine, evaluate(machine, parameter.type, scope)) : ANYTHING;
  return unite([fallback, typed]);
}
