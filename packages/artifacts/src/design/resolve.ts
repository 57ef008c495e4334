// A design's data keeps each cell as it was typed. Whoever compares it needs one spelling: this gives it.
import { splitList } from "../markdown/inline.js";
import { dropRemark, dropStruck, foldName } from "../markdown/names.js";
import { listRows } from "./api/api-section.js";
import { EXAMPLE } from "./api/shape-fields.js";
import { identifyTable } from "./data/definitions.js";
import { TYPE } from "./field-line.js";
import { REMARK_HEADER } from "./marked-table.js";
import { isMarked, readCell, readRemark } from "./marks.js";
import type { Column, Design, Endpoint, EnumType, Item, Mark, RequestField, ResponseField, Table } from "./model.js";
import { bareName, dropOldValue, joinWords, readYesNo, straighten, unquote } from "./text.js";

/**
 * Moves what columns such as Nullable, Default or Notes say into the constraints, and spells out unions and enum
 * types. What stays in a row's `extra` is prose.
 */
export function resolveDesign<T extends Pick<Design, "endpoints" | "tables"> & Partial<Design>>(design: T): T {
  const enums = new Map(design.enums?.map((type) => [identifyTable(type), type]));
  return {
    ...design,
    endpoints: design.endpoints.map((endpoint) => resolveEndpoint(endpoint, enums)),
    tables: design.tables.map((table) => resolveTable(table, enums)),
    ...(design.interfaces && {
      interfaces: design.interfaces.map((item) => ({
        ...item,
        request: item.request.map((field) => resolveRequestField(field, enums)),
      })),
    }),
  };
}

type Enums = Map<string, EnumType>;
/** What a cell under such a header adds to the constraints. Undefined leaves it in `extra`. */
type Folds = [header: RegExp, fold: (cell: string) => string | undefined][];

