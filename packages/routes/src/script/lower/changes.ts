// What a module assigns to is noted while it is lowered, which saves a second walk over its tree.
import type { Script } from "@gatewright/syntax";
import type { ModuleCode } from "./code.js";

type Changes = Pick<ModuleCode, "reassigned" | "changedKeys">;

const initialisers = new WeakSet<Script.Node>();
let changes: Changes = { reassigned: new Set(), changedKeys: new Set() };

/** The sets that are filled until the next module starts. */
export function startChanges(program: Script.Program): Changes {
  changes = { reassigned: new Set(), changedKeys: new Set() };
  markInitialisers(program.body);
  return changes;
}

export function markInitialisers(statements: Script.Statement[]): void {
  for (const statement of statements)
    if (statement.type === "ExpressionStatement") initialisers.add(statement.expression);
}

export function noteChange(node: Script.Node, target: Script.Node): void {
  for (const name of listBoundNames(target)) changes.reassigned.add(name);
  if (target.type !== "MemberExpression" || initialisers.has(node)) return;
  const key = target.property.type === "PrivateName" ? target.property.id : target.property;
  if (key.type === "Identifier") changes.changedKeys.add(key.name);
}

export function listBoundNames(node: Script.Node | null): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "ObjectPattern":
      return node.properties.flatMap(listBoundNames);
    case "ArrayPattern":
      return node.elements.flatMap(listBoundNames);
    case "ObjectProperty":
      return listBoundNames(node.value);
    case "AssignmentPattern":
      return listBoundNames(node.left);
    case "RestElement":
      return listBoundNames(node.argument);
    default:
      return [];
  }
}
