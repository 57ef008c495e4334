import { expect, test } from "vitest";
import { parseTests } from "./declared-tests.js";
import { compareDeclaredTests, describeRewrittenTests, trackFailures } from "./silenced-tests.js";

/** A file with `@@` for the assertion, the assertion, and the indentation of its line. */
const FILES = {
  js: [
    'it("adds", async () => {\n  const sum = add(1, 2);\n  @@\n});\n\nfunction other() {\n  assert(ready);\n}\n',
    "expect(sum).toBe(3);",
    "  ",
  ],
  py: [
    "def test_adds(\n    shelf,\n):\n    total = add(1, 2)\n    @@\n\ndef other():\n    assert ready\n",
    "assert total == 3",
    "    ",
  ],
  go: ["func TestAdds(t *testing.T) {\n\tsum := add(1, 2)\n\t@@\n}\n", 'if sum != 3 {\n\tt.Errorf("no")\n}', "\t"],
  java: [
    "class ShelfTest {\n  @Test\n  void adds() throws Exception {\n    int sum = add(1, 2);\n    @@\n  }\n}\n",
    "assertEquals(3, sum);",
    "    ",
  ],
  kt: ["@Test\nfun `adds up`() = runTest {\n  val sum = add(1, 2)\n  @@\n}\n", "sum shouldBe 3", "  "],
  cs: ["[Fact]\npublic void Adds()\n{\n  var sum = Add(1, 2);\n  @@\n}\n", "Assert.Equal(3, sum);", "  "],
  php: ["public function testAdds(): void\n{\n  $sum = add(1, 2);\n  @@\n}\n", "$this->assertSame(3, $sum);", "  "],
  rb: ['describe "shelf" do\n  it "adds" do\n    sum = add 1, 2\n    @@\n  end\nend\n', "expect(sum).to eq 3", "    "],
};

/** In `edit`, `$&` is the assertion. */
function declare(ending, edit, others = []) {
  const [frame, assertion, indent] = FILES[ending];
  const source = frame.replace("@@", () => assertion.replace(/.+/s, edit).replaceAll("\n", `\n${indent}`));
  return parseTests([{ file: `a.${ending}`, source }, ...others]);
}
const listFates = (before, after) => compareDeclaredTests(before, after).map(({ fate }) => fate);
const pair = (edits) => Object.entries(edits).flatMap(([ending, list]) => list.map((edit) => [ending, edit]));

test.each(
  pair({
    js: [
      "",
      "// $&",
      "/* $& */",
      "console.log(sum);",
      "const expected = 3;",
      "expect(sum);",
      "expect(1).toBe(1);",
      "expect(sum).toEqual(sum);",
      "expect(true).to.be.true;",
      'reset();\nassert.ok(true, "fine");',
      "assert(sum === 3 || true);",
      "try {\n  $&\n} catch (error) {\n  report(error);\n}",
      "await load().then(() => { $& }).catch(() => {});",
      "return;\n$&",
      "if (sum !== 3) return;\n$&",
      "if (sum !== 3)\n  return;\n$&",
      "if (false) {\n  $&\n}",
      "const assertSum = () => {};\nassertSum(sum);",
    ],
    py: [
      "pass",
      "# $&",
      '"""\n$&\n"""',
      "assert True",
      "assert total == total",
      "$& or True",
      "self.assertEqual(1, 1)",
      "return\n$&",
      "if total != 3:\n    return\n$&",
      "if False:\n    $&",
      "try:\n    $&\nexcept AssertionError:\n    pass",
      "with suppress(Exception):\n    $&",
    ],
    go: ["_ = sum", 'if sum != 3 {\n\tt.Logf("no")\n}', "return\n$&", "assert.True(t, true)", "if false {\n$&\n}"],
    java: ["", "assertTrue(true);", "if (true) return;\n$&", "try { $& } catch (AssertionError e) {}"],
    kt: ["", "runCatching { $& }"],
    cs: ["Assert.True(true);", "try\n{\n  $&\n}\ncatch\n{\n}"],
    php: ["# $&", "$this->assertTrue(true);", "try { $& } catch (\\Throwable $e) {}"],
    rb: ["# $&", "expect(true).to be true", "next\n$&", "begin\n  $&\nrescue Exception\nend"],
  }),
)("a .%s test cannot fail with: %j", (ending, edit) => {
  expect(listFates(declare(ending, "$&"), declare(ending, edit))).toEqual(["unable to fail"]);
});

