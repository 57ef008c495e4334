// A mark is a word that stands for the whole item, as in `(removed)`. The same word inside a remark is none.
import { isEqual } from "../equality.js";
import { maskCode, wrapCode } from "../markdown/inline.js";
import { tidySpaces } from "../markdown/names.js";
import type { Mark } from "./model.js";
import { ARROW, bareName, LONGEST_LINE, trimJoints } from "./text.js";

export interface Marked {
  mark: Mark;
  /** With `renamed to`, the name that stands first is the old one. */
  renamedTo?: string;
  /** The text without its marks. */
  rest: string;
}

const NOUN =
  "(?: (?:table|endpoint|route|column|field|error|index|function|method|command|flag|message|event|job|procedure|enum))?";
const WILL_BE = "(?:(?:is|are|to be|will be|now) )?";
const OLD_NAME = "(`[^`]+`|(?:[A-Z]+ )?\\S+)";
const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, "i");

const PHRASES: [RegExp, Mark][] = [
  [whole(`(?:new|newly added|${WILL_BE}added|to add)${NOUN}`), { change: "new" }],
  [
    whole(`${WILL_BE}(?:modified|changed|updated|extended|altered|amended)${NOUN}|changes?(?: to)?|breaking change`),
    { change: "modified" },
  ],
  [
    whole(
      `${WILL_BE}(?:removed|dropped|deleted|retired)${NOUN}|(?:to )?drop${NOUN}|to (?:remove|delete)|go(?:es|ing) away|no longer (?:returned|served)`,
    ),
    { change: "removed" },
  ],
  [whole(`${WILL_BE}renamed${NOUN}`), { change: "renamed" }],
  [
    whole(
      `(?:is |stays |remains )?(?:unchanged|existing)${NOUN}|no (?:\\w+ )?changes?(?: needed| required)?|not (?:changed|modified)|as[ -]is`,
    ),
    { unchanged: true },
  ],
];
/** These say more than the mark, so their words stay in the remark. */
const LONG_PHRASES: [RegExp, Mark][] = [
  [/^(?:unchanged|existing|same|as before)\b.*\b(?:except|but|apart from|other than)\b/i, { change: "modified" }],
  [/^replac(?:es|ing) (?:the )?(?:existing|current|old)(?: (?:table|endpoint|route|one))?$/i, { change: "modified" }],
  [whole(`${WILL_BE}(?:removed|dropped) (?:in favou?r of|in this |by this ).*`), { change: "removed" }],
  // "Will be removed in v3" speaks of a later change.
  [/^(?:removed|dropped) in v\d/i, { change: "removed" }],
  [/^(?:existing (?:table|endpoint|route|function)|unchanged (?:from|since|in|by|here|for))\b/i, { unchanged: true }],
];
/** Where a mark is expected, as in a Change cell, an order is one too. */
const ORDERS: [RegExp, Mark][] = [
  [whole(`(?:add|create|created)${NOUN}|\\+`), { change: "new" }],
  [whole(`(?:modify|update|alter|extend|edit)${NOUN}|yes`), { change: "modified" }],
  [whole(`(?:remove|delete)${NOUN}`), { change: "removed" }],
  [whole(`rename${NOUN}`), { change: "renamed" }],
  [whole("none|no|keep|kept|same|exists"), { unchanged: true }],
];
const RENAMED_FROM = whole(
  `(?:${WILL_BE}(?:renamed?|moved)${NOUN} from|formerly(?: named| called)?|(?:previously|was) (?:named|called)) ${OLD_NAME}`,
);
const RENAMED_TO = whole(`${WILL_BE}(?:renamed?|moved)${NOUN} to ${OLD_NAME}`);
/** `was text` may speak of a type, so it names the old item only beside `renamed`. */
const WAS = whole(`(?:was|from|previously) ${OLD_NAME}`);
const MAY_HOLD_MARK =
  /new|add|modif|chang|updat|exten|alter|amend|remov|drop|delet|retir|renam|moved|formerly|named|called|exist|as.is|except|replac|same|before|away|longer/i;
