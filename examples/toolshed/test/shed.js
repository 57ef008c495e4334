import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { createApp } from "../src/app.js";

// The tests end before an optimised build of PostgreSQL's wasm would pay.
setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

const MIGRATIONS = new URL("../migrations/", import.meta.url);

/** The real app on a free port, over an in-memory PostgreSQL with the real migrations. */
export async function openShed() {
  const db = await PGlite.create();
  const migrations = readdirSync(MIGRATIONS).filter((name) => name.endsWith(".up.sql"));
  for (const name of migrations.sort())
    await db.exec(new TextDecoder().decode(readFileSync(new URL(name, MIGRATIONS))));
  const server = createApp(db).listen(0, "127.0.0.1");
  await once(server, "listening");

  return {
    async addTool(name) {
      return (await db.query("INSERT INTO tools (name) VALUES ($1) RETURNING id", [name])).rows[0].id;
    },
    async send(method, path, body) {
      const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, {
        method,
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      });
      const isJson = response.headers.get("content-type")?.includes("json");
      return { status: response.status, body: await (isJson ? response.json() : response.text()) };
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await db.close();
    },
  };
}
