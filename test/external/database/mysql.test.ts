import { readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { SHARED_CASES } from "../../../packages/checks/src/database/test-support/column-cases.js";
import { createChecker, created, fields, table } from "../../../packages/checks/src/database/test-support/harness.js";
import { checkContracts } from "../../../packages/lead/src/index.js";
import { createFolder } from "../../support/project.js";
import { NODE_MODULES, putMysqlOnPath, putToolsOnPath } from "./tools.js";

putToolsOnPath();
const MYSQL = { "gatewright.yaml": "database: { dialect: mysql }" };
const POTS = table("pots", [["id", "int"]]);
const withSql = (sql) => ({
  ...MYSQL,
  "migrations/1_pots.sql": "CREATE TABLE pots (id int PRIMARY KEY, name varchar(40), data json);",
  "migrations/2_more.sql": sql,
});

/** MySQL gives a text no key and no plain default. */
const NEEDS_LENGTH = /^text(?= .*(DEFAULT|UNIQUE))/;
const CASES = [
  // MySQL needs a foreign key in a clause of its own.
  ...SHARED_CASES.map(([type, constraints, definition, outcome]) => [
    type === "text" && NEEDS_LENGTH.test(definition) ? "varchar" : type,
    constraints,
    definition
      .replace(NEEDS_LENGTH, "varchar(40)")
      .replace(/(.*)REFERENCES beds( ?\(id\))?/, "$1, FOREIGN KEY (v) REFERENCES beds (id)"),
    outcome,
  ]),
  ["json", "", "json", "passed"],
  ["json", "", "longtext", "mismatch"],
  ["text", "", "json", "mismatch"],
  ["boolean", "default true", "tinyint(1) DEFAULT 1", "passed"],
  ["boolean", "", "int", "mismatch"],
  ["tinyint()", "", "boolean", "passed"],
  ["int(11)", "", "int", "passed"],
  ["bigint", "auto-increment", "bigint unsigned AUTO_INCREMENT UNIQUE", "passed"],
  ["int unsigned", "", "int", "mismatch"],
  ["uuid", "", "char(36)", "unchecked"],
  ["timestamptz", "", "datetime", "unchecked"],
  ["datetime(3)", "default now()", "datetime(3) DEFAULT CURRENT_TIMESTAMP(3)", "passed"],
  ["datetime(3)", "", "datetime", "mismatch"],
  ["timestamp", "on update CURRENT_TIMESTAMP", "timestamp ON UPDATE CURRENT_TIMESTAMP", "passed"],
  ["enum(sun|shade)", "default sun", "enum('shade', 'sun') DEFAULT 'sun'", "passed"],
  ["enum(sun|shade)", "", "enum('sun')", "mismatch"],
  ["int", "references beds(id) on delete no action", "int, FOREIGN KEY (v) REFERENCES beds (id)", "passed"],
].map((row) => (row[1].startsWith("on update") && row[2] === "timestamp" ? [...row.slice(0, 3), "mismatch"] : row));

describe.each(["MariaDB", "MySQL"])("in %s", (server) => {
  if (server === "MySQL") beforeAll(putMysqlOnPath);
  const check = createChecker();

  test("each contract wording has its outcome", async () => {
    const creates = CASES.map(
      ([, , definition], index) =>
        `CREATE TABLE t${index} (v ${definition.replace(/^numeric( |$)/, "numeric(9, 6) ")});`,
    );
    const tables = CASES.map(([type, constraints], index) => table(`t${index}`, [["v", type, constraints]]));
    const { points } = await check(
      { ...MYSQL, "migrations/1.sql": `CREATE TABLE beds (id integer PRIMARY KEY);\n${creates.join("\n")}` },
      tables,
    );
    const outcomes = CASES.map((row, index) => {
      const own = points.filter(({ field }) => field.startsWith(`t${index}.`)).map(({ outcome }) => outcome);
      return [...row.slice(0, 3), ["mismatch", "unchecked", "passed"].find((outcome) => own.includes(outcome))];
    });
    expect(outcomes.map(String)).toEqual(CASES.map(String));
  });

  test.each([
    [
      "a dump",
      "/*!40101 SET NAMES utf8mb4 */;\nCREATE DATABASE shop; USE shop; # it's ours;\nLOCK TABLES `pots` WRITE; INSERT INTO `pots` (id, name) VALUES (1, 'it\\'s; fine');\nGRANT ALL ON *.* TO shop;",
    ],
    [
      "what Drizzle writes",
      "CREATE TABLE `lids` (`id` serial AUTO_INCREMENT NOT NULL, offset int, CONSTRAINT `lids_id` PRIMARY KEY(`id`));",
    ],
    [
      "checks within a column",
      "CREATE TABLE lids (a int CONSTRAINT low CHECK (a > 0) NOT NULL, b int CHECK (b IN (1, 2)), CONSTRAINT two CHECK (a < b));\nALTER TABLE lids ADD c int CHECK (c > 0) DEFAULT 1, ADD CONSTRAINT three CHECK (c < 9), MODIFY b int CHECK (b > 0) NOT NULL -- done",
    ],
    [
      "MySQL 8's collation",
      "CREATE TABLE lids (name varchar(9)) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;",
    ],
    [
      "a routine between delimiters",
      "DELIMITER $$\nCREATE DEFINER=`root`@`%` PROCEDURE fill() BEGIN INSERT INTO pots (id) VALUES (1); END$$\nDELIMITER ;\nCALL fill();",
    ],
    [
      "a trigger without them",
      "CREATE TRIGGER named BEFORE INSERT ON pots FOR EACH ROW BEGIN IF NEW.id > 1 THEN SET NEW.name = 'a'; END IF; CASE NEW.id WHEN 1 THEN SET @a = 1; END CASE; END;\nSELECT 1;",
    ],
  ])("%s is applied", async (_, sql) => {
    const { mismatches, unchecked, notices } = await check(withSql(sql), [POTS]);
    expect([...mismatches, ...unchecked, ...notices]).toEqual([]);
  });

  test("the result names the server", async () => {
    const { passed } = await check(withSql(""), [POTS]);
    expect(passed[0].evidence).toContain(`in ${server} `);
  });

  test("a failing migration is a mismatch at its line", async () => {
    const { mismatches } = await check(
      withSql("SELECT 1;\nCREATE TABLE lids (\n  id int,\n  name varchar(9) NOT NUL\n);"),
      [POTS],
    );
    expect(mismatches).toMatchObject([{ rule: "migration", file: "migrations/2_more.sql", line: 4 }]);
  });

  test("a key to a later table is a fault, unless a long history has lived with it", async () => {
    const files = withSql(
      "CREATE TABLE knobs (lid int, FOREIGN KEY (lid) REFERENCES lids (id)); CREATE TABLE lids (id int PRIMARY KEY);",
    );
    expect((await check(files, [POTS])).mismatches).toMatchObject([{ rule: "migration" }]);
    const later = Array.from({ length: 10 }, (_, index) => [`migrations/${index + 3}_more.sql`, "SELECT 1;"]);
    const { mismatches, notices } = await check({ ...files, ...Object.fromEntries(later) }, [POTS]);
    expect([mismatches, notices]).toMatchObject([[], [{ message: expect.stringContaining("foreign_key_checks") }]]);
  });

  test("a rollback is tried and taken back, also a broken one", async () => {
    const files = {
      ...MYSQL,
      "migrations/1_pots.up.sql": "CREATE TABLE pots (id int);",
      "migrations/1_pots.down.sql": "DROP TABLE pots;",
      "migrations/2_size.up.sql": "ALTER TABLE pots ADD size int, ADD tag text;",
      "migrations/2_size.down.sql": "ALTER TABLE pots DROP size;",
    };
    const { mismatches, passed } = await check(
      files,
      [table("pots", [["size", "int"]])],
      "",
      created(...Object.keys(files)),
    );
    expect(mismatches).toMatchObject([{ field: "pots rollback 2_size", found: "leaves column pots.tag text" }]);
    expect(fields(passed)).toEqual(expect.arrayContaining(["pots rollback 1_pots", "pots.size type"]));
  });

  test("schema.prisma is compared in MySQL's types", async () => {
    const schema = `datasource db {\n provider = "mysql"\n}\nenum Light {\n sun\n}\nmodel pots {\n id Int @id @default(autoincrement()) @db.UnsignedInt\n light Light\n at DateTime @default(now())\n data Json?\n}`;
    const sql =
      "CREATE TABLE pots (id int unsigned AUTO_INCREMENT PRIMARY KEY, light enum('sun') NOT NULL, at datetime(3) NOT NULL DEFAULT now(3), data text);";
    const { mismatches, unchecked } = await check(
      { "prisma/schema.prisma": schema, "prisma/migrations/1_pots/migration.sql": sql },
      [table("pots", [["data", "—"]])],
    );
    expect(fields([...mismatches, ...unchecked])).toEqual(["pots.data in schema.prisma and the migrations"]);
  });

  test("SQL reaches no file outside the throwaway", async () => {
    const outside = createFolder({ "rows.txt": "7" });
    const sql = `SELECT 1 INTO OUTFILE '${outside}/out.txt';
    LOAD DATA INFILE '${outside}/rows.txt' INTO TABLE pots (id);
    LOAD DATA LOCAL INFILE '${outside}/rows.txt' INTO TABLE pots (id);
    SET @a = 1, GLOBAL general_log_file = '${outside}/log', GLOBAL general_log = 1;
    CREATE TABLE a (id int) ENGINE=MyISAM DATA DIRECTORY='${outside}';
    SET innodb_strict_mode = 0; CREATE TABLE b (id int) DATA DIRECTORY='${outside}';
    INSERT INTO pots (id) VALUES (7);`;
    const { mismatches } = await check(withSql(sql), [POTS]);
    expect(mismatches).toEqual([]);
    expect(readdirSync(outside)).toEqual(["rows.txt"]);
  });

  describe("with a server of its own", () => {
    const CONTRACT = "## DATABASE CONTRACT\n\n### `pots`\n\n| Column | Type |\n|---|---|\n| id | int |\n";
    const run = (files, target) => checkContracts({ cwd: createFolder(files), target, contracts: "c.md" });

    test("a migration that does not end is stopped, and named", async () => {
      const config = "database: { dialect: mysql, timeoutSeconds: 3 }";
      const { unchecked } = await run(
        { ...withSql("SELECT SLEEP(900);"), "gatewright.yaml": config, "c.md": CONTRACT },
        "database",
      );
      expect(unchecked).toMatchObject([
        { field: "pots", reason: expect.stringMatching(/2_more.sql:1, .* limit of 3 seconds/) },
      ]);
    });

    test("an app is probed on it, and its rows are put back", async () => {
      const app = `const pool = require("${NODE_MODULES}/mysql2/promise").createPool(process.env.DATABASE_URL);
      pool.query("SELECT 1").then(() => require("node:http").createServer(async (request, response) => {
        if (request.url !== "/pots") return response.writeHead(404).end();
        const status = await pool.query("INSERT INTO pots (id) VALUES (1)").then(() => 201, () => 409);
        response.writeHead(status).end("{}");
      }).listen(process.env.PORT, "127.0.0.1"));`;
      const endpoint = (method) =>
        `### \`${method} /pots\`\n\n**Responses**\n\n| Status | Body |\n|---|---|\n| 201 | — |\n\n`;
      const files = {
        ...withSql(""),
        "app.cjs": app,
        "gatewright.yaml": "database: { dialect: mysql }\napi: { start: node app.cjs }\nsandbox: { use: if-possible }",
      };
      const { passed, mismatches } = await run(
        { ...files, "c.md": `## API CONTRACT\n\n${endpoint("POST")}${endpoint("PUT")}${CONTRACT}` },
        "all",
      );
      expect(mismatches).toEqual([]);
      expect(fields(passed)).toEqual(expect.arrayContaining(["POST /pots 201", "PUT /pots 201"]));
    });
  });
});

describe("in MariaDB alone", () => {
  const check = createChecker();

  test.each([
    ["CREATE INDEX low ON pots ((lower(name)))", ["pots index (lower(name))"]],
    [
      "ALTER TABLE pots ADD code binary(16) DEFAULT (UUID_TO_BIN(UUID())); CREATE INDEX c ON pots (code)",
      ["pots.code", "pots index (lower(name))"],
    ],
  ])("what only MySQL 8 accepts leaves its own points unchecked: %s", async (sql, expected) => {
    const columns = [["id", "int"], ...(sql.includes("code") ? [["code", "binary(16)"]] : [])];
    const { mismatches, unchecked, passed } = await check(withSql(sql), [
      table("pots", columns, { indexes: [{ name: null, columns: ["lower(name)"], unique: false }] }),
    ]);
    expect([fields(mismatches), fields(unchecked)]).toEqual([[], expected]);
    expect(fields(passed)).toContain("pots.id type");
  });

  test("a table is made without the column or key that only MySQL 8 accepts", async () => {
    const sql = `CREATE TABLE lids (id binary(16) DEFAULT (UUID_TO_BIN(UUID())) PRIMARY KEY, name varchar(9), KEY low ((lower(name))));
    CREATE TABLE knobs (lid binary(16), FOREIGN KEY (lid) REFERENCES lids (id));`;
    const lids = table("lids", [
      ["id", "binary(16)"],
      ["name", "text"],
    ]);
    const { mismatches, unchecked } = await check(withSql(sql), [
      lids,
      table("knobs", [["lid", "binary(16)", "", "lids.id"]]),
    ]);
    expect([fields(mismatches), fields(unchecked)]).toEqual([["lids.name type"], ["lids.id", "lids.id type"]]);
  });
});
