// What the blocks around a route give it, as in ActionDispatch::Routing::Mapper.
import type { TreeNode } from "@gatewright/syntax";
import pluralize from "pluralize";
import { type Place, UNKNOWN } from "../route.js";
import { addGroup, type Group } from "../router-tree.js";
import { type Call, readText } from "./ruby.js";

export interface Resource {
  name: string;
  path: string;
  param: string;
  isSingular: boolean;
  isShallow: boolean;
}

export interface Scope {
  group: Group;
  /** It holds only under a condition or a constraint, and so shadows nothing. */
  isConditional: boolean;
  /** The folder of the app or engine. */
  home: string;
  isApiOnly: boolean;
  module: string;
  shallowPath: string;
  /** `resource` is directly inside its block, where the path does not hold it yet. */
  level: "plain" | "resource" | "nested" | "member" | "collection" | "new";
  resource?: Resource;
  controller?: string;
  /** Options that routes inherit, such as `only` and `shallow`. */
  options: ReadonlyMap<string, TreeNode>;
  isShallow: boolean;
  variables: ReadonlyMap<string, string>;
}

export const TOP_SCOPE: Omit<Scope, "group" | "home" | "isApiOnly"> = {
  isConditional: false,
  module: "",
  shallowPath: "",
  level: "plain",
  options: new Map(),
  isShallow: false,
  variables: new Map(),
};

const INHERITED = /^(only|except|path_names|to|action|via|format)$/;
const UNCONSTRAINING =
  /^(only|except|path_names|to|action|via|format|path|module|controller|as|on|param|concerns|defaults|shallow\w*)$/;
const MAX_VARIANTS = 16;

/** The options of `scope`, or those that `resources` and a route hand to it. `path` is the caller's to add. */
export function applyOptions(outer: Scope, { options, isOpen }: Pick<Call, "options" | "isOpen">): Scope {
  const read = (name: string): string | undefined =>
    options.has(name) ? readText(options.get(name), outer.variables) : undefined;
  return {
    ...outer,
    module: join(outer.module, read("module")),
    shallowPath: join(outer.shallowPath, read("shallow_path")),
    controller: read("controller") ?? outer.controller,
    isShallow: options.has("shallow") ? options.get("shallow")?.type === "true" : outer.isShallow,
    isConditional: outer.isConditional || isOpen || [...options.keys()].some((name) => !UNCONSTRAINING.test(name)),
    options: new Map([...outer.options, ...[...options].filter(([name]) => INHERITED.test(name))]),
  };
}

export function addPrefix(outer: Scope, text: string, place: Place): Scope {
  return { ...outer, group: addGroup(outer.group, text && `/${text}`, place) };
}

export function addDoubt(
  { group }: Scope,
  path: string,
  doubt: string,
  place: Place,
  methods: string[] | null = null,
): void {
  group.entries.push({ paths: [`/${path}`], translate: translatePath, methods, place, doubt });
}

export function doubtBelow(scope: Scope, path: string, reason: string, place: Place): void {
  addDoubt(scope, `${path}/${UNKNOWN}`, reason, place);
}

export function enterScope(outer: Scope, path: string, call: Call, place: Place): Scope {
  const inner = addPrefix(applyOptions(outer, call), path, place);
  const keepsShallow = call.options.has("shallow_path") || (outer.level === "nested" && call.name === "scope");
  return keepsShallow ? inner : { ...inner, shallowPath: join(outer.shallowPath, path) };
}

export function enterLevel(outer: Scope, level: Scope["level"], place: Place): Scope {
  const { resource } = outer;
  if (resource === undefined || outer.level !== "resource") return outer;
  const { path, param, isSingular, isShallow } = resource;
  const isItem = level === "member" || level === "nested";
  const parameter = level === "nested" ? `${pluralize.singular(resource.name).replace(/\W/g, "_")}_${param}` : param;
  const own =
    level === "new" ? `${path}/${namePath("new", outer)}` : isItem && !isSingular ? `${path}/:${parameter}` : path;
  const start =
    isItem && isShallow && !isSingular
      ? { ...outer, group: addGroup(outer.group, `/${outer.shallowPath}`, undefined, true) }
      : outer;
  return { ...addPrefix(start, own, place), level };
}

/** `path_names` may rename an action in paths. */
export function namePath(action: string, { options }: Scope): string {
  const names = options.get("path_names");
  if (names !== undefined && names.type !== "hash") return UNKNOWN;
  const pair = names?.parts.find((one) => readText(one.field("key")) === action);
  return pair ? readText(pair.field("value")) : action;
}

/** In the common notation: one path for each way to take the optional parts. */
export function translatePath(path: string): string[] {
  let paths = [path.replaceAll("(.:format)", "")];
  const optional = /\(([^()]*)\)/;
  while (paths.some((one) => optional.test(one))) {
    const choices = paths.length > MAX_VARIANTS ? [UNKNOWN] : ["", "$1"];
    paths = [...new Set(paths.flatMap((one) => choices.map((choice) => one.replace(optional, choice))))];
  }
  return [
    ...new Set(
      paths.map((one) =>
        one
          .replace(/\*\w+/g, "{*}")
          .replace(/:(\w+)/g, "{$1}")
          .replace(/\/+/g, "/")
          .replace(/\/$/, ""),
      ),
    ),
  ];
}

export function join(...steps: (string | undefined)[]): string {
  return steps.filter(Boolean).join("/");
}
