import { expect, test } from "vitest";
import { createProject as createSpec, next, SLUG } from "../kiko/support/project.js";
import { approve, implement } from "../kiko/support/roles.js";
import { FEATURE, planLibrary } from "../lead/seed-library.js";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { commitAll, git } from "../support/project.js";

async function report(root, name) {
  const { json } = await gatewrightJson(root, ["report", name]);
  return {
    ...json,
    rows: Object.fromEntries(json.sections.map(({ id, rows }) => [id, rows.map(({ cells }) => cells)])),
  };
}

test("a feature's report follows its verdict, worst first, and never outlives the code", async () => {
  const library = await planLibrary();
  const { root } = library;
  expect(await report(root, FEATURE)).toMatchObject({ verdict: "Not checked", tone: "open" });

  library.replace("src/app.js", "status(201)", "status(200)");
  await library.lead("verify");
  const failing = await report(root, FEATURE);
  expect(failing).toMatchObject({
    verdict: "Fix needed",
    summary: expect.arrayContaining([expect.stringMatching(/uncommitted/)]),
  });
  expect(Object.keys(failing.rows).slice(0, 3)).toEqual(["problems", "criteria", "changes"]);
  expect(failing.rows.problems).toEqual([
    [expect.stringMatching(/^X1 POST \/packets 201/), expect.any(String), "src/app.js:8"],
  ]);
  expect(failing.rows.changes[0].slice(0, 3)).toEqual([
    "POST /packets",
    "new or modified",
    expect.stringContaining("1 wrong"),
  ]);

  await library.lead("close", "--decision", "X1: accept");
  commitAll(root, "Done");
  const closed = await report(root, FEATURE);
  expect(closed).toMatchObject({ verdict: "Pass", tone: "good" });
  expect(closed.summary).toContain(`Checked at commit ${git(root, "rev-parse", "--short=12", "HEAD")}.`);
  expect(closed.rows.criteria).toEqual([
    ["AC-1", "A packet can be shelved", expect.stringContaining("POST /packets 201"), expect.any(String)],
  ]);
  expect(closed.rows.changes).toContainEqual([
    "POST /packets",
    "new or modified",
    expect.any(String),
    expect.any(String),
    "src/app.js:5",
  ]);
  expect(closed.rows.gaps).toHaveLength(1);
  expect(closed.rows.risks.map(([id]) => id)).toEqual(expect.arrayContaining(["C2", "C3"]));
  expect(closed.phases.map(({ name }) => name)).toEqual(["verify", "close"]);

  library.touch("src/shelf.js");
  const { stdout, exitCode } = await gatewright(root, ["report", FEATURE]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^# .*\n\n\*\*\? Out of date/)]);
});

test("a spec's report says who judged it, and at which commit", async () => {
  const root = await createSpec();
  implement(root, await next(root));
  const review = await next(root);
  expect(await report(root, SLUG)).toMatchObject({ verdict: "Incomplete" });
  approve(root, review);
  await next(root);
  const reviewed = await report(root, SLUG);
  expect(reviewed).toMatchObject({ verdict: "Reviewed", phases: [{ name: "Implement" }, { name: "Review" }] });
  expect(reviewed.summary.join()).toMatch(
    new RegExp(`ran no test.*commit ${git(root, "rev-parse", "--short=7", "HEAD")}`),
  );
  expect(reviewed.rows.criteria[0][0]).toBe("A1");
});
