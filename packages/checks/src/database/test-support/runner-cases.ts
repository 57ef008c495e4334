// What each runner makes of a folder on an empty database: `applies`, `refuses`, or `notice` where it applies less than
// the folder holds. The external suite holds the real runners to the same rows. Every folder makes a table `pots`.
const POTS = "CREATE TABLE pots (id integer);\n";
const SIZE = "ALTER TABLE pots ADD size integer;\n";
const TAG = "ALTER TABLE pots ADD tag text;\n";
const INDEX = "CREATE INDEX CONCURRENTLY by_id ON pots (id);\n";
const FUNCTION = "CREATE FUNCTION one() RETURNS int AS $$\nBEGIN\n  RETURN 1;\nEND $$ LANGUAGE plpgsql;\n";
export const CLAY = "CREATE TYPE clay AS ENUM ('red');\n";
export const ADD_VALUE = "ALTER TYPE clay ADD VALUE 'blue';\n";
export const USE_VALUE = "ALTER TABLE pots ADD clay clay DEFAULT 'blue';\n";
const BROKEN = "DROP TABLE nothing;\n";
const IN_TRANSACTION = "in a transaction";

const folder = (path, files, rest = {}) => ({
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`${path}/${name}`, text])),
  ...rest,
});
const gooseFile = (sql, head = "") => `${head}-- +goose Up\n${sql}-- +goose Down\n`;
const goose = (files) => folder("migrations", { "1_pots.sql": gooseFile(POTS), ...files });
const sqlMigrateFile = (sql, option = "") => `-- +migrate Up${option}\n${sql}-- +migrate Down\n`;
const sqlMigrate = (files) => folder("migrations", { "9_pots.sql": sqlMigrateFile(POTS), ...files });
const dbmateFile = (sql, option = "") => `-- migrate:up${option}\n${sql}-- migrate:down\n`;
const dbmate = (files) => folder("db/migrations", { "1_pots.sql": dbmateFile(POTS), ...files });
const migrate = (files) =>
  folder(
    "migrations",
    { "1_pots.up.sql": POTS, ...files },
    { "go.mod": "require github.com/golang-migrate/migrate/v4 v4.18.0" },
  );
const sqlx = (files) => folder("migrations", { "1_pots.sql": POTS, ...files }, { "Cargo.toml": 'sqlx = "0.8"' });
const diesel = (files) => folder("migrations", { "2030-01-01-000000_pots/up.sql": POTS, ...files });
const flyway = (files) => folder("db/migration", { "V1__pots.sql": POTS, ...files });
const supabase = (files) => folder("supabase/migrations", { "20300101000000_pots.sql": POTS, ...files });
const prisma = (files, version) =>
  folder(
    "prisma/migrations",
    { "0_init/migration.sql": POTS, ...files },
    { "package.json": JSON.stringify({ devDependencies: { prisma: version } }, null, 1) },
  );
export const drizzle = (files, dates = { "0001_size": 2 }) => {
  const entries = Object.entries({ "0000_pots": 1, ...dates }).map(([tag, when], idx) => ({
    idx,
    tag,
    when,
    breakpoints: true,
  }));
  return folder("drizzle", {
    "0000_pots.sql": POTS,
    "meta/_journal.json": JSON.stringify({ dialect: "postgresql", entries }),
    ...files,
  });
};

