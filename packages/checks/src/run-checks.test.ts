// Contracts as people word them, against sources of evidence that keep them.
import { parseArtifact } from "@gatewright/artifacts";
import { expect, test } from "vitest";
import { createInput } from "./database/test-support/harness.js";
import { runChecks } from "./run-checks.js";

const CONTRACT = `## CONTRACT 2: API CONTRACT

### \`POST /beds\`

**Request**

| Field | Type | Required | Constraints |
|---|---|---|---|
| phone | string (digits) | no | max 12 |
| rows | integer[] | no | max 2 items |
| sign | object | no | — |
| sign.text | string | yes | — |

**Responses**

| Status | Body |
|---|---|
| 201 | \`{ id (integer), made (Date), note?: string, Location }\` |
| 400 | \`{ "error": { "code": "INVALID" } }\` |

### \`PATCH /beds\`

**Request**

| Field | Type | Required | Constraints |
|---|---|---|---|
| name | string | no | — |

**Responses**

| Status | Body |
|---|---|
| 200 | Bed |
| 400 | error: INVALID |
`;
const APP = `require("node:http").createServer(async (request, response) => {
  const { phone = "1", rows = [], sign = { text: "" }, name } = JSON.parse((await require("node:stream/consumers").text(request)) || "{}");
  const isNew = request.method === "POST";
  const isValid = isNew
    ? /^\\d{1,12}$/.test(phone) && rows.length <= 2 && rows.every(Number.isInteger) && typeof sign.text === "string"
    : typeof name === "string";
  response.statusCode = isValid ? 200 + isNew : 400;
  response.end(JSON.stringify(isValid ? { id: 1, made: new Date() } : { error: { code: "INVALID" } }));
}).listen(process.env.PORT, "127.0.0.1");`;

async function check(api, files) {
  const { endpoints } = parseArtifact(CONTRACT, { kind: "contracts" }).data;
  const config = JSON.stringify({ api, database: { dialect: "sqlite" }, sandbox: { use: "if-possible" } });
  const points = await runChecks(createInput({ "gatewright.yaml": config, ...files }, { endpoints }), ["backend"]);
  return {
    mismatches: points.filter(({ outcome }) => outcome === "mismatch").map(({ field }) => field),
    find: (name) => points.find(({ field }) => field === name),
  };
}

test("a faithful app raises no alarm, and the probes say why a point is left", async () => {
  const { mismatches, find } = await check({ start: "node app.cjs" }, { "app.cjs": APP });
  expect(mismatches).toEqual([]);
  expect(find("POST /beds request.phone").reason).toContain("a made-up phone");
  expect(find("POST /beds request.sign.text").evidence).toContain("without sign.text");
  expect(find("POST /beds 400 INVALID").outcome).toBe("passed");
});

test("an app that does not start gives the reason, not the source check before it", async () => {
  const { find } = await check({ start: "node app.cjs" }, { "app.cjs": 'console.error("no soil"); process.exit(1);' });
  expect(find("POST /beds").reason).toContain("no soil");
});

test("a document made from TypeScript raises no alarm", async () => {
  const properties = {
    id: { type: "number" },
    made: { type: "string", format: "date-time" },
    note: { type: "string" },
  };
  const made = { content: { "application/json": { schema: { properties } } } };
  const beds = { post: { responses: { 201: made } }, patch: { responses: { 200: {} } } };
  const document = JSON.stringify({ openapi: "3.0.0", paths: { "/beds": beds } });
  const { mismatches, find } = await check({ openapi: "api.json" }, { "api.json": document });
  expect(mismatches).toEqual([]);
  expect(find("POST /beds 201 body.id").outcome).toBe("unchecked");
  expect(find("POST /beds 201 body.made").outcome).toBe("passed");
});
