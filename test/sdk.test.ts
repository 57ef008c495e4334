import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { SAMPLES } from "../packages/artifacts/src/test-support/samples.js";
import { REPO_ROOT } from "./support/cli.js";
import { createFolder } from "./support/project.js";

/** Runs a script in a project that has the built package installed. */
async function runAsUser(name, code) {
  const root = createFolder({ [name]: code });
  mkdirSync(`${root}/node_modules`);
  symlinkSync(REPO_ROOT, `${root}/node_modules/gatewright`);
  return (await execa(process.execPath, [name], { cwd: root })).stdout;
}

describe("the SDK", () => {
  const page = readFileSync(`${REPO_ROOT}docs/sdk.md`, "utf8");
  const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

  it.each(examples.map((code, index) => [index + 1, code]))("prints what example %i says", async (_, code) => {
    const promised = [...code.matchAll(/^\/\/ → (.*)/gm)].map(([, line]) => line).join("\n");
    expect(promised).not.toBe("");
    expect(await runAsUser(code.includes("require(") ? "example.cjs" : "example.mjs", code)).toBe(promised);
  });

  it("is shown with import and with require", () => {
    expect(examples.join()).toMatch(/import .*"gatewright\/artifacts".*require\("gatewright\/artifacts"\)/s);
  });

  it("exports these names, and no others", async () => {
    const { exports } = JSON.parse(readFileSync(`${REPO_ROOT}package.json`, "utf8"));
    const entries = Object.entries(exports).filter(([, { types }]) => types !== undefined);
    const lines = entries.map(([entry, { types }]) => {
      const lists = readFileSync(REPO_ROOT + types, "utf8").match(/(?<=^export (type )?\{)[^}]+/gm);
      const names = lists.flatMap((list) => list.split(",").map((item) => item.trim().split(" ").at(-1)));
      return `gatewright${entry.slice(1)}\n${names
        .sort()
        .map((name) => `  ${name}\n`)
        .join("")}`;
    });
    await expect(lines.join("")).toMatchFileSnapshot("public-names.txt");
  });

  it("bundles for a browser with no externals, and runs without Node's globals", () => {
    const { outputFiles } = createRequire(`${REPO_ROOT}tools/`)("esbuild").buildSync({
      entryPoints: [`${REPO_ROOT}dist/artifacts.js`],
      bundle: true,
      platform: "browser",
      globalName: "sdk",
      write: false,
    });
    const code = `${outputFiles[0].text}; sdk.updateArtifact(text, "impact", (data) => ({ ...data, size: "S" }))`;
    const text = SAMPLES["00b-impact.md"];
    expect(runInNewContext(code, { text, TextEncoder })).toBe(text.replace("size: M", "size: S"));
  });
});
