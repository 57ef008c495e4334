// A table's columns, keys and indexes as bullets.
import type { Block } from "../../markdown/blocks.js";
import { splitList } from "../../markdown/inline.js";
import { rankMarker } from "../../parts/find-sections.js";
import type { Region } from "../../parts/part.js";
import { parseFieldLine } from "../field-line.js";
import { readHeaders, readRows, reportUnread, takeCell } from "../loose.js";
import { firstMark, isMarked, readChangeCell, readGroupLabel } from "../marks.js";
import type { Column, Mark, TableIndex } from "../model.js";
import { joinWords, openItem, readYesNo } from "../text.js";
import { createColumn } from "./definitions.js";
import { parseIndex } from "./indexes.js";

export interface Rows {
  columns: Column[];
  indexes: TableIndex[];
}

const NAMES_INDEX =
  /^[~*`]*(?:(?:add|new|create|drop|remove) (?:an? |the )?)?(?:(?:unique|composite|partial) )*(?:index\b|unique(?: on| constraint on)? ?`?\()/i;

/** Takes the bullets that it understands. One that names a column of `known` is a remark on it. */
export function readTableText(blocks: Block[], region: Region, known: Column[] = []): Rows {
  const rows: Rows = { columns: [], indexes: [] };
  const names = new Set(known.map(({ name }) => name));
  let label: { block: Block; mark?: Mark; isIndexes: boolean } | undefined;
  for (const block of blocks) {
    if (region.taken.has(block)) continue;
    if (block.type === "heading" || block.type === "line") {
      const [mark, isIndexes] = [readGroupLabel(block.text), /\bind(?:exes|ices)\b/i.test(block.text)];
      const isLabel = Number.isFinite(rankMarker(block)) || block.text.endsWith(":");
      label =
        isLabel && (mark || /^\W*(?:columns|fields|indexes|indices)\W*$/i.test(block.text))
          ? { block, mark, isIndexes }
          : undefined;
      continue;
    }
    const { text = "", nested = [] } = block.type === "item" ? openItem(block) : {};
    const found =
      block.type === "table"
        ? readIndexTable(block, region)
        : nested.length === 0
          ? parseRow(text, label?.mark, label?.isIndexes)
          : undefined;
    if (found === undefined || found.columns.some(({ name }) => names.has(name))) {
      if (block.type === "item" && label !== undefined && found === undefined)
        reportUnread("a column or an index", block.first, region);
      if (
        block.type === "table" &&
        names.size === 0 &&
        readHeaders(block, region).some((header) => header.includes("type"))
      )
        reportUnread("columns, for no header is Column, Field or Name", block.first, region);
      continue;
    }
    for (const { name } of found.columns) names.add(name);
    rows.columns.push(...found.columns);
    rows.indexes.push(...found.indexes);
    region.taken.add(block);
    if (label !== undefined) region.taken.add(label.block);
  }
  return rows;
}

export function parseRow(text: string, inherited?: Mark, isIndex = false): Rows | undefined {
  if (isIndex || NAMES_INDEX.test(text)) {
    const index = parseIndex(text.replace(/\bindex:/i, "index").replace(/ constraint\b/i, ""));
    return index && { columns: [], indexes: [{ ...index, ...firstMark(index, inherited) }] };
  }
  const line = parseFieldLine(text);
  const mark = firstMark(line?.mark, inherited);
  if (line === undefined || (line.type === "" && !isMarked(mark))) return undefined;
  const extra = line.description === "" ? {} : { extra: { Description: line.description } };
  // In "user_id → users.id" the arrow leads to another table's key. A rename stays in its table.
  const { renamedFrom } = mark;
  if (renamedFrom !== undefined && line.name.includes(".") && !renamedFrom.includes(".")) {
    const cells = { type: line.type, constraints: line.details, fk: line.name, ...inherited, ...extra };
    return { columns: [createColumn(renamedFrom, cells)], indexes: [] };
  }
  return {
    columns: [createColumn(line.name, { type: line.type, constraints: line.details, ...mark, ...extra })],
    indexes: [],
  };
}

/** Such as "add `a` text; drop `b`". Undefined unless every piece is a column or an index. */
export function parseRows(text: string): Rows | undefined {
  const rows = splitList(text.replace(/\.$/, "").replaceAll(/,(?= (?:add|drop|remove|rename)s? )/gi, ";"), /;/g).map(
    (piece) => parseRow(piece),
  );
  if (rows.length === 0 || !rows.every((row) => row !== undefined)) return undefined;
  return { columns: rows.flatMap(({ columns }) => columns), indexes: rows.flatMap(({ indexes }) => indexes) };
}

export function isIndexTable(headers: string[]): boolean {
  return headers.includes("columns") || /^index(?:name)?$/.test(headers[0] ?? "");
}

function readIndexTable(block: Block, region: Region): Rows | undefined {
  if (!isIndexTable(readHeaders(block, region))) return undefined;
  const indexes = (readRows(block, region) ?? []).map(({ cells }) => {
    const name = takeCell(cells, /^(?:index|indexname|name)$/);
    const keys = takeCell(cells, /^(?:columns?|on|keys?|fields)$/)
      .replaceAll("`", "")
      .replace(/^\((.*)\)$/, "$1");
    const kind = takeCell(cells, /^(?:unique|type|kind)$/);
    const isUnique = readYesNo(kind) ?? /^\W*unique\W*$/i.test(kind);
    const where = takeCell(cells, /^(?:where|condition)$/).replace(/^\W*where /i, "");
    const { mark, rest } = readChangeCell(takeCell(cells, /^changes?$/));
    const said = joinWords([isUnique || readYesNo(kind) === false ? "" : kind, rest, ...cells.map(({ text }) => text)]);
    const index = parseIndex(
      joinWords(
        [isUnique ? "UNIQUE" : "", name, keys && `(${keys})`, where && `WHERE ${where}`, said && `— (${said})`],
        " ",
      ),
    );
    return index && { ...index, ...firstMark(mark, index) };
  });
  return indexes.length > 0 && indexes.every((index) => index !== undefined) ? { columns: [], indexes } : undefined;
}
