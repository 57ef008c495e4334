// The routes that `Route::resource()` and its kin stand for, as Illuminate\Routing\ResourceRegistrar makes them.
import type { TreeNode } from "@gatewright/syntax";
import pluralize from "pluralize";
import { UNKNOWN } from "../route.js";
import { type Call, listValues, readArray } from "./php.js";

export interface ResourceRoute {
  action: string;
  methods: string[];
  path: string;
}

const ACTIONS: [action: string, methods: string[], isMember: boolean, suffix: string][] = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "/create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "/edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
];

/** `kind` is the name of the method. `options` are the calls after it, and the entries of its array of options. */
export function expandResource(
  kind: string,
  name: string,
  options: Pick<Call, "name" | "args">[],
  read: (node: TreeNode | undefined) => string,
): ResourceRoute[] {
  const find = (option: string): TreeNode[] | undefined => options.findLast((one) => one.name === option)?.args;
  const [only, except] = ["only", "except"].map((option) => find(option) && listValues(find(option) ?? []).map(read));
  const renames = new Map(readArray(find("parameters")?.[0])?.map(({ key, value }) => [read(key), read(value)]));
  const toParameter = (step: string): string =>
    `{${(renames.get(step) ?? pluralize.singular(step)).replaceAll("-", "_").replaceAll(UNKNOWN, "id")}}`;

  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const steps = name.slice(folder.length).split(".");
  const own = steps.pop() ?? "";
  const base = folder + [...steps.map((step) => `${step}/${toParameter(step)}`), own].join("/");
  const isSingleton = /singleton/i.test(kind);
  const isShallow = find("shallow") !== undefined && find("shallow")?.[0]?.text !== "false";
  const member = isSingleton ? base : `${isShallow ? folder + own : base}/${toParameter(own)}`;
  const extras = find("creatable") ? ["create", "store", "destroy"] : find("destroyable") ? ["destroy"] : [];
  // `only` takes the place of the list that leaves the forms out of an API resource.
  const isOffered = (action: string): boolean =>
    (!isSingleton || ["show", "edit", "update", ...extras].includes(action)) &&
    (only?.includes(action) ?? !(kind.startsWith("api") && /^(create|edit)$/.test(action))) &&
    !except?.includes(action);
  if ([only, except].flat().some((action) => action?.includes(UNKNOWN)))
    return [base, member].map((path) => ({ action: UNKNOWN, methods: [], path: `${path}/${UNKNOWN}` }));
  return ACTIONS.filter(([action]) => isOffered(action)).map(([action, methods, isMember, suffix]) => ({
    action,
    methods,
    path: (isMember ? member : base) + suffix,
  }));
}
