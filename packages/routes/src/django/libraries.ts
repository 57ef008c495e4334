// The paths of a library whose URLs are included without a prefix.
import { join } from "node:path";
import type { ParsedFiles } from "../declarations/parsed-files.js";
import { findFolders, readInstalled } from "../libraries/installed.js";
import { listLibraryPaths } from "../libraries/library-paths.js";
import { listResources } from "../resources.js";
import { type Doubt, type Place, type Route, UNKNOWN } from "../route.js";

const PATTERN =
  /\b(?:(?:re_)?path|url|(register))\(\s*(?:[rf]*["']([^"'\n]*)["']\s*,\s*(include\b|[\w.]+\.urls\b)?|\w)/g;

export function doubtLibrary(
  { name, place }: { name: string; place: Place },
  routes: Route[],
  files: ParsedFiles,
): Doubt[] {
  const top = name.split(".")[0] ?? "";
  const doubt = (path: string): Doubt => ({
    methods: null,
    path,
    reason: `${name} is not among the project's files`,
    place,
  });
  const setting = new RegExp(`^${top.toUpperCase()}\\w*\\s*=\\s*(\\{[^}]*|.*)`, "gm");
  const configured = files
    .search(/^[A-Z_]+\s*=/m)
    .flatMap((file) => files.read(file).match(setting) ?? [])
    .flatMap((text) => text.match(/(?<=["'])[\w.-]*(\/[\w.-]*)+(?=["'])/g) ?? [])
    .filter((path) => /\w/.test(path));

  const [ends, prefixes]: [string[], string[]] = [[], []];
  for (const text of readUrls(top, place.file, files.root)) {
    for (const [, isResource, path = "", isMount] of text.matchAll(PATTERN)) {
      if (isMount) prefixes.push(path);
      else ends.push(...(isResource && path !== "" ? [path, `${path}/${UNKNOWN}`] : [path]));
    }
  }
  // Below one of the app's resources, it has only the paths that its source or its settings show.
  return [
    { ...doubt(UNKNOWN), except: listResources(routes) },
    ...[...listLibraryPaths(ends, prefixes), ...configured.map((path) => `${path}/${UNKNOWN}`)].map(doubt),
  ];
}

/** From a virtual environment in any folder above the file. */
function readUrls(top: string, file: string, root: string): string[] {
  const homes = file.split("/").map((_, end, steps) => join(root, ...steps.slice(0, end)));
  return homes
    .flatMap((home) => findFolders(home, /env/, /^lib$/, /^python/, /^site-packages$/))
    .flatMap((folder) => [...readInstalled(join(folder, top), /(url|rout).*\.py$/).values()]);
}
