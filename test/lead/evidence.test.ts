import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createLibrary, FOLDER, planLibrary, QUICK, rowOf, TESTS } from "./seed-library.js";

const ARCHITECTURE = `${FOLDER}/02-architecture.md`;
const fieldsOf = (rows) => rows.map(({ field }) => field);

test("another feature's AC-1 and C1 prove nothing about this one", async () => {
  const library = await planLibrary({ ".kairos/issue-2_shelves/03-implementation.md": "Done.\n" });
  const report = await library.lead("verify");
  expect(fieldsOf(report.mismatches)).toEqual(["case issue-3 AC-1"]);
  expect(fieldsOf(report.unchecked)).toContain("constraint C1");

  library.replace(TESTS, "AC-1", "issue-3 AC-1");
  expect(await library.lead("close")).toMatchObject({ verdict: "pass" });
  expect(rowOf(library.read("ledger/constraints.md"), "C1")).toContain("✓ resolved");
});

test("tests that cite the criteria before the plan are pointed out, and a prefix sets them aside", async () => {
  const library = createLibrary();
  expect((await library.lead("plan", "--dry-run")).notices).toEqual([expect.stringContaining(`${TESTS} cites`)]);
  expect((await library.lead("plan", "--case-prefix", "seeds")).testCases[0].name).toBe("seeds AC-1");
  expect((await library.lead("plan")).testCases[0].name).toBe("seeds AC-1");
});

test("the design's prose reaches the contracts, and is unchecked", async () => {
  const library = createLibrary();
  library.replace(ARCHITECTURE, "## API Contracts\n", "$&\nEvery call needs a token.\n");
  library.replace(ARCHITECTURE, "### `GET /packets`\n", "$&\nAn empty shelf is no error.\n");
  await library.lead("plan");
  expect((await library.lead("verify")).unchecked).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ field: "API note", reason: expect.stringContaining("Every call needs a token.") }),
      expect.objectContaining({ field: "GET /packets note", reason: expect.stringContaining("empty shelf") }),
    ]),
  );
});

test("an endpoint or a table in a form that is not read is a high risk", async () => {
  const library = createLibrary();
  library.replace(ARCHITECTURE, /### `packets`.*?(?=## API)/s, "```ruby\ncreate_table :packets\n```\n\n");
  library.replace(ARCHITECTURE, "## Risks", "## Throwing away\n\n### `DELETE /packets/{id}`\n\n$&");
  rmSync(join(library.root, FOLDER, "01-requirements.md"));
  expect(await library.lead("plan")).toMatchObject({
    risks: [
      { impact: "high", description: expect.stringContaining("`create_table :packets`") },
      { impact: "high", description: expect.stringContaining("`DELETE /packets/{id}`") },
    ],
    notices: [
      expect.stringMatching(/02-architecture.md:\d+:1 .*not read as SQL/),
      expect.stringMatching(/02-architecture.md:\d+:1 .*outside API Contracts/),
      expect.stringContaining("Data model note"),
      expect.stringContaining("include the database"),
      expect.stringContaining("No AC-n"),
    ],
  });
});

test("an edit to the contracts or the scope after the plan is not passed over", async () => {
  const library = await planLibrary(QUICK);
  library.replace(`${FOLDER}/03-contracts.md`, /\| 409 /, "| 422 ");
  library.replace("src/app.js", "409", "422");
  library.replace(`${FOLDER}/03-implementation-plan.md`, "backend, database]", "backend]");
  const { needsHuman, unchecked } = await library.lead("verify");
  expect(fieldsOf(needsHuman)).toEqual(["database contract", "divergence in POST /packets 409 variety_taken"]);
  expect(fieldsOf(unchecked)).toContain("case POST /packets 422 variety_taken");
});

test("a finding that names nothing is pointed out, and a verdict under another key is refused", async () => {
  const library = await planLibrary(QUICK);
  const { notices } = await library.judge("verify", {
    constraints: [{ id: "C9", status: "open", evidence: "slow" }],
    failures: [{ test: "weighs", layer: "tests" }],
  });
  expect(notices.join()).toMatch(/C9 was not used.*"weighs" was not used/);
  expect(await library.judge("verify", [{ id: "U1", status: "mismatch" }])).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining("unchecked.0.status"),
  });
});
