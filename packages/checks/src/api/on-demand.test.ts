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
