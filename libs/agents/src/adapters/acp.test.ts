import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { configureShellAgent, runJobs } from "../test-support/jobs.js";
import { isPermitted } from "./acp-permissions.js";

const AGENT = [process.execPath, fileURLToPath(new URL("../test-support/acp-agent.cjs", import.meta.url))];
const create = ({ limits, ...agent } = {}) =>
  createFolder(
    configureShellAgent({ agent: { use: "acp", command: AGENT, ...agent }, limits: { failuresInARow: 1, ...limits } }),
  );
const DONE = 'write("out/a", "");';
const cost = (amount, currency = "USD") =>
  `update(${JSON.stringify({ sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount, currency } })});`;

test("a turn: the model, permissions, words and usage, and then the same session again", async () => {
  const root = create({ model: "small" });
  const script = `update({ sessionUpdate: "tool_call", toolCallId: "1", title: "git push", kind: "execute" });
    const pushing = await ask({ toolCallId: "1" });
    const editing = await ask({ toolCallId: "2", kind: "edit", locations: [{ path: "src/a.js" }] });
    update({ sessionUpdate: "tool_call_update", toolCallId: "2", status: "completed" });
    say(pushing.optionId + " "); say(editing.optionId); ${cost(0.5)} ${DONE}
    return { stopReason: "end_turn", usage: { inputTokens: 5, outputTokens: 2, totalTokens: 107 } };`;
  const notes = [];
  const controls = { onProgress: (note) => notes.push(note) };
  const first = await runJobs(root, { a: script.replaceAll("\n", "") }, { controls });
  expect(first.history.calls).toMatchObject([
    {
      problem: undefined,
      message: "reject_once allow_once",
      edited: ["src/a.js"],
      usage: { inputTokens: 105, outputTokens: 2, costUsd: 0.5 },
    },
  ]);
  expect(notes).toContain("a: was not allowed: git push");
  expect(readFile(root, "received")).toContain('"modelId":"small"');

  const { history } = await runJobs(root, { b: `${cost(0.75)} write("out/b", "");` }, { call: { resume: "a-1" } });
  expect(history.findCall("b-1")).toMatchObject({ message: undefined, usage: { costUsd: 0.25 } });
  expect(readFile(root, "received").match(/session\/(new|load)/g)).toEqual(["session/new", "session/load"]);
});

test("a cost that is missing, or in another currency, is unknown", async () => {
  const notes = [];
  const controls = { onProgress: (note) => notes.push(note), limits: { costUsd: 1 } };
  const { history } = await runJobs(create(), { a: `${cost(3, "EUR")} ${DONE}` }, { controls });
  expect(history.usage).not.toHaveProperty("costUsd");
  expect(notes.join("\n")).toContain("reported no cost");
});

test.each([
  ["dies", 'console.error("Out of memory"); process.exit(3);', "exited with code 3: Out of memory, in the middle of"],
  ["leaves", "process.exit(0);", "exited with code 0, in the middle of its turn"],
  ["sends garbage", 'console.log("<html>"); await until("never");', 'sent a line that is no ACP message: "<html>"'],
  ["answers nonsense", "return { stop: true };", "sent an answer that breaks the protocol"],
  ["refuses", 'return { stopReason: "refusal" };', "ended its turn with the reason refusal"],
  ["fails", 'throw { code: -32603, message: "No such tool" };', "No such tool"],
])("an agent that %s is a failed dispatch", async (_, script, cause) => {
  expect((await runJobs(create(), { a: script })).document.text).toContain(cause);
});

test("a program that is not in ACP mode, or none at all, is named as the cause", async () => {
  const { document } = await runJobs(create({ command: ["echo", "Usage: tool"] }), { a: "" });
  expect(document.text).toContain('"Usage: tool". Does agent.command start it in ACP mode?');
  await expect(runJobs(create({ command: undefined }), { a: "" })).rejects.toMatchObject({
    exitCode: 3,
    hint: expect.stringContaining("[gemini, --acp]"),
  });
});

test("a missing login is no failure of the agent", async () => {
  const script = 'throw { code: -32000, message: "Log in first" };';
  await expect(runJobs(create(), { a: script })).rejects.toMatchObject({ code: "agent-bad-key" });
});

test("Ctrl-C cancels the turn, and what the agent still asks for", async () => {
  const root = create();
  const stopper = new AbortController();
  const script = `update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Waiting" }); await until("session/cancel");
    write("late", (await ask({ toolCallId: "1", kind: "think" })).outcome); return { stopReason: "cancelled" };`;
  const controls = { signal: stopper.signal, onActivity: () => stopper.abort() };
  await expect(runJobs(root, { a: script.replaceAll("\n", "") }, { controls })).rejects.toMatchObject({
    code: "interrupted",
  });
  expect(readFile(root, "late")).toBe("cancelled");
});

test("an agent that hangs is timed out", async () => {
  const { document } = await runJobs(create({ command: ["sleep", "600"], limits: { dispatchMinutes: 0.001 } }), {
    a: "",
  });
  expect(document.text).toContain("timed out");
});

describe("permissions", () => {
  const run = (command) => ({ kind: "execute", title: "ls", rawInput: { command } });
  const edit = (path) => ({ kind: "edit", locations: [{ path }] });

  // The least access that permits each, or none.
  test.each([
    ["read", { kind: "read", locations: [{ path: "src/a.js" }] }],
    ["read", edit("out/result.md")],
    ["read", run("git status")],
    ["read", run("cat a.js | head -3; npm test -- a 2>&1")],
    ["read", run("make check > report.txt")],
    ["read", { kind: "execute", title: "git diff main..HEAD" }],
    ["edit", edit("src/a.js")],
    ["edit", edit("out/other.md")],
    ["edit", { kind: "delete" }],
    ["edit", run("mkdir -p src/new && cd src && rm old.js")],
    ["commit", run("git add --all && git commit -m 'Count (a; b) > $(c)'")],
    ["commit", run(["bash", "-lc", 'git commit -m "One\n\nTwo"'])],
    ["none", edit("../outside.js")],
    ["none", edit("link/outside.js")],
    ["none", edit(".git/hooks/pre-commit")],
    ["none", { kind: "edit", locations: [{ path: "a.js" }], rawInput: { filePath: "../b.js" } }],
    ["none", { kind: "read", locations: [{ path: "../outside.js" }] }],
    ["none", run("git push")],
    ["none", run("git status && npm publish")],
    ["none", run("git status\nnpm publish")],
    ["none", run("git status & npm publish")],
    ["none", run('git log "$(npm publish)"')],
    ["none", run("git log `npm publish`")],
    ["none", run("echo a > ../b")],
    ["none", run("rm -r ~/notes")],
    ["none", run("rm -r .")],
    ["none", run("cd .. && rm notes")],
    ["none", { kind: "fetch" }],
    ["none", { title: "A tool of no kind" }],
  ])("%s: %j", (least, tool) => {
    const root = createFolder();
    symlinkSync(createFolder(), join(root, "link"));
    const allow = ["npm test *", "make check > report.txt"];
    const request = { root, repositories: [root], writable: [], output: join(root, "out/result.md"), allow };
    const levels = ["read", "edit", "commit"];
    const permitted = levels.filter((access) => isPermitted({ ...request, access }, tool));
    expect(permitted).toEqual(least === "none" ? [] : levels.slice(levels.indexOf(least)));
  });
});
