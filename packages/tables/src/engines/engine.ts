export const DIALECTS = ["postgres", "sqlite", "mysql"] as const;
export type Dialect = (typeof DIALECTS)[number];

export interface CatalogueColumn {
  name: string;
  type: string;
  notNull: boolean;
  default: string | null;
  /** The engine numbers it: serial, identity or rowid. */
  counts: boolean;
  enumValues: string[] | null;
  /** Computed from other columns. */
  isGenerated: boolean;
  /** MySQL's `ON UPDATE CURRENT_TIMESTAMP`. */
  stampsUpdates?: boolean;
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
  isView: boolean;
}

/** One fact about a schema, in words. Two schemas are the same when their facts are. */
export interface SchemaFact {
  table: string | null;
  text: string;
}

/** `actual` is the column's type in the engine's words. Null `same` means that the engine cannot tell. */
export type TypeComparison = { same: boolean; actual: string } | { same: null; reason: string };

export type Row = Record<string, unknown>;

/** The installed program behind an engine. */
export interface Server {
  /** With its version. */
  name: string;
  isMariadb: boolean;
}

/** A throwaway database. Whatever it refuses is thrown as an `SqlError`. */
export interface Engine {
  dialect: Dialect;
  server?: Server;
  /** One statement, never more, so text from a contract cannot add a second. */
  query(sql: string): Promise<Row[]>;
  /** One statement of a migration. If it fails, an open transaction goes on. */
  execute(sql: string): Promise<void>;
  /** Closes what a migration left open, and forgets its settings. */
  endScript(): Promise<void>;
  /** All of them, or those with one of these names. */
  readTables(names?: string[]): Promise<CatalogueTable[]>;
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
  /** A query that gives these values, which are SQL, as the rows of one column. */
  selectValues(values: string[], column: string): string;
  /** What `CAST` calls text. */
  textType: string;
  /** Back to an empty database. */
  reset(): Promise<void>;
  close(): Promise<void>;
}

export class SqlError extends Error {
  constructor(
    message: string,
    /** Where in the statement, when the engine says. */
    readonly offset = 0,
    /** PostgreSQL's SQLSTATE, or MySQL's name for the error. */
    readonly code = "",
  ) {
    super(message);
  }
}

/** The engine could not be started, or is of no further use. That says nothing about the SQL. */
export class EngineError extends Error {}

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

export function selectFromValues(values: string[], column: string): string {
  return `SELECT column1 AS ${column} FROM (VALUES ${values.map((value) => `(${value})`).join(", ")}) AS sample`;
}

export interface EngineOptions {
  /** Everything that will be run, so that only the extensions it names are loaded. Null when that is not known. */
  sql: string | null;
  /** For one statement. */
  limitSeconds: number;
  /** MySQL will not do. */
  needsMariadb?: boolean;
}

export type OpenEngine = (dialect: Dialect, options: EngineOptions) => Promise<Engine>;

export const openEngine: OpenEngine = async (dialect, options) => {
  if (dialect === "sqlite") return (await import("./sqlite/sqlite.js")).openSqlite(options);
  if (dialect === "mysql") return (await import("./mysql/mysql.js")).openMysql(options);
  return (await import("./postgres/postgres.js")).openPostgres(options);
};
