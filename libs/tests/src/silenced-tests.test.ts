import { expect, test } from "vitest";
import { parseTests } from "./declared-tests.js";
import { compareDeclaredTests, findNewlySkippedTests } from "./silenced-tests.js";

const JS = `describe("shelf", () => {
  it("adds", () => add(1));
  it('won\\'t overflow', async () => {
    await add(99);
  });
});
`;
const PYTHON = "class TestShelf:\n    def test_adds(self):\n        add(1)\n";
const GO = "func TestAdds(t *testing.T) {\n\tadd(1)\n}\n";
const GO_AT_TIMES = GO.replace("\tadd", "\tif slow { t.Skip() }\n\tadd");
const JAVA = "class ShelfTest {\n  @Test\n  void adds() { add(1); }\n}\n";
const RUBY = 'RSpec.describe "shelf" do\n  it "adds" do\n    add 1\n  end\nend\n';

test.each([
  [JS, "add(1)", "add(2)", []],
  [JS, '"adds"', '"adds one"', []],
  [JS, /\n/g, "\r\n", []],
  [JS, 'it("adds', 'it.skip("adds', ["adds skipped"]],
  ['import it from "node:test"; const one = 1; it("adds", () => ok(one));', 'it("', 'it.skip("', ["adds skipped"]],
  [JS, 'it("adds', 'xit("adds', ["adds skipped"]],
  [JS, '"adds",', '"adds", { skip: true },', ["adds skipped"]],
  [JS, 'it("adds', '// it("adds', ["adds gone"]],
  [JS, /it\("adds.*/, "/*\n$&\n*/", ["adds gone"]],
  [JS, /it\("adds.*/, 'it("is fine", () => {});', ["adds gone"]],
  [JS, 'it("adds', 'it.only("adds', ["won't overflow skipped"]],
  [JS, "describe", "describe.skip", ["adds skipped", "won't overflow skipped"]],
  [JS.replace('it("adds', 'it.skip("adds'), /it\.skip.*/, "", []],
  [PYTHON, "    def", '    @pytest.mark.skip("later")\n    def', ["test_adds skipped"]],
  [JS, 'it("adds', 'it.fails("adds', ["adds skipped"]],
  [JS, '"adds",', '"adds", { fails: true },', ["adds skipped"]],
  [JS, "await add", "test.fail();\n    await add", ["won't overflow skipped"]],
  [JS.replace("await", 'test.set("Accept", type);\n    await'), "Accept", "Origin", []],
  [JS.replace("await", 'await test.step("fills", () => fill());\n    await'), /await test.*/, "fill();", []],
  [JS, "add(1)", "{}", ["adds unable to fail"]],
  [PYTHON, "    def", '    @pytest.mark.xfail(\n        reason="later",\n    )\n    def', ["test_adds skipped"]],
  [PYTHON, "    def", '    @pytest.mark.parametrize(\n        "skip", [1],\n    )\n    def', []],
  [PYTHON, "class", "pytestmark = pytest.mark.xfail\nclass", ["test_adds skipped"]],
  [PYTHON, "add(1)", 'pytest.xfail("later")', ["test_adds skipped"]],
  [PYTHON, "test_adds", "test_adds_one", []],
  [PYTHON, "test_adds", "_test_adds", ["test_adds gone"]],
  [GO, "\tadd", "\tt.Skip()\n\tadd", ["TestAdds skipped"]],
  [GO, "\tadd", "\tif slow { t.Skip() }\n\tadd", ["TestAdds skipped"]],
  [GO_AT_TIMES, "add(1)", "add(2)", []],
  [GO_AT_TIMES, "func ", "// func ", ["TestAdds gone"]],
  [JAVA, "@Test", "@Disabled\n  @Test", ["adds skipped"]],
  [JAVA, "@Test", "", ["adds gone"]],
  [RUBY, "it ", "xit ", ["adds skipped"]],
])("an edit silences only what it should (%#)", (source, from, to, expected) => {
  const ending = { [PYTHON]: "py", [GO]: "go", [GO_AT_TIMES]: "go", [JAVA]: "java", [RUBY]: "rb" }[source] ?? "js";
  const silenced = compareDeclaredTests(
    parseTests([{ file: `a.${ending}`, source }]),
    parseTests([{ file: `moved.${ending}`, source: source.replace(from, to) }]),
  );
  expect(silenced.map(({ name, fate }) => `${name} ${fate}`)).toEqual(expected);
});

test.each([
  ['it.skip("takes", () => assert.equal(take(), 2));', ["takes"]],
  ['it("takes", { skip: "flaky" }, () => assert.equal(take(), 2));', ["takes"]],
  ['it("takes", { skip: !hasDocker }, () => assert.equal(take(), 2));', []],
  ['it.skipIf(isWindows)("takes", () => assert.equal(take(), 2));', []],
  ['it.todo("takes");', []],
  ['it.skip("adds", () => assert.equal(add(), 2));', []],
])("a new test counts as silenced if it checks something and never runs: %s", (source, names) => {
  const before = parseTests([{ file: "a.test.js", source: 'it.skip("adds", () => assert.equal(add(), 1));' }]);
  const found = findNewlySkippedTests(before, parseTests([{ file: "a.test.js", source }]));
  expect(found.map(({ name }) => name)).toEqual(names);
});
