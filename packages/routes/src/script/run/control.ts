import type { Code } from "../lower/code.js";
import { evaluate, listItems } from "./evaluate.js";
import type { Machine } from "./machine.js";
import { compare, decide } from "./operators.js";
import type { Scope, Variable } from "./scope.js";
import { anyEntry, either, is, listOptions, type Value } from "./value.js";
import { assign, writeVariable } from "./variables.js";

type CodeOf<Op extends Code["op"]> = Extract<Code, { op: Op }>;

const TABLE_SIZE = 5;

export function runBlock(machine: Machine, body: Code[], scope: Scope): undefined {
  for (const code of body) {
    evaluate(machine, code, scope);
    if (machine.frame.exit !== null) return;
  }
}

export function runIf(machine: Machine, { test, yes, no }: CodeOf<"if">, scope: Scope): Value {
  const verdict = decide(evaluate(machine, test, scope));
  if (verdict !== null) return evaluate(machine, verdict ? yes : no, scope);
  return runArms(machine, [() => evaluate(machine, yes, scope), () => evaluate(machine, no, scope)]);
}

export function runSwitch(machine: Machine, { value, cases }: CodeOf<"switch">, scope: Scope): Value {
  const subject = evaluate(machine, value, scope);
  const tests = cases.map(({ test }) => (test === null ? undefined : evaluate(machine, test, scope)));
  const verdicts = cases.map(({ test }, index) => test !== null && compare(machine, subject, tests[index]));
  const starts = verdicts.flatMap((verdict, index) => (verdict === false ? [] : [index]));
  if (!verdicts.includes(true)) starts.push(cases.findIndex(({ test }) => test === null));
  // A long switch on what is neither known nor the client's is a table that all routes share, as of kinds of error.
  const options = listOptions(subject);
  const isTable =
    machine.blindCalls !== null &&
    cases.length >= TABLE_SIZE &&
    options.some((one) => is(one, "unknown") && one.watcher === undefined);
  const runFrom = (start: number) => (): Value => {
    const body = start === -1 ? [] : cases.slice(start).flatMap((arm) => arm.body);
    const { isGuessing, frame } = machine;
    const count = frame.returns.length;
    const isGuess = isTable && verdicts[start] === null && !options.includes(tests[start]);
    machine.isGuessing ||= isGuess;
    try {
      runBlock(machine, body, scope.enter("block"));
    } finally {
      machine.isGuessing = isGuessing;
    }
    if (isGuess) frame.returns.push(...frame.returns.splice(count).map((one) => anyEntry([one])));
    return undefined;
  };
  runArms(machine, starts.map(runFrom));
  if (machine.frame.exit === "break") machine.frame.exit = null;
  return undefined;
}

export function runLoop(machine: Machine, { target, over, body }: CodeOf<"loop">, scope: Scope): Value {
  for (const item of listItems(machine, evaluate(machine, over, scope))) {
    machine.jumps += 1;
    machine.maybe(() => {
      const inner = scope.enter("block");
      if (target !== null) assign(machine, target, item, inner, "block");
      evaluate(machine, body, inner);
    });
    machine.frame.exit = null;
  }
  return undefined;
}

export function runTry(machine: Machine, { body, target, rescue, last }: CodeOf<"try">, scope: Scope): Value {
  const { frame } = machine;
  if (rescue === null) {
    evaluate(machine, body, scope);
  } else {
    const { thrown, unforeseen } = machine.catching(() => evaluate(machine, body, scope));
    const exitOfBody = frame.exit;
    frame.exit = null;
    const runRescue = (error: Value) => (): Value => {
      const inner = scope.enter("block");
      machine.jumps += 1;
      if (target !== null) assign(machine, target, error, inner, "block");
      return evaluate(machine, rescue, inner);
    };
    // The body may also have ended well, and then none of these runs.
    runArms(machine, listErrors(thrown, unforeseen).map(runRescue), false);
    if (exitOfBody !== frame.exit) frame.exit = null;
  }
  const { exit } = frame;
  machine.jumps += 1;
  frame.exit = null;
  evaluate(machine, last, scope);
  frame.exit ??= exit;
  return undefined;
}

/** Each error by itself, so that its status stays paired with its code, and then one that nobody foresaw. */
export function listErrors(thrown: { value: Value }[], unforeseen: Value): Value[] {
  return listOptions(either([...thrown.map(({ value }) => value), unforeseen]));
}

/** One of the arms runs. What follows is skipped only if all of them leave. */
function runArms(machine: Machine, arms: (() => Value)[], isExhaustive = true): Value {
  const { frame } = machine;
  const exits = new Set<typeof frame.exit>();
  const ends: Map<Variable, Value>[] = [];
  const runArm = (arm: () => Value): Value => {
    const value = arm();
    const { branch, jumps } = machine;
    const sure = [...(branch.assigned ?? [])].filter(({ last }) => last?.branch === branch && last.jumps === jumps);
    if (frame.exit !== "return") ends.push(new Map(sure.map((variable) => [variable, variable.last?.value])));
    return value;
  };
  const values = arms.map((arm) => {
    const value = arms.length === 1 ? arm() : machine.maybe(() => runArm(arm), true);
    exits.add(frame.exit);
    frame.exit = null;
    return value;
  });
  // What every arm that goes on has assigned no longer has its earlier value.
  for (const variable of (isExhaustive && ends[0]?.keys()) || [])
    if (ends.every((end) => end.has(variable)))
      writeVariable(machine, variable, either(ends.map((end) => end.get(variable))));
  if (!exits.has(null)) frame.exit = exits.has("break") ? "break" : "return";
  return either(values);
}
