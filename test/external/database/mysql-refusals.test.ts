// Where MariaDB stands in for MySQL, it must refuse what the real one refuses, and nothing else.
import { beforeAll, describe, expect, test } from "vitest";
import { createChecker, created, fields, table } from "../../../packages/checks/src/database/test-support/harness.js";
import { checkContracts } from "../../../packages/lead/src/index.js";
import { listTables } from "../../../packages/tables/src/index.js";
import { createFolder } from "../../support/project.js";
import { NODE_MODULES, putMysqlOnPath, putToolsOnPath } from "./tools.js";

putToolsOnPath();
const POTS = table("pots", [["id", "int"]]);
const withSql = (sql, dialect = "mysql") => ({
  "gatewright.yaml": `database: { dialect: ${dialect} }`,
  "migrations/1_pots.sql":
    "CREATE TABLE pots (id int PRIMARY KEY, name varchar(40), body text, data json, size int, KEY (size), CONSTRAINT positive CHECK (id > 0));",
  "migrations/2_more.sql": sql,
});
const lids = (definitions) => `CREATE TABLE lids (${definitions})`;
const NEW_COLUMN = "ALTER TABLE pots ADD COLUMN IF NOT EXISTS a int";

const REFUSED = [
  NEW_COLUMN,
  "ALTER TABLE pots DROP COLUMN IF EXISTS name",
  "CREATE UNIQUE INDEX IF NOT EXISTS i ON pots (name)",
  "DROP INDEX IF EXISTS i ON pots",
  "CREATE OR REPLACE TABLE lids (a int)",
  "CREATE OR REPLACE TRIGGER g BEFORE INSERT ON pots FOR EACH ROW SET NEW.name = 'a'",
  "CREATE VIEW IF NOT EXISTS v AS SELECT 1",
  "CREATE SEQUENCE s",
  "INSERT INTO pots (id) VALUES (1) RETURNING id",
  "BEGIN NOT ATOMIC SELECT 1; END",
  "UPDATE pots SET size = CAST(name AS integer)",
  "UPDATE pots SET name = NVL(name, 'a')",
  "DELETE FROM pots WHERE id NOT IN (SELECT min(id) FROM `pots` GROUP BY name)",
  "CREATE TABLE groups (a int)",
  "ALTER TABLE pots ADD rank int",
  "ALTER TABLE pots ALTER body SET DEFAULT 'x'",
  "ALTER TABLE pots CHANGE name title text NOT NULL DEFAULT ''",
  "CREATE INDEX i ON pots (body)",
  "CREATE INDEX i ON pots (data)",
  "CREATE UNIQUE INDEX i ON pots (name, body)",
  ...[
    "a UUID",
    "a int, system int",
    "a json DEFAULT '{}'",
    "a char(36) DEFAULT UUID()",
    "a date DEFAULT CURRENT_DATE",
    "a date DEFAULT now()",
    "a datetime(3) NOT NULL DEFAULT CURRENT_TIMESTAMP",
    "a datetime DEFAULT CURRENT_TIMESTAMP(3)",
    "a datetime(3) DEFAULT now(3) ON UPDATE CURRENT_TIMESTAMP",
    "a datetime DEFAULT '0000-00-00 00:00:00'",
    "a text UNIQUE",
    "a varchar(1000), KEY (a)",
    "a int DEFAULT NULL, PRIMARY KEY (a)",
    "a int, b int AS (a) PERSISTENT",
    "a int, b int CHECK (b > a)",
    "a int, CONSTRAINT positive CHECK (a > 0)",
    "a int, FOREIGN KEY (a) REFERENCES pots (size)",
  ].map(lids),
];
const ACCEPTED = [
  "CREATE TABLE IF NOT EXISTS lids (a int); DROP TABLE IF EXISTS lids",
  "CREATE OR REPLACE ALGORITHM = MERGE SQL SECURITY INVOKER VIEW v AS SELECT 1",
  "CREATE VIEW v AS SELECT rank() OVER (ORDER BY id) AS `rank`, database() AS own FROM pots",
  "CREATE TRIGGER g BEFORE INSERT ON pots FOR EACH ROW SET NEW.name = 'add column if not exists, rank int'",
  "DROP FUNCTION IF EXISTS f",
  "UPDATE pots SET size = CAST(name AS signed integer)",
  "UPDATE pots SET size = 1 WHERE id IN (SELECT id FROM (SELECT id FROM pots LIMIT 9) AS few)",
  "ALTER TABLE pots ALTER name SET DEFAULT 'x', DEFAULT CHARSET = utf8mb4",
  "ALTER TABLE pots RENAME COLUMN name TO uuid",
  "CREATE INDEX i ON pots (body(20)); CREATE FULLTEXT INDEX f ON pots (body)",
  `SET sql_mode = ''; ${lids("a datetime DEFAULT '0000-00-00 00:00:00'")}`,
  ...[
    "uuid char(36) DEFAULT (UUID()), `rank` int, text varchar(9) DEFAULT 'x', KEY uuid (uuid)",
    "a text DEFAULT NULL, b json DEFAULT ('{}'), c text COMMENT 'default 1', d bit DEFAULT b'1'",
    "a datetime(3) DEFAULT now(3) ON UPDATE CURRENT_TIMESTAMP(3), b timestamp(0) NULL DEFAULT NOW(), c date DEFAULT (now())",
    "a int NOT NULL PRIMARY KEY CHECK (a IS NOT NULL), b int GENERATED ALWAYS AS (a) STORED",
    "length int, a text CHECK (length(a) > 0), b int, UNIQUE KEY (b) USING HASH",
    "a int, FOREIGN KEY (a) REFERENCES pots (id) ON DELETE SET NULL",
  ].map(lids),
];