const either =
  (yes: string, no: string) =>
  (typed: string): string | undefined => {
    const cell = dropOldValue(typed);
    const answer = readYesNo(dropRemark(cell)) ?? readYesNo(cell);
    const isWord = /^\W*(?:(?:not )?null|nullable|required|optional|unique|pk)\W*$/i.test(cell);
    return answer === undefined || /[(:,—–]/.test(cell) ? (isWord ? cell : undefined) : answer ? yes : no;
  };
const NULLABLE = /^(?:is|allows?)?null(?:s|able)?(?:allowed)?$/;
const REQUIRED = /^(?:required|notnull|mandatory)$/;

function foldDefault(typed: string): string | undefined {
  const cell = dropOldValue(typed);
  if (/^\W*(?:none|null|n\/a)\W*$/i.test(cell)) return "";
  return /^\W*auto/i.test(cell) || /^\p{L}+ \p{L}/u.test(cell)
    ? undefined
    : `default ${bareName(cell).replace(/^default /i, "")}`;
}

const COLUMN_FOLDS: Folds = [
  [NULLABLE, either("nullable", "NOT NULL")],
  [/^optional$/, either("nullable", "NOT NULL")],
  [REQUIRED, either("NOT NULL", "nullable")],
  [/^unique$/, either("UNIQUE", "")],
  [/^(?:pk|primary|primarykey)$/, either("PK", "")],
  [/^index(?:ed)?$/, either("indexed", "")],
  [/^default(?:value)?$/, foldDefault],
  [/^(?:keys?|attributes|modifiers|flags|rules)$/, (cell) => cell],
];
const REQUEST_FOLDS: Folds = [
  [/^optional$/, either("optional", "required")],
  [/^(?:mandatory|req)$/, either("required", "optional")],
  [/^default(?:value)?$/, foldDefault],
];
const RESPONSE_FOLDS: Folds = [
  [NULLABLE, either("nullable", "")],
  [/^optional$/, either("optional", "")],
  [REQUIRED, either("", "optional")],
];

/** In a description, "Primary contact" and "Default address" are no constraints. So only whole phrases count. */
const VALUE = String.raw`(?:-?\d[\d.]*|'[^']*'|"[^"]*"|\x60[^\x60]+\x60|true|false|\w+\(\)|current_\w+)`;
const DEFAULT = `defaults?(?: to|:| =)? ${VALUE}`;
const SQL_PHRASE = String.raw`not null|non-null|nullable|null|required|optional|unique|pk|primary key|indexed|auto[ _-]?increment|${DEFAULT}|check ?\(.*\)|(?:fk|foreign key|references)(?: to| references|:| ?→| ?->)? ?\x60?\w+(?:\.\w+|\(\w+\))\x60?|on delete (?:cascade|restrict|set null)`;
const COLUMN_PHRASE = new RegExp(`^(?:(?:${SQL_PHRASE})(?: |$))+$`, "i");
const REQUEST_PHRASE = new RegExp(
  String.raw`^(?:required|optional|non-?empty|positive|${DEFAULT}|(?:min|max|at least|at most)(?:imum)?(?: length)?:? \d+(?: char(?:acter)?s| items)?|\d+ ?(?:-|–|\.\.|to) ?\d+(?: char(?:acter)?s)?)$`,
  "i",
);
/** A field that is listed to say that no response may have it. */
const WITHHELD = /^\W*(?:(?:must|is|will) )?(?:never|not) (?:be )?(?:returned|exposed|included)\W*$/i;
const RESPONSE_PHRASE = /^(?:optional|nullable)$/i;

function resolveEndpoint(endpoint: Endpoint, enums: Enums): Endpoint {
  return inferMark(listRows(endpoint), {
    ...endpoint,
    request: endpoint.request.map((field) => resolveRequestField(field, enums)),
    responses: endpoint.responses.map((response) => ({
      ...response,
      fields: response.fields.map((field) => resolveResponseField(field, enums)),
    })),
  });
}

function resolveTable(table: Table, enums: Enums): Table {
  return inferMark(table.columns, {
    ...table,
    notes: straighten(table.notes),
    columns: table.columns.map((column) => resolveColumn(column, enums)),
  });
}

/** Only what exists already has rows that are marked. */
function inferMark<T extends Item>(rows: Mark[], item: T): T {
  return isMarked(item) || !rows.some(isMarked) ? item : { ...item, change: "modified" };
}

export function resolveRequestField({ extra: typed, ...field }: RequestField, enums: Enums = new Map()): RequestField {
  const [header = "", place = ""] =
    Object.entries(typed ?? {}).find(([key]) => /^(?:in|location)$/.test(foldName(key))) ?? [];
  const isPlaced = /^(?:body|path|query|header)$/.test(foldName(place));
  const { added, extra } = foldCells(field, typed, REQUEST_FOLDS, REQUEST_PHRASE, isPlaced ? header : "");
  const flag = added.find((phrase) => /^\W*(?:required|optional)\W*$/i.test(phrase));
  const { type, values } = readType(field.type, enums);
  const rules = [cleanCell(field, field.constraints), ...added.filter((phrase) => phrase !== flag)];
  return {
    ...field,
    name: isPlaced && /^(?:query|header)$/.test(foldName(place)) ? `${field.name} (${foldName(place)})` : field.name,
    type: values === undefined ? type : "string",
    required: field.required ?? (flag === undefined ? null : /required/i.test(flag)),
    constraints: joinWords([...rules, values && `one of (${values.join(", ")})`]),
    ...extra,
  };
}

function resolveResponseField({ extra: typed, ...field }: ResponseField, enums: Enums): ResponseField {
  const { added, extra } = foldCells(field, typed, RESPONSE_FOLDS, RESPONSE_PHRASE);
  const { type, values, isNullable } = readType(field.type, enums);
  const notes = joinWords([cleanCell(field, field.notes), ...added, values && isNullable ? "nullable" : ""]);
  const remarks = Object.entries(typed ?? {}).flatMap(([key, cell]) => (REMARK_HEADER.test(foldName(key)) ? cell : []));
  const isWithheld = [notes, ...remarks].some((cell) => WITHHELD.test(cell));
  return {
    ...field,
    type: values === undefined ? type : `enum(${values.join("|")})`,
    notes,
    ...extra,
    ...(isWithheld && { change: "removed" }),
  };
}

export function resolveColumn({ extra: typed, ...column }: Column, enums: Enums = new Map()): Column {
  const { added, extra } = foldCells(column, typed, COLUMN_FOLDS, COLUMN_PHRASE);
  const { type, values, isNullable } = readType(column.type, enums);
  const own = cleanCell(column, column.constraints);
  const isNew = (phrase: string): boolean => !splitList(own).some((known) => foldName(known) === foldName(phrase));
  const constraints = joinWords([own, ...new Set(added.filter(isNew)), values && isNullable ? "nullable" : ""]);
  return {
    ...column,
    type: values === undefined ? type : `enum(${values.join("|")})`,
    constraints,
    fk: straighten(column.fk),
    ...extra,
  };
}

function foldCells(
  row: Mark,
  cells: Record<string, string> | undefined,
  folds: Folds,
  phrase: RegExp,
  skipped = "",
): { added: string[]; extra: { extra?: Record<string, string> } } {
  const added: string[] = [];
  const left = Object.entries(cells ?? {}).flatMap(([header, typed]) => {
    const key = foldName(header);
    const cell = header === EXAMPLE ? typed : cleanCell(row, typed, REMARK_HEADER.test(key));
    if (
      header === skipped ||
      (isMarked(row) && readRemark(cell, { takesOrders: true }).rest === "" && /^(?:status|state|action)$/.test(key))
    )
      return [];
    const folded = folds.find(([pattern]) => pattern.test(key))?.[1](cell);
    if (folded !== undefined) added.push(folded);
    if (folded !== undefined || cell === "") return [];
    if (!REMARK_HEADER.test(key) && !/^(?:condition|whatchanges)$/.test(key)) return [[header, cell]];
    const pieces = splitList(cell.replaceAll(/\.(?: |$)/g, ";"));
    const isRule = (piece: string): boolean => piece.length < 200 && phrase.test(bareName(piece));
    // "Unique, if it is set" is one statement.
    if (!pieces.some(isRule) || pieces.some((piece) => /^(?:if|when|unless|per|except|but|only)\b/i.test(piece)))
      return [[header, cell]];
    added.push(...pieces.filter(isRule));
    return pieces.every(isRule) ? [] : [[header, pieces.filter((piece) => !isRule(piece)).join(", ")]];
  });
  return { added, extra: left.length === 0 ? {} : { extra: Object.fromEntries(left) } };
}

/** Among constraints an arrow may also lead to a foreign key's table, so both sides must be the same kind of rule. */
const NULLABILITY = String.raw`\x60?\b(?:not null|nullable|null|required|optional)\b\x60?`;
const OLD_NULLABILITY = new RegExp(`${NULLABILITY} ?(?:→|->) ?(?=${NULLABILITY})`, "gi");
const OLD_LIMIT = /\b((?:default|(?:max|min)(?:imum)?(?: length)?):? )[^\s,;→]+ ?(?:→|->) ?(?:\1)?/gi;

/** Without what is struck through or replaced, and without the row's mark. */
function cleanCell(row: Mark, cell: string, mayHoldMark = true): string {
  const text = straighten(dropStruck(cell)).replaceAll(OLD_NULLABILITY, "").replaceAll(OLD_LIMIT, "$1");
  const found = isMarked(row) && mayHoldMark ? readCell(text) : undefined;
  return found !== undefined && isMarked(found.mark) ? found.rest : text;
}

/** `values` are those of a union of literals, or of an enum type that the design declares. */
function readType(cell: string, enums: Enums): { type: string; values?: string[]; isNullable: boolean } {
  const written = cell.includes("~~") ? bareName(dropStruck(cell).replace(/^(?:→|->)/, "")) : straighten(cell);
  // In "uuid → users", the arrow leads to a table.
  const after = dropOldValue(written);
  const next = after.replaceAll("`", "");
  const type = after !== written && (TYPE.test(next) || enums.has(identifyTable({ name: next }))) ? next : written;
  const terms = type.replaceAll("`", "").split(/\s*\|\s*/);
  const literals = terms.filter((term) => term !== "null");
  const isUnion = literals.length > 1 && literals.every((term) => /^(["'])[^\s"'|,()]+\1$/.test(term));
  const declared = enums.get(identifyTable({ name: unquote(type.replace(/ ?\(enum\)$/i, "")) }));
  // Of a type that only gains values, the design does not list all.
  const isWhole = declared !== undefined && declared.values.length > 1 && declared.change !== "modified";
  const values = isUnion ? literals.map(unquote) : isWhole ? declared.values : undefined;
  return { type, values, isNullable: literals.length < terms.length };
}