const SAYS_CHANGE =
  /\b(?:modif\w+|chang(?:e|es|ed|ing)|extend\w*|alter(?:s|ed)?|add(?:s|ed|ing)?|new|now|gain(?:s|ed)?|updat\w+|drop(?:s|ped)?|remov\w+|renam\w+)\b/i;
/** With these words the item is there after this change, whatever else is said of its removal. */
const STAYS = /\b(?:restored|brought back|deprecated\b.*\bwill be)\b|(?:removed|dropped), (?:if|when|unless)\b/i;
const PIECE = /(?:(?! - )[^,;:()[\]—–\n])+/g;
const PRECEDENCE = ["removed", "renamed", "modified", "new", undefined];

/** Reads what stands beside a name: `(new)`, `— existing route, now with a limit`. */
export function readRemark(remark: string, { takesOrders = false } = {}): Marked {
  if (remark === "") return { mark: {}, rest: "" };
  const found = takeMarks(remark, () => true, takesOrders);
  return found.mark.unchanged && saysChange(found.rest) ? { ...found, mark: { change: "modified" } } : found;
}

/** A Change cell that holds other words says how the item changes. */
export function readChangeCell(cell: string): Marked {
  const found = readRemark(cell.replaceAll(/^`(\w+)`$/g, "$1"), { takesOrders: true });
  if (isMarked(found.mark) || found.rest === "") return found;
  return { ...found, mark: { change: "modified" } };
}

/**
 * Reads a cell of constraints or notes, whose words may also be values or descriptions. So a mark must stand out, in
 * bold, capitals or brackets, or be one of the usual words and no part of a list of values.
 */
