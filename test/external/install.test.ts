// Installs the committed HEAD in each supported way, outside the checkout. Needs the npm registry.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { copyToolshed, FEATURE } from "../../scripts/copy-toolshed.js";
import { GIT_ENV, REPO_ROOT } from "../support/cli.js";
import { createFolder, git, readFile, writeFiles } from "../support/project.js";

const scratch = mkdtempSync(join(tmpdir(), "gatewright-install-"));
const origin = join(scratch, "origin");
const gitUrl = `git+file://${origin}`;
const tarballs = join(scratch, "tarballs");

// A user's shell has neither our tools on its PATH nor the variables of the npm script that runs this test.
const outside = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cafile))/i.test(name));
const PATH = process.env.PATH.split(":").filter((folder) => !folder.startsWith(REPO_ROOT));
const env = { ...Object.fromEntries(outside), ...GIT_ENV, PATH: PATH.join(":") };
const run = (cwd, [program, ...args], options) => execa(program, args, { cwd, env, extendEnv: false, ...options });

beforeAll(async () => {
  await run(scratch, ["git", "clone", "--quiet", REPO_ROOT, origin]);
  await run(REPO_ROOT, [
    "npm",
    "run",
    "pnpm",
    "--",
    "-r",
    "--filter=./{packages,libs}/*",
    "pack",
    "--pack-destination",
    tarballs,
  ]);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function install(...specs) {
  const folder = createFolder({ "package.json": '{ "private": true, "type": "module" }' });
  await run(folder, ["npm", "install", "--no-audit", "--no-fund", ...specs]);
  return folder;
}

const findTarballs = (pattern) =>
  readdirSync(tarballs)
    .filter((name) => pattern.test(name))
    .map((name) => join(tarballs, name));

async function expectMainJob(command) {
  const cwd = createFolder();
  copyToolshed(cwd);
  const step = async (...args) =>
    JSON.parse((await run(cwd, [...command, ...args, "--json"], { reject: false })).stdout);

  expect(await step("derive", FEATURE, "--issue", "issue.md")).toMatchObject({ effort: "medium" });
  expect(await step("lead", "plan", FEATURE)).toMatchObject({ status: "pending_approval" });
  const drifted = await step("lead", "verify", FEATURE);
  expect(drifted.layersToFix.toSorted()).toEqual(["backend", "database", "frontend"]);
  git(cwd, "apply", "mend-drifts.patch");
  expect(await step("lead", "verify", FEATURE)).toMatchObject({ verdict: "pass" });
  expect(await step("lead", "close", FEATURE)).toMatchObject({ verdict: "pass" });
  expect(existsSync(join(cwd, ".kairos", FEATURE, "03-implementation.md"))).toBe(true);
}

/** Each of these reads a file that is not JavaScript: a grammar, the SQLite engine, a template, a role prompt. */
async function expectAssets(command) {
  const cwd = createFolder({
    "gatewright.yaml":
      "database: { dialect: sqlite, migrations: migrations }\nagent: { use: command, command: [tee, prompt.txt] }\n",
    "issue.md": "# List notes\n",
    "migrations/1_notes.sql": "CREATE TABLE notes (id integer PRIMARY KEY);",
    "app.py": 'from flask import Flask\napp = Flask(__name__)\n@app.get("/notes")\ndef notes():\n    return {}\n',
    "03-contracts.md": [
      "## CONTRACT 2: API CONTRACT\n\n### `GET /notes`\n\n## CONTRACT 3: DATABASE CONTRACT\n\n### `notes`\n",
      "| Column | Type | Constraints | FK |\n|---|---|---|---|\n| id | integer | PK | — |\n",
    ].join("\n"),
  });
  const gatewright = async (...args) => JSON.parse((await run(cwd, [...command, ...args, "--json"])).stdout);
  const { passed } = await gatewright("lead", "check", "all", "--contracts", "03-contracts.md");
  expect(passed.map(({ field }) => field)).toEqual(expect.arrayContaining(["GET /notes", "notes.id"]));
  expect((await gatewright("init", "--skill")).files).toContainEqual(expect.objectContaining({ action: "created" }));

  cpSync(join(REPO_ROOT, "examples/durations/.kiko/docs"), join(cwd, ".kiko/docs"), { recursive: true });
  git(cwd, "init", "--quiet");
  await gatewright("kiko", "setup");
  const [spec] = readdirSync(join(cwd, ".kiko/docs"));
  git(cwd, "add", "--all");
  expect(await gatewright("kiko", "next", spec, "--answer", "dirty-tree=commit")).toMatchObject({ kind: "dispatch" });

  const answers = ["--answer", "gitignore=add", "--answer", "areas=all areas"];
  await run(cwd, [...command, "run", "--issue", "issue.md", ...answers], { reject: false });
  const role = readFile(REPO_ROOT, "packages/orchestrator/roles/impact-assessment-agent.md");
  expect(readFile(cwd, "prompt.txt")).toContain(role.trim());
}

async function expectTypedImport(folder, prefix, others = []) {
  writeFiles(folder, {
    "use.ts": `import { parseArtifact } from "${prefix}/artifacts";
${others.map((name) => `import * as ${name} from "${prefix}/${name}";`).join("\n")}
const table = "# Constraints\\n\\n| ID | Constraint | Source | Status |\\n|---|---|---|---|\\n| C1 | Fast | pm | open |\\n";
const { data } = parseArtifact(table, { kind: "constraints" });
const text: string | undefined = data.rows[0]?.text;
// @ts-expect-error: the types are real, not \`any\`
const wrong: number | undefined = data.rows[0]?.text;
console.log(text, [${others.join(", ")}].every((library: object) => Object.keys(library).length > 0));
`,
  });
  const types = ["--typeRoots", `${REPO_ROOT}tools/node_modules/@types`, "--types", "node"];
  await run(folder, [
    `${REPO_ROOT}packages/cli/node_modules/.bin/tsc`,
    "--strict",
    "--module",
    "nodenext",
    ...types,
    "use.ts",
  ]);
  expect((await run(folder, ["node", "use.js"])).stdout).toBe("Fast true");
  const required = await run(folder, ["node", "-p", `typeof require("${prefix}/artifacts").parseArtifact`]);
  expect(required.stdout).toBe("function");
}

const LIBRARIES = ["ledger", "derive", "lead", "kiko", "orchestrator"];
const npx = (folder, bin = "gatewright") => ["npx", "--prefix", folder, "--no", bin];

describe("installing", { timeout: 1_200_000 }, () => {
  it("from the git URL", async () => {
    const folder = await install(gitUrl);
    await expectMainJob(npx(folder));
    await expectAssets(npx(folder));
    await expectTypedImport(folder, "gatewright", LIBRARIES);
  });

  it("with npx, from the git URL", async () => {
    await expectMainJob(["npx", "--yes", gitUrl]);
  });

  it("globally, from the git URL", async () => {
    const prefix = createFolder();
    await run(prefix, ["npm", "install", "--global", "--prefix", prefix, gitUrl]);
    await expectAssets([join(prefix, "bin/gatewright")]);
  });

  it("the root's tarball", async () => {
    const packed = createFolder();
    await run(origin, ["npm", "pack", "--pack-destination", packed]);
    expect(git(origin, "status", "--porcelain")).toBe("");
    const folder = await install(join(packed, readdirSync(packed)[0]));
    await expectMainJob(npx(folder));
    await expectTypedImport(folder, "gatewright", LIBRARIES);
  });

  it("the packages' own tarballs", async () => {
    const folder = await install(...findTarballs(/./));
    await expectMainJob(npx(folder));
    await expectAssets(npx(folder));
    await expectTypedImport(folder, "@gatewright", LIBRARIES);
    expect((await run(folder, [...npx(folder, "gatewright-ledger"), "add", "--help"])).stdout).toContain(
      "gatewright-ledger add",
    );
  });

  it("@gatewright/artifacts alone, with no SQL engine and no grammar", async () => {
    const folder = await install(...findTarballs(/^gatewright-(artifacts|command|secrets)-/));
    await expectTypedImport(folder, "@gatewright");
    const installed = readdirSync(join(folder, "node_modules"), { recursive: true });
    expect(installed.filter((path) => /\.wasm$|pglite|sql\.js\/|tree-sitter|@babel/.test(path))).toEqual([]);
  });
});
