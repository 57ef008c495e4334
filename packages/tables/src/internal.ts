// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export { databaseConfigSchema } from "./database-config.js";
export {
  attempt,
  type CatalogueColumn,
  type CatalogueForeignKey,
  type CatalogueIndex,
  type CatalogueTable,
  type Dialect,
  type Engine,
  type OpenEngine,
  openEngine,
  type SchemaFact,
  SqlError,
  withoutTrace,
} from "./engines/engine.js";
export type { PostgresEngine } from "./engines/postgres/postgres.js";
export type { SqliteEngine } from "./engines/sqlite/sqlite.js";
export { explainFailure } from "./migrations/explain-failure.js";
export { createLocator, type Locator } from "./migrations/locate.js";
export { joinStatements, type Migration, type Script } from "./migrations/read-migrations.js";
export { applyStatements, type Failure, tryStatements } from "./migrations/run-script.js";
export { hasClientDefault, nameBlock, translatePrisma } from "./prisma/prisma-to-sql.js";
export { type PrismaBlock, type PrismaLine, type PrismaSchema, readMappedName } from "./prisma/read-prisma.js";
export { joinSql, loadSchemaSource, type SchemaSource } from "./schema-source.js";
export {
  flattenSql,
  isName,
  isWord,
  listNames,
  quoteName,
  quoteString,
  readBracket,
  readTokens,
  splitList,
  splitOutsideBrackets,
  unquote,
} from "./sql-text.js";
export { createDatabaseEnv, createSqliteEnv, namesDatabase, overrideEnvFiles } from "./throwaway/database-env.js";
export { servePostgres } from "./throwaway/serve-postgres.js";
export type { DatabaseError, ServedDatabase } from "./throwaway/served-database.js";
