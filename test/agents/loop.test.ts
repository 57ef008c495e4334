import { existsSync } from "node:fs";
import { join } from "node:path";
import { identifyProcess } from "@gatewright/artifacts/internal";
import { describe, expect, test, vi } from "vitest";
import { WRITE_OUTPUT } from "../../libs/agents/src/test-support/jobs.js";
import { gatewrightJson } from "../support/cli.js";
import { readFile, writeFiles } from "../support/project.js";
import { buildJobsCli, createJobs as create, startJobsCli } from "./support/build-jobs-cli.js";
import { sweep } from "./support/kill-sweep.js";

const cli = await buildJobsCli();
const start = (cwd, args, env?) => startJobsCli(cli, cwd, args, env);
const waitUntil = (isTrue) => vi.waitUntil(isTrue, { timeout: 300_000 });

// An agent that never ends, with a tool in a session of its own.
const HANG = `echo $$ > agent.pid; exec "${process.execPath}" -e '
  const tool = require("node:child_process").spawn("sleep", ["600"], { detached: true });
  require("node:fs").writeFileSync("tool.pid", tool.pid + "\\n");'`;

async function waitForAgent(root) {
  await waitUntil(() => existsSync(join(root, "tool.pid")) && readFile(root, "tool.pid").endsWith("\n"));
  return ["agent.pid", "tool.pid"].map((file) => Number(readFile(root, file)));
}

describe("after SIGKILL", () => {
  // A sample. test/external/agents/kill.test.ts kills at every write.
  test.each([
    ["after", 6],
    ["before", 7],
  ])("%s a write, the same command repeats no finished call and spends no answer twice", async (when, stride) => {
    expect(await sweep(cli, { when, stride, most: 3 })).toBeGreaterThan(2);
  });

  test.each(["run", "other-run"])("the next command, in %s, first ends the agent and its tool", async (folder) => {
    const root = create({ a: HANG });
    const first = start(root, ["jobs"]);
    const pids = await waitForAgent(root);
    first.kill("SIGKILL");
    await first;
    expect(pids.map(identifyProcess)).not.toContain(null);

    writeFiles(root, { "jobs.json": JSON.stringify({ a: WRITE_OUTPUT }) });
    const { stdout, stderr } = await start(root, ["jobs", "--json"], { RUN_FOLDER: folder });
    expect(JSON.parse(stdout)).toMatchObject({ kind: "complete", dispatches: 1 });
    expect(stderr).toMatch(new RegExp(`^Ended a \\(process ${pids[0]}\\).*\na: started`));
    expect(pids.map(identifyProcess)).toEqual([null, null]);
  });

  test("a tool is ended even if the agent that started it has died too", async () => {
    const root = create({ a: HANG });
    const first = start(root, ["jobs"]);
    const [agent, tool] = await waitForAgent(root);
    await waitUntil(() => readFile(root, "run/journal.jsonl").includes('"branched"'));
    first.kill("SIGKILL");
    await first;
    process.kill(agent, "SIGKILL");
    await waitUntil(() => identifyProcess(agent) === null);
    expect(identifyProcess(tool)).not.toBeNull();

    writeFiles(root, { "jobs.json": JSON.stringify({ a: WRITE_OUTPUT }) });
    expect((await start(root, ["jobs"])).exitCode).toBe(0);
    expect(identifyProcess(tool)).toBeNull();
  });
});

describe.each(["SIGINT", "SIGTERM"])("%s", (signal) => {
  test("stops the agent and its tool, keeps what they cost, and leaves the run resumable", async () => {
    const root = create({ a: `echo '{"type":"usage","costUsd":2}'; ${HANG}` }, { limits: { failuresInARow: 1 } });
    const running = start(root, ["jobs", "--json"]);
    const pids = await waitForAgent(root);
    running.kill(signal);
    const { exitCode, stdout } = await running;
    expect({ exitCode, ...JSON.parse(stdout) }).toMatchObject({ exitCode: 2, kind: "error", code: "interrupted" });
    expect(pids.map(identifyProcess)).toEqual([null, null]);

    writeFiles(root, { "jobs.json": JSON.stringify({ a: WRITE_OUTPUT }) });
    expect((await start(root, ["jobs", "--max-cost", "1"])).stdout).toContain("$2.00 in this run");
    expect((await start(root, ["jobs", "--max-cost", "3"])).exitCode).toBe(0);
  });

  test("outside the loop, stops the child's tree and then the program", async () => {
    const root = create({ a: HANG });
    const running = start(root, ["bare"]);
    const pids = await waitForAgent(root);
    running.kill(signal);
    expect(await running).toMatchObject({ signal, stdout: "" });
    expect(pids.map(identifyProcess)).toEqual([null, null]);
  });
});

test("SIGTERM ends the wait for a rate limit", async () => {
  const root = create({ a: "exit 75" }, { limits: { rateLimitPauseSeconds: 3000 } });
  const running = start(root, ["jobs"]);
  running.stderr.on("data", (text) => String(text).includes("rate limited") && running.kill("SIGTERM"));
  expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Stopped by SIGTERM") });
});

test("a question names the command that answers it, and `stop` exits with 1", async () => {
  const root = create({ a: "exit 1" });
  const asked = await start(root, ["jobs", "--answer", "other=x", "--timeout", "5"]);
  expect(asked.exitCode).toBe(4);
  expect(asked.stdout).toMatch(/^continue +Grant as much again$/m);
  expect(asked.stdout).toMatch(/Next: jobs-cli jobs --timeout 5 --answer limit=OPTION$/);
  expect(await start(root, ["jobs", "--answer=limit=stop"])).toMatchObject({
    exitCode: 1,
    stdout: "incomplete\n\nNext: jobs-cli jobs",
  });
});

test.each(["--max-cost=0", "--max-cost=lots", "--timeout=-1", "--max-dispatches=1.5", "--agent=cursor"])(
  "%s is bad usage",
  async (flag) => {
    const { exitCode, json } = await gatewrightJson(create({}), ["run", "--prompt", "Sort it", flag]);
    expect({ exitCode, code: json.code }).toEqual({ exitCode: 2, code: "usage" });
  },
);
