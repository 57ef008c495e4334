import { maskToken } from "./tokens.js";

const PARAMETER =
  /\(\?P?<(\w+)>(?:[^()]|\([^()]*\))*\)|<(?:[^<>:]+:)?(\w+)>|\{(\w+)(?::(?:[^{}]|\{[^{}]*\})*)?\}|:(\w+)(?:\([^()]*\)|\{(?:[^{}]|\{[^{}]*\})*\})?\??/g;

/** A route that takes whatever no other has taken. */
export function isCatchAll(route: string): boolean {
  return /\*|<path:|:path\}|\.\.\.\}/.test(
    route.replaceAll(/\(\?P?<\w+>[^()]*\)/g, (group) => (group.includes(".*") ? "*" : "")),
  );
}

/**
 * A framework's route in our notation, or null if it does not fit the path. A router that is mounted knows only its own
 * part, so the two are laid together from the end, and the path gives what comes before.
 */
export function toTemplate(route: string, path: string): string | null {
  if (isCatchAll(route)) return null;
  const plain = route
    .replace(PARAMETER, (...match) => `{${match.slice(1, 5).find(Boolean)}}`)
    .replaceAll(/\{\$\}|[$^\\]|\?$/g, "");
  const [own, given] = [split(plain), split(path)];
  const start = given.length - own.length;
  if (start < 0 || own.some((part, index) => !part.includes("{") && !isSame(part, given[start + index]))) return null;
  return `/${[...given.slice(0, start).map(maskToken), ...own].join("/")}`;
}

function split(path: string): string[] {
  return path.split("/").filter((part) => part !== "");
}

function isSame(one: string, other = ""): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
