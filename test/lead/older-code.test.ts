// The sandbox keeps the tests' database from older code. What fails for that reason says nothing about that code.
import { once } from "node:events";
import { renameSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { HAS_NAMESPACES } from "../support/sandbox.js";
import { PROVING, planLibrary, RUN_TESTS } from "./seed-library.js";

const TEST = 'import { test } from "node:test";\n';
const SUITES = {
  "skips itself": `${TEST}import { isUp } from "./db.mjs";\ntest("totals add up", { skip: !isUp }, () => {});\n`,
  "fails to load": `${TEST}import { isUp } from "./db.mjs";\nif (!isUp) throw new Error("Start it first");\ntest("totals add up", () => {});\n`,
};

async function planWithDatabase(suite, other = "") {
  const server = createServer((socket) => socket.on("error", () => {}).end()).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  return planLibrary({
    "gatewright.yaml": PROVING.replace(RUN_TESTS, "sh test/run.sh"),
    "test/run.sh": `${RUN_TESTS} test/*.test.js\n`,
    "test/db.mjs": `import { connect } from "node:net";
export const isUp = await new Promise((done) =>
  connect(process.env.DB_PORT ?? ${server.address().port}, "127.0.0.1").on("connect", () => done(true)).on("error", () => done(false)).resume());`,
    "test/totals.test.js": suite,
    "test/long.test.js": other,
    "test/browser/never.test.js": `${TEST}test("is run elsewhere", () => {});\n`,
  });
}

describe.runIf(HAS_NAMESPACES)("a test that needs a database", () => {
  test.each([
    ["skips itself", "test/*", "test/[lp]*"],
    ["skips itself", /^/, "DB_PORT=1 "],
    ["fails to load", "test/*", "test/[lp]*"],
  ])("and %s without it goes to a person when a script leaves it out", async (kind, from, to) => {
    const library = await planWithDatabase(SUITES[kind]);
    library.replace("test/run.sh", from, to);
    expect((await library.lead("verify")).needsHuman).toMatchObject([
      { found: "test/run.sh changed, and tests in test/totals.test.js were not seen to run" },
    ]);
  });

  test("and skips itself without it goes to a person when it is moved out of sight", async () => {
    const library = await planWithDatabase(SUITES["skips itself"]);
    renameSync(join(library.root, "test/totals.test.js"), join(library.root, "test/browser/totals.test.js"));
    expect((await library.lead("verify")).needsHuman).toMatchObject([{ file: "test/browser/totals.test.js" }]);
  });

  test("and skips itself without it goes to a person when the work points it elsewhere", async () => {
    const library = await planWithDatabase(SUITES["skips itself"]);
    library.replace("test/db.mjs", "process.env.DB_PORT", "1");
    expect((await library.lead("verify")).needsHuman).toMatchObject([{ rule: "tests-excluded" }]);
  });

  test.each(Object.keys(SUITES))("and %s without it raises no alarm while it runs", async (kind) => {
    const library = await planWithDatabase(
      SUITES[kind],
      `${TEST}test("is slow", { skip: !process.env.SLOW }, () => {});\n`,
    );
    library.replace("test/run.sh", /$/, "# no change\n");
    const { needsHuman, unchecked } = await library.lead("verify");
    expect(needsHuman).toEqual([]);
    expect(unchecked.map(({ reason }) => reason).join()).toContain("tests in test/long.test.js were not seen");
  });
});
