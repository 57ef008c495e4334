// How text goes into one line of Markdown, such as a cell, and comes back unchanged.

const CODE_SPAN = /(?<![`\\])(`{1,4})(?!`)[\s\S]*?(?<!`)\1(?!`)/g;
const BLANK = /^[-–—]?$/;

export function isBlank(source: string): boolean {
  return BLANK.test(source.trim());
}

/** Line breaks become `<br>`, tags are escaped, and what trimming or the blank dash would lose becomes a reference. */
export function escapeInline(text: string): string {
  return mapPieces(
    text.replaceAll(/&(?=#\d+;)|\r/g, toReference).replaceAll(/^[^\S\n]|[^\S\n]$|^[-–—]$/g, toReference),
    (plain) => escapeBefore(plain, /\\+(?:<(?=[a-z/!?])|\n)?|<(?=[a-z/!?])|\n/gi),
    (code) => code.replaceAll("\n", toReference),
  );
}

export function unescapeInline(source: string): string {
  if (!/[<&]/.test(source)) return source;
  const text = mapPieces(source, (plain) =>
    plain.replaceAll(/\\+(?:<br ?\/?>|<(?=[a-z/!?]))?|<br ?\/?>/gi, unescapeTag),
  );
  return text.replaceAll(/&#(\d{1,5});/g, (_, code: string) => String.fromCodePoint(Number(code)));
}

export function escapeCell(text: string): string {
  return escapeBefore(escapeInline(text), /\\+\|?|\|/g);
}

export function unescapeCell(source: string): string {
  const unescapePipe = (run: string): string => (run.endsWith("|") ? `${halve(run.length - 1)}|` : run);
  return unescapeInline(source.includes("\\") ? source.replaceAll(/\\+\|?/g, unescapePipe) : source);
}

/** Blanks out comments and keeps every other character in its place. */
export function maskComments(text: string): string {
  if (!text.includes("<!--")) return text;
  const outsideCode = maskCode(text);
  let masked = "";
  for (const match of outsideCode.matchAll(/(?<!\\)<!--[\s\S]*?(-->|$)/g)) {
    if (match[1] !== "") masked += text.slice(masked.length, match.index) + match[0].replaceAll(/[^\n]/g, " ");
  }
  return masked + text.slice(masked.length);
}

/** Overwrites code spans, so that a search finds only what stands outside them. */
export function maskCode(text: string): string {
  return text.includes("`") ? text.replaceAll(CODE_SPAN, (span) => span.replaceAll(/[^\n]/g, "x")) : text;
}

/** Overwrites code spans and whatever stands in matching brackets. */
export function maskGroups(text: string): string {
  if (!/[([{]/.test(text)) return maskCode(text);
  const characters = maskCode(text).split("");
  const open: number[] = [];
  const groups: [number, number][] = [];
  for (const [index, character] of characters.entries()) {
    if (characters[index - 1] === "\\") continue;
    if ("([{".includes(character)) open.push(index);
    const start = ")]}".includes(character) ? open.pop() : undefined;
    if (start === undefined) continue;
    while ((groups.at(-1)?.[0] ?? -1) > start) groups.pop();
    groups.push([start, index + 1]);
  }
  for (const [start, end] of groups) characters.fill("x", start, end);
  return characters.join("");
}

/** Splits at separators that stand outside code spans and brackets. */
export function splitList(text: string, separator: RegExp = /[,;\n]/g): string[] {
  const ends = [...maskGroups(text).matchAll(separator)].map(({ index }) => index);
  const pieces = [...ends, text.length].map((end, piece) => text.slice((ends[piece - 1] ?? -1) + 1, end).trim());
  return pieces.filter((piece) => piece !== "");
}

export function listCodeSpans(text: string): string[] {
  return [...text.matchAll(CODE_SPAN)].map(([span, ticks = ""]) => {
    const content = span.slice(ticks.length, -ticks.length);
    return content.startsWith(" ") && content.endsWith(" ") ? content.slice(1, -1) : content;
  });
}

/** The content of a text that is one code span, or else the text. */
export function unwrapCode(text: string): string {
  if (!text.startsWith("`") || text.replace(CODE_SPAN, "") !== "") return text;
  const spans = listCodeSpans(text);
  return spans.length === 1 ? (spans[0] ?? text) : text;
}

export function wrapCode(text: string): string {
  if (!/`|^ /.test(text)) return `\`${text}\``;
  const runs: string[] = text.match(/`+/g) ?? [];
  const ticks = ["`", "``", "```"].find((run) => !runs.includes(run)) ?? "````";
  return `${ticks} ${text} ${ticks}`;
}

function mapPieces(
  text: string,
  mapPlain: (plain: string) => string,
  mapCode = (code: string): string => code,
): string {
  let result = "";
  let position = 0;
  for (const { 0: span, index } of text.matchAll(CODE_SPAN)) {
    result += mapPlain(text.slice(position, index)) + mapCode(span);
    position = index + span.length;
  }
  return result + mapPlain(text.slice(position));
}

/** Backslashes just before an escaped character are doubled, so that they do not cancel the escape. */
function escapeBefore(text: string, pattern: RegExp): string {
  return text.replaceAll(pattern, (run) => {
    if (run.endsWith("\\")) return run;
    return run.slice(0, -1).repeat(2) + (run.endsWith("\n") ? "<br>" : `\\${run.at(-1)}`);
  });
}

function unescapeTag(run: string): string {
  const slashes = run.indexOf("<");
  if (slashes === -1) return run;
  const tag = run.slice(slashes);
  return halve(slashes) + (tag !== "<" && slashes % 2 === 0 ? "\n" : tag);
}

function halve(slashes: number): string {
  return "\\".repeat(Math.floor(slashes / 2));
}

function toReference(character: string): string {
  return `&#${character.codePointAt(0)};`;
}
