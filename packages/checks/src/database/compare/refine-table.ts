// People put remarks, constraints and lists into whichever cell is at hand. This sorts them before they are compared.
import type { Column, Table, TableIndex } from "@gatewright/artifacts";

const REMARK = /^([\w$]+)\s*(?:[*_]?\(|[—–-] )(.*)$/;
const IS_GONE = /^\W*(drop|dropped|removed?|deleted|renamed)\b/i;
const IS_UNSTORED = /\b(relation|relationship|not stored)\b/i;
const ELLIPSIS = /^(\.{2,}|…|\(.*\)$)/;
const CONSTRAINTS_IN_TYPE =
  /^([^'"]+?),?\s+\(?((?:not null|null|nullable|primary key|pk|unique|default|references|check|generated)\b.*)$/i;

export function refineTable(table: Table): Table {
  const columns = table.columns.flatMap(splitNames).map(moveConstraints);
  return { ...table, columns, indexes: table.indexes.map((index) => refineIndex(index, columns)) };
}

/** Whether a row that matches no column may still have been meant as one that must exist. */
export function namesColumn({ name, type, constraints }: Column): boolean {
  return (
    /^("[^"]+"|[\p{L}\d_$-]+)$/u.test(name) && !IS_GONE.test(constraints) && !IS_UNSTORED.test(`${type} ${constraints}`)
  );
}

/** `email (new)`, `created_at, updated_at`, and the `…` that stands for the other columns. */
function splitNames(column: Column): Column[] {
  const text = column.name.replaceAll(/`|\*\*/g, "").trim();
  if (ELLIPSIS.test(text)) return [];
  const [, name = text, remark = ""] = REMARK.exec(text) ?? [];
  if (IS_GONE.test(remark)) return [{ ...column, name: text }];
  const names = name.split(/\s*[,/]\s*/);
  return (names.every((one) => /^\w+$/.test(one)) ? names : [name]).map((one) => ({ ...column, name: one }));
}

function moveConstraints(column: Column): Column {
  const written = column.type
    .replaceAll(/`|\*\*/g, "")
    .replace(/(?<=\w) ?\(enum\)$/i, "")
    .replace(/\?$/, " nullable");
  const [, type = written, rest] = (/^enum\b/i.test(written) ? null : CONSTRAINTS_IN_TYPE.exec(written)) ?? [];
  if (rest === undefined) return { ...column, type };
  return { ...column, type, constraints: `${rest.replace(/^([^(]*)\)$/, "$1")}, ${column.constraints}` };
}

/** `member_id (FK)` looks like a name with its keys. */
function refineIndex(index: TableIndex, columns: Column[]): TableIndex {
  const isColumn = (text: string | null): boolean => columns.some(({ name }) => name === text);
  if (index.name !== null && isColumn(index.name) && !index.columns.some(isColumn))
    return { ...index, name: null, columns: [index.name] };
  const included = index.columns.findIndex((key) => /\)\s*include\s*\(/i.test(key));
  if (included === -1) return index;
  const own = index.columns.slice(0, included + 1).map((key) => key.replace(/\)\s*include\s*\(.*/i, ""));
  return { ...index, columns: own };
}
