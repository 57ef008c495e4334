import {
  flattenSql,
  isWord,
  listPossibleNames,
  quoteString,
  readBracket,
  readTokens,
  splitList,
} from "../../sql-text.js";
import type { CatalogueForeignKey, CatalogueIndex, CatalogueTable, Row, SchemaFact } from "../engine.js";
import { listTableFacts } from "../table-facts.js";

type Select = (sql: string) => Row[];

interface SchemaObject {
  type: string;
  name: string;
  table: string;
  sql: string;
}

export function readSqliteTables(select: Select, objects: SchemaObject[] = listObjects(select)): CatalogueTable[] {
  const definitions = new Map(objects.map(({ name, sql }) => [name, sql]));
  const withTriggers = new Set(objects.filter(({ type }) => type === "trigger").map(({ table }) => table));
  return objects
    .filter(({ type }) => type === "table")
    .map(({ name, sql }) => {
      const primaryKey = readPrimaryKey(select, name);
      const columns = select(`SELECT * FROM pragma_table_xinfo(${quoteString(name)})`).map((row) => {
        const isRowId = primaryKey.length === 1 && row.pk === 1 && /^integer$/i.test(String(row.type));
        return {
          name: String(row.name),
          type: String(row.type),
          notNull: row.notnull === 1 || isRowId,
          default: row.dflt_value as string | null,
          counts: isRowId,
          enumValues: null,
          isGenerated: Number(row.hidden) > 1,
        };
      });
      const rowId = { name: "rowid", keys: primaryKey, unique: true, predicate: null };
      return {
        schema: "main",
        name,
        columns,
        primaryKey,
        indexes: [...readIndexes(select, name, definitions), ...(columns.some(({ counts }) => counts) ? [rowId] : [])],
        checks: readChecks(sql),
        foreignKeys: readForeignKeys(select, name),
        hasTriggers: withTriggers.has(name),
        isView: false,
      };
    });
}

export function readNamedTables(select: Select, names: string[]): CatalogueTable[] {
  return readSqliteTables(select, listObjects(select, `lower(tbl_name) IN (${names.map(quoteString)})`));
}

/** SQLite has no dynamic SQL, so a script changes only the tables that it names, or whose index or trigger it names. */
export function watchSqliteSchema(select: Select, sql: string): () => Promise<SchemaFact[]> {
  const names = listPossibleNames(sql);
  const owners = listObjects(select, `lower(name) IN (${names.map(quoteString)})`).map(({ table }) =>
    table.toLowerCase(),
  );
  const filter = `lower(tbl_name) IN (${[...names, ...owners].map(quoteString)})`;
  return async () => readFacts(select, listObjects(select, filter));
}

function readFacts(select: Select, objects: SchemaObject[]): SchemaFact[] {
  const others = objects
    .filter(({ type }) => type === "view" || type === "trigger")
    .map(({ type, table, sql }) => ({
      table: type === "view" ? null : table,
      text: flattenSql(sql).replace(/^create /, ""),
    }));
  const tables = readSqliteTables(select, objects).flatMap(listTableFacts);
  return [...tables, ...others];
}

function listObjects(select: Select, filter = "true"): SchemaObject[] {
  const sql = `SELECT type, name, tbl_name AS "table", sql FROM sqlite_schema 
    WHERE name NOT GLOB 'sqlite_*' AND ${filter} ORDER BY name`;
  return select(sql) as unknown as SchemaObject[];
}

function readPrimaryKey(select: Select, table: string): string[] {
  const rows = select(`SELECT name FROM pragma_table_info(${quoteString(table)}) WHERE pk > 0 ORDER BY pk`);
  return rows.map(({ name }) => String(name));
}

// SQLite's catalogue keeps checks, index expressions and predicates only as the text that made them.
function readChecks(sql: string): string[] {
  const tokens = [...readTokens(sql)];
  return tokens.flatMap((token, index) =>
    token.text === "(" && isWord(tokens[index - 1], "check") ? (readBracket(sql, token.offset) ?? []) : [],
  );
}

function readIndexes(select: Select, table: string, definitions: Map<string, string>): CatalogueIndex[] {
  return select(`SELECT * FROM pragma_index_list(${quoteString(table)}) ORDER BY name`).map((row) => {
    const name = String(row.name);
    const sql = definitions.get(name) ?? "";
    const tokens = [...readTokens(sql)];
    const written = splitList(readBracket(sql, tokens.find(({ text }) => text === "(")?.offset ?? 0) ?? "");
    const where = tokens.find((token) => isWord(token, "where"));
    const keys = select(`SELECT name FROM pragma_index_info(${quoteString(name)}) ORDER BY seqno`);
    return {
      name,
      keys: keys.map((key, index) => String(key.name ?? written[index])),
      unique: row.unique === 1,
      predicate: where === undefined ? null : sql.slice(where.offset + where.text.length).trim(),
    };
  });
}

function readForeignKeys(select: Select, table: string): CatalogueForeignKey[] {
  const keys = new Map<unknown, CatalogueForeignKey>();
  for (const row of select(`SELECT * FROM pragma_foreign_key_list(${quoteString(table)}) ORDER BY id, seq`)) {
    const key = keys.get(row.id) ?? {
      columns: [],
      table: String(row.table),
      targets: [],
      onDelete: String(row.on_delete).toLowerCase(),
      onUpdate: String(row.on_update).toLowerCase(),
    };
    key.columns.push(String(row.from));
    key.targets.push(String(row.to ?? readPrimaryKey(select, key.table)[Number(row.seq)]));
    keys.set(row.id, key);
  }
  return [...keys.values()];
}
