import { posix } from "node:path";

export interface FileMention {
  path: string;
  line: number | null;
}

/** Finds the project's own file behind a path that some tool or person wrote. */
export type PathResolver = (written: string) => string | null;

const INSTALLED = /(^|\/)(node_modules|site-packages|\.venv)\//;
const SEPARATORS = /[\s`'"<>,;|]+/;

/** The path from the project root, with forward slashes. Null when it leads out of the project. */
export function toProjectPath(root: string, written: string): string | null {
  const slashed = written.trim().replaceAll("\\", "/");
  const prefix = `${root.replaceAll("\\", "/")}/`;
  const path = posix.normalize(slashed.startsWith(prefix) ? slashed.slice(prefix.length) : slashed);
  return /^(\/|[a-z]:\/|~\/|\.\.(\/|$)|\.$)/i.test(path) ? null : path;
}

/** A name without its folders, as Go and Java print it, resolves only if one file alone ends that way. */
export function createPathResolver(root: string, files: Iterable<string>): PathResolver {
  const byName = new Map<string, string[]>();
  for (const file of files) {
    const name = posix.basename(file);
    const namesakes = byName.get(name);
    if (namesakes === undefined) byName.set(name, [file]);
    else namesakes.push(file);
  }
  return (written) => {
    const path = toProjectPath(root, written);
    if (path === null || INSTALLED.test(path)) return null;
    const namesakes = byName.get(posix.basename(path)) ?? [];
    if (namesakes.includes(path)) return path;
    const [match = null, ...others] = namesakes.filter((file) => file.endsWith(`/${path}`));
    return others.length === 0 ? match : null;
  };
}

/** Every word of the text that has the shape of a file's path, with the line number that follows it. */
export function findFileMentions(text: string): FileMention[] {
  return text.split(SEPARATORS).flatMap((word) => {
    const bare = word.replace(/^[*]+|[.:!?*]+$/g, "");
    const unwrapped = bare.replace(/^[^/]*\((?![^/]*\)\/)/, "").replace(/\)$/, "");
    const [, path, line] = /^(.*?[\w\]-]\.[a-z]\w{0,9})(?:(?::|#L|\()(\d+)[\d:-]*)?$/i.exec(unwrapped) ?? [];
    return path === undefined ? [] : [{ path, line: line === undefined ? null : Number(line) }];
  });
}
