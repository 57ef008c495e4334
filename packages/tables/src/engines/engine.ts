export type Dialect = "postgres" | "sqlite";

export interface CatalogueColumn {
  name: string;
  type: string;
  notNull: boolean;
  default: string | null;
  /** The engine numbers it: serial, identity or rowid. */
  counts: boolean;
  enumValues: string[] | null;
}

export interface CatalogueIndex {
  name: string;
  /** Column names, or expressions. */
  keys: string[];
  unique: boolean;
  predicate: string | null;
}

export interface CatalogueForeignKey {
  columns: string[];
  table: string;
  targets: string[];
  /** In lower case, such as `set null`. */
  onDelete: string;
  onUpdate: string;
}

export interface CatalogueTable {
  schema: string;
  name: string;
  columns: CatalogueColumn[];
  primaryKey: string[];
  /** Also those behind primary keys and unique constraints. */
  indexes: CatalogueIndex[];
  checks: string[];
  foreignKeys: CatalogueForeignKey[];
  hasTriggers: boolean;
}

/** One fact about a schema, in words. Two schemas are the same when their facts are. */
export interface SchemaFact {
  table: string | null;
  text: string;
}

/** `actual` is the column's type in the engine's words. Null `same` means that the engine cannot tell. */
export type TypeComparison = { same: boolean; actual: string } | { same: null; reason: string };

export type Row = Record<string, unknown>;

/** A throwaway database in memory. Whatever it refuses is thrown as an `SqlError`. */
export interface Engine {
  dialect: Dialect;
  /** One statement, never more, so text from a contract cannot add a second. */
  query(sql: string): Promise<Row[]>;
  /** One statement of a migration. */
  execute(sql: string): Promise<void>;
  /** Closes what a migration left open, and forgets its settings. */
  endScript(): Promise<void>;
  readTables(): Promise<CatalogueTable[]>;
  /** Reads the part of the schema that this SQL can change, since reading it all for each migration would be quadratic. */
  watchSchema(sql: string): Promise<() => Promise<SchemaFact[]>>;
  compareType(stated: string, column: CatalogueColumn): Promise<TypeComparison>;
  /** The expression as the catalogue would show it. */
  normaliseDefault(expression: string, column: CatalogueColumn): Promise<string>;
  normaliseCheck(expression: string, table: CatalogueTable): Promise<string>;
  /** SQL for the value that the column would store for this expression. */
  cast(expression: string, column: CatalogueColumn): string;
  /** Those of the values that the column's type can hold, as SQL. */
  keepStorable(values: string[], column: CatalogueColumn): Promise<string[]>;
  /** Back to an empty database. */
  reset(): Promise<void>;
  close(): Promise<void>;
}

export class SqlError extends Error {
  constructor(
    message: string,
    /** Where in the statement, when the engine says. */
    readonly offset = 0,
  ) {
    super(message);
  }
}

/** The result, or the engine's refusal. */
export async function attempt<T>(work: Promise<T>): Promise<T | SqlError> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof SqlError) return error;
    throw error;
  }
}

/** Runs the work in a transaction, and takes it all back. */
export async function withoutTrace<T>(engine: Pick<Engine, "query">, work: () => Promise<T>): Promise<T> {
  await engine.query("BEGIN");
  try {
    return await work();
  } finally {
    await attempt(engine.query("ROLLBACK"));
  }
}

/** `sql` is everything that will be run, so that only the extensions it names are loaded. */
export type OpenEngine = (dialect: Dialect, sql: string) => Promise<Engine>;

export const openEngine: OpenEngine = async (dialect, sql) => {
  if (dialect === "sqlite") return (await import("./sqlite/sqlite.js")).openSqlite();
  return (await import("./postgres/postgres.js")).openPostgres(sql);
};
