import { remark } from "remark";
import { describe, expect, it } from "vitest";
import { alter, read, SAMPLES } from "../test-support/samples.js";
import remarkGatewright from "./index.js";

const LEDGER = "ledger/constraints.md";
const lint = (path, value, options) => remark().use(remarkGatewright, options).processSync({ path, value });
const underline = (text, { place: { start, end } }) =>
  text.split(/\r?\n/)[start.line - 1].slice(start.column - 1, end.column - 1);

describe("the remark plugin", () => {
  it.each(Object.keys(SAMPLES))("gives the data and the diagnostics that the SDK gives for %s", (path) => {
    const { data, messages } = lint(path, SAMPLES[path]);
    expect(data.artifact).toEqual(read(path));
    expect(messages.map(({ ruleId }) => ruleId)).toEqual(read(path).diagnostics.map(({ rule }) => rule));
  });

  it.each([
    ["as text", (text) => text],
    ["as bytes with a BOM and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ])("underlines a wrong value and offers the nearest, %s", (_, save) => {
    const text = alter(LEDGER, "VERIFICATION", "VERIFCATION").replace("café", "🔴");
    const { messages } = lint(LEDGER, save(text));
    expect(messages).toMatchObject([
      { ruleId: "invalid-value", source: "gatewright", line: 8, actual: "VERIFCATION", expected: ["VERIFICATION"] },
    ]);
    expect(underline(text, messages[0])).toBe("VERIFCATION");
  });

  it("underlines the rest of the line where no one value is wrong, and keeps errors and warnings apart", () => {
    const text = alter(LEDGER, "| after launch |", "| after | launch |").replace("pm-agent | — |", "pm-agent |");
    const { messages } = lint(LEDGER, text);
    expect(messages).toMatchObject([
      { ruleId: "short-row", fatal: false, expected: undefined },
      { ruleId: "ragged-row", fatal: true, expected: undefined },
    ]);
    expect(underline(text, messages[1])).toBe("launch |");
  });

  it.each([
    ["README.md", "# Shed\n\n| a | b |\n|-|-|\n| 1 | 2 | 3 |\n\n```\n"],
    ["_tracking.md", alter(LEDGER, "🔴 open", "opne")],
    ["CHANGELOG.md", `${"> ".repeat(65)}a`],
    [undefined, ""],
  ])("leaves %s alone", (path, text) => {
    const file = lint(path, text);
    expect([file.messages, file.data]).toEqual([[], {}]);
    expect(String(file)).toBe(String(remark().processSync(text)));
  });

  it("reports an artifact that is past a limit", () => {
    const { messages } = lint(LEDGER, `${"> ".repeat(65)}a`);
    expect(messages).toMatchObject([{ ruleId: "unreadable-file", fatal: true, reason: expect.stringMatching(/64/) }]);
  });

  it("takes the kind as an option, and refuses one that does not exist", () => {
    expect(lint("notes.md", "# Notes\n", { kind: "decisions" }).data.artifact.kind).toBe("decisions");
    expect(() => lint("notes.md", "", { kind: "decisons" })).toThrow("The nearest is decisions");
  });
});
