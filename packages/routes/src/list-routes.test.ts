import { expect, test, vi } from "vitest";
import { createFolder } from "../../../test/support/project.js";
import { listRoutes } from "./list-routes.js";
import { routesReportSchema } from "./routes-report.js";
import { Machine } from "./script/run/machine.js";
import { tabulateRoutes } from "./tabulate-routes.js";

const FILES = {
  "gatewright.yaml": "layers:\n  backend: [src/**]\n  frontend: [web/**]\napi:\n  prefix: /api\n",
  "src/app.js": `import express from "express";
const app = express();
app.post("/beds/:id(\\\\d+)", (req, res) => {
  if (req.body.seed) return res.status(409).json({ error: "bed_sown", message: "Too late" });
  res.status(201).json({ sown: true });
});
app.get("/beds", (req, res) => res.status(req.query.status).end());
app.get("/tools/" + process.env.NAME, (req, res) => res.end());
`,
  "web/sow.js":
    'export const sow = (id) => fetch("/api/beds/" + id, { method: "POST", body: JSON.stringify({ seed: 1 }) });',
};

test("lists routes with their responses, calls and doubts", async () => {
  const report = await listRoutes({ cwd: createFolder(FILES) });
  expect(routesReportSchema.parse(report)).toEqual(report);
  expect(report.routes[1]).toMatchObject({
    method: "POST",
    path: "/api/beds/{id}",
    file: "src/app.js",
    line: 3,
    framework: "Express",
    responses: [
      { status: 201, codes: [], evidenceKind: "inferred", line: 5 },
      { status: 409, codes: ["bed_sown"], line: 4 },
    ],
    doubt: null,
  });
  expect(tabulateRoutes(report).map(({ rows }) => rows)).toEqual([
    [
      ["GET", "/api/beds", expect.any(String), "…", "src/app.js:7"],
      ["POST", "/api/beds/{id}", expect.any(String), "201 409", "src/app.js:3"],
    ],
    [["POST", "/api/beds/{}", "seed", "web/sow.js:1"]],
    [["GET", "/api/tools/…", "the path of this route could not be worked out", "src/app.js:8"]],
  ]);
});

test("an internal error is a doubt about the file that was being read", async () => {
  const { createArray } = Machine.prototype;
  const fault = vi.spyOn(Machine.prototype, "createArray").mockImplementation(function (items) {
    if (items[0] === "poison") throw new TypeError("a fault of ours");
    return createArray.call(this, items);
  });
  const cwd = createFolder({
    ...FILES,
    "src/tools.js": 'import { app } from "./app.js";\napp.get(String(1), ["poison"]);',
  });
  const { routes, doubts } = await listRoutes({ cwd }).finally(() => fault.mockRestore());
  expect(routes).toHaveLength(2);
  expect(doubts).toContainEqual({
    method: "*",
    path: "/…",
    file: "src/tools.js",
    line: 2,
    reason: "reading it failed with an internal error (a fault of ours)",
  });
});

test("lists a last slash that a request needs, and no body for a 204", async () => {
  const app = `import { Hono } from "hono"; export default new Hono().delete("/beds/", (c) => c.json({ id: 1 }, 204));`;
  const { routes } = await listRoutes({ cwd: createFolder({ "app.js": app }) });
  expect(routes).toMatchObject([{ path: "/beds/", responses: [{ status: 204, body: undefined }] }]);
});
