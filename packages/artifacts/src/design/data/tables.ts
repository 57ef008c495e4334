// The tables and enum types that stand under a heading of their own, or under a bold line in its place.
import * as z from "zod";
import type { Block } from "../../markdown/blocks.js";
import { splitList, wrapCode } from "../../markdown/inline.js";
import { type Field, text, word } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import type { Part, Region } from "../../parts/part.js";
import { prose } from "../../parts/prose.js";
import { record } from "../../parts/record.js";
import { type HeadingFormat, type Subsection, subsections } from "../../parts/subsections.js";
import { column } from "../../parts/table.js";
import { joinNotes, readHeaders, readRows, takeCell } from "../loose.js";
import { markedTable } from "../marked-table.js";
import { firstMark, isMarked, printTail, readMarkLine, toHead } from "../marks.js";
import { type EnumType, headShape, type Item, type Table } from "../model.js";
import { type Opening, once, splitItems } from "../split-items.js";
import { isTitle } from "../statements.js";
import { bareName, joinWords, openFence, openItem, unquote } from "../text.js";
import { indexes } from "./indexes.js";
import { isPrisma } from "./prisma.js";
import { DDL } from "./sql.js";
import { isIndexTable, parseRow, readTableText } from "./table-text.js";
import { NO_TABLE, parseTableTitle, type TableTitle } from "./table-title.js";

type NamedHead = Omit<Item, "notes"> & { name: string };
type Head = { named: NamedHead; isEnum: boolean };

export const MIGRATION_NOTES = /^[\W\d]*(?:migration (?:safety|notes?|plan|strategy)|roll ?back|roll ?out)\b/i;

const STORED_IN = /^\W*(?:table(?: name)?|stored in(?: the)?(?: table)?|maps to)\W*?`([\w.]+)`(?: table)?\.?$/i;

export const splitData = once((region: Region) =>
  splitItems<Head>(region, {
    open: (opening) => openTable(opening, region),
    isLabel: (title) => /^\W*(?:\w+ )?(?:columns|fields|indexes|indices|constraints|values)\W*$/i.test(title),
    endsItem: (title) => /^\W*migration safety\b/i.test(title),
    insists: {
      on: (_, below) => {
        const table = below.findIndex((block) => isColumnTable(block, region));
        return (
          table !== -1 &&
          !below.slice(0, table).some((block) => block.text.startsWith("**") && parseTableTitle(block.text))
        );
      },
      form: "the table's name, such as `books`",
    },
  }),
);

const columns = markedTable(
  {
    name: column("Column", text, {
      required: true,
      aliases: ["Name", "Field", "Column name", "Field name", "Attribute"],
    }),
    type: column("Type", word, { aliases: ["Data type"] }),
    constraints: column("Constraints", text, { aliases: ["Constraint"] }),
    fk: column("FK", word, { aliases: ["Foreign key", "References"] }),
  },
  {
    select: (keys, headers) =>
      keys.includes("name") && (keys.length > 1 || headers[0] === "column") && !isIndexTable(headers),
  },
);

function heading(isEnum: boolean): HeadingFormat<NamedHead> {
  return {
    shape: () => ({ name: z.string().min(1), ...headShape() }),
    find: (region) =>
      splitData(region).items.flatMap(({ head, region: own }) =>
        head.isEnum === isEnum ? [{ head: head.named, region: own }] : [],
      ),
    print: (head) => `${isEnum ? "Enum " : ""}${wrapCode(head.name)}${printTail(head)}`,
    claims: (title) => title.startsWith("`"),
  };
}

export const tables: Part<Table[]> = subsections<NamedHead, Pick<Table, "notes" | "columns" | "indexes">>(
  heading(false),
  record({ notes: prose, columns, indexes }, (region, known) => {
    const more = readTableText(region.blocks, region, known.columns);
    return (value) => ({
      ...value,
      columns: [...value.columns, ...more.columns],
      indexes: [...value.indexes, ...more.indexes],
    });
  }),
  {
    example: {
      name: "books",
      columns: [
        { name: "id", type: "UUID", constraints: "PK", fk: "" },
        { name: "shelf_id", type: "integer", constraints: "NOT NULL", fk: "shelves.id" },
      ],
      indexes: [{ name: "books_shelf_idx", columns: ["shelf_id"], unique: false }],
    },
  },
);

const valueList: Field<string[]> = {
  blank: [],
  expected: "",
  schema: () => z.array(z.string().min(1)),
  read: (raw) => parseValues(String(raw)) ?? [String(raw)],
  print: (values) => values.map(wrapCode).join(", "),
};

export const enums: Part<EnumType[]> = subsections<NamedHead, Pick<EnumType, "notes" | "values">>(
  heading(true),
  record({ notes: prose, values: label("Values", valueList, { style: "bold", optional: true }) }, (region, known) => {
    const { values, notes } = known.values?.length ? { values: [], notes: [] } : takeValues(region);
    return (value) => ({ notes: joinNotes(value.notes, ...notes), values: [...value.values, ...values] });
  }),
);

