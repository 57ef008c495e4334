import { expect, test } from "vitest";
import { listBatches } from "./batches.js";
import { findCitations, parseComments } from "./citations.js";
import { createResultFinder } from "./find-results.js";

const result = (title, fileHints = []) => ({ title, outcome: "passed", message: "", detail: "", fileHints });

function cite(file, source, titles, criteria = [1, 2, 3, 4].map((id) => ({ name: `AC-${id}`, sourceId: null }))) {
  const results = titles.map((title) => result(title));
  const found = findCitations(criteria, results, parseComments(file, source), createResultFinder(results));
  return Object.fromEntries([...found].map(([{ title }, { cites }]) => [title, cites.join()]));
}

test("a comment counts above its test and inside it, and not on the suite, a helper or the test before", () => {
  const source = `// AC-4
describe("shelf", () => {
  /**
   * Covers AC-1.
   */
  it("adds", () => {
    add("AC-4"); // AC-2
  });
  // AC-3
  it.each([1, 2])("holds %d packets", () => {});
  // AC-4
  function helper() {}
  it("lists", () => {});
  // AC-4
  it.skip("packets", () => {});
});`;
  const titles = ["shelf > adds", "shelf > holds 1 packets", "shelf > lists"];
  const cited = { "shelf > adds": "AC-1,AC-2", "shelf > holds 1 packets": "AC-3" };
  expect(cite("a.test.js", source, titles)).toEqual(cited);
  expect(cite("a.test.js", `\uFEFF${source.replaceAll("\n", "\r\n")}`, titles)).toEqual(cited);
});

test.each([
  [
    "test_a.py",
    'class TestShelf:\n    # AC-1\n    @mark.parametrize("n", [1])\n    def test_adds(\n        self, n\n    ):\n        """AC-2"""\n',
    "test_a.TestShelf > test_adds[1]",
  ],
  ["a_test.go", "// AC-1\nfunc TestAdds(t *testing.T) {\n\t// AC-2\n}\n// AC-3\nfunc helper() {}", "shelf > TestAdds"],
  [
    "a_spec.rb",
    'RSpec.describe "shelf" do\n  # AC-1\n  it "adds" do\n    # AC-2\n  end\nend',
    "spec.a_spec > shelf adds",
  ],
])("reads the comments of %s", (file, source, title) =>
  expect(cite(file, source, [title])).toEqual({ [title]: "AC-1,AC-2" }),
);

test("an imported criterion is cited by its own id, and a bare number only where it is meant as one", () => {
  const criteria = ["FR-003", "2.3", "Shelving / Full shelf"].map((sourceId, index) => ({
    name: `AC-${index + 1}`,
    sourceId,
  }));
  const source =
    '// Validates: Requirements 1.1, 2.3\ntest("listed", () => {});\n// costs 2.3 euros\ntest("priced", () => {});';
  expect(cite("a.test.js", source, ["FR-003 adds", "listed", "priced", "shelving > full shelf"], criteria)).toEqual({
    "FR-003 adds": "AC-1",
    listed: "AC-2",
    "shelving > full shelf": "AC-3",
  });
});

test("a recorder's test is found in the report by its whole name, then by its file", () => {
  const results = [
    result("shelf adds", ["a.js"]),
    result("shelf adds", ["b.js"]),
    result("shelf never adds", ["b.js"]),
  ];
  const find = createResultFinder(results);
  expect(find({ test: "shelf > adds", testFile: "b.js" })).toEqual([results[1]]);
  expect(find({ test: "shelf", testFile: "b.js", inHook: true })).toEqual(results.slice(1));
});

test("responses go into one run only if they share no test", () => {
  const item = (...tests) => ({ senders: tests.map((test) => ({ test, testFile: "a.js", inHook: test === "" })) });
  const sizes = (...items) => listBatches(items).map((batch) => batch.length);
  expect(sizes(item("a", "b"), item("b"), item("c"))).toEqual([2, 1]);
  expect(sizes(item("a"), item(null), item(""))).toEqual([1, 1, 1]);
});
