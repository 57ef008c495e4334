// Migrations that are code, applied by their own runners.
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkContracts } from "../../../packages/lead/src/index.js";
import { createRepo, git } from "../../support/project.js";
import { NODE_MODULES, putToolsOnPath } from "./tools.js";

putToolsOnPath();

const CONTRACT = `## DATABASE CONTRACT

### \`kilns\`

| Column | Type | Constraints | FK |
|---|---|---|---|
| id | integer | PK | — |
| name | varchar(40) | NOT NULL, unique | — |
| cone | integer | NOT NULL | — |
`;

/** In each, the second migration leaves `cone` nullable. */
const PROJECTS = {
  Alembic: {
    migrate: "alembic upgrade head",
    files: {
      "alembic.ini": "[alembic]\nscript_location = alembic\n",
      "alembic/env.py": `import os, sqlalchemy
from alembic import context
url = os.environ["DATABASE_URL"].replace("mysql://", "mysql+pymysql://")
engine = sqlalchemy.create_engine(url)
if url.startswith("sqlite"):
    engine.connect().exec_driver_sql("PRAGMA journal_mode = WAL")
with engine.begin() as connection:
    context.configure(connection=connection)
    context.run_migrations()
# Ending so leaves SQLite's commits in its log.
os._exit(0)
`,
      "alembic/versions/a_kilns.py": `from alembic import op
import sqlalchemy as sa
revision, down_revision = "a", None
def upgrade():
    op.create_table("kilns", sa.Column("id", sa.Integer, primary_key=True), sa.Column("name", sa.String(40), nullable=False, unique=True))
`,
      "alembic/versions/b_cone.py": `from alembic import op
import sqlalchemy as sa
revision, down_revision = "b", "a"
def upgrade():
    op.add_column("kilns", sa.Column("cone", sa.Integer))
`,
    },
  },
  Django: {
    migrate: "python manage.py migrate",
    files: {
      "manage.py": `import os, sys
from django.core.management import execute_from_command_line
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line(sys.argv)
`,
      "settings.py": `import os
from urllib.parse import urlparse
SECRET_KEY = os.environ["SECRET_KEY"]
INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "pottery"]
url = urlparse(os.environ["DATABASE_URL"])
DATABASES = {"default": {
    "ENGINE": "django.db.backends." + url.scheme.replace("sqlite", "sqlite3"), "NAME": url.path[1:],
    "USER": url.username, "PASSWORD": url.password, "HOST": url.hostname, "PORT": url.port}}
`,
      "pottery/__init__.py": "",
      "pottery/migrations/__init__.py": "",
      "pottery/migrations/0001_initial.py": `from django.db import migrations, models
class Migration(migrations.Migration):
    operations = [migrations.CreateModel("Kiln", [("id", models.AutoField(primary_key=True)), ("name", models.CharField(max_length=40, unique=True))], {"db_table": "kilns"})]
`,
      "pottery/migrations/0002_cone.py": `from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("pottery", "0001_initial")]
    operations = [migrations.AddField("Kiln", "cone", models.IntegerField(null=True))]
`,
    },
  },
  Knex: {
    migrate: "knex migrate:latest",
    files: {
      "package.json": "{}",
      "knexfile.js": `const connection = process.env.DATABASE_URL;
module.exports = { client: connection.startsWith("mysql") ? "mysql2" : "pg", connection };`,
      "migrations/1_kilns.js": `exports.up = (knex) => knex.schema.createTable("kilns", (table) => { table.increments(); table.string("name", 40).notNullable().unique(); });
exports.down = (knex) => knex.schema.dropTable("kilns");`,
      "migrations/2_cone.js": `exports.up = (knex) => knex.schema.alterTable("kilns", (table) => table.integer("cone"));
exports.down = async () => {};`,
    },
  },
};

test.each([
  ["Alembic", "postgres"],
  ["Alembic", "sqlite"],
  ["Alembic", "mysql"],
  ["Django", "postgres"],
  ["Django", "sqlite"],
  ["Knex", "postgres"],
  ["Knex", "mysql"],
])("%s on %s", async (name, dialect) => {
  const { migrate, files } = PROJECTS[name];
  const config = JSON.stringify({ database: { dialect, migrate, env: { SECRET_KEY: "x" } } });
  const root = createRepo({
    ...files,
    "gatewright.yaml": config,
    "contracts.md": CONTRACT,
    ".gitignore": "node_modules\n",
  });
  symlinkSync(NODE_MODULES, join(root, "node_modules"));
  const before = readdirSync(root);
  const { mismatches, unchecked, passed } = await checkContracts({
    cwd: root,
    target: "database",
    contracts: "contracts.md",
  });
  expect(unchecked).toEqual([]);
  expect(mismatches).toMatchObject([{ field: "kilns.cone nullability", evidenceKind: "observed" }]);
  expect(passed.map(({ field }) => field)).toContain("kilns.name unique");
  expect([readdirSync(root), git(root, "status", "--porcelain")]).toEqual([before, ""]);
});
