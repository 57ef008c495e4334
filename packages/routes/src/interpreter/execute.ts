import type { Catch, Expr, Statement } from "./code.js";
import { decide } from "./conditions.js";
import { evaluate } from "./evaluate.js";
import type { Machine, Outcome } from "./machine.js";
import { writeField } from "./members.js";
import { nameKey, putEntry } from "./records.js";
import { Scope } from "./scope.js";
import { isInstanceOf, standInFor, standInForItem } from "./types.js";
import { ANYTHING, constant, foreign, loosen, mapOptions, optionsOf, unite, type Value } from "./values.js";

/** The exception that the innermost catch clause holds, for a bare `raise`. */
export const CAUGHT = "<caught>";

/** Says whether every way through the statements ends in a return or a throw. */
export function execute(machine: Machine, statements: Statement[], scope: Scope): boolean {
  return statements.some((statement) => executeOne(machine, statement, scope));
}

function executeOne(machine: Machine, statement: Statement, scope: Scope): boolean {
  const value = (expr: Expr): Value => evaluate(machine, expr, scope);
  const block = (body: Statement[]): boolean => execute(machine, body, openBlock(machine, scope));
  switch (statement.kind) {
    case "run":
      value(statement.value);
      return false;
    case "assign":
      assign(machine, statement.targets, value(statement.value), scope, statement.declares);
      return false;
    case "defer":
      scope.defer(statement.name, () => value(statement.value), statement.isConstant);
      return false;
    case "return":
    case "yield":
    case "throw": {
      const outcome = { value: loosen(value(statement.value)), place: { file: scope.file, line: statement.line } };
      if (statement.kind === "throw") throwValue(machine, outcome);
      else machine.frames.at(-1)?.returns.push(outcome);
      if (statement.kind === "return") machine.frames.at(-1)?.exits.push(...machine.run.states);
      return statement.kind !== "yield";
    }
    case "if": {
      const truth = decide(value(statement.test));
      if (truth !== null) return block(truth ? statement.yes : statement.no);
      return machine.inEither(
        [true, false].map((way) => () => {
          machine.language.assume?.(statement.test, way, scope);
          return block(way ? statement.yes : statement.no);
        }),
      );
    }
    case "loop":
      executeLoop(machine, statement, scope);
      return false;
    case "each": {
      const whole = value(statement.over);
      const options = optionsOf(whole);
      return machine.inEither(
        (options.length > 0 && !machine.isSpent ? options : [whole]).map((option) => () => {
          const inner = openBlock(machine, scope);
          assign(machine, statement.targets, option, inner, true);
          return execute(machine, statement.body, inner);
        }),
      );
    }
    case "try":
      return executeTry(machine, statement, scope);
    case "swallow":
      return executeSwallowing(machine, value(statement.types), () => block(statement.body));
    case "jump":
      machine.hide("it has a goto, which is not followed");
      return false;
    case "block":
      return block(statement.body);
  }
}

export function throwValue(machine: Machine, { value, place }: Outcome): void {
  for (const option of optionsOf(value)) machine.run.thrown.push({ value: option, place });
}

function openBlock(machine: Machine, scope: Scope): Scope {
  return machine.language.blockScopes ? new Scope(scope.file, scope) : scope;
}

function assign(machine: Machine, targets: Expr[], whole: Value, scope: Scope, declares: boolean): void {
  for (const [position, target] of targets.entries()) {
    const value = targets.length === 1 ? whole : pickItem(whole, position);
    if (target.kind === "name") {
      const home = declares ? scope : scope.find(target.name);
      const self = machine.language.implicitThis ? scope.find("this")?.get("this") : undefined;
      if (self !== undefined && (home === null || home.owner)) writeField(machine, self, target.name, loosen(value));
      else (home ?? scope).set(target.name, value, machine.branch);
    } else if (target.kind === "member") {
      writeField(machine, evaluate(machine, target.object, scope), target.name, loosen(value));
    } else if (target.kind === "index") {
      writeIndex(
        machine,
        evaluate(machine, target.object, scope),
        evaluate(machine, target.index, scope),
        loosen(value),
      );
    } else if (target.kind === "list") {
      assign(
        machine,
        target.items.map((item) => item.value),
        value,
        scope,
        declares,
      );
    }
  }
}

function pickItem(whole: Value, position: number): Value {
  return mapOptions(whole, (one) => {
    if (one.kind === "list") return one.items[position] ?? ANYTHING;
    // Go's `value, ok := …` gives a second result that is not in the source.
    return one.kind === "foreign" || position === 0 ? one : ANYTHING;
  });
}

function writeIndex(machine: Machine, container: Value, key: Value, value: Value): void {
  for (const one of optionsOf(container)) {
    const name = nameKey(key);
    if (one.kind === "list") one.open = true;
    else if (name !== null) writeField(machine, one, name, value);
    else if (one.kind === "instance" && machine.run.startUp) putEntry(one, key, value);
    else if (one.kind === "instance") one.open = true;
  }
}

