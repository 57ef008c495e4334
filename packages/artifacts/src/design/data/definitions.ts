// What a fence of SQL or Prisma defines, and how that joins the tables that are known.
import { foldName } from "../../markdown/names.js";
import { joinNotes, mergeByKey, mergeItem } from "../loose.js";
import { firstMark, toHead } from "../marks.js";
import type { Column, EnumType, Mark, Table, TableIndex } from "../model.js";
import { joinWords } from "../text.js";

export interface Definitions {
  tables: Table[];
  enums: EnumType[];
  /** The statements that were not read, as written. */
  unread: string[];
}

export function createTable(name: string, mark: Mark = {}, remark = ""): Table {
  return { name, ...toHead(mark, remark), notes: "", columns: [], indexes: [] };
}

export function createColumn(name: string, cells: Partial<Column> = {}): Column {
  return { name, type: "", constraints: "", fk: "", ...cells };
}

export function identifyTable({ name }: { name: string }): string {
  return name.toLowerCase().replace(/^public\./, "");
}

export function mergeTables(known: Table[], more: Table[]): Table[] {
  return mergeByKey(known, more, identifyTable, (table, other) => {
    const notes: string[] = [];
    const columns = mergeByKey(table.columns, other.columns, identifyTable, (column, again) => {
      const stated = foldName(
        `${column.type} ${column.constraints} ${column.fk} ${JSON.stringify(column.extra ?? "")}`,
      );
      const words = `${again.type} ${again.constraints} ${again.fk}`.replace(
        /primary key/i,
        stated.includes("pk") ? "" : "$&",
      );
      const { change, renamedFrom, unchanged, ...cells } = column;
      const mark = firstMark(column, again);
      if (stated === "") return { ...again, ...mark };
      // Where two statements of a column differ, the first is checked and the second stays in sight.
      if (!words.split(/[\s,]+/).every((word) => stated.includes(foldName(word))))
        notes.push(`- Also given as \`${joinWords([again.name, again.type, again.constraints, again.fk], " ")}\``);
      return { ...cells, ...mark };
    });
    const merged = mergeItem(table, other);
    const indexes = mergeByKey(table.indexes, other.indexes, identifyIndex, (index) => index);
    return { ...merged, notes: joinNotes(merged.notes, ...notes), columns, indexes };
  });
}

function identifyIndex({ name, columns, unique, where, change }: TableIndex): string {
  return JSON.stringify([columns.length === 0 ? name : columns, unique, foldName(where ?? ""), change === "removed"]);
}
