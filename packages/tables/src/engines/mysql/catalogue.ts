import { flattenSql, quoteName, quoteString, readBracket, readTokens, unquote } from "../../sql-text.js";
import type { CatalogueColumn, CatalogueTable, SchemaFact, Server } from "../engine.js";
import { listTableFacts } from "../table-facts.js";

type Fields = Record<string, string>;
type Select = (sql: string) => Promise<Fields[]>;

export async function readMysqlTables(select: Select, server: Server, names?: string[]): Promise<CatalogueTable[]> {
  const listed = await select("SHOW FULL TABLES");
  const all = listed.map((row) => Object.values(row) as [string, string]);
  const tables: CatalogueTable[] = [];
  for (const [name, kind] of all.filter(([name]) => names?.includes(name.toLowerCase()) ?? true))
    tables.push(await readTable(select, server, name, kind === "VIEW"));
  return tables;
}

export async function readMysqlFacts(select: Select, server: Server, names: string[]): Promise<SchemaFact[]> {
  const tables = (await readMysqlTables(select, server, names)).filter(({ isView }) => !isView);
  const others = await select(`
    SELECT 'view' AS kind, table_name AS name, view_definition AS body FROM information_schema.views WHERE table_schema = DATABASE()
    UNION ALL SELECT 'trigger', trigger_name, action_statement FROM information_schema.triggers WHERE trigger_schema = DATABASE()
    UNION ALL SELECT LOWER(routine_type), routine_name, routine_definition FROM information_schema.routines WHERE routine_schema = DATABASE()`);
  const facts = others.map(({ kind, name, body }) => ({
    table: null,
    text: `${kind} ${name} as ${flattenSql(body ?? "")}`,
  }));
  return [...tables.flatMap(listTableFacts), ...facts];
}

/** As MySQL 8 shows it: without the display width of an integer, except for a boolean. */
export function normaliseType(type: string): string {
  return type === "tinyint(1)" ? type : type.replace(/^(\w*int|year)\(\d+\)/, "$1");
}

// With the table's name as a constant, MariaDB opens only that table.
async function readTable(
  select: Select,
  { isMariadb }: Server,
  name: string,
  isView: boolean,
): Promise<CatalogueTable> {
  const read = (fields: string, view: string, order: string, schema = "table_schema"): Promise<Fields[]> =>
    select(`SELECT ${fields} FROM information_schema.${view}
      WHERE ${schema} = DATABASE() AND table_name = ${quoteString(name)} ORDER BY ${order}`);
  const columns = await read(
    "column_name AS name, column_type AS type, is_nullable AS nullable, column_default AS fallback, extra AS extra",
    "columns",
    "ordinal_position",
  );
  const keys = await read(
    `index_name AS name, column_name AS part, ${isMariadb ? "NULL" : "expression"} AS formula, CAST(non_unique AS char) AS repeats`,
    "statistics",
    "index_name, seq_in_index",
  );
  // MySQL's catalogue garbles the strings in an expression.
  const [created] = isMariadb || isView ? [] : await select(`SHOW CREATE TABLE ${quoteName(name)}`);
  const lines = created?.["Create Table"]?.split("\n").map(plainStrings) ?? [];
  const checks = isMariadb
    ? (await read("check_clause AS clause", "check_constraints", "constraint_name", "constraint_schema")).map(
        ({ clause = "" }) => clause,
      )
    : lines.flatMap((line) => /^ +CONSTRAINT .*? CHECK \((.*)\),?$/.exec(line)?.[1] ?? []);
  const links = await read(
    "constraint_name AS name, referenced_table_name AS target, delete_rule AS onDelete, update_rule AS onUpdate",
    "referential_constraints",
    "constraint_name",
    "constraint_schema",
  );
  const parts = await read(
    "constraint_name AS name, column_name AS own, referenced_column_name AS target",
    "key_column_usage",
    "ordinal_position",
  );
  const triggers = await select(`SELECT 1 FROM information_schema.triggers
    WHERE event_object_schema = DATABASE() AND event_object_table = ${quoteString(name)}`);

  // MariaDB's JSON is a long text with this check.
  const isJson = ({ name: column, type }: Fields): boolean =>
    type === "longtext" && checks.some((check) => flattenSql(check) === `json_valid ( ${column?.toLowerCase()} )`);
  const indexes = [...new Set(keys.map((key) => key.name ?? ""))].map((index) => {
    const own = keys.filter((key) => key.name === index);
    return {
      name: index,
      keys: own.map(({ part, formula = "" }) => part ?? plainStrings(formula.replaceAll(/\\(.)/g, "$1"))),
      unique: own[0]?.repeats === "0",
      predicate: null,
    };
  });
  return {
    schema: "main",
    name,
    isView,
    columns: columns
      .map((column) => (isMariadb ? column : { ...column, fallback: spellDefault(column, lines) }))
      .map((column) => readColumn(isJson(column) ? { ...column, type: "json" } : column)),
    primaryKey: indexes.find((index) => index.name === "PRIMARY")?.keys ?? [],
    indexes,
    checks: checks.filter((check) => !/^json_valid\([^()]*\)$/.test(check)),
    foreignKeys: links.map(({ name: link, target = "", onDelete = "", onUpdate = "" }) => {
      const own = parts.filter((part) => part.name === link && part.target !== null);
      return {
        columns: own.map((part) => part.own ?? ""),
        table: target,
        targets: own.map((part) => part.target ?? ""),
        onDelete: onDelete.toLowerCase(),
        onUpdate: onUpdate.toLowerCase(),
      };
    }),
    hasTriggers: triggers.length > 0,
  };
}

/** As SQL, which is how MariaDB gives it. */
function spellDefault({ name, type = "", fallback, extra = "" }: Fields, lines: string[]): string {
  if (fallback === undefined || fallback === null) return "NULL";
  if (!extra.includes("DEFAULT_GENERATED"))
    return /^(\w*int|decimal|float|double|bit|year|(var)?binary)\b/.test(type) && fallback !== ""
      ? fallback
      : quoteString(fallback.replaceAll("\\", "\\\\"));
  const line = lines.find((text) => text.startsWith(`  "${name}" `)) ?? "";
  const start = line.indexOf(" DEFAULT (");
  return (start !== -1 && readBracket(line, start + " DEFAULT ".length)) || fallback;
}

/** MySQL prints `_utf8mb4'it\'s'` and `-(1)`. */
function plainStrings(sql: string): string {
  return sql.replaceAll(/(?:\b_[a-z\d]+)?('(?:\\.|[^'\\])*')|-\(([\d.]+)\)/g, (_, text?: string, number?: string) =>
    text === undefined ? `-${number}` : text.replaceAll(/\\./g, (pair) => (pair === "\\'" ? "''" : pair)),
  );
}

function readColumn({ name = "", type = "", nullable, fallback, extra = "" }: Fields): CatalogueColumn {
  const values = [...readTokens(type, 0, true)].filter(({ kind }) => kind === "string");
  return {
    name,
    type: normaliseType(type),
    notNull: nullable === "NO",
    default: fallback === "NULL" ? null : (fallback ?? null),
    counts: extra.includes("auto_increment"),
    enumValues: type.startsWith("enum(") ? values.map(({ text }) => unquote(text)) : null,
    isGenerated: /(?<!DEFAULT_)GENERATED/.test(extra),
    stampsUpdates: extra.includes("on update"),
  };
}
