import type { FunctionCode } from "../lower/code.js";
import { callFunction } from "./call.js";
import { construct } from "./classes.js";
import type { Machine } from "./machine.js";
import { ARGUMENT, type ClassValue, type FunctionValue, is, OPAQUE, type Site, type Value } from "./value.js";

export interface Exploration {
  /** Called before each function is run. False skips it. */
  enter(closure: FunctionValue): boolean;
  onGaveUp(site: Site, reason: string): void;
  /** Told what each function returns or throws. */
  /** The arguments for a constructor, where a framework injects them. */
  inject?(type: ClassValue): Value[] | undefined;
  /** For each function. */
  steps?: number;
  onDone?(closure: FunctionValue, outcomes: Value[]): void;
}

/**
 * Runs, with unknown arguments, each function that nothing was seen to call: an app factory that only tests call,
 * a component, an event handler. Later ones go first, as callers mostly come after what they call.
 * Methods go last, since a function may make their object and prepare it.
 */
export function exploreUncalled(machine: Machine, { enter, onGaveUp, onDone, inject, steps }: Exploration): void {
  const instances = new Map<ClassValue, Value>();
  const findSelf = ({ owner }: FunctionValue, site: Site): Value => {
    // A framework may call it on more than its own object, as Vue does with a component's methods.
    if (!is(owner, "class")) return owner && { ...owner, rest: owner.rest ?? OPAQUE };
    if (!instances.has(owner))
      instances.set(
        owner,
        construct(machine, owner, inject?.(owner) ?? listUnknownArguments(owner.methods.get("constructor")), site),
      );
    return instances.get(owner);
  };
  const rank = (code: FunctionCode): number => Number(is(machine.closures.get(code)?.owner, "class"));
  for (let seen = 0; seen < machine.closures.size; ) {
    const codes = [...machine.closures.keys()]
      .slice(seen)
      .reverse()
      .sort((a, b) => rank(a) - rank(b));
    seen += codes.length;
    for (const code of codes) {
      const closure = machine.closures.get(code);
      if (!closure || !enter(closure)) continue;
      const { scope } = closure;
      const site = { file: scope.module.file, line: code.line, label: code.name };
      const failure = machine.attempt(() => {
        const self = findSelf(closure, site);
        if (code.name === "constructor") return;
        const result = callFunction(machine, closure, listUnknownArguments(closure), site, self);
        onDone?.(closure, [result, ...machine.thrown.map(({ value }) => value)]);
      }, steps);
      machine.called.delete(code);
      if (failure !== null) onGaveUp(site, failure);
    }
  }
}

function listUnknownArguments(closure: FunctionValue | undefined): Value[] {
  return closure?.code.params.map(() => ARGUMENT) ?? [ARGUMENT];
}
