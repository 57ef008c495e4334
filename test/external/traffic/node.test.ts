import { expect, test } from "vitest";
import { checkStack, createStack, recordStack } from "./stacks.js";

const FIRE = `const fire = (id) => (id === "9" ? [409, { error: "kiln_hot" }] : [201, { id: Number(id) }]);`;
const STUB = `const fire = () => [409, { error: "kiln_hot" }];`;

/** Each builds `app` from `fire`, and has a way to send to it. */
const FRAMEWORKS = {
  express: {
    imports: { express: "express", supertest: "supertest" },
    app: `const router = express.Router().post("/:id/fire", ({ params }, reply) => reply.status(fire(params.id)[0]).json(fire(params.id)[1]));
      const app = express().use(express.json()).use("/kilns", router);`,
    send: "(await supertest(app).post(path).send({ cone: 6 })).status",
  },
  koa: {
    imports: { Koa: "koa", supertest: "supertest" },
    app: `const app = new Koa().use(async (context) => {
      for await (const _ of context.req);
      if (context.path !== "/nowhere") [context.status, context.body] = fire(context.path.split("/")[2]);
    }).callback();`,
    send: "(await supertest(app).post(path).send({ cone: 6 })).status",
    expected: { route: null, unrouted: null },
  },
  fastify: {
    imports: { Fastify: "fastify" },
    app: `const app = Fastify().post("/kilns/:id/fire", async ({ params }, reply) => { reply.code(fire(params.id)[0]); return fire(params.id)[1]; });`,
    send: `(await app.inject({ method: "POST", url: path, payload: { cone: 6 } })).statusCode`,
  },
  hono: {
    imports: { "{ Hono }": "hono" },
    app: `const kilns = new Hono().post("/:id/fire", async (c) => c.json(...fire(c.req.param("id")).reverse()));
      const app = new Hono().use((_, next) => next()).route("/kilns", kilns);`,
    send: `(await app.request(path, { method: "POST", body: '{"cone":6}' })).status`,
  },
};

const RUNNERS = {
  "node --test": {
    command: "node --test",
    imports: { "{ describe, it }": "node:test" },
    isModule: true,
    suite: 'describe("kilns", { concurrency: true },',
  },
  vitest: { command: "node_modules/.bin/vitest run --globals", isModule: true, suite: 'describe.concurrent("kilns",' },
  "vitest in threads": { command: "node_modules/.bin/vitest run --globals --pool threads", isModule: true },
  "jest in workers": {
    command: "node node_modules/jest/bin/jest.js --no-cache --maxWorkers 2 --transform '{}'",
    it: "it.concurrent",
  },
  "jest 29": { command: "node node_modules/jest29/bin/jest.js --transform '{}'" },
  mocha: { command: "node_modules/.bin/mocha" },
  "mocha in workers": { command: "node_modules/.bin/mocha --parallel --jobs 2", isModule: true },
};

test.each([
  ["express", "node --test"],
  ["express", "vitest"],
  ["express", "jest in workers"],
  ["express", "mocha in workers"],
  ["koa", "mocha"],
  ["fastify", "node --test"],
  ["fastify", "vitest in threads"],
  ["fastify", "jest in workers"],
  ["hono", "node --test"],
  ["hono", "vitest"],
  ["hono", "jest in workers"],
  ["hono", "jest 29"],
  ["hono", "mocha"],
])("%s under %s", async (name, runner) => {
  const { imports, app, send, expected } = FRAMEWORKS[name];
  const { command, isModule, imports: own, suite = 'describe("kilns",', it = "it" } = RUNNERS[runner];
  const load = (names) =>
    Object.entries(names)
      .map(([binding, from]) =>
        isModule ? `import ${binding} from "${from}";` : `const ${binding} = require("${from}");`,
      )
      .join("\n");
  const files = {
    "package.json": JSON.stringify({ type: isModule ? "module" : "commonjs", dependencies: { [name]: "*" } }),
    "src/app.js": `${load(imports)} ${FIRE} ${app} ${isModule ? "export default" : "module.exports ="} app;`,
    "test/other.test.js": `${load({ ...own })} it("adds", () => {});`,
    "test/kilns.test.js": `${load({ ...imports, ...own, assert: "node:assert", real: "../src/app.js" })}
      const send = async (app, path) => { await new Promise((resolve) => setTimeout(resolve, 20)); return ${send}; };
      ${suite} () => {
        ${it}("fires", async () => assert.equal(await send(real, "/kilns/1/fire"), 201));
        ${it}("shrugs", async () => { await send(real, "/kilns/9/fire"); });
        ${it}("is lost", async () => assert.equal(await send(real, "/nowhere"), 404));
        ${it}("stubs", async () => { ${STUB} ${app} assert.equal(await send(app, "/kilns/2/fire"), 409); });
      });`,
  };
  await checkStack(files, command, expected);
});

test("a test can cancel a Hono response that never ends", async () => {
  const cwd = createStack({
    "package.json": '{ "dependencies": { "hono": "*" } }',
    "src/app.js": `const headers = { "content-type": "text/plain" };
      module.exports = new (require("hono").Hono)().get("/log", () => new Response(new ReadableStream(), { headers }));`,
    "test/log.test.js": `require("node:test").test("leaves", async () => (await require("../src/app.js").request("/log")).body.cancel());`,
  });
  const { result, recording } = await recordStack(cwd, "node --test");
  expect(result.exitCode, result.output).toBe(0);
  expect(recording.exchanges).toMatchObject([{ path: "/log", response: { gap: expect.stringContaining("streamed") } }]);
});