export const RUNNER_CASES = {
  goose: [
    ["CONCURRENTLY", goose({ "2_index.sql": gooseFile(INDEX) }), "refuses", IN_TRANSACTION],
    [
      "CONCURRENTLY, with NO TRANSACTION",
      goose({ "2_index.sql": gooseFile(SIZE + INDEX, "-- +goose NO TRANSACTION\n") }),
      "applies",
    ],
    [
      "one version twice",
      goose({ "2_size.sql": gooseFile(SIZE), "02_tag.sql": gooseFile(TAG) }),
      "refuses",
      "both have the version",
    ],
    ["a function", goose({ "2_one.sql": gooseFile(FUNCTION) }), "refuses", "StatementBegin"],
    [
      "a function in brackets",
      goose({ "2_one.sql": gooseFile(`-- +goose StatementBegin\n${FUNCTION}-- +goose StatementEnd\n`) }),
      "applies",
    ],
    ["no last semicolon", goose({ "2_size.sql": gooseFile("SELECT 1\n") }), "refuses", "semicolon"],
    ["no Up line", goose({ "2_size.sql": SIZE }), "refuses", "+goose Up"],
    [
      "a subfolder",
      goose({ "old/1_a.sql": gooseFile(BROKEN), "old/2_b.sql": gooseFile(BROKEN) }),
      "notice",
      "the SQL in old/",
    ],
  ],
  "sql-migrate": [
    [
      "10 after 9, one number twice, and no number last",
      sqlMigrate({
        "10_a.sql": sqlMigrateFile(SIZE),
        "10_b.sql": sqlMigrateFile(TAG),
        "a.sql": sqlMigrateFile("ALTER TABLE pots DROP tag;\n"),
      }),
      "applies",
    ],
    ["CONCURRENTLY", sqlMigrate({ "10_index.sql": sqlMigrateFile(INDEX) }), "refuses", IN_TRANSACTION],
    [
      "CONCURRENTLY, with notransaction",
      sqlMigrate({ "10_index.sql": sqlMigrateFile(SIZE + INDEX, " notransaction") }),
      "applies",
    ],
    ["a function", sqlMigrate({ "10_one.sql": sqlMigrateFile(FUNCTION) }), "refuses", "StatementBegin"],
    ["no last semicolon", sqlMigrate({ "10_size.sql": sqlMigrateFile("SELECT 1\n") }), "refuses", "semicolon"],
    ["no Up line", sqlMigrate({ "10_size.sql": SIZE }), "refuses", "+migrate Up"],
    ["a subfolder", sqlMigrate({ "old/1_a.sql": sqlMigrateFile(BROKEN) }), "notice", "old/"],
  ],
  dbmate: [
    [
      "10 before 2",
      dbmate({
        "1_pots.sql": dbmateFile("ALTER TABLE pots ADD a int;\n"),
        "10_pots.sql": dbmateFile(POTS),
        "2_size.sql": dbmateFile(SIZE + FUNCTION),
      }),
      "applies",
    ],
    ["CONCURRENTLY", dbmate({ "2_index.sql": dbmateFile(INDEX) }), "refuses", IN_TRANSACTION],
    [
      "CONCURRENTLY alone, with transaction:false",
      dbmate({ "2_index.sql": dbmateFile(INDEX, " transaction:false") }),
      "applies",
    ],
    [
      "CONCURRENTLY among others, with transaction:false",
      dbmate({ "2_index.sql": dbmateFile(SIZE + INDEX, " transaction:false") }),
      "refuses",
      IN_TRANSACTION,
    ],
    [
      "one version twice",
      dbmate({ "2_size.sql": dbmateFile(SIZE), "2_tag.sql": dbmateFile(TAG) }),
      "refuses",
      "both have the version",
    ],
    ["no down line", dbmate({ "2_size.sql": `-- migrate:up\n${SIZE}` }), "refuses", "migrate:down"],
    ["SQL above the up line", dbmate({ "2_size.sql": TAG + dbmateFile(SIZE) }), "refuses", "above"],
    ["no number", dbmate({ "size.sql": dbmateFile(BROKEN) }), "notice", "skips size.sql"],
  ],
  "golang-migrate": [
    ["CONCURRENTLY alone", migrate({ "2_index.up.sql": INDEX }), "applies"],
    ["CONCURRENTLY among others", migrate({ "2_index.up.sql": SIZE + INDEX }), "refuses", IN_TRANSACTION],
    ["one version twice", migrate({ "2_size.up.sql": SIZE, "2_tag.up.sql": TAG }), "refuses", "both have the version"],
    ["no direction", migrate({ "2_size.sql": BROKEN }), "notice", "skips 2_size.sql"],
    ["an archive", migrate({ "archive/1_pots.up.sql": POTS }), "notice", "archive/"],
  ],
  sqlx: [
    ["CONCURRENTLY", sqlx({ "2_index.sql": INDEX }), "refuses", IN_TRANSACTION],
    ["CONCURRENTLY, with no-transaction", sqlx({ "2_index.sql": `-- no-transaction\n${INDEX}` }), "applies"],
    ["one version twice", sqlx({ "2_size.sql": SIZE, "2_tag.sql": TAG }), "refuses", "both have the version"],
  ],
  Diesel: [
    ["CONCURRENTLY", diesel({ "2030-01-02-000000_index/up.sql": INDEX }), "refuses", IN_TRANSACTION],
    [
      "CONCURRENTLY, with metadata",
      diesel({
        "2030-01-02-000000_index/up.sql": INDEX,
        "2030-01-02-000000_index/metadata.toml": "run_in_transaction = false",
      }),
      "applies",
    ],
    [
      "versions with and without dashes",
      diesel({ "20300101000001_size/up.sql": SIZE, "2030-02-01-000000_less/up.sql": "ALTER TABLE pots DROP size;" }),
      "applies",
    ],
  ],
  Flyway: [
    [
      "1.10 after 1.9",
      flyway({ "V1_9__size.sql": SIZE, "later/V1.10__less.sql": "ALTER TABLE pots DROP size;" }),
      "applies",
    ],
    [
      "a baseline",
      flyway({ "V1__pots.sql": BROKEN, "B7__all.sql": POTS, "V7__old.sql": BROKEN, "V8__size.sql": SIZE }),
      "applies",
    ],
    [
      "a folder for each vendor",
      folder("db/migration", { "h2/V1__pots.sql": BROKEN, "postgresql/V1__pots.sql": POTS }),
      "applies",
    ],
    ["one version twice", flyway({ "V2__size.sql": SIZE, "V2.0__tag.sql": TAG }), "refuses", "both have the version"],
    ["CONCURRENTLY alone", flyway({ "V2__index.sql": INDEX }), "applies"],
    ["CONCURRENTLY among others", flyway({ "V2__index.sql": SIZE + INDEX }), "refuses", IN_TRANSACTION],
    ["VACUUM among others", flyway({ "V2__tidy.sql": `${SIZE}VACUUM pots;` }), "refuses", "mixes"],
    [
      "a mixture that its settings allow",
      flyway({ "V2__index.sql": SIZE + INDEX, "V2__index.sql.conf": "executeInTransaction=false" }),
      "applies",
    ],
    [
      "REINDEX CONCURRENTLY",
      flyway({ "V2__again.sql": "REINDEX TABLE CONCURRENTLY pots;" }),
      "refuses",
      IN_TRANSACTION,
    ],
    [
      "callbacks, and repeatable ones by their description",
      flyway({
        "beforeMigrate.sql": "CREATE TYPE clay AS ENUM ('red');",
        "V2__clay.SQL": "ALTER TABLE pots ADD clay clay;",
        "R__a_z.sql": "ALTER TABLE pots RENAME clay TO size;",
        "R__aB.sql": "ALTER TABLE pots RENAME size TO tag;",
        "afterMigrate__tidy.sql": "ALTER TABLE pots DROP tag; GRANT SELECT ON flyway_schema_history TO public;",
      }),
      "applies",
    ],
    ["one description twice", flyway({ "R__a.sql": SIZE, "more/R__a.sql": TAG }), "refuses", "one description"],
    ["one underscore", flyway({ "V2_size.sql": BROKEN }), "notice", "two underscores"],
  ],
  Supabase: [
    ["CONCURRENTLY alone", supabase({ "20300102000000_index.sql": INDEX }), "applies"],
    ["CONCURRENTLY among others", supabase({ "20300102000000_index.sql": SIZE + INDEX }), "notice", "some versions"],
    [
      "an enum value, added and used",
      supabase({ "20300102000000_clay.sql": CLAY, "20300103000000_blue.sql": ADD_VALUE + USE_VALUE }),
      "refuses",
      IN_TRANSACTION,
    ],
    ["a subfolder", supabase({ "old/20300102000000_size.sql": BROKEN }), "notice", "old/"],
    ["a file with no timestamp", supabase({ "size.sql": BROKEN }), "notice", "skips size.sql"],
    ["one version twice", supabase({ "20300101000000_size.sql": SIZE }), "refuses", "both have the version"],
  ],
  Prisma: [
    [
      "a folder with no number",
      prisma({ "add_size/migration.sql": SIZE, "less/migration.sql": "ALTER TABLE pots DROP size;" }),
      "applies",
    ],
    [
      "1 before 10",
      prisma({ "1_size/migration.sql": SIZE, "10_less/migration.sql": "ALTER TABLE pots DROP size;" }, "^6.2.0"),
      "applies",
    ],
    [
      "10 before 1, in version 5",
      prisma({ "10_size/migration.sql": SIZE, "1_less/migration.sql": "ALTER TABLE pots DROP size;" }, "^5.2.0"),
      "applies",
    ],
    ["a folder with no migration.sql", prisma({ "1_size/notes.md": "" }), "refuses", "no migration.sql"],
    [
      "migrations for another provider",
      prisma({
        "migration_lock.toml": 'provider = "sqlite"\n',
        "../schema.prisma": 'datasource db {\n  provider = "postgresql"\n}\n',
      }),
      "refuses",
      "schema.prisma names postgresql",
    ],
    [
      "CONCURRENTLY among others, in version 6",
      prisma({ "1_index/migration.sql": SIZE + INDEX }, "^6.2.0"),
      "refuses",
      IN_TRANSACTION,
    ],
    ["the same in version 7.4", prisma({ "1_index/migration.sql": SIZE + INDEX }, "^7.4.0"), "applies"],
    ["the same in an unknown version", prisma({ "1_index/migration.sql": SIZE + INDEX }), "notice", "some versions"],
  ],
  Drizzle: [
    ["CONCURRENTLY", drizzle({ "0001_size.sql": INDEX }), "refuses", IN_TRANSACTION],
    [
      "an entry dated before the last",
      drizzle({ "0001_size.sql": SIZE }, { "0001_size": 0 }),
      "notice",
      "skips 0001_size on a database",
    ],
    ["an entry with no file", drizzle({}), "refuses", "does not exist"],
    ["a file with no entry", drizzle({ "0001_size.sql": BROKEN }, {}), "notice", "does not list it"],
  ],
  "a home-made runner": [
    ["an archive", folder("migrations", { "1_pots.sql": POTS, "old/1_pots.sql": POTS }), "notice", "old/"],
    [
      "one version twice",
      folder("migrations", { "1_pots.sql": POTS, "1_size.sql": SIZE + INDEX }),
      "notice",
      "many runners",
    ],
  ],
};
