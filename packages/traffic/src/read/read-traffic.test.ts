import { join } from "node:path";
import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { readTraffic } from "./read-traffic.js";

const read = (text) => readTraffic(join(createFolder({ "in.json": text }), "in.json"));
const entry = (url, status, content = {}, more = {}) => ({
  request: { method: "GET", url, ...more },
  response: { status, content },
});
const har = (...entries) => JSON.stringify({ log: { version: "1.2", entries } }, null, 2);
const HAR = har(
  entry("http://localhost:3000/kilns?page=hidden", 200, {
    mimeType: "application/json",
    text: btoa('[{"id":1}]'),
    encoding: "base64",
  }),
  entry(
    "http://127.0.0.1/login",
    401,
    { text: '{"error":"who"}' },
    { method: "POST", postData: { params: [{ name: "pin", value: "hidden" }] } },
  ),
  entry("https://fonts.invalid/a.css", 200),
  entry("http://localhost/failed", 0),
  { ...entry("http://localhost/stubbed", 200), _wasFulfilled: true },
);

test("a HAR file gives the app's exchanges, also with a BOM and CRLF", async () => {
  const traffic = await read(HAR);
  expect(traffic.exchanges).toMatchObject([
    {
      path: "/kilns",
      query: ["page"],
      request: null,
      response: { items: { properties: { id: { types: ["integer"] } } } },
    },
    { path: "/login", request: { properties: { pin: {} } }, codes: [{ code: "who" }] },
  ]);
  expect(traffic.notices).toEqual([expect.stringContaining("Left out: fonts.invalid")]);
  expect(JSON.stringify(traffic)).not.toContain("hidden");
  expect(await read(`\uFEFF${HAR.replaceAll("\n", "\r\n")}`)).toEqual(traffic);
  expect(await read(JSON.stringify({ version: 1, ...traffic }))).toEqual(traffic);
});

test.each([
  [HAR.slice(0, 300), /in\.json:\d+ is cut off/],
  ['{\n"log": hidden}', /in\.json:2 is not JSON\.$/],
  ["", /is empty/],
  [Buffer.from(`\uFEFF${HAR}`, "utf16le"), /UTF-16/],
  ["[]", /neither a recording nor a HAR file/],
  ['{"log":{"version":"1.2"}}', /neither a recording nor a HAR file/],
  [har({ request: {} }), /log\.entries\.0\.request\.method/],
  [
    '{"kind":"traffic","exchanges":[{"method":"GET","path":"/","status":200,"response":{"types":1}}]}',
    /exchanges\.0\.response\.types/,
  ],
  ['{"kind":"error","message":"No tests."}', /^No tests\.$/],
])("refuses bad input, %#", (text, message) => expect(read(text)).rejects.toThrow(message));
