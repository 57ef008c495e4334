import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFile } from "../support/project.js";
import { FOLDER, MIGRATION, must, planLibrary, rowOf } from "./seed-library.js";

test("two waves, capped mismatches, each kind of decision, and a fix pass after review", async () => {
  const library = await planLibrary({ "test/list.test.js": "" }, "--waves", "2");
  expect(rowOf(library.read("03-implementation-plan.md"), "GET /packets 200")).toMatch(/\| 2 \|/);
  const app = readFile(library.root, "src/app.js");
  library.replace("src/app.js", /app\.get.*\n/, "");
  rmSync(join(library.root, "test/list.test.js"));
  library.touch(MIGRATION);
  library.report({ database: { step: "refactor", files: [MIGRATION] } });
  library.replace(MIGRATION, "variety text NOT NULL", "variety blob");
  library.replace("src/app.js", "variety_taken", "taken");
  const { mismatches } = await library.lead("verify");
  const [type, nullability, code] = [/type/, /null/, /409/].map(
    (field) => mismatches.find((row) => field.test(row.field)).id,
  );
  await library.lead("verify", "--round", "1");
  const capped = await library.lead("verify", "--round", "2");
  expect(capped).toMatchObject({ verdict: "human", mismatches: [], needsHuman: { length: 3 } });

  library.replace(MIGRATION, "variety blob", "variety blob NOT NULL");
  const decisions = [`${type}: accept`, `${nullability}: fixed by hand`, `${code}: spell the code out in full`];
  expect(await library.lead("verify", ...decisions.flatMap((text) => ["--decision", text]))).toMatchObject({
    verdict: "fix",
    mismatches: [{ id: code, repeat: 0 }],
    fixTasks: [{ layer: "backend", text: expect.stringContaining("spell the code out") }],
  });
  library.replace("src/app.js", '"taken"', '"variety_taken"');
  expect(await library.lead("verify")).toMatchObject({ verdict: "pass", wave: 1 });
  expect(await library.lead("close")).toMatchObject({ verdict: "pass", wave: 1 });
  expect(library.read("03-implementation.md")).toMatch(
    /status: partial.*next_wave: 2.*Next:\*\* implementer, wave 2 of 2/s,
  );
  expect(library.read("03-implementation.md")).toContain("reported by database");
  await library.expectValidFiles();
  library.replace(`${FOLDER}/03-implementation.md`, /(\| P1 +\| wave 1 of 2 +\|).*/, "$1   my own *words* |");
  const [firstRow] = library.read("03-implementation.md").match(/^\| P1 .*/m);

  expect(await library.lead("verify")).toMatchObject({
    verdict: "fix",
    wave: 2,
    round: 0,
    layersToFix: ["tests", "backend"],
  });
  library.write({
    "src/app.js": app,
    "test/get.test.js": 'import { test } from "node:test";\ntest("GET /packets 200", () => {});\n',
  });
  expect(await library.lead("verify")).toMatchObject({ verdict: "pass", round: 1 });
  expect(await library.lead("close")).toMatchObject({ verdict: "pass", wave: 2 });

  library.addConstraint(must("C5", "Trim the variety in `src/shelf.js:3`"));
  library.addConstraint(must("C6", "Name the route in app.js", "04b F1"));
  library.addConstraint(must("C7", "Not from a review: src/app.js", "impact-assessment R1"));
  const scoped = await library.lead("scope");
  expect(scoped).toMatchObject({
    exitCode: 1,
    layersToFix: ["backend"],
    tests: null,
    fixTasks: [{ file: "src/shelf.js" }, { file: "src/app.js" }],
  });
  expect(library.read("03-verify.md")).toMatch(/stage: scope.*### backend\s+- C5: /s);
  expect(library.read("03-verify.md")).not.toContain("tests:");
  await library.expectValidFiles();

  library.touch("src/shelf.js");
  const closed = await library.lead("close");
  expect(closed).toMatchObject({ verdict: "pass", round: 1, tests: { rung: "related", total: 2 } });
  expect(closed.passed.filter(({ layer }) => layer === "database")).toEqual([]);
  const constraints = library.read("ledger/constraints.md");
  expect(rowOf(constraints, "C5")).toMatch(/✓ resolved.*changed src\/shelf\.js/);
  expect(rowOf(constraints, "C6")).toMatch(
    /🔴 open.*MUST — from 04b F1; at close: the fix pass did not change src\/app\.js/,
  );
  expect(rowOf(constraints, "C7")).not.toContain("at close");

  const report = library.read("03-implementation.md");
  expect(report).toContain(firstRow);
  expect(report).toContain(`**Needs your attention:** accepted gap ${type} (database, packets.variety`);
  expect(report).toMatch(
    /status: COMPLETE.*changes_this_iteration:.*\| P2 +\| wave 2 of 2.*\| P3 +\| fix pass after the review gate/s,
  );
  expect(report).toMatch(
    /Database.*up\.sql.*P1.*Tests.*get\.test\.js.*P2.*Backend.*src\/app\.js` +\| P2.*Backend.*src\/shelf\.js` +\| P3/s,
  );
  await library.expectValidFiles();
  expect((await library.lead("scope")).fixTasks).toMatchObject([{ file: "src/app.js" }]);
});
