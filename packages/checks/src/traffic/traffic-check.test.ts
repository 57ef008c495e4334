import { loadConfig } from "@gatewright/project";
import { describeValues } from "@gatewright/traffic/internal";
import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { runChecks } from "../run-checks.js";
import { listDrawnResponses, noticeUnlistedStatuses } from "./list-responses.js";
import { toPathPattern } from "./match-exchanges.js";

const answer = (status, error = null, fields = []) => ({
  status,
  error,
  description: "",
  fields: fields.map(([name, type, notes = ""]) => ({ name, type, notes })),
});
const FIRE = {
  method: "POST",
  path: "/kilns/{id}/firings",
  unchanged: false,
  notes: "",
  request: [
    { name: "cone", type: "integer", required: true, constraints: "" },
    { name: "hours", type: "integer", required: false, constraints: "max 12" },
  ],
  responses: [
    answer(201, null, [
      ["id", "integer"],
      ["on", "date"],
      ["pots[].glaze", "string"],
      ["note", "string", "optional"],
    ]),
    answer(404, "not_found"),
    answer(409, "kiln_hot"),
  ],
};
const FIRING = { id: 1, on: "2031-04-05", pots: [{ glaze: "ash" }] };

function exchange(status, body, more = {}) {
  const codes = body?.error === undefined ? [] : [{ at: "error", code: body.error }];
  const { sent = { cone: 6, hours: 2 }, ...rest } = more;
  const shapes = { request: describeValues([sent]), response: body && describeValues([body]) };
  const known = { route: null, routed: null, test: "fires", testFile: null, query: [] };
  return { method: "POST", path: "/kilns/7/firings", status, codes, ...known, ...shapes, ...rest };
}

async function judge(traffic, { files = {}, endpoint = FIRE, contractText = "" } = {}) {
  const root = createFolder(files);
  const input = { root, config: loadConfig(root), endpoints: [endpoint], tables: [], contractText, traffic };
  const points = await runChecks({ ...input, journalFolder: null, onProgress() {} }, ["backend"]);
  const short = ({ field }) => field.replace(`POST ${endpoint.path}`, "").trim() || "route";
  const list = (outcome) => points.filter((point) => point.outcome === outcome);
  return {
    points,
    passed: list("passed").map(short),
    mismatches: list("mismatch").map((point) => `${short(point)}: ${point.found}`),
  };
}

test("faithful traffic proves the route, the responses and the fields, and each point names its test", async () => {
  const { passed, mismatches, points } = await judge([exchange(201, FIRING), exchange(409, { error: "kiln_hot" })]);
  expect(mismatches).toEqual([]);
  expect(passed.sort()).toEqual([
    "201",
    "201 body.id",
    "201 body.on",
    "201 body.pots[].glaze",
    "409 kiln_hot",
    "request.cone",
    "route",
  ]);
  for (const point of points.filter(({ outcome }) => outcome === "passed")) {
    expect(point).toMatchObject({ evidenceKind: "observed", evidence: expect.stringContaining('"fires"') });
  }
});

test.each([
  ["another success", exchange(200, FIRING), "201: 200"],
  ["a code under another status", exchange(400, { error: "kiln_hot" }), "409 kiln_hot: 400 kiln_hot"],
  ["another code", exchange(409, { error: "busy" }), "409 kiln_hot: 409 busy"],
  [
    "a renamed field",
    exchange(201, { ...FIRING, pots: [{ finish: "ash" }] }),
    "201 body.pots[].glaze: no such field (only finish)",
  ],
  ["another type", exchange(201, { ...FIRING, id: "1" }), "201 body.id: string"],
  ["a fraction", exchange(201, { ...FIRING, id: 1.5 }), "201 body.id: number"],
  ["a null", exchange(201, { ...FIRING, id: null }), "201 body.id: null"],
  ["a time for a day", exchange(201, { ...FIRING, on: "2031-04-05T00:00:00Z" }), "201 body.on: a date-time"],
  [
    "a required field that is not needed",
    exchange(201, FIRING, { sent: {} }),
    "request.cone: 201 for a request without it",
  ],
])("%s is one mismatch", async (_, drifted, found) => {
  expect((await judge([drifted])).mismatches).toEqual([expect.stringContaining(found)]);
});

