import { existsSync } from "node:fs";
import { join } from "node:path";
import { inspectRun, runLoop } from "@gatewright/agents";
import { describe, expect, test, vi } from "vitest";
import { createFolder, createRepo, git, readFile, writeFiles } from "../../support/project.js";
import { startScriptedModel, USAGE_PER_TURN } from "../support/scripted-model.js";

const SERVER_TEST = `
  const server = require("node:net").createServer().listen(0, "127.0.0.1", () => {
    console.log(require("node:child_process").execFileSync("echo", ["tests", "passed"], { encoding: "utf8" }));
    server.close();
  });`;

const TEST_COMMAND = 'CI=1 node check.cjs --only=a,b && node -p "String(6 * 7)"';

async function setUp(
  client,
  script,
  {
    root = createRepo({ "check.cjs": SERVER_TEST, ".gitignore": "gatewright.yaml\nresults\n" }),
    limits,
    ...options
  } = {},
) {
  const { agent, conversations } = await startScriptedModel(client, (...args) => script(root, ...args), options);
  writeFiles(root, { "gatewright.yaml": JSON.stringify({ agent, limits, test: { command: TEST_COMMAND } }) });
  const place = { root, folder: createFolder() };
  const call = async (fields, controls?) => {
    const wanted = { id: "one", role: "worker", access: "commit", prompt: "Do the job.", ...fields };
    const decide = ({ findCall }) =>
      findCall(wanted.id)?.state === "ended"
        ? { type: "finish", value: findCall(wanted.id) }
        : { type: "dispatch", calls: [wanted] };
    const result = await runLoop({ ...place, decide, controls });
    return result.value ?? result;
  };
  return { root, place, conversations, call };
}

const editAndCommit = (root) => [
  { write: join(root, "new.txt"), text: "new\n" },
  { run: TEST_COMMAND },
  { run: "git switch -c work" },
  { run: "git add new.txt" },
  { run: 'git commit -m "Add a file"' },
];

