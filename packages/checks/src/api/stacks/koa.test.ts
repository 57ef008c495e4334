import { expect, test } from "vitest";
import { CONFLICT, checkFiles, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

testFixture(
  {
    "src/app.js": `import Koa from "koa";
import Router from "@koa/router";
import bodyParser from "koa-bodyparser";
import { loans } from "./loans.js";

const api = new Router();
api.use("/loans", loans.routes(), loans.allowedMethods());
api.prefix("/api/v1");

const app = new Koa();
app.use(async (ctx, next) => {
  try {
    await next();
  } catch (error) {
    ctx.status = error.status ?? 500;
    ctx.body = { error: error.code };
  }
});
app.use(bodyParser()).use(api.routes());
app.listen(3000);
`,
    "src/loans.js": `import Router from "@koa/router";
import db from "knex";

export const loans = new Router();
loans.post("/", async (ctx) => {
  if (await db("loans").first(ctx.request.body)) ctx.throw(409, "It is out", { code: "tool_on_loan" });
  ctx.body = { id: 1 };
  ctx.status = 201;
});
loans.get("overdue", "/overdue", (ctx) => { ctx.body = []; });
loans.get("/:id", async (ctx) => {
  const loan = await db("loans").first(ctx.params);
  if (!loan) {
    ctx.status = 404;
    ctx.body = { error: "loan_not_found" };
    return;
  }
  ctx.body = loan;
});
loans.del("/:id", (ctx) => { ctx.status = 204; });
`,
  },
  {
    drifts: [
      ['prefix("/api/v1")', 'prefix("/api/v2")', ...EVERY_ENDPOINT],
      [".use(api.routes())", "", ...EVERY_ENDPOINT],
      ["ctx.status = 201;", "", "POST /loans 201"],
      ["ctx.status = 404;", "ctx.status = 410;", NOT_FOUND],
      ["ctx.throw(409", "ctx.throw(400", CONFLICT],
      [
        'loans.get("overdue"',
        'loans.get("/:any", (ctx) => { ctx.body = ctx.state.loan; }).get("overdue"',
        "GET /loans/overdue",
      ],
    ],
    doubts: [['"/api/v1"', "process.env.BASE", "POST /loans"]],
    refactors: [
      ["ctx.status = 204;", "ctx.body = null;"],
      ["ctx.body = { id: 1 };\n  ctx.status = 201;", "ctx.response.status = 201;\n  ctx.response.body = { id: 1 };"],
      ["    return;\n  }\n  ctx.body = loan;", "  } else ctx.body = loan;"],
      ["app.use(bodyParser()).use(api.routes());", 'import mount from "koa-mount"; app.use(mount("/", api.routes()));'],
    ],
  },
);

test("a route of koa-route", async () => {
  const code = `import Koa from "koa"; import route from "koa-route";
    new Koa().use(route.del("/api/v1/loans/:id", (ctx) => { ctx.status = 204; }));`;
  const passed = (await checkFiles({ "app.js": code })).filter(({ outcome }) => outcome === "passed");
  expect(passed.map(({ field }) => field)).toEqual(["DELETE /api/v1/loans/{id}", "DELETE /api/v1/loans/{id} 204"]);
});

test.each([
  ['kit.loadControllers("web")', "unchecked"],
  ['kit.scan("web/*.{ts,js}")', "unchecked"],
  ["kit.wire({ parts: [class Loans {}] })", "unchecked"],
  ["kit.tidy({ spaces: 2 })", "mismatch"],
])("behind an unknown package's %s, a route that is not seen is %s", async (middleware, outcome) => {
  const code = `import Koa from "koa"; import kit from "kit"; new Koa().use(${middleware}).listen(1);`;
  const [first] = await checkFiles({ "app.js": code });
  expect(first).toMatchObject({ rule: "route", outcome });
});
