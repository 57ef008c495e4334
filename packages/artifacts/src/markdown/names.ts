import { closest, distance } from "fastest-levenshtein";
import { remember } from "../remember.js";

export interface LabelledLine {
  label: string;
  value: string;
  /** Where the value starts in the line's text. */
  from: number;
}

/** Every heading is held against every section's names, and every header against every column's. */
/** The form in which headings, labels, columns and enum values are compared: letters and digits, in lower case. */
export const foldName: (text: string) => string = remember((text) => {
  const plain = /^[ -~]*$/.test(text) ? text : text.normalize("NFKD");
  return plain
    .toLowerCase()
    .replaceAll("&", "and")
    .replaceAll(/[^\p{L}\p{N}]+/gu, "");
});

/** Runs of spaces, tabs and no-break spaces as one space, for a pattern that spells its spaces out. */
export function tidySpaces(text: string): string {
  return text.replaceAll(/[^\S\r\n]+/g, " ");
}

/** `Risks (3)`, `open — see Q2` and `yes: always` without the remark. */
export function dropRemark(text: string): string {
  const start = text.search(/\s\(|[:,;\n—–]|\s-\s/);
  return start === -1 ? text : text.slice(0, start);
}

/** `~~M~~ L` is L: what is struck through no longer counts. */
export function dropStruck(text: string): string {
  return text.includes("~~") ? text.replaceAll(/~~[^~]+~~/g, "").trim() : text;
}

/** Reads `Label: value`, whether the label or the whole line is plain, bold, italic or code. */
export function splitLabel(text: string): LabelledLine | null {
  const match = /^([*_`]{0,3})([\p{L}][^:*`|]{0,48})([*`]{0,3}) ?:/u.exec(text);
  if (match === null) return null;
  const [head, marks = "", label = "", closed] = match;
  let [from, to] = [head.length, text.length];
  if (marks !== "" && closed === "" && !label.endsWith(marks)) {
    if (text.startsWith(marks, from)) from += marks.length;
    else if (text.endsWith(marks)) to -= marks.length;
  }
  const value = text.slice(from, to).trim();
  return { label, value, from: value === "" ? from : text.indexOf(value, from) };
}

export function findNearest(text: string, candidates: readonly string[]): string | undefined {
  const typed = foldName(text.slice(0, 100));
  if (typed === "" || candidates.length === 0) return undefined;
  const names = candidates.map(foldName);
  const nearest = names.find((name) => typed.length > 2 && name.startsWith(typed)) ?? closest(typed, names);
  return candidates[names.indexOf(nearest)];
}

export function isTypoOf(text: string, name: string): boolean {
  return distance(foldName(text), foldName(name)) <= (name.length > 5 ? 2 : 1);
}

/** `None`, `N/A — no API` and the like: a way to say that there is nothing to list. */
export function saysNothing(text: string): boolean {
  return /^(?:|none|na|nothing|notapplicable|empty)$/.test(foldName(dropRemark(text)));
}