describe.each(["MariaDB", "MySQL"])("in %s", (server) => {
  if (server === "MySQL") beforeAll(putMysqlOnPath);
  const check = createChecker();

  test.each(REFUSED)("a mismatch: %s", async (sql) => {
    const { mismatches } = await check(withSql(sql), [POTS]);
    expect(mismatches).toMatchObject([{ file: "migrations/2_more.sql", line: 1 }]);
  });

  test.each(ACCEPTED)("no alarm: %s", async (sql) => {
    const { mismatches, unchecked } = await check(withSql(sql), [POTS]);
    expect([...mismatches, ...unchecked]).toEqual([]);
  });

  test("a rollback is held to the same", async () => {
    const files = {
      "gatewright.yaml": "database: { dialect: mysql }",
      "migrations/1_pots.up.sql": "CREATE TABLE pots (id int);",
      "migrations/2_size.up.sql": "ALTER TABLE pots ADD size int;",
      "migrations/2_size.down.sql": "ALTER TABLE pots DROP COLUMN IF EXISTS size;",
    };
    const { mismatches } = await check(files, [POTS], "", created(...Object.keys(files).slice(2)));
    expect(fields(mismatches)).toEqual(["pots rollback 2_size"]);
  });

  test("a key in a column's definition does not pass", async () => {
    const stated = table("lids", [["pot", "int", "", "pots.id"]]);
    const { mismatches, unchecked } = await check(withSql(lids("pot int REFERENCES pots (id)")), [stated]);
    expect(fields(server === "MySQL" ? mismatches : unchecked)).toContain("lids.pot foreign key");
  });

  test("a history that has long lived with it is no mismatch", async () => {
    const later = Array.from({ length: 10 }, (_, index) => [`migrations/${index + 3}_more.sql`, "SELECT 1;"]);
    const { mismatches } = await check({ ...withSql(NEW_COLUMN), ...Object.fromEntries(later) }, [POTS]);
    expect(mismatches).toEqual([]);
  });

  test.each([
    ["its dialect", withSql(NEW_COLUMN, "mariadb")],
    ["its image", { ...withSql(NEW_COLUMN), "compose.yaml": "services:\n  db:\n    image: mariadb:11" }],
  ])("a project that shows MariaDB by %s gets it", async (_, files) => {
    const report = await listTables({ cwd: createFolder(files) });
    expect(report).toMatchObject({ server: expect.stringMatching(/^MariaDB/), doubts: [] });
  });

  test("a migration in code does not pass with it", async () => {
    const { passed, unchecked } = await checkContracts({
      cwd: createFolder({
        "gatewright.yaml": "database: { dialect: mysql, migrate: node up.cjs }\nsandbox: { use: if-possible }",
        "up.cjs": `const db = require("${NODE_MODULES}/mysql2").createConnection(process.env.DATABASE_URL);
          db.query("CREATE TABLE pots (id int)");
          db.query("${NEW_COLUMN.replace(" ADD", "\\nADD")}", (error) => { if (error) throw error; db.end(); });`,
        "c.md": "## DATABASE CONTRACT\n\n### `pots`\n\n| Column | Type |\n|---|---|\n| id | int |\n",
      }),
      target: "database",
      contracts: "c.md",
    });
    const reason = expect.stringContaining(server === "MySQL" ? "database.migrate" : "MySQL refuses IF EXISTS");
    expect([passed, unchecked]).toMatchObject([[], [{ reason }]]);
  });
});