/** "`a`, `b`", `'a' | 'b'` or `a, b or c`. */
export function parseValues(typed: string): string[] | undefined {
  const list = typed
    .replace(/^\W*(?:enum|values|one of)\W*?:? /i, "")
    .replace(/^`([^`]*[|,][^`]*)`\.?$|^\((.*)\)\.?$/, "$1$2");
  const values = splitList(list.replace(/\.$/, "").replaceAll(/,? or /g, ","), /[,|/]/g);
  const areValues = values.every((value) =>
    /^(?:`[^`]+`|"[^"]+"|'[^']+'|[\p{L}\d_-]+)\\?$/u.test(value.replace(/ \\$/, "")),
  );
  return values.length > 0 && areValues
    ? values.map((value) => unquote(bareName(value.replace(/ ?\\$/, ""))))
    : undefined;
}

function takeValues(region: Region): { values: string[]; notes: string[] } {
  const found = { values: [] as string[], notes: [] as string[] };
  const add = (value: string, words: string): void => {
    found.values.push(unquote(bareName(value)));
    if (words !== "") found.notes.push(`- ${value}: ${words}`);
  };
  for (const block of region.blocks) {
    const before = found.values.length;
    const [, value, words = ""] =
      block.type === "item" ? (/^(`[^`]+`|\w+)(?:$|(?::| [—–-]) (.*))/.exec(openItem(block).text) ?? []) : [];
    if (value !== undefined) add(value, words);
    else if (block.type === "line" && /[,|]/.test(block.text)) found.values.push(...(parseValues(block.text) ?? []));
    else if (block.type === "table" && /^(?:value|name)$/.test(readHeaders(block, region)[0] ?? "")) {
      for (const { cells } of readRows(block, region) ?? [])
        add(takeCell(cells, /^(?:value|name)$/), joinWords(cells.map((cell) => cell.text)));
    }
    if (found.values.length > before) region.taken.add(block);
  }
  return found;
}

function openTable({ block, below, within, group }: Opening<Head>, region: Region): Head | undefined {
  const isHeading = block.type === "heading";
  const typed =
    isHeading || /^(?:\*\*|~~|table\W{1,3}`|enum `)/i.test(block.text) ? parseTableTitle(block.text) : undefined;
  // Under a model's name, a line may give the table's.
  const stored = typed?.isExplicit === false ? STORED_IN.exec(below[0]?.text ?? "")?.[1] : undefined;
  const title = typed && stored !== undefined ? { ...typed, name: stored, isExplicit: true } : typed;
  if (title === undefined || !mayStart(title, block, within)) return undefined;
  // A table may be called `rollback` or Notes. Then code marks, or its columns, show that it is one.
  const isLabel =
    (NO_TABLE.test(title.name) && !title.isExplicit && !/^[a-z]/.test(title.name)) || MIGRATION_NOTES.test(block.text);
  if (isLabel && !(isHeading && (block.text.startsWith("`") || below.some((each) => isColumnTable(each, region)))))
    return undefined;
  const [opening] = below;
  const said = opening?.type === "line" && !opening.text.endsWith(":") ? readMarkLine(opening.text) : undefined;
  const mark = firstMark(
    title.mark,
    said?.renamedTo === undefined && !opening?.text.startsWith("**") ? said?.mark : undefined,
    group.mark,
  );
  const shown = showsColumns(
    title,
    isHeading ? below : below.slice(0, opening?.type === "line" && !opening.text.startsWith("**") ? 2 : 1),
    region,
  );
  const isNamed = title.isExplicit || /^[a-z]/.test(title.name);
  const isEnum =
    !shown && (title.isEnum || (title.isExplicit && /\benums?\b/i.test(group.title)) || opensValues(opening, region));
  const standsAlone =
    title.lead === "" && ((isHeading && title.isExplicit) || (isMarked(mark) && (isNamed || mark.unchanged)));
  if (!shown && !isEnum && !standsAlone) return undefined;
  const remark = joinWords([isTitle(title.lead) ? "" : title.lead, title.remark], "; ");
  if (stored !== undefined && opening !== undefined) region.taken.add(opening);
  return { named: { name: title.name, ...toHead(mark, remark) }, isEnum };
}

/** Inside a table, a deeper heading or a bold line starts another only if it plainly names one. */
function mayStart(title: TableTitle, block: Block, within: Subsection<Head> | undefined): boolean {
  if (within === undefined) return true;
  if (title.name === within.head.named.name || /^\W*ind(?:ex|ices)/i.test(block.text)) return false;
  if (block.type === "heading") return block.text.includes("`") && !/\b(?:column|index)/i.test(title.lead);
  return within.region.heading?.type === "line" ? title.lead === "" : /^\W*(?:new )?(?:table|enum)\b/i.test(block.text);
}

function showsColumns({ name, isExplicit, isEnum }: TableTitle, below: Block[], region: Region): boolean {
  const isLowerCase = /^[a-z]/.test(name);
  const start = below.findIndex((block) => block.text.startsWith("**") && parseTableTitle(block.text)?.isExplicit);
  return (start === -1 || isExplicit ? below : below.slice(0, start)).some((block) => {
    if (block.type === "table")
      return isColumnTable(block, region) && !(isEnum && !readHeaders(block, region).includes("type"));
    if (isEnum || !(isExplicit || isLowerCase)) return false;
    if (block.type === "item") return parseRow(openItem(block).text) !== undefined;
    const code = block.type === "code" ? openFence(block, region.source).code : "";
    if (isPrisma(code)) return /^\s*model /m.test(code);
    return /\b(?:table|index)\b/i.test(code) && DDL.test(code) && code.toLowerCase().includes(name.toLowerCase());
  });
}

function opensValues(block: Block | undefined, region: Region): boolean {
  if (block?.type === "table") return readHeaders(block, region)[0] === "value";
  if (block?.type === "code")
    return /^\s*(?:create type|enum) [^;{]*[({][^;}]*[;}]?\s*$/i.test(openFence(block, region.source).code);
  return /^\W*(?:enum\b|values\W*:)/i.test(block?.text ?? "");
}

function isColumnTable(block: Block, region: Region): boolean {
  const headers = block.type === "table" ? readHeaders(block, region) : [];
  return (
    headers.some((header) => /^(?:(?:column|field)(?:name)?|name|attribute)$/.test(header)) &&
    !headers.includes("table") &&
    !isIndexTable(headers)
  );
}
