import { expect, test } from "vitest";
import { endpoint, plant, runCheck, testFixture } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const FILES = {
  "package.json": "{}",
  "tsconfig.json": `{ "compilerOptions": { "baseUrl": "src" } }`,
  "next.config.mjs": `export default { basePath: "/club" };`,
  "src/app/(members)/api/boats/route.ts": `import { NextResponse } from "next/server";
import { guarded, Refusal } from "lib/guarded";
export async function GET() { return Response.json({ boats: [] }); }
export const POST = guarded(async (request) => {
  const boat = await request.json();
  if (!boat.name) throw new Refusal("name_missing");
  return NextResponse.json(boat, { status: 201 });
});`,
  "src/app/api/boats/[boatId]/route.ts": `export { show as GET, remove as DELETE } from "lib/boats";`,
  "src/app/api/charts/[[...area]]/route.js": `export const GET = () => new Response("chart");`,
  "src/app/api/_drafts/route.ts": `export const GET = () => new Response("draft");`,
  "src/lib/guarded.ts": `export class Refusal extends Error {}
export const guarded = (handler) => async (...args) => {
  try { return await handler(...args); }
  catch (error) { return Response.json({ error: error instanceof Refusal ? error.message : "internal" }, { status: 400 }); }
};`,
  "src/lib/boats.ts": `const boats: Record<string, object> = {};
export async function show(_request, { params }) {
  const boat = boats[(await params).boatId];
  return boat ? Response.json(boat) : Response.json({ error: "boat_not_found" }, { status: 404 });
}
export const remove = async () => new Response(null, { status: 204 });`,
};

const ENDPOINTS = [
  endpoint("GET /club/api/boats", ["200"], { body: ["boats: array"] }),
  endpoint("POST /club/api/boats", ["201", "400 name_missing"]),
  endpoint("GET /club/api/boats/{id}", ["200", "404 boat_not_found"]),
  endpoint("DELETE /club/api/boats/{id}", ["204"]),
  endpoint("GET /club/api/charts", ["200"]),
];

const BOATS = "src/app/(members)/api/boats/route.ts";
const BOAT = "src/app/api/boats/[boatId]/route.ts";

testFixture(apiSourceCheck, FILES, ENDPOINTS, [
  ["another method", BOAT, "as DELETE", "as PUT", `DELETE /club/api/boats/{id} @ ${BOAT}:1`],
  [
    "a handler that is not exported",
    BOATS,
    "export async function GET",
    "async function GET",
    `GET /club/api/boats @ ${BOATS}:4`,
  ],
  ["another status of success", BOATS, ", { status: 201 }", "", `POST /club/api/boats 201 @ ${BOATS}:7`],
  [
    "a renamed code",
    "src/lib/boats.ts",
    "boat_not_found",
    "missing",
    "GET /club/api/boats/{id} 404 boat_not_found @ src/lib/boats.ts:4",
  ],
]);

test("serves nothing from a private folder", async () => {
  expect((await runCheck(apiSourceCheck, FILES, [endpoint("GET /club/api/_drafts")])).mismatches).toHaveLength(1);
});

test("leaves unchecked what middleware, a rewrite or pages/ may do", async () => {
  const files = {
    ...plant(
      FILES,
      "next.config.mjs",
      " }",
      ', async rewrites() { return [{ source: "/old/:path*", destination: "/" }]; } }',
    ),
    "src/middleware.ts": "export function middleware() {}",
    "src/pages/api/moorings/[id].ts": "export default (req, res) => res.end();",
  };
  const endpoints = [
    endpoint("GET /club/api/boats", ["401"]),
    endpoint("GET /club/old/boats"),
    endpoint("GET /club/api/moorings/{id}"),
  ];
  const { mismatches, unchecked } = await runCheck(apiSourceCheck, files, endpoints);
  expect([mismatches.length, unchecked.length]).toEqual([0, 3]);
});

