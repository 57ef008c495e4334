// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export { type BuiltSchema, buildSchema, type Step } from "./build-schema.js";
export { databaseConfigSchema } from "./database-config.js";
export { buildDeclared, type DeclaredSchema } from "./declared/build-declared.js";
export type { Aspect, SchemaFile } from "./declared/schema-file.js";
export {
  attempt,
  type CatalogueColumn,
  type CatalogueForeignKey,
  type CatalogueIndex,
  type CatalogueTable,
  type Dialect,
  type Engine,
  EngineError,
  type OpenEngine,
  openEngine,
  type SchemaFact,
  SqlError,
} from "./engines/engine.js";
export { withEngineAhead } from "./engines/start-ahead.js";
export { guessDialect } from "./guess-dialect.js";
export { createLocator, type Locator } from "./migrations/locate.js";
export { compareVersions, type Migration, type RunnerProblem, type Script } from "./migrations/migration.js";
export { type Action, readAction, readClauseColumn } from "./migrations/read-action.js";
export type { Failure } from "./migrations/run-script.js";
export { splitHalves } from "./migrations/split-halves.js";
export type { Statement } from "./migrations/statements.js";
export type { Leftovers } from "./migrations/try-rollback.js";
export type { Gap } from "./migrations/work-around.js";
export { normaliseText, readSource } from "./read-source.js";
export { isMissed, loadSchemaSource, type SchemaSource } from "./schema-source.js";
export {
  flattenSql,
  isName,
  isWord,
  listNames,
  listPossibleNames,
  quoteName,
  quoteString,
  readBracket,
  readTokens,
  splitList,
  splitOutsideBrackets,
  unquote,
} from "./sql-text.js";
export type { ListedTable } from "./tables-report.js";
export { createDatabaseEnv, namesDatabase, overrideEnvFiles } from "./throwaway/database-env.js";
export { serveDatabase } from "./throwaway/serve-database.js";
export type { DatabaseError, ServedDatabase } from "./throwaway/served-database.js";
export { spellAppUrls } from "./throwaway/spell-urls.js";
export { readOwnTables, tryUpgrade, type Upgrade } from "./upgrade/try-upgrade.js";
