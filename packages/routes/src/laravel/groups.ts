// What `Route::prefix()`, `Route::group([...])` and the calls after a route say about it.
import type { TreeNode } from "@gatewright/syntax";
import { lookUp } from "../declarations/parsed-files.js";
import { extendPrefix, NO_PREFIX, type Prefix } from "../declarations/route-list.js";
import { UNKNOWN } from "../route.js";
import { type Call, listValues, readArray } from "./php.js";
import type { PhpProject } from "./php-project.js";

export interface Group extends Prefix {
  namespace: string;
  controller?: string;
  /** The regular expression that each parameter is held to. */
  patterns: Record<string, string>;
}

export const TOP_GROUP: Group = { ...NO_PREFIX, namespace: "", patterns: {} };

const PATTERNS: Record<string, string> = {
  whereNumber: "[0-9]+",
  whereAlpha: "[a-zA-Z]+",
  whereAlphaNumeric: "[a-zA-Z0-9]+",
  whereUuid: "[0-9a-fA-F-]{36}",
  whereUlid: "[0-9a-zA-Z]{26}",
  whereIn: UNKNOWN,
};

export function applyAttribute(
  group: Group,
  { name, args }: Pick<Call, "name" | "args">,
  file: string,
  project: PhpProject,
): Group {
  const read = (node: TreeNode | undefined): string => project.readText(file, node);
  const [first, second] = args;
  if (first === undefined) return group;
  const hold = (entries: string[][]): Group => ({
    ...group,
    patterns: { ...group.patterns, ...Object.fromEntries(entries) },
  });
  const pattern = lookUp(PATTERNS, name);
  if (pattern !== undefined) return hold(listValues([first]).map((node) => [read(node), pattern]));
  if (/^(where|patterns?)$/.test(name))
    return hold(
      (readArray(first) ?? [{ key: first, value: second }]).map(({ key, value }) => [read(key), read(value)]),
    );
  if (name === "prefix") return extendPrefix(group, read(first), { file, line: first.line });
  if (name === "domain") return { ...group, isConditional: true };
  if (name === "controller") return { ...group, controller: read(first) };
  if (name !== "namespace") return group;
  const provider = first.text === "$this->namespace" ? /^\s*protected \$namespace = ['"](.*)['"]/m : undefined;
  const text = provider ? (provider.exec(project.files.read(file))?.[1] ?? "").replaceAll("\\\\", "\\") : read(first);
  return { ...group, namespace: text.startsWith("\\") ? text : `${group.namespace}\\${text}` };
}

/** The path in the common notation. `isExact` is false if a parameter is held to something that could not be read. */
export function translatePath(path: string, patterns: Group["patterns"]): { path: string; isExact: boolean } {
  let isExact = lookUp(patterns, UNKNOWN) === undefined;
  const translated = path.replace(/\{(\w+)(?::\w+)?(\??)\}/g, (_, name: string, optional: string) => {
    const pattern = lookUp(patterns, name)?.replace(/^\^|\$$/g, "");
    if (pattern === undefined) return `{${name}${optional}}`;
    const isRest = /(?<!\\)\.\)?[*+]/.test(pattern);
    const isPlain = !isRest && optional === "" && !pattern.includes(UNKNOWN);
    isExact &&= isPlain || /^\(?\.[*+]\)?$/.test(pattern);
    return isRest ? "{*}" : isPlain ? `{${name}:${pattern}}` : `{${name}${optional}}`;
  });
  return { path: translated, isExact };
}