export function readCell(cell: string, { onlyStandingOut = false } = {}): Marked {
  if (cell === "") return { mark: {}, rest: "" };
  const listsValues = /\b(?:one of|enum|in ?\(|values?\b|either)|\|/i.test(cell) || /^\w+(?:, [a-z]+){2,}$/.test(cell);
  const isMark = (piece: string, isBracketed: boolean): boolean => {
    if (/^(?:\*\*?|_)/.test(piece)) return true;
    if (listsValues) return /^renamed/i.test(piece);
    if (isBracketed || /^[^a-z]+$/.test(piece)) return true;
    return (
      !onlyStandingOut &&
      !/^(?:deleted|updated|retired|extended|changes?|existing \w+ .*|no (?!longer).*|drop)\W*$/i.test(piece)
    );
  };
  return takeMarks(cell, isMark, false);
}

/** `~~name~~`, `~~old~~ new`, `old → new` and `name (new)`. */
export function readMarkedName(cell: string): { name: string; mark: Mark } {
  if (/^(`?)[\w.]*\1$/.test(cell)) return { name: cell.replaceAll("`", ""), mark: {} };
  if (cell.length > LONGEST_LINE) return { name: cell, mark: {} };
  const text = cell.replace(/^(\*\*|`)(~~.+~~)\1$/, "$2");
  const [, struck, after = ""] = /^~~(.+?)~~(.*)$/s.exec(text) ?? [];
  const pair = new RegExp(`^(\\S+) ?${ARROW} ?(\\S+)(?: \\(renamed\\))?$`, "i").exec(bareName(text));
  const successor = readRemark(after.replace(new RegExp(`^\\s*${ARROW}`), "")).rest;
  if (struck !== undefined && /^[*`]*[\w.[\]\\]+[*`]*$/.test(successor)) return rename(struck, successor);
  if (struck !== undefined) return { name: bareName(struck), mark: { change: "removed" } };
  if (pair !== null) return rename(pair[1] ?? "", pair[2] ?? "");
  const [, name = "", remark = ""] = /^(\S+)\s(.+)$/s.exec(text) ?? [];
  const found = readRemark(remark.replace(/\bwas (?=`)/, "renamed from "));
  if (!isMarked(found.mark)) return { name: bareName(text), mark: {} };
  const named = applyRename(bareName(name), found);
  return found.rest === "" ? named : { ...named, name: `${named.name} (${found.rest.replace(/^\((.*)\)$/, "$1")})` };
}

export function applyRename(name: string, { mark, renamedTo }: Marked): { name: string; mark: Mark } {
  return renamedTo === undefined ? { name, mark } : rename(name, renamedTo);
}

const LABEL_NOUNS =
  "(?:(?:api|http|database|request|response|body|query|error) ){0,2}(?:endpoints?|routes?|tables?|columns?|fields?|errors?|codes|responses|parameters|index(?:es)?|indices|functions?|methods?|events?|interfaces?)";
const GROUP_LABEL = whole(`(\\w+(?: or \\w+)?)(?: ${LABEL_NOUNS})?|${LABEL_NOUNS} \\(?((?:to (?:be )?)?\\w+)\\)?`);

/** The mark that a heading or a label such as `Removed endpoints` or `Columns to drop` gives to all under it. */
export function readGroupLabel(label: string): Mark | undefined {
  if (label.length > 60 || !MAY_HOLD_MARK.test(label)) return undefined;
  const [, before, after] = GROUP_LABEL.exec(plain(label).replace(/^[\d. ]+|:$/g, "")) ?? [];
  const word = before ?? after ?? "";
  // `Changes` gathers all kinds of change.
  return /^changes?$/i.test(word) ? undefined : PHRASES.find(([pattern]) => pattern.test(word))?.[1];
}

/** The same for a heading with a remark, as in "Removed endpoints (breaking)". */
export function readGroupTitle(title: string): Mark | undefined {
  const [, label = "", remark = ""] = /^([\w*. ]{1,40}s\**) (\(.*\)\W*|[—–-] .*)$/.exec(title) ?? [];
  const mark = readGroupLabel(label);
  if (mark === undefined) return readGroupLabel(title);
  return firstMark(readRemark(remark).mark, mark.unchanged && saysChange(remark) ? { change: "modified" } : mark);
}

/** A first line such as `Unchanged.`, `**Change:** removed` or `This endpoint is removed.` */
export function readMarkLine(line: string): Marked | undefined {
  if (line.length > 120 || !MAY_HOLD_MARK.test(line)) return undefined;
  const [, cell] = /^\W*(?:change|status)\W*:\W*(.+)$/i.exec(line) ?? [];
  const [sentence = ""] = line.replace(/^\W*(?:this|the) \w+ (?=is |will |stays )/i, "").split(/\.\s|[,;—–]/, 1);
  const found = readRemark(cell ?? sentence, { takesOrders: cell !== undefined });
  if (!isMarked(found.mark) || (cell === undefined && /:/.test(sentence))) return undefined;
  const rest = cell === undefined ? trimJoints(line.slice(line.indexOf(sentence) + sentence.length)) : "";
  const mark: Mark = found.mark.unchanged && saysChange(rest) ? { change: "modified" } : found.mark;
  return { ...found, mark, rest: `${found.rest} ${rest}`.trim() };
}

export function mayHoldMark(text: string): boolean {
  return MAY_HOLD_MARK.test(text);
}

export function printMark({ change, renamedFrom, unchanged }: Mark): string {
  if (renamedFrom !== undefined) return `renamed from ${wrapCode(renamedFrom)}`;
  return change ?? (unchanged ? "unchanged" : "");
}

/** ` (removed) — a remark`, to follow a name in a heading. */
export function printTail(item: Mark & { remark?: string }): string {
  return `${isMarked(item) ? ` (${printMark(item)})` : ""}${item.remark === undefined ? "" : ` — ${item.remark}`}`;
}

/** The keys that a heading gives to its endpoint, interface or table. */
export function toHead(mark: Mark, remark: string): Mark & { unchanged: boolean; remark?: string } {
  return { unchanged: false, ...mark, ...(remark !== "" && { remark }) };
}

export function pickMark({ change, renamedFrom, unchanged }: Mark): Mark {
  return { ...(change && { change }), ...(renamedFrom && { renamedFrom }), ...(unchanged && { unchanged }) };
}

export function isMarked({ change, unchanged }: Mark): boolean {
  return change !== undefined || unchanged === true;
}

export function isSameMark(one: Mark, other: Mark): boolean {
  return isEqual(pickMark(one), pickMark(other));
}

/** The first that says anything. One that only says `renamed` takes the old name from a later one. */
export function firstMark(...marks: (Mark | undefined)[]): Mark {
  const first = marks.find((mark) => mark !== undefined && isMarked(mark)) ?? {};
  return pickMark((first.change === "renamed" && marks.find((mark) => mark?.renamedFrom)) || first);
}

function saysChange(text: string): boolean {
  return SAYS_CHANGE.test(maskCode(text).replaceAll(/\b(?:no|not|without|never)(?: \w+){1,2}/gi, ""));
}

function rename(from: string, to: string): { name: string; mark: Mark } {
  return { name: bareName(to), mark: { change: "renamed", renamedFrom: bareName(from) } };
}

function takeMarks(
  typed: string,
  mayBeMark: (piece: string, isBracketed: boolean) => boolean,
  takesOrders: boolean,
): Marked {
  if (typed.length > LONGEST_LINE || !(takesOrders || MAY_HOLD_MARK.test(typed))) {
    return { mark: {}, rest: typed.length > LONGEST_LINE ? typed : trimJoints(typed) };
  }
  const text = tidySpaces(typed);
  const marks: Mark[] = [];
  let [rest, position] = ["", 0];
  let renamedTo: string | undefined;
  for (const { 0: masked, index } of maskCode(text)
    .replaceAll(/\/:|\{[^{}]*\}/g, (span) => "x".repeat(span.length))
    .matchAll(PIECE)) {
    const piece = text.slice(index, index + masked.length).replace(/^\s*- /, "");
    const phrase = plain(piece);
    if (!mayBeMark(piece.trim(), /[([]/.test(text[index - 1] ?? "") && /[)\]]/.test(text[index + masked.length] ?? "")))
      continue;
    const from = (RENAMED_FROM.exec(phrase) ?? (marks.at(-1)?.change === "renamed" ? WAS.exec(phrase) : null))?.[1];
    const to = RENAMED_TO.exec(phrase)?.[1];
    const short: Mark | undefined =
      (from ?? to) === undefined
        ? (takesOrders ? [...PHRASES, ...ORDERS] : PHRASES).find(([pattern]) => pattern.test(phrase))?.[1]
        : { change: "renamed", ...(from !== undefined && { renamedFrom: bareName(from) }) };
    const mark = short ?? LONG_PHRASES.find(([pattern]) => pattern.test(phrase))?.[1];
    if (mark?.change === "removed" && STAYS.test(text)) continue;
    if (mark !== undefined) marks.push(mark);
    if (short === undefined) continue;
    renamedTo ??= to;
    rest += text.slice(position, index);
    position = index + masked.length;
  }
  const ranked = marks.toSorted((one, other) => PRECEDENCE.indexOf(one.change) - PRECEDENCE.indexOf(other.change));
  const left = `${rest}${text.slice(position)}`;
  return { mark: firstMark(...ranked), renamedTo, rest: trimJoints(position === 0 ? left : closeGaps(left)) };
}

function closeGaps(text: string): string {
  return text
    .replaceAll(/([([])[\s,;:—–]+/g, "$1")
    .replaceAll(/[,;] ?(?=[,;)\]])/g, "")
    .replaceAll(/(?<![\w\]])(?:\(\)|\[\])/g, "");
}

/** Without emphasis, symbols such as 🆕, and a full stop. */
function plain(text: string): string {
  return tidySpaces(text)
    .replaceAll(
      /\*+(?![^`]*`$)|^\s*\*+|(?<!\w)_+(?=[a-z]+(?:[ _]|$))|(?<=[a-z])_+(?!\w)|\p{Extended_Pictographic}|\uFE0F/giu,
      "",
    )
    .trim()
    .replace(/\.$/, "");
}
