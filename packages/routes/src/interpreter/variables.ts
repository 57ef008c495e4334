import type { Expr, FunctionDef, Statement } from "./code.js";

const found = new WeakMap<FunctionDef, Set<string>>();

/**
 * A loop is followed for one turn, and an inner function may run at any time. So what they share with the code around
 * them may hold another value than was seen, and decides no condition.
 */
export function listUnsteady(def: FunctionDef, blockScopes: boolean): Set<string> {
  const known = found.get(def);
  if (known !== undefined) return known;
  const unsteady = new Set<string>();
  const assigned = new Set(def.parameters.map(({ name }) => name));
  const reassigned = new Set<string>();
  const captured = new Set<string>();

  const visit = (part: unknown, inLoop: boolean, inFunction: boolean): void => {
    if (typeof part !== "object" || part === null) return;
    const node = part as Expr | Statement;
    if (node.kind === "name" && inFunction) captured.add(node.name);
    if (node.kind === "assign") {
      for (const name of node.targets.flatMap(listNames)) {
        if (inLoop && !(node.declares && blockScopes)) unsteady.add(name);
        (assigned.has(name) || !node.declares ? reassigned : assigned).add(name);
      }
    }
    for (const child of Object.values(part))
      visit(child, inLoop || node.kind === "loop", inFunction || node.kind === "function");
  };
  visit(def.body, false, false);
  for (const name of reassigned) if (captured.has(name)) unsteady.add(name);
  found.set(def, unsteady);
  return unsteady;
}

function listNames(target: Expr): string[] {
  if (target.kind === "list") return target.items.flatMap(({ value }) => listNames(value));
  return target.kind === "name" ? [target.name] : [];
}
