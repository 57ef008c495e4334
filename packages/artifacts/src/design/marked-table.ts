import * as z from "zod";
import { isEqual } from "../equality.js";
import type { Block } from "../markdown/blocks.js";
import { splitCells } from "../markdown/cells.js";
import { maskComments, unescapeCell } from "../markdown/inline.js";
import { dropRemark, foldName } from "../markdown/names.js";
import { fieldSchema, text } from "../parts/fields.js";
import type { Fields, Part, Place, Region } from "../parts/part.js";
import { type Columns, column, type Row, type TableOptions, table } from "../parts/table.js";
import {
  applyRename,
  firstMark,
  isMarked,
  isSameMark,
  mayHoldMark,
  printMark,
  readCell,
  readChangeCell,
  readGroupLabel,
  readMarkedName,
  readRemark,
} from "./marks.js";
import { type Mark, rowMarkShape } from "./model.js";
import { showsEarlier } from "./set-aside.js";

export const changeColumn = column("Change", text, { optional: true, aliases: ["Changes", "Mark"] });

export const extraSchema = (): z.ZodType => z.record(z.string(), z.string()).optional();

/** The headers under which `extra` keeps what a Change or a Required cell says besides its one word. */
export const CHANGE_DETAIL = "What changes";
export const CONDITION = "Condition";

const MARK_HEADER = /^(?:status|state|action|op|operation)$/;
export const REMARK_HEADER = /^(?:notes?|description|comments?|remarks?|purpose|details?|meaning)$/;

type RawRow = Fields & { name: string; change: string; extra?: Record<string, string> };

/** A table of fields or columns. A row's mark is read from any place where people put it, and written under Change. */
export function markedTable<C extends Columns>(columns: C, options: TableOptions = {}): Part<(Row<C> & Mark)[]> {
  const raw = table({ ...columns, change: changeColumn }, options) as Part<unknown> as Part<RawRow[]>;
  const part: Part<(Fields & Mark)[]> = {
    blank: [],
    schema() {
      const cells = Object.fromEntries(Object.entries(columns).map(([key, { field }]) => [key, fieldSchema(field)]));
      return z.array(z.strictObject({ ...cells, ...rowMarkShape(), extra: extraSchema() })).default(() => []);
    },
    render: (rows, context) => raw.render(rows.map(toRawRow), context),
    read(region) {
      const blocks = region.blocks.filter(
        ({ type }, index) => type !== "table" || !showsEarlier(region.blocks[index - 1]?.text ?? ""),
      );
      const reading = raw.read({ ...region, blocks });
      const groups = takeGroupMarks(region);
      const value = reading.value.map((row, index) => {
        const place = reading.child?.(index);
        const group = groups.find(({ table: { first, last } }) => place && first <= place.line && place.line <= last);
        return readRow(row, "required" in columns ? readCondition(place, region) : "", group?.mark);
      });
      const restore = (next: Fields & Mark): RawRow => {
        const index = value.findIndex(({ name }) => name === next.name);
        const [was, source] = [value[index], reading.value[index]];
        if (was === undefined || source === undefined || !isSameMark(was, next)) return toRawRow(next);
        const extra = isEqual(was.extra, next.extra) ? source.extra : (next.extra as RawRow["extra"]);
        return { ...toRawRow(next), name: source.name, change: source.change, extra };
      };
      return {
        ...reading,
        value,
        update: (next, editor, context) => reading.update(next.map(restore), editor, context),
      };
    },
  };
  return part as Part<unknown> as Part<(Row<C> & Mark)[]>;
}

function toRawRow({ change, renamedFrom, unchanged, ...cells }: Fields & Mark): RawRow {
  return { ...cells, change: printMark({ change, renamedFrom, unchanged }) } as RawRow;
}

function readRow({ change, extra, ...cells }: RawRow, condition: string, group: Mark | undefined): Fields & Mark {
  const named = readMarkedName(cells.name);
  const stated = change === "" ? undefined : readChangeCell(change);
  const others = Object.entries(extra ?? {}).flatMap(([header, cell]) => {
    if (MARK_HEADER.test(foldName(header))) return [readRemark(cell, { takesOrders: true })];
    return REMARK_HEADER.test(foldName(header)) ? [readCell(cell)] : [];
  });
  const remarks = [cells.constraints, cells.notes].flatMap((cell) =>
    mayHoldMark(String(cell)) ? [readCell(String(cell))] : [],
  );
  const found = [...(stated ? [stated] : []), ...remarks, ...others].find(({ mark }) => isMarked(mark));
  const { name, mark } = found === undefined ? named : applyRename(named.name, found);
  const details = {
    ...extra,
    ...(stated?.rest && { [CHANGE_DETAIL]: stated.rest }),
    ...(condition && { [CONDITION]: condition }),
  };
  return {
    ...cells,
    name,
    ...firstMark(stated && mark, named.mark, mark, group),
    ...(Object.keys(details).length > 0 && { extra: details }),
  };
}

/** `if paying by card`, and the `default 7` of `no (default 7)`. */
function readCondition(row: Place | undefined, { source }: Region): string {
  const { line = 0, column: from } = row?.child?.("required") ?? {};
  const typed = from === undefined ? "" : (source.lines[line] ?? "");
  if (/^(?:yes|no) *\|/.test(typed.slice(from))) return "";
  const cell = unescapeCell(maskComments(splitCells(typed).find((each) => each.from === from)?.source ?? "")).trim();
  if (/^\W*(?:if|when|cond)/i.test(cell)) return cell;
  const remark = cell.slice(dropRemark(cell).length).replaceAll(/^[\s:,;(—–-]+|\)$/g, "");
  return /[\p{L}\d]/u.test(remark) ? remark : "";
}

/** The tables under a label such as **Removed columns**. */
function takeGroupMarks({ blocks, taken }: Region): { table: Block; mark: Mark }[] {
  return blocks.flatMap((block, index) => {
    const label = block.type === "table" && taken.has(block) ? blocks[index - 1] : undefined;
    const isLabel = label?.type === "heading" || /[*:]$/.test(label?.text ?? "");
    const mark = label !== undefined && isLabel ? readGroupLabel(label.text) : undefined;
    if (label === undefined || mark === undefined) return [];
    taken.add(label);
    return [{ table: block, mark }];
  });
}
