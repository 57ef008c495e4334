import fc from "fast-check";
import { expect, test } from "vitest";
import { keepEdits } from "./keep-edits.js";

const generate = (verdict, open = "none") =>
  `---\nverdict: ${verdict}\n---\n\n## Summary\n\n**Open:** ${open}\n\n## Rows\n\n| ID |\n|---|\n| X1 |\n`;
const last = generate("fix");
const MINE = "\n## Mine\n\n```sh\n# a comment\n```\n";

test.each([
  ["nothing", last, generate("pass"), generate("pass"), false],
  ["only layout", `\uFEFF${last.replace("| X1 |", "|X1  |").replaceAll("\n", "\r\n")}`, last, last, false],
  ["an added section", last + MINE, generate("pass"), generate("pass") + MINE, false],
  ["a labelled line", generate("fix", "ask"), generate("pass"), generate("pass", "ask"), false],
  ["a labelled line that we change too", generate("fix", "ask"), generate("fix", "Q1"), generate("fix", "Q1"), true],
  ["the verdict", generate("pass"), last, last, true],
  ["a renamed heading", last.replace("Rows", "Seen rows"), last, last, true],
  ["an unclosed fence", `${last}\n## Mine\n\n\`\`\`\n`, last, last, true],
])("when a person has edited %s", (_name, current, next, text, isCopied) => {
  const copy = isCopied ? { file: expect.stringMatching(/^a\.md\.\w{8}\.bak$/), text: current } : null;
  expect(keepEdits("a.md", { last, current, next })).toMatchObject({ text, copy });
});

test("a line that a person adds anywhere outlives two replacements, known baseline or not", () => {
  const line = fc.constantFrom("my note", "## My notes", "**Open:** mine", "| X9 |", "```", "owner: me");
  const survives = (added, at, isKnown) => {
    const current = last.split("\n").toSpliced(at, 0, added).join("\n");
    const first = keepEdits("a.md", { last: isKnown ? last : null, current, next: generate("pass") });
    const second = keepEdits("a.md", { last: first.generated, current: first.text, next: generate("fix", "Q1") });
    expect([second.text, first.copy?.text, second.copy?.text].join("\n").split("\n")).toContain(added);
  };
  fc.assert(fc.property(line, fc.nat(14), fc.boolean(), survives), { seed: 2, numRuns: 300 });
});
