// A contract's constraints are loose words. These are the ones that we understand.
import type { Table } from "@gatewright/artifacts";
import { readBracket, splitList, unquote } from "@gatewright/tables/internal";

export type Claim =
  | { kind: "primaryKey" | "unique"; columns: string[] | null }
  | { kind: "notNull" | "nullable" | "counts" | "indexed" | "foreignKey" }
  | { kind: "default" | "check" | "bound" | "references" | "onDelete" | "onUpdate" | "touched" | "other"; text: string }
  | { kind: "enum"; values: string[] };

type Rule = [pattern: RegExp, create: (text: string) => Claim];

const ACTION = "(cascade|restrict|set null|set default|no action)";
const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
/** A bracket that stands apart from `members.id` is a remark. */
const TARGET = String.raw`([\w"]+\.[\w"]+(?=\s+\((?!id\)))|[\w".]+(?:\s*\(\s*[\w"]+\s*\))?)`;
const KEY_IN_PROSE = /\b(unique|primary key)(?: constraint| key)?(?: on)?[\s:*`]*\(/gi;
const ARROW = "(?:→|->|=>)";
/** Where a default's value ends, if no comma comes first. */
const NEXT_CLAIM =
  /\s+(?=(?:not null|null|nullable|unique|primary key|pk|check(?=\s*\()|references|on (?:update|delete)|indexed)(?:\W|$))|\.\s|\s[—–]\s|\s\((?=[a-z ]+\)$)/gi;

const RULES: Rule[] = [
  [/^(?:primary key|pk)\s*\(([\w\s"]+,[\w\s",]+)\)/i, (list) => ({ kind: "primaryKey", columns: readNames(list) })],
  [
    /^(?:part of (?:the )?)?(?:composite )?(?:primary key|primary|pk)\b(?: \((?:composite|part\b[^)]*)\))?/i,
    () => ({ kind: "primaryKey", columns: null }),
  ],
  [/^unique\s*\(([\w\s"]+,[\w\s",]+)\)/i, (list) => ({ kind: "unique", columns: readNames(list) })],
  // `unique per member` and `unique where …` promise something else.
  [/^(unique\s*(?:\(|(?:per|with|within|where|when|while|among|for|if|together|across|on|by)\b).*)/i, other],
  [/^(?:unique|uq)\b(?: index\b)?/i, () => ({ kind: "unique", columns: null })],
  [/^((?:not null|required)\s+(?:if|when|unless|for|once|after)\b.*)/i, other],
  [/^(?:not[ _-]?null(?:able)?|non[ -]?null(?:able)?|required)\b/i, () => ({ kind: "notNull" })],
  [
    /^(?:nullable|null|optional)\b(?: allowed)?(?:\s+(?:until|while|when|if|unless)\b.*)?/i,
    () => ({ kind: "nullable" }),
  ],
  [/^(?:auto[ _-]?increment|(?:generated (?:always|by default) as )?identity|serial)\b/i, () => ({ kind: "counts" })],
  [/^index(?:ed)?$/i, () => ({ kind: "indexed" })],
  [new RegExp(`^on ?delete:? ${ACTION}`, "i"), (text) => ({ kind: "onDelete", text: text.toLowerCase() })],
  [new RegExp(`^on ?update:? ${ACTION}`, "i"), (text) => ({ kind: "onUpdate", text: text.toLowerCase() })],
  [/^(on update\b.*)/i, (text) => ({ kind: "touched", text })],
  [
    new RegExp(
      String.raw`^(?:(?:fk|foreign key)\s*(?:${ARROW}|:|to\b|references\b)|references\b|${ARROW})\s*${TARGET}`,
      "i",
    ),
    (text) => ({ kind: "references", text }),
  ],
  [/^(?:fk|foreign key)\s+([\w"]+[.(][\w".]+\)?)/i, (text) => ({ kind: "references", text })],
  [/^(?:fk|foreign key)\b/i, () => ({ kind: "foreignKey" })],
  [new RegExp(`^min(?:imum)?:? (${NUMBER})$`, "i"), (number) => ({ kind: "bound", text: `>= ${number}` })],
  [new RegExp(`^max(?:imum)?:? (${NUMBER})$`, "i"), (number) => ({ kind: "bound", text: `<= ${number}` })],
  [
    new RegExp(`^(?:check )?([<>]=? ?${NUMBER}|between ${NUMBER} and ${NUMBER})$`, "i"),
    (text) => ({ kind: "bound", text }),
  ],
  [/^check:?\s+([^(].*)/i, (text) => ({ kind: "check", text })],
];

/** Every word of the cell ends up in some claim. What is not understood is `other`. */
export function readClaims(cell: string): Claim[] {
  const plain = cell
    .replaceAll(/`|\*\*/g, "")
    .replaceAll(new RegExp(`\\((?:on delete )?${ACTION}(?: on delete)?\\)`, "gi"), " on delete $1")
    .replaceAll("≥", ">=")
    .replaceAll("≤", "<=");
  return splitParts(plain.replaceAll(/<br\s*\/?>/gi, ",")).flatMap(readPart);
}

