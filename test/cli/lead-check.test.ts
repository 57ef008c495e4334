import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { identifyProcess, isRunning } from "@gatewright/artifacts/internal";
import { describe, expect, it, vi } from "vitest";
import { copyToolshed, FEATURE } from "../../scripts/copy-toolshed.js";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, git, readFile } from "../support/project.js";

const ARCHITECTURE = `.kairos/${FEATURE}/02-architecture.md`;
const SEEDS = `## Data Model

### \`seeds\`

| Column | Type | Constraints | FK |
|---|---|---|---|
| id | integer | PK | — |
| grams | integer | CHECK (grams < 500), weighed "dry" | — |

## API Contracts

### \`GET /seeds\`
`;

const createSeedBank = (limit, files) =>
  createFolder({
    "gatewright.yaml": "database: { dialect: sqlite }",
    "docs/design.md": SEEDS,
    "migrations/1.sql": `CREATE TABLE seeds (\n id integer PRIMARY KEY,\n grams integer CHECK (grams < ${limit})\n);`,
    ...files,
  });
const command = (target, ...flags) => ["lead", "check", target, "--contracts", "docs/design.md", ...flags];

describe("lead check", () => {
  it("finds the example's three drifts, proves every point once they are mended, and writes nothing", async () => {
    const root = join(createFolder(), "toolshed");
    copyToolshed(root);
    const args = ["lead", "check", "all", "--contracts", ARCHITECTURE];
    const drifted = await gatewrightJson(root, args);
    expect(drifted.exitCode).toBe(1);
    expect(drifted.json.mismatches).toMatchObject([
      { layer: "database", field: "loans.due_on nullability", file: "migrations/002_loans.up.sql", line: 9 },
      { layer: "backend", field: "POST /api/loans/{id}/return", file: "src/loans/routes.js" },
      { layer: "frontend", field: "GET /api/loans", file: "web/api.js" },
    ]);
    expect(git(root, "status", "--porcelain", "--ignored", "--", ":!node_modules")).toBe("");

    git(root, "apply", "mend-drifts.patch");
    const { exitCode, json } = await gatewrightJson(root, [...args, "--strict"]);
    expect([exitCode, json.result, json.unchecked]).toEqual([0, "pass", []]);
    expect(json.passed.find(({ field }) => field.endsWith("request.days")).evidence).toContain("days = 15");
  });

  it("passes with an unchecked point, unless it is strict", async () => {
    const root = createSeedBank(500);
    const lenient = await gatewright(root, ["lead", "check", "database", "--contracts", "-"], { input: SEEDS });
    expect([lenient.exitCode, lenient.stdout]).toEqual([0, expect.stringContaining("0 mismatches, 1 unchecked")]);
    const strict = await gatewrightJson(root, command("database", "--strict"));
    expect([strict.exitCode, strict.json.result]).toEqual([1, "unproven"]);
  });

  it("fails when it could check nothing, also in the JUnit report", async () => {
    const { exitCode, stdout } = await gatewright(createSeedBank(500), command("api", "--format", "junit"));
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/<failure message=".*Nothing could be checked/)]);
  });

  it.each([
    ["{ backend: src/** }", "all", []],
    ["{ backend: src/** }", "frontend", ["frontend"]],
    ["{ backend: src/**, frontend: web/** }", "all", ["frontend"]],
  ])("with the layers %s, %s leaves unchecked: %j", async (layers, target, expected) => {
    const root = createFolder({
      "gatewright.yaml": `layers: ${layers}`,
      "docs/design.md": "## API Contracts\n\n### `GET /seeds`\n",
      "src/app.js": 'import express from "express";\nexpress().get("/seeds", (_, res) => res.json([])).listen(80);',
    });
    const { json } = await gatewrightJson(root, command(target));
    expect(json.unchecked.map(({ layer }) => layer)).toEqual(expected);
  });

  it("fails when a promised layer has no code at all", async () => {
    const { exitCode, json } = await gatewrightJson(createSeedBank(500), command("all"));
    expect([exitCode, json.result, json.unproven]).toEqual([1, "unproven", ["the backend layer"]]);
  });

  it("puts what GitHub would not show into the step's summary, as text and without secrets", async () => {
    const columns = Array.from({ length: 12 }, (_, index) => `| c${index} | <b>hush&hush99 | — | — |\n`).join("");
    const root = createSeedBank(500, { "docs/design.md": SEEDS.replace("| grams", `${columns}| grams`) });
    const env = { GITHUB_STEP_SUMMARY: join(root, "summary.md"), SEEDS_TOKEN: "hush&hush99" };
    const { stdout } = await gatewright(root, command("database", "--format", "github"), { env });
    expect(stdout.split("\n")[9]).toMatch(/^::error .*summary and the log for the other 3\.$/);
    const summary = readFile(root, "summary.md");
    expect(summary.match(/^\| error .*\\<b\\>/gm)).toHaveLength(12);
    const junit = await gatewright(root, command("database", "--format", "junit"), { env });
    expect(stdout + summary + junit.stdout).not.toContain("hush99");
  });

  it("annotates the line for GitHub, counting from the repository's root", async () => {
    const root = createSeedBank(900);
    const env = { GITHUB_WORKSPACE: dirname(root) };
    const { exitCode, stdout } = await gatewright(root, command("database", "--format", "github"), { env });
    expect(exitCode).toBe(1);
    expect(stdout.trimEnd().split("\n")).toEqual([
      expect.stringMatching(/^::error file=gatewright-\w+\/migrations\/1.sql,line=3,.*::seeds.grams check: expected/),
      expect.stringMatching(/^::notice .*::seeds.grams constraint/),
      expect.stringContaining("1 mismatch, 1 unchecked"),
    ]);
  });

  it("prints a JUnit case for each point, with the contract's text escaped", async () => {
    const { stdout } = await gatewright(createSeedBank(900), command("database", "--format", "junit"));
    expect(stdout).toContain(`tests="${stdout.match(/<testcase /g).length}" failures="1" errors="0" skipped="1"`);
    expect(stdout).toMatch(/line="3"><failure message="expected CHECK \(grams &lt; 500\)/);
    expect(stdout).toContain("weighed &quot;dry&quot;");
  });

  it.each([
    ["a table that may be misread", SEEDS.replace("| PK |", "| PK | a | b |"), "docs/design.md:7"],
    ["another kind of artifact", "---\nphase: code-review\n---\n# Review\n", "states no contracts"],
    ["an empty file", "", "docs/design.md:1"],
  ])("refuses %s", async (_, text, message) => {
    const { exitCode, json } = await gatewrightJson(createSeedBank(500, { "docs/design.md": text }), command("all"));
    expect([exitCode, json.kind, json.message]).toEqual([2, "error", expect.stringContaining(message)]);
  });

  it("stops the app on Ctrl-C", async () => {
    const notes = createFolder();
    const root = createSeedBank(500, {
      "gatewright.yaml": `database: { dialect: sqlite }\napi: { start: node app.cjs }\nsandbox: { use: if-possible, allow: [${notes}] }`,
      "app.cjs": `const fs = require("node:fs");
        require("node:http").createServer(() => { fs.writeFileSync("${notes}/next", String(process.pid)); fs.renameSync("${notes}/next", "${notes}/pid"); })
          .listen(process.env.PORT, "127.0.0.1");`,
    });
    const run = gatewright(root, command("api"));
    await vi.waitUntil(() => existsSync(join(notes, "pid")), { timeout: 60_000 });
    const app = identifyProcess(Number(readFile(notes, "pid")));
    expect(isRunning(app)).toBe(true);
    run.kill("SIGINT");
    await run;
    await vi.waitUntil(() => !isRunning(app), { timeout: 60_000 });
  });
});
