import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { gatewright } from "../support/cli.js";
import { gatewrightKilledAt } from "../support/kill.js";
import { createFolder, readFile } from "../support/project.js";
import { CONFIG, createLibrary, FEATURE, FOLDER, planLibrary, QUICK, RUN_TESTS } from "./seed-library.js";

/** Kills the step after each of its writes in turn, runs it again, and expects the files of an undisturbed run. */
async function sweep(library, step, ...flags) {
  const folder = join(library.root, FOLDER);
  const start = createFolder();
  cpSync(folder, start, { recursive: true });
  const expected = { report: await library.lead(step, ...flags), files: library.files() };
  for (let write = 1; ; write += 1) {
    rmSync(folder, { recursive: true });
    cpSync(start, folder, { recursive: true });
    const { killed } = await gatewrightKilledAt(write, library.root, ["lead", step, FEATURE, ...flags], {
      only: /(\.md|\.jsonl)$/,
    });
    const { verdict, mismatches } = await library.lead(step, ...flags);
    expect({ verdict, mismatches }, `write ${write}`).toEqual({
      verdict: expected.report.verdict,
      mismatches: expected.report.mismatches,
    });
    expect(library.files(), `write ${write}`).toEqual(expected.files);
    if (!killed) return expect(write).toBeGreaterThan(2);
  }
}

test("plan, killed at any write", () => sweep(createLibrary(), "plan"));

test("verify with a decision, killed at any write", async () => {
  const library = await planLibrary(QUICK);
  library.replace("migrations/001_packets.up.sql", "variety text", "variety blob");
  library.report({ backend: { status: "partial" } });
  await library.lead("verify");
  library.touch("src/shelf.js");
  await sweep(library, "verify", "--decision", "X1: use integer instead of text");
});

test("close, killed at any write", async () => {
  const library = await planLibrary(QUICK);
  library.touch("src/shelf.js");
  await sweep(library, "close");
});

test("a second step is refused while one runs, and after a kill its test run is ended", async () => {
  const wait = "if [ ! -e go ]; then echo $$ > waiting; sleep 600; fi";
  const library = await planLibrary({
    "gatewright.yaml": CONFIG.replace(
      RUN_TESTS,
      JSON.stringify(`${wait}; ${RUN_TESTS}`).replace("$$", () => "$$$$"),
    ),
  });
  const first = gatewright(library.root, ["lead", "verify", FEATURE]);
  await vi.waitUntil(() => existsSync(join(library.root, "waiting")) && readFile(library.root, "waiting") !== "", {
    timeout: 500_000,
  });
  expect(await library.lead("scope")).toMatchObject({ exitCode: 2, code: "locked" });

  first.kill("SIGKILL");
  await first;
  library.write({ go: "" });
  expect(await gatewright(library.root, ["lead", "verify", FEATURE])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('Ended "tests"'),
  });
});
