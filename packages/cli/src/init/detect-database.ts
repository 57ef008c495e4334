import { posix } from "node:path";
import { type Dialect, guessDialect } from "@gatewright/tables/internal";
import { spellPythonCommand } from "./python-command.js";
import type { RepoView } from "./repo-view.js";

export interface DatabaseSetup {
  /** The folder of SQL migrations. */
  migrations: string | null;
  prisma: string | null;
  schemaCommand: string | null;
  /** A command to suggest. It runs the project's code, so only a person sets it. */
  migrate: string | null;
  dialect: Dialect | null;
  /** The folders of SQL migrations, also when there are several. */
  sqlFolders: string[];
  /** The folders of migrations that are written in code. */
  codeFolders: string[];
}

// `7_users_migration/` is one migration, and no folder of them.
const SQL_MIGRATION = /^((?:.*\/)?(?:(?:(?![vm]?\d)\w+[-_])?migrations?|migrate|drizzle))\/.*\.sql$/i;
const CODE_MIGRATION = /^((?:.*\/)?(?:migrations?|migrate|alembic))\/.*\.(?:[cm]?[jt]s|py|rb|php|go|cs)$/i;
const VERSIONED = /\/[vmb]?\d|\/(up|migration)\.sql$/i;
const SAMPLE = /(^|\/)(tests?|fixtures|testdata|examples?)\//;
const MANIFEST =
  /(^|\/)(schema\.prisma|go\.mod|pom\.xml|build\.gradle(\.kts)?|pyproject\.toml|requirements.*\.txt|Cargo\.toml|Gemfile|composer\.json|settings\.py)$/;
const DRIVERS = {
  postgres: /postgres|psycopg|asyncpg|pglite|\bpgx\b|lib\/pq|^pg(-promise)?$|^gem ["']pg["']/im,
  sqlite: /sqlite|libsql/i,
  mysql: /mysql|mariadb|trilogy|@planetscale\/database/i,
};

export function detectDatabase(repo: RepoView): DatabaseSetup {
  const files = repo.files.filter((file) => !SAMPLE.test(file));
  const listFolders = (pattern: RegExp, rest = /./): string[] => {
    const found = files.map((file) => ({ file, folder: pattern.exec(file)?.[1] }));
    return [
      ...new Set(found.flatMap(({ file, folder }) => (folder && rest.test(file.slice(folder.length)) ? folder : []))),
    ];
  };
  const sqlFolders = listFolders(SQL_MIGRATION);
  // A folder whose only SQL is a dump, such as schema.sql, is no rival to one with a history.
  const histories = listFolders(SQL_MIGRATION, VERSIONED);
  const candidates = histories.length > 0 ? histories : sqlFolders;
  const evidence = [...repo.dependencies, ...files.filter((file) => MANIFEST.test(file)).map(repo.read)].join("\n");
  return {
    migrations: pickOnly(candidates),
    prisma: pickOnly(files.filter((file) => posix.basename(file) === "schema.prisma")),
    schemaCommand: sqlFolders.length === 0 ? findSchemaCommand(repo) : null,
    migrate: sqlFolders.length === 0 ? suggestMigrate(repo) : null,
    dialect: (candidates.length === 1 ? readDialect(repo, candidates.join()) : null) ?? matchDriver(evidence),
    sqlFolders,
    codeFolders: listFolders(CODE_MIGRATION).filter((folder) => !sqlFolders.includes(folder)),
  };
}

export function listDatabasePaths({ sqlFolders, codeFolders, prisma }: DatabaseSetup): string[] {
  return [...[...sqlFolders, ...codeFolders].map((folder) => `${folder}/**`), ...(prisma === null ? [] : [prisma])];
}

/** A project may have the drivers of several databases. Its migrations are for one. */
function readDialect(repo: RepoView, folder: string): Dialect | null {
  const record = repo.read(`${folder}/migration_lock.toml`) + repo.read(`${folder}/meta/_journal.json`);
  const recorded = /(?:^provider =|"dialect":)\s*"(\w+)"/m.exec(record)?.[1];
  const files = repo.files.filter((file) => file.startsWith(`${folder}/`));
  return matchDriver(recorded ?? "") ?? guessDialect(folder, files, repo.read);
}

function matchDriver(text: string): Dialect | null {
  return pickOnly((Object.keys(DRIVERS) as Dialect[]).filter((dialect) => DRIVERS[dialect].test(text)));
}

function suggestMigrate(repo: RepoView): string | null {
  if (repo.has(/^alembic\.ini$/)) return spellPythonCommand(repo, "alembic upgrade head");
  if (repo.has(/^manage\.py$/)) return spellPythonCommand(repo, "manage migrate");
  if (repo.has(/^bin\/rails$/)) return "bin/rails db:migrate";
  if (repo.has(/^artisan$/)) return "php artisan migrate --force";
  if (repo.dependencies.has("knex")) return "npx knex migrate:latest";
  if (repo.dependencies.has("sequelize-cli")) return "npx sequelize-cli db:migrate";
  const dataSource = repo.files.find((file) => /(^|\/)data-?source\.[jt]s$/i.test(file)) ?? "src/data-source.ts";
  const typeorm = dataSource.endsWith(".ts") ? "typeorm-ts-node-commonjs" : "typeorm";
  return repo.dependencies.has("typeorm") ? `npx ${typeorm} migration:run -d ${dataSource}` : null;
}

function findSchemaCommand(repo: RepoView): string | null {
  if (repo.has(/^alembic\.ini$/)) return spellPythonCommand(repo, "alembic upgrade head --sql");
  return repo.has(/^db\/structure\.sql$/) ? "cat db/structure.sql" : null;
}

function pickOnly<T>(candidates: T[]): T | null {
  return candidates.length === 1 ? (candidates[0] ?? null) : null;
}
