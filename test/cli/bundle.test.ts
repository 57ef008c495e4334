import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { gatewright, REPO_ROOT } from "../support/cli.js";
import { createFolder } from "../support/project.js";

const ARCHITECTURE = `${REPO_ROOT}examples/toolshed/.kairos/issue-12_lend-tools/02-architecture.md`;
const PARSE = ["artifacts", "parse", ARCHITECTURE, "--json"];
const CACHE = `dist/bytecode-${process.version}-${process.platform}-${process.arch}/artifacts`;

function copyBundle() {
  const root = createFolder();
  const filter = (path) => !/^(assets|bytecode-.*)$|\.d\.ts$/.test(basename(path));
  for (const name of ["bin", "dist", "package.json"])
    cpSync(join(REPO_ROOT, name), join(root, name), { recursive: true, filter });
  return root;
}

it("gives the same answer with no bytecode, and with bytecode that V8 refuses", async () => {
  const root = copyBundle();
  const run = () => execa(process.execPath, ["bin/gatewright.js", ...PARSE], { cwd: root, stripFinalNewline: false });
  const { stdout } = await gatewright(root, PARSE);
  expect(JSON.parse(stdout).artifactKind).toBe("architecture");
  expect((await run()).stdout).toBe(stdout);

  mkdirSync(join(root, CACHE), { recursive: true });
  for (const name of readdirSync(join(root, "dist")).filter((file) => file.endsWith(".cjs"))) {
    writeFileSync(join(root, CACHE, name), "This is not bytecode. ".repeat(20));
  }
  expect((await run()).stdout).toBe(stdout);
});

it("says that it is not built, after an install from git that ran no script", async () => {
  const cwd = createFolder();
  cpSync(join(REPO_ROOT, "bin"), join(cwd, "bin"), { recursive: true });
  const { exitCode, stderr } = await execa(process.execPath, ["bin/gatewright.js", "init"], { cwd, reject: false });
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/^Error: Gatewright is not built/)]);
});

it.each([
  ["no library to print the help", ["--help"], []],
  ["no SQL engine, source parser or MCP server to parse an artifact", PARSE, ["unfilled-skeleton"]],
])("loads %s", async (_, args, wanted) => {
  const cwd = createFolder({
    "list.cjs": `const { chunks } = require(${JSON.stringify(`${REPO_ROOT}dist/load-chunks.cjs`)});
      process.on("exit", () => console.error([...chunks.keys()].join(" ")));`,
  });
  const { stderr } = await gatewright(cwd, args, { env: { NODE_OPTIONS: "--require ./list.cjs" } });
  const chunks = stderr.trim().split(" ");
  const loaded = chunks.map((name) => readFileSync(`${REPO_ROOT}dist/${name}`, "utf8")).join("");
  const marks = ["unfilled-skeleton", "pglite.wasm", "ImportCallArity", "tree-sitter.wasm", "jsonrpc"];
  expect(marks.filter((mark) => loaded.includes(mark))).toEqual(wanted);
});
