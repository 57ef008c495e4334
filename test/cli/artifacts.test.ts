import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { alter, placeSamples, SAMPLES } from "../../packages/artifacts/src/test-support/samples.js";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, readFile } from "../support/project.js";

const FILE = "00b-impact.md";

describe("gatewright artifacts", () => {
  it("pipes parse into write, which changes only what was changed", async () => {
    const text = `\uFEFF${SAMPLES[FILE].replaceAll("\n", "\r\n")}`;
    const root = createFolder({ [FILE]: text });
    const { json, stdout } = await gatewrightJson(root, ["artifacts", "parse", FILE]);
    expect(json).toMatchObject({ kind: "artifact", version: 1, artifactKind: "impact", diagnostics: [] });
    expect((await gatewrightJson(root, ["artifacts", "write", FILE], { input: stdout })).json.changed).toBe(false);
    json.data.size = "L";
    const meanwhile = `${text}\r\n## Notes\r\n\r\nAdded after the parse.\r\n`;
    writeFileSync(`${root}/${FILE}`, meanwhile);
    await gatewright(root, ["artifacts", "write", FILE], { input: JSON.stringify(json) });
    expect(readFile(root, FILE)).toBe(meanwhile.replace("size: M", "size: L"));

    const fresh = await gatewright(root, ["artifacts", "write"], { input: JSON.stringify(json) });
    expect((await gatewrightJson(root, ["artifacts", "parse", "-"], { input: fresh.stdout })).json).toEqual({
      ...json,
      base: expect.any(String),
    });
  });

  it("passes an error down a pipe, with exit code 2", async () => {
    const root = createFolder();
    const { stdout, json } = await gatewrightJson(root, ["artifacts", "parse", "gone.md"]);
    const written = await gatewright(root, ["artifacts", "write", FILE], { input: stdout });
    expect(written).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(json.message) });
  });

  it("prints annotations, and then fixes the counts", async () => {
    const root = createFolder(placeSamples(".kairos/f", { [FILE]: alter(FILE, "high: 1", "high: 5") }));
    const { exitCode, stdout } = await gatewright(root, ["artifacts", "validate", ".kairos", "--format", "github"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^::error file=\.kairos\/f\/00b-impact\.md,line=5,col=35.*::risk_counts\.high is 5/);
    expect((await gatewright(root, ["artifacts", "validate", ".kairos", "--fix"])).exitCode).toBe(0);
    expect(readFile(root, `.kairos/f/${FILE}`)).toBe(SAMPLES[FILE]);
  });

  it("prints a skeleton and a schema, and exits 2 past a limit", async () => {
    const root = createFolder({ [FILE]: "x".repeat(2 ** 20 + 1) });
    expect((await gatewright(root, ["artifacts", "new", "review"])).stdout).toMatch(/^---\nphase: code-review\n/);
    expect(JSON.parse((await gatewright(root, ["artifacts", "schema", "impact"])).stdout).properties).toHaveProperty(
      "risks",
    );
    expect(await gatewrightJson(root, ["artifacts", "validate", FILE])).toMatchObject({
      exitCode: 2,
      json: { code: "limit" },
    });
  });
});
