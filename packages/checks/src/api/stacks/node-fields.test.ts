// Fields that a JavaScript route takes from a declaration elsewhere: a database's models, or a shared schema.
import { describe, expect, test } from "vitest";
import { judgeFields } from "../test-support/judge-one.js";

const BODY = { body: ["id: integer", "secret: string"] };
const serve = (setup, code) => `import express from "express"; ${setup}
express().get("/a", async (req, res) => { ${code} });`;
const judgeRow = async (files) => (await judgeFields(files, "GET /a", "200", BODY)).join(" ");

describe("a row of Prisma", () => {
  const files = (code, settings = "") => ({
    "schema.prisma": "model Member {\n  id Int @id\n  secret String\n}\n",
    "db.ts": `import { PrismaClient } from "@prisma/client"; export const db = new PrismaClient(${settings});`,
    "app.ts": serve('import { db } from "./db";', code),
  });
  const FIND = "const row = await db.member.findUnique({ where: { id: 1 } });";

  test.each([
    [`${FIND} res.json(row);`, "passed passed"],
    [`${FIND} res.json({ ...row, more: 1 });`, "passed passed"],
    [`${FIND} const load = async (): Promise<any> => row; res.json(await load());`, "passed passed"],
    [`${FIND} res.json({ id: row.secret, secret: row.secret });`, "mismatch passed"],
    [`${FIND} delete row.secret; res.json(row);`, "passed unchecked"],
    [`${FIND} const { secret, ...rest } = row; res.json(rest);`, "passed unchecked"],
    [`${FIND} res.json({ ...row, secret: undefined });`, "passed unchecked"],
    ["res.json(await db.member.create({ data: {}, select: { id: true } }));", "passed unchecked"],
    ["res.json(await db.member.findFirst({ where: {}, omit: { secret: true } }));", "passed unchecked"],
    ["res.json(await db.member.findFirst({ where: {}, select: req.query }));", "unchecked unchecked"],
    [
      "const rows = await db.member.findMany(); for (const row of rows) delete row.secret; res.json(rows[0]);",
      "unchecked unchecked",
    ],
    ["for (const id of await load().findMany()) res.json({ id, secret: '' });", "unchecked passed"],
    ["const [row] = await db.member.findMany(); res.json(row);", "passed passed"],
    ["const rows = await db.member.findMany(); rows.forEach(hide); res.json(rows[0]);", "unchecked unchecked"],
  ])("in %s is %s", async (code, outcomes) => expect(await judgeRow(files(code))).toBe(outcomes));

  test("has keys that are a list", async () => {
    const app = {
      ...files(`${FIND} res.json({ keys: Object.keys(row) });`),
      "db.ts": 'export { db } from "./generated";',
    };
    expect(await judgeFields(app, "GET /a", "200", { body: ["keys: array"] })).toEqual(["passed"]);
  });

  test("is not known where the client leaves fields out", async () => {
    const settings = "{ omit: { member: { secret: true } } }";
    expect(await judgeRow(files(`${FIND} res.json(row);`, settings))).toBe("unchecked unchecked");
  });
});

test.each([
  ["db.select().from(members).where(test).limit(1)", "passed passed"],
  ["db.insert(members).values(req.body).returning()", "passed passed"],
  ["db.update(members).set(req.body).returning({ id: members.id })", "unchecked unchecked"],
  ["db.select({ id: members.id }).from(members)", "unchecked unchecked"],
  ["db.select().from(members).innerJoin(clubs, test)", "unchecked unchecked"],
])("a row of Drizzle from %s is %s", async (query, outcomes) => {
  const setup = `import { drizzle } from "drizzle-orm/node-postgres"; import { pgTable, serial, text } from "drizzle-orm/pg-core";
    const db = drizzle(); const members = pgTable("members", { id: serial(), secret: text().notNull() });`;
  expect(await judgeRow({ "app.ts": serve(setup, `const [row] = await ${query}; res.json(row);`) })).toBe(outcomes);
});

describe("a row of TypeORM", () => {
  const entity = (
    options = "",
  ) => `import { Column, DataSource, Entity, PrimaryGeneratedColumn, Repository } from "typeorm";
    @Entity() class Member { @PrimaryGeneratedColumn() id: number; @Column(${options}) secret: string; }`;
  const TYPED = { body: ["id: number", "secret: string"] };

  test.each([
    ["findOneBy({ id: 1 })", "", "passed passed"],
    ["findOne({ where: {} })", "{ select: false }", "passed unchecked"],
    ['findOne({ select: ["id"] })', "", "unchecked unchecked"],
    ["save(members.create(req.body))", "", "passed passed"],
    ["save(req.body)", "", "unchecked unchecked"],
  ])("from %s with the column %j is %s", async (query, options, outcomes) => {
    const setup = `${entity(options)} const members = new DataSource().getRepository(Member);`;
    const files = { "app.ts": serve(setup, `res.json(await members.${query});`) };
    expect((await judgeFields(files, "GET /a", "200", TYPED)).join(" ")).toBe(outcomes);
  });

  test.each([
    ["from(ready).pipe(switchMap(() => next.handle().pipe(tap(log))))", "passed passed"],
    ["from(ready).pipe(switchMap(() => next.handle().pipe(map((data) => ({ data })))))", "unchecked unchecked"],
  ])("that Nest injects, behind the interceptor %s, is %s", async (result, outcomes) => {
    const code = `${entity()} import { Controller, Get, Module, UseInterceptors } from "@nestjs/common";
      import { NestFactory } from "@nestjs/core"; import { InjectRepository } from "@nestjs/typeorm";
      class Audit { intercept(context, next) { return ${result}; } }
      @Controller("a") @UseInterceptors(Audit) class Members {
        constructor(@InjectRepository(Member) private members: Repository<Member>) {}
        @Get() show() { return this.members.findOneBy({ id: 1 }); }
      }
      @Module({ controllers: [Members] }) class App {}
      NestFactory.create(App);`;
    expect((await judgeFields({ "main.ts": code }, "GET /a", "200", TYPED)).join(" ")).toBe(outcomes);
  });
});

test.each([
  ['import { buildJsonSchemas } from "fastify-zod"; const { $ref } = buildJsonSchemas({ Member });', '$ref("Member")'],
  ["", "zodToJsonSchema(Member)"],
  ["", "z.toJSONSchema(Member)"],
  [
    "for (const [$id, one] of Object.entries(zodToJsonSchema(z.object({ Member })).properties)) app.addSchema({ $id, ...one });",
    '{ $ref: "Member#" }',
  ],
])("Fastify's schema is read through %s %s", async (setup, schema) => {
  const code = `import fastify from "fastify"; import { z } from "zod"; import { zodToJsonSchema } from "zod-to-json-schema";
    const app = fastify(); const Member = z.object({ id: z.number().int() }); ${setup}
    app.get("/a", { schema: { response: { 200: ${schema} } } }, () => load());`;
  expect(await judgeRow({ "app.ts": code })).toBe("passed mismatch");
});

test("a schema that a wrapper is given is known to be there", async () => {
  const code = `import { z } from "zod";
    const route = ({ schema }) => async (request) => Response.json(schema ? schema.parse(await request.json()) : {});
    export const POST = route({ schema: z.object({ name: z.string() }) });`;
  expect(await judgeFields({ "app/a/route.ts": code }, "POST /a", "200", { request: ["name: string"] })).toEqual([
    "passed",
  ]);
});
