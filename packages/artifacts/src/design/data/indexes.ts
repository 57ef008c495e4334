import * as z from "zod";
import type { Block } from "../../markdown/blocks.js";
import { maskGroups, splitList } from "../../markdown/inline.js";
import { foldName, tidySpaces } from "../../markdown/names.js";
import { entries } from "../../parts/entries.js";
import type { Field } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import type { Part } from "../../parts/part.js";
import { firstMark, isMarked, printMark, readRemark } from "../marks.js";
import { rowMarkShape, type TableIndex } from "../model.js";
import { joinWords, LONGEST_LINE, straighten } from "../text.js";

const INDEX_FORM = "name (column, column), with UNIQUE before it if it is unique";
/** Only its name tells `on lower(email)` from `on users(email)`. */
const FUNCTION =
  /(?<![\w.])(?:(?:lower|upper|coalesce) ?|[lrb]?trim|unaccent|md5|date|date_trunc|to_tsvector|left|substr(?:ing)?|json_extract)$/i;

const indexSchema = (): z.ZodType =>
  z.strictObject({
    name: z.string().nullable().default(null),
    columns: z.array(z.string()),
    unique: z.boolean().default(false),
    where: z.string().min(1).optional(),
    remark: z.string().min(1).optional(),
    ...rowMarkShape(),
  });

const indexList: Field<TableIndex[]> = {
  blank: [],
  // With a form here, what is struck through would be dropped, and it marks a removal.
  expected: "",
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

const indexLine = label("Indexes", indexList, {
  style: "bold",
  optional: true,
  hint: INDEX_FORM,
  aliases: ["Index", "Indices"],
});
const indexBullets = entries({
  schema: indexSchema,
  parse: parseIndex,
  print: printIndex,
  form: INDEX_FORM,
  insists: () => true,
});

/** On the label's line, or as bullets under it. */
export const indexes: Part<TableIndex[]> = {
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

export function parseIndex(entry: string): TableIndex | undefined {
  if (entry.length > LONGEST_LINE * 4) return undefined;
  const text = straighten(tidySpaces(entry)).replaceAll(/[`*]/g, "");
  const joint = maskGroups(text).search(/ [—–-] |\n/);
  const said = readRemark(
    joint === -1
      ? ""
      : text
          .slice(joint)
          .replaceAll("\n", " ")
          .replace(/^ [—–-] \((.*)\)$/, "$1"),
  );
  const head = joint === -1 ? text : text.slice(0, joint);
  if (head.length > LONGEST_LINE) return undefined;
  const [, order = "", unordered = head] = /^(add|new|create|drop|remove):? (?:an? |the )?(.*)$/i.exec(head) ?? [];
  const [, bare = unordered, bracket = ""] = /^(.*\S) ?\(([^()]*)\)[ .]*$/.exec(unordered) ?? [];
  const tail = readRemark(bracket);
  // In `by_day (day, added)` and `on (removed)` the bracket holds keys.
  const isAfterName =
    /^(?:new|removed|dropped|modified|unchanged|renamed.*)$/i.test(bracket) && !/\b(?:on|unique|index)$/i.test(bare);
  const hasMark = isMarked(tail.mark) && (bare.includes(")") || isAfterName);
  const index = parseKeys((hasMark ? bare : unordered).replaceAll("~~", "").trim());
  if (index === undefined) return undefined;
  const mark = firstMark(
    head.startsWith("~~") ? { change: "removed" } : undefined,
    hasMark ? tail.mark : undefined,
    said.mark,
    readRemark(order, { takesOrders: true }).mark,
  );
  const { remark: own, ...keys } = index;
  const remark = joinWords([own, hasMark ? tail.rest : "", said.rest]);
  return { ...keys, ...(remark !== "" && { remark }), ...mark };
}

function parseKeys(plain: string): TableIndex | undefined {
  if (plain.startsWith("@@")) return parsePrismaIndex(plain);
  const unique = /\bunique\b/i.test(plain);
  const where = /\swhere\s+(.*?)(?:\s+\(?unique\)?)?[\s,.;]*$/i.exec(plain)?.[1];
  const words = plain
    .replaceAll(/\(unique\)|\b(?:unique|index|composite|partial|using \w+)\b/gi, " ")
    .replace(/\swhere\s.*/i, "")
    .trim();
  const bare = bracketExpression(words);
  const [, named, listed, aside] =
    /^(?:(?!on\b)([\p{L}\d_$]+):?\s*)?(?:on\s+(?:[\w.]+\s*(?=\())?)?\((.+?)\)(?:\s*\(([^()]*)\))?[\s,.;]*$/iu.exec(
      bare,
    ) ?? [];
  const alone = /^([\p{L}\d_$]+) \(\)$/u.exec(bare)?.[1];
  if (alone !== undefined) return { name: alone, columns: [], unique };
  if (listed !== undefined) {
    const keys = splitList(listed);
    const remark = joinWords([
      /\busing (?!btree)\w+/i.exec(plain)?.[0],
      ...keys.filter((key) => / desc$/i.test(key)),
      aside,
    ]);
    return {
      name: named ?? null,
      columns: keys.map((each) => each.replace(/ (?:asc|desc)$/i, "")),
      unique,
      ...(where && { where }),
      ...(remark && { remark }),
    };
  }
  const [, before, single] = /^(?:([\p{L}\d_$]+)\s+)??(?:on\s+)?([\p{L}\d_$]+)\.?$/iu.exec(bare) ?? [];
  if (single === undefined || (before !== undefined && !/\son\s/i.test(bare))) return undefined;
  const isName = before === undefined && /(?:^|_)(?:idx|ix|key)(?:_|$)/i.test(single);
  if (isName) return { name: single, columns: [], unique };
  return { name: before ?? null, columns: [single], unique, ...(where && { where }) };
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
  const { name, columns, unique, where, remark } = index;
  // A name that stands alone would be taken for a column.
  const isPlainName = columns.length === 0 && !/(?:^|_)(?:idx|ix|key)(?:_|$)/i.test(name ?? "");
  const listed = columns.length > 0 || isPlainName ? `(${columns.join(", ")})` : "";
  const said = joinWords([printMark(index), remark]);
  return joinWords([unique ? "UNIQUE" : "", name ?? "", listed, where && `WHERE ${where}`, said && `— (${said})`], " ");
}
