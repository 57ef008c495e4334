// The routes that `resources` and `resource` stand for.
import pluralize from "pluralize";
import { type Place, UNKNOWN } from "../route.js";
import { addRoute } from "./add-route.js";
import type { Controllers } from "./controllers.js";
import { type Call, listValues, readText } from "./ruby.js";
import { addDoubt, applyOptions, enterLevel, namePath, type Scope } from "./scope.js";

const ACTIONS: [action: string, level: Scope["level"], methods: string[]][] = [
  ["index", "collection", ["GET"]],
  ["create", "collection", ["POST"]],
  ["new", "new", ["GET"]],
  ["edit", "member", ["GET"]],
  ["show", "member", ["GET"]],
  ["update", "member", ["PATCH", "PUT"]],
  ["destroy", "member", ["DELETE"]],
];

/** `run` reads its block and its concerns, whose routes come first. */
export function addResource(
  name: string,
  call: Call,
  outer: Scope,
  place: Place,
  controllers: Controllers,
  run: (scope: Scope) => void,
): void {
  const read = (option: string): string | undefined =>
    call.options.has(option) ? readText(call.options.get(option), outer.variables) : undefined;
  const isSingular = call.name === "resource";
  const applied = applyOptions(enterLevel(outer, "nested", place), call);
  const limits = call.options.has("only") || call.options.has("except") ? call.options : outer.options;
  const scope: Scope = {
    ...applied,
    level: "resource",
    controller: read("controller") ?? (isSingular ? pluralize.plural(name) : name),
    resource: {
      name,
      path: call.isOpen ? UNKNOWN : (read("path") ?? name),
      param: read("param") ?? "id",
      isSingular,
      isShallow: applied.isShallow,
    },
    // A resource's own `only` is not handed down to those inside it.
    options: new Map([...outer.options, ...[...call.options].filter(([key]) => key === "path_names")]),
  };
  run(scope);
  const [only, except] = ["only", "except"].map((key) =>
    limits.has(key) ? listValues([limits.get(key)]).map((node) => readText(node)) : undefined,
  );
  for (const [action, level, methods] of ACTIONS) {
    const isUsual = !(outer.isApiOnly && /^(new|edit)$/.test(action));
    const isUnsure = [only, except].flat().some((one) => one?.includes(UNKNOWN));
    if (
      (isSingular && action === "index") ||
      (!isUnsure && (!(only?.includes(action) ?? isUsual) || except?.includes(action)))
    )
      continue;
    const inner = enterLevel(scope, level, place);
    const path = action === "edit" ? namePath(action, scope) : "";
    if (isUnsure) addDoubt(inner, path, "its actions are computed", place, methods);
    else addRoute(inner, { path, methods, target: `${scope.controller}#${action}`, place }, controllers);
  }
}
