// What works on an empty database and not on one with rows.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, git } from "../../../../../test/support/project.js";
import { createChecker, created, table } from "../test-support/harness.js";

const check = createChecker();
const OLD =
  "CREATE TABLE pots (id integer PRIMARY KEY, name varchar(40), size bigint, price numeric(8, 2), note text);\n";
const OWN = "migrations/2_change.sql";
const POTS = table("pots", [["id", "integer"]]);
const list = ({ mismatches, notices }) => [
  ...mismatches.map(({ rule, field }) => `${rule}: ${field}`),
  ...notices.map(({ rule }) => `notice: ${rule}`),
];
const checkChange = async (sql, { tables = [POTS], text = "", files = {} } = {}) =>
  list(
    await check(
      { "migrations/1_pots.sql": OLD, [OWN]: sql, ...files },
      tables,
      text,
      created(OWN, ...Object.keys(files)),
    ),
  );

const REQUIRED = ["required-column: pots.tag in 2_change"];
const lost = (name) => [`data-loss: ${name} lost in 2_change`];

test.each([
  ["ALTER TABLE pots ADD tag text NOT NULL", REQUIRED],
  ["ALTER TABLE pots ADD COLUMN tag text NOT NULL; UPDATE pots SET tag = ''", REQUIRED],
  ["ALTER TABLE pots ADD tag text; ALTER TABLE pots ALTER tag SET NOT NULL", REQUIRED],
  ["ALTER TABLE pots ADD tag text; ALTER TABLE pots ALTER tag SET DEFAULT '', ALTER tag SET NOT NULL", REQUIRED],
  ["ALTER TABLE pots ADD tag text NOT NULL DEFAULT ''; ALTER TABLE pots ALTER tag DROP DEFAULT", []],
  ["ALTER TABLE pots ADD tag text; UPDATE pots SET tag = name; ALTER TABLE pots ALTER tag SET NOT NULL", []],
  ["ALTER TABLE pots ADD tag serial NOT NULL", []],
  ["DELETE FROM pots; ALTER TABLE pots ADD tag text NOT NULL", []],
  ["CREATE TABLE lids (id int); ALTER TABLE lids ADD tag text NOT NULL; CREATE INDEX ON lids (tag)", []],
  ["ALTER TABLE pots ALTER note SET NOT NULL", ["notice: required-column"]],
  ["ALTER TABLE pots DROP note", lost("pots.note")],
  ["ALTER TABLE pots DROP note, ADD note text", lost("pots.note")],
  ["ALTER TABLE pots RENAME note TO remark", lost("pots.note")],
  ["ALTER TABLE pots ALTER name TYPE varchar(20)", lost("pots.name")],
  ["ALTER TABLE pots ALTER note TYPE varchar(900)", lost("pots.note")],
  ["ALTER TABLE pots ALTER note TYPE uuid USING note::uuid", lost("pots.note")],
  ["ALTER TABLE pots ALTER size TYPE integer", lost("pots.size")],
  ["ALTER TABLE pots ALTER price TYPE numeric(8, 1)", lost("pots.price")],
  [
    "ALTER TABLE pots ALTER name TYPE text, ALTER note TYPE varchar, ALTER size TYPE numeric, ALTER price TYPE numeric(10, 3)",
    [],
  ],
  ["CREATE INDEX ON pots (name)", ["notice: index-lock"]],
  ["CREATE INDEX CONCURRENTLY ON pots (name)", []],
])("%s", async (sql, expected) => {
  expect(await checkChange(sql)).toEqual(expected);
});

test("a loss that the design mentions is meant", async () => {
  const narrowed = table("pots", [["name", "varchar(20)"]]);
  expect(await checkChange("ALTER TABLE pots ALTER name TYPE varchar(20)", { tables: [narrowed] })).toEqual([]);
  expect(await checkChange("ALTER TABLE pots DROP note", { text: "### pots\n\n| note (removed) | text |" })).toEqual(
    [],
  );
  expect(await checkChange("ALTER TABLE pots DROP note", { text: "### POST /pots\n\n| note | text |" })).toEqual(
    lost("pots.note"),
  );
  expect(await checkChange("DROP TABLE pots", { tables: [], text: "The table pots is dropped." })).toEqual([]);
  expect(await checkChange("DROP TABLE pots", { tables: [] })).toEqual(lost("pots"));
});

test("what the feature itself made holds no data, and one migration may fill what the next requires", async () => {
  const files = {
    "migrations/3_more.sql":
      "ALTER TABLE lids ADD tag text NOT NULL; ALTER TABLE pots DROP spare, ALTER tag SET NOT NULL",
  };
  const sql = "CREATE TABLE lids (id int); ALTER TABLE pots ADD spare int, ADD tag text; UPDATE pots SET tag = ''";
  expect(await checkChange(sql, { files })).toEqual([]);
});

test("SQLite's rebuilt table is held to the same", async () => {
  const sql = `CREATE TABLE new_pots (id integer PRIMARY KEY, name text, size int, price real, tag text NOT NULL);
    INSERT INTO new_pots (id, name) SELECT id, name FROM pots; DROP TABLE pots; ALTER TABLE new_pots RENAME TO pots`;
  const files = { "gatewright.yaml": "database: { dialect: sqlite }" };
  expect(await checkChange(sql, { files })).toEqual([...REQUIRED, ...lost("pots.note")]);
});

