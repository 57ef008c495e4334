import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { runAgent } from "../calls/run-agent.js";
import { inspectRun } from "../loop/inspect-run.js";
import { configureShellAgent, runJobs } from "../test-support/jobs.js";
import { claudeAdapter } from "./claude.js";

/** A stand-in for the client, which runs its prompt as a shell script. */
const create = (use) => createFolder(configureShellAgent({ agent: { use, command: ["sh", "-c", "exec sh", "--"] } }));
const print = (event) => `cat <<'END'\n${JSON.stringify(event)}\nEND\n`;
const claudeResult = (fields) => print({ type: "result", subtype: "success", is_error: false, ...fields });
const claudeError = (result, status) => claudeResult({ is_error: true, result, api_error_status: status });
const codexError = (message) => print({ type: "turn.failed", error: { message } });

test.each([
  ["codex", codexError("Your workspace is out of credits. Add credits to continue.")],
  ["codex", codexError("unexpected status 429: You exceeded your current quota, please check your plan.")],
  ["codex", codexError("You hit your spend cap set by the owner of your workspace.")],
  ["codex", codexError("To use Codex with your ChatGPT plan, upgrade to Plus: https://chatgpt.com/explore/plus.")],
  ["codex", codexError("Quota exceeded. Check your plan and billing details.")],
  ["claude", claudeError("API Error: 400 You have reached your specified API usage limits.", 400)],
  ["claude", claudeError("API Error: 400 You have reached your specified workspace API usage limits.", 400)],
  ["codex", codexError("Billing hard limit has been reached")],
  ["claude", claudeError("Credit balance is too low", 400)],
  ["claude", claudeError("You've hit your monthly spend limit", 429)],
])("a billing stop of %s ends the command with a hint, and spends no dispatch: %s", async (use, script) => {
  const root = create(use);
  await expect(runJobs(root, { a: `${script}exit 1` })).rejects.toMatchObject({
    code: "agent-quota",
    hint: expect.stringContaining("Add credit"),
  });
  expect(inspectRun({ root, folder: join(root, "run") }).history.usage.dispatches).toBe(0);
});

test("a Claude Code that is too old is named as such", async () => {
  const script = `echo "error: unknown option '--permission-prompts'" >&2; exit 1`;
  await expect(runJobs(create("claude"), { a: script })).rejects.toMatchObject({
    code: "agent-too-old",
    message: expect.stringContaining("2.1.259"),
    exitCode: 3,
  });
});

test("Claude Code's tokens include those of its subagents", async () => {
  const modelUsage = {
    main: { inputTokens: 10, outputTokens: 1, cacheReadInputTokens: 200, cacheCreationInputTokens: 3000 },
    helper: { inputTokens: 40_000, outputTokens: 20 },
  };
  const result = claudeResult({ usage: { input_tokens: 10, output_tokens: 1 }, modelUsage });
  const { history } = await runJobs(create("claude"), { a: `${result}touch out/a` });
  expect(history.usage).toMatchObject({ inputTokens: 43_210, outputTokens: 21 });
});

test("a client that stays after its final report is ended, and has not failed", async () => {
  const report = await runAgent({
    adapter: { ...claudeAdapter, prepare: () => ({ args: [] }) },
    command: ["sh"],
    request: { root: createFolder() },
    input: `${claudeResult({ result: "Done." })}exec sleep 600`,
    signal: new AbortController().signal,
    findGraceMs: () => 1,
    onSpent() {},
  });
  expect(report.process).toMatchObject({ outcome: "exited", exitCode: 0 });
});

test("a secret that an agent says reaches neither its log, nor the journal, nor the terminal", async () => {
  vi.stubEnv("KILN_API_TOKEN", "made-up-97531");
  const root = create("claude");
  const said = print({ type: "assistant", message: { content: [{ text: "It is made-up-97531." }] } });
  const shown = [];
  await runJobs(root, { a: `${said}touch out/a` }, { controls: { onActivity: (_, text) => shown.push(text) } });
  for (const text of [shown[0], readFile(root, "run/logs/a-1.log"), readFile(root, "run/journal.jsonl")]) {
    expect(text).toContain("It is ***.");
  }
  vi.unstubAllEnvs();
});