test("reads pages/api once for each method", async () => {
  const files = {
    "package.json": '{ "dependencies": { "next": "15" } }',
    "pages/api/index.js": "export default function ping(req, res) { res.redirect('/'); }",
    "pages/api/moorings/[id].ts": `import { z } from "zod";
export default async function handler(req, res) {
  const { id } = z.object({ id: z.string() }).parse(req.query);
  switch (req.method) {
    case "GET": return res.status(200).json({ id });
    case "DELETE": return res.status(204).end();
    default: res.setHeader("Allow", "GET, DELETE"); res.status(405).end();
  }
}`,
    "pages/api/tides.ts": `import { allows } from "gate";
export default (req, res) => allows(req.method) ? res.json([]) : res.status(400).end();`,
    "pages/api/fees.ts": 'import connect from "next-connect"; export default connect().post((req, res) => res.end());',
  };
  const { outcomes, mismatches } = await runCheck(apiSourceCheck, files, [
    endpoint("GET /api", ["307"]),
    endpoint("GET /api/moorings/{id}", ["200"], { body: ["id"] }),
    endpoint("DELETE /api/moorings/{id}", ["200"]),
    endpoint("PUT /api/moorings/{id}"),
    endpoint("PUT /api/tides"),
    endpoint("GET /api/fees"),
  ]);
  expect(mismatches.map((one) => one.split(" @")[0])).toEqual([
    "DELETE /api/moorings/{id} 200",
    "PUT /api/moorings/{id}",
  ]);
  expect(outcomes).toMatchObject({
    "GET /api 307": "passed",
    "GET /api/moorings/{id} 200 body.id": "passed",
    "PUT /api/tides": "unchecked",
    "GET /api/fees": "unchecked",
  });
});

test.each([
  ["", "/api/tides", "passed"],
  ["", "/club/api/tides", "unchecked"],
  ["BASE_PATH=/club", "/club/api/tides", "passed"],
])("with a base path from the environment and the settings %j, %s is %s", async (settings, path, outcome) => {
  const files = {
    ".env.example": settings,
    "next.config.js": "module.exports = { basePath: process.env.BASE_PATH };",
    "app/api/tides/route.ts": "export const GET = () => new Response();",
  };
  expect((await runCheck(apiSourceCheck, files, [endpoint(`GET ${path}`)])).outcomes).toEqual({
    [`GET ${path}`]: outcome,
  });
});

test("a page is read past cors and a list of methods", async () => {
  const files = {
    "package.json": '{ "dependencies": { "next": "15" } }',
    "pages/api/tides.ts": `import Cors from "cors"; const cors = Cors();
export default async function tides(req, res) {
  await new Promise((done) => cors(req, res, done));
  if (!["GET", "PUT"].includes(req.method)) return res.status(405).end();
  res.json([]);
}`,
  };
  const { outcomes } = await runCheck(apiSourceCheck, files, [
    endpoint("PUT /api/tides", ["201", "405"]),
    endpoint("POST /api/tides"),
  ]);
  expect(Object.values(outcomes)).toEqual(["passed", "mismatch", "unchecked", "mismatch"]);
});

test.each([
  ["/api/boats/{id}/old", "unchecked"],
  ["/api/boats/{id}/new", "mismatch"],
])("with grouped rewrites in a configuration that is sometimes wrapped, %s is %s", async (path, outcome) => {
  const files = {
    "next.config.mjs": `import watch from "watcher";
      const config = { rewrites: async () => ({ beforeFiles: [{ source: "/api/boats/:id/old", destination: "/" }] }) };
      export default process.env.WATCH ? watch(config) : config;`,
    "app/api/tides/route.ts": "export const GET = () => new Response();",
  };
  expect((await runCheck(apiSourceCheck, files, [endpoint(`GET ${path}`)])).outcomes).toEqual({
    [`GET ${path}`]: outcome,
  });
});
