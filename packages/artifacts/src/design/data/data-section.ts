// Data Model: its tables and enum types in any form, and what else it says.
import type { Block } from "../../markdown/blocks.js";
import type { Region } from "../../parts/part.js";
import { prose } from "../../parts/prose.js";
import { type RecordPart, record } from "../../parts/record.js";
import {
  type Cell,
  describeCells,
  joinNotes,
  mergeByKey,
  mergeItem,
  readHeaders,
  readRows,
  reportUnread,
  settleMark,
  takeCell,
  takeEmptyLabels,
} from "../loose.js";
import {
  applyRename,
  firstMark,
  isMarked,
  readChangeCell,
  readGroupLabel,
  readMarkedName,
  readRemark,
  toHead,
} from "../marks.js";
import type { Design, EnumType, Table } from "../model.js";
import { type Group, once } from "../split-items.js";
import { bareName, joinWords, openFence, openItem, quoteBlock } from "../text.js";
import { createColumn, createTable, type Definitions, identifyTable, mergeTables } from "./definitions.js";
import { isPrisma, readPrisma } from "./prisma.js";
import { DDL, readSql } from "./sql.js";
import { parseRow, parseRows, readTableText } from "./table-text.js";
import { parseTableTitle } from "./table-title.js";
import { enums, MIGRATION_NOTES, parseValues, splitData, tables } from "./tables.js";

type Data = Pick<Design, "dataNotes" | "tables" | "enums">;

/** Code under such words shows another schema than the one that the feature leaves. */
const OTHER_SCHEMA = /\b(?:roll ?back|revert|undo|down|before|current(?:ly)?|today|rejected|alternative)\b[^.]{0,30}$/i;

