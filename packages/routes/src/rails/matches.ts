// The routes of `get`, `match`, `root` and their kin.
import type { TreeNode } from "@gatewright/syntax";
import { type Place, UNKNOWN } from "../route.js";
import { addRoute } from "./add-route.js";
import type { Controllers } from "./controllers.js";
import { type Call, listValues, readText } from "./ruby.js";
import { applyOptions, doubtBelow, enterLevel, namePath, type Scope } from "./scope.js";

export function addMatch(call: Call, outer: Scope, place: Place, controllers: Controllers): void {
  const read = (node: TreeNode | undefined): string => readText(node, outer.variables);
  const isRoot = call.name === "root";
  const usual = outer.resource?.isSingular ? "member" : "nested";
  const level = call.options.has("on")
    ? (read(call.options.get("on")) as Scope["level"])
    : isRoot
      ? "collection"
      : usual;
  const scope = applyOptions(enterLevel(outer, level, place), call);
  const verbs = call.name === "match" ? listValues([scope.options.get("via")]).map(read) : [isRoot ? "get" : call.name];
  const methods = verbs.includes("all") ? null : verbs.map((verb) => verb.toUpperCase());
  const to = (isRoot ? call.args[0] : call.pair?.value) ?? scope.options.get("to");
  for (const node of isRoot ? [undefined] : call.pair ? [call.pair.key] : call.args) {
    const name = node ? read(node) : "";
    const isSymbol = node?.type.endsWith("symbol") === true;
    const isCanonical =
      /^(index|create|new|show|update|destroy)$/.test(name) && /^(member|collection|new)$/.test(scope.level);
    const path = call.options.has("path")
      ? read(call.options.get("path"))
      : !isSymbol
        ? name
        : isCanonical
          ? ""
          : namePath(name, scope);
    const plain = name.replace(/^\/|\(\.:format\)$/g, "").replaceAll("-", "_");
    const named = to?.type.endsWith("symbol") ? to : scope.options.get("action");
    const implied =
      named === undefined && /^\w+\/[\w/]+$/.test(plain)
        ? plain.replace(/\/(?=\w+$)/, "#")
        : `${scope.controller ?? ""}#${named ? read(named) : /^\w+$/.test(plain) ? plain : UNKNOWN}`;
    const target =
      to === undefined || to === named
        ? implied
        : read(to).includes("#")
          ? read(to)
          : to.type === "string"
            ? `${scope.controller ?? UNKNOWN}#${read(to)}`
            : to;
    if (verbs.includes(UNKNOWN) || verbs.length === 0) doubtBelow(scope, path, "its methods are computed", place);
    else addRoute(scope, { path, methods, target, place }, controllers);
  }
}
