import { readdirSync } from "node:fs";
import { parseArtifact, renderArtifact } from "@gatewright/artifacts";
import { describe, expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { POSTGRES_CASES, POSTGRES_PRELUDE, SHARED_CASES, SQLITE_CASES } from "./test-support/column-cases.js";
import { createChecker, created, fields, table } from "./test-support/harness.js";
import { LAYOUTS_WITH_ROLLBACKS, LAYOUTS_WITHOUT_ROLLBACKS } from "./test-support/layouts.js";
import { PACKETS, PRISMA_FILES } from "./test-support/prisma-models.js";

const check = createChecker();
/** As in a feature that has written all of these files. */
const checkOwn = (files, tables) => check(files, tables, "", created(...Object.keys(files)));
const SQLITE = { "gatewright.yaml": "database: { dialect: sqlite }" };
const PLANTS = table(
  "plants",
  [
    ["id", "integer", "PK"],
    ["name", "varchar(40)", "NOT NULL"],
    ["sown_on", "date"],
  ],
  { indexes: [{ name: "plants_sown", columns: ["sown_on"], unique: false }] },
);
const edit = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll(from, to)]));
const lineAt = (files, { file, line }) => files[file].split("\n")[line - 1];

describe.each([
  ["PostgreSQL", {}],
  ["SQLite", SQLITE],
])("layouts on %s", (_, config) => {
  describe.each(Object.entries({ ...LAYOUTS_WITH_ROLLBACKS, ...LAYOUTS_WITHOUT_ROLLBACKS }))("%s", (_, layout) => {
    const files = { ...layout, ...config };

    test("passes clean, also with CRLF and a byte order mark", async () => {
      const clean = await check(files, [PLANTS]);
      expect([...clean.mismatches, ...clean.unchecked]).toEqual([]);
      expect(fields(clean.passed)).toContain("plants index (sown_on)");
      const saved = edit(edit(files, "\n", "\r\n"), /^/g, "\uFEFF");
      expect((await check(saved, [PLANTS])).points).toEqual(clean.points);
    });

    test("finds a drift, at its line", async () => {
      const drifted = edit(files, "varchar(40) NOT NULL", "varchar(40)");
      const { mismatches } = await check(drifted, [PLANTS]);
      expect(mismatches).toMatchObject([{ field: "plants.name nullability", expected: "NOT NULL", found: "nullable" }]);
      expect(lineAt(drifted, mismatches[0])).toBe("  name varchar(40)");
    });

    test("reports a failing migration once, in the engine's words", async () => {
      const broken = edit(files, "ON plants (sown_on)", "ON plants (sown)");
      const { mismatches, passed } = await check(broken, [PLANTS]);
      expect(mismatches).toHaveLength(1);
      expect(mismatches[0].found).toMatch(/column "sown" does not exist|no such column: sown/);
      expect(lineAt(broken, mismatches[0])).toContain("CREATE INDEX");
      expect(fields(passed)).not.toContain("plants");
    });
  });

  test.each(Object.entries(LAYOUTS_WITH_ROLLBACKS))(
    "%s: blames only the rollback that undoes too little",
    async (_, layout) => {
      const files = edit({ ...layout, ...config }, "ALTER TABLE plants DROP COLUMN sown_on;", "");
      const { mismatches, passed } = await checkOwn(files, [PLANTS]);
      expect(mismatches).toMatchObject([{ found: "leaves column plants.sown_on date" }]);
      expect(fields(passed).filter((field) => field.startsWith("plants rollback"))).toHaveLength(1);
    },
  );

  test.each(Object.entries(LAYOUTS_WITHOUT_ROLLBACKS))(
    "%s: needs rollbacks when the contract asks",
    async (_, layout) => {
      const { mismatches } = await check({ ...layout, ...config }, [PLANTS], "- Every migration has a rollback.");
      expect(mismatches.map(({ found }) => found)).toEqual(["none", "none"]);
    },
  );
});

