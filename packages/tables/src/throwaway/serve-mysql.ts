import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { attempt } from "../engines/engine.js";
import type { MysqlEngine } from "../engines/mysql/mysql.js";
import { LOGIN } from "../engines/mysql/start-server.js";
import { quoteName } from "../sql-text.js";
import { createDatabaseEnv } from "./database-env.js";
import type { ServedDatabase } from "./served-database.js";

/** The server itself has no port. This one, on loopback, leads to its socket for as long as it is needed. */
export async function serveMysql(engine: MysqlEngine, root: string): Promise<ServedDatabase> {
  const open = new Set<Socket>();
  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect(engine.socketPath).on("error", () => client.destroy());
    open.add(client.on("error", () => {}).on("close", () => open.delete(client) && server.destroy()));
    client.pipe(server).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  let refills: string[] = [];

  return {
    env: createDatabaseEnv(root, { dialect: "mysql", port: (relay.address() as AddressInfo).port, ...LOGIN }),
    takeErrors: () => [],
    async saveRows() {
      // Putting rows back would fire a table's triggers, so such a table keeps what the probes do to it.
      const tables = (await engine.readTables()).filter(({ isView, hasTriggers }) => !isView && !hasTriggers);
      refills = ["SET foreign_key_checks = 0"];
      for (const [index, { name, columns }] of tables.entries()) {
        const [table, copy] = [quoteName(name), `gatewright_rows_${index}`];
        const list = columns.flatMap((column) => (column.isGenerated ? [] : quoteName(column.name))).join(", ");
        await engine.query(`DROP TEMPORARY TABLE IF EXISTS ${copy}`);
        const saved = await attempt(engine.query(`CREATE TEMPORARY TABLE ${copy} AS SELECT ${list} FROM ${table}`));
        if (Array.isArray(saved))
          refills.push(`DELETE FROM ${table}`, `INSERT INTO ${table} (${list}) SELECT * FROM ${copy}`);
      }
    },
    async restoreRows() {
      for (const sql of refills) await attempt(engine.query(sql));
    },
    async close() {
      relay.close();
      for (const socket of open) socket.destroy();
    },
  };
}
