import * as z from "zod";
import { type Table, type TableIndex, tableIndexSchema } from "../../design.js";
import type { Block } from "../../markdown/blocks.js";
import { listCodeSpans, maskGroups, splitList, wrapCode } from "../../markdown/inline.js";
import { foldName, tidySpaces } from "../../markdown/names.js";
import { entries } from "../../parts/entries.js";
import { type Field, name, text, word } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import type { Part, Region } from "../../parts/part.js";
import { prose } from "../../parts/prose.js";
import { record } from "../../parts/record.js";
import { type HeadingFormat, subsections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { saysUnchanged } from "./endpoints.js";

const INDEX_FORM = "name (column, column), with UNIQUE before it if it is unique";
/** Keeps the patterns below, which try each closing bracket, quick. */
const LONGEST_INDEX = 1_000;
/** Only its name tells `on lower(email)` from `on users(email)`. */
const FUNCTION =
  /(?<![\w.])(?:(?:lower|upper|coalesce) ?|[lrb]?trim|unaccent|md5|date|date_trunc|to_tsvector|left|substr(?:ing)?|json_extract)$/i;
const NAME =
  /^[*\s]{0,8}(?:\d+[.)] )?(?:(?:new|modified|existing) )?(?:table:? )?[*\s]{0,8}([\p{L}_][\p{L}\d_.$]*)\**(?: table)?(?=\s*(?:$|[(:—–]|- ))/iu;

const heading: HeadingFormat<Pick<Table, "name" | "unchanged">> = {
  shape: () => ({ name: z.string().min(1), unchanged: z.boolean().default(false) }),
  parse(title, { below, isNested, region }) {
    const [quoted] = listCodeSpans(title);
    const found = quoted ?? NAME.exec(title)?.[1];
    if (found === undefined || (isNested && quoted === undefined)) return undefined;
    const unchanged = saysUnchanged(title.replace(found, ""), below);
    return hasColumns(below, region) || unchanged || title.startsWith("`") ? { name: found, unchanged } : undefined;
  },
  print: (value) => `${wrapCode(value.name)}${value.unchanged ? " (unchanged)" : ""}`,
  claims: (title) => title.startsWith("`"),
  insists: { on: (_, below, region) => hasColumns(below, region), form: "the table's name, such as `books`" },
};

const indexSchema = (): z.ZodType =>
  z.strictObject({
    ...tableIndexSchema.pick({ name: true, columns: true, unique: true, where: true }).shape,
    name: z.string().nullable().default(null),
    unique: z.boolean().default(false),
  });

const indexList: Field<TableIndex[]> = {
  blank: [],
  expected: INDEX_FORM,
  schema: () => z.array(indexSchema()),
  read(raw, reject) {
    if (/^\W*(?:none|n\/a|no )/i.test(String(raw))) return [];
    return splitList(String(raw)).flatMap((piece) => {
      const index = parseIndex(piece);
      if (index === undefined) reject(piece, INDEX_FORM);
      return index ?? [];
    });
  },
  print: (values) => values.map(printIndex).join(", "),
};

const indexLine = label("Indexes", indexList, { style: "bold", optional: true, aliases: ["Index", "Indices"] });
const indexBullets = entries({
  schema: indexSchema,
  parse: parseIndex,
  print: printIndex,
  form: INDEX_FORM,
  insists: () => true,
});

/** On the label's line, or as bullets under it. */
const indexes: Part<TableIndex[]> = {
  ...indexLine,
  read(region) {
    const start = region.blocks.findIndex((block) => /^ind(?:exes|ices)$/.test(foldName(block.text)));
    const below = start === -1 ? [] : region.blocks.slice(start + 1);
    const end = below.findIndex(({ type }) => type !== "item");
    const blocks = end === -1 ? below : below.slice(0, end);
    if (blocks.length === 0) return indexLine.read(region);
    region.taken.add(region.blocks[start] as Block);
    return indexBullets.read({ ...region, blocks });
  },
};

const columns = table(
  {
    name: column(
      "Column",
      { ...name, print: (value: string) => value },
      { required: true, aliases: ["Name", "Field"] },
    ),
    type: column("Type", word),
    constraints: column("Constraints", text, { aliases: ["Constraint"] }),
    fk: column("FK", word, { aliases: ["Foreign key", "References"] }),
  },
  { select: (keys) => keys.includes("name") && keys.length > 1 },
);

export const tables: Part<Table[]> = subsections(heading, record({ notes: prose, columns, indexes }), {
  example: {
    name: "books",
    columns: [
      { name: "id", type: "UUID", constraints: "PK", fk: "" },
      { name: "shelf_id", type: "integer", constraints: "NOT NULL", fk: "shelves.id" },
    ],
    indexes: [{ name: "books_shelf_idx", columns: ["shelf_id"], unique: false }],
  },
});

function hasColumns(blocks: Block[], { source }: Region): boolean {
  return blocks.some(
    ({ type, first }) =>
      type === "table" && /\b(?:column|field|name)\b[^|]{0,80}\||\bcolumn\b/i.test(source.lines[first] ?? ""),
  );
}

function parseIndex(entry: string): TableIndex | undefined {
  const [plain = ""] = tidySpaces(entry)
    .replaceAll(/[`*]/g, "")
    .split(/ [—–-] |\n/);
  if (plain.length > LONGEST_INDEX) return undefined;
  if (plain.startsWith("@@")) return parsePrismaIndex(plain);
  const unique = /\bunique\b/i.test(plain);
  const where = /\swhere\s+(.*?)(?:\s+\(?unique\)?)?[\s,.]*$/i.exec(plain)?.[1];
  const words = plain
    .replaceAll(/\(unique\)|\b(?:unique|index|composite|partial|using \w+)\b/gi, " ")
    .replace(/\swhere\s.*/i, "")
    .trim();
  const bare = bracketExpression(words);
  const [, named, listed] =
    /^(?:(?!on\b)([\p{L}\d_$]+):?\s*)?(?:on\s+(?:[\w.]+\s*(?=\())?)?\((.+?)\)(?:\s*\([^()]*\))?[\s,.]*$/iu.exec(bare) ??
    [];
  if (listed !== undefined) {
    return {
      name: named ?? null,
      columns: splitList(listed).map((each) => each.replace(/ (?:asc|desc)$/i, "")),
      unique,
      ...(where && { where }),
    };
  }
  const [, before, single] = /^(?:([\p{L}\d_$]+)\s+)??(?:on\s+)?([\p{L}\d_$]+)\.?$/iu.exec(bare) ?? [];
  if (single === undefined || (before !== undefined && !/\son\s/i.test(bare))) return undefined;
  const isName = before === undefined && /(?:^|_)(?:idx|ix|key)(?:_|$)/i.test(single);
  return isName ? { name: single, columns: [], unique } : { name: before ?? null, columns: [single], unique };
}

/** `on lower(email)` becomes `on (lower(email))`. */
function bracketExpression(text: string): string {
  const open = text.indexOf("(");
  const start = FUNCTION.exec(text.slice(0, Math.max(open, 0)))?.index;
  if (start === undefined) return text;
  const end = open + (/^x*/.exec(maskGroups(text.slice(open)))?.[0].length ?? 0);
  return `${text.slice(0, start)}(${text.slice(start, end)})${text.slice(end)}`;
}

/** Such as `@@index([shelf_id, added(sort: Desc)], map: "books_idx")`. */
function parsePrismaIndex(text: string): TableIndex | undefined {
  const [, kind, list = ""] = /^@@(index|unique) ?\(([^@]*?)\)(?: \([^()]*\))?[ ,.]*$/.exec(text) ?? [];
  const args = splitList(list);
  const fields = args.map((arg) => /^(?:fields: ?)?\[(.*)\]$/.exec(arg)?.[1]).find(Boolean);
  if (fields === undefined || args.some((arg) => arg.startsWith("where"))) return undefined;
  return {
    name: /\bmap: ?"([\p{L}\d_$]+)"/u.exec(list)?.[1] ?? null,
    columns: splitList(fields).map((field) => field.replace(/ ?\(.*/, "")),
    unique: kind === "unique",
  };
}

function printIndex(index: TableIndex): string {
  const listed = index.columns.length > 0 ? `(${index.columns.join(", ")})` : null;
  const where = index.where === undefined ? null : `WHERE ${index.where}`;
  return [index.unique ? "UNIQUE" : null, index.name, listed, where].filter((piece) => piece !== null).join(" ");
}
