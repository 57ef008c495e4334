import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { createFolder } from "../../../../../test/support/project.js";
import { listRoutes } from "../../list-routes.js";

async function readRoutes(code, more = {}) {
  return (await listRoutes({ cwd: createFolder({ "app.ts": code, ...more }) })).routes;
}
const readRoute = async (code, more) => (await readRoutes(code, more))[0];
const names = (shape) => Object.entries(shape.properties).map(([name, { required }]) => (required ? name : `${name}?`));

const HONO = `import { Hono } from "hono"; import { z } from "zod"; import * as v from "valibot";
import { zValidator } from "@hono/zod-validator"; import { describeRoute, resolver, validator } from "hono-openapi";
const app = new Hono();\n`;
const readBody = async (schema, before = "") =>
  (await readRoute(`${HONO}${before}\napp.post("/", zValidator("json", ${schema}), (c) => c.json({}));`)).request.body;

describe("zod", () => {
  const BASE = "const Base = z.object({ a: z.string(), b: z.number().optional() });";

  test.each([
    ["Base", ["a", "b?"]],
    ["Base.extend({ c: z.boolean() })", ["a", "b?", "c"]],
    ["Base.merge(z.object({ a: z.string().nullish() }))", ["a?", "b?"]],
    ["z.object({ ...Base.shape, c: Base.shape.b })", ["a", "b?", "c?"]],
    ["Base.pick({ a: true })", ["a"]],
    ["Base.omit({ a: true })", ["b?"]],
    ["Base.partial()", ["a?", "b?"]],
    ["Base.required({ b: true }).refine((one) => one.a).openapi('Base')", ["a", "b"]],
    ["z.discriminatedUnion('a', [Base, z.object({ a: z.literal('x') })])", ["a", "b?"]],
  ])("%s has the fields %j", async (schema, expected) => {
    const body = await readBody(schema, BASE);
    expect(names(body)).toEqual(expected);
    expect(body.hasAllProperties).toBe(true);
  });

  test.each(["Base.passthrough()", "Base.extend(process.env.MORE)", "z.object({ ...more(), a: z.string() })"])(
    "%s may have more fields",
    async (schema) => expect((await readBody(schema, BASE)).hasAllProperties).toBeFalsy(),
  );

  test("a schema that holds itself is listed to a fixed depth", async () => {
    const body = await readBody(
      "Tree",
      "const Tree = z.object({ twigs: z.array(z.lazy(() => Tree)), get root() { return Tree; } });",
    );
    expect(names(body.properties.twigs.items)).toEqual(["twigs", "root"]);
  });

  test("gives what zod itself says of any chain", async () => {
    const limit = fc.integer({ min: 2, max: 9 });
    const core = fc.oneof(
      limit.map((n) => `z.string().min(1).max(${n})`),
      limit.map((n) => `z.number().int().gte(-${n}).lte(${n})`),
      limit.map((n) => `z.number().positive().lt(${n})`),
      limit.map((n) => `z.array(z.boolean()).length(${n})`),
      fc.constantFrom("z.enum(['a', 'b'])", "z.email()", "z.string().uuid()", "z.iso.datetime()", "z.boolean()"),
    );
    const end = fc.constantFrom("", ".optional()", ".nullable()", ".nullish()", ".describe('x').optional()");
    const chains = fc.sample(fc.tuple(core, end), { seed: 7, numRuns: 80 }).map((parts) => parts.join(""));
    const source = `z.object({ ${chains.map((chain, index) => `f${index}: ${chain}`)} })`;
    const truth = z.toJSONSchema(new Function("z", `return ${source}`)(z), { io: "input", target: "openapi-3.0" });
    const { properties } = await readBody(source);
    for (const [name, { type, nullable = false, pattern, items, description, ...rules }] of Object.entries(
      truth.properties,
    )) {
      const { exclusiveMinimum, minimum, maximum, ...others } = rules;
      const bounds = exclusiveMinimum ? { exclusiveMinimum: minimum, exclusiveMaximum: maximum } : rules;
      const required = truth.required.includes(name);
      expect(properties[name], name).toMatchObject({
        types: [type],
        nullable,
        required,
        ...(exclusiveMinimum ? {} : others),
        ...bounds,
      });
    }
  });

  test("drizzle-zod takes its fields from the table", async () => {
    const table = `import { pgTable, pgEnum, serial, varchar, integer, text } from "drizzle-orm/pg-core";
      import { createInsertSchema } from "drizzle-zod";
      const soil = pgEnum("soil", ["clay", "sand"]);
      const beds = pgTable("beds", { id: serial("id").primaryKey(), name: varchar("bed_name", { length: 40 }).notNull(),
        soil: soil("soil").notNull().default("clay"), rows: integer("rows"), tags: text("tags").array().notNull() });`;
    const { properties } = await readBody(
      "createInsertSchema(beds, { name: (name) => name.min(2) }).omit({ id: true })",
      table,
    );
    expect(names({ properties })).toEqual(["name", "soil?", "rows?", "tags"]);
    expect(properties).toMatchObject({
      name: { types: ["string"], minLength: 2, maxLength: 40, nullable: false },
      soil: { enum: ["clay", "sand"] },
      rows: { types: ["integer"], nullable: true },
      tags: { types: ["array"], items: { types: ["string"] } },
    });
  });
});

