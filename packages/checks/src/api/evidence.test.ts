// What does and does not count as evidence for a promised answer, in each language.
import { expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { apiSourceCheck } from "./source-check.js";

const hono = (body) => ({
  "app.ts": `import { Hono } from "hono"; import { HTTPException } from "hono/http-exception"; import { Pool } from "pg";
    import { lend } from "lending-kit";
    class Gone extends Error {}
    class Tool { retire() { throw new HTTPException(410); } }
    const db = new Pool(), STATUS = { on_loan: 409, gone: 410 };
    export default new Hono().post("/a", async (c) => { ${body} });`,
});
const fastify = (body) => ({
  "app.js": `import Fastify from "fastify"; Fastify().post("/a", async (request, reply) => { ${body} }).listen();`,
});
const nest = (parameter, body) => ({
  "main.ts": `import { NestFactory } from "@nestjs/core";
    import { Controller, GoneException, Inject, Module, Post } from "@nestjs/common";
    class Store { save() {} }
    class Archive extends Store { save() { throw new GoneException(); } }
    @Controller() class Tools { constructor(${parameter}) {} @Post("a") add() { ${body} } }
    const providers = [{ provide: Store, useClass: Archive }, { provide: "made", useFactory }];
    @Module({ controllers: [Tools], providers }) class App {}
    NestFactory.create(App);`,
});
const fastApi = (body) => ({
  "main.py": `from fastapi import FastAPI, HTTPException, Request
app = FastAPI()
STATUS = {"on_loan": 409, "gone": 410}
class Tools:
    def delete(self): raise HTTPException(410)
@app.post("/a")
def a(request: Request, key: str): ${body}\n`,
});
const gin = (body) => ({
  "go.mod": "module shed\ngo 1.22\n",
  "main.go": `package main
import ("database/sql"; "errors"; "github.com/gin-gonic/gin")
var db *sql.DB
var ErrGone = errors.New("gone")
var status = map[string]int{"on_loan": 409, "gone": 410}
func save() (err error) { defer func() { if err != nil { err = ErrGone } }(); return db.Ping() }
func main() { r := gin.New(); r.POST("/a", func(c *gin.Context) { ${body} }); r.Run() }\n`,
});
const catching = (body) =>
  hono(`try { ${body}; return c.json({}); } catch (e) { if (e instanceof Gone) return c.body(null, 410); throw e; }`);
const testingCode = (body, before = "") =>
  hono(
    `${before}; try { ${body}; return c.json({}); } catch (e) { return c.body(null, e.code === "GONE" ? 410 : 500); }`,
  );
const paired = 'const [s, error] = c.req.query("q") ? [409, "on_loan"] : [410, "gone"]; return c.json({ error }, s);';

test.each([
  ["a catch of an error that is thrown", catching("if (await db.query()) throw new Gone()"), "410", "passed"],
  ["a catch of an error that nothing throws", catching("await db.query()"), "410", "mismatch"],
  ["a catch around code out of sight", catching("await lend()"), "410", "passed"],
  ["a test for a code where nothing can throw", testingCode("new Map().set(1, Date.now())"), "410", "mismatch"],
  ["the rest of that catch", testingCode(""), "500", "passed"],
  ["a test for a code that is thrown", testingCode('if (c.req.url) throw { code: "GONE" }'), "410", "passed"],
  ["a test for a library's code", testingCode("db.query()"), "410", "passed"],
  ["a test for a code from out of sight", testingCode("lend()"), "410", "passed"],
  ["a test for the code of an earlier promise", testingCode("await p", "const p = db.query()"), "410", "passed"],
  ["a test for the code of a tagged query", testingCode("await db.sql`select 1`"), "410", "passed"],
  ["a test for a stream's code", testingCode("for await (const row of db.rows) {}"), "410", "passed"],
  ["a known key of a table", hono("return c.body(null, STATUS.gone);"), "410", "passed"],
  ["any key of a table", hono('return c.body(null, STATUS[c.req.query("q")]);'), "410", "unchecked"],
  ["any key of a table, as a success", hono('return c.body(null, STATUS[c.req.query("q")]);'), "200", "unchecked"],
  ["one branch's status with another's code", hono(paired), "409 gone", "unchecked"],
  [
    "a method of a model that a query gives",
    hono("(await db.query()).retire(); return c.json({});"),
    "410",
    "unchecked",
  ],
  ["JSON that is written by hand", hono(`return c.body('{"error": "gone"}', 410);`), "410 gone", "passed"],
  ["a code that is a number", hono("return c.json({ code: 4101 }, 410);"), "410 4101", "unchecked"],
  ["a reply that a decorator sends", fastify("return reply.refuse();"), "200", "unchecked"],
  ["a handler that returns nothing", fastify("await request.log.flush();"), "200", "unchecked"],
  ["an early return of nothing", fastify("if (request.body) return; reply.code(201).send();"), "200", "unchecked"],
  ["nothing returned after a refusal", fastify("if (request.body) return reply.gone();"), "200", "unchecked"],
  ["nothing returned, for another status", fastify(""), "204", "mismatch"],
  ["nothing returned after a status is set", fastify("reply.code(204);"), "200", "mismatch"],
  ["nothing returned after a reply", fastify("reply.code(201).send({});"), "200", "mismatch"],
  ["a status set before a throw", fastify('reply.code(410); throw new Error("gone");'), "410 gone", "unchecked"],
  ["a provider in place of a class", nest("private store: Store", "this.store.save();"), "410", "passed"],
  ["a provider from a factory", nest('@Inject("made") private store: Store', "this.store.save();"), "410", "unchecked"],
  ["a stub that only throws", nest("", "throw new GoneException();"), "201", "unchecked"],
  ["any key of a Python table", fastApi("raise HTTPException(STATUS[key])"), "410", "unchecked"],
  [
    "a Python status with another's code",
    fastApi('s, c = (409, "on_loan") if key else (410, "gone"); raise HTTPException(s, c)'),
    "409 gone",
    "unchecked",
  ],
  ["a service in the app's state", fastApi("request.app.state.tools.delete()"), "410", "unchecked"],
  ["any key of a Go table", gin('c.Status(status[c.Query("q")])'), "410", "unchecked"],
  [
    "an error behind a goto",
    gin('if c.Query("q") == "" { goto gone }; return; gone: c.Status(410)'),
    "410",
    "unchecked",
  ],
  ["an error that a deferred function sets", gin("if errors.Is(save(), ErrGone) { c.Status(410) }"), "410", "passed"],
])("%s", async (_, files, response, outcome) => {
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("POST /a", [response])]);
  expect(outcomes[`POST /a ${response}`]).toBe(outcome);
});

test.each([
  ["", "mismatch"],
  ["optional", "unchecked"],
])("a body that lacks a field with the notes %j", async (notes, outcome) => {
  const promised = endpoint("POST /a", ["200"], { body: ["note"] });
  promised.responses[0].fields[0].notes = notes;
  const { outcomes } = await runCheck(apiSourceCheck, hono("return c.json({ id: 1 });"), [promised]);
  expect(outcomes["POST /a 200 body.note"]).toBe(outcome);
});
