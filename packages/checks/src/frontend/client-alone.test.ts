// A client in a repository of its own: no server says which other endpoints exist.
import { expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { frontendCheck } from "./index.js";

const judge = async (code, name, responses = []) => {
  const files = { "web.jsx": `import axios from "axios"; import ky from "ky"; ${code}` };
  return (await runCheck(frontendCheck, files, [endpoint(name, responses)])).outcomes;
};

test.each([
  ['get("/api/loans/1/notes")', "GET /api/loans/{id}/history", "unchecked"],
  ['get("/api/loans")', "POST /api/loans", "unchecked"],
  ['get("/api/loans")', "GET /api/loans/{id}", "unchecked"],
  ['post("/api/loans", { days: 1 })', "GET /api/loans", "unchecked"],
  ['get("/api/loan")', "GET /api/loans", "mismatch"],
  ['get("/api/loans/open")', "GET /api/v1/loans/open", "mismatch"],
  ['put("/api/loans", { days: 1 })', "POST /api/loans", "mismatch"],
  ['post("/api/loans")', "GET /api/loans", "mismatch"],
])("%s leaves %s as %s", async (call, name, outcome) => {
  expect((await judge(`axios.${call};`, name))[name]).toBe(outcome);
});

test.each([
  ["goes to a caller out of sight", 'export const load = () => axios.get("/a");', "unchecked"],
  ["goes on in a returned response", 'export const load = () => fetch("/a");', "unchecked"],
  [
    "is tested with a package's status",
    'axios.get("/a").catch((e) => e.status === HttpStatusCode.Unauthorized);',
    "unchecked",
  ],
  [
    "is tested in another letter case",
    'axios.get("/a").catch((e) => e.code.toUpperCase() === "SIGNED_OUT");',
    "passed",
  ],
  ["is lost in a component", 'export const Page = () => <a onClick={() => axios.get("/a")} />;', "mismatch"],
  [
    "is tested by a ky hook",
    'ky.create({ hooks: { afterResponse: [(_, __, r) => r.status === 401 && leave()] } }).extend({}).get("/a");',
    "passed",
  ],
])("an error that %s", async (_, code, outcome) => {
  expect((await judge(code, "GET /a", ["401 signed_out"]))["GET /a 401 signed_out"]).toBe(outcome);
});

test.each([
  ["a library fills", 'const body = {}; fill(body); axios.post("/a", body);'],
  ["axios rewrites", 'axios.post("/a", { length: 1 }, { transformRequest });'],
  ["writes itself", 'axios.post("/a", { length: 1, toJSON() {} });'],
  ["goes as a form", 'axios.postForm("/a", { days: "1" });'],
  ["has a CSRF token", 'axios.post("/a", { days: 1, _csrf: token });'],
])("a body that %s raises no alarm", async (_, code) => {
  const files = { "web.js": `import axios from "axios"; ${code}` };
  const promised = endpoint("POST /a", [], { request: ["days: integer"] });
  const { mismatches, outcomes } = await runCheck(frontendCheck, files, [promised]);
  expect([outcomes["POST /a"], mismatches]).toEqual(["passed", []]);
});