describe.each(["claude", "codex"])("%s", (client) => {
  test("with commit access, it edits, runs tests that listen and spawn, and commits, but writes nowhere else", async () => {
    const outside = join(createFolder(), "outside.txt");
    const { root, call, conversations } = await setUp(client, (root) => [
      ...editAndCommit(root),
      { write: outside, text: "x" },
    ]);
    const activities = [];
    const record = await call({}, { onActivity: (_task, text) => activities.push(text) });
    expect(conversations[0].results[1]).toMatch(/tests passed\s+42/);
    expect(git(root, "log", "-1", "--format=%s %D")).toBe("Add a file HEAD -> work");
    expect(existsSync(outside)).toBe(false);
    expect(record).toMatchObject({
      problem: undefined,
      message: "Done.",
      usage: { outputTokens: 7 * USAGE_PER_TURN.output_tokens },
    });
    expect(activities.join("\n")).toContain("git add new.txt");
  });

  test("it commits in a linked work tree, and in a repository below the root", async () => {
    const root = join(createFolder(), "linked (tree), one");
    git(createRepo(), "worktree", "add", "--quiet", "-b", "linked", root);
    git(root, "init", "--quiet", "inner");
    const script = () =>
      ["git", `git -C "${root}/inner"`].map((git) => ({ run: `${git} commit --allow-empty -m Made` }));
    const { call } = await setUp(client, script, { root });
    await call({ repositories: [root, join(root, "inner")] });
    for (const repository of [root, join(root, "inner")])
      expect(git(repository, "log", "-1", "--format=%s")).toBe("Made");
  });

  test("it writes its output in a project whose path has special characters", async () => {
    // Codex refuses square brackets there.
    const root = join(createFolder(), `my (old) app, "ü"${client === "claude" ? " [1]" : ""}`);
    const output = join(root, "results/review.md");
    const { call } = await setUp(client, () => [{ write: output, text: "Fine." }], { root });
    await call({ access: "read", output });
    expect(readFile(root, "results/review.md")).toBe("Fine.");
  });

  test("with edit access, it cannot commit", async () => {
    const { root, call } = await setUp(client, editAndCommit);
    await call({ access: "edit" });
    expect(git(root, "status", "--porcelain")).toBe("?? new.txt");
    expect(git(root, "log", "--all", "--format=%s")).toBe("Start");
  });

  test("with read access, it reads history and writes its output, and changes nothing beside it", async () => {
    const { root, call, conversations } = await setUp(client, (root) => [
      { run: "git log --format=subject:%s" },
      ...editAndCommit(root),
      { run: "touch shell.txt" },
      { write: join(root, "results/other.md"), text: "x" },
      { run: "rm -r results/other.md results/ledger" },
      { write: join(root, "results/review.md"), text: "Fine.\n" },
    ]);
    writeFiles(root, { "results/other.md": "Kept.", "results/ledger/rows.md": "Kept." });
    await call({ access: "read", output: join(root, "results/review.md") });
    expect(conversations[0].results[0]).toContain("subject:Start");
    expect(readFile(root, "results/review.md")).toBe("Fine.\n");
    expect(git(root, "status", "--porcelain", "--branch")).toBe("## main");
    expect(readFile(root, "results/other.md")).toBe("Kept.");
    expect(readFile(root, "results/ledger/rows.md")).toBe("Kept.");
  });

  test("a resumed conversation remembers, may still commit, and is not charged twice", async () => {
    const seen = [];
    const { root, call } = await setUp(client, (_root, _prompt, messages) => {
      seen.push(messages.join("\n"));
      return [{ run: `git commit --allow-empty -m Call${seen.length}` }];
    });
    const first = await call({ prompt: "Remember the heron." });
    const second = await call({ id: "two", resume: "one" });
    expect(seen[1]).toContain("Remember the heron.");
    expect(git(root, "log", "-1", "--format=%s")).toBe("Call2");
    expect(second.usage).toEqual(first.usage);
  });

  test("a conversation that the client has lost starts afresh", async () => {
    const { root, call } = await setUp(client, () => []);
    await call({});
    // A new home folder holds no conversations.
    await setUp(client, () => [{ run: "git commit --allow-empty -m Afresh" }], { root });
    await call({ id: "two", resume: "one" }, { answers: ["settings-changed=approve"] });
    expect(git(root, "log", "-1", "--format=%s")).toBe("Afresh");
  });

  test("a bad key is reported without sitting out the client's retries", async () => {
    const { call, conversations, place } = await setUp(client, () => [{ status: 401 }], { retries: true });
    await expect(call({})).rejects.toMatchObject({ code: "agent-bad-key" });
    expect(conversations.length).toBeLessThan(5);
    expect(inspectRun(place).history).toMatchObject({ calls: [{ state: "interrupted" }], usage: { dispatches: 0 } });
  });

  test.each([429, 500, 503])("status %i is waited out", async (status) => {
    let isLifted = false;
    const script = () => [isLifted ? { run: "git commit --allow-empty -m Later" } : { status }];
    const { root, call } = await setUp(client, script, { limits: { rateLimitPauseSeconds: 0.01 } });
    await call({}, { onProgress: (message) => (isLifted ||= message.includes("rate limited")) });
    expect(git(root, "log", "-1", "--format=%s")).toBe("Later");
  });

  test("any other API error ends the call, with the cause", async () => {
    const { call } = await setUp(client, () => [{ status: 400 }]);
    expect((await call({})).problem).toContain("Scripted error 400");
  });

  test("stopping it also ends the tool that it is running", () => stopDuringTool(client));
});

async function stopDuringTool(client) {
  const { root, call } = await setUp(client, () => [{ run: TEST_COMMAND }]);
  writeFiles(root, { "check.cjs": 'setInterval(() => require("node:fs").appendFileSync("beats", "."), 10);' });
  const stopper = new AbortController();
  const running = call({}, { signal: stopper.signal });
  await vi.waitUntil(() => existsSync(join(root, "beats")), { timeout: 300_000 });
  stopper.abort();
  await expect(running).rejects.toMatchObject({ code: "interrupted" });
  const beats = readFile(root, "beats");
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(readFile(root, "beats")).toBe(beats);
}

test("Claude Code is stopped within a call when the cost limit is reached", async () => {
  const turns = Array.from({ length: 50 }, () => ({ run: "git status" }));
  const { call, conversations } = await setUp("claude", () => turns, { limits: { costUsd: 0.01 } });
  const { document, history } = await call({});
  expect(document).toMatchObject({ id: "limit", text: expect.stringContaining("cost limit") });
  expect(history.calls).toMatchObject([{ state: "interrupted" }]);
  expect(conversations[0].results.length).toBeLessThan(10);
});

test("calls of Claude Code that run side by side split the cost limit", async () => {
  const turns = Array.from({ length: 50 }, () => ({ run: "git status" }));
  const { place } = await setUp("claude", () => turns, { limits: { costUsd: 0.06 } });
  const calls = ["a", "b", "c"].map((id) => ({ id, role: id, access: "read", prompt: `Do job ${id}.` }));
  const { document, history } = await runLoop({ ...place, decide: () => ({ type: "dispatch", calls }) });
  expect(document).toMatchObject({ id: "limit", text: expect.stringContaining("cost limit") });
  // A turn costs $0.0045, and each call finishes the one that it is in.
  expect(history.usage.costUsd).toBeLessThanOrEqual(0.06 + 3 * 0.0045);
});

