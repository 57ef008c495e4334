// Django's two notations for a path, in the common one.
import { lookUp } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";

export interface Pattern {
  paths: string[];
  /** False if the paths take more requests than the pattern does. */
  isExact: boolean;
}

const CONVERTERS: Record<string, string> = { str: "", int: ":[0-9]+", slug: ":[-a-zA-Z0-9_]+", uuid: ":[0-9a-f-]{36}" };
/** Marks a trailing slash that may be left out. */
export const OPTIONAL_SLASH = "//";
const MAX_VARIANTS = 32;

export function translateRoute(route: string): Pattern {
  let isExact = true;
  const path = route.replace(/<(?:(\w+):)?(\w+)>/g, (_, converter = "str", name) => {
    const pattern = lookUp(CONVERTERS, converter);
    isExact &&= pattern !== undefined;
    return converter === "path" ? "{*}" : `{${name}${pattern ?? ""}}`;
  });
  return { paths: [path], isExact };
}

/** A view's expression without a `$` takes all that begins so. Whatever is no plain text or group becomes unknown. */
export function translateRegex(regex: string, isEndpoint: boolean): Pattern {
  const body = regex.replace(/^\^|(\$|\\Z)$/g, "");
  const { paths, isExact } = readAlternatives(body);
  const isOpen = isEndpoint && !/(\$|\\Z)$/.test(regex);
  return { paths: isOpen ? paths.flatMap((path) => [path, path + UNKNOWN]) : paths, isExact: isExact && !isOpen };
}

function readAlternatives(regex: string): Pattern {
  const finished: string[] = [];
  let paths = [""];
  let isExact = true;
  for (const [atom, repeat] of listAtoms(regex)) {
    if (atom === "|") {
      finished.push(...paths);
      paths = [""];
      continue;
    }
    const own = readAtom(atom, repeat);
    isExact &&= own.isExact;
    const next = paths.flatMap((path) => own.paths.map((text) => path + text));
    paths = next.length + finished.length > MAX_VARIANTS ? paths.map((path) => path + UNKNOWN) : next;
  }
  return { paths: [...new Set([...finished, ...paths])], isExact };
}

function readAtom(atom: string, repeat: string): Pattern {
  if (atom === "/" && repeat === "?") return { paths: [OPTIONAL_SLASH], isExact: false };
  if (repeat === "?") return { paths: ["", ...readAtom(atom, "").paths], isExact: false };
  if (/^[$^]$/.test(atom)) return { paths: [""], isExact: false };
  if (atom === "." && repeat !== "") return { paths: ["{*}"], isExact: false };
  if (repeat !== "" || /^(\[|\\\w|\(\?[!=<])/.test(atom)) return { paths: [UNKNOWN], isExact: false };
  const [, name, inner] = /^\((?:\?P<(\w+)>|\?:)?(.*)\)$/s.exec(atom) ?? [];
  if (inner === undefined) return { paths: [atom.replace(/^\\/, "")], isExact: atom !== "." };
  if (atom.startsWith("(?:") || inner.includes("(?P<") || (name === undefined && /^[\w|/-]*$/.test(inner)))
    return readAlternatives(inner);
  if (inner.includes(UNKNOWN)) return { paths: [`{${name ?? ""}}`], isExact: false };
  const takesSlashes = /\.[*+]|\//.test(inner.replace(/\\.|\[\^[^\]]*\]/g, "").replace(/\[[^\]/]*\]/g, ""));
  if (takesSlashes) return { paths: ["{*}"], isExact: false };
  // A fixed choice, such as a version, is written out in contracts as often as it is a parameter.
  const choices = /^[\w-]+(\|[\w-]+)*$/.test(inner) ? inner.split("|") : [];
  return { paths: [`{${name ?? ""}:${inner}}`, ...choices], isExact: choices.length === 0 };
}

/** Each character, escape, class or group, with the mark that repeats it. */
function listAtoms(regex: string): [atom: string, repeat: string][] {
  const atoms: [string, string][] = [];
  let depth = 0;
  for (const token of regex.match(/\\.|\[\^?(?:\\.|[^\]\\])+\]|\{[\d,]+\}|./gs) ?? []) {
    const last = atoms.at(-1);
    if (last !== undefined && depth > 0) last[0] += token;
    else if (last !== undefined && /^([?*+]|\{.+)$/.test(token)) last[1] += token;
    else atoms.push([token, ""]);
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
  }
  return atoms;
}
