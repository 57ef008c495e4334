import { describe, expect, test } from "vitest";
import { createChecker, fields, table } from "./test-support/harness.js";

const check = createChecker();
const edit = (files, from, to) => {
  expect(Object.values(files).join()).toContain(from);
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(from, to)]));
};
const TRAYS = table(
  "trays",
  [
    ["id", "bigint", "PK, auto-increment"],
    ["label", "varchar(40)", "NOT NULL, unique, default spare"],
    ["cells", "integer", "default 12, CHECK (cells > 0)"],
    ["light", "enum(sun|shade)"],
    ["bench_id", "uuid", "NOT NULL", "benches.id ON DELETE CASCADE"],
    ["sown_at", "timestamp", "default now()"],
  ],
  { indexes: [{ name: null, columns: ["bench_id", "light"], unique: false }] },
);

const RAILS = {
  "db/migrate/20300101000000_create_trays.rb": "",
  "db/schema.rb": `# Generated.
ActiveRecord::Schema[7.1].define(version: 2030_01_01_000000) do
  enable_extension "plpgsql"
  create_enum "light", ["sun", "shade"]

  create_table "benches", id: :uuid, default: -> { "gen_random_uuid()" }, force: :cascade do |t|
    t.jsonb "notes", default: {}, comment: "a \\"do\\" # list"
    t.geometry "shape", limit: {:srid=>4326, :type=>"point"}
  end

  create_table "trays", force: :cascade do |t|
    t.string "label", limit: 40, default: "spare", null: false
    t.integer "cells", default: 12
    t.enum "light", enum_type: "light"
    t.uuid "bench_id", null: false
    t.datetime "sown_at", default: -> { "CURRENT_TIMESTAMP" }
    t.index ["label"], name: "by_label", unique: true
    t.index ["bench_id", "light"], name: "by_bench"
    t.check_constraint "cells >= 1", name: "some"
  end

  add_foreign_key "trays", "benches", on_delete: :cascade
end
`,
};

const DRIZZLE = {
  "drizzle.config.ts": `export default { schema: "./src/db/index.ts", casing: "snake_case", migrations: { schema: "public" } };`,
  "src/db/index.ts": `export * from "./trays.js";\nexport { benches } from "./benches";`,
  "src/db/benches.ts": `import * as pg from "drizzle-orm/pg-core";
export const times = { sownAt: pg.timestamp().defaultNow() };
const shape = pg.customType({ dataType: () => "polygon" });
export const benches = pg.pgTable("benches", (t) => ({ id: t.uuid().primaryKey().defaultRandom(), shape: shape("shape") }));`,
  "src/db/trays.ts": `import { sql } from "drizzle-orm";
import { bigserial, check, index, integer, pgEnum, pgTable as table, uuid, varchar } from "drizzle-orm/pg-core";
import { benches, times } from "./benches";
const LIGHTS = ["sun", "shade"] as const;
export const light = pgEnum("light", LIGHTS);
const id = () => bigserial({ mode: "number" }).primaryKey();
export const trays = table("trays", {
  id: id(),
  name: varchar("label", { length: 40 }).notNull().unique().default("spare"),
  cells: integer().$type<number>().default(12),
  light: light(),
  benchId: uuid().notNull().references(() => benches.id, { onDelete: "cascade" }),
  ...times,
}, (t) => [index("by_bench").on(t.benchId, t.light.desc()), check("some", sql\`\${t.cells} >= 1\`)]);`,
};

describe.each([
  [
    "schema.rb",
    RAILS,
    "db/schema.rb",
    [
      ["limit: 40", "limit: 50", "trays.label type"],
      ['"bench_id", null: false', '"bench_id"', "trays.bench_id nullability"],
      [", on_delete: :cascade", "", "trays.bench_id on delete"],
      ['t.index ["bench_id"', '# ["bench_id"', "trays index (bench_id, light)"],
    ],
  ],
  [
    "schema.ts",
    DRIZZLE,
    "src/db/trays.ts",
    [
      ["length: 40", "length: 50", "trays.label type"],
      ["uuid().notNull()", "uuid()", "trays.bench_id nullability"],
      [', { onDelete: "cascade" }', "", "trays.bench_id on delete"],
      ["  ...times,\n", "", "trays.sown_at"],
    ],
  ],
])("%s, with no migrations to run", (label, files, file, drifts) => {
  test("is declared evidence for every point, also with CRLF and a byte order mark", async () => {
    const { points, mismatches, unchecked } = await check(files, [TRAYS]);
    expect([...mismatches, ...unchecked]).toEqual([]);
    expect(points[0]).toMatchObject({ field: "trays", outcome: "passed", evidenceKind: "declared", file });
    expect(fields(points)).toContain(`trays.cells check in ${label}`);
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
    expect((await check(Object.fromEntries(saved), [TRAYS])).points).toEqual(points);
  });

  test.each([
    ...drifts,
    [">= 1", ">= 0", "trays.cells check"],
    ['"shade"', '"dark"', "trays.light type"],
    ["12", "13", "trays.cells default"],
  ])("changing %s is a mismatch", async (from, to, field) => {
    const { mismatches } = await check(edit(files, from, to), [TRAYS]);
    expect(mismatches).toMatchObject([{ field: `${field} in ${label}`, file }]);
  });

  test("a type that is not understood is unchecked", async () => {
    const { mismatches, unchecked } = await check(files, [table("benches", [["shape", "text"]])]);
    expect(fields([...mismatches, ...unchecked])).toEqual([`benches.shape type in ${label}`]);
    expect(mismatches).toEqual([]);
  });
});

test("a schema.rb that is behind the migrations is a mismatch", async () => {
  const { mismatches } = await check({ ...RAILS, "db/migrate/20300202000000_add_lid.rb": "" }, [TRAYS]);
  expect(mismatches).toMatchObject([{ rule: "schema-file", expected: expect.stringContaining("add_lid"), line: 2 }]);
});

test("columns that cannot be followed are not called missing", async () => {
  const { mismatches, unchecked } = await check(edit(DRIZZLE, "...times", "...makeTimes(1)"), [TRAYS]);
  expect(mismatches).toEqual([]);
  expect(fields(unchecked)).toEqual(["trays.sown_at in schema.ts"]);
});

test.each([
  ["agrees", "size integer", [], []],
  ["has a column more", "", ["size"], []],
  ["has a column less", "size integer, tag text", [], ["tag"]],
  ["differs in a column that the contract does not name", "size bigint", [], ["size"]],
  ["differs in one that it names", "size integer, PRIMARY KEY (id)", ["id"], []],
])("a schema.ts that %s, where the contract is silent", async (_, sql, wrong, noted) => {
  const files = {
    "src/db/schema.ts": `import { integer, pgTable } from "drizzle-orm/pg-core";\nexport const pots = pgTable("pots", { id: integer(), size: integer() });`,
    "drizzle/0000_pots.sql": `CREATE TABLE pots (id integer${sql && `, ${sql}`})`,
  };
  const { mismatches, notices } = await check(files, [table("pots", [["id", "integer"]])]);
  const about = (name) => ({ rule: "schema-file", field: `pots.${name} in schema.ts and the migrations` });
  expect([mismatches, notices]).toMatchObject([wrong.map(about), noted.map(about)]);
});
