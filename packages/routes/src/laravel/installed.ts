// What the source of an app's packages shows, where `vendor/` has it.
import { join } from "node:path";
import type { ParsedFiles } from "../declarations/parsed-files.js";
import { readInstalled } from "../libraries/installed.js";
import { listLibraryPaths } from "../libraries/library-paths.js";
import { UNKNOWN } from "../route.js";

export const SETS_PATH =
  /['"]\w*(?:path|prefix|uri|url|route|endpoint)\w*['"]\s*=>\s*(?:env\([^,)]*,\s*)?['"]\/?([\w./-]+)['"]/gi;
const DECLARES =
  /(?:\bRoute::|\$router->|\bRoute::(?:\w+\([^;{]*?\)\s*->)+)(get|post|put|patch|delete|any|match|(?:api)?resource)\(\s*(?:\[[^\]]*\]\s*,\s*)?(?:['"]([^'"$]*)['"]\s*,)?/gi;
const PREFIX = /\bprefix\(\s*['"]([^'"$]+)['"]/g;
/** Where a package sets itself up. Some have thousands of other files. */
const SET_UP = /(provider|middleware|rout|config).*\.php$/i;

export function readPackage(name: string, home: string, files: ParsedFiles): string[] {
  return files.remember(`package ${home}${name}`, () =>
    /^\w[\w.-]*\/\w[\w.-]*$/.test(name)
      ? [...readInstalled(join(files.root, home, "vendor", name), SET_UP).values()]
      : [],
  );
}

export function listInstalledPaths(texts: string[]): string[] {
  const source = texts.join("\n");
  const routes = [...source.matchAll(DECLARES)].flatMap(([, verb = "", path = ""]) =>
    /resource/i.test(verb) && path !== "" ? [path, `${path}/${UNKNOWN}`] : [path],
  );
  const prefixes = [...source.matchAll(PREFIX), ...source.matchAll(SETS_PATH)].map(([, path = ""]) => path);
  return listLibraryPaths(routes, prefixes);
}
