import * as z from "zod";
import { type Block, flattenBlocks } from "../markdown/blocks.js";
import { joinCells } from "../markdown/cells.js";
import { foldName } from "../markdown/names.js";
import { type Field, fieldSchema, text } from "./fields.js";
import { type Fields, joinBlocks, listUntaken, type Part, type Reading, type Region, renderHint } from "./part.js";
import { describeSequence, updateSequence } from "./sequence.js";
import {
  type Column,
  checkLayout,
  type Layout,
  listNeededSlots,
  printSlot,
  readLayout,
  type Slot,
  widenLayout,
} from "./table-layout.js";
import { type RowItem, readRow } from "./table-row.js";

export type Columns = Record<string, Column<unknown>>;

/** `extra` holds the cells of columns that the format does not know, by their header. */
export type Row<C extends Columns> = { [K in keyof C]: C[K]["field"]["blank"] } & { extra?: Record<string, string> };

export interface TableOptions {
  /** Which of the region's tables are read. By default those that share two columns, or else the first. */
  select?(keys: string[], headers: string[]): boolean;
}

type ColumnOptions = Omit<Column<unknown>, "title" | "field">;

export function column(title: string): Column<string>;
export function column<T>(title: string, field: Field<T>, options?: ColumnOptions): Column<T>;
export function column(title: string, field: Field<unknown> = text, options: ColumnOptions = {}): Column<unknown> {
  return { title, field, ...options };
}

/** The rows of every fitting table in the region, as one list. */
export function table<C extends Columns>(columns: C, options: TableOptions = {}): Part<Row<C>[]> {
  return {
    blank: [],
    schema() {
      const shape = Object.entries(columns).map(([key, { field }]) => [key, fieldSchema(field)]);
      const extra = z.record(z.string(), z.string()).optional();
      return z.array(z.strictObject({ ...Object.fromEntries(shape), extra })).default(() => []);
    },
    read: (region) => readTables(columns, findTables(columns, region, options), region) as Reading<Row<C>[]>,
    render: (rows, { hints }) => joinBlocks([hints ? describeColumns(columns) : "", renderTable(columns, rows)]),
  };
}

export function listTables(region: Region): Block[] {
  return flattenBlocks(listUntaken(region)).filter((block) => block.type === "table" && !region.taken.has(block));
}

function findTables(columns: Columns, region: Region, { select }: TableOptions): Layout[] {
  const layouts = listTables(region).map((block) => readLayout(columns, block, region.source));
  const listKeys = ({ slots }: Layout): string[] => slots.flatMap(({ key, column }) => (column ? [key] : []));
  const fitting = layouts.filter(
    (layout) =>
      select?.(
        listKeys(layout),
        layout.slots.map(({ title }) => foldName(title)),
      ) ?? listKeys(layout).length >= 2,
  );
  return fitting.length > 0 || select !== undefined ? fitting : layouts.slice(0, 1);
}

function readTables(columns: Columns, layouts: Layout[], region: Region): Reading<Fields[]> {
  const items = layouts.flatMap((layout) => {
    region.taken.add(layout.block);
    checkLayout(columns, layout, region);
    return layout.block.rows.flatMap((line) => readRow(columns, layout, line, region) ?? []);
  });
  const lastLayout = layouts.at(-1);
  return {
    ...describeSequence(items, layouts[0]?.block.first ?? region.head),
    update(rows, editor, context) {
      if (lastLayout === undefined) {
        if (rows.length > 0) editor.addBlock(region.end, renderTable(columns, rows));
        return;
      }
      const needed = listNeededSlots(columns, rows, editor.widens || rows.length > items.length ? "legacy" : "none");
      const widened = layouts.filter((layout) => widenLayout(columns, layout, needed, editor));
      updateSequence<Fields, RowItem>(rows, editor, context, {
        items,
        touchesAll: widened.length > 0,
        render: (row, neighbour) => {
          const { wideSlots, indent } = neighbour?.layout ?? lastLayout;
          return indent + renderRow(wideSlots, row);
        },
        addFirst: (lines) => editor.addLines(lastLayout.block.first + 1, lines),
      });
    },
  };
}

function renderTable(columns: Columns, rows: Fields[]): string {
  const slots = listNeededSlots(columns, rows, "standard");
  const delimiter = `|${slots.map(({ title }) => "-".repeat(Math.max(3, title.length + 2))).join("|")}|`;
  return [joinCells(slots.map(({ title }) => title)), delimiter, ...rows.map((row) => renderRow(slots, row))].join(
    "\n",
  );
}

function renderRow(slots: Slot[], row: Fields): string {
  return joinCells(slots.map((slot) => printSlot(slot, row)));
}

function describeColumns(columns: Columns): string {
  const notes = Object.values(columns).flatMap(({ title, field, hint = field.expected, optional }) =>
    hint === "" || optional ? [] : [`${title}: ${hint.replaceAll(" | ", ", ")}.`],
  );
  return notes.length === 0 ? "" : renderHint(notes.join(" "));
}
