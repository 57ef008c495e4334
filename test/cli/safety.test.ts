import { existsSync } from "node:fs";
import { join } from "node:path";
import { identifyProcess } from "@gatewright/artifacts/internal";
import { expect, it, vi } from "vitest";
import { callGatewright, gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, createRepo, readFile, writeFiles } from "../support/project.js";

const DESIGN = "## API Contracts\n\n### `GET /pegs`\n\n**Response `200`**\n\nNo body.\n";
const WAIT = { timeout: 60_000 };

it("neither the app nor its copy outlives a check that is killed", async () => {
  const notes = createFolder();
  const root = createRepo({
    "design.md": DESIGN,
    "gatewright.yaml": `sandbox: { use: if-possible, allow: [${notes}] }\ndatabase: { dialect: sqlite }\napi:\n  start: trap '' TERM; sleep 600 & echo "$! $PWD" > ${notes}/app; wait`,
  });
  const check = gatewright(root, ["lead", "check", "api", "--contracts", "design.md"]);
  await vi.waitFor(() => expect(readFile(notes, "app")).toMatch(/\n/), WAIT);
  const [pid, copy] = readFile(notes, "app").trim().split(" ");
  expect([identifyProcess(Number(pid)) !== null, existsSync(join(copy, "design.md"))]).toEqual([true, true]);
  check.kill("SIGKILL");
  await vi.waitFor(() => expect([identifyProcess(Number(pid)), existsSync(copy)]).toEqual([null, false]), WAIT);
});

it("a ledger row's control codes and credentials reach neither text nor JSON, and its file keeps them", async () => {
  const root = createRepo({ ".kairos/pegs/notes.txt": "" });
  await gatewrightJson(root, ["ledger", "add", "pegs", "question", "Which?"]);
  const file = ".kairos/pegs/ledger/open-questions.md";
  const row = "\x1b[8mhid\x1b[0m \x1b]0;title\x07\x9b2J\u202e at postgres://app:pa55word@db.invalid";
  const text = readFile(root, file).replace("Which?", row);
  writeFiles(root, { [file]: text });
  for (const flags of [[], ["--json"]]) {
    const { stdout } = await callGatewright(root, ["ledger", "list", "pegs", "questions", ...flags]);
    expect(stdout).toContain("postgres://app:***@db.invalid");
    expect(stdout).toMatch(/^[\n -~—]*$/);
  }
  const parsed = await gatewrightJson(root, ["artifacts", "parse", file]);
  expect(parsed.stdout).toContain("pa55word");
  await gatewrightJson(root, ["artifacts", "write", file], { input: parsed.stdout });
  expect(readFile(root, file)).toBe(text);
});
