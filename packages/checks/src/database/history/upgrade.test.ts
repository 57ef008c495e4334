// With a command of the project's, the feature is judged by what it makes of the database from before.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { openEngine } from "@gatewright/tables/internal";
import { expect, test } from "vitest";
import { REPO_ROOT } from "../../../../../test/support/cli.js";
import { commitAll, git, writeFiles } from "../../../../../test/support/project.js";
import { createChecker, created, table } from "../test-support/harness.js";

const check = createChecker(openEngine);
const RUNNER = `const fs = require("node:fs"), file = process.env.DATABASE_FILE;
require("sql.js")().then(({ Database }) => {
  const db = new Database(fs.readFileSync(file));
  const done = db.exec("PRAGMA user_version")[0].values[0][0], names = fs.readdirSync("migrations");
  for (const name of names.slice(done)) db.exec(require("./migrations/" + name));
  db.exec("PRAGMA user_version = " + names.length);
  fs.writeFileSync(file, db.export());
}).catch((error) => { console.error(String(error)); process.exit(1); });`;
const OLD = `CREATE TABLE shelves (id integer PRIMARY KEY, size int NOT NULL);
  CREATE TABLE pots (id integer PRIMARY KEY, shelf int NOT NULL REFERENCES shelves, note text);`;
const [FIRST, SECOND] = ["migrations/1_pots.cjs", "migrations/2_change.cjs"];
const code = (sql) => `module.exports = ${JSON.stringify(sql)};`;

async function checkChange(database, before, after, text = "") {
  const config = { database: { dialect: "sqlite", ...database }, sandbox: { use: "if-possible" } };
  const files = { "gatewright.yaml": JSON.stringify(config), ...before };
  const { points } = await check(files, [table("pots", [["id", "integer"]])], text, ({ root }) => {
    writeFiles(root, { "run.cjs": RUNNER, ".gitignore": "node_modules\n" });
    git(root, "init", "-q");
    commitAll(root, "Start");
    symlinkSync(join(REPO_ROOT, "packages/tables/node_modules"), join(root, "node_modules"));
    writeFiles(root, after);
    const changes = Object.keys(after).map((path) => ({ path, change: path in before ? "modified" : "created" }));
    return { since: { commit: "HEAD", changes } };
  });
  return points
    .filter(({ rule }) => !/^(table|column)/.test(rule))
    .map((it) => `${it.outcome} ${it.rule}: ${it.field}`);
}

const rebuild = (
  size,
) => `CREATE TABLE new_pots (id integer PRIMARY KEY, shelf int NOT NULL REFERENCES shelves, note text, size int NOT NULL);
  INSERT INTO new_pots SELECT *, ${size} FROM pots; DROP TABLE pots; ALTER TABLE new_pots RENAME TO pots`;

test.each([
  [
    "a required column, and a dropped one",
    { [SECOND]: code(`${rebuild("NULL")}; ALTER TABLE pots DROP note`) },
    ["mismatch data-loss: pots.note lost", "mismatch required-column: pots.size in a table with rows"],
  ],
  [
    "a required column that is filled from another table",
    { [SECOND]: code(rebuild("(SELECT size FROM shelves WHERE id = shelf)")) },
    ["passed required-column: pots.size in a table with rows"],
  ],
  [
    "a required column that is filled by what real rows hold",
    {
      [SECOND]: code(
        `ALTER TABLE pots ADD litres int; UPDATE pots SET litres = 5 WHERE note = 'big'; ${rebuild("litres").replace("*", "id, shelf, note")}`,
      ),
    },
    ["unchecked required-column: pots.size in a table with rows", "unchecked upgrade: pots on a database in use"],
  ],
  ["a change elsewhere", { "app.js": "" }, []],
  [
    "an old migration edited",
    { [FIRST]: code(OLD.replace("note text", "note text, tag text")) },
    ["mismatch migration-edited: pots in a database in use"],
  ],
])("database.migrate: %s", async (_, after, expected) => {
  expect(await checkChange({ migrate: "node run.cjs" }, { [FIRST]: code(OLD) }, after)).toEqual(expected);
});

test("database.migrate leaves the rollbacks that a contract asks for unchecked", async () => {
  const text = "Every migration has a rollback.";
  expect(await checkChange({ migrate: "node run.cjs" }, { [FIRST]: code(OLD) }, {}, text)).toEqual([
    "unchecked rollback: pots rollback in code",
  ]);
});

test("a printed schema shows a loss, and leaves a required column and an edit unchecked", async () => {
  const after = { "migrations/1.sql": OLD.replace("note text", "tag text NOT NULL") };
  const checkWith = (text) =>
    checkChange({ schemaCommand: "cat migrations/*" }, { "migrations/1.sql": OLD }, after, text);
  const open = [
    "unchecked required-column: pots.tag in a table with rows",
    "unchecked upgrade: pots on a database in use",
  ];
  expect(await checkWith("")).toEqual(["mismatch data-loss: pots.note lost", ...open]);
  expect(await checkWith("We drop pots.note.")).toEqual(open);
});

test("a command that fails on the earlier commit, or none, leaves that unchecked", async () => {
  expect(await checkChange({ schemaCommand: "cat schema.sql" }, {}, { "schema.sql": OLD })).toEqual([
    "unchecked upgrade: pots on a database in use",
  ]);
  const { points } = await check({ "db/migrate/1_pots.rb": "" }, [], "", created("db/migrate/1_pots.rb"));
  expect(points).toMatchObject([{ outcome: "unchecked", reason: expect.stringContaining("set database.migrate") }]);
});
