import type { Place } from "../../route.js";
import type { Code, Member } from "../../script/lower/code.js";
import { evaluate } from "../../script/run/evaluate.js";
import type { Machine } from "../../script/run/machine.js";
import type { Scope } from "../../script/run/scope.js";
import { type ClassValue, flatten, is, OPAQUE, type Value } from "../../script/run/value.js";

export interface Decorator {
  /** Nest's own name for it, such as `Get`. Empty for one that is not Nest's. */
  name: string;
  /** The package and the name, such as `class-validator.IsInt`. Empty for one that could not be followed. */
  origin: string;
  args: Value[];
  place: Place;
  /** It only documents or tags the route. */
  isInert: boolean;
  /** It comes from the project or from a package that is not Nest's, and so may make a route. */
  mayRoute: boolean;
}

/** A method of a controller. */
export interface Action {
  member: Member;
  /** The class that declares it, which may be a parent of the controller. */
  owner: ClassValue;
  decorators: Decorator[];
}

export function listDecorators(machine: Machine, codes: Code[], scope: Scope): Decorator[] {
  return codes.flatMap((code) => {
    let value: Value = OPAQUE;
    machine.attempt(() => {
      value = evaluate(machine, code, scope);
    });
    return describe(value, { file: scope.module.file, line: code.op === "call" ? code.line : 1 });
  });
}

export function findDecorator(decorators: Decorator[], name: string): Decorator | undefined {
  return decorators.find((decorator) => decorator.name === name);
}

/** In the order that Nest registers them: the controller's own, then its parents'. */
export function listActions(machine: Machine, type: ClassValue): Action[] {
  const actions = new Map<string, Action>();
  for (let owner: Value = type; is(owner, "class"); owner = owner.parent) {
    for (const member of owner.code.members) {
      if (member.kind !== "method" || actions.has(member.key)) continue;
      actions.set(member.key, { member, owner, decorators: listDecorators(machine, member.decorators, owner.scope) });
    }
  }
  return [...actions.values()];
}

function describe(value: Value, place: Place): Decorator[] {
  if (!is(value, "external")) return [{ name: "", origin: "", args: [], place, isInert: false, mayRoute: true }];
  const name = /^@nestjs\/common\.(\w+)/.exec(value.name)?.[1] ?? "";
  if (name === "applyDecorators") return flatten(value.args).flatMap((inner) => describe(inner, place));
  const mayRoute = !value.name.startsWith("@nestjs/");
  return [
    {
      name,
      origin: value.name.replace(/\(\)$/, ""),
      args: value.args,
      place,
      mayRoute,
      isInert: name !== "" || value.packageName === "@nestjs/swagger",
    },
  ];
}
