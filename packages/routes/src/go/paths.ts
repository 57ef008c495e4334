/** `:id` and `*rest`. */
export function translateGinPath(path: string): string {
  return path
    .replace(/(?<!\\):(\w+)/g, "{$1}")
    .replace(/\*\w+$/, "{*}")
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
  return translateMuxPath(translateChiPath(path.includes("{") ? path : translateGinPath(path)));
}