describe("rollbacks", () => {
  const files = LAYOUTS_WITH_ROLLBACKS["up and down files"];
  const DOWN = "migrations/10_sowing.down.sql";

  test.each([
    ["is missing", undefined, "none"],
    ["is empty", "-- later", "leaves INDEX plants_sown ON plants USING btree (sown_on), column plants.sown_on date"],
    ["fails", "DROP INDEX plants_gone;", 'index "plants_gone" does not exist'],
    ["undoes too much", "DROP TABLE plants;", "loses table plants"],
  ])("one that %s is a mismatch", async (_, text, found) => {
    const { [DOWN]: _down, ...others } = files;
    const { mismatches } = await checkOwn(text === undefined ? others : { ...files, [DOWN]: text }, [PLANTS]);
    expect(mismatches).toMatchObject([{ field: "plants rollback 10_sowing", found }]);
  });

  test("a forgotten type or function is found, and a kept extension is not", async () => {
    const up = `CREATE EXTENSION pgcrypto; CREATE TYPE light AS ENUM ('sun', 'shade');
      CREATE FUNCTION one() RETURNS int AS $$ BEGIN RETURN 1; END $$ LANGUAGE plpgsql;`;
    const more = { ...files, "migrations/11_more.up.sql": up, "migrations/11_more.down.sql": "" };
    const { mismatches } = await checkOwn(more, [PLANTS]);
    expect(mismatches[0].found).toMatch(/^leaves function one\(\) with body \w+, type light \(sun, shade\)$/);
  });

  test.each([
    ["an index", "DROP INDEX plants_sown;", "loses INDEX plants_sown"],
    [
      "a key, by CASCADE",
      "DROP TABLE pots CASCADE; CREATE TABLE pots (id int PRIMARY KEY);",
      "loses FOREIGN KEY (pot)",
    ],
    ["a column, by dynamic SQL", "DO $$ BEGIN EXECUTE 'ALTER TABLE pla' || 'nts DROP pot'; END $$;", "plants.pot"],
  ])("losing %s of a table that is not named is found", async (_, down, found) => {
    const more = {
      "migrations/11_pots.up.sql":
        "CREATE TABLE pots (id int PRIMARY KEY); ALTER TABLE plants ADD pot int REFERENCES pots;",
      "migrations/11_pots.down.sql": "ALTER TABLE plants DROP pot; DROP TABLE pots;",
      "migrations/12_rows.up.sql": "INSERT INTO pots VALUES (1);",
      "migrations/12_rows.down.sql": down,
    };
    const { mismatches } = await checkOwn({ ...files, ...more }, [PLANTS]);
    expect(mismatches).toMatchObject([{ field: "plants rollback 12_rows", found: expect.stringContaining(found) }]);
  });

  test("its own transaction and CONCURRENTLY neither fail nor stick", async () => {
    const down = "DROP INDEX CONCURRENTLY plants_sown; BEGIN; ALTER TABLE plants DROP sown_on; COMMIT;";
    const changed = { ...edit(files, "CREATE INDEX", "CREATE INDEX CONCURRENTLY"), [DOWN]: down, "package.json": "{}" };
    const { mismatches, unchecked } = await checkOwn(changed, [PLANTS]);
    expect([...mismatches, ...unchecked]).toEqual([]);
  });

  test("history is not blamed: with no feature a fault is a notice, and in a feature it is not looked at", async () => {
    const broken = { ...files, [DOWN]: "" };
    const alone = await check(broken, [PLANTS]);
    expect(alone.mismatches).toEqual([]);
    expect(alone.notices.filter(({ rule }) => rule === "rollback")).toMatchObject([
      { field: "plants rollback 10_sowing", file: DOWN },
    ]);
    expect(fields((await check(broken, [PLANTS], "Every migration has a rollback.")).mismatches)).toEqual([
      "plants rollback 10_sowing",
    ]);

    const own = {
      "migrations/11_pot.up.sql": "ALTER TABLE plants ADD pot int;",
      "migrations/11_pot.down.sql": "ALTER TABLE plants DROP pot;",
    };
    const { points, notices } = await check({ ...broken, ...own }, [PLANTS], "", created(...Object.keys(own)));
    expect(points.filter(({ rule }) => rule === "rollback")).toMatchObject([
      { field: "plants rollback 11_pot", outcome: "passed" },
    ]);
    expect(notices).toEqual([]);
  });

  test("a value that stays in an enum is unchecked", async () => {
    const { mismatches, unchecked } = await checkOwn(
      {
        ...files,
        "migrations/11_light.up.sql": "CREATE TYPE light AS ENUM ('sun');",
        "migrations/11_light.down.sql": "DROP TYPE light;",
        "migrations/12_shade.up.sql": "ALTER TYPE light ADD VALUE 'shade';",
        "migrations/12_shade.down.sql": "",
      },
      [PLANTS],
    );
    expect(mismatches).toEqual([]);
    expect(unchecked).toMatchObject([
      { field: "plants rollback 12_shade", reason: expect.stringContaining("cannot drop a value") },
    ]);
  });

  test("rolling back a transaction is no request for rollbacks", async () => {
    const text = "- Wrap in a transaction, rollback on error\n- No down migrations are needed";
    expect((await check(LAYOUTS_WITHOUT_ROLLBACKS.Prisma, [PLANTS], text)).mismatches).toEqual([]);
  });
});

