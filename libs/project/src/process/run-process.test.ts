import { existsSync } from "node:fs";
import { join } from "node:path";
import { identifyProcess, runCancellable } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { expect, test } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { endSurvivors } from "./children.js";
import { runProcess, startProcess } from "./run-process.js";

// Prints the pid of a child that has its own session and ignores SIGTERM.
const STUBBORN_TREE = `
  const child = require("node:child_process").spawn("sh", ["-c", "trap '' TERM; echo $$; exec sleep 600"], { detached: true });
  child.stdout.pipe(process.stdout);`;

test("passes input and environment, and reports lines, tails, the log and the exit code", async () => {
  const cwd = createFolder();
  const lines = [];
  const result = await runProcess({
    command: 'cat; printf "$WORD" >&2; exit 3',
    cwd,
    env: { WORD: "oops" },
    input: "één\r\n\nlast",
    logFile: join(cwd, "logs/a.log"),
    onLine: (line, stream) => stream === "stdout" && lines.push(line),
  });
  expect(result).toMatchObject({ outcome: "exited", exitCode: 3, stdout: "één\r\n\nlast", stderr: "oops" });
  expect(lines).toEqual(["één", "", "last"]);
  expect(readFile(cwd, "logs/a.log")).toBe(result.output);
});

test("no shell reads an argument list", async () => {
  const { stdout } = await runProcess({ command: ["printf", "%s|", "$HOME; x", "*"], cwd: createFolder() });
  expect(stdout).toBe("$HOME; x|*|");
});

test("keeps only the end of long output", async () => {
  const { stdout } = await runProcess({ command: "seq 100000", cwd: createFolder(), tailCharacters: 13 });
  expect(stdout).toBe("99999\n100000\n");
});

test("a missing program is told apart from one that fails", async () => {
  await expect(runProcess({ command: ["no-such-program"], cwd: createFolder() })).rejects.toMatchObject({
    code: "program-not-found",
  });
});

test("a time-out ends the command", async () => {
  const result = await runProcess({ command: "sleep 600", cwd: createFolder(), timeoutMs: 20 });
  expect(result.outcome).toBe("timed-out");
});

test("an abort ends a descendant that has its own session and ignores SIGTERM", async () => {
  const controller = new AbortController();
  const result = await runProcess({
    command: [process.execPath, "-e", STUBBORN_TREE],
    cwd: createFolder(),
    signal: controller.signal,
    graceMs: 50,
    onLine: () => controller.abort(),
  });
  expect(result.outcome).toBe("stopped");
  expect(Number(result.stdout)).toBeGreaterThan(0);
  expect(identifyProcess(Number(result.stdout))).toBeNull();
});

test("a background job does not outlive its command", async () => {
  const result = await runProcess({ command: "sleep 600 & echo $!", cwd: createFolder() });
  expect(result).toMatchObject({ outcome: "exited", exitCode: 0 });
  expect(identifyProcess(Number(result.stdout))).toBeNull();
});

test("a child that cannot be recorded never begins", async () => {
  const cwd = createFolder({ file: "" });
  await expect(runProcess({ command: "touch ran", cwd, journalFolder: join(cwd, "file/run") })).rejects.toThrow();
  await runProcess({ command: "sleep 0.1", cwd });
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("the children of a process that still runs are not survivors", async () => {
  const cwd = createFolder();
  const server = await startProcess({ command: "sleep 600", cwd, journalFolder: cwd });
  expect(await endSurvivors(cwd)).toEqual([]);
  expect(identifyProcess(server.pid)).not.toBeNull();
  expect((await server.stop()).outcome).toBe("stopped");
  expect(identifyProcess(server.pid)).toBeNull();
});

test("secrets are masked in lines, tails and the log, also from an env file and across chunks", async () => {
  const cwd = createFolder({ ".env": "KILN_TOKEN=made-up-1234" });
  const lines = [];
  const options = { command: "printf made-up; sleep 0.05; echo -1234", cwd, logFile: join(cwd, "log") };
  const { stdout, output } = await runProcess({ ...options, onLine: (line) => lines.push(line) });
  expect([stdout, output, lines]).toEqual(["***\n", "***\n", ["***"]]);
  expect(await runProcess({ ...options, stdoutIsData: true })).toMatchObject({ stdout: "made-up-1234\n", output });
  expect(readFile(cwd, "log")).toBe("***\n***\n");
});

test("a journal holds no known secret", async () => {
  const cwd = createFolder();
  await runProcess({ command: "true made-up-5678", cwd, env: { KILN_KEY: "made-up-5678" }, journalFolder: cwd });
  expect(readFile(cwd, "journal.jsonl")).toContain('"label":"true ***"');
});

test("cancelled work has its child stopped, and can write nothing more", async () => {
  const cwd = createFolder();
  const controller = new AbortController();
  const pids = [];
  const onLine = (line) => pids.push(Number(line)) && controller.abort();
  await runCancellable(controller.signal, async () => {
    const run = runProcess({ command: "echo $$; exec sleep 600", cwd, journalFolder: cwd, onLine });
    await expect(run).rejects.toMatchObject({ code: "cancelled" });
    expect(() => writeFileAtomically(join(cwd, "report"), "")).toThrow("cancelled");
  });
  expect([pids.map(identifyProcess), existsSync(join(cwd, "report"))]).toEqual([[null], false]);
});
