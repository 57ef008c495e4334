import { expect, test } from "vitest";
import { endpoint, plant, runCheck, testFixture } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const FILES = {
  "package.json": `{ "imports": { "#lib/*": "./src/lib/*.ts" } }`,
  "src/index.ts": `import { Hono } from "hono";
import { logger } from "hono/logger";
import { serve } from "@hono/node-server";
import * as routes from "./routes";
const app = new Hono().basePath("/api");
app.use("*", logger());
app.route("/trails", routes.trails);
serve(app);`,
  "src/routes/index.ts": `export { trails } from "./trails";`,
  "src/routes/trails.ts": `import { Hono } from "hono";
import { fail, findTrail, Problem } from "#lib/trails";
export const trails = new Hono()
  .get("/:id{[0-9]+}", async (c) => c.json(await findTrail(c.req.param("id"))))
  .delete((c) => c.body(null, 204))
  .get("/open", (c) => c.json({ trails: [] }))
  .post("/", async (c) => {
    const { name } = await c.req.json();
    if (!name) return fail(c, Problem.NoName, 400);
    c.status(201);
    return c.json({ name });
  })
  .on(["PUT", "PATCH"], "/:id/closure", (c) => new Response(null, { status: 202 }));`,
  "src/lib/trails.ts": `import { HTTPException } from "hono/http-exception";
import { drizzle } from "drizzle-orm/node-postgres";
const db = drizzle(process.env.DATABASE_URL!);
export enum Problem { NoName = "name_missing" }
export const fail = (c, code: Problem, status: number) => c.json({ error: { code } }, status);
export async function findTrail(id: string) {
  const [trail] = await db.select().from("trails");
  if (!trail) throw new HTTPException(404, { message: "trail_not_found" });
  return trail;
}`,
};

const ENDPOINTS = [
  endpoint("GET /api/trails/{id}", ["200", "404 trail_not_found"]),
  endpoint("DELETE /api/trails/{id}", ["204"]),
  endpoint("GET /api/trails/open", ["200"]),
  endpoint("POST /api/trails", ["201", "400 name_missing"]),
  endpoint("PATCH /api/trails/{id}/closure", ["202"]),
];

const TRAILS = "src/routes/trails.ts";

testFixture(apiSourceCheck, FILES, ENDPOINTS, [
  ["a renamed route", TRAILS, "/closure", "/close", `PATCH /api/trails/{id}/closure @ ${TRAILS}:13`],
  ["a route shadowed once a pattern is gone", TRAILS, "{[0-9]+}", "", `GET /api/trails/open @ ${TRAILS}:6`],
  ["another status of success", TRAILS, "c.status(201);", "", `POST /api/trails 201 @ ${TRAILS}:11`],
  [
    "a renamed code in an enum",
    "src/lib/trails.ts",
    "name_missing",
    "no_name",
    "POST /api/trails 400 name_missing @ src/lib/trails.ts:5",
  ],
  [
    "a dropped error",
    "src/lib/trails.ts",
    "if (!trail) throw",
    "if (!trail) void",
    `GET /api/trails/{id} 404 trail_not_found @ ${TRAILS}:4`,
  ],
]);

test("follows an error through onError", async () => {
  const files = plant(
    FILES,
    "src/index.ts",
    "serve(app);",
    'app.onError((error, c) => c.json({ error: "gone" }, error.status));',
  );
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("GET /api/trails/{id}", ["404 gone"])]);
  expect(outcomes["GET /api/trails/{id} 404 gone"]).toBe("passed");
});

test("does not pass a route that is added after its app was mounted", async () => {
  const code = `import { Hono } from "hono";
const huts = new Hono().get("/early", (c) => c.text(""));
export default new Hono().route("/huts", huts);
huts.get("/late", (c) => c.text(""));`;
  const endpoints = [endpoint("GET /huts/early"), endpoint("GET /huts/late")];
  const { outcomes } = await runCheck(apiSourceCheck, { "app.js": code }, endpoints);
  expect(outcomes).toEqual({ "GET /huts/early": "passed", "GET /huts/late": "unchecked" });
});
