// The example's second feature changes its first: it adds a column, renames a field and removes an endpoint.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { by, openProject } from "../orchestrator/support/project.js";
import * as reports from "../orchestrator/support/reports.js";
import { commitAll, git, readFile } from "../support/project.js";
import { createToolshed } from "../support/toolshed.js";

const FEATURE = "issue-15_tool-condition";
const PATCH = "next-feature/build.patch";

async function openShed() {
  const root = await createToolshed();
  git(root, "apply", "mend-drifts.patch");
  cpSync(join(root, "next-feature", FEATURE), join(root, ".kairos", FEATURE), { recursive: true });
  const project = openProject(root);
  // The first feature's test has the probes, and the runs that show that tests can fail.
  const agent = `agent:\n  use: command\n  command: ${JSON.stringify(["sh", `${project.stage}/agent.sh`])}\n`;
  project.write({
    "gatewright.yaml": readFile(root, "gatewright.yaml")
      .replace(/^api:.*/ms, agent)
      .replace("test:\n", "$&  prove: false\n"),
  });
  commitAll(root, "Design the second feature");
  return project;
}

test("the lead finds what is yet to come and what is yet to go, and closes once it is built", async () => {
  const { root, call } = await openShed();
  expect(await call(["lead", "plan", FEATURE, "--case-prefix", "issue-15"])).toMatchObject({
    layersInScope: ["tests", "backend", "frontend", "database"],
    risks: [],
  });
  const contracts = `.kairos/${FEATURE}/03-contracts.md`;
  expect(readFile(root, contracts)).toMatch(
    /renamed from `days`.*\/return` \(removed\).*no backfill.*keeps the first condition/s,
  );

  const { mismatches } = await call(["lead", "check", "all", "--contracts", contracts]);
  expect(mismatches.map(({ layer, field }) => `${layer} ${field}`).toSorted()).toEqual([
    "backend PATCH /api/loans/{id}",
    "backend POST /api/loans/{id}/return",
    "backend closeLoan parameters",
    "database loans.condition",
    "frontend POST /api/loans request.days",
    "frontend POST /api/loans/{id}/return",
  ]);

  git(root, "apply", PATCH);
  expect(await call(["lead", "close", FEATURE])).toMatchObject({ verdict: "pass", mismatches: [], needsHuman: [] });
  expect((await call(["artifacts", "validate", `.kairos/${FEATURE}`])).diagnostics).toEqual([]);
});

test("a single implementer who leaves the old endpoint in is sent back", async () => {
  const project = await openShed();
  const { root } = project;
  git(root, "apply", PATCH);
  const paths = readFile(root, PATCH).match(/(?<=^\+\+\+ b\/).*/gm);
  const right = Object.fromEntries(paths.map((path) => [path, readFile(root, path)]));
  git(root, "apply", "--reverse", PATCH);
  const routes = "src/loans/routes.js";
  const oldRoute = 'router.post("/:id/return", (_request, response) => response.json({}));\n  return router;';
  const wrong = { ...right, [routes]: right[routes].replace("return router;", oldRoute) };
  project.script([
    by("implementer-coder", reports.soloPlan(paths), { step: "3a" }),
    by(
      "implementer-coder",
      reports.implementation(paths, { kind: "design fix 1" }),
      { says: "The backlog" },
      { files: right },
    ),
    by("implementer-coder", reports.implementation(paths), {}, { files: wrong }),
    by("code-reviewer", reports.codeReview()),
  ]);
  const checklist = ["pm", "architect", "implementer-coder", "code-reviewer"].map((name) => `- [x] ${name}-agent`);
  project.write({
    "issue.md": `# Tool condition\n\nIssue #15\n\n## KAIROS Pipeline\n\nAuto-fix: 1\n\n${checklist.join("\n")}\n`,
  });
  commitAll(root, "Take up the issue");

  const result = await project.run([
    "gitignore=leave",
    "requirements=approve",
    "architecture=approve",
    "plan=approve",
    "review=approve",
    "publish=no",
    "cleanup=keep",
  ]);
  expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete" });
  expect(result.stderr).toMatch(
    /goes back to the implementer:\n {2}- POST \/api\/loans\/\{id\}\/return: expected that the endpoint is gone/,
  );
  expect(readFile(root, routes)).toBe(right[routes]);
});
