// The parser is asked only where blocks start and end; their text is read from the source. So it gets an outline:
// each line cut down to what decides its block, and the middle of each run of like lines left out. A table of
// any length is then a few short lines, where parsing it whole would take about 67 KB for each row.
import { createLimitError, LIMITS } from "./limits.js";

export interface OutlineLine {
  /** Its index among the source lines. */
  index: number;
  text: string;
}

/** A block by its place alone. `first` and `last` are indexes of source lines. */
export interface Span {
  type: "paragraph" | "heading" | "table" | "listItem" | "code" | "html" | "other";
  first: number;
  last: number;
  column: number;
  /** Of a heading. */
  depth: number;
  /** Of a list item. */
  children: Span[];
}

/** What stands before the first character that cannot be part of a block marker. */
const MARKERS = /^[-\s>*+#=_.)\d]*/;
/** Pasted text may have a no-break space after a bullet or a heading's marks. It looks like any other. */
const HARD_SPACED_MARKER = /^([ \t]*(?:[-*+]|\d{1,9}[.)]|#{1,6}))\u00a0/;
const OPENS_BLOCK = /^(?:```|~~~|<!--|$)/;
const CONTINUES_BLOCK = /^[ \t]*[*_]{0,3}a$/;

export function outlineLines(lines: string[], file: string): OutlineLine[] {
  const texts = lines.map((line, index) => {
    if (!isDelimiterRow(line) && !isDelimiterRow(lines[index + 1] ?? ""))
      return shorten(line.replace(HARD_SPACED_MARKER, "$1 "));
    if (line.split("|", LIMITS.columns + 3).length > LIMITS.columns + 2) {
      throw createLimitError(file, index, `the table is wider than the limit of ${LIMITS.columns} columns.`);
    }
    // The parser only compares the numbers of cells, and pays for each.
    if (startsPlainTable(lines, index)) return "|a|";
    return startsPlainTable(lines, index - 1) ? "|-|" : line.replaceAll(/<(?!!--)/g, "a");
  });
  // The second line of a run stays too: straight under a quote or an item, indented code starts anew there.
  const isRepeat = (text: string, index: number): boolean =>
    text === texts[index - 2] &&
    text === texts[index - 1] &&
    text === texts[index + 1] &&
    (text === "" || CONTINUES_BLOCK.test(text));
  return texts.map((text, index) => ({ index, text })).filter(({ text, index }) => !isRepeat(text, index));
}

export function isDelimiterRow(line: string): boolean {
  return /^[-\s>|:]+$/.test(line) && line.includes("-") && /[|:]/.test(line);
}

function startsPlainTable(lines: string[], index: number): boolean {
  const [header = "", delimiter = ""] = [lines[index], lines[index + 1]];
  if (!/^\| *[a-z][^\\<]*\|$/i.test(header) || !/^\|(?: *:?-+:? *\|)+$/.test(delimiter)) return false;
  return header.split("|").length === delimiter.split("|").length;
}

function shorten(line: string): string {
  const [markers = ""] = MARKERS.exec(line) ?? [];
  const rest = line.slice(markers.length);
  if (OPENS_BLOCK.test(rest)) return line;
  // Of all HTML only a comment hides structure, so any other tag counts as a word.
  return `${markers}a${line.includes("-->") ? "-->" : ""}`;
}
