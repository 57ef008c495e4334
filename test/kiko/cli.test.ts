import { existsSync } from "node:fs";
import { join } from "node:path";
import { DOCUMENT_SCHEMAS } from "@gatewright/kiko/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { callGatewright, gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, createRepo, git, readFile } from "../support/project.js";
import { createExample, createProject, listLabels, SLUG } from "./support/project.js";

test("check exits with 3 until setup has run", async () => {
  const root = createRepo();
  await callGatewright(root, ["kiko", "setup", "--dry-run"]);
  expect(await gatewrightJson(root, ["kiko", "check"])).toMatchObject({
    exitCode: 3,
    json: { code: "kiko-not-set-up" },
  });
  await gatewright(root, ["kiko", "setup"]);
  expect(await gatewright(root, ["kiko", "check"])).toMatchObject({ exitCode: 0, stdout: `${root}/.kiko\n` });
});

test("the example is implemented, fixed, reviewed, tested and merged", async () => {
  const root = await createExample();
  const asked = await gatewright(root, ["kiko", "run", SLUG]);
  expect(asked.exitCode).toBe(4);
  expect(asked.stderr).toMatch(/^Repository \.: main at \w{10}, no upstream$/m);
  expect(asked.stdout).toContain(`Next: gatewright kiko run ${SLUG} --answer land=OPTION`);
  expect((await callGatewright(root, ["kiko", "status"])).stdout).toMatch(
    /waiting.*issues, F1 \(important\), Fix: DONE.*clean/s,
  );

  const { exitCode, json } = await gatewrightJson(root, ["kiko", "run", SLUG, "--answer", "land=merge"]);
  expect(exitCode).toBe(0);
  expect(DOCUMENT_SCHEMAS["kiko-run"].parse(json)).toMatchObject({
    kind: "complete",
    findings: 1,
    usage: { dispatches: 3 },
  });
  expect(git(root, "log", "--format=%s%d").split("\n")).toEqual([
    "Refuse text around the parts of a duration (HEAD -> main)",
    "Parse durations",
    "Start",
  ]);
});

test("next prints a dispatch, and --failed replaces it", async () => {
  const root = await createProject();
  const { exitCode, json } = await gatewrightJson(root, ["kiko", "next", SLUG]);
  expect([exitCode, DOCUMENT_SCHEMAS["kiko-next"].parse(json).role]).toEqual([0, "implementer"]);
  const { stdout } = await gatewright(root, ["kiko", "next", SLUG, "--failed"]);
  expect(stdout).not.toContain(json.manifest);
  expect(stdout.trimEnd().split("\n").at(-1)).toBe(`Next: gatewright kiko next ${SLUG}`);
});

test("a second controller is refused, and once the first is killed its agent is ended before another starts", async () => {
  const pidFile = join(createFolder(), "pid");
  // The first agent hangs. Later ones fail if it is still there, and otherwise play the script.
  const agent = `
    if [ ! -e ${pidFile} ]; then echo $$ > ${pidFile}; exec sleep 600; fi
    if ps -o stat= -p "$(cat ${pidFile})" | grep -qv Z; then exit 1; fi
    exec node scripted-agent/agent.js`;
  const root = await createExample({
    "agent.sh": agent,
    "gatewright.yaml": "agent: { use: command, command: [sh, agent.sh] }\n",
  });
  const first = gatewright(root, ["kiko", "run"]);
  onTestFinished(() => void first.kill());
  await vi.waitUntil(() => existsSync(pidFile) && readFile("/", pidFile) !== "", { timeout: 60_000 });

  expect(await gatewrightJson(root, ["kiko", "next"])).toMatchObject({ exitCode: 2, json: { code: "locked" } });
  expect((await gatewrightJson(root, ["kiko", "status"])).json.state).toBe("running");
  first.kill("SIGKILL");
  await first;

  const resumed = await callGatewright(root, ["kiko", "run", "--answer", "land=keep"]);
  expect(resumed).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("which an earlier run left behind") });
  expect(listLabels(root).slice(0, 3)).toEqual(["Implement", "Implement", "Implementation result"]);
});
