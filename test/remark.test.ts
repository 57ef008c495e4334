// The built plugin in the programs that people run it in, set up as the manual says.
import { mkdirSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-jsonrpc/node.js";
import { alter, placeSamples, SAMPLES } from "../packages/artifacts/src/test-support/samples.js";
import { listBlocks } from "./docs/pages.js";
import { REPO_ROOT } from "./support/cli.js";
import { createFolder, readFile } from "./support/project.js";

const PAGE = readFile(REPO_ROOT, "docs/editors.md");
const LEDGER = ".kairos/f/ledger/constraints.md";
const BAD_LEDGER = alter("ledger/constraints.md", "PERFORMANCE", "PERFORMENCE");

// remark-language-server 3 is one call of unified-language-server, with these settings.
const SERVER = `
import { remark } from "remark";
import { createUnifiedLanguageServer } from "unified-language-server";
createUnifiedLanguageServer({
  configurationSection: "remark", defaultProcessor: remark, ignoreName: ".remarkignore", packageField: "remarkConfig",
  pluginPrefix: "remark", processorName: "remark", processorSpecifier: "remark", rcName: ".remarkrc",
});`;

function createProject(files) {
  const root = createFolder({ ".remarkrc.json": listBlocks(PAGE, "json")[0], ...files });
  mkdirSync(`${root}/node_modules`);
  symlinkSync(REPO_ROOT, `${root}/node_modules/gatewright`);
  for (const name of ["remark", "remark-frontmatter", "remark-gfm", "unified-language-server"]) {
    symlinkSync(`${REPO_ROOT}test/node_modules/${name}`, `${root}/node_modules/${name}`);
  }
  return root;
}

it("remark-cli reports a bad ledger row, and nothing else", async () => {
  const cwd = createProject({ ...placeSamples(".kairos/f"), [LEDGER]: BAD_LEDGER, "README.md": "# Shed\n\n```\n" });
  const args = [`${REPO_ROOT}test/node_modules/remark-cli/cli.js`, ".kairos", "README.md", "--quiet", "--no-color"];
  const { exitCode, stderr } = await execa(process.execPath, args, { cwd, reject: false });
  expect(stderr.match(/^.* error .*/gm)).toEqual([
    expect.stringMatching(/^7:37-7:48 +error +Category is "PERFORMENCE".* invalid-value +gatewright$/),
  ]);
  expect(stderr).toContain(LEDGER);
  expect(stderr).not.toContain("README");
  expect(exitCode).toBe(1);
});

it("the language server underlines an unsaved slip, and its quick fix mends it", async () => {
  const cwd = createProject({ [LEDGER]: SAMPLES["ledger/constraints.md"], "server.mjs": SERVER });
  const server = execa(process.execPath, ["server.mjs", "--stdio"], { cwd, reject: false, buffer: false });
  const editor = createMessageConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    editor.dispose();
    server.kill();
  });
  editor.listen();
  const notify = (method, params) =>
    new Promise((resolve) => {
      editor.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => resolve(diagnostics));
      editor.sendNotification(method, params);
    });
  await editor.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(cwd).href, capabilities: {} });

  const uri = pathToFileURL(`${cwd}/${LEDGER}`).href;
  const diagnostics = await notify("textDocument/didOpen", {
    textDocument: { uri, languageId: "markdown", version: 1, text: BAD_LEDGER },
  });
  const range = { start: { line: 6, character: 36 }, end: { line: 6, character: 47 } };
  expect(diagnostics).toMatchObject([{ range, severity: 1, code: "invalid-value", source: "gatewright" }]);

  const request = { textDocument: { uri }, range, context: { diagnostics } };
  const [{ edit }] = await editor.sendRequest("textDocument/codeAction", request);
  expect(edit.changes[uri]).toEqual([{ range, newText: "PERFORMANCE" }]);
  const contentChanges = [{ text: BAD_LEDGER.replace("PERFORMENCE", edit.changes[uri][0].newText) }];
  expect(await notify("textDocument/didChange", { textDocument: { uri, version: 2 }, contentChanges })).toEqual([]);
});

it("the manual's program prints what it says", async () => {
  const [code] = listBlocks(PAGE, "js");
  const { stdout } = await execa(process.execPath, ["example.mjs"], { cwd: createProject({ "example.mjs": code }) });
  expect(stdout).toBe(/^\/\/ → (.+)/m.exec(code)[1]);
});
