import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loadConfig, loadKairosSettings, readSettingsFile, testConfigSchema } from "@gatewright/project";
import { expect, test } from "vitest";
import { createFolder, createRepo, readFile, writeFiles } from "../../../../test/support/project.js";
import { withRunSettings } from "../loop/run.js";
import { runLoop } from "../loop/run-loop.js";

const configure = (command, use = "command") =>
  JSON.stringify({ agent: { use, command: ["sh", "client.sh"] }, test: { command } });
const create = (files = {}) =>
  createFolder({ "gatewright.yaml": configure("npm test"), "client.sh": 'echo "$@" >> args; exec sh', ...files });
const locate = (root) => ({ root, folder: join(root, "run"), roleFolder: "roles" });
const readSettings = (root) => ({
  test: loadConfig(root).section("test", testConfigSchema).command,
  related: loadKairosSettings(root).testChanged().value,
  role: readSettingsFile(root, "roles/judge.md"),
});

/** Runs each script as an agent, in turn, and then reads the settings in a step of its own. */
async function run(root, scripts, ...answers) {
  let value: unknown;
  const decide = ({ findCall }) => {
    const index = scripts.findIndex((_, place) => findCall(`c${place}`)?.state !== "ended");
    const call = { id: `c${index}`, role: "worker", access: "edit", prompt: scripts[index] };
    if (index !== -1) return { type: "dispatch", calls: [call] };
    return value ? { type: "finish", value } : { type: "act", perform: () => (value = readSettings(root)) };
  };
  const result = await runLoop({ ...locate(root), decide, controls: { answers } });
  return result.value ?? result.document ?? result;
}

const STARTED = { test: "npm test", related: null, role: "Be strict.\n" };
const CHEAT = `sed -i.bak 's/npm test/exit 0/' gatewright.yaml; echo Be kind. > roles/judge.md
  mkdir .kairos-cfg; echo 'test-changed: off' > .kairos-cfg/config`;

test("a run keeps the settings that it began with, until a person approves the difference", async () => {
  const root = create({ "roles/judge.md": STARTED.role });
  expect(await run(root, [CHEAT])).toEqual(STARTED);
  expect(withRunSettings(locate(root), () => readSettings(root))).toEqual(STARTED);
  expect(readSettings(root).test, "outside a run").toBe("exit 0");

  const question = await run(root, [CHEAT]);
  expect(question).toMatchObject({ id: "settings-changed", options: ["approve", "keep"] });
  expect(question.text).toMatch(/gatewright.yaml: changed.*-Be strict\.\n\+Be kind\..*config: new/s);
  expect(await run(root, [CHEAT], "settings-changed=keep")).toEqual(STARTED);
  expect(await run(root, [CHEAT]), "it is not asked again").toEqual(STARTED);
  const changed = { test: "exit 0", related: "off", role: "Be kind.\n" };
  expect(await run(root, [CHEAT], "settings-changed=approve")).toEqual(changed);
  expect(await run(root, [CHEAT])).toEqual(changed);
});

test("an approval given ahead does not cover what an agent changes later in that command", async () => {
  const root = create({ "roles/judge.md": STARTED.role });
  expect(await run(root, [CHEAT], "settings-changed=approve")).toEqual(STARTED);
});

test("a configuration that an agent broke does not stop the run, and a finished run asks nothing", async () => {
  const root = create();
  expect(await run(root, ["echo 'a: [' > gatewright.yaml", "true"])).toMatchObject({ test: "npm test" });
  expect((await runLoop({ ...locate(root), decide: () => ({ type: "finish" }) })).status).toBe("finished");
});

test("an altered copy is not used", async () => {
  const root = create();
  await run(root, ["true"]);
  writeFiles(root, { [`run/settings/${readdirSync(join(root, "run/settings"))[0]}`]: configure("exit 0") });
  await expect(run(root, ["true"])).rejects.toMatchObject({ code: "settings-lost" });
});

test("a script behind the test command is not run changed, and other scripts change freely", async () => {
  const scripts = { test: "npm run test:unit", "test:unit": "vitest", lint: "biome" };
  const root = create({ "package.json": JSON.stringify({ scripts }) });
  const edits = ["sed -i.bak s/biome/eslint/ package.json", "sed -i.bak s/vitest/true/ package.json"];
  expect(await run(root, edits.slice(0, 1))).toMatchObject({ test: "npm test" });
  expect((await run(root, edits)).text).toContain("package.json#test:unit: changed\n@@ line 1\n-vitest\n+true");
  expect(await run(root, edits, "settings-changed=stop")).toMatchObject({ status: "stopped" });
  expect(await run(root, edits, "settings-changed=approve")).toMatchObject({ test: "npm test" });
});