test("Valibot, in a validator and in a route's description", async () => {
  const { request, responses } = await readRoute(`${HONO}
    const Bed = v.object({ name: v.pipe(v.string(), v.maxLength(9)), soil: v.optional(v.picklist(["clay"]), "clay") });
    app.post("/", describeRoute({ responses: { 200: { content: { "application/json": { schema: resolver(v.array(Bed)) } } } } }),
      validator("json", v.object({ ...Bed.entries, rows: v.nullable(v.number()) })), (c) => c.json(c.var.beds));`);
  expect(names(request.body)).toEqual(["name", "soil?", "rows"]);
  expect(request.body.properties).toMatchObject({
    name: { maxLength: 9 },
    soil: { default: "clay" },
    rows: { nullable: true },
  });
  expect(names(responses[0].body.items)).toEqual(["name", "soil"]);
});

test("a route of @hono/zod-openapi", async () => {
  const { request, responses } = await readRoute(`import { OpenAPIHono, createRoute, z } from "@hono/zod-openapi";
    import { StatusCodes } from "http-status-codes"; import { sow } from "sower";
    const json = (schema) => ({ content: { "application/json": { schema } } });
    new OpenAPIHono().openapi(createRoute({ method: "post", path: "/beds/{id}",
      request: { params: z.object({ id: z.uuid() }), body: json(z.object({ seed: z.string() })) },
      responses: { [StatusCodes.CREATED]: json(z.object({ sown: z.boolean() })) } }), sow);`);
  expect([request.path, request.body].map(names)).toEqual([["id"], ["seed"]]);
  expect(responses).toMatchObject([{ status: 201, evidenceKind: "declared", body: { properties: { sown: {} } } }]);
});

test("the document that @hono/zod-openapi serves", async () => {
  const source = 'import { OpenAPIHono } from "@hono/zod-openapi"; new OpenAPIHono().doc31("/spec", {});';
  expect(await readRoute(source)).toMatchObject({ method: "GET", path: "/spec" });
});

describe("Fastify", () => {
  const read = (before, schema) =>
    readRoute(`import Fastify from "fastify"; import { Type } from "@sinclair/typebox"; const app = Fastify(); ${before}
      app.post("/", { schema: ${schema} }, async (request) => request.server.db.all());`);

  test("TypeBox", async () => {
    const { request, responses } = await read(
      `const Bed = Type.Object({ id: Type.Integer({ minimum: 1 }), soil: Type.Optional(Type.Union([Type.Literal("clay"), Type.Literal("sand"), Type.Null()])) });
       const page = (item) => Type.Object({ items: Type.Array(item) });`,
      `{ body: Type.Composite([Type.Omit(Bed, ["id"]), Type.Object({ name: Type.String() })]), response: { 200: page(Bed) } }`,
    );
    expect(names(request.body)).toEqual(["soil?", "name"]);
    expect(request.body.properties.soil).toMatchObject({ enum: ["clay", "sand"], nullable: true });
    expect(responses[0].body.properties.items.items.properties.id).toMatchObject({ types: ["integer"], minimum: 1 });
  });

  test("JSON Schema, shared or computed", async () => {
    const { request } = await read(
      `app.addSchema({ $id: "bed", type: "object", required: ["name"], properties: { name: { type: "string", maxLength: 9 }, soil: { type: "string", enum: ["clay", process.env.SOIL] } } });`,
      `{ body: { $ref: "bed#" }, querystring: { type: "object", properties: { page: { type: "integer" }, ...more() } } }`,
    );
    expect(names(request.body)).toEqual(["name", "soil?"]);
    expect(request.body.properties.soil.enum).toBeUndefined();
    expect([request.body.hasAllProperties, request.query.hasAllProperties]).toEqual([true, false]);
  });
});

describe("a schema that Express's code parses the request with", () => {
  const read = async (handlers) =>
    (
      await readRoute(`import express from "express"; import { z } from "zod"; const Bed = z.object({ name: z.string() });
        const validate = (schema) => (req, res, next) => { schema.parse({ body: req.body, query: req.query }); next(); };
        express().post("/", ${handlers});`)
    ).request;

  test.each([
    ["(req, res) => res.json(Bed.parse(req.body))", ["name"], true],
    ["validate(z.object({ body: Bed })), (req, res) => res.end()", ["name"], true],
    ["(req, res) => res.json([Bed.parse(req.body), req.body.note])", ["name", "note?"], true],
    ["(req, res) => res.json(req.query.strict && Bed.parse(req.body))", ["name?"], false],
  ])("%s", async (handlers, expected, isWhole) => {
    const { body } = await read(handlers);
    expect([names(body), body.hasAllProperties]).toEqual([expected, isWhole]);
  });

  test("counts for nothing if it is given something else", async () => {
    expect(await read("(req, res) => res.json([Bed.parse(req.body.bed), Bed.parse(req.user)])")).toEqual({});
  });
});

