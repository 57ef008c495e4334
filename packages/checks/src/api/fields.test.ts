import { describe, expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { apiSourceCheck } from "./source-check.js";

const APP = `import { Hono } from "hono"; import { z } from "zod"; import { zValidator } from "@hono/zod-validator";
const Bed = z.object({ name: z.string().max(9), soil: z.enum(["clay", "sand"]).optional(), note: z.string().optional() });
const app = new Hono();\n`;

describe("a request field", () => {
  const judge = async (field, body = "") => {
    const code = `${APP}app.post("/beds", zValidator("json", Bed), (c) => { ${body}; return c.json({}); });`;
    const [name, type, required, constraints = ""] = field;
    const promised = {
      ...endpoint("POST /beds"),
      change: "modified",
      request: [{ name, type, required, constraints }],
    };
    return (await runCheck(apiSourceCheck, { "app.js": code }, [promised])).points[1];
  };

  test.each([
    ["passed", ["name", "string", true, "max 9"]],
    ["passed", ["soil", "string", false, "one of sand, clay"]],
    ["mismatch", ["name", "integer", true]],
    ["mismatch", ["name", "string", false]],
    ["mismatch", ["name", "string", true, "max 10"]],
    ["mismatch", ["name", "string | null", true]],
    ["mismatch", ["soil", "string", false, "one of sand, clay, loam"]],
    ["mismatch", ["note", "string", false, "max 200"]],
    ["mismatch", ["rows", "integer", false]],
    ["unchecked", ["name", "string", true, "unique in its garden"]],
    ["unchecked", ["Idempotency-Key", "string", true]],
  ])("is %s as %j", async (outcome, field) => expect((await judge(field)).outcome).toBe(outcome));

  test("names the schema's line and its kind of evidence", async () => {
    expect(await judge(["name", "string", true])).toMatchObject({ evidenceKind: "declared", file: "app.js", line: 2 });
  });

  test.each([
    [["rows", "integer", false], 'c.req.query("rows")'],
    [["note", "string", false, "max 200"], 'if (c.req.valid("json").note.length > 200) return c.json({}, 400)'],
  ])("%j is unchecked where the handler has %s", async (field, body) => {
    expect((await judge(field, body)).outcome).toBe("unchecked");
  });

  test("that the schema requires and a new endpoint's contract lacks is a mismatch", async () => {
    const code = `${APP}app.post("/beds", zValidator("json", Bed), (c) => c.json({}));`;
    const { mismatches } = await runCheck(apiSourceCheck, { "app.js": code }, [
      endpoint("POST /beds", [], { request: ["soil?"] }),
    ]);
    expect(mismatches).toEqual(["POST /beds request.name @ app.js:2"]);
  });
});

test.each([
  ["passed", 'c.json({ id: "b" + c.req.param("id") })'],
  ["passed", 'c.json([{ id: "b1" }])'],
  ["mismatch", "c.json({ id: 7 })"],
  ["mismatch", 'c.json({ key: "b1" })'],
  ["unchecked", "c.json({ id: c.var.id })"],
  ["mismatch", "c.json({ data: true })"],
  ["unchecked", 'c.json({ data: { id: "b1" } })'],
  ["unchecked", 'c.json(c.req.query("short") ? {} : { id: "b1" })'],
])("the response field id, a string, is %s with %s", async (outcome, response) => {
  const files = { "app.js": `${APP}app.get("/beds", (c) => ${response});` };
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("GET /beds", ["200"], { body: ["id"] })]);
  expect(outcomes["GET /beds 200 body.id"]).toBe(outcome);
});

test.each([
  ["201", "passed", "sow"],
  ["200", "mismatch", "sow"],
  ["201", "mismatch", "async (request, reply) => reply.code(202).send({})"],
])("with 201 declared, %s is %s for the handler %s", async (status, outcome, handler) => {
  const code = `import Fastify from "fastify"; import { sow } from "sower";
    Fastify().post("/beds", { schema: { response: { 201: { type: "object" } } } }, ${handler});`;
  const { outcomes } = await runCheck(apiSourceCheck, { "app.js": code }, [endpoint("POST /beds", [status])]);
  expect(outcomes[`POST /beds ${status}`]).toBe(outcome);
});

test.each([
  ["mismatch", '{ id: "b1", planted: "May" }'],
  ["unchecked", '{ id: "b1", planted_on: "May" }'],
  ["unchecked", '{ id: "b1", soil: "clay" }'],
  ["unchecked", '{ planted: "May" }'],
])("behind unknown middleware, the field plantedOn is %s with %s", async (outcome, body) => {
  const files = { "app.js": `${APP}import { wrap } from "kit"; app.get("/beds", wrap(), (c) => c.json(${body}));` };
  const promised = endpoint("GET /beds", ["200"], { body: ["id", "plantedOn"] });
  expect((await runCheck(apiSourceCheck, files, [promised])).outcomes["GET /beds 200 body.plantedOn"]).toBe(outcome);
});
