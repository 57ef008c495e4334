import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll } from "../support/project.js";
import { CONFIG, FOLDER, MIGRATION, planLibrary, QUICK } from "./seed-library.js";

test("once one layer has reported, a partial, missing or unreadable report is a mismatch", async () => {
  const library = await planLibrary(QUICK);
  library.report({ backend: { status: "partial" } });
  rmSync(join(library.root, FOLDER, "03-layer-database.md"));
  library.write({ [`${FOLDER}/03-layer-tests.md`]: "" });
  expect((await library.lead("verify")).mismatches.map(({ layer, found }) => [layer, found])).toEqual([
    ["tests", "the report cannot be read"],
    ["backend", "status: partial"],
    ["database", "the report is missing"],
  ]);
  library.report({ backend: { status: "partial" } });
  expect(await library.lead("verify", "--decision", "X2: accept")).toMatchObject({ verdict: "pass", round: 1 });
  await library.lead("close");
  expect(library.read("03-implementation.md")).toMatch(/name: tests.*Complete.*\n.*name: backend.*partial, accepted/);
});

test("a layer that lists another's file is a mismatch", async () => {
  const library = await planLibrary(QUICK);
  library.report({ backend: { files: ["src/app.js", `./${MIGRATION}`] } });
  expect((await library.lead("verify")).mismatches).toMatchObject([{ layer: "backend", file: MIGRATION }]);
});

test("a change that nobody owns goes to a person, committed or not, and accepting it records the exception", async () => {
  const library = await planLibrary({ "gatewright.yaml": `${CONFIG}  prepare: echo built > build.txt\n` });
  library.write({ Dockerfile: "FROM scratch\n", "web/page.js": "" });
  commitAll(library.root, "Sneak");
  library.report({ backend: { files: ["Dockerfile"] } });
  const { needsHuman } = await library.lead("verify");
  expect(needsHuman).toMatchObject([
    { id: "H1", file: "Dockerfile" },
    { id: "H2", found: expect.stringContaining("frontend, which is out of scope") },
  ]);

  rmSync(join(library.root, "web/page.js"));
  expect(await library.lead("verify", "--decision", "H1: accept", "--decision", "H2: fixed by hand")).toMatchObject({
    verdict: "pass",
  });
  expect(library.read("03-contracts.md")).toMatch(/File Ownership Overrides.*Dockerfile.*backend/s);
});

test("requests are routed to the owner, given one, or escalated, and end when the file changes", async () => {
  const library = await planLibrary(QUICK);
  const manifest = ["`package.json`", "add a driver", "it is needed"];
  library.report({
    backend: {
      requests: [
        [MIGRATION, "add an index", "speed"],
        manifest,
        ["web/page.js", "show it", "new"],
        ["../secret.txt", "edit", "why not"],
      ],
    },
    database: { requests: [manifest] },
  });
  const first = await library.lead("verify");
  expect(first.routedRequests.map(({ from, path, owner }) => [from, path, owner])).toEqual([
    ["backend", MIGRATION, "database"],
    ["backend", "package.json", "backend"],
    ["backend", "web/page.js", "frontend"],
    ["backend", "../secret.txt", null],
    ["database", "package.json", "backend"],
  ]);
  expect(first.fixTasks[0]).toMatchObject({ layer: "database", text: expect.stringContaining("requested by backend") });
  expect(first.needsHuman.map(({ id }) => id)).toEqual(["H1", "H2"]);
  expect(library.read("03-contracts.md").match(/package\.json.*backend/g)).toHaveLength(1);
  await library.expectValidFiles();

  expect(await library.lead("verify", "--decision", "accept")).toMatchObject({
    verdict: "fix",
    layersToFix: ["backend", "database"],
  });
  library.touch(MIGRATION);
  library.touch("package.json");
  expect(await library.lead("verify")).toMatchObject({ verdict: "pass", routedRequests: [] });
});

test("nothing that a report says is lost, however it is written", async () => {
  const library = await planLibrary(QUICK);
  library.report({
    backend: {
      files: ["src/app.js` (new), `src/shelf.js"],
      requests: [
        ["`package.json`, `migrations/002.sql:1` (new)", "add it", "speed"],
        ["—", "a seed script", "for the tests"],
      ],
      clarifications: [
        ["the 409", "the code only"],
        ["the 409", "no message"],
      ],
    },
  });
  library.replace(`${FOLDER}/03-layer-backend.md`, /$/, "\nIds are opaque.\n");
  library.replace(`${FOLDER}/03-layer-database.md`, /\| Path \| Needed.*\n.*/, "- `src/app.js`: use the index");
  library.replace(
    `${FOLDER}/03-layer-tests.md`,
    /\| Path \| Needed.*/s,
    "- No requests.\n\n## Clarifications\n\n- Order is free.\n",
  );
  library.touch("gatewright.yaml");
  const report = await library.lead("verify");
  expect(report).toMatchObject({
    mismatches: [{ layer: "database", found: "the report cannot be read" }],
    needsHuman: [{ expected: "a seed script: for the tests" }],
    routedRequests: [
      { path: "package.json", owner: "backend" },
      { path: "migrations/002.sql", owner: "database" },
      { path: "no path", owner: null },
    ],
    notices: [expect.stringContaining("gatewright.yaml changed")],
  });
  expect(report.unchecked.map(({ reason }) => reason).join()).toMatch(
    /Order is free.*the code only; no message.*Ids are opaque/,
  );
});