/** The values of `enum(a|b)`, `enum('a', 'b')` or `enum: a|b`. */
export function readEnumValues(text: string): string[] | null {
  const [, bracketed, listed] = /^(?:enum|(?:check:? )?in(?= ?\('))\s*(?:\((.+)\)|:\s*(.+))$/i.exec(text.trim()) ?? [];
  const values = (bracketed ?? listed)?.match(/'(?:[^']|'')*'|"[^"]*"|[^\s|,\\][^|,\\]*/g);
  if (!values || (values.length === 1 && !values[0].startsWith("'"))) return null;
  return values.map((value) => unquote(value.trim()));
}

/** Constraints on several columns, written as SQL in the text around a table. */
export function readTableClaims({ notes, columns }: Table): Claim[] {
  // In prose, a bracket is a key only if it lists nothing but columns.
  const text = notes.replaceAll(KEY_IN_PROSE, (whole, kind: string, offset: number) => {
    const names = readNames(readBracket(notes, offset + whole.length - 1)?.replaceAll("`", "") ?? "");
    const isKey = names.length > 0 && names.every((name) => columns.some((column) => column.name === name));
    return isKey ? `${kind.toUpperCase()} (` : whole;
  });
  return readSqlClaims(text);
}

function readSqlClaims(notes: string): Claim[] {
  return [
    ...notes.matchAll(/(?<!\b(?:[Nn]o|[Nn]ot|[Dd]rop|DROP)\b[^.\n]{0,20})\b(UNIQUE|PRIMARY KEY|CHECK)\s*\(/g),
  ].flatMap((match): Claim[] => {
    const open = match.index + match[0].length - 1;
    const text = readBracket(notes, open);
    if (text === null) return [];
    if (match[1] === "CHECK") return [{ kind: "check", text }];
    if (/^\W*where\b/i.test(notes.slice(open + text.length + 2))) return [];
    return [{ kind: match[1] === "UNIQUE" ? "unique" : "primaryKey", columns: readNames(text) }];
  });
}

function readPart(part: string): Claim[] {
  const text = part.trim().replace(/^[.—–]\s+/, "");
  if (/^[-–—.]?$|^(none|n\/a)$/i.test(text)) return [];
  const values = readEnumValues(text);
  if (values !== null) return [{ kind: "enum", values }];
  const opening = /^check:?\s*\(/i.exec(text)?.[0];
  const expression = opening === undefined ? null : readBracket(text, opening.length - 1);
  if (opening !== undefined && expression !== null) {
    return [{ kind: "check", text: expression }, ...readPart(text.slice(opening.length + expression.length + 1))];
  }
  const value = /^defaults?\b(?: to\b|:| ?=)?\s*(.+)/i.exec(text)?.[1];
  if (value !== undefined) {
    const ends = [...value.matchAll(NEXT_CLAIM)].map(({ index }) => index);
    const end = ends.find((index) => isOutsideString(value, index)) ?? value.length;
    return [{ kind: "default", text: value.slice(0, end) }, ...readPart(value.slice(end))];
  }
  for (const [pattern, create] of RULES) {
    const match = pattern.exec(text);
    if (match !== null) return [create(match[1] ?? ""), ...readPart(text.slice(match[0].length))];
  }
  return [other(text)];
}

// Not the SQL reader: prose has apostrophes that open no string.
function splitParts(cell: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [piece] of cell.matchAll(/(?<!\w)'[^']*'|[\s\S]/g)) {
    if ("([{".includes(piece)) depth += 1;
    if (")]}".includes(piece)) depth -= 1;
    if (depth <= 0 && ",;".includes(piece)) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts;
}

function isOutsideString(text: string, index: number): boolean {
  return text.slice(0, index).split("'").length % 2 === 1;
}

function readNames(list: string): string[] {
  return splitList(list).map(unquote);
}

function other(text: string): Claim {
  return { kind: "other", text };
}
