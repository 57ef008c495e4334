// ASP.NET's route templates in the common notation.
import { NO_PREFIX, type RouteList } from "../declarations/route-list.js";
import { type Route, UNKNOWN } from "../route.js";

const PARAMETER = /\{(\*{0,2})(\w+)((?:[^{}]|\{\{|\}\})*)\}/g;
const VERSION = /\{\w+:apiVersion\}/gi;

/** `versions` are those of Asp.Versioning, which stand in a path for `{version:apiVersion}`. */
export function addTemplate(
  found: RouteList,
  template: string,
  route: Pick<Route, "methods" | "place" | "readHandler">,
  { versions = [], mounts = [] }: { versions?: string[]; mounts?: Route["mounts"] } = {},
): void {
  const isVersioned = template.search(VERSION) !== -1;
  const known = versions.filter((one) => !one.includes(UNKNOWN)).map((one) => one.replace(/\.0$/, ""));
  const templates = isVersioned
    ? [...new Set([template, ...known.map((version) => template.replace(VERSION, version))])]
    : [template];
  for (const one of templates)
    found.add({ ...NO_PREFIX, mounts }, null, { ...route, path: translate(one), alsoServes: "any-case" });
  if (isVersioned)
    found.doubt(
      translate(template.replace(VERSION, UNKNOWN)),
      "it may be served under other versions too",
      route.place,
      route.methods,
    );
}

function translate(template: string): string {
  return template.replace(PARAMETER, (_, stars: string, name: string, rest: string) => {
    if (stars !== "") return "{*}";
    if (/\?$|=/.test(rest.replace(/\(.*\)/, ""))) return `{${name}?}`;
    return /^:(int|long)\b/.test(rest)
      ? `{${name}:-?[0-9]+}`
      : rest.startsWith(":guid")
        ? `{${name}:[0-9a-fA-F-]+}`
        : `{${name}}`;
  });
}
