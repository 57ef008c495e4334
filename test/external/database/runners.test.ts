// The real runners, on a real server, against the rows that our model of them is held to.
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import {
  ADD_VALUE,
  CLAY,
  drizzle,
  RUNNER_CASES,
  USE_VALUE,
} from "../../../packages/checks/src/database/test-support/runner-cases.js";
import { listTables } from "../../../packages/tables/src/index.js";
import { createFolder, writeFiles } from "../../support/project.js";
import { NODE_MODULES, putToolsOnPath, startPostgres } from "./tools.js";

putToolsOnPath();
const createDatabase = startPostgres();

const DRIZZLE = `const client = require("drizzle-orm/node-postgres").drizzle({ connection: {} });
require("drizzle-orm/node-postgres/migrator").migrate(client, { migrationsFolder: "drizzle" }).finally(() => client.$client.end());`;

// Only version 6 can run the schema engine that comes through npm. That one cuts a file at each semicolon, unlike the
// native engine, so it shows which folders run and in what order, but not the transactions.
const PRISMA_CONFIG = `const { PrismaPg } = require("${NODE_MODULES}/@prisma/adapter-pg");
const pool = new (require("${NODE_MODULES}/pg").Pool)({ allowExitOnIdle: true }), query = pool.query.bind(pool);
// The adapter cannot read the catalogue's type for names, which is text in all but its number.
pool.query = async (...args) => {
  const result = await query(...args);
  for (const field of result.fields ?? []) if (field.dataTypeID === 19) field.dataTypeID = 25;
  return result;
};
module.exports = { experimental: { adapter: true }, engine: "js", adapter: async () => new PrismaPg(pool) };`;
const PRISMA_SCHEMA = 'datasource db {\n  provider = "postgresql"\n  url = "postgresql://unused"\n}\n';
const ROWS = { ...RUNNER_CASES, Prisma: RUNNER_CASES.Prisma.filter(([title]) => !/version/.test(title)) };

/** No telemetry, no look for updates, and no download of Prisma's native engines. */
const OFFLINE = {
  SUPABASE_TELEMETRY_DISABLED: "1",
  SUPABASE_NO_UPDATE_NOTIFIER: "1",
  CHECKPOINT_DISABLE: "1",
  PRISMA_SCHEMA_ENGINE_BINARY: "/bin/false",
  PRISMA_QUERY_ENGINE_LIBRARY: "/bin/false",
};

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
  Supabase: (_, { socket, name }) => [
    "supabase",
    ["migration", "up", "--yes", "--remote", `postgresql:///${name}?host=${socket}&user=postgres&sslmode=disable`],
  ],
  Prisma: (root) => {
    writeFiles(root, { "prisma.config.cjs": PRISMA_CONFIG, "prisma/schema.prisma": PRISMA_SCHEMA });
    return ["prisma", ["migrate", "deploy"]];
  },
  Drizzle: () => [process.execPath, ["-e", DRIZZLE]],
};
const COLUMNS =
  "SELECT attname FROM pg_attribute WHERE attrelid = 'pots'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum";

function migrate(runner, root, database) {
  const env = {
    ...OFFLINE,
    PATH: process.env.PATH,
    HOME: createFolder(),
    NODE_PATH: NODE_MODULES,
    PGHOST: database.socket,
    PGUSER: "postgres",
    PGDATABASE: database.name,
  };
  return execa(...COMMANDS[runner](root, database), { cwd: root, env, extendEnv: false, reject: false, all: true });
}

describe.each(Object.keys(COMMANDS))("%s", (runner) => {
  test.each(ROWS[runner])("%s", async (_, files, outcome) => {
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

test("Drizzle cannot use an enum value that another pending migration adds", async () => {
  const files = { "0001_clay.sql": CLAY, "0002_blue.sql": ADD_VALUE, "0003_use.sql": USE_VALUE };
  const [root, database] = [createFolder(drizzle(files, { "0001_clay": 2 })), await createDatabase()];
  expect((await migrate("Drizzle", root, database)).exitCode).toBe(0);
  writeFiles(root, drizzle(files, { "0001_clay": 2, "0002_blue": 3, "0003_use": 4 }));
  expect((await migrate("Drizzle", root, database)).all).toContain("unsafe use of new value");
});

test("Supabase refuses a new migration below the latest version", async () => {
  const [root, database] = [createFolder({ "supabase/migrations/3_clay.sql": CLAY }), await createDatabase()];
  expect((await migrate("Supabase", root, database)).exitCode).toBe(0);
  writeFiles(root, { "supabase/migrations/2_one.sql": "SELECT 1;" });
  expect((await migrate("Supabase", root, database)).all).toContain("--include-all");
});
