import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { renderArtifact } from "@gatewright/artifacts";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { createProject as createKikoProject } from "../kiko/support/project.js";
import { createLibrary, FEATURE, FOLDER } from "../lead/seed-library.js";
import { CLI, GIT_ENV, gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, readFile, writeFiles } from "../support/project.js";

const feature = FEATURE;
const QUESTION = { type: "add-question", text: "Who shelves?" };
const RISK = { id: "R1", description: "Seeds go stale", impact: "high" };
const REQUIREMENTS = renderArtifact("requirements", { status: "ready", risks: [RISK] });

async function connect(root) {
  const client = new Client({ name: "test", version: "1" });
  const server = { command: process.execPath, args: [CLI, "mcp", "--root", root], env: GIT_ENV, stderr: "ignore" };
  await client.connect(new StdioClientTransport({ ...server, cwd: createFolder() }));
  onTestFinished(() => client.close());
  // From here on, the client checks each result against the schema that the server declared.
  const { tools } = await client.listTools();
  const send = (name, input, options) => client.callTool({ name, arguments: input }, undefined, options);
  const call = async (name, input = {}, options = {}) => {
    const { content, structuredContent, isError = false } = await send(name, input, { timeout: 600_000, ...options });
    const document = JSON.parse(content[0].text);
    expect(isError).toBe(document.kind === "error");
    if (!isError) expect(structuredContent).toEqual(document);
    return document;
  };
  return { tools, send, call };
}

it("gives the documents that the commands print, and takes a feature from plan to close", async () => {
  const library = createLibrary();
  const { root } = library;
  const { call } = await connect(root);
  const file = `${FOLDER}/02-architecture.md`;
  for (const [name, input, args] of [
    ["artifacts_parse", { file }, ["artifacts", "parse", file]],
    ["artifacts_validate", { paths: [".kairos"] }, ["artifacts", "validate", ".kairos"]],
    ["ledger_list", { feature, table: "constraints" }, ["ledger", "list", feature, "constraints"]],
    [
      "ledger_change",
      { feature, changes: [QUESTION], dryRun: true },
      ["ledger", "add", "3", "question", "Who shelves?", "--dry-run"],
    ],
    ["derive", { feature, gate: "plan" }, ["derive", feature, "--gate", "plan"]],
    ["lead_plan", { feature, dryRun: true }, ["lead", "plan", feature, "--dry-run"]],
    ["status", {}, ["status"]],
  ]) {
    expect(await call(name, input), name).toEqual((await gatewrightJson(root, args)).json);
  }

  expect(await call("lead_verify", { feature })).toMatchObject({ kind: "error", version: 1 });
  await call("lead_plan", { feature });
  library.report();
  library.loosenColumn();
  const progress = [];
  const failed = await call("lead_verify", { feature }, { onprogress: ({ message }) => progress.push(message) });
  expect(failed).toMatchObject({ verdict: "fix", layersToFix: ["database"] });
  expect(progress.join()).toMatch(/test/i);
  library.mendColumn();
  const findings = { constraints: [{ id: "C2", status: "Resolved", evidence: "timed by hand" }] };
  expect(await call("lead_close", { feature, findings })).toMatchObject({ kind: "close", verdict: "pass" });
  expect(library.read("ledger/constraints.md")).toMatch(/C2 .*resolved.*timed by hand/);
  expect(await call("lead_scope", { feature })).toMatchObject({ kind: "scope" });
});

it("keeps every row of calls sent side by side, and writes nothing for a misspelt input", async () => {
  const library = createLibrary({ [`${FOLDER}/01-requirements.md`]: REQUIREMENTS });
  const { call, send } = await connect(library.root);
  const misspelt = await send("ledger_change", { feature, changes: [QUESTION], dry_run: true });
  expect(misspelt).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("dry_run") }] });
  expect(library.has("ledger/open-questions.md")).toBe(false);

  const add = (text) => call("ledger_change", { feature, changes: [{ ...QUESTION, text }] });
  expect((await Promise.all(["A?", "B?", "C?"].map(add))).map(({ id }) => id)).toEqual(["Q1", "Q2", "Q3"]);
  const artifact = `${FOLDER}/01-requirements.md`;
  expect(await call("ledger_dispose", { artifact, id: "R1", choice: "mitigate" })).toMatchObject({
    rows: [{ id: "C5" }],
  });
  expect(library.read("01-requirements.md")).toContain("Mitigate now");
});

