// What `Route::prefix()`, `Route::group([...])` and the calls after a route say about it.
import type { TreeNode } from "@gatewright/syntax";
import { lookUp } from "../declarations/parsed-files.js";
import { type Place, UNKNOWN } from "../route.js";
import { addGroup, type Group } from "../router-tree.js";
import { type Call, listValues, readArray } from "./php.js";
import type { PhpProject } from "./php-project.js";

export interface Scope {
  group: Group;
  /** It holds only under a condition, for one domain or as a last resort, and so shadows nothing. */
  isConditional: boolean;
  namespace: string;
  controller?: string;
  /** The source of what `middleware()` was given. */
  middleware: string;
  /** The regular expression that each parameter is held to. */
  patterns: Record<string, string>;
}

export function startScope(group: Group): Scope {
  return { group, isConditional: false, namespace: "", middleware: "", patterns: {} };
}

export function addPrefix(outer: Scope, text: string, place?: Place): Scope {
  return { ...outer, group: addGroup(outer.group, text && `/${text}`, place) };
}

const PATTERNS: Record<string, string> = {
  whereNumber: "[0-9]+",
  whereAlpha: "[a-zA-Z]+",
  whereAlphaNumeric: "[a-zA-Z0-9]+",
  whereUuid: "[0-9a-fA-F-]{36}",
  whereUlid: "[0-9a-zA-Z]{26}",
  whereIn: UNKNOWN,
};

export function applyAttribute(
  scope: Scope,
  { name, args }: Pick<Call, "name" | "args">,
  file: string,
  project: PhpProject,
): Scope {
  const read = (node: TreeNode | undefined): string => project.readText(file, node);
  const [first, second] = args;
  if (name === "fallback") return { ...scope, isConditional: true };
  if (first === undefined) return scope;
  const hold = (entries: string[][]): Scope => ({
    ...scope,
    patterns: { ...scope.patterns, ...Object.fromEntries(entries) },
  });
  const pattern = lookUp(PATTERNS, name);
  if (pattern !== undefined) return hold(listValues([first]).map((node) => [read(node), pattern]));
  if (/^(where|patterns?)$/.test(name))
    return hold(
      (readArray(first) ?? [{ key: first, value: second }]).map(({ key, value }) => [read(key), read(value)]),
    );
  if (name === "prefix") return addPrefix(scope, read(first), { file, line: first.line });
  if (name === "middleware")
    return { ...scope, middleware: [scope.middleware, ...args.map(({ text }) => text)].join(" ") };
  if (name === "domain") return { ...scope, isConditional: true };
  if (name === "controller") return { ...scope, controller: read(first) };
  if (name !== "namespace") return scope;
  const provider = first.text === "$this->namespace" ? /^\s*protected \$namespace = ['"](.*)['"]/m : undefined;
  const text = provider ? (provider.exec(project.files.read(file))?.[1] ?? "").replaceAll("\\\\", "\\") : read(first);
  return { ...scope, namespace: text.startsWith("\\") ? text : `${scope.namespace}\\${text}` };
}

/** The path in the common notation. `isExact` is false if a parameter is held to something that could not be read. */
export function translatePath(path: string, patterns: Scope["patterns"]): { path: string; isExact: boolean } {
  let isExact = lookUp(patterns, UNKNOWN) === undefined;
  const translated = path.replace(/\{(\w+)(?::\w+)?(\??)\}/g, (_, name: string, optional: string) => {
    const pattern = lookUp(patterns, name)?.replace(/^\^|\$$/g, "");
    if (pattern === undefined) return `{${name}${optional}}`;
    const isRest = /(?<!\\)\.\)?[*+]/.test(pattern);
    const isPlain = !isRest && optional === "" && !pattern.includes(UNKNOWN);
    isExact &&= isPlain || /^\(?\.[*+]\)?$/.test(pattern);
    return isRest ? "{*}" : isPlain ? `{${name}:${pattern}}` : `{${name}${optional}}`;
  });
  return { path: translated.replace(/\/+$/, ""), isExact };
}
