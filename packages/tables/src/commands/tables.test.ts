import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { listTables } from "../list-tables.js";
import { tablesReportSchema } from "../tables-report.js";
import { formatTables } from "./format-tables.js";

const list = (files) => listTables({ cwd: createFolder(files) });
const configure = (database) => ({
  "gatewright.yaml": JSON.stringify({ database: { dialect: "sqlite", ...database }, sandbox: { use: "if-possible" } }),
});
afterEach(() => vi.unstubAllEnvs());

test("lists columns, keys and indexes with their lines, and what it could not run", async () => {
  const report = await list({
    "migrations/1_beds.sql":
      "CREATE TYPE light AS ENUM ('sun', 'shade');\nCREATE TABLE beds (\n  id serial PRIMARY KEY,\n  light light NOT NULL DEFAULT 'sun'\n);",
    "migrations/2_pots.sql": `CREATE EXTENSION postgis;
CREATE TABLE pots (bed int REFERENCES beds ON DELETE CASCADE, "Size" int CHECK ("Size" > 0), spot geometry);
CREATE UNIQUE INDEX one_small ON pots (bed, "Size") WHERE "Size" < 3;`,
  });
  expect(tablesReportSchema.parse(report)).toEqual(report);
  expect(report).toMatchObject({ dialect: "postgres", evidenceKind: "observed", source: "plain" });
  expect(report.tables[0].columns[1]).toEqual({
    name: "light",
    type: "light",
    nullable: false,
    default: "'sun'::light",
    autoIncrement: false,
    values: ["sun", "shade"],
    file: "migrations/1_beds.sql",
    line: 4,
  });
  expect(
    formatTables(report)
      .replaceAll(/[^\n -~]/g, "")
      .split("\n"),
  ).toEqual([
    expect.stringMatching(/beds.* migrations\/1_beds.sql:2$/),
    expect.stringMatching(/COLUMN.*TYPE.*NULL.*DEFAULT/),
    "  id      integer          no    auto-increment",
    "  light   enum(sun|shade)  no    'sun'::light",
    "  primary key (id)",
    "",
    expect.stringContaining("pots"),
    expect.stringContaining("COLUMN"),
    "  bed     integer  yes",
    "  Size    integer  yes",
    "  spot    ?        yes",
    "  foreign key (bed) to beds (id), on delete cascade",
    '  unique (bed, Size) where "Size" < 3',
    '  check ("Size" > 0)',
    "",
    expect.stringContaining("Doubts"),
    "- migrations/2_pots.sql:1: our engine lacks the extension postgis",
    "- migrations/2_pots.sql:2: it needs the extension postgis, which our engine lacks",
    "",
    "2 tables in postgres, as the migrations build them.",
  ]);
});

test("lists nothing after a migration that fails, and says where", async () => {
  const report = await list({
    ...configure({}),
    "migrations/1.sql": "CREATE TABLE beds (id int);\nALTER TABLE pots ADD size int;",
  });
  expect(report).toMatchObject({ evidenceKind: null, tables: [], doubts: [{ file: "migrations/1.sql", line: 2 }] });
});

test("lists what a schema file declares where there is nothing to run", async () => {
  const report = await list({
    "schema.prisma": `datasource db {\n provider = "sqlite"\n}\nmodel Bed {\n id Int @id\n}`,
  });
  expect(report).toMatchObject({ evidenceKind: "declared", tables: [{ name: "Bed", primaryKey: ["id"], line: 4 }] });
});

test("takes the dialect from the SQL where nothing names it", async () => {
  const report = await list({
    "migrations/1.sql": "-- Not bigserial.\nCREATE TABLE beds (id integer PRIMARY KEY AUTOINCREMENT, plan jsonb);",
  });
  expect(report).toMatchObject({ dialect: "sqlite", tables: [{ name: "beds" }] });
});

test("says which server to install", async () => {
  vi.stubEnv("PATH", "");
  const { doubts } = await list({ ...configure({ dialect: "mysql" }), "migrations/1.sql": "" });
  expect(doubts[0].reason).toContain("apt install mariadb-server-core");
});

const WRITES_A_TABLE = `require(${JSON.stringify(createRequire(import.meta.url).resolve("sql.js"))})().then(({ Database }) => {
  const { DATABASE_FILE, LABEL, LEAK = "kept_out" } = process.env;
  const database = new Database();
  database.run(\`CREATE TABLE alembic_version (id); CREATE TABLE \${LABEL} (\${LEAK})\`);
  require("node:fs").writeFileSync(process.argv[2] ?? DATABASE_FILE, database.export());
  require("node:fs").writeFileSync("ran.txt", "");
});`;

test("database.migrate runs in a copy, with only the environment that is listed", async () => {
  vi.stubEnv("LEAK", "let_in");
  const root = createFolder({
    ...configure({ migrate: "node migrate.cjs", env: { LABEL: "beds" } }),
    "migrate.cjs": WRITES_A_TABLE,
  });
  expect((await listTables({ cwd: root })).tables).toMatchObject([{ name: "beds", columns: [{ name: "kept_out" }] }]);
  expect(existsSync(join(root, "ran.txt"))).toBe(false);
});

test.each([
  ["node migrate.cjs other.db", "did not touch the throwaway database"],
  ["echo 'Error: no soil' >&2; exit 3", "ended with 3: Error: no soil"],
])("nothing is listed after %s", async (migrate, reason) => {
  const files = {
    ...configure({ migrate, env: { LABEL: "beds" } }),
    "migrate.cjs": WRITES_A_TABLE,
    "schema.prisma": "model Bed {\n id Int @id\n}",
  };
  expect(await list(files)).toMatchObject({ tables: [], doubts: [{ reason: expect.stringContaining(reason) }] });
});
