import {
  attempt,
  type CatalogueColumn,
  type Engine,
  flattenSql,
  quoteString,
  SqlError,
  unquote,
} from "@gatewright/tables/internal";
import { mismatch, passed, type Result, unchecked } from "../../point.js";

const NOW = /^(now(\(\))?|current[ _]timestamp(\(\))?)$/i;
/** Prisma's, which no engine has. */
const CLIENT_GENERATOR = /^(uuid|cuid|ulid|nanoid)\(\d*\)$/;
const READS_CLOCK = /\bnow\b|\bcurrent_|unixepoch/i;

export async function compareDefault(engine: Engine, stated: string, column: CatalogueColumn): Promise<Result> {
  const expected = `default ${stated}`;
  const actual = column.default === null || /^null(::.*)?$/i.test(column.default) ? null : column.default;
  if (/^null$/i.test(stated) || (/^none$/i.test(stated) && actual === null)) {
    return actual === null
      ? passed("no default")
      : mismatch(expected, `default ${actual}`, { expected: stated, found: actual });
  }
  if (actual === null && CLIENT_GENERATOR.test(stated)) return unchecked(`"${expected}" is filled in by the app`);
  const form = await readStatedDefault(engine, stated, column);
  if (actual === null) {
    const isValue = form !== null || /^\w+\(.*\)$/.test(stated);
    return isValue && !column.counts
      ? mismatch(expected, "no default", { expected: stated, found: null })
      : unchecked(`"${expected}" names no value`);
  }
  const found = `default ${actual}`;
  if (form === null) return unchecked(`the engine cannot read "${expected}"; the column has ${found}`);
  if (flattenSql(form) === flattenSql(actual)) return passed(found);

  // Different words may give one value, as `now()` and `CURRENT_TIMESTAMP` do. Asking twice reveals a generator.
  const select = (expression: string, name: string): string =>
    `CAST(${engine.cast(expression, column)} AS ${engine.textType}) AS ${name}`;
  const selects = [
    select(form, "stated"),
    select(form, "stated2"),
    select(actual, "actual"),
    select(actual, "actual2"),
  ];
  const rows = await attempt(engine.query(`SELECT ${selects.join(", ")}`));
  const values = rows instanceof SqlError ? undefined : rows[0];
  if (values === undefined) return unchecked(`"${expected}" and ${found} could not be evaluated`);
  if (isSameValue(values.stated, values.actual, column)) return passed(found);
  const bothGenerate = values.stated !== values.stated2 && values.actual !== values.actual2;
  const bothTellTime = NOW.test(stated) && READS_CLOCK.test(actual) && engine.dialect === "sqlite";
  if (bothGenerate || bothTellTime) return unchecked(`${found} generates values in another way than ${stated}`);
  return mismatch(expected, found, { expected: stated, found: actual });
}

/** Contracts leave the quotes off (`default pending`), so what is no expression is tried as a string. */
async function readStatedDefault(engine: Engine, stated: string, column: CatalogueColumn): Promise<string | null> {
  const isText = column.enumValues !== null || /char|text/i.test(column.type);
  const isWord = /^[^\s()']+$|^"[^"]*"$/.test(stated) || column.enumValues?.includes(stated) === true;
  const asString = isWord ? [quoteString(unquote(stated))] : [];
  const asExpression = NOW.test(stated) ? "CURRENT_TIMESTAMP" : stated;
  // `user` and `2030-01-01` are expressions too, but hardly meant as such.
  const stringFirst = (isText && !NOW.test(stated) && !/^current_/i.test(stated)) || /^\d+-\d+-/.test(stated);
  for (const expression of stringFirst ? [...asString, asExpression] : [asExpression, ...asString]) {
    const form = await attempt(engine.normaliseDefault(expression, column));
    if (!(form instanceof SqlError)) return form;
  }
  return null;
}

function isSameValue(a: unknown, b: unknown, { type }: CatalogueColumn): boolean {
  return a === b || (/num|dec|real|doub|floa/i.test(type) && Number(a) === Number(b));
}