test.each([
  ["a field that only some responses have", [exchange(201, { id: 1 }), exchange(201, FIRING)]],
  ["an empty list", [exchange(201, { ...FIRING, pots: [], note: null })]],
  ["a body that was not read", [exchange(201, null, { response: { gap: "too large" }, request: { gap: "streamed" } })]],
  ["a wrapper", [exchange(201, { data: { ...FIRING, note: "" } }, { sent: { firing: { cone: 6 } } })]],
  ["a further status beside the promised one", [exchange(201, FIRING), exchange(200, FIRING), exchange(500, {})]],
])("%s is no mismatch", async (_, traffic) => expect((await judge(traffic)).mismatches).toEqual([]));

test("a 404 proves the promised one only if the route is known to have given it", async () => {
  const notFound = (routed) => exchange(404, { error: "not_found" }, { routed });
  const proves = async (...traffic) => (await judge(traffic)).passed.includes("404 not_found");
  expect(await proves(notFound(true))).toBe(true);
  expect(await proves(notFound(null), exchange(201, FIRING))).toBe(true);
  expect(await proves(notFound(null))).toBe(false);
  expect(await proves(notFound(false), exchange(201, FIRING))).toBe(false);
});

test("a path that the framework could not route is a missing route, and a fallback page proves none", async () => {
  const endpoint = { ...FIRE, path: "/firings" };
  const unrouted = await judge([exchange(404, null, { path: "/firings", routed: false })], { endpoint });
  expect(unrouted.mismatches).toEqual([expect.stringContaining("route: no route took")]);
  expect((await judge([exchange(200, null, { response: { gap: "the body is not JSON" } })])).passed).toEqual([]);
});

test("a code must stand where the contract says", async () => {
  const contractText = 'Every error has the body `{ "code": "<code>" }`.';
  const { mismatches } = await judge([exchange(409, { error: "kiln_hot" })], { contractText });
  expect(mismatches).toEqual([expect.stringContaining("the code is in body.error")]);
});

test("what was observed outweighs what the source seems to say", async () => {
  const app =
    'import express from "express"; express().post("/kilns/:id/firings", (_, reply) => reply.status(200).json({})).listen(1);';
  const options = { files: { "src/app.js": app } };
  expect((await judge([], options)).mismatches).toContainEqual(expect.stringMatching(/^201: /));
  expect((await judge([exchange(201, FIRING)], options)).passed).toContain("201");
});

test("exchanges go to the most literal endpoint, with or without the prefix", () => {
  const config = loadConfig(createFolder({ "gatewright.yaml": "api: { prefix: /v1 }" }));
  const get = (path) => ({ ...FIRE, method: "GET", path, responses: [answer(200)] });
  const sent = (path, route = null, status = 200) => exchange(status, {}, { method: "GET", path, route });
  const traffic = [
    sent("/v1/kilns/7/"),
    sent("/kilns/mine"),
    sent("/kilns/cold", "/kilns/cold"),
    sent("/kilns/8", null, 403),
  ];
  const endpoints = [get("/v1/kilns/:id"), get("/v1/kilns/mine")];
  const [byId, mine] = listDrawnResponses(endpoints, traffic, config);
  expect([byId.exchanges, mine.exchanges]).toEqual([[traffic[0]], [traffic[1]]]);
  expect(
    ["/kilns/7", "/v1/kilns/7/", "/kilns/7/x"].map((path) => new RegExp(byId.alteration.pattern).test(path)),
  ).toEqual([true, true, false]);
  expect(noticeUnlistedStatuses(endpoints, traffic, config)).toEqual([
    expect.stringContaining("GET /v1/kilns/:id answered 403"),
  ]);
});

test("a 404 from middleware before a served route counts if it has a code of its own", async () => {
  const endpoint = { ...FIRE, responses: [...FIRE.responses, answer(404, "no_kiln")] };
  const refusals = ["no_kiln", "not_found"].map((error) => exchange(404, { error }, { routed: false }));
  const list404 = async (traffic) => (await judge(traffic, { endpoint })).passed.filter((one) => one.startsWith("404"));
  expect(await list404([exchange(201, FIRING), ...refusals])).toEqual(["404 no_kiln"]);
  expect(await list404(refusals)).toEqual([]);
});

test("a prefix is matched by whole segments", () => {
  const config = loadConfig(createFolder({ "gatewright.yaml": "api: { prefix: /v1/ }" }));
  const pattern = new RegExp(toPathPattern({ ...FIRE, path: "/v10/kilns" }, config));
  const paths = ["/v10/kilns", "/v1/v10/kilns", "/0/kilns", "/kilns"];
  expect(paths.filter((path) => pattern.test(path))).toEqual(["/v10/kilns", "/v1/v10/kilns"]);
});