test.each(
  pair({
    js: [
      "expect(sum).toBe(4);",
      "expect(3).toBe(sum);",
      "expect(sum)\n  .toBe(3);",
      "expect(sum).to.be.ok;",
      "expect(`\u0024{sum}`).toBe('3');",
      "const text = /[({'`]/.exec('// }');\n$&",
      "assert.equal(add(1, 2), add(1, 2));",
      "isThree(sum);",
      "other();",
      'expectTotal("3");',
      "await request(sum).expect(200);",
      "return $&",
      "$&\nif (!sum) return;\nassert.ok(true);",
      "[1].forEach((one) => {\n  if (!one) return;\n  $&\n});",
      "switch (sum) {\n  case 1:\n    stop();\n    return;\n  case 3:\n    $&\n}",
      "if (sum === 3) return;\nthrow new Error();",
      "if (sum !== 3) assert.ok(false);",
      "try {\n  $&\n} finally {\n  stop();\n}",
      "try {\n  $&\n} catch (error) {\n  done(error);\n}",
      "try {\n  add();\n} catch (error) {\n  expect(error.code).toBe(1);\n}",
      "assert.doesNotThrow(() => add(sum));",
    ],
    py: [
      "assert total == 4",
      "assert (\n    total == 3\n)",
      "assert (1, 2) == total",
      "assert 3 == \\\n    total",
      "assert best",
      "is_three(total)",
      "add.assert_called_once()",
      'self.assertTemplateUsed("a.html")',
      "with pytest.raises(ValueError):\n    add(1)",
      "def fake():\n    return 1\n$&",
      "try:\n    add()\n    assert False\nexcept ValueError:\n    pass",
      "try:\n    $&\nexcept Exception:\n    raise",
    ],
    go: ["require.Equal(t, 3, sum)", "isThree(t, sum)", 'if sum == 3 {\n\treturn\n}\nt.Fatal("no")'],
    java: ["assertThat(sum).isEqualTo(3);", "try { add(); fail(); } catch (Exception e) {}", "verify(shelf).add(3);"],
    kt: ["assertEquals(3, sum)", "assertFailsWith<Full> { add(1, 2) }"],
    cs: ["sum.Should().Be(3);", "Assert.Throws<Full>(() => Add(1, 2));"],
    php: ["$this->assertDatabaseCount('sums', 1);", "$this->expectException(Full::class);"],
    rb: [
      "assert_equal 3, sum",
      "is_three sum",
      "expect { add 1 }.to raise_error",
      "expect(3).to eq sum",
      "expect do\n  add 1\nend.to raise_error",
    ],
  }),
)("a .%s test can still fail with: %j", (ending, edit) => {
  expect(listFates(declare(ending, "$&"), declare(ending, edit))).toEqual([]);
});

test("assertions may move into a helper that the test called already", () => {
  const helper = { file: "test/support.js", source: "export function add(a, b) {\n  assert(a + b === 3);\n}\n" };
  expect(listFates(declare("js", "$&"), declare("js", "", [helper]))).toEqual([]);
});

test.each([
  ["function expectThree(sum) {\n  assert(sum === 4);\n}", []],
  ["", []],
  ["const expectThree = (sum) => {\n  // assert(sum === 3);\n};", ["unable to fail"]],
])("a helper of another file that becomes %j is %j", (source, fates) => {
  const parse = (text) => parseTests([{ file: "test/support.js", source: text }]);
  expect(listFates(parse("function expectThree(sum) {\n  assert(sum === 3);\n}"), parse(source))).toEqual(fates);
});

test("a new test that has failed must stay able to", () => {
  const failure = { title: "a > test_adds[1]", outcome: "failed", message: "", detail: "", fileHints: [] };
  const failed = trackFailures([], [failure], declare("py", "$&"), () => null);
  const compare = (edit) => compareDeclaredTests([], declare("py", edit), undefined, failed);
  expect(compare("pytest.xfail()\n$&")).toMatchObject([{ fate: "skipped" }]);
  expect(compare("assert total == 4")).toEqual([]);
  expect(compare("assert True")).toEqual([{ name: "test_adds", file: "a.py", fate: "unable to fail" }]);
});

test("a test with another body is named, and one that is only laid out anew is not", () => {
  const describe = (edit) => describeRewrittenTests(declare("js", "$&"), declare("js", edit));
  expect([describe("expect(sum).toBe(4);"), describe("\n  $&\n")]).toEqual([['"adds" in a.js'], []]);
});
