import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { initProject } from "../../packages/cli/src/index.js";
import { callGatewright, gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, createRepo, git, readFile, writeFiles } from "../support/project.js";

async function init(files, { args = [], programs = [] } = {}) {
  const root = createRepo(files);
  const PATH = createFolder(Object.fromEntries(programs.map((name) => [name, ""])));
  const { json } = await gatewrightJson(root, ["init", ...args], { env: { PATH } });
  return { root, json, config: parse(json.config), unknown: json.unknown.map(({ key }) => key) };
}

const manifest = (test, ...names) =>
  JSON.stringify({ scripts: { test }, dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

describe("init", () => {
  it("describes a Node monorepo", async () => {
    const files = {
      "package.json": `\uFEFF${manifest("vitest", "express", "react")}`,
      "apps/api/src/app.ts": "",
      "apps/api/src/app.test.ts": "",
      "apps/web/src/page.tsx": "",
      "e2e/login.ts": "",
      "prisma/schema.prisma": 'datasource db { provider = "postgresql" }',
      "prisma/migrations/001_init/migration.sql": "",
      "node_modules/x/migrations/1.sql": "",
    };
    const { root, json, config, unknown } = await init(files, { programs: ["codex"] });
    expect(config).toMatchObject({
      layers: {
        tests: ["e2e/**", "**/*.test.*"],
        backend: ["apps/api/**"],
        frontend: ["apps/web/**"],
        database: ["prisma/migrations/**", "prisma/schema.prisma"],
      },
      test: { command: expect.stringContaining("--reporter=junit"), junit: "reports/junit.xml" },
      database: { dialect: "postgres", migrations: "prisma/migrations" },
      agent: { use: "codex" },
    });
    expect(unknown).toEqual([]);
    expect(readFile(root, "gatewright.yaml")).toBe(json.config);
  });

  it("suggests database.migrate, and never sets it", async () => {
    const { json, config, unknown } = await init({
      "package.json": manifest("", "knex", "mysql2"),
      "migrations/1_a.js": "",
    });
    expect(json.config).toContain('# migrate: "npx knex migrate:latest"');
    expect(config.database).toEqual({ dialect: "mysql" });
    expect(unknown).toContain("database.migrate");
  });

  it.each(["swagger.yaml", "server/docs/swagger.json", "docs/api/openapi.v1.yml"])("offers %s", async (path) => {
    const text = path.endsWith("json") ? '{"swagger":"2.0"}' : "# Ours\r\nopenapi: 3.1.0";
    const others = { "swagger-config.json": '{"url":"/"}', "test/openapi.yaml": "openapi: 3.0.0" };
    const { config } = await initProject({ cwd: createRepo({ ...others, [path]: text }), dryRun: true });
    expect(config).toContain(`# openapi: "${path}"`);
  });

  const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
  const PYTEST = "python -m pytest --junitxml=reports/junit.xml";

  it.each([
    [
      "FastAPI and Alembic",
      empty("main.py", "shop/api.py", "tests/test_a.py", "alembic.ini", "alembic/versions/a.py", ".venv/bin/python"),
      {
        layers: { backend: ["shop/**", "*.py"], database: ["alembic/**"] },
        test: { command: `.venv/bin/${PYTEST}` },
        database: { schemaCommand: ".venv/bin/python -m alembic upgrade head --sql" },
      },
    ],
    [
      "MySQL beside another driver",
      {
        "package.json": manifest("", "pg", "mysql2"),
        "db/migrations/1.sql": "CREATE TABLE a (id int AUTO_INCREMENT);",
      },
      { database: { dialect: "mysql", migrations: "db/migrations" } },
    ],
    [
      "a dump above the migrations",
      empty("migrate/schema.sql", "migrate/migrations/1_a.sql"),
      { database: { migrations: "migrate/migrations" } },
    ],
    [
      "a migration that is named so",
      empty("db/migrations/1_a/migration.sql", "db/migrations/2_users_migration/migration.sql"),
      { database: { migrations: "db/migrations" } },
    ],
    ["uv", empty("uv.lock", "test_a.py"), { test: { command: `uv run ${PYTEST}` } }],
    [
      "Python in a subfolder",
      empty("backend/pyproject.toml", "backend/poetry.lock", "backend/tests/test_a.py"),
      { test: { command: "cd ./backend/ && poetry run python -m pytest --junitxml=../reports/junit.xml" } },
    ],
    [
      "Next.js",
      empty("app/page.tsx", "app/api/a/route.ts", "lib/db.ts"),
      { layers: { backend: ["app/**", "lib/**"], frontend: ["app/**/*.tsx"] } },
    ],
    [
      "a client in src",
      empty("src/App.vue", "src/api.ts", "server/index.ts"),
      { layers: { backend: ["server/**"], frontend: ["src/**"] } },
    ],
    [
      "Angular at the root",
      {
        "package.json": manifest("", "@angular/core", "express"),
        ...empty("src/app/a.component.ts", "src/main.ts", "backend/app.js"),
      },
      { layers: { backend: ["backend/**"], frontend: ["src/**"] } },
    ],
    [
      "Go",
      empty("go.mod", "main.go", "handlers/a.go", "handlers/a_test.go", "scripts/gen.go"),
      { layers: { backend: ["handlers/**", "*.go"] }, test: { command: "go test ./..." } },
    ],
    [
      "Express",
      empty("app.js", "routes/a.js", "eslint.config.js", "public/page.js"),
      { layers: { backend: ["routes/**", "app.js"], frontend: ["public/**"] } },
    ],
    [
      "Prisma",
      empty("src/app.ts", "prisma/schema.prisma", "prisma/seed.ts"),
      { layers: { backend: ["src/**"], database: ["prisma/schema.prisma"] } },
    ],
    [
      "Maven",
      empty("pom.xml", "mvnw", "src/main/java/A.java"),
      { layers: { backend: ["src/**"] }, test: { command: "./mvnw --batch-mode test" } },
    ],
    [
      "a full-stack package named web, beside a worker",
      {
        "packages/web/package.json": manifest("", "next", "react"),
        "packages/worker/package.json": manifest("", "express"),
        ...empty("packages/web/src/app/page.tsx", "packages/web/src/app/api/test/route.ts", "packages/worker/a.ts"),
      },
      { layers: { backend: ["packages/web/**", "packages/worker/**"], frontend: ["packages/web/**/*.tsx"] } },
    ],
    [
      "a client that only its dependencies tell, and a server named web",
      {
        "apps/console/package.json": manifest("", "vue", "hono"),
        "apps/web/package.json": manifest("", "fastify"),
        ...empty("apps/console/src/App.vue", "apps/console/src/calls.ts", "apps/web/a.ts", "apps/web/public/a.js"),
      },
      { layers: { backend: ["apps/web/**"], frontend: ["apps/console/**", "apps/web/public/**"] } },
    ],
    [
      "Go handlers in folders that are named for the client",
      empty("go.mod", "client/api.go", "web/handler.go", "web/src/main.tsx"),
      { layers: { backend: ["client/**", "web/**/*.go"], frontend: ["web/**"] } },
    ],
    [
      "pytest beside a script for the browser's tests",
      {
        "package.json": manifest("bun run --filter frontend test", "@playwright/test"),
        ...empty("pyproject.toml", "uv.lock", "backend/pyproject.toml", "backend/a.py", "backend/tests/test_a.py"),
        ...empty("frontend/a.tsx", "frontend/b.ts"),
      },
      { test: { command: "cd ./backend/ && uv run python -m pytest --junitxml=../reports/junit.xml" } },
    ],
    [
      "Gradle modules under a settings file",
      empty("settings.gradle.kts", "gradlew", "shop/build.gradle.kts", "shop/src/main/java/A.java"),
      { test: { command: "./gradlew cleanTest test", junit: "**/build/test-results/test/TEST-*.xml" } },
    ],
    ["Maven modules", empty("pom.xml", "shop/pom.xml"), { test: { junit: "**/target/surefire-reports/TEST-*.xml" } }],
    [
      "a Vitest script that already runs once",
      { "package.json": manifest("vitest --run") },
      { test: { command: "npm test -- --reporter=default --reporter=junit --outputFile.junit=reports/junit.xml" } },
    ],
    [
      "a Vitest script with a report of its own",
      { "package.json": manifest("vitest run --reporter=junit --outputFile=out/j.xml") },
      { test: { command: "npm test", junit: "out/j.xml" } },
    ],
  ])("describes a project with %s", async (_, files, config) => {
    const result = await initProject({ cwd: createFolder({ ...files, ".git/HEAD": "" }), dryRun: true });
    expect(parse(result.config)).toMatchObject(config);
  });

  it("lists what an existing file lacks, and checks all of its sections", async () => {
    const cwd = createFolder({
      "gatewright.yaml": "layers:\n  backend: [src, scr/**, /src/**, '!src/b.js']\n",
      ...empty("src/a.js", "web/a.js"),
    });
    const { detected, unknown } = await initProject({ cwd });
    expect(detected.filter(({ key }) => key.startsWith("layers"))).toEqual([
      { key: "layers.frontend", value: ["web/**"] },
    ]);
    expect(unknown.filter(({ key }) => key === "layers.backend").map(({ reason }) => reason)).toEqual([
      '"scr/**" matches no file',
      '"/src/**" matches no file',
    ]);
    writeFiles(cwd, { "gatewright.yaml": "limits:\n  dispatch: 3\n" });
    await expect(initProject({ cwd, skill: true })).rejects.toThrow(/gatewright.yaml:2: limits: .*dispatch/);
    expect(existsSync(join(cwd, ".claude"))).toBe(false);
  });

  it("writes a node:test command that really produces the report", async () => {
    const test = 'require("node:test")("adds", () => {});';
    const { root, config } = await init({ "package.json": manifest("node --test test/a.js"), "test/a.js": test });
    await execa(config.test.command, { shell: true, cwd: root });
    expect(readFile(root, config.test.junit)).toContain('<testcase name="adds"');
  });

  it.each([{ test: "node build.js && node --test a.test.js" }, { pretest: "node build.js", test: "node --test" }])(
    "keeps the steps before node:test: %o",
    async (scripts) => {
      const cwd = createFolder({
        "package.json": JSON.stringify({ scripts }),
        "build.js": 'require("fs").writeFileSync("built.json", \'"was built"\');',
        "a.test.js": 'require("node:test")(require("./built.json"), () => {});',
        ".git/HEAD": "",
      });
      const { test } = parse((await initProject({ cwd })).config);
      await execa(test.command, { shell: true, cwd });
      expect(readFile(cwd, test.junit)).toContain('<testcase name="was built"');
    },
  );

  it("says what it could not tell, and guesses none of it", async () => {
    const files = { "package.json": manifest("jest", "pg", "sqlite3"), "db/migrations/1.sql": "", "src/a.js": "" };
    const { config, unknown } = await init(files, { programs: ["claude", "codex"] });
    expect(unknown).toEqual(["layers.tests", "layers.frontend", "test.junit", "database.dialect", "agent.use"]);
    expect(config).toMatchObject({ test: { command: "npm test" }, agent: null });
    expect(config.database).toEqual({ migrations: "db/migrations" });
  });

  it.each([
    [["opencode"], { use: "acp", command: ["opencode", "acp"] }],
    [["gemini", "claude"], { use: "claude" }],
    [["gemini", "goose"], null],
  ])("chooses the agent among %j", async (programs, agent) => {
    expect((await init({ "a.js": "" }, { programs })).config.agent).toEqual(agent);
  });

  it("adds the optional files, and overwrites nothing", async () => {
    const files = { "gatewright.yaml": "# mine\n", ".claude/skills/gatewright/SKILL.md": "mine" };
    const { root, json } = await init(files, { args: ["--skill", "--lead-agent", "--issue-template", "gitlab"] });
    expect(json.files.filter(({ action }) => action === "kept").map(({ path }) => path)).toEqual(Object.keys(files));
    expect(git(root, "status", "--porcelain", "-uall").split("\n")).toEqual([
      "?? .agents/skills/gatewright/SKILL.md",
      "?? .claude/agents/implementer-lead-agent.md",
      "?? .gitlab/issue_templates/kairos.md",
    ]);
  });

  it("asks which of two histories is meant, and points to lead draft where there is code", async () => {
    const root = createRepo(empty("pg-migrations/1_a.sql", "mysql-migrations/1_a.sql", "app.js"));
    const { stdout } = await callGatewright(root, ["init"]);
    expect(stdout).toContain("choose one of mysql-migrations, pg-migrations");
    expect(stdout.trim()).toMatch(/gatewright lead draft$/);
  });

  it("shows the hook only where Claude Code is used, and the next command as npx needs it", async () => {
    const env = { PATH: createFolder(), npm_lifecycle_event: "npx", npm_lifecycle_script: '"gatewright"' };
    const { stdout } = await gatewright(createRepo(), ["init"], { env });
    expect(stdout).not.toContain("PostToolUse");
    expect(stdout).toContain("Next: npx gatewright new");
    const withClaude = await callGatewright(createRepo({ ".claude/settings.json": "{}" }), ["init"]);
    expect(withClaude.stdout).toContain("PostToolUse");
  });

  it("writes nothing in a dry run", async () => {
    const root = createRepo();
    const { stdout } = await gatewright(root, ["init", "--dry-run"]);
    expect(stdout).toContain("Would create gatewright.yaml");
    expect(existsSync(join(root, "gatewright.yaml"))).toBe(false);
  });
});