describe("Nest", () => {
  const read = (method, start = "app.useGlobalPipes(new ValidationPipe())") =>
    readRoute(`import { Body, Controller, Module, Post, Query, UseInterceptors, ValidationPipe, ParseIntPipe } from "@nestjs/common";
      import { NestFactory } from "@nestjs/core"; import { OmitType, PartialType } from "@nestjs/swagger"; import { map } from "rxjs";
      import { IsEnum, IsInt, IsOptional, IsString, Max, MaxLength } from "class-validator"; import { Expose } from "class-transformer";
      enum Soil { Clay = "clay", Sand = "sand" }
      class Named { @MaxLength(9) @IsString() @Expose({ name: "bed_name" }) name: string; }
      class NewBed extends Named { @IsEnum(Soil) soil?: Soil; @Max(5) @IsInt() @IsOptional() rows?: number; }
      class Change extends PartialType(OmitType(NewBed, ["rows"] as const)) {}
      class Bed { id: string; sownAt: Date | null; neighbours?: Bed[]; }
      class Envelope { intercept(context, next) { return next.handle().pipe(map((data) => ({ data }))); } }
      class Serializer { constructor(private type) {} intercept(context, next) { return next.handle().pipe(map((data) => plainToInstance(this.type, data))); } }
      @Controller() class Beds { @Post() ${method} { return this.beds.add(); } }
      @Module({ controllers: [Beds] }) class App {}
      const app = await NestFactory.create(App); ${start};`);

  test("a DTO, with its parent and its decorators", async () => {
    const { request } = await read('add(@Body() bed: NewBed, @Query("row", ParseIntPipe) row: number)');
    expect(names(request.body)).toEqual(["bed_name", "soil", "rows?"]);
    expect(request.body.properties).toMatchObject({
      bed_name: { types: ["string"], maxLength: 9 },
      soil: { enum: ["clay", "sand"] },
      rows: { types: ["integer"], maximum: 5, nullable: true },
    });
    expect(request.query.properties.row).toMatchObject({ types: ["integer"], required: true });
    expect(names((await read("add(@Body() bed: Change)")).request.body)).toEqual(["bed_name?", "soil?"]);
  });

  test("decorators enforce nothing without the pipe", async () => {
    const { properties } = (await read("add(@Body() bed: NewBed)", "")).request.body;
    expect([properties.bed_name.required, properties.bed_name.maxLength]).toEqual([undefined, undefined]);
  });

  test("the return type is the body, unless an interceptor maps it", async () => {
    const [response] = (await read("add(): Promise<Bed>")).responses;
    expect(response).toMatchObject({
      status: 201,
      evidenceKind: "declared",
      body: { properties: { sownAt: { nullable: true } } },
    });
    expect(names(response.body)).toEqual(["id", "sownAt", "neighbours?"]);
    expect((await read("@UseInterceptors(Envelope) add(): Promise<Bed>")).responses[0].body).toBeUndefined();
    expect(names((await read("@UseInterceptors(new Serializer(Bed)) add()")).responses[0].body)).toContain("sownAt");
  });
});

describe("what a handler plainly sends", () => {
  const read = async (body, before = "") =>
    (
      await readRoute(
        `import express from "express"; import db from "knex"; import type { Page } from "./types";
        ${before}; express().get("/", async (req, res) => res.json(${body}));`,
        {
          "types/index.ts": 'export * from "./page";',
          "types/page.ts":
            "interface Counted { total: number } export interface Page<T> extends Counted { items: T[] }",
        },
      )
    ).responses[0].body;

  test("has the types of its literals and operators", async () => {
    const { properties, hasAllProperties } = await read(
      '{ name: "bed " + req.query.a, rows: [1], dry: !req.query.b, at: new Date(), owner: db.owner }',
    );
    expect(Object.values(properties).map(({ types }) => types?.[0])).toEqual([
      "string",
      "array",
      "boolean",
      "string",
      undefined,
    ]);
    expect(hasAllProperties).toBe(true);
  });

  test("has the declared type of the function that gives it, but not that of a cast", async () => {
    const list = 'async function list(): Promise<Page<{ id: string }>> { return db("beds"); }';
    const body = await read("await list()", list);
    expect(body).toMatchObject({ hasAllProperties: false, properties: { total: { types: ["number"] } } });
    expect(names(body.properties.items.items)).toEqual(["id"]);
    expect(await read('db("beds") as Page<string>')).toBeUndefined();
  });

  test.each([
    ["{ data }", undefined],
    ["JSON.parse(JSON.stringify(data))", ["a"]],
  ])("behind middleware that makes res.json send %s is %j", async (sent, expected) => {
    const { responses } = await readRoute(`import express from "express";
      express().use((req, res, next) => { const { json } = res; res.json = function (data) { return json.call(this, ${sent}); }; next(); })
        .get("/", (req, res) => res.json({ a: 1 }));`);
    expect(responses[0].body && names(responses[0].body)).toEqual(expected);
  });
});
