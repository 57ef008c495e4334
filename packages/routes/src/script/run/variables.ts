import { type FunctionCode, listCode, type Pattern } from "../lower/code.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import { copyProps, readKey, writeKey } from "./members.js";
import { forgetFields } from "./result-types.js";
import type { Scope, Variable } from "./scope.js";
import { DATA, either, is, isKnownText, isPrimitive, listOptions, OPAQUE, type Value } from "./value.js";

type Declares = "block" | "function" | null;

const closureWrites = new WeakMap<FunctionCode, Set<string>>();

export function readVariable(machine: Machine, name: string, scope: Scope): Value {
  const variable = scope.find(name);
  if (variable === undefined) return name === "this" ? OPAQUE : machine.modules.readGlobal(name, scope.module.file);
  if (variable.load !== undefined) return variable.load();
  const { value, last, owner } = variable;
  const isFresh = last?.branch.isActive && last.jumps === machine.jumps && variable.run === machine.run;
  if (isFresh && owner !== undefined && owner === machine.stack.at(-1)?.code && !isAssignedInClosure(owner, name))
    return last.value;
  if (!scope.module.reassigned.has(name) || !isPrimitive(value)) return value;
  // A flag or a counter may have been changed by another request, or by a turn of a loop that was not run.
  if (value === undefined || value === null) return either([value, variable.run === machine.run ? DATA : OPAQUE]);
  const isSteady = variable.run === machine.run && typeof value !== "boolean" && value !== 0;
  return isSteady ? value : either([value, DATA]);
}

export function writeVariable({ branch, jumps }: Machine, variable: Variable, value: Value): void {
  variable.value = variable.branch === branch ? value : either([variable.value, value]);
  variable.last = { value, branch, jumps };
  branch.assigned ??= new Set();
  branch.assigned.add(variable);
}

/** A closure may run at any time, also where that is not seen. */
function isAssignedInClosure(owner: FunctionCode, name: string): boolean {
  const names = closureWrites.get(owner) ?? new Set<string>();
  if (!closureWrites.has(owner)) {
    closureWrites.set(owner, names);
    for (const closure of listCode(owner.body, "function"))
      for (const { target } of listCode(closure.body, "assign"))
        for (const one of listCode(target, "name")) names.add(one.name);
  }
  return names.has(name);
}

export function assign(machine: Machine, target: Pattern, value: Value, scope: Scope, declares: Declares): void {
  switch (target.op) {
    case "name": {
      const variable = declares === null ? scope.find(target.name) : undefined;
      if (variable === undefined) machine.declare(scope, target.name, value, declares ?? "function");
      else writeVariable(machine, variable, value);
      return;
    }
    case "member":
      writeKey(machine, evaluate(machine, target.object, scope), evaluate(machine, target.key, scope), value);
      return;
    case "default": {
      const withDefault = (option: Value): Value => {
        if (option === undefined) return evaluate(machine, target.value, scope);
        const isUnsure = is(option, "external") || (is(option, "unknown") && option.opaque);
        return isUnsure ? either([option, evaluate(machine, target.value, scope)]) : option;
      };
      assign(machine, target.target, either(listOptions(value).map(withDefault)), scope, declares);
      return;
    }
    case "rest":
      assign(machine, target.target, value, scope, declares);
      return;
    case "keys":
      assignKeys(machine, target, value, scope, declares);
      return;
    case "items":
      target.items.forEach((item, index) => {
        const rest = is(value, "array") ? machine.createArray(value.items.slice(index)) : DATA;
        assign(machine, item, item.op === "rest" ? rest : readKey(machine, value, index), scope, declares);
      });
  }
}

function assignKeys(
  machine: Machine,
  { entries }: Extract<Pattern, { op: "keys" }>,
  value: Value,
  scope: Scope,
  declares: Declares,
): void {
  const taken: Value[] = [];
  for (const { key, target } of entries) {
    if (target.op === "rest") {
      const rest = machine.createObject();
      copyProps(machine, rest, value);
      for (const name of taken) rest.props.delete(String(name));
      if (is(rest.rest, "unknown") || is(rest.rest, "external")) {
        if (rest.rest.shape !== undefined) rest.rest = { ...rest.rest };
        forgetFields(rest.rest, taken.every(isKnownText) ? taken : null);
      }
      assign(machine, target, rest, scope, declares);
    } else {
      taken.push(evaluate(machine, key, scope));
      assign(machine, target, readKey(machine, value, taken.at(-1)), scope, declares);
    }
  }
}
