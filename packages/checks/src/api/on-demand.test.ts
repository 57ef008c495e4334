// Code is read only when it is needed, and a costly call only once. Neither may change a result.
import { expect, test } from "vitest";
import { judge } from "./test-support/judge-one.js";

const express = (files, body = "res.end()") => ({
  "base.js": 'module.exports = require("express")();',
  "main.js": `const app = require("./base"); const { Pool } = require("pg"); const { lend } = require("./lending");
    app.post("/loans", async (req, res) => { ${body} }); app.listen();`,
  "lending.js": 'const mail = require("mailer").connect(); exports.lend = () => mail;',
  ...files,
});

test("a file that only imports the app may add a route to it", async () => {
  const files = express({ "tools.js": 'const PATH = "/tools"; require("./base").get(PATH, (req, res) => res.end());' });
  expect(await judge(files, "GET /tools")).toEqual({ route: "passed" });
});

const END = "(req, res) => res.end()";
const SHARED = {
  "base.js": 'module.exports = require("express")();',
  "by-id.js": `require("./base").get("/tools/:id", ${END});`,
  "spare.js": `const shed = require("./base");\nconst PATH = "/tools/spare";\nshed.get(PATH, ${END});`,
};
const listing = (start, spare = `export const spare = define({ path: "/tools/spare", handler: ${END} });`) => ({
  "list.ts": "export const list = []; export const define = (route) => list.push(route);",
  "tools.ts": `import { define } from "./list";\n${spare}`,
  "app.ts": `import express from "express"; import { list } from "./list"; ${start}
    const app = express(); for (const { path, handler } of list) app.get(path, handler); app.listen();`,
});

test.each([
  ["required first", "passed", { ...SHARED, "start.js": 'require("./spare"); require("./by-id");' }],
  ["required last", "mismatch", { ...SHARED, "start.js": 'const a = require("./by-id"), b = require("./spare");' }],
  [
    "imported before a 404 by a name that is not used",
    "passed",
    {
      ...SHARED,
      "by-id.js": "",
      "app.js": `import app from "./base"; import * as spare from "./spare"; app.use((req, res) => res.sendStatus(404));`,
    },
  ],
  [
    "put on a list by way of an index",
    "passed",
    { ...listing('import "./all";'), "all.ts": 'export * from "./tools";' },
  ],
  ["put on a list by a computed import", "passed", listing("await import(process.argv[2]);")],
  ["made by a decorator", "unchecked", listing('import "./tools";', 'class Tools { @Get("/spare") list() {} }')],
  [
    "imported first in Python",
    "passed",
    {
      "base.py": "from fastapi import FastAPI\napp = FastAPI()",
      "by_id.py": 'from base import app\n@app.get("/tools/{id}")\ndef show(id): return {}',
      "spare.py": 'from base import app\n@app.get("/tools/spare")\ndef spare(): return []',
      "start.py": "import spare\nimport by_id",
    },
  ],
])("a route in a file of its own, %s, is %s", async (_, outcome, files) => {
  expect(await judge(files, "GET /tools/spare")).toEqual({ route: outcome });
});

test.each([
  ["a model that nothing imports", "unchecked", "(await new Pool().query()).retire()"],
  ["a module that the handler is the first to use", "mismatch", "lend()"],
])("an error that may come from %s is %s", async (_, outcome, call) => {
  const files = express({ "tool.js": "class Tool {\n  retire() {\n    throw gone;\n  }\n}" }, `${call}; res.end()`);
  expect((await judge(files, "POST /loans", ["410"]))[410]).toBe(outcome);
});

test("a costly service throws for each call what its own arguments make it throw", async () => {
  const files = {
    "main.py": `from fastapi import FastAPI, HTTPException
app = FastAPI()
def check(tool, status):
${"    print(tool)\n".repeat(300)}    if tool: raise HTTPException(status)
@app.post("/loans")
def lend(tool: str):
    try: check(tool, 409)
    except HTTPException: pass
    check(tool, 409)
    check(tool, 410)
`,
  };
  const outcomes = await judge(files, "POST /loans", ["409", "410", "423"]);
  expect(outcomes).toEqual({ route: "passed", 409: "passed", 410: "passed", 423: "mismatch" });
});