it("hands out kiko's dispatch, again until it is reported as failed", async () => {
  const root = await createKikoProject();
  const { call } = await connect(root);
  const first = await call("kiko_next");
  expect(first).toMatchObject({ kind: "dispatch", role: "implementer" });
  // The server holds no lock between calls.
  expect((await gatewrightJson(root, ["kiko", "next"])).json).toEqual(first);
  expect((await call("kiko_next", { failed: true })).manifest).not.toBe(first.manifest);
});

it("refuses every way out of the project, and follows a link that stays inside", async () => {
  const { root } = createLibrary();
  const outside = createFolder({ ".kairos/theirs/01-requirements.md": REQUIREMENTS });
  const [theirs, theirFile] = [".kairos/theirs", ".kairos/theirs/01-requirements.md"].map((path) =>
    join(outside, path),
  );
  const { call } = await connect(root);
  const refuse = async (name, input) =>
    expect(await call(name, input), `${name} ${JSON.stringify(input)}`).toMatchObject({ code: "outside-project" });
  const withLink = async (path, target, calls) => {
    symlinkSync(target, join(root, path));
    for (const [name, input] of calls) await refuse(name, input);
    rmSync(join(root, path));
  };
  const change = (name) => ["ledger_change", { feature: name, changes: [QUESTION] }];

  for (const path of [theirFile, relative(root, theirFile)]) {
    await refuse("artifacts_parse", { file: path });
    await refuse("artifacts_validate", { paths: [".kairos", path], fix: true });
    await refuse("ledger_dispose", { artifact: path, id: "R1", choice: "accept" });
    await refuse("derive", { issue: path });
    await refuse("kiko_next", { spec: path });
  }
  await refuse(...change(theirs));
  await refuse("lead_plan", { feature: theirs });
  await withLink(".kairos/issue-9_linked", theirs, [change("issue-9_linked"), change("#9"), ["status", {}]]);
  await withLink(`${FOLDER}/04-review.md`, theirFile, [
    ["artifacts_parse", { file: `${FOLDER}/04-review.md` }],
    ["artifacts_validate", { paths: ["."], fix: true }],
    ["lead_scope", { feature }],
  ]);
  await withLink(`${FOLDER}/ledger/open-questions.md`, join(outside, "not-yet.md"), [
    change(feature),
    ["ledger_dispose", { artifact: `${FOLDER}/01-requirements.md`, id: "R1", choice: "escalate" }],
  ]);
  await withLink(".kiko", outside, [["kiko_next", {}]]);
  await withLink(".kairos-cfg", outside, [["derive", {}]]);
  expect(readdirSync(outside, { recursive: true })).toHaveLength(3);
  expect(readFile(outside, ".kairos/theirs/01-requirements.md")).toBe(REQUIREMENTS);

  symlinkSync(".", join(root, FOLDER, "circle"));
  expect(await call("ledger_list", { feature, table: "constraints", status: "open" })).toMatchObject({
    rows: [{ id: "C1" }, { id: "C2" }],
  });
  const through = await call("artifacts_parse", { file: `${FOLDER}/circle/02-architecture.md` });
  expect(through.artifactKind).toBe("architecture");
});

it("ends when stdin closes, with nothing but the protocol on stdout", async () => {
  expect(await gatewright(createFolder(), ["mcp"])).toMatchObject({ exitCode: 0, stdout: "" });
});

it("a cancelled call has its tests stopped, and writes nothing", async () => {
  const { root, report } = createLibrary();
  const notes = createFolder();
  const { call } = await connect(root);
  await call("lead_plan", { feature });
  report();
  const slow = `command: echo $$ > ${notes}/pid; exec sleep 600`;
  writeFiles(root, { "gatewright.yaml": readFile(root, "gatewright.yaml").replace(/command: .*/, () => slow) });
  const before = readdirSync(join(root, FOLDER));
  const controller = new AbortController();
  const cancelled = call("lead_verify", { feature }, { signal: controller.signal }).catch(() => "cancelled");
  await vi.waitFor(() => expect(readFile(notes, "pid")).toMatch(/\n/), { timeout: 60_000 });
  controller.abort();
  expect(await cancelled).toBe("cancelled");
  // Writers take turns, so this one runs once the other has ended.
  expect(await call("lead_plan", { feature, dryRun: true })).toMatchObject({ kind: "plan" });
  expect(() => process.kill(Number(readFile(notes, "pid")), 0)).toThrow("ESRCH");
  expect(readdirSync(join(root, FOLDER))).toEqual(before);
});
