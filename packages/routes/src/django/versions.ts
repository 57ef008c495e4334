// A parameter named `version`, as the REST framework's URLPathVersioning has it. Contracts write the version out.
import { coversPath, splitPath } from "../path-pattern.js";
import type { PythonProject } from "./python-project.js";

/** One with a fixed choice of values is written out already. */
export const VERSION = /\{version(?!:[\w|-]+\})(?::((?:[^{}]|\{[^{}]*\})+))?\}/;

/** The path, and the same with each version that the settings name, or else with the first. */
export function fillVersion(path: string, project: PythonProject): string[] {
  const match = VERSION.exec(path);
  if (match === null) return [path];
  const [allowed = [], usual = []] = ["ALLOWED_VERSIONS", "DEFAULT_VERSION"].map((key) =>
    project
      .listSettings(key)
      .flatMap(({ file, node }) => project.listItems(file, node))
      .map(({ file, node }) => project.readText(file, node)),
  );
  const first = allowed.length > 0 ? [] : [path[match.index - 1] === "v" ? "1" : "v1"];
  const fitting = [...allowed, ...usual, ...first].filter((version) =>
    coversPath(splitPath(match[0]), splitPath(version)),
  );
  return [
    path,
    ...new Set(fitting.filter((version) => /^[\w.-]+$/.test(version)).map((version) => path.replace(VERSION, version))),
  ];
}
