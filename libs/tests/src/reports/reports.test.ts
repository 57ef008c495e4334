import fc from "fast-check";
import { expect, test } from "vitest";
import { createFolder, writeFiles } from "../../../../test/support/project.js";
import { locateSource, mergeCoverage, readCoverage, toPercent } from "./coverage.js";
import { foldRetries, readJunit } from "./junit.js";
import { watchReport } from "./watch-report.js";

const JUNIT = `<?xml version="1.0"?>
<testsuites tests="99">
  <testcase name="stands alone" classname="test"/>
  <testsuite name="shelf">
    <testsuite name="top row">
      <testcase name="holds 007" classname="test"><failure message="a &lt; b&#10;more"><![CDATA[at x.js:1]]></failure></testcase>
    </testsuite>
    <testcase name="breaks"><error>boom</error></testcase>
    <testcase name="later"><skipped/></testcase>
    <testcase name="some day"><skipped type="todo"/><failure/></testcase>
    <testcase name="second try"><flakyFailure/></testcase>
  </testsuite>
  <testsuite name="set-up"><error message="no database"/></testsuite>
</testsuites>`;
const LCOV = "SF:a.js\nDA:1,1\nDA:2,0\nDA:3,0\nend_of_record\nSF:a.js\nDA:2,4\nend_of_record\n";

test("cases are counted from their elements, at any depth", async () => {
  expect((await readJunit(JUNIT)).map(({ title, outcome, message }) => [title, outcome, message])).toEqual([
    ["stands alone", "passed", ""],
    ["shelf > top row > holds 007", "failed", "a < b"],
    ["shelf > breaks", "failed", "boom"],
    ["shelf > later", "skipped", ""],
    ["shelf > some day", "skipped", ""],
    ["shelf > second try", "passed", ""],
    ["set-up", "failed", "no database"],
  ]);
});

test("a JUnit report that is cut off anywhere is refused", async () => {
  const cut = fc.integer({ min: 0, max: JUNIT.length - 1 });
  const property = fc.asyncProperty(cut, (end) =>
    expect(readJunit(JUNIT.slice(0, end)))
      .rejects.toThrow()
      .then(() => true),
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("other XML is not taken for an empty report", async () => {
  await expect(readJunit("<html></html>")).rejects.toThrow("not a JUnit report");
});

test.each([
  ["lcov that lists a file twice", LCOV, 66.6],
  ["lcov with CRLF", LCOV.replaceAll("\n", "\r\n"), 66.6],
  ["lcov with totals only", "SF:a.js\nLF:8\nLH:6\nend_of_record", 75],
  [
    "Cobertura with totals",
    '<!DOCTYPE coverage SYSTEM "c.dtd"><coverage line-rate="0.8" lines-covered="7999" lines-valid="10000"/>',
    79.9,
  ],
  ["Cobertura with a rate only", '<coverage line-rate="0.57"/>', 57],
])("%s", async (_name, text, percent) => {
  expect(toPercent(await readCoverage(text))).toBe(percent);
});

test.each([
  [LCOV.slice(0, -8), "cut off"],
  ['<coverage line-rate="1"><packages>', "cut off"],
  ['{"total":100}', "neither lcov nor Cobertura"],
  ['<coverage line-rate="1" lines-covered="0" lines-valid="0"/>', "measures no line"],
])("%j is no evidence of coverage", async (text, cause) => {
  await expect(readCoverage(text)).rejects.toThrow(cause);
});

test.each([
  ['status="notrun" result="suppressed"', "skipped"],
  ['status="run" result="skipped"', "skipped"],
  ['status="disabled"', "skipped"],
  ['status="fail"', "failed"],
  ['status="run" result="completed"', "passed"],
])("a case with %s is %s", async (attributes, outcome) => {
  expect(await readJunit(`<testsuite><testcase name="a" ${attributes}/></testsuite>`)).toMatchObject([{ outcome }]);
});

const lcovOf = (file, ...hits) =>
  `SF:${file}\n${hits.map((hit, line) => `DA:${line + 1},${hit}\n`).join("")}end_of_record`;
const coberturaOf = (...hits) =>
  `<coverage line-rate="0.5"><class filename="src/a.js">${hits.map((hit, line) => `<line number="${line + 1}" hits="${hit}"/>`).join("")}</class></coverage>`;

test.each([
  ["one file", { "out/unit.info": lcovOf("src/a.js", 1, 0), "out/e2e.info": lcovOf("ROOT/src/a.js", 0, 1) }, 100],
  ["two formats", { "out/unit.info": lcovOf("src/a.js", 1, 0), "out/e2e.xml": coberturaOf(0, 1) }, 100],
  [
    "namesakes in two packages",
    { "out/unit.info": lcovOf("src/a.js", 1, 0), "lib/out/unit.info": lcovOf("src/a.js", 0, 1) },
    50,
  ],
])("reports on %s are merged by line", async (_name, reports, percent) => {
  const root = createFolder({ "src/a.js": "", "lib/src/a.js": "" });
  const read = ([path, text]) => readCoverage(text.replace("ROOT", root), (file) => locateSource(root, path, file));
  expect(toPercent(mergeCoverage(await Promise.all(Object.entries(reports).map(read))))).toBe(percent);
});

const FAILS = '<testcase classname="shelf" name="a"><failure/></testcase>';
const PASSES = '<testcase classname="shelf" name="a"/>';

test.each([
  ["passed on a retry", FAILS + PASSES, 0, ["passed true"]],
  ["is flaky, as Surefire says it", '<testcase name="a"><flakyFailure/></testcase>', 0, ["passed true"]],
  ["pytest ran again", `<testsuite name="pytest">${PASSES}${PASSES}</testsuite>`, 0, ["passed true"]],
  ["pytest ran again in vain", `<testsuite name="pytest">${PASSES}${FAILS}</testsuite>`, 1, ["failed false"]],
  ["failed last", PASSES + FAILS, 0, ["passed false", "failed false"]],
  ["has a namesake in a run that failed", FAILS + PASSES, 1, ["failed false", "passed false"]],
  ["has a namesake under node:test", (FAILS + PASSES).replaceAll("shelf", "test"), 0, ["failed false", "passed false"]],
])("a test that %s", async (_name, cases, exitCode, expected) => {
  const results = foldRetries(await readJunit(`<testsuite>${cases}</testsuite>`), exitCode);
  expect(results.map(({ outcome, wasRetried = false }) => `${outcome} ${wasRetried}`)).toEqual(expected);
});

test.each([
  [Buffer.from(`\uFEFF${JUNIT}`, "utf16le"), { reports: [{ length: 7 }] }],
  [Buffer.from(`\uFEFF${JUNIT}`, "utf16le").swap16(), { reports: [{ length: 7 }] }],
  [Buffer.from(JUNIT, "utf16le"), { fault: expect.stringContaining("junit.xml is UTF-16") }],
])("a UTF-16 report is read, or named as such (%#)", async (bytes, expected) => {
  const root = createFolder();
  const read = watchReport(root, "junit.xml");
  writeFiles(root, { "junit.xml": bytes });
  expect(await read(readJunit)).toMatchObject(expected);
});
