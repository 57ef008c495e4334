import { expect, test } from "vitest";
import { FEATURE } from "../../scripts/copy-toolshed.js";
import { gatewrightJson } from "../support/cli.js";
import { git, readFile, writeFiles } from "../support/project.js";
import { createToolshed } from "../support/toolshed.js";

const FOLDER = `.kairos/${FEATURE}`;

test("the example goes from plan to close, and a fourth drift is found like its own three", async () => {
  const root = await createToolshed();
  // Each further run of its tests starts a database. `npm start` makes those runs.
  writeFiles(root, { "gatewright.yaml": readFile(root, "gatewright.yaml").replace("test:\n", "$&  prove: false\n") });
  const lead = async (step) => {
    const { json, exitCode } = await gatewrightJson(root, ["lead", step, FEATURE]);
    return { ...json, exitCode };
  };
  const expectValidFolder = async () =>
    expect((await gatewrightJson(root, ["artifacts", "validate", FOLDER])).json.diagnostics).toEqual([]);

  expect(await lead("plan")).toMatchObject({ layersInScope: ["tests", "backend", "frontend", "database"] });
  const page = readFile(root, "web/api.js");
  writeFiles(root, { "web/api.js": page.replace("tool_id: toolId", "tool: toolId") });

  const drifted = await lead("verify");
  expect(drifted).toMatchObject({ exitCode: 1, verdict: "fix", layersToFix: ["backend", "frontend", "database"] });
  const drifts = drifted.mismatches.filter(({ field }) => !field.startsWith("test: "));
  expect(drifts.map(({ layer, file, line }) => `${layer} ${file}:${line}`).sort()).toEqual([
    "backend src/loans/routes.js:21",
    "database migrations/002_loans.up.sql:9",
    "frontend web/api.js:14",
    "frontend web/api.js:9",
  ]);
  expect(readFile(root, `${FOLDER}/03-verify.md`)).toMatch(
    /### backend.*routes\.js:21.*### frontend.*api\.js:9.*### database.*up\.sql:9/s,
  );
  await expectValidFolder();

  writeFiles(root, { "web/api.js": page });
  git(root, "apply", "mend-drifts.patch");
  expect(await lead("verify")).toMatchObject({ exitCode: 0, verdict: "pass", round: 1 });
  expect(await lead("close")).toMatchObject({ exitCode: 0, verdict: "pass" });
  expect(readFile(root, `${FOLDER}/ledger/constraints.md`)).toContain("✓ resolved");
  expect(readFile(root, `${FOLDER}/03-implementation.md`)).toMatch(/status: COMPLETE.*src\/loans\/routes\.js/s);
  await expectValidFolder();
});
