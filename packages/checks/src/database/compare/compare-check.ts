import {
  attempt,
  type CatalogueColumn,
  type CatalogueTable,
  type Engine,
  flattenSql,
  isWord,
  listNames,
  quoteName,
  readBracket,
  SqlError,
  splitOutsideBrackets,
} from "@gatewright/tables/internal";
import { mismatch, passed, type Result, unchecked } from "../../point.js";
import { isDecidedBySamples, listSamples } from "./samples.js";

interface Trial {
  /** Such as `days = 15`. */
  row: string;
  allowed: boolean;
  /** What each of the table's conditions says. */
  verdicts: boolean[];
}

const MAX_ROWS = 20_000;

/**
 * A check passes when the engine gives it the same form as the table's own. Failing that, both are tried on the values
 * around their constants, since `days > 0` and `days >= 1` are one rule.
 */
export async function compareCheck(
  engine: Engine,
  stated: string,
  table: CatalogueTable,
  expected = `CHECK (${stated})`,
): Promise<Result> {
  const form = await attempt(engine.normaliseCheck(quoteColumns(stated, table), table));
  if (form instanceof SqlError) return unchecked(`the engine cannot read ${expected}: ${form.message}`);
  const columns = listColumns(form, table);
  if (columns.length === 0) return unchecked(`${expected} names no column of the table`);
  const related = table.checks
    .flatMap(splitConditions)
    .filter((condition) => listColumns(condition, table).some((column) => columns.includes(column)));
  const found = related.length === 0 ? "no check" : `CHECK (${related.join(" AND ")})`;
  const forms = new Set(related.map(flattenSql));
  if (splitConditions(form).every((condition) => forms.has(flattenSql(condition)))) return passed(found);

  const own = related.filter((condition) => listColumns(condition, table).every((column) => columns.includes(column)));
  const trials = await runTrials(engine, table, columns, form, own);
  const refusedByContract = trials.filter(({ allowed }) => !allowed);
  const gap = refusedByContract.find(({ verdicts }) => verdicts.every(Boolean));
  if (gap !== undefined || (trials.length === 0 && related.length === 0)) {
    if (table.hasTriggers && related.length === 0) return unchecked(`no check says so, but a trigger may enforce it`);
    return mismatch(expected, gap === undefined || related.length === 0 ? found : `${found}, which allows ${gap.row}`, {
      expected: stated,
      found: related,
    });
  }
  // A further rule beside the contract's is no drift. One that stands in its place and is stricter is.
  const isFaithful = own.map((_, index) => trials.every(({ allowed, verdicts }) => !allowed || verdicts[index]));
  const isCovered = refusedByContract.every(({ verdicts }) => verdicts.some((ok, index) => !ok && isFaithful[index]));
  const excess = trials.find(({ allowed, verdicts }) => allowed && !verdicts.every(Boolean));
  if (!isCovered && excess !== undefined)
    return mismatch(expected, `${found}, which refuses ${excess.row}`, { expected: stated, found: related });
  const deciding = [form, ...own.filter((_, index) => isFaithful[index])];
  if (refusedByContract.length > 0 && deciding.every((condition) => isDecidedBySamples(condition, columns))) {
    return passed(`${found}, which agrees at every bound`);
  }
  return unchecked(`${expected} could be neither proved nor refuted; the table has ${found}`);
}

async function runTrials(
  engine: Engine,
  table: CatalogueTable,
  columns: CatalogueColumn[],
  stated: string,
  conditions: string[],
): Promise<Trial[]> {
  const sources: string[] = [];
  let size = 1;
  for (const column of columns) {
    const values = await engine.keepStorable(listSamples([stated, ...conditions], column), column);
    const nullable = column.notNull ? [] : [engine.cast("NULL", column)];
    const rows = [...values, ...nullable];
    size *= rows.length;
    sources.push(`(${engine.selectValues(rows, quoteName(column.name))})`);
  }
  if (size === 0 || size > MAX_ROWS) return [];
  const values = columns.map(({ name }, index) => `CAST(${quoteName(name)} AS ${engine.textType}) AS value${index}`);
  const verdicts = [stated, ...conditions].map((sql, index) => `(${sql}\n) IS NOT FALSE AS verdict${index}`);
  const product = sources.map((source, index) => `${source} AS source${index}`).join(", ");
  const sql = `SELECT ${[...values, ...verdicts].join(", ")} FROM (SELECT * FROM ${product}) AS ${quoteName(table.name)}`;
  const rows = await attempt(engine.query(sql));
  if (rows instanceof SqlError) return [];
  return rows.map((row) => ({
    row: columns.map(({ name }, index) => `${name} = ${describeValue(row[`value${index}`])}`).join(", "),
    allowed: Boolean(row.verdict0),
    verdicts: conditions.map((_, index) => Boolean(row[`verdict${index + 1}`])),
  }));
}

/** The parts that `AND` joins. */
function splitConditions(sql: string): string[] {
  const text = sql.trim();
  if (text.startsWith("(") && readBracket(text, 0)?.length === text.length - 2) {
    return splitConditions(text.slice(1, -1));
  }
  if (splitOutsideBrackets(` _ ${text}`, (token) => isWord(token, "or") || isWord(token, "case")).length > 1) {
    return [text];
  }
  const [, subject, low, high] = /^(\S+)\s+between\s+(\S+)\s+and\s+(\S+)$/i.exec(text) ?? [];
  if (subject !== undefined && !/^not$/i.test(subject)) return [`${subject} >= ${low}`, `${subject} <= ${high}`];
  let inBetween = false;
  const parts = splitOutsideBrackets(text, (token) => {
    const separates = isWord(token, "and") && !inBetween;
    if (isWord(token, "between") || isWord(token, "and")) inBetween = isWord(token, "between");
    return separates;
  });
  return parts.length > 1 ? parts.flatMap(splitConditions) : [text];
}

function listColumns(sql: string, { columns }: CatalogueTable): CatalogueColumn[] {
  const names = listNames(sql.replaceAll(/::[a-z]+/g, ""));
  return columns.filter(({ name }) => names.includes(name.toLowerCase()));
}

// A contract writes dueOn where PostgreSQL needs "dueOn".
function quoteColumns(sql: string, { columns }: CatalogueTable): string {
  return sql.replaceAll(/'[^']*'|"[^"]*"|\w+/g, (word) =>
    /[A-Z]/.test(word) && columns.some(({ name }) => name === word) ? quoteName(word) : word,
  );
}

function describeValue(value: unknown): string {
  if (typeof value !== "string") return "NULL";
  if (value.length > 30) return `a text of ${value.length} characters`;
  return /^-?[\d.]+$/.test(value) ? value : `'${value}'`;
}
