import { UNKNOWN } from "../route.js";
import { isKnownText, type Value } from "../script/run/value.js";

const CATCH_ALL = /^\^?(\\\/)?(\(\?!.*\))?(\.[*+]|\(\.[*+]\))\$?$/;
const OPTIONAL_GROUP = /(?<!:\w+)\{([^{}]*)\}/;
const MAX_GROUPS = 4;
const TOKEN = /::|\\:|:(\w+)(?:\(((?:[^()]|\([^()]*\))*)\)|\{((?:[^{}]|\{[^{}]*\})*)\})?([?*+]?)|\*\w*|\(\.\*\)/g;

/** From the notations of Express 4 and 5, Fastify and Hono to that of routes. An optional group gives two paths. */
export function translatePath(path: string): string[] {
  return expandGroups(path, MAX_GROUPS).map((variant) => variant.replace(TOKEN, translateToken));
}

/** A regular expression is a catch-all, or else a path of which only the anchored, literal start is known. */
export function translateExpression(source: Value, flags: Value): string {
  if (!isKnownText(source)) return UNKNOWN;
  if (CATCH_ALL.test(source)) return "/{*}";
  const hasChoice = source.replace(/\([^()]*\)/g, "").includes("|");
  const start = hasChoice || flags !== "" ? undefined : /^\^((?:(?:\\\/|[\w-])(?![?*{]))+)/.exec(source)?.[1];
  return (start?.replaceAll("\\", "") ?? "") + UNKNOWN;
}

function expandGroups(path: string, budget: number): string[] {
  // `:id{/:rest}` is Express's group, where `:id{[0-9]+}` is Hono's pattern.
  const match = /\{([/.][^{}]*:\w+|\/[^{}]*)\}/.exec(path) ?? OPTIONAL_GROUP.exec(path.replace(/:\w+[({].*/, ""));
  if (match === null || budget === 0) return [path];
  const [before, after] = [path.slice(0, match.index), path.slice(match.index + match[0].length)];
  return [before + match[1] + after, before + after].flatMap((variant) => expandGroups(variant, budget - 1));
}

function translateToken(
  token: string,
  name?: string,
  inParentheses?: string,
  inBraces?: string,
  modifier?: string,
): string {
  if (name === undefined) return token.endsWith(":") ? ":" : "{*}";
  const pattern = inParentheses ?? inBraces;
  if (modifier === "*" || modifier === "+" || /^\.?[*+]$/.test(pattern ?? "")) return "{*}";
  if (modifier === "?") return `{${name}?}`;
  return pattern === undefined ? `{${name}}` : `{${name}:${pattern}}`;
}
