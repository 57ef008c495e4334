import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import initSqlJs from "sql.js";
import { flattenSql, quoteName, quoteString } from "../../sql-text.js";
import type { TypeComparison } from "../engine.js";
import {
  attempt,
  type CatalogueColumn,
  type Engine,
  type EngineOptions,
  type Row,
  SqlError,
  selectFromValues,
  withoutTrace,
} from "../engine.js";
import { runWithin } from "../time-limit.js";
import { readNamedTables, readSqliteTables, watchSqliteSchema } from "./catalogue.js";

const require = createRequire(import.meta.url);

/** SQLite accepts any word as a type. Only these say how a value is stored. */
const STORAGE_WORD = /int|char|clob|text|blob|real|floa|doub|numeric|decimal/i;

export interface SqliteEngine extends Engine {
  exportFile(): Uint8Array;
  /** Takes the place of what the engine holds. */
  importFile(bytes: Uint8Array): void;
}

export async function openSqlite({ limitSeconds }: EngineOptions): Promise<SqliteEngine> {
  const wasmBinary = new Uint8Array(readFileSync(require.resolve("sql.js/dist/sql-wasm.wasm"))).buffer;
  const { Database } = await initSqlJs({ wasmBinary });
  let database = new Database();

  function readRows(sql: string): Row[] {
    try {
      const statement = database.prepare(sql);
      try {
        const rows: Row[] = [];
        while (statement.step()) rows.push(statement.getAsObject());
        return rows;
      } finally {
        statement.free();
      }
    } catch (error) {
      // sql.js throws some of its errors as plain strings.
      throw new SqlError(error instanceof Error ? error.message : String(error));
    }
  }
  const select = (sql: string): Row[] => runWithin(limitSeconds, () => readRows(sql));
  const query = async (sql: string): Promise<Row[]> => select(sql);

  /** A table made from a query takes its types from the affinities of the values. */
  function readAffinity(type: string): Promise<unknown> {
    return withoutTrace({ query }, async () => {
      select(`CREATE TEMP TABLE gatewright_scratch AS SELECT CAST(NULL AS ${type || "blob"}\n) AS value`);
      return readRows("SELECT type FROM pragma_table_info('gatewright_scratch')")[0]?.type;
    });
  }

  async function compareType(stated: string, { type }: CatalogueColumn): Promise<TypeComparison> {
    const [statedName, statedSize] = flattenSql(stated).split(" (");
    const [name, size] = flattenSql(type).split(" (");
    if (statedName !== name) {
      const affinity = await attempt(readAffinity(stated));
      const isDecimalAsReal = /^(dec|num)/i.test(stated) && /^real$/i.test(type);
      if (affinity instanceof SqlError || !STORAGE_WORD.test(stated) || isDecimalAsReal) {
        return {
          same: null,
          reason: `SQLite has no type "${stated}" to compare with ${type || "a column without a type"}`,
        };
      }
      if (affinity !== (await readAffinity(type))) return { same: false, actual: type || "no type" };
    }
    if (statedSize === undefined || statedSize === size) return { same: true, actual: type };
    if (size === undefined)
      return { same: null, reason: `the column is ${type}, and SQLite enforces no length or precision` };
    return { same: false, actual: type };
  }

  return {
    dialect: "sqlite",
    query,
    compareType,
    exportFile: () => database.export(),
    importFile(bytes) {
      database.close();
      database = new Database(bytes);
    },
    selectValues: selectFromValues,
    textType: "text",
    async execute(sql) {
      select(sql);
    },
    async endScript() {
      await attempt(query("COMMIT"));
      // A rollback that rebuilds a table turns this off itself, which it cannot do inside our transaction.
      readRows("PRAGMA foreign_keys = OFF");
    },
    readTables: async (names) => (names === undefined ? readSqliteTables(readRows) : readNamedTables(readRows, names)),
    watchSchema: async (sql) => watchSqliteSchema(readRows, sql),
    cast: (expression) => `(${expression}\n)`,
    normaliseDefault: (expression) =>
      withoutTrace({ query }, async () => {
        select(`CREATE TEMP TABLE gatewright_scratch (value DEFAULT (${expression}\n))`);
        select("INSERT INTO gatewright_scratch DEFAULT VALUES");
        return expression;
      }),
    async normaliseCheck(expression, { name }) {
      select(`SELECT (${expression}\n) FROM ${quoteName(name)} LIMIT 0`);
      return expression;
    },
    async keepStorable(values, { type }) {
      if (/int/i.test(type)) return values.filter((value) => /^-?\d+$/.test(value));
      if (/real|floa|doub|num|dec|bool/i.test(type)) return values.filter((value) => /^-?\d+(\.\d+)?$/.test(value));
      return values.map(quoteString);
    },
    async reset() {
      database.close();
      database = new Database();
    },
    close: async () => database.close(),
  };
}
