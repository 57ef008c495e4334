import { describe, expect, it } from "vitest";
import { loadScriptParser } from "../babel/parse-script.js";
import { ScriptImports } from "./script-imports.js";

const parse = await loadScriptParser();
const files: Record<string, string> = {
  "package.json": '{ "name": "express", "devDependencies": { "vitest": "4", "@scope/real": "1" } }',
  "apps/api/package.json": '{ "name": "api", "imports": { "#db/*": "./dist/db/*.js" } }',
  "apps/api/tsconfig.json": `\uFEFF{
    // Neither is installed.
    "extends": ["@tsconfig/node20/tsconfig.json", "@shop/config/base.json"],
    "compilerOptions": { "baseUrl": "src", "paths": { "@app/*": ["*"], "@app/special/*": ["db/*"], "@scope/*": ["x/*"] }, },
  }`,
  "apps/api/src/a.ts": "",
  "apps/api/src/special/rows.ts": "",
  "apps/api/src/db/rows.ts": "",
  "apps/api/src/db/index.ts": "",
  "apps/web/package.json": "{}",
  "apps/web/tsconfig.json": '{ "extends": "@shop/config/base" }',
  "apps/web/src/models/user.js": "",
  "apps/web/src/logo.svg": "",
  "packages/config/package.json": '{ "name": "@shop/config" }',
  "packages/config/base.json": '{ "compilerOptions": { "paths": { "money": ["../kit/src/money.ts"] } } }',
  "packages/kit/package.json": JSON.stringify({
    name: "@shop/kit",
    exports: { ".": { import: "./dist/main.js" }, "./cash": "./src/money.ts" },
  }),
  "packages/kit/src/main.ts": "",
  "packages/kit/src/money.ts": "",
};
const create = (more: Record<string, string> = {}) => {
  const all = { ...files, ...more };
  return new ScriptImports({ files: Object.keys(all), read: (file) => all[file] ?? "" }, parse);
};

describe("resolving a script's import", () => {
  it.each([
    ["api", "../src/a.js", "apps/api/src/a.ts"],
    ["api", "@app/a", "apps/api/src/a.ts"],
    ["api", "@app/special/rows", "apps/api/src/db/rows.ts"],
    ["api", "db", "apps/api/src/db/index.ts"],
    ["api", "#db/rows", "apps/api/src/db/rows.ts"],
    ["api", "@shop/kit", "packages/kit/src/main.ts"],
    ["api", "@shop/kit/cash", "packages/kit/src/money.ts"],
    ["web", "money", "packages/kit/src/money.ts"],
    ["web", "@/logo.svg?url", "apps/web/src/logo.svg"],
  ])("in %s, %s is %s", (app, specifier, file) => {
    expect(create().resolve(specifier, `apps/${app}/test/a.test.ts`)).toEqual({ kind: "project", files: [file] });
  });

  it.each([
    ["api", "express", "package"],
    ["api", "node:fs", "package"],
    ["api", "@scope/real/sub", "package"],
    ["api", "./gone", "unresolved"],
    ["api", "@app/gone", "unresolved"],
    ["api", "@shop/kit/gone", "unresolved"],
    ["web", "@models/user", "unresolved"],
  ])("in %s, %s is a %s one", (app, specifier, kind) => {
    expect(create().resolve(specifier, `apps/${app}/test/a.test.ts`)).toEqual({ kind });
  });
});

describe("listing a file's imports", () => {
  const list = (name: string, text: string) =>
    create({ [`apps/api/src/${name}`]: text })
      .list(`apps/api/src/${name}`)
      .map(({ kind }) => kind);

  it("finds every way to load a module", () => {
    const text = 'import "./a"; export * from "./a"; import b = require("./a"); require(`./a`); import("vitest");';
    expect(list("b.ts", text)).toEqual(["project", "project", "project", "project", "package"]);
  });

  it("reads the script of a component", () => {
    const text = '<!-- <script>import "./gone"</script> -->\n<script setup lang="ts">import type A from "./a"</script>';
    expect(list("B.vue", text)).toEqual(["project"]);
  });

  it.each(["require(name)", 'import.meta.glob("./*.ts")', "import {"])("cannot tell what %s loads", (text) => {
    expect(list("b.ts", text)).toEqual(["unresolved"]);
  });
});
