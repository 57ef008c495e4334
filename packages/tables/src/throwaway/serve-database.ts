import type { Engine } from "../engines/engine.js";
import type { MysqlEngine } from "../engines/mysql/mysql.js";
import type { PostgresEngine } from "../engines/postgres/postgres.js";
import type { SqliteEngine } from "../engines/sqlite/sqlite.js";
import { serveMysql } from "./serve-mysql.js";
import { servePostgres } from "./serve-postgres.js";
import { serveSqlite } from "./serve-sqlite.js";
import type { ServedDatabase } from "./served-database.js";

/** Lends the engine's database to another program. Closing the result leaves the engine open. */
export async function serveDatabase(engine: Engine, root: string): Promise<ServedDatabase> {
  if (engine.dialect === "sqlite") return serveSqlite(engine as SqliteEngine, root);
  if (engine.dialect === "mysql") return serveMysql(engine as MysqlEngine, root);
  return servePostgres(engine as PostgresEngine, root);
}
