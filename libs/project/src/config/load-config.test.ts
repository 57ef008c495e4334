import { describe, expect, it } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { loadConfig } from "./load-config.js";
import { testConfigSchema } from "./test-config.js";

const readTestSection = (text) =>
  loadConfig(createFolder({ "gatewright.yaml": text })).section("test", testConfigSchema);

describe("loadConfig", () => {
  it.each([
    ["clean", "test:\n  command: npm test\n"],
    ["CRLF and a BOM", "\uFEFFtest:\r\n  command: npm test\r\n"],
    ["empty keys and sections", "# ours\napi:\ntest:\n  junit:\n  command: npm test # all\n"],
  ])("reads a file that is %s", (_, text) => {
    expect(readTestSection(text)).toEqual({ command: "npm test", prove: true, timeoutSeconds: 1800 });
  });

  it("gives defaults without a file, or with only comments", () => {
    expect(loadConfig(createFolder()).section("test", testConfigSchema)).toEqual({ prove: true, timeoutSeconds: 1800 });
    expect(readTestSection("# nothing yet\n")).toEqual({ prove: true, timeoutSeconds: 1800 });
  });

  it("does not pass over a file that ends in .yml", () => {
    expect(() => loadConfig(createFolder({ "gatewright.yml": "test: {}" }))).toThrow("gatewright.yml is not read");
  });

  it.each([
    ["api: {}\ntests:\n  command: x\n", /gatewright.yaml:2: unknown section "tests"; the nearest is "test"/],
    ["test:\n  junit: a.xml\n  comand: x\n", /gatewright.yaml:3: test: .*comand/],
    ["test:\n  junit: a.xml\n  command: 5\n", /gatewright.yaml:3: test.command: .*expected string/],
    ["test:\n  command: a\n  command: b\n", /gatewright.yaml:3: .*unique/],
    ["- a\n", /gatewright.yaml:1: expected sections/],
    ["layers:\n  tests: *.test.js\n", /in quotes/],
  ])("names the place and the cause for %j", (text, message) => {
    expect(() => readTestSection(text)).toThrow(message);
  });
});
