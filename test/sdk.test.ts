import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { SAMPLES } from "../packages/artifacts/src/test-support/samples.js";
import { copyToolshed } from "../scripts/copy-toolshed.js";
import { listBlocks } from "./docs/pages.js";
import { REPO_ROOT } from "./support/cli.js";
import { createFolder } from "./support/project.js";

const esbuild = createRequire(`${REPO_ROOT}tools/`)("esbuild");
const { exports } = JSON.parse(readFileSync(`${REPO_ROOT}package.json`, "utf8"));
const entries = Object.entries(exports).filter(([, { types }]) => types !== undefined);

/** A project that has the built package installed. */
function createUser(files) {
  const root = createFolder(files);
  mkdirSync(`${root}/node_modules`);
  symlinkSync(REPO_ROOT, `${root}/node_modules/gatewright`);
  return root;
}

describe("the SDK", () => {
  const page = readFileSync(`${REPO_ROOT}docs/sdk.md`, "utf8");
  const examples = [...listBlocks(page, "ts"), ...listBlocks(page, "js")];
  const printing = examples.filter((code) => code.includes("// → "));

  it.each(printing.map((code) => [code.split("\n")[0], code]))("prints what it says after %s", async (_, code) => {
    const promised = [...code.matchAll(/^\/\/ → (.*)/gm)].map(([, line]) => line).join("\n");
    const name = code.includes("require(") ? "example.cjs" : "example.mjs";
    const user = createUser({ [name]: esbuild.transformSync(code, { loader: "ts" }).code });
    const cwd = createFolder();
    copyToolshed(cwd);
    expect((await execa(process.execPath, [`${user}/${name}`], { cwd })).stdout).toBe(promised);
  });

  it("has examples that compile under strict TypeScript", async () => {
    const files = Object.fromEntries(listBlocks(page, "ts").map((code, index) => [`example-${index + 1}.mts`, code]));
    const flags = ["--strict", "--noUncheckedIndexedAccess", "--noEmit", "--skipLibCheck", "--module", "nodenext"];
    const types = ["--typeRoots", `${REPO_ROOT}tools/node_modules/@types`, "--types", "node"];
    const tsc = `${REPO_ROOT}packages/cli/node_modules/.bin/tsc`;
    const result = await execa(tsc, [...flags, ...types, ...Object.keys(files)], {
      cwd: createUser(files),
      reject: false,
    });
    expect({ stdout: result.stdout, exitCode: result.exitCode }).toEqual({ stdout: "", exitCode: 0 });
  });

  it.each(entries.map(([entry]) => `gatewright${entry.slice(1)}`))("has a section on %s", (name) => {
    expect(page.match(/^## .*/gm).join()).toContain(`\`${name}\``);
  });

  it("is shown with import and with require", () => {
    expect(examples.join()).toMatch(/import .*"gatewright\/artifacts".*require\("gatewright\/artifacts"\)/s);
  });

  it("exports these names, and no others", async () => {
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
    const { outputFiles } = esbuild.buildSync({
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
