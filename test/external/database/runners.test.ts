// The real runners, on a real server, against the rows that our model of them is held to.
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { RUNNER_CASES } from "../../../packages/checks/src/database/test-support/runner-cases.js";
import { listTables } from "../../../packages/tables/src/index.js";
import { createFolder, writeFiles } from "../../support/project.js";
import { NODE_MODULES, putToolsOnPath, startPostgres } from "./tools.js";

putToolsOnPath();
const createDatabase = startPostgres();

const DRIZZLE = `const client = require("drizzle-orm/node-postgres").drizzle({ connection: {} });
require("drizzle-orm/node-postgres/migrator").migrate(client, { migrationsFolder: "drizzle" }).finally(() => client.$client.end());`;

const COMMANDS = {
  "sql-migrate": (root, { socket, name }) => {
    const datasource = `host=${socket} dbname=${name} user=postgres sslmode=disable`;
    writeFiles(root, {
      "dbconfig.yml": JSON.stringify({ development: { dialect: "postgres", dir: "migrations", datasource } }),
    });
    return ["sql-migrate", ["up"]];
  },
  dbmate: (_, { socket, name }) => [
    "dbmate",
    ["--url", `postgres://postgres@/${name}?socket=${socket}&sslmode=disable`, "--no-dump-schema", "migrate"],
  ],
  Drizzle: () => [process.execPath, ["-e", DRIZZLE]],
};
const COLUMNS =
  "SELECT attname FROM pg_attribute WHERE attrelid = 'pots'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum";

function migrate(runner, root, database) {
  const env = {
    PATH: process.env.PATH,
    NODE_PATH: NODE_MODULES,
    PGHOST: database.socket,
    PGUSER: "postgres",
    PGDATABASE: database.name,
  };
  return execa(...COMMANDS[runner](root, database), { cwd: root, env, extendEnv: false, reject: false, all: true });
}

describe.each(Object.keys(COMMANDS))("%s", (runner) => {
  test.each(RUNNER_CASES[runner])("%s", async (_, files, outcome) => {
    const [root, database] = [createFolder(files), await createDatabase()];
    const { exitCode, all } = await migrate(runner, root, database);
    expect(exitCode === 0, all).toBe(outcome !== "refuses");
    if (exitCode !== 0) return;
    const { tables } = await listTables({ cwd: root });
    expect(tables[0].columns.map(({ name }) => name)).toEqual((await database.query(COLUMNS)).split("\n"));
  });
});

test("Drizzle skips an entry dated before the last, on a database that has that one", async () => {
  const [, files] = RUNNER_CASES.Drizzle.find(([title]) => title === "an entry dated before the last");
  const journal = JSON.parse(files["drizzle/meta/_journal.json"]);
  const root = createFolder({
    ...files,
    "drizzle/meta/_journal.json": JSON.stringify({ ...journal, entries: journal.entries.slice(0, 1) }),
  });
  const database = await createDatabase();
  await migrate("Drizzle", root, database);
  writeFiles(root, files);
  expect((await migrate("Drizzle", root, database)).exitCode).toBe(0);
  expect(await database.query(COLUMNS)).toBe("id");
});
