// ASP.NET's route templates in the common notation.
import { type Place, UNKNOWN } from "../route.js";
import type { Group, RouteEntry } from "../router-tree.js";

const PARAMETER = /\{(\*{0,2})(\w+)((?:[^{}]|\{\{|\}\})*)\}/g;
const VERSION = /\{\w+:apiVersion\}/gi;

/** `versions` are those of Asp.Versioning, which stand in a path for `{version:apiVersion}`. */
export function addTemplate(
  group: Group,
  template: string,
  route: Pick<RouteEntry, "methods" | "place" | "read">,
  versions: string[] = [],
): void {
  const known = versions.filter((one) => !one.includes(UNKNOWN)).map((one) => one.replace(/\.0$/, ""));
  group.entries.push({
    ...route,
    paths: [template],
    alsoServes: "any-case",
    translate: (path) => [path, ...known.map((version) => path.replace(VERSION, version))].map(translate),
  });
  if ((group.prefix + template).search(VERSION) !== -1)
    addDoubt(group, template, "it may be served under other versions too", route.place, route.methods);
}

export function addDoubt(
  group: Group,
  template: string,
  doubt: string,
  place: Place,
  methods: string[] | null = null,
): void {
  const toPaths = (path: string): string[] => [translate(path.replace(VERSION, UNKNOWN))];
  group.entries.push({ paths: [template], methods, place, doubt, translate: toPaths });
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
