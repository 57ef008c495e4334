import { escapeBraces } from "../interpreter/paths.js";

/** Gin's and Echo's `:id`, which runs to the next slash, and `*rest`. */
export function translateColonPath(path: string): string {
  return escapeBraces(path)
    .replace(/(?<!\\):(\w+)[^/\\\uFFFC]*/g, "{$1}")
    .replace(/\*\w*$/, "{*}")
    .replaceAll("\\:", ":");
}

/** `:id`, `:id?`, `:id<int>`, `*` and `+`. A parameter also ends at a dot or a hyphen. */
export function translateFiberPath(path: string): string {
  const translate = (_: string, name: string, rule = "", optional = ""): string =>
    `\0${name}${optional || (/^<int\b/.test(rule) ? ":-?[0-9]+" : "")}\x01`;
  return escapeBraces(path.replace(/(?<!\\):(\w+)(<.*?>)?(\?)?/g, translate))
    .replace(/(?<=^|\/)[*+](?=\/|$)|\*$/g, "{*}")
    .replaceAll("\0", "{")
    .replaceAll("\x01", "}")
    .replaceAll("\\:", ":");
}

/** `{id}` and `{id:[0-9]+}` are already in the common notation. */
export function translateChiPath(path: string): string {
  return path.replace(/\*$/, "{*}");
}

/** `{rest...}`, and `{$}` for the end of the path. */
export function translateMuxPath(path: string): string {
  return path.replace(/\{\w+\.\.\.\}$/, "{*}").replace("{$}", "");
}

/** For a path whose router is not known. */
export function translateAnyPath(path: string): string {
  return path.includes("{") ? translateMuxPath(translateChiPath(path)) : translateColonPath(path);
}
