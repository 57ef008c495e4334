// Migrations that are code, applied by their own runners.
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkContracts } from "../../../packages/lead/src/index.js";
import { createRepo, git, writeFiles } from "../../support/project.js";
import { PROJECTS } from "./code-migrations.js";
import { NODE_MODULES, putMysqlOnPath, putToolsOnPath } from "./tools.js";

putToolsOnPath();

const CONTRACT = `## DATABASE CONTRACT

### \`kilns\`

| Column | Type | Constraints | FK |
|---|---|---|---|
| id | integer | PK | — |
| name | varchar(40) | NOT NULL, unique | — |
| cone | integer | NOT NULL | — |
`;

function createProject(name, dialect, files = PROJECTS[name].files) {
  const config = JSON.stringify({
    database: { dialect, migrate: PROJECTS[name].migrate, env: { SECRET_KEY: "x" } },
    sandbox: { use: "if-possible" },
  });
  const root = createRepo({
    ...files,
    "gatewright.yaml": config,
    "contracts.md": CONTRACT,
    ".gitignore": "node_modules\n",
  });
  symlinkSync(NODE_MODULES, join(root, "node_modules"));
  return root;
}

const check = (cwd, since) => checkContracts({ cwd, target: "database", contracts: "contracts.md", since });

test.each([
  ["Alembic", "postgres"],
  ["Alembic", "sqlite"],
  ["Alembic", "mysql"],
  ["Django", "postgres"],
  ["Django", "sqlite"],
  ["Knex", "postgres"],
  ["Knex", "mysql"],
  ["TypeORM", "postgres"],
  ["TypeORM", "mysql"],
  ["Sequelize", "postgres"],
  ["Sequelize", "mysql"],
  ["Rails", "postgres"],
  ["Rails", "sqlite"],
  ["Laravel", "postgres"],
  ["Laravel", "sqlite"],
  ["Alembic", "MySQL itself"],
  ["Knex", "MySQL itself"],
])("%s on %s", async (name, server) => {
  const dialect = server.replace("MySQL itself", "mysql");
  if (dialect !== server) onTestFinished(putMysqlOnPath());
  const root = createProject(name, dialect);
  const before = readdirSync(root);
  const { mismatches, unchecked, passed } = await check(root);
  // Laravel gives SQLite no lengths.
  expect(unchecked.filter(({ reason }) => !reason.includes("enforces no length"))).toEqual([]);
  expect(mismatches).toMatchObject([{ field: "kilns.cone nullability", evidenceKind: "observed" }]);
  expect(passed.map(({ field }) => field)).toContain("kilns.name unique");
  expect([readdirSync(root), git(root, "status", "--porcelain")]).toEqual([before, ""]);
});

test.each([
  ["Alembic", "sa.Integer)", "sa.Integer, nullable=False)", "mismatches"],
  // It fills the rows, and then drops the default.
  ["Django", "null=True", "default=6", "passed"],
  ["Knex", '("cone")', '("cone").notNullable()', "mismatches"],
  ["TypeORM", "isNullable: true", "isNullable: false", "mismatches"],
  ["Sequelize", "allowNull: true", "allowNull: false", "mismatches"],
  ["Rails", "null: true", "null: false", "mismatches"],
  ["Laravel", "->nullable()", "", "mismatches"],
])("a branch's NOT NULL column is tried on a table with a row, with %s", async (name, from, to, outcome) => {
  const all = Object.entries(PROJECTS[name].files);
  const [path, text] = all.find(([file]) => file.includes("_cone."));
  const root = createProject(name, "postgres", Object.fromEntries(all.filter(([file]) => file !== path)));
  writeFiles(root, { [path]: text.replace(from, to) });
  const report = await check(root, "HEAD");
  expect(report.unchecked).toEqual([]);
  expect(report[outcome].filter(({ rule }) => rule === "required-column")).toHaveLength(1);
  expect(report.mismatches.filter(({ rule }) => rule !== "required-column")).toEqual([]);
});

test("an old migration that the branch edits never reaches a database in use", async () => {
  const [root, path] = [createProject("Knex", "postgres"), "migrations/2_cone.js"];
  writeFiles(root, { [path]: PROJECTS.Knex.files[path].replace('("cone")', '("cone").notNullable()') });
  expect((await check(root, "HEAD")).mismatches).toMatchObject([
    { rule: "migration-edited", file: path, found: expect.stringContaining("lacks kilns.cone integer NOT NULL") },
  ]);
});