function executeLoop(machine: Machine, loop: Extract<Statement, { kind: "loop" }>, scope: Scope): void {
  const over = evaluate(machine, loop.over, scope);
  const turns = optionsOf(over).flatMap((one): [Value, Value][] => {
    if (one.kind !== "list" && one.kind !== "instance") return [[ANYTHING, standInForItem(machine, one)]];
    const known: [Value, Value][] =
      one.kind === "list"
        ? one.items.map((item) => [ANYTHING, item])
        : [...one.fields].map(([key, item]) => [constant(key), loop.keyed ? item : constant(key)]);
    // What is empty at start-up has been filled by the time that a request comes.
    const more = one.open || (known.length === 0 && (!machine.run.startUp || one.kind === "instance"));
    return more ? [...known, [ANYTHING, ANYTHING]] : known;
  });
  const merged: [Value, Value] = [unite(turns.map(([key]) => key)), unite(turns.map(([, item]) => item))];

  // A table of routes is gone through row by row. For a request, one turn stands for all.
  const isByRow = machine.run.startUp && machine.run.budget.isCentral;
  for (const turn of isByRow ? turns : [merged]) {
    // The rows that are left when the steps run out may be any.
    const isLast = isByRow && machine.isSpent && turns.length > 1;
    const [key, item] = isLast ? [ANYTHING, ANYTHING] : turn;
    machine.inBranch(() => {
      machine.branch.isSureTurn = over.kind === "list" && !over.open && !over.isUnsure;
      const inner = openBlock(machine, scope);
      for (const target of loop.targets) if (target.kind === "name") inner.defer(target.name, () => ANYTHING);
      const pair: Value = { kind: "list", items: [key, item], open: false };
      assign(machine, loop.targets, loop.keyed ? (loop.targets.length > 1 ? pair : key) : item, inner, true);
      return execute(machine, loop.body, inner);
    });
    if (isLast) return;
  }
}

function executeTry(machine: Machine, statement: Extract<Statement, { kind: "try" }>, scope: Scope): boolean {
  const left = machine.inEither(listWays(machine, statement, scope));
  return execute(machine, statement.after, openBlock(machine, scope)) || left;
}

/** The body, and then, once it has been followed, each clause for each exception that can come to it. */
function* listWays(
  machine: Machine,
  { body, catches }: Extract<Statement, { kind: "try" }>,
  scope: Scope,
): Generator<() => boolean> {
  const { run } = machine;
  const before = run.thrown.length;
  yield () => {
    machine.branch.isUsual = true;
    return execute(machine, body, openBlock(machine, scope));
  };
  let pending = run.thrown.splice(before);

  for (const clause of catches) {
    const types = unite(clause.types.map((type) => evaluate(machine, type, scope)));
    const fits = pending.map(({ value }) => clause.types.length === 0 || isInstanceOf(machine, value, types));
    const caught = pending.filter((_, index) => fits[index] !== false).map(({ value }) => value);
    pending = pending.filter((_, index) => fits[index] !== true);
    // The project's own exceptions come only from code that was seen. A library's may come from anywhere.
    const own = clause.types.length > 0 && optionsOf(types).every(({ kind }) => kind === "class");
    if (!own || run.hidden !== null)
      caught.push(clause.types.length === 0 ? foreign("Exception()") : standInFor(machine, types));
    for (const exception of machine.isSpent && caught.length > 1 ? [unite(caught)] : new Set(caught))
      yield () => executeCatch(machine, clause, exception, scope);
  }
  run.thrown.push(...pending);
}

function executeSwallowing(machine: Machine, types: Value, body: () => boolean): boolean {
  if (optionsOf(types).length === 0) return body();
  const { thrown } = machine.run;
  const before = thrown.length;
  machine.inBranch(body);
  // One library's exception may derive from another's, but an HTTP error is no `KeyError`.
  const areUnrelated = optionsOf(types).every(
    (type) => type.kind === "foreign" && !/^\?|\.(Base)?Exception$|HTTP|^werkzeug\./.test(type.name),
  );
  for (const outcome of thrown.splice(before)) {
    const fits = isInstanceOf(machine, outcome.value, types);
    if (fits === false || (fits === null && areUnrelated)) thrown.push(outcome);
    else if (fits === null) machine.hide("a context manager may swallow what it raises");
  }
  return false;
}

function executeCatch(machine: Machine, clause: Catch, exception: Value, scope: Scope): boolean {
  const inner = openBlock(machine, scope);
  for (const name of [clause.name, CAUGHT]) inner.defer(name, () => exception);
  return execute(machine, clause.body, inner);
}
