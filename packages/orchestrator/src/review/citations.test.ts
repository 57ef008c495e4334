import { expect, test } from "vitest";
import { commitAll } from "../../../../test/support/project.js";
import { createPlay, reports, section } from "../test-support/play.js";

const ROWS = [
  ["high", "Work: `src/shelf.js:2` loses a packet", "Work:", "mitigate"],
  ["high", "Work: src/shelf.js:40 loses a packet", "has no line 40", "escalate"],
  ["high", "**Work:** shelf.js:2 breaks C9", "there is no C9", "escalate"],
  ["high", "Pre-existing: src/shelf.js:1 is slow", "Pre-existing:", "defer"],
  ["high", "Pre-existing: src/shelf.js:2 is slow", "this change wrote that line", "escalate"],
  ["low", "Extra: src/shelf.js:2 counts packets", "Extra:", "escalate"],
  ["high", "Design: it is kept in memory", "Design:", "escalate"],
  ["high", "Taste: src/shelf.js:2 has a poor name", "it is rated high", "escalate"],
];

test("only the work's own rows feed the loop, a citation that fails is Unsure, and the status follows the answers", async () => {
  const review = reports.codeReview(ROWS.map(([impact, text], index) => reports.row(`I${index + 1}`, impact, text)));
  const implementer = ({ write, lines }) => {
    write({ "src/shelf.js": `// old\n// ${lines.pass_kind}\n` });
    return reports.implementation(["src/shelf.js"], { kind: lines.pass_kind });
  };
  const play = createPlay({
    issue: section("Size: XS", "Auto-fix: 1"),
    files: { "src/shelf.js": "// old\n" },
    agents: { "code-reviewer": review, "implementer-coder": implementer },
  });
  commitAll(play.root, "Start");

  let question = await play.go();
  expect(play.prompts[3].prompt.match(/^> - 04 I\d/gm)).toEqual(["> - 04 I1"]);
  expect(play.data("04-review.md")).toMatchObject({
    status: "NEEDS_FIXES",
    convergenceSignal: { issuesCriticalHigh: 1 },
  });
  for (const [index, [, , shown, recommended]] of ROWS.entries()) {
    expect(question).toMatchObject({ id: `04/I${index + 1}`, recommended, text: expect.stringContaining(shown) });
    question = await play.go([`${question.id}=accept`]);
  }
  expect([question.id, play.data("04-review.md").status]).toEqual(["review", "READY"]);
});
