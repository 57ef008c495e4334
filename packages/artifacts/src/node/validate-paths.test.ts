import { describe, expect, it } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { alter, placeSamples, SAMPLES } from "../test-support/samples.js";
import { validatePaths } from "./validate-paths.js";

describe("validatePaths", () => {
  it("passes a sound folder, and passes over other Markdown", async () => {
    const root = createFolder(placeSamples("f", { "README.md": "# Hello\n\n```\nopen", "a.md": "x".repeat(2 ** 21) }));
    const { valid, files, diagnostics } = await validatePaths([root]);
    expect([valid, files.length, diagnostics]).toEqual([true, Object.keys(SAMPLES).length, []]);
  });

  it.each([
    ["01-requirements.md", "**Open:** Q1", "**Open:** Q5", "Q5"],
    ["04-review.md", "| C1 |", "| C8 |", "C8"],
    ["05-test-verification.md", "| AC-1 |", "| AC-7 |", "AC-7"],
    ["ledger/constraints.md", "AC-2", "AC-3", "AC-3"],
    ["ledger/constraints.md", "after launch", "BLOCKING — see Q4", "Q4"],
    ["ledger/open-questions.md", "twice?", "twice? (blocks C6)", "C6"],
  ])("finds in %s an id that another file lacks (%#)", async (file, from, to, found) => {
    const root = createFolder(placeSamples("f", { [file]: alter(file, from, to) }));
    expect(await validatePaths([root])).toMatchObject({
      valid: false,
      diagnostics: [{ rule: "dangling-id", file: `${root}/f/${file}`, found }],
    });
    expect((await validatePaths([`${root}/f/${file}`])).valid).toBe(true);
  });

  it("holds nothing against a copy of the ledger, or an archived run against no ledger", async () => {
    const copy = "# Notes\n\n| ID | Constraint | Category | Status |\n|-|-|-|-|\n| C9 | a | TEAM | open |\n";
    const extras = { "_tracking.md": copy, "a.md": copy, "runs/run-1/04-review.md": SAMPLES["04-review.md"] };
    const { files, diagnostics } = await validatePaths([createFolder(placeSamples("f", extras))]);
    expect([files.length, diagnostics]).toEqual([Object.keys(SAMPLES).length + 2, []]);
  });

  it("does not call ids dangling because of a fault in the ledger", async () => {
    const file = "ledger/constraints.md";
    const root = createFolder(placeSamples("f", { [file]: alter(file, "PERFORMANCE", "SPEED") }));
    expect((await validatePaths([root])).diagnostics).toMatchObject([{ rule: "invalid-value" }]);
  });

  it("warns of a release that is ready beside an open constraint", async () => {
    const file = "06-deployment-plan.md";
    const root = createFolder(
      placeSamples("f", { [file]: alter(file, "blocked", "ready").replace(/## Scope.*/s, "") }),
    );
    expect((await validatePaths([root])).diagnostics).toMatchObject([{ rule: "status-mismatch", severity: "warning" }]);
  });

  it("fails each folder that holds no artifact", async () => {
    const root = createFolder({ ...placeSamples("f"), "docs/notes.md": "# Notes\n" });
    for (const paths of [["docs"], ["f", "docs"]]) {
      expect(await validatePaths(paths.map((path) => `${root}/${path}`))).toMatchObject({
        valid: false,
        diagnostics: [{ rule: "no-artifact", file: `${root}/docs` }],
      });
    }
  });

  it("reports an artifact that is not UTF-8", async () => {
    const root = createFolder({ "04-review.md": Buffer.from([0xff, 0xfe, 0x41, 0]) });
    expect((await validatePaths([root])).diagnostics).toMatchObject([{ rule: "unreadable-file" }]);
  });

  it("fixes counts, but not in a dry run", async () => {
    const file = "01-requirements.md";
    const stale = alter(file, "total: 1", "total: 9");
    const root = createFolder({ [file]: stale });
    const path = `${root}/${file}`;
    expect((await validatePaths([path], { fix: true, dryRun: true })).fixed).toEqual([path]);
    expect(readFile(root, file)).toBe(stale);
    expect(await validatePaths([path], { fix: true })).toMatchObject({ valid: true, fixed: [path] });
    expect(readFile(root, file)).toBe(SAMPLES[file]);
  });
});
