import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SqliteEngine } from "../engines/sqlite/sqlite.js";
import { createSqliteEnv } from "./database-env.js";
import type { ServedDatabase } from "./served-database.js";

// The program opens the file itself, so we neither see its errors nor put its rows back.
export function serveSqlite(engine: SqliteEngine, root: string): ServedDatabase {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-database-")));
  const file = join(folder, "app.db");
  writeFileSync(file, engine.exportFile());
  return {
    env: createSqliteEnv(root, file),
    saveRows: async () => {},
    restoreRows: async () => {},
    takeErrors: () => [],
    close: async () => rmSync(folder, { recursive: true, force: true }),
  };
}
