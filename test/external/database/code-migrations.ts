/** In each, the second migration leaves `cone` nullable. */
export const PROJECTS = {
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
  TypeORM: {
    migrate: "typeorm migration:run -d data-source.js",
    files: {
      "package.json": "{}",
      "data-source.js": `const url = process.env.DATABASE_URL;
module.exports = new (require("typeorm").DataSource)({ type: url.split(":")[0], url, migrations: ["migrations/*.js"] });`,
      "migrations/1_kilns.js": `const { Table } = require("typeorm");
exports.Kilns1700000000001 = class Kilns1700000000001 {
  up = (runner) => runner.createTable(new Table({ name: "kilns", columns: [
    { name: "id", type: "int", isPrimary: true }, { name: "name", type: "varchar", length: "40", isUnique: true }] }));
};`,
      "migrations/2_cone.js": `const { TableColumn } = require("typeorm");
exports.Cone1700000000002 = class Cone1700000000002 {
  up = (runner) => runner.addColumn("kilns", new TableColumn({ name: "cone", type: "int", isNullable: true }));
};`,
    },
  },
  Sequelize: {
    migrate: "sequelize-cli db:migrate",
    files: {
      "package.json": "{}",
      "config/config.js": `exports.development = { use_env_variable: "DATABASE_URL", dialect: process.env.DATABASE_URL.split(":")[0] };`,
      "migrations/1_kilns.js": `exports.up = (db, { INTEGER, STRING }) => db.createTable("kilns", {
  id: { type: INTEGER, primaryKey: true, autoIncrement: true }, name: { type: STRING(40), allowNull: false, unique: true } });`,
      "migrations/2_cone.js": `exports.up = (db, { INTEGER }) => db.addColumn("kilns", "cone", { type: INTEGER, allowNull: true });`,
    },
  },
  Rails: {
    migrate: "rake db:migrate",
    files: {
      Rakefile: `require "rails"
require "active_record/railtie"
class Pottery < Rails::Application
  config.root = __dir__
  config.eager_load = false
end
Rails.application.load_tasks
`,
      "config/environment.rb": "Rails.application.initialize!\n",
      "config/database.yml": "development:\n  adapter: postgresql\n  database: pottery_development\n",
      "db/migrate/1_kilns.rb": `class Kilns < ActiveRecord::Migration[6.1]
  def change
    create_table(:kilns, id: :integer) { |t| t.string :name, limit: 40, null: false, index: { unique: true } }
  end
end
`,
      "db/migrate/2_cone.rb": `class Cone < ActiveRecord::Migration[6.1]
  def change
    add_column :kilns, :cone, :integer, null: true
  end
end
`,
    },
  },
  Laravel: {
    migrate: "php artisan migrate --force",
    files: {
      artisan: String.raw`<?php
require "Illuminate/autoload.php";
$app = new Illuminate\Foundation\Application(__DIR__);
$app->singleton(Illuminate\Contracts\Debug\ExceptionHandler::class, Illuminate\Foundation\Exceptions\Handler::class);
exit($app->make(Illuminate\Foundation\Console\Kernel::class)->handle(
  new Symfony\Component\Console\Input\ArgvInput, new Symfony\Component\Console\Output\ConsoleOutput));
`,
      "bootstrap/cache/.gitignore": "",
      ".env.example":
        "DB_CONNECTION=mysql\nDB_HOST=127.0.0.1\nDB_PORT=3306\nDB_DATABASE=pottery\nDB_USERNAME=root\nDB_PASSWORD=\n",
      "config/app.php": String.raw`<?php return ["env" => "local", "providers" => [Illuminate\Database\DatabaseServiceProvider::class,
  Illuminate\Filesystem\FilesystemServiceProvider::class, Illuminate\Foundation\Providers\ComposerServiceProvider::class,
  Illuminate\Database\MigrationServiceProvider::class]];`,
      "config/logging.php": `<?php return ["default" => "none", "channels" => ["none" => ["driver" => "single", "path" => "php://memory"]]];`,
      // As since version 11, it reads DB_URL and not DATABASE_URL.
      "config/database.php": `<?php
$server = ["url" => env("DB_URL"), "host" => env("DB_HOST", "unset.invalid"), "port" => env("DB_PORT"), "charset" => "utf8",
  "database" => env("DB_DATABASE", "own.sqlite"), "username" => env("DB_USERNAME"), "password" => env("DB_PASSWORD")];
return ["default" => env("DB_CONNECTION", "sqlite"), "migrations" => "migrations", "connections" => [
  "sqlite" => ["driver" => "sqlite", "url" => env("DB_URL"), "database" => $server["database"]],
  "pgsql" => ["driver" => "pgsql"] + $server]];`,
      "database/migrations/2030_01_01_000000_kilns.php": String.raw`<?php
class Kilns extends Illuminate\Database\Migrations\Migration {
  public function up() {
    app("db")->getSchemaBuilder()->create("kilns", function ($table) { $table->increments("id"); $table->string("name", 40)->unique(); });
  }
}`,
      "database/migrations/2030_01_02_000000_cone.php": String.raw`<?php
class Cone extends Illuminate\Database\Migrations\Migration {
  public function up() {
    app("db")->getSchemaBuilder()->table("kilns", fn ($table) => $table->integer("cone")->nullable());
  }
}`,
    },
  },
};
