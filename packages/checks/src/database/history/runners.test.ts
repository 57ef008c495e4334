import { describe, expect, test } from "vitest";
import { createChecker, created, table } from "../test-support/harness.js";
import { ADD_VALUE, CLAY, drizzle, RUNNER_CASES, USE_VALUE } from "../test-support/runner-cases.js";

const check = createChecker();
const POTS = [table("pots", [["id", "integer"]])];

describe.each(Object.entries(RUNNER_CASES))("%s", (_, cases) => {
  test.each(cases)("%s", async (_, files, outcome, text = "") => {
    const { mismatches, unchecked, notices } = await check(files, POTS);
    const said = [
      ...mismatches.map(({ found }) => ["refuses", found]),
      ...notices.filter(({ rule }) => rule === "runner").map(({ message }) => ["notice", message]),
    ];
    expect(unchecked).toEqual([]);
    expect(said).toEqual(outcome === "applies" ? [] : [[outcome, expect.stringContaining(text)]]);
  });
});

const find = (runner, title) => RUNNER_CASES[runner].find(([name]) => name === title)[1];

test("what a runner would skip is a mismatch in the feature's own migration", async () => {
  const late = await check(
    find("Drizzle", "an entry dated before the last"),
    POTS,
    "",
    created("drizzle/0001_size.sql"),
  );
  expect(late.mismatches).toMatchObject([
    { rule: "runner", args: { cause: "older-version" }, file: "drizzle/meta/_journal.json" },
  ]);
  const misnamed = await check(find("Flyway", "one underscore"), POTS, "", created("db/migration/V2_size.sql"));
  expect(misnamed.mismatches).toMatchObject([{ args: { cause: "skipped" }, file: "db/migration/V2_size.sql" }]);
});

test.each([
  ['run("ALTER TABLE pots ADD tag text")', 0],
  ["Steps.run(context)", 0],
  ['run("UPDATE pots SET id = id + 1")', 1],
  ['run("CREATE TEMP TABLE ids (id int); CREATE INDEX ON ids (id)", "DELETE FROM pots")', 1],
])("beside a Java migration that calls %s, a column that the SQL lacks gives %i mismatches", async (code, count) => {
  const files = {
    "db/migration/V1__pots.sql": "CREATE TABLE pots (id integer);",
    "src/main/java/db/migration/V2__Tag.java": `class V2__Tag extends BaseJavaMigration { void migrate() { ${code}; } }`,
  };
  expect((await check(files, [table("pots", [["tag", "text"]])])).mismatches).toHaveLength(count);
});

test("Drizzle's new migrations share a transaction, so one cannot use the enum value that another adds", async () => {
  const names = ["0001_clay", "0002_blue", "0003_use"];
  const files = drizzle(
    { "0001_clay.sql": CLAY, "0002_blue.sql": ADD_VALUE, "0003_use.sql": USE_VALUE },
    Object.fromEntries(names.map((name, index) => [name, index + 2])),
  );
  const checkFrom = async (first) =>
    (await check(files, POTS, "", created(...names.slice(first).map((name) => `drizzle/${name}.sql`)))).mismatches;
  expect(await checkFrom(1)).toMatchObject([
    { file: "drizzle/0003_use.sql", line: 1, found: expect.stringContaining("0002_blue and 0003_use in one") },
  ]);
  expect(await checkFrom(2)).toEqual([]);
});

test("what a runner refuses in history is a notice in a later feature", async () => {
  const files = {
    ...find("goose", "one version twice"),
    "migrations/3_tag.sql": "-- +goose Up\nSELECT 1;\n-- +goose Down\n",
  };
  const { mismatches, notices } = await check(files, POTS, "", created("migrations/3_tag.sql"));
  expect(mismatches).toEqual([]);
  expect(notices).toMatchObject([{ message: expect.stringContaining("both have the version") }]);
});

test("a history that has long outlived a refusal is applied by other rules", async () => {
  const later = Array.from({ length: 10 }, (_, index) => [
    `migrations/${index + 3}_more.sql`,
    "-- +goose Up\nSELECT 1\n-- +goose Down\n",
  ]);
  const { mismatches, notices } = await check({ ...find("goose", "a function"), ...Object.fromEntries(later) }, POTS);
  expect(mismatches).toEqual([]);
  expect(notices.filter(({ rule }) => rule === "runner")).toMatchObject([{ file: "migrations/2_one.sql" }]);
});

test.each([
  ["goose", "-- +goose Up\nSELECT 1;\n-- +goose Down\n", ".sql", "goose refuses 2_own"],
  ["golang-migrate", "SELECT 1;", ".up.sql", "golang-migrate skips 2_own"],
  ["dbmate", "-- migrate:up\nSELECT 1;\n-- migrate:down\n", ".sql", null],
])("a new migration below the latest version, with %s", async (_, text, ending, found) => {
  const files = { [`migrations/2_own${ending}`]: text, [`migrations/3_theirs${ending}`]: text };
  const { mismatches } = await check(files, [], "", created(`migrations/2_own${ending}`));
  expect(mismatches.filter(({ rule }) => rule === "runner").map((point) => point.found)).toEqual(
    found === null ? [] : [expect.stringContaining(found)],
  );
});