describe.each([
  ["PostgreSQL", {}, POSTGRES_PRELUDE, POSTGRES_CASES],
  ["SQLite", SQLITE, "", SQLITE_CASES],
])("columns on %s", (_, config, prelude, cases) => {
  test("each contract wording has its outcome", async () => {
    const all = [...SHARED_CASES, ...cases];
    const creates = all.map(([, , definition], index) => `CREATE TABLE t${index} (planted date, v ${definition});`);
    const sql = `${prelude} CREATE TABLE beds (id integer PRIMARY KEY); ${creates.join("\n")}`;
    const tables = all.map(([type, constraints], index) => table(`t${index}`, [["v", type, constraints]]));
    const { points } = await check({ ...config, "migrations/1.sql": sql }, tables);
    const outcomes = all.map((row, index) => {
      const own = points.filter(({ field }) => field.startsWith(`t${index}.`)).map(({ outcome }) => outcome);
      return [...row.slice(0, 3), ["mismatch", "unchecked", "passed"].find((outcome) => own.includes(outcome))];
    });
    expect(outcomes.map(String)).toEqual(all.map(String));
  });

  test.each([
    ["WHERE (light='sun')", "passed"],
    ["WHERE light = 'shade'", "unchecked"],
    ["", "mismatch"],
  ])("a unique index on some rows, built with %j, is %s", async (condition, outcome) => {
    const line = "**Indexes:** `one_sunny` (bed) UNIQUE WHERE light = 'sun'";
    const { data } = parseArtifact(`## Data Model\n\n### \`pots\`\n\n${line}\n`, { kind: "architecture" });
    const copied = parseArtifact(renderArtifact("contracts", { tables: data.tables }), { kind: "contracts" });
    const sql = `CREATE TABLE pots (bed int, light text); CREATE UNIQUE INDEX a ON pots (bed) ${condition}`;
    const { points } = await check({ ...config, "migrations/1.sql": sql }, copied.data.tables);
    expect(points.at(-1)).toMatchObject({ field: "pots index (bed) where light = 'sun'", outcome });
  });

  test("keys and indexes over several columns", async () => {
    const columns = [
      ["bed", "integer", "PK"],
      ["spot", "integer", "PK"],
      ["tag", "text"],
    ];
    const indexes = [
      { name: "by_tag", columns: ["lower(tag)"], unique: true },
      { name: null, columns: ["spot DESC", "bed"], unique: false },
    ];
    const contract = [table("spots", columns, { indexes, notes: "`UNIQUE (bed, tag)` and CHECK (spot > bed)" })];
    const sql = `CREATE TABLE spots (bed integer, spot integer, tag text, PRIMARY KEY (bed, spot), UNIQUE (tag, bed),
      CHECK (spot > bed)); CREATE UNIQUE INDEX other_name ON spots (lower(tag)); CREATE INDEX b ON spots (spot DESC, bed);`;
    const drifts = async (from, to) =>
      fields((await check({ ...config, "migrations/1.sql": sql.replace(from, to) }, contract)).mismatches);
    expect(await drifts("", "")).toEqual([]);
    expect(await drifts("(bed, spot)", "(bed)")).toEqual(["spots primary key"]);
    expect(await drifts("UNIQUE (tag, bed),", "")).toEqual(["spots unique (bed, tag)"]);
    expect(await drifts("spot > bed", "spot >= bed")).toEqual(["spots check (spot > bed)"]);
    expect(await drifts("UNIQUE INDEX", "INDEX")).toEqual(["spots index (lower(tag))"]);
    expect(await drifts("spot DESC, bed", "bed, spot")).toEqual(["spots index (spot DESC, bed)"]);
  });
});