/** A fence may define any table, wherever it stands. So all are read before the text around them becomes notes. */
const takeFences = once((region: Region): Definitions => {
  const { items, loose } = splitData(region);
  const owners = new Map(items.flatMap(({ head, region: own }) => own.blocks.map((block) => [block, head.named.name])));
  const all: Definitions = { tables: [], enums: [], unread: [] };
  for (const [index, block] of region.blocks.entries()) {
    const above = (region.blocks[index - 1]?.text ?? "").replace(/^`\w+`/, "");
    if (
      block.type !== "code" ||
      loose.get(block)?.isAside ||
      MIGRATION_NOTES.test(loose.get(block)?.title ?? "") ||
      OTHER_SCHEMA.test(above.slice(-80).replace(/\.$/, ""))
    )
      continue;
    const { code } = openFence(block, region.source);
    const found = isPrisma(code)
      ? readPrisma(code, owners.get(block))
      : DDL.test(code)
        ? readSql(code, owners.get(block))
        : undefined;
    if (found === undefined || found.tables.length + found.enums.length === 0) {
      if (
        found !== undefined ||
        /\b(?:pgTable|sqliteTable|create_table|createTable|models\.Model|@Entity)\b|^\s*model \w+ \{/m.test(code)
      )
        reportUnread("SQL or a Prisma model", Math.min(block.first + 1, block.last), region);
      continue;
    }
    region.taken.add(block);
    const mark = loose.get(block)?.mark;
    all.tables.push(...found.tables.map((table) => ({ ...table, ...firstMark(table, mark) })));
    all.enums.push(...found.enums);
    if (found.unread.length > 0) all.unread.push(`\`\`\`\n${found.unread.join("\n")}\n\`\`\``);
  }
  return all;
});

export const dataSection: RecordPart<Data> = record(
  {
    dataNotes: prose,
    tables: {
      ...tables,
      read(region) {
        takeFences(region);
        return tables.read(region);
      },
    } as typeof tables,
    enums,
  },
  (region) => {
    const { loose } = splitData(region);
    const fenced = takeFences(region);
    const found = new LooseData(region);
    for (const [block, group] of loose)
      if (!region.taken.has(block) && found.readBlock(block, group)) region.taken.add(block);
    takeEmptyLabels(loose, region);
    return (value) => ({
      dataNotes: joinNotes(value.dataNotes, ...found.notes, ...fenced.unread),
      tables: mergeTables(value.tables, [...fenced.tables, ...found.tables]).map((table) =>
        settleMark(table, [...table.columns, ...table.indexes]),
      ),
      enums: mergeByKey(
        value.enums.map(readInlineValues),
        [...fenced.enums, ...found.enums],
        identifyTable,
        (type, other) => ({
          ...mergeItem(type, other),
          values: [...new Set([...type.values, ...other.values])],
        }),
      ),
    });
  },
);

/** What stands outside the headings: overview tables and lists. */
class LooseData {
  readonly tables: Table[] = [];
  readonly enums: EnumType[] = [];
  readonly notes: string[] = [];

  constructor(private readonly region: Region) {}

  readBlock(block: Block, group: Group): boolean {
    if (group.isAside || MIGRATION_NOTES.test(group.title)) return false;
    if (block.type === "table") return this.readOverview(block, group);
    if (block.type === "line") return !block.continues && this.readEntry(block.text, [], group, false);
    if (block.type !== "item") return false;
    const { text, nested } = openItem(block);
    if (this.readEntry(text, nested, group, true)) return true;
    if (parseRow(text)?.columns[0]?.type)
      reportUnread("a column, for no table is named above it", block.first, this.region);
    return false;
  }

  /** "`orders`: add `slot_id` uuid", "Drop table `waits`", or a name above bullets of columns. */
  private readEntry(text: string, nested: Block[], group: Group, isBullet: boolean): boolean {
    const [, label = "", list = ""] = /^([^:`]{1,40}):\**(.+)$/.exec(text) ?? [];
    const listed = readGroupLabel(label);
    const names =
      listed !== undefined && /table/i.test(label) ? parseValues(list.trim().replaceAll(" and ", ", ")) : undefined;
    if (names !== undefined && !/^(?:none|n\/a)$/i.test(names.join())) {
      this.tables.push(...names.map((name) => createTable(name, listed)));
      return true;
    }
    if (nested.length === 0 && isBullet && this.readQualified(text, group)) return true;
    const title = parseTableTitle(text);
    if (title === undefined || title.lead !== "" || title.name.includes(" ")) return false;
    const mark = firstMark(title.mark, group.mark);
    const values = title.isEnum || /\benums?\b/i.test(group.title) ? parseValues(title.remark) : undefined;
    if (values !== undefined) this.enums.push({ name: title.name, ...toHead(mark, ""), notes: "", values });
    if (values !== undefined || title.isEnum) return values !== undefined;

    const inline = parseRows(title.remark);
    const rows = readTableText(nested, this.region);
    const columns = [...(inline?.columns ?? []), ...rows.columns];
    const indexes = [...(inline?.indexes ?? []), ...rows.indexes];
    // "`slot_id` (new): uuid" is a column of some table.
    const isTable =
      (title.isExplicit || text.includes("~~")) &&
      isMarked(mark) &&
      !title.name.includes(".") &&
      !parseRow(text)?.columns[0]?.type &&
      !/\b(?:column|index)/i.test(`${group.title} ${text}`);
    if (columns.length + indexes.length === 0 && !(isTable && (isBullet || title.remark === ""))) return false;
    const left = nested
      .filter((block) => !this.region.taken.has(block))
      .map((block) => quoteBlock(block, this.region.source));
    this.tables.push({
      ...createTable(title.name, mark, inline ? "" : title.remark),
      notes: joinNotes(...left),
      columns,
      indexes,
    });
    return true;
  }

  /** "add `orders.slot_id` uuid", or "Add `slot_id` (uuid) to `orders`" */
  private readQualified(text: string, group: Group): boolean {
    const [, definition = text, holder] =
      /^(.*) (?:to|from|on|in) (?:the )?`(\w+)`(?: table)?\.?$/.exec(
        /^(?:add|drop|remove)\b/i.test(text) ? text : "",
      ) ?? [];
    const rows = parseRow(definition, group.mark);
    const [column] = rows?.columns ?? [];
    const [, table = holder, name = column?.name] = /^(\w+)\.(\w+)$/.exec(column?.name ?? "") ?? [];
    if (column === undefined || table === undefined || name === undefined) return false;
    const from = column.renamedFrom && { renamedFrom: column.renamedFrom.replace(/^\w+\./, "") };
    this.tables.push({ ...createTable(table, { change: "modified" }), columns: [{ ...column, name, ...from }] });
    return true;
  }

  private readOverview(block: Block, group: Group): boolean {
    const headers = readHeaders(block, this.region);
    const rows = headers.some((header) => /^table(?:name)?$/.test(header)) ? readRows(block, this.region) : undefined;
    if (rows === undefined) {
      if (headers.some((header) => /^(?:columns?|field|table|type)$/.test(header)))
        reportUnread("columns, for no table is named above it", block.first, this.region);
      return false;
    }
    let previous = "";
    for (const { line, cells } of rows) {
      // A blank cell stands for the one above.
      previous = takeCell(cells, /^table(?:name)?$/) || previous;
      const named = readMarkedName(previous);
      if (/^[\w.$]+$/.test(named.name)) this.readRow(named.name, firstMark(named.mark, group.mark), cells);
      else {
        reportUnread("a table", line, this.region);
        this.notes.push(`- ${joinWords([previous, ...cells.map(({ text }) => text)], " → ")}`);
      }
    }
    return true;
  }

  private readRow(typed: string, own: Group["mark"], cells: Cell[]): void {
    const change = takeCell(cells, /^(?:changes?|mark|status|action)$/);
    const columnName = takeCell(cells, /^(?:column(?:name)?|field)$/);
    const stated = readChangeCell(change);
    if (columnName !== "") {
      const named = readMarkedName(columnName);
      const { name, mark } = applyRename(named.name, stated);
      const [type, constraints, fk] = [/^(?:data)?type$/, /^constraints?$/, /^(?:fk|foreignkey|references)$/].map(
        (header) => takeCell(cells, header),
      );
      const extra = Object.fromEntries([
        ...cells.map(({ header, text }) => [header, text]),
        ...(stated.rest ? [["Details", stated.rest]] : []),
      ]);
      const cellsOf = {
        type: bareName(type ?? ""),
        constraints,
        fk: bareName(fk ?? ""),
        ...firstMark(mark, named.mark, readRemark(constraints ?? "").mark),
      };
      const column = createColumn(name, { ...cellsOf, ...(Object.keys(extra).length > 0 && { extra }) });
      const last = this.tables.at(-1);
      if (last?.name === typed) last.columns.push(column);
      else this.tables.push({ ...createTable(typed, own), columns: [column] });
      return;
    }
    const rows = stated.rest === "" ? undefined : parseRows(change);
    const said = readRemark(takeCell(cells, /^(?:purpose|description|notes?|summary)$/));
    const { name, mark } =
      rows === undefined ? applyRename(typed, stated) : { name: typed, mark: { change: "modified" as const } };
    const remark = joinWords([rows === undefined ? stated.rest : "", said.rest], "; ");
    this.tables.push({
      ...createTable(name, firstMark(mark, own, said.mark), remark),
      ...rows,
      notes: joinNotes(...describeCells(cells)),
    });
  }
}

/** "Enum `state`: `open`, `closed`" */
function readInlineValues(type: EnumType): EnumType {
  const { remark = "", ...others } = type;
  const values = type.values.length === 0 && /[,|]/.test(remark) ? parseValues(remark) : undefined;
  return values === undefined ? type : { ...others, values };
}
