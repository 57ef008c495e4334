import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { updateArtifact } from "../index.js";
import { anyText } from "../test-support/arbitraries.js";
import { alter, read, SAMPLES } from "../test-support/samples.js";
import { appendSections, cutSections, editSection } from "./sections.js";

/** A file, a text that occurs once in it, and the path of the value that it is. */
const SPANS = [
  ["00b-impact.md", "Number places in one statement", ["risks", 0, "fix"]],
  ["01-requirements.md", "One list for each site", ["summary", "decision"]],
  ["02-architecture.md", "default full", ["tables", 0, "columns", 2, "constraints"]],
  ["02-architecture.md", "no such site", ["endpoints", 0, "responses", 1, "description"]],
  ["03-contracts.md", "one of half, full", ["endpoints", 0, "request", 0, "constraints"]],
  ["04-review.md", "measured at 40 ms", ["ledgerUpdate", "constraints", 0, "note"]],
  ["05-test-verification.md", "vitest", ["execution", "framework"]],
  ["ledger/decisions.md", "Simple to read", ["rows", 0, "rationale"]],
];

function edit(file, change, text = SAMPLES[file]) {
  const { kind, data } = read(file, text);
  change(data);
  return updateArtifact(text, kind, data, { file });
}

describe("an edit", () => {
  it("changes only its own span, whatever the line ends", () => {
    const ends = fc.array(fc.constantFrom("\n", "\r\n"), { minLength: 1, maxLength: 5 });
    const bom = fc.constantFrom("", "\uFEFF");
    const property = fc.property(
      fc.constantFrom(...SPANS),
      ends,
      bom,
      anyText,
      ([file, old, path], mix, mark, value) => {
        let line = 0;
        const text = mark + SAMPLES[file].replaceAll("\n", () => mix[line++ % mix.length]);
        const [head, tail] = text.split(old);
        const findOwner = (data) => path.slice(0, -1).reduce((inner, key) => inner[key], data);
        const edited = edit(file, (data) => Object.assign(findOwner(data), { [path.at(-1)]: `v${value}` }), text);
        expect([edited.slice(0, head.length), edited.slice(-tail.length)]).toEqual([head, tail]);
        expect(findOwner(read(file, edited).data)[path.at(-1)]).toBe(`v${value}`);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 120 });
  });

  it.each([
    ["00b-impact.md", (data) => Object.assign(data, { size: "XL" }), "size: M ", "size: XL "],
    ["01-requirements.md", (data) => Object.assign(data.riskCounts, { low: 4 }), "low: 0", "low: 4"],
    ["01-requirements.md", (data) => Object.assign(data.criteria[0], { text: "Join" }), /Joining gives.*/, "Join"],
    ["00b-impact.md", (data) => Object.assign(data.risks[0], { disposition: "defer" }), "*(filled by gate)*", "Defer"],
    ["ledger/constraints.md", (data) => data.rows.shift(), /\| C1.*\n/, ""],
    ["ledger/constraints.md", (data) => data.rows.reverse(), /(\| C1.*\n)(.*\n)/, "$2$1"],
    [
      "03-contracts.md",
      (data) => data.patternContract.groups.push({ title: "Logging", items: ["By id"] }),
      "## File O",
      "**Logging**\n\n- By id\n\n$&",
    ],
  ])("of %s keeps comments, unknown keys and the other rows (%#)", (file, change, from, to) => {
    expect(edit(file, change)).toBe(alter(file, from, to));
  });

  it("keeps an unknown column, and a missing last line end", () => {
    const text = "| ID | Owner | Decision |\r\n|-|-|-|\r\n| D1 | me | a |";
    expect(edit("ledger/decisions.md", (data) => Object.assign(data.rows[0], { text: "b" }), text)).toBe(
      text.replace("| a |", "| b |"),
    );
  });

  it("is refused under an unclosed fence, naming its line", () => {
    const text = `${SAMPLES["ledger/decisions.md"]}\n\`\`\`\nstray\n`;
    expect(() => edit("ledger/decisions.md", (data) => data.rows.push({ id: "D3" }), text)).toThrow(
      /decisions\.md:8:1 .*never closed/,
    );
  });

  it("is refused when it would read back as something else, or is not the kind's data", () => {
    const file = "01-requirements.md";
    expect(() => edit(file, (data) => Object.assign(data, { scope: "a\n\n## Risks\n\nb" }))).toThrow("reads back");
    expect(() => edit(file, (data) => Object.assign(data.risks[0], { impact: "huge" }))).toThrow(".risks[0].impact");
  });
});

describe("whole sections", () => {
  it("are replaced, cut and appended once", () => {
    const text = "# T\r\n\r\n## Log\r\n\r\none\r\n\r\n## End\r\n";
    expect(editSection(text, "Log", (body) => `${body}\ntwo`)).toBe(text.replace("one", "one\r\ntwo"));
    const { rest, sections } = cutSections(text, /^log$/);
    expect(rest).toBe("# T\r\n\r\n## End\r\n");
    expect(appendSections(appendSections("# U\n", sections), sections)).toBe("# U\n\n## Log\n\none\n");
  });
});