describe("what is not the migration's fault", () => {
  const DEFERRED = `BEGIN; CREATE TABLE pots (id int PRIMARY KEY, inside int REFERENCES pots INITIALLY DEFERRED);
    INSERT INTO pots VALUES`;
  const withSql = (sql) => ({ ...LAYOUTS_WITHOUT_ROLLBACKS["numbered files"], "migrations/003_more.sql": sql });

  test.each([
    ["a role of the server", "GRANT SELECT ON plants TO gardener; LOCK TABLE plants;"],
    ["a role, outside a transaction", "ALTER TABLE plants OWNER TO warden;"],
    ["a breakpoint for a semicolon", "SELECT 1\n--> statement-breakpoint\nSELECT 2\n-- +goose StatementEnd\nSELECT 3"],
    ["a grant on the database", "GRANT CONNECT ON DATABASE garden TO gardener;"],
    [
      "a deferred check that only our transaction stands in the way of",
      "LOCK plants; CREATE TABLE pots (id int PRIMARY KEY, inside int REFERENCES pots INITIALLY DEFERRED); INSERT INTO pots VALUES (1, 1); DROP TABLE pots;",
    ],
    ["a reference to Supabase's users", "ALTER TABLE plants ADD owner uuid DEFAULT auth.uid() REFERENCES auth.users;"],
    ["Supabase's publication", "ALTER PUBLICATION supabase_realtime ADD TABLE plants;"],
    ["a trigram index", "CREATE EXTENSION pg_trgm; CREATE INDEX ON plants USING gin (name gin_trgm_ops);"],
    [
      "a routine with statements",
      "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END;",
    ],
  ])("%s is applied", async (_, sql) => {
    const { mismatches, unchecked } = await check(withSql(sql), [PLANTS]);
    expect([...mismatches, ...unchecked]).toEqual([]);
  });

  test.each([
    ["another dialect", withSql("CREATE TABLE `pots` (id int);"), "database.dialect"],
    ["a migration in code", { ...withSql(""), "migrations/004_more.go": "" }, "004_more.go"],
    ["only code", { "migrations/abc_init.py": "" }, "database.migrate"],
    ["SQL Server", edit(LAYOUTS_WITHOUT_ROLLBACKS.Prisma, "postgresql", "sqlserver"), "sqlserver"],
    ["no migrations", {}, "database.migrations"],
  ])("%s leaves the table unchecked", async (_, files, reason) => {
    const { mismatches, unchecked } = await check(files, [PLANTS]);
    expect(mismatches).toEqual([]);
    expect(unchecked.find(({ field }) => field === "plants").reason).toContain(reason);
  });

  test("what needs a missing extension is unchecked, and nothing else", async () => {
    const sql = `CREATE EXTENSION postgis;
      CREATE TABLE beds (id int NOT NULL, shape geometry(Polygon, 4326) NOT NULL, area real DEFAULT ST_Area('x'), name text);
      CREATE INDEX ON beds USING gist (shape);
      CREATE VIEW large AS SELECT ST_Area(shape) FROM beds;
      GRANT SELECT ON large TO public;`;
    const columns = [
      ["id", "text"],
      ["shape", "text", "NOT NULL"],
      ["area", "real", "default 0"],
      ["name", "text"],
    ];
    const beds = table("beds", columns, { indexes: [{ name: null, columns: ["shape"], unique: false }] });
    const { mismatches, unchecked, passed } = await check(withSql(sql), [PLANTS, beds]);
    expect(fields(mismatches)).toEqual(["beds.id type"]);
    expect(fields(unchecked)).toEqual(["beds.shape type", "beds.area type", "beds.area default", "beds index (shape)"]);
    expect(unchecked[0].reason).toMatch(/003_more.sql:2 .* postgis/);
    expect(fields(passed)).toEqual(
      expect.arrayContaining(["beds.shape nullability", "beds.name type", "plants.name type"]),
    );
    // A slip beside it is still the migration's own.
    const slip = await check(withSql("CREATE EXTENSION postgis; ALTER TABLE plants ADD tag varchr;"), [PLANTS]);
    expect(slip.mismatches).toMatchObject([{ found: 'type "varchr" does not exist' }]);
  });

  test("a table that needs a schema of the host is unchecked, with what is built on it", async () => {
    const sql = "CREATE TABLE pots (owner int REFERENCES people.members); ALTER TABLE pots ADD size int;";
    const { mismatches, unchecked } = await check(withSql(sql), [PLANTS, table("pots", [["size", "int"]])]);
    expect(mismatches).toEqual([]);
    expect(unchecked).toMatchObject([{ field: "pots", reason: expect.stringContaining('"people"') }]);
  });

  test("Supabase's own tables do not stand in for the project's", async () => {
    const sql = `CREATE TABLE plots (id uuid DEFAULT uuid_generate_v4(), key bytea DEFAULT extensions.gen_random_bytes(4));
      CREATE POLICY own ON storage.objects TO authenticated USING ((storage.foldername(name))[1] = auth.uid()::text);
      SELECT vault.create_secret('s'); CREATE VIEW factors AS SELECT * FROM auth.mfa_factors;`;
    const tables = [table("plots", [["id", "uuid", "default uuid_generate_v4()"]]), table("users", [["id", "uuid"]])];
    const { mismatches, unchecked } = await check({ "supabase/migrations/20300101000000_plots.sql": sql }, tables);
    expect(fields([...mismatches, ...unchecked])).toEqual(["users"]);
  });

  test("a dump of SQLite is applied, and reaches no file", async () => {
    const files = (
      root,
    ) => `CREATE TABLE plants (id integer PRIMARY KEY AUTOINCREMENT); CREATE TABLE sqlite_sequence(name,seq);
      DELETE FROM sqlite_sequence; ATTACH '${root}/other.db' AS other; CREATE TABLE other.pots (id);`;
    const outside = createFolder({});
    const { mismatches } = await check({ ...SQLITE, "migrations/1.sql": files(outside) }, [
      table("plants", [["id", "integer"]]),
    ]);
    expect(mismatches).toMatchObject([{ line: 2, found: expect.stringContaining("unable to open database") }]);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("a migration that does not end is stopped, and named", async () => {
    const sql = "SELECT 1;\nWITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n;";
    const config = { "gatewright.yaml": "database: { dialect: sqlite, timeoutSeconds: 1 }" };
    const { points } = await check({ ...withSql(sql), ...config }, [PLANTS]);
    expect(points).toMatchObject([
      { outcome: "unchecked", reason: expect.stringMatching(/003_more.sql:2, .* limit of 1 second/) },
    ]);
  });

  test("but a constraint that fails at the commit is", async () => {
    const { mismatches } = await check(withSql(`${DEFERRED} (1, 2);`), [PLANTS]);
    expect(mismatches).toMatchObject([{ field: "plants migration 003_more", line: 2 }]);
  });

  test("a missing table or column is one mismatch", async () => {
    const files = { "migrations/1.sql": "CREATE TABLE plants (id int PRIMARY KEY, name varchar(40) NOT NULL)" };
    const tables = [PLANTS, table("pots", [["id", "int", "PK"]])];
    expect(fields((await check(files, tables)).mismatches)).toEqual(["plants.sown_on", "pots"]);
  });
});

describe("a command that prints the schema", () => {
  const config = { "gatewright.yaml": "database: { schemaCommand: node print.js }\nsandbox: { use: if-possible }" };
  const dump = `\\restrict abc\nSELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.plants (id integer NOT NULL, name character varying(40) NOT NULL, sown_on date);
ALTER TABLE public.plants OWNER TO shed;\nCOPY public.plants (id, name) FROM stdin;\n1\to'clock\n\\.
ALTER TABLE ONLY public.plants ADD CONSTRAINT plants_pkey PRIMARY KEY (id);\n\\unrestrict abc\n`;

  test("is compared like migrations", async () => {
    const { mismatches } = await check({ ...config, "print.js": `console.log(${JSON.stringify(dump)})` }, [PLANTS]);
    expect(mismatches).toMatchObject([{ field: "plants index (sown_on)", file: null }]);
  });

  test("is given no real database, and its failure is the reason", async () => {
    const { points } = await check({ ...config, "print.js": "throw new Error(process.env.DATABASE_URL)" }, [PLANTS]);
    expect(points).toMatchObject([{ outcome: "unchecked", reason: expect.stringContaining("no-database.invalid") }]);
  });
});

describe("schema.prisma", () => {
  test("agrees, and is not asked for what it cannot say", async () => {
    const { mismatches, passed } = await check(PRISMA_FILES, [PACKETS]);
    expect(mismatches).toEqual([]);
    expect(fields(passed)).toContain("packets.plant_id on delete in schema.prisma");
  });

  test.each([
    ["VarChar(40)", "VarChar(50)", "packets.label type"],
    ["plantId  Int ", "plantId  Int? ", "packets.plant_id nullability"],
    [", onDelete: Cascade", "", "packets.plant_id on delete"],
    ['  HALF @map("half shade")\n', "", "packets.light type"],
    ["@unique ", "", "packets.label unique"],
    ["@@index", "// @@index", "packets index (plant_id, light)"],
    ["  seeds    Int\n", "", "packets.seeds"],
  ])("changing %s is a mismatch", async (from, to, field) => {
    const { mismatches } = await check(edit(PRISMA_FILES, from, to), [PACKETS]);
    expect(mismatches).toMatchObject([{ field: `${field} in schema.prisma`, file: "prisma/models/packet.prisma" }]);
  });

  test("is checked beside migrations that agree, in the dialect that it names", async () => {
    const schema = `datasource db {\n provider = "sqlite"\n}\nmodel plants {\n id Int @id\n name String?\n}`;
    const sql = "CREATE TABLE plants (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);";
    const both = { "prisma/schema.prisma": schema, "prisma/migrations/1_init/migration.sql": sql };
    const { mismatches } = await check(both, [table("plants", [["name", "text", "NOT NULL"]])]);
    expect(mismatches).toMatchObject([{ field: "plants.name nullability in schema.prisma", line: 6 }]);
  });

  test("is unchecked when it cannot be read", async () => {
    const { mismatches, unchecked } = await check({ "schema.prisma": "model Packet {\n id Int" }, [PACKETS]);
    expect(mismatches).toEqual([]);
    expect(unchecked.at(-1).reason).toBe("schema.prisma:1: Packet is never closed");
  });
});