test("with no feature they are notices, for the columns that the contract names", async () => {
  const files = {
    "migrations/1_pots.sql": OLD,
    [OWN]: "ALTER TABLE pots ADD tag text NOT NULL,\nADD other text NOT NULL, DROP note",
  };
  const { mismatches, notices } = await check(files, [table("pots", [["tag", "text"]])]);
  expect(mismatches).toEqual([]);
  expect(notices).toMatchObject([{ rule: "required-column", field: "pots.tag in 2_change", file: OWN, line: 1 }]);
});

const editing =
  (path, text, rest) =>
  ({ root }) => {
    git(root, "init", "-q");
    commitAll(root, "Start");
    writeFileSync(join(root, path), text);
    return { since: { commit: "HEAD", changes: [{ path, change: "modified" }], ...rest } };
  };

test.each([
  ["new", "notice: migration-edited"],
  [undefined, "migration-edited: pots migration 1_pots edited"],
])(
  "the latest committed migration is the feature's own only if its table is marked new: %s",
  async (change, expected) => {
    const [path, sql] = ["migrations/1_pots.sql", "CREATE TABLE pots (id integer);"];
    const edit = editing(path, sql.replace("integer", "bigint"), { mayHoldFeature: true });
    expect(list(await check({ [path]: sql }, [table("pots", [["id", "bigint"]], { change })], "", edit))).toEqual([
      expected,
    ]);
  },
);

test.each([
  ["its SQL", "1_pots.sql", `${OLD}ALTER TABLE pots ADD tag text;`, "never gets the change"],
  ["a comment", "1_pots.sql", `-- Clay ones.\r\n${OLD}`, null],
  ["a comment, under Flyway", "V1__pots.sql", `-- Clay ones.\n${OLD}`, "Flyway refuses"],
  ["blank lines, under Flyway", "V1__pots.sql", `\n\n${OLD}`, null],
])("an edit to %s in a committed migration", async (_, name, text, found) => {
  const path = `migrations/${name}`;
  const { mismatches } = await check({ [path]: OLD }, [POTS], "", editing(path, text));
  expect(mismatches).toMatchObject(
    found === null ? [] : [{ rule: "migration-edited", file: path, found: expect.stringContaining(found) }],
  );
});

const SQLX = { "Cargo.toml": "[dependencies]\nsqlx = '0.8'" };

test.each([
  ["V2__a.sql", ["V1__pots.sql", "V3__b.sql"], {}, true],
  ["R__a.sql", ["V1__pots.sql"], {}, true],
  ["V2__a.sql", ["V1__pots.sql"], {}, false],
  ["U1__pots.sql", ["V1__pots.sql"], {}, false],
  ["V1__a.sql", ["B2__pots.sql"], {}, false],
  ["V2__a.sql", ["V1__pots.sql", "old/V2__a.sql"], {}, false],
  ["V2__a.sql", ["V1__pots.sql", "V3__b.sql"], { "flyway.conf": "flyway.ignoreMigrationPatterns=*:missing" }, false],
  ["2_a.sql", ["1_pots.sql"], SQLX, true],
  ["2_a.sql", ["1_pots.sql", "2_renamed.sql"], SQLX, false],
  ["2_a.sql", ["1_pots.sql"], { ...SQLX, "src/main.rs": "migrator.set_ignore_missing(true);" }, false],
  ["2_a.sql", ["1_pots.sql"], {}, false],
])("deleting %s beside %j, with %j, stops the runner: %s", async (name, left, settings, isRefused) => {
  const path = `migrations/${name}`;
  const files = [name, ...left].map((one) => [`migrations/${one}`, one === left[0] ? OLD : "SELECT 1;"]);
  const result = await check({ ...Object.fromEntries(files), ...settings }, isRefused ? [] : [POTS], "", ({ root }) => {
    git(root, "init", "-q");
    commitAll(root, "Start");
    rmSync(join(root, path));
    return { since: { commit: "HEAD", changes: [{ path, change: "deleted" }] } };
  });
  expect(list(result)).toEqual([
    isRefused ? `migration-edited: migrations migration ${path} deleted` : "notice: migration-edited",
  ]);
});

test.each([
  ["migrations/V2__a.sql", "migrations/old/V2__a.sql", "V3__b.sql", []],
  ["sql/V2__a.sql", "migrations/V2__a.sql", "V3__b.sql", []],
  ["migrations/V2__a.sql", "migrations/V2__c.sql", "V3__b.sql", ["migration-edited"]],
  ["migrations/2_a.up.sql", "migrations/2_c.up.sql", "3_b.up.sql", []],
  ["migrations/3_a.up.sql", "migrations/2_a.up.sql", "4_b.up.sql", expect.arrayContaining(["runner"])],
])("moving %s to %s, beside %s, breaks the rules %j", async (from, to, last, rules) => {
  const files = { [from]: `${OLD}ALTER TABLE pots DROP note;`, [`migrations/${last}`]: "SELECT 1;" };
  const { mismatches } = await check(files, [POTS], "", ({ root }) => {
    git(root, "init", "-q");
    commitAll(root, "Start");
    mkdirSync(join(root, dirname(to)), { recursive: true });
    renameSync(join(root, from), join(root, to));
    const changes = [
      { path: from, change: "deleted" },
      { path: to, change: "created" },
    ];
    return { since: { commit: "HEAD", changes } };
  });
  expect(mismatches.map(({ rule }) => rule)).toEqual(rules);
});
