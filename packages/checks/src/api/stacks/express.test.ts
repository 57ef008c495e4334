import { expect, test } from "vitest";
import { endpoint, plant, runCheck, testFixture } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const FILES = {
  "server.js": `const { buildApp } = require("./app");
const pg = require("pg");
buildApp({ pool: new pg.Pool() }).listen(3000);`,
  "app/index.js": `const express = require("express");
const routes = require("./routes");
const { handleErrors } = require("./errors");
exports.buildApp = function ({ pool }) {
  const app = express();
  app.use(express.json(), require("cors")());
  routes.register(app, pool);
  app.use((req, res) => res.status(404).json({ error: "no_route" }));
  app.use(handleErrors);
  return app;
};`,
  "app/paths.js": `const VERSION = 1;
module.exports = Object.freeze({ API: "/api" + \`/v\${VERSION}\` });`,
  "app/routes/index.js": `const { Router } = require("express");
const { API } = require("../paths");
module.exports.register = (app, pool) => {
  const api = Router();
  api.use("/plots", require("./plots")(pool));
  api.all("/ping", (req, res) => res.sendStatus(204));
  app.use(API, api);
};`,
  "app/routes/plots.js": `const express = require("express");
const PlotController = require("../plots/controller");
const wrap = (fn) => (req, res, next) => Promise.resolve(fn(req, res, next)).catch(next);
module.exports = (pool) => {
  const router = express.Router();
  const plots = new PlotController(pool);
  router.get("/free", wrap(plots.listFree));
  router.route("/:plotId/")
    .get(wrap(plots.show.bind(plots)))
    .delete(wrap((req, res) => plots.release(req, res)));
  // router.post("/", wrap(plots.claim));
  router.post("", wrap(plots.claim));
  return router;
};`,
  "app/plots/controller.js": `const service = require("./service");
const { StatusCodes } = require("http-status-codes");
module.exports = class PlotController {
  constructor(pool) { this.pool = pool; }
  listFree = async (req, res) => res.json({ plots: await service.listFree(this.pool) });
  claim = async (req, res) => {
    if (!req.body.name) {
      res.status(422);
      return res.json({ error: "name_missing", hint: req.body });
    }
    res.status(StatusCodes.CREATED).json(await service.claim(this.pool, req.body));
  };
  async show(req, res) { res.json(await service.find(this.pool, req.params.plotId)); }
  async release(req, res) { await service.find(this.pool, req.params.plotId); res.status(204).end(); }
};`,
  "app/plots/service.js": `const { AppError, NotFound } = require("../errors");
exports.listFree = async (pool) => (await pool.query("SELECT 1")).rows;
exports.find = async (pool, id) => {
  const { rows } = await pool.query("SELECT 1", [id]);
  if (rows.length === 0) throw new NotFound("plot_not_found");
  return rows[0];
};
exports.claim = async (pool, plot) => {
  try { return await pool.query("INSERT", [plot]); }
  catch (error) { if (error.code === "23505") throw new AppError(409, "plot_taken"); throw error; }
};`,
  "app/errors.js": `class AppError extends Error {
  constructor(status, code) { super(code); this.status = status; this.code = code; }
}
class NotFound extends AppError { constructor(code) { super(404, code); } }
function handleErrors(error, req, res, next) {
  if (error instanceof AppError) return res.status(error.status).json({ error: error.code });
  res.status(500).json({ error: "internal" });
}
module.exports = { AppError, NotFound, handleErrors };`,
};

const ENDPOINTS = [
  endpoint("GET /api/v1/plots/free", ["200"], { body: ["plots"] }),
  endpoint("POST /api/v1/plots", ["201", "409 plot_taken", "422 name_missing"], { request: ["name"] }),
  endpoint("GET /api/v1/plots/{id}", ["200", "404 plot_not_found"]),
  endpoint("DELETE /api/v1/plots/:id", ["204", "404 plot_not_found"]),
  endpoint("PUT /api/v1/ping", ["204"]),
];

const ROUTES = "app/routes/plots.js";
const CONTROLLER = "app/plots/controller.js";

testFixture(apiSourceCheck, FILES, ENDPOINTS, [
  ["a renamed route", ROUTES, '"/free"', '"/vacant"', `GET /api/v1/plots/free @ ${ROUTES}:7`],
  ["another method", ROUTES, ".delete(", ".put(", `DELETE /api/v1/plots/:id @ ${ROUTES}:10`],
  [
    "a route that is only in a comment",
    ROUTES,
    '  router.post("", wrap(plots.claim));',
    "",
    `POST /api/v1/plots @ ${ROUTES}:7`,
  ],
  [
    "a shadowed route",
    ROUTES,
    '  router.get("/free"',
    '  router.get("/:id", wrap(plots.show.bind(plots))); router.get("/free"',
    `GET /api/v1/plots/free @ ${ROUTES}:7`,
  ],
  ["a path without its slash", ROUTES, '"/free"', '"free"', `GET /api/v1/plots/free @ ${ROUTES}:7`],
  ["another status of success", CONTROLLER, "StatusCodes.CREATED", "200", `POST /api/v1/plots 201 @ ${CONTROLLER}:11`],
  ["another status of an error", CONTROLLER, "422", "400", `POST /api/v1/plots 422 name_missing @ ${CONTROLLER}:9`],
  [
    "another status in a service",
    "app/plots/service.js",
    "409",
    "400",
    "POST /api/v1/plots 409 plot_taken @ app/plots/service.js:10",
  ],
  [
    "a renamed response field",
    CONTROLLER,
    "{ plots:",
    "{ free:",
    `GET /api/v1/plots/free 200 body.plots @ ${CONTROLLER}:5`,
  ],
]);

test("places a wrong prefix where the router is mounted", async () => {
  const files = plant(FILES, "app/routes/index.js", '"/plots"', '"/beds"');
  const { mismatches } = await runCheck(apiSourceCheck, files, ENDPOINTS);
  expect(mismatches.map((entry) => entry.split(" @ ")[1])).toEqual(Array(4).fill("app/routes/index.js:5"));
});

test("places each endpoint of a router that is never mounted at its route", async () => {
  const files = plant(FILES, "app/routes/index.js", "app.use(API, api);", "");
  const { points } = await runCheck(apiSourceCheck, files, ENDPOINTS.slice(0, 1));
  expect(points[0]).toMatchObject({
    found: "GET /plots/free is written, but its router is never mounted",
    file: ROUTES,
    line: 7,
  });
});

test("leaves an error unchecked that the error handler may relay", async () => {
  const { unchecked } = await runCheck(apiSourceCheck, FILES, [
    endpoint("GET /api/v1/plots/free", ["403 members_only"]),
  ]);
  expect(unchecked).toEqual(["GET /api/v1/plots/free 403 members_only: the error handler handleErrors may produce it"]);
});
