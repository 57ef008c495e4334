import type { PGlite } from "@electric-sql/pglite";
import { USER_SCHEMAS } from "../engines/postgres/catalogue.js";
import type { PostgresEngine } from "../engines/postgres/postgres.js";
import { createDatabaseEnv } from "./database-env.js";
import type { DatabaseError, ServedDatabase } from "./served-database.js";

/** More than any pool asks for. The server's default is one. */
const MAX_CONNECTIONS = 200;

const COPIES_QUERY = `
SELECT c.oid::regclass::text AS "table", 'pg_temp.gatewright_rows_' || c.oid AS copy,
  string_agg(quote_ident(attname), ', ') AS columns
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
WHERE relkind = 'r' AND relnamespace IN (SELECT oid FROM (${USER_SCHEMAS}) schemas) GROUP BY c.oid`;

export async function servePostgres({ pglite }: PostgresEngine, root: string): Promise<ServedDatabase> {
  const { PGLiteSocketServer } = await import("@electric-sql/pglite-socket");
  const errors: DatabaseError[] = [];
  const session = watchSession(pglite, errors);
  const server = new PGLiteSocketServer({ db: session, host: "127.0.0.1", port: 0, maxConnections: MAX_CONNECTIONS });
  await server.start();
  let restoreSql = "";

  /** While the app holds the one session, or if it has dropped our copies, the rows stay as they are. */
  async function runBetweenRequests(sql: string): Promise<void> {
    if (!session.isInTransaction()) await pglite.exec(sql).catch(() => {});
  }

  return {
    env: createDatabaseEnv(root, Number(server.getServerConn().split(":")[1])),
    takeErrors: () => errors.splice(0),
    async saveRows() {
      if (session.isInTransaction()) return;
      const { rows } = await pglite.query<Record<"table" | "copy" | "columns", string>>(COPIES_QUERY);
      await runBetweenRequests(
        rows
          .map(({ table, copy, columns }) => `CREATE TABLE ${copy} AS SELECT ${columns} FROM ONLY ${table};`)
          .join(""),
      );
      const refills = rows.map(
        ({ table, copy, columns }) =>
          `DELETE FROM ONLY ${table}; INSERT INTO ${table} (${columns}) OVERRIDING SYSTEM VALUE TABLE ${copy};`,
      );
      // A replica fires no triggers and checks no foreign keys, so the order of the tables does not matter.
      restoreSql = `SET LOCAL session_replication_role = replica; ${refills.join("")}`;
    },
    restoreRows: () => runBetweenRequests(restoreSql),
    close: () => server.stop(),
  };
}

/**
 * The part of PGlite that the socket server uses. The server lets another connection in between any two messages unless
 * a transaction is open, which would bind one query's values to another's text. So an unfinished batch counts as one.
 */
function watchSession(pglite: PGlite, errors: DatabaseError[]): PGlite {
  let inBatch = false;
  const session: Partial<PGlite> = {
    waitReady: pglite.waitReady,
    runExclusive: (work) => pglite.runExclusive(work),
    isInTransaction: () => inBatch || pglite.isInTransaction(),
    exec(sql) {
      inBatch = false;
      return pglite.exec(sql);
    },
    async execProtocolRawStream(message, options) {
      const type = String.fromCharCode(message[0] ?? 0);
      inBatch = "PBDECH".includes(type);
      await pglite.execProtocolRawStream(message, {
        onRawData(data) {
          errors.push(...readErrors(data));
          options.onRawData(data);
        },
      });
    },
  };
  return session as PGlite;
}

/** An ErrorResponse holds fields of a letter and a text, each ended by a zero byte. */
function readErrors(data: Uint8Array): DatabaseError[] {
  const matches = Buffer.from(data)
    .toString()
    .matchAll(/\0V(?:ERROR|FATAL)\0C(\w{5})\0M([^\0]*)/g);
  return [...matches].map(([, code = "", message = ""]) => ({ code, message }));
}
