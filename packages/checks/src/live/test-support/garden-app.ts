import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "../../../../../test/support/cli.js";
import { createInput, table } from "../../database/test-support/harness.js";

const SERVER = `
import express from "express";
import pg from "pg";
const db = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const app = express().use(express.json());
app.use((request, response, next) =>
  request.headers.authorization === "Bearer gardener" ? next() : response.status(401).json({ error: "who_are_you" }));

app.post("/beds", async ({ body: { plot_id, name, rows = 1, light = "sun" } }, response) => {
  const isNamed = typeof name === "string" && name.length >= 1 && name.length <= 20;
  const fits = Number.isInteger(rows) && rows >= 1 && rows <= 8;
  if (!isNamed || !fits || !Number.isInteger(plot_id) || !["sun", "shade"].includes(light)) {
    return response.status(400).json({ error: "invalid_bed" });
  }
  const [plots, twins] = await Promise.all([
    db.query("SELECT 1 FROM plots WHERE id = $1", [plot_id]),
    db.query("SELECT 1 FROM beds WHERE name = $1", [name]),
  ]);
  if (plots.rowCount === 0) return response.status(404).json({ error: "plot_not_found" });
  if (twins.rowCount > 0) return response.status(409).json({ error: "name_taken" });
  const made = await db.query("INSERT INTO beds (plot_id, name) VALUES ($1, $2) RETURNING id, name", [plot_id, name]);
  response.status(201).json(made.rows[0]);
});
app.get("/beds", async ({ query }, response) => {
  const limit = Math.min(parseInt(query.limit) || 10, 50);
  response.json({ beds: (await db.query("SELECT id FROM beds LIMIT $1", [limit])).rows });
});
app.delete("/beds/:id", async ({ params }, response) => {
  const { rowCount } = await db.query("DELETE FROM beds WHERE id = $1", [params.id]);
  if (rowCount === 0) return response.status(404).json({ error: "bed_not_found" });
  response.status(204).end();
});
app.listen(process.env.PORT, "127.0.0.1");
`;

const SEED = `
import pg from "pg";
const db = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await db.query("INSERT INTO plots VALUES (7); INSERT INTO beds (plot_id) VALUES (7)");
await db.end();
console.log("Seeded {1} bed");
console.log(JSON.stringify({ headers: { authorization: "Bearer gardener" }, params: { id: 1 }, data: { plot_id: 7 } }, null, 2));
`;

const FILES = {
  "gatewright.yaml":
    "api:\n  start: node server.mjs\n  seed: node seed.mjs\n  timeoutSeconds: 500\nsandbox: { use: never }",
  "server.mjs": SERVER,
  "seed.mjs": SEED,
  "migrations/1.sql": `CREATE TABLE plots (id integer PRIMARY KEY);
    CREATE TABLE beds (id serial PRIMARY KEY, plot_id integer REFERENCES plots, name text UNIQUE);`,
};

const field = (name, type, required, constraints = "") => ({ name, type, required, constraints });
const answer = (status, error = null, description = "", fields = []) => ({
  status,
  error,
  description,
  fields: fields.map(([name, type]) => ({ name, type, notes: "" })),
});
const endpoint = (method, path, request, responses) => ({
  method,
  path,
  request,
  responses,
  unchanged: false,
  notes: "",
});

const DESIGN = {
  tables: [table("beds", [["name", "text"]])],
  endpoints: [
    endpoint("DELETE", "/beds/{id}", [], [answer(204), answer(404, "bed_not_found")]),
    endpoint(
      "POST",
      "/beds",
      [
        field("plot_id", "integer", true),
        field("name", "string", true, "min length 1, max length 20"),
        field("rows", "integer", false, "min 1, max 8, default 1"),
        field("light", "enum(sun|shade)", false),
      ],
      [
        answer(201, null, "", [
          ["id", "integer"],
          ["name", "string"],
        ]),
        answer(400, "invalid_bed"),
        answer(401, "who_are_you"),
        answer(404, "plot_not_found"),
        answer(409, "name_taken"),
      ],
    ),
    endpoint(
      "GET",
      "/beds",
      [field("limit", "integer", false, "max 50"), field("search", "string", false)],
      [answer(200, null, "", [["beds[].id", "integer"]])],
    ),
  ],
};

/** The edit that lets the app leave notes for the test. */
export const allowFolder = (folder) => ["use: if-possible", `use: if-possible, allow: [${folder}]`];

/** A small real app and its contract. Each edit is `[from, to]`, made in whichever file has that text. */
export function createGarden(...edits) {
  const files = { ...FILES };
  for (const [from, to] of edits) {
    const path = Object.keys(files).find((name) => files[name].includes(from));
    if (path === undefined) throw new Error(`No file has ${from}`);
    files[path] = files[path].replace(from, () => to);
  }
  const input = createInput(files, DESIGN);
  symlinkSync(join(REPO_ROOT, "examples/toolshed/node_modules"), join(input.root, "node_modules"));
  return input;
}