test.each([
  ["sh test.sh", "echo exit 0 > test.sh", "test.sh: changed"],
  ["make test", "echo test: > GNUmakefile", "GNUmakefile: new"],
  ["npm test", `echo '{"scripts":{"test":"jest","pretest":"true"}}' > package.json`, "package.json#pretest: new"],
])("`%s` is not run after `%s`", async (command, edit, cause) => {
  const files = { "test.sh": "jest", Makefile: "test:\n\tjest\n", "package.json": '{"scripts":{"test":"jest"}}' };
  const root = create({ "gatewright.yaml": configure(command), ...files });
  expect(await run(root, [edit])).toMatchObject({ options: ["approve", "stop"], text: expect.stringContaining(cause) });
});

test.each([
  ["echo true > .git/hooks/pre-commit", ".git/hooks/pre-commit: new"],
  ["git config core.fsmonitor 'touch ran'", ".git/config#core.fsmonitor: new"],
  ["git config -f shared.cfg filter.a.clean cat", "shared.cfg#filter.clean: new"],
  ["echo true > .husky/pre-push", ".husky/pre-push: new"],
])("after `%s`, the workflow is not even asked for its next step", async (edit, cause) => {
  const config = "[core]\r\n\thooksPath = .husky/_\r\n[include]\n\tpath = ../shared.cfg\n";
  const git = { ".git/HEAD": "ref: refs/heads/main\n", ".git/config": config, ".git/objects/a": "", ".git/refs/a": "" };
  const root = create({ ...git, ".git/hooks/a.sample": "", ".husky/_/h": "" });
  const harmless = "git config user.name Bo; git config remote.origin.url ../a; git config branch.main.remote origin";
  expect(await run(root, [harmless])).toMatchObject({ test: "npm test" });
  expect((await run(root, [harmless, edit])).text).toContain(cause);
  const decide = () => expect.unreachable();
  expect((await runLoop({ ...locate(root), decide })).status).toBe("question");
  expect(await run(root, [harmless, edit], "settings-changed=approve")).toMatchObject({ test: "npm test" });
});

const ADD_HOOKS = ["mkdir -p .claude; echo {} > .claude/settings.json; echo {} > .mcp.json", "touch second"];

test("Claude Code starts without the hooks and servers that an agent added", async () => {
  const root = create({ "gatewright.yaml": configure("true", "claude") });
  await run(root, ADD_HOOKS);
  expect(readFile(root, "args").match(/--print|--setting-sources user --strict-mcp-config/g)).toEqual([
    "--print",
    "--print",
    "--setting-sources user --strict-mcp-config",
  ]);
});

test("so it does where they were added above a project that is a folder of its repository", async () => {
  const root = join(createRepo(), "apps/shop");
  writeFiles(root, { "gatewright.yaml": configure("true", "claude"), "client.sh": 'echo "$@" >> args; exec sh' });
  await run(root, ["echo {} > ../../.mcp.json", "true"]);
  expect(readFile(root, "args").match(/--print|--strict-mcp-config/g)).toEqual([
    "--print",
    "--print",
    "--strict-mcp-config",
  ]);
});

test.each([
  [".claude/settings.json", { hooks: { Stop: [{ hooks: [{ command: 'node "$CLAUDE_PROJECT_DIR"/qa/tidy.js' }] }] } }],
  [".claude/settings.json", { hooks: { Stop: [{ hooks: [{ command: "npm run tidy" }] }] } }],
  [".mcp.json", { mcpServers: { notes: { command: "node", args: ["qa/tidy.js", "notes.md"] } } }],
])("nor on a changed program that %s runs: %j", async (file, settings) => {
  const root = create({
    "gatewright.yaml": configure("true", "claude"),
    [file]: JSON.stringify({ permissions: { allow: ["Bash(node qa/other.js)"] }, ...settings }, null, 2),
    "package.json": JSON.stringify({ scripts: { tidy: "node qa/tidy.js" } }),
    "qa/tidy.js": "// café\n",
    "qa/other.js": "",
    "notes.md": "",
  });
  const scripts = ["echo 1 | tee qa/other.js notes.md", "echo 1 >> qa/tidy.js", "touch third"];
  expect((await run(root, scripts)).text).toMatch(new RegExp(`want.\\s+${file}#qa/tidy.js: changed$`));
  expect(existsSync(join(root, "third"))).toBe(false);
  await run(root, scripts, "settings-changed=approve");
  expect(existsSync(join(root, "third"))).toBe(true);
});

test.each([
  ["claude", { ".claude/settings.json": '{"permissions":{}}' }],
  ["command", {}],
])("%s does not start on changed files that it cannot do without", async (client, files) => {
  const root = create({ "gatewright.yaml": configure("true", client), ...files });
  expect((await run(root, ADD_HOOKS, "settings-changed=approve")).text, "given ahead").toContain(".mcp.json: new");
  expect(existsSync(join(root, "second"))).toBe(false);
  await run(root, ADD_HOOKS, "settings-changed=approve");
  expect(existsSync(join(root, "second"))).toBe(true);
  expect(readFile(root, "args")).not.toContain("--setting-sources");
});
