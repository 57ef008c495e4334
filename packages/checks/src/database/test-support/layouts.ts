// One seed library's schema, as each migration tool would lay it out. The second step must run after the first.
const up1 = "CREATE TABLE plants (\n  id integer PRIMARY KEY,\n  name varchar(40) NOT NULL\n);\n";
const down1 = "DROP TABLE plants;\n";
const up2 = "ALTER TABLE plants ADD COLUMN sown_on date;\nCREATE INDEX plants_sown ON plants (sown_on);\n";
const down2 = "DROP INDEX plants_sown;\nALTER TABLE plants DROP COLUMN sown_on;\n";

const marked = (up, down, nine = "9") => ({
  [`db/migrations/${nine}_plants.sql`]: `${up}\n${up1}\n${down}\n${down1}`,
  "db/migrations/10_sowing.sql": `${up}\n${up2}\n${down}\n${down2}`,
});

export const LAYOUTS_WITH_ROLLBACKS = {
  "up and down files": {
    "migrations/9_plants.up.sql": up1,
    "migrations/9_plants.down.sql": down1,
    "migrations/10_sowing.up.sql": up2,
    "migrations/10_sowing.down.sql": down2,
    "migrations/embed.go": "package migrations\n",
  },
  "a folder for each": {
    "migrations/2030-01-09-000000_plants/up.sql": up1,
    "migrations/2030-01-09-000000_plants/down.sql": down1,
    "migrations/2030-01-10-000000_sowing/up.sql": up2,
    "migrations/2030-01-10-000000_sowing/down.sql": down2,
  },
  "a folder of rollbacks": {
    "migrations/001_plants.sql": up1,
    "migrations/002_sign_up.sql": up2,
    "migrations/rollback/001_plants.sql": down1,
    "migrations/rollback/002_sign_up.sql": down2,
    "migrations/schema.sql": up1,
  },
  goose: marked("-- +goose Up\n-- +goose StatementBegin", "-- +goose StatementEnd\n-- +goose Down"),
  dbmate: marked("-- migrate:up transaction:false", "-- migrate:down", "09"),
  "sql-migrate": marked("-- +migrate Up", "-- +migrate Down"),
  "node-pg-migrate": marked("-- Up Migration", "-- Down Migration"),
  tern: marked("", "---- create above / drop below ----"),
  "a home-made runner": marked("-- UP", "-- DOWN"),
  Flyway: {
    "src/main/resources/db/migration/V1__plants.sql": up1,
    "src/main/resources/db/migration/U1__drop_plants.sql": down1,
    "src/main/resources/db/migration/V1_1__sowing.sql": up2,
    "src/main/resources/db/migration/U1_1__sowing.sql": down2,
    "src/main/resources/db/migration/R__sown.sql": "CREATE VIEW sown AS SELECT * FROM plants;",
    "src/main/resources/db/migration/afterClean.sql": "CALL tell_the_gardener();",
  },
};

export const LAYOUTS_WITHOUT_ROLLBACKS = {
  "numbered files": {
    "migrations/001_plants.sql": up1,
    "migrations/002_clean_up.sql": `${up2}-- Down\n-- DROP INDEX plants_sown;\n`,
  },
  Prisma: {
    "prisma/migrations/20300109000000_plants/migration.sql": `-- CreateTable\n${up1}`,
    "prisma/migrations/20300110000000_sowing/migration.sql": `-- AlterTable\n${up2}`,
    "prisma/migrations/migration_lock.toml": 'provider = "postgresql"\n',
  },
  Drizzle: {
    "drizzle/0000_brave_fern.sql": up1,
    "drizzle/0001_calm_moss.sql": up2.replace(";\n", ";--> statement-breakpoint\n"),
    "drizzle/0001_abandoned.sql": "DROP TABLE plants;",
    "drizzle/meta/_journal.json": JSON.stringify({
      dialect: "postgresql",
      entries: [{ tag: "0000_brave_fern" }, { tag: "0001_calm_moss" }],
    }),
  },
};
