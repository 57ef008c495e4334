// A package may import what its package.json names, and the linter refuses the rest.
import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, it } from "vitest";
import { REPO_ROOT } from "./support/cli.js";
import { createRepo, readFile } from "./support/project.js";

const FOLDERS = ["packages", "libs"].flatMap((top) => readdirSync(REPO_ROOT + top).map((name) => `${top}/${name}`));
const MANIFESTS = Object.fromEntries(
  FOLDERS.map((folder) => [`${folder}/package.json`, readFile(REPO_ROOT, `${folder}/package.json`)]),
);

const ALLOWED = [
  ["packages/ledger/src/a.ts", "@gatewright/artifacts/node"],
  ["packages/lead/src/a.ts", "@gatewright/tests"],
  ["packages/lead/src/commands/a.ts", "@gatewright/command"],
  ["packages/artifacts/src/node/a.ts", "node:fs"],
  ["packages/cli/src/commands/a.ts", "@gatewright/kiko/commands"],
];
const FORBIDDEN = [
  ["packages/artifacts/src/b.ts", "@gatewright/project"],
  ["packages/artifacts/src/c.ts", "node:fs"],
  ["packages/ledger/src/b.ts", "@gatewright/lead"],
  ["packages/ledger/src/c.ts", "../../lead/src/index.js"],
  ["packages/derive/src/b.ts", "@oclif/core"],
  ["packages/lead/src/b.ts", "@gatewright/agents"],
  ["packages/lead/src/c.ts", "@gatewright/command"],
  ["packages/lead/src/commands/b.ts", "@gatewright/derive"],
  ["packages/kiko/src/b.ts", "./commands/index.js"],
  ["packages/routes/src/b.ts", "@gatewright/artifacts"],
  ["packages/tables/src/b.ts", "@gatewright/checks"],
  ["libs/agents/src/b.ts", "@gatewright/artifacts"],
  ["libs/syntax/src/b.ts", "@gatewright/project"],
];

it("the linter holds each package to the imports that it may have", async () => {
  const sources = [...ALLOWED, ...FORBIDDEN].map(([file, module]) => [file, `import "${module}";\n`]);
  const config = { "biome.json": readFile(REPO_ROOT, "biome.json"), ".gitignore": "", ...MANIFESTS };
  const cwd = createRepo({ ...config, ...Object.fromEntries(sources) });
  const biome = `${REPO_ROOT}tools/node_modules/.bin/biome`;
  const { stdout } = await execa(biome, ["lint", "--reporter=github", "."], { cwd, reject: false });
  const refused = [...stdout.matchAll(/^::error title=lint.*?file=([^,]+)/gm)].map(([, file]) =>
    file.replace(`${cwd}/`, ""),
  );
  expect(refused.sort()).toEqual(FORBIDDEN.map(([file]) => file).sort());
});

it.each(FOLDERS.filter((folder) => folder !== "packages/cli"))("%s depends on what the import table says", (folder) => {
  const row = readFile(REPO_ROOT, "docs/architecture.md")
    .split("\n")
    .find((line) => line.startsWith(`| \`${folder}\``));
  const declared = Object.keys(JSON.parse(MANIFESTS[`${folder}/package.json`]).dependencies ?? {})
    .flatMap((name) => /^@gatewright\/(.+)/.exec(name)?.[1] ?? [])
    .filter((name) => name !== "command" && name !== "secrets");
  expect(declared.sort()).toEqual((row.split("|").at(-2).match(/\w+/g) ?? []).sort());
});
