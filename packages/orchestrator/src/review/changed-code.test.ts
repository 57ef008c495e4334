import { expect, test } from "vitest";
import { createPlay, FOLDER, implement, pick, reports, section } from "../test-support/play.js";

const CONFIG = { "gatewright.yaml": "test:\n  command: grep -q edit src/shelf.js && echo 1 passing\n" };
const countReviews = (play) => play.listCalls().filter((call) => call === "code-reviewer").length;

test("work that is gone at the review gate does not end as complete, and its return is checked too", async () => {
  const play = createPlay({ files: CONFIG });
  expect(await play.go()).toMatchObject({ id: "review", recommended: "approve" });
  play.write({ "src/shelf.js": "" });
  const question = await play.go(["review=approve"]);
  expect(question).toMatchObject({ id: "recheck", recommended: "fix" });
  expect(question.text).toContain("this run's changes to src/shelf.js are gone; the tests fail");

  play.write({ "src/shelf.js": "// my own edit\n" });
  expect(await play.go(["recheck=approve"])).toMatchObject({ complete: true });
  expect(countReviews(play)).toBe(3);
  expect(play.prompts.at(-1).prompt).toMatch(/## The changed files\n\n> src\/shelf.js\n[\s\S]*exited with 0/);
});

test.each([
  ["lacks a field of its frontmatter", "phase: architect", "nothing proves"],
  ["cannot be read", "phase: [", "the design could not be checked"],
])("a design that %s is not taken for no design", async (_, frontmatter, reason) => {
  const play = createPlay({ files: CONFIG });
  expect(await play.go()).toMatchObject({ id: "review" });
  const design = `---\n${frontmatter}\n---\n\n## API Contracts\n\n### \`POST /shelves\`\n\n- \`400 no_name\`: no name\n`;
  play.write({ [`${FOLDER}/02-architecture.md`]: design });
  expect(await play.go(["review=approve"])).toMatchObject({ id: "recheck", text: expect.stringContaining(reason) });
});

test("an edit at the last gate is tested, and reviewed unless it is prose", async () => {
  const run = async (files) => {
    const play = createPlay({ issue: pick("implementer-coder", "code-reviewer", "release-planner"), files: CONFIG });
    expect(await play.go(["plan=approve", "review=approve"])).toMatchObject({ id: "release" });
    play.write(files);
    expect(await play.go(["release=approve"])).toMatchObject({ complete: true });
    return [play.notices.filter((line) => line.startsWith("Running")).length, countReviews(play)];
  };
  expect(await run({ "README.md": "Shelve it.\n" })).toEqual([2, 1]);
  expect(await run({ "src/more.js": "" })).toEqual([2, 2]);
});

test("a change to an ignored file at a gate is tested, and neither reviewed nor counted as the run's", async () => {
  const config = { "gatewright.yaml": "test:\n  command: grep -q on .env && echo 1 passing\n" };
  const play = createPlay({ files: { ...config, ".gitignore": ".kairos\n.env\n", ".env": "MODE=on" } });
  expect(await play.go()).toMatchObject({ id: "review" });
  play.write({ ".env": "MODE=off" });
  expect(await play.go(["review=approve"])).toMatchObject({
    id: "recheck",
    text: expect.stringContaining("tests fail"),
  });
  play.write({ ".env": "MODE=on" });
  const outcome = await play.go(["recheck=approve"]);
  expect([outcome.complete, countReviews(play)]).toEqual([true, 1]);
  expect(JSON.stringify(outcome)).not.toContain(".env");
});

test("a test that a changed manifest leaves out stops the implementer's gate", async () => {
  const report = `echo '<testsuite><testcase name="it shelves"/></testsuite>' > junit.xml`;
  const files = {
    "gatewright.yaml": JSON.stringify({ test: { command: report, junit: "junit.xml" } }),
    "test/a.test.js": 'test("it shelves", () => {});\ntest("it dries", () => {});\n',
  };
  const turn = (call) => {
    call.write({ "pyproject.toml": "" });
    return implement()(call);
  };
  const { id, text } = await createPlay({ files, agents: { "implementer-coder": turn } }).go();
  expect([id, text]).toEqual([
    "implementation",
    expect.stringContaining('"it dries" did not run, and pyproject.toml changed'),
  ]);
});

test.each([
  ['const test = require("node:test");', "process.exit(0);", "implementation"],
  ['const test = require("node:test");', "", "review"],
  ["function test(name, body) { body(); }", "", "review"],
])("under node --test, a file that begins %j and loads %j leads to the %s gate", async (head, code, gate) => {
  const files = {
    "gatewright.yaml": "test:\n  command: node --test\n",
    "test/a.test.cjs": `${head}\nrequire("../src/shelf.js");\ntest("it shelves", () => {});\n`,
  };
  const turn = (call) => {
    const report = implement()(call);
    call.write({ "src/shelf.js": `// shelves\n${code}\n` });
    return report;
  };
  const { id, text } = await createPlay({ files, agents: { "implementer-coder": turn } }).go();
  expect([id, text.includes("test/a.test.cjs ended before any of its tests ran")]).toEqual([gate, code !== ""]);
});

test("an older test that expects another value is named to the reviewers, and stops no gate", async () => {
  const declare = (count) => ({ "test/a.test.js": `test("it shelves", () => assert(shelve() === ${count}));\n` });
  const turn = (call) => {
    call.write(declare(2));
    return implement()(call);
  };
  const play = createPlay({ files: { ...CONFIG, ...declare(1) }, agents: { "implementer-coder": turn } });
  expect(await play.go()).toMatchObject({ id: "review", recommended: "approve" });
  expect(play.prompts.at(-1).prompt).toMatch(/## Older tests that the work edited.*\s+> +- "it shelves" in test/);
});

test("a run that only reviews looks again at what changed at its gate", async () => {
  const play = createPlay({ issue: pick("code-reviewer") });
  await play.go();
  play.write({ "src/shelf.js": "// later\n" });
  expect(await play.go(["review=approve"])).toMatchObject({ complete: true });
  expect(countReviews(play)).toBe(2);
});

test.each([
  [
    "lists a file that is not there",
    { filesWritten: [{ path: "src/lost.js", pass: "P1" }] },
    {},
    "do not exist (src/lost.js)",
  ],
  [
    "skips a test",
    {},
    { "test/a.test.js": 'test.skip("it shelves", () => {});\n' },
    '"it shelves" in test/a.test.js is skipped',
  ],
  ["empties a test", {}, { "test/a.test.js": 'test("it shelves", () => {});\n' }, "is unable to fail"],
  ["changes which tests run", {}, { "vitest.config.js": "" }, "configuration changed (vitest.config.js)"],
])("an implementer that %s stops its gate", async (_, data, edits, cause) => {
  const turn = (call) => {
    call.write(edits);
    return implement(data)(call);
  };
  const files = { "test/a.test.js": 'test("it shelves", () => assert(shelve()));\n' };
  const question = await createPlay({ files, agents: { "implementer-coder": turn } }).go();
  expect(question).toMatchObject({ id: "implementation", text: expect.stringContaining(cause) });
});

test.each([
  ["echo 0 passing", "no test ran"],
  ["exit 0", "the tests are not proven"],
  ["", "Set test.command"],
  ["echo 2 passing; echo 1 failing", "counts failed tests"],
])("the test command `%s` is no pass", async (command, cause) => {
  const question = await createPlay({ files: { "gatewright.yaml": `test:\n  command: ${command}\n` } }).go();
  expect(question).toMatchObject({ id: "implementation", text: expect.stringContaining(cause) });
});

test("a report that was there already is tested like any other", async () => {
  const report = { [`${FOLDER}/03-implementation.md`]: reports.implementation(["src/lost.js"]) };
  const { text } = await createPlay({ issue: section("Size: XS"), files: { ...CONFIG, ...report } }).go();
  expect(text).toMatch(/do not exist \(src\/lost.js\).*the tests fail/);
});

test("documentation that is said to be written, and is not, asks", async () => {
  const documentation = ({ lines }) => reports.documentation(lines.step === "write");
  const play = createPlay({ issue: pick("documentation"), agents: { documentation } });
  expect((await play.go(["documentation=approve"])).text).toContain("the draft was not written to README.md");
});

test("without an implementer, a binding fix is put to the person, and what they change is reviewed", async () => {
  const fault = reports.codeReview([reports.row("I1", "high", "src/shelf.js:1 loses a packet")]);
  const play = createPlay({ issue: pick("code-reviewer"), agents: { "code-reviewer": [fault, reports.codeReview()] } });
  expect(await play.go(["04/I1=mitigate", "review=approve"])).toMatchObject({ id: "binding-fixes" });
  play.write({ "src/shelf.js": "// mended\n" });
  expect(await play.go(["binding-fixes=fixed"])).toMatchObject({ complete: true });
  expect([countReviews(play), play.ledger().constraints]).toMatchObject([2, [{ status: "resolved" }]]);
});

test("a fix that an earlier run left binding gets its pass, also without a review", async () => {
  const constraints = `# Constraints

| ID | Constraint | Category | Source | Status | Updated by | Note |
|---|---|---|---|---|---|---|
| C1 | src/shelf.js keeps it | OTHER | 04 review | 🔴 open | human | MUST — from 04 I1 |
`;
  const play = createPlay({
    issue: pick("implementer-coder"),
    files: { [`${FOLDER}/ledger/constraints.md`]: constraints },
  });
  await play.go(["plan=approve", "implementation=approve"]);
  expect(play.prompts.at(-1).prompt).toContain("> - C1: src/shelf.js keeps it");
});