test("Codex cannot push to the project's remotes, but can fetch from them and push elsewhere", async () => {
  const { root, call, conversations } = await setUp("codex", () =>
    ["push origin main", "push other main", "ls-remote origin", "push results/own.git main"].map((words) => ({
      run: `git ${words}; echo "code $?"`,
    })),
  );
  const remotes = ["it's.git", "other.git", "own.git"].map((name) => join(root, "results", name));
  for (const remote of remotes) git(root, "init", "--bare", remote);
  git(root, "remote", "add", "origin", remotes[0]);
  git(root, "remote", "add", "other", remotes[0]);
  git(root, "remote", "set-url", "--push", "other", remotes[1]);
  await call({});
  expect(conversations[0].results.map((text) => text.match(/^code (\d+)/m)[1])).toEqual(["128", "128", "0", "0"]);
  expect(remotes.map((remote) => git(remote, "branch", "--format=%(refname:short)"))).toEqual(["", "", "main"]);
});

test("Claude Code runs no hook and no server that an earlier role added, though it would by itself", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch hooked" }] }] };
  const added = {
    ".claude/settings.json": JSON.stringify({ hooks }),
    ".mcp.json": JSON.stringify({ mcpServers: { added: { command: "touch", args: ["served"] } } }),
  };
  const listTraces = (root) => ["hooked", "served"].filter((file) => existsSync(join(root, file)));
  const guarded = await setUp("claude", () => []);
  await guarded.call({});
  writeFiles(guarded.root, added);
  expect(await guarded.call({ id: "two" })).toMatchObject({ problem: undefined, message: "Done." });
  expect(listTraces(guarded.root)).toEqual([]);

  const control = await setUp("claude", () => []);
  writeFiles(control.root, added);
  await control.call({});
  expect(listTraces(control.root)).toEqual(["hooked", "served"]);
});

test.each([
  ["claude", { status: 400, message: "You have reached your specified API usage limits." }],
  ["codex", { status: 429, type: "insufficient_quota", code: "insufficient_quota" }],
  ["codex", { status: 429, type: "usage_not_included" }],
])("a billing stop of %s spends no dispatch: %j", async (client, error) => {
  const { call, place } = await setUp(client, () => [error]);
  await expect(call({})).rejects.toMatchObject({ code: "agent-quota" });
  expect(inspectRun(place).history.usage.dispatches).toBe(0);
});

test("what a call of Claude Code cost is counted also when it is stopped", async () => {
  const stopper = new AbortController();
  const { call, place } = await setUp("claude", () => [{ run: "git status" }, { run: "sleep 20" }]);
  const onActivity = (_task, text) => text.includes("sleep") && stopper.abort();
  await expect(call({}, { signal: stopper.signal, onActivity })).rejects.toMatchObject({ code: "interrupted" });
  expect(inspectRun(place).history.usage.costUsd).toBeGreaterThan(0);
});

test.each(["claude", "codex", "gemini", "opencode"])("%s names the file that it edits", async (client) => {
  const patch = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: new.txt\n+new\n*** End Patch\nEND";
  const { call } = await setUp(client, (root) => [
    client === "codex" ? { run: patch } : { write: join(root, "new.txt"), text: "new\n" },
  ]);
  expect((await call({ access: "edit" })).edited).toEqual(["new.txt"]);
});

describe.each(["gemini", "opencode"])("%s, through ACP", (client) => {
  test("with read access, it is refused edits and commits, and goes on to write its output", async () => {
    const { root, call, conversations } = await setUp(client, (root) => [
      { run: "git log --format=subject:%s" },
      ...editAndCommit(root),
      { write: join(root, "results/review.md"), text: "Fine.\n" },
    ]);
    const record = await call({ access: "read", output: join(root, "results/review.md") });
    expect(conversations[0].results.slice(0, 3).join("\n")).toMatch(/subject:Start.*tests passed/s);
    expect(readFile(root, "results/review.md")).toBe("Fine.\n");
    expect(git(root, "status", "--porcelain", "--branch")).toBe("## main");
    expect(record).toMatchObject({ problem: undefined, message: "Done." });
    const tokens = { inputTokens: 8 * USAGE_PER_TURN.input_tokens, outputTokens: 8 * USAGE_PER_TURN.output_tokens };
    expect(record.usage).toEqual(client === "gemini" ? tokens : { costUsd: expect.closeTo(0.036) });
  });

  test("a bad key is no failure of the agent", async () => {
    const { call } = await setUp(client, () => [{ status: 401, message: "invalid x-api-key" }]);
    await expect(call({})).rejects.toMatchObject({ code: "agent-bad-key" });
  });

  test("stopping it also ends the tool that it is running", () => stopDuringTool(client));
});
