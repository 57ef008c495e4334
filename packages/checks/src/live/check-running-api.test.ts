import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { identifyProcess, isRunning } from "@gatewright/artifacts/internal";
import { findProgram } from "@gatewright/project";
import { describe, expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { groupPoints, shareEngine } from "../database/test-support/harness.js";
import { withBench } from "./app/bench.js";
import { checkRunningApi } from "./check-running-api.js";
import { allowFolder, createGarden } from "./test-support/garden-app.js";

const open = shareEngine();
const probe = async (input, earlier = []) => groupPoints(await checkRunningApi(input, earlier, open));
const fields = (points) => points.map(({ field }) => field);
const reasonOf = ({ unchecked }, name) => unchecked.find(({ field }) => field === name)?.reason;
const LISTEN = "app.listen(";
/** It costs several processes, so only the tests on which it bears have one. */
const SANDBOX = ["use: never", "use: if-possible"];
const INSERT = "const made = await";

test("a faithful app passes all that can be provoked, with parallel queries on the one session", async () => {
  const { mismatches, unchecked, passed } = await probe(createGarden(SANDBOX));
  expect(mismatches).toEqual([]);
  // The limit is clamped, which the contract does not forbid, and any text is a search.
  expect(fields(unchecked)).toEqual(["GET /beds request.limit", "GET /beds request.search"]);
  expect(passed).toHaveLength(18);
});

describe("drifts", () => {
  test("in bounds, types, statuses, codes and bodies are one mismatch each", async () => {
    const { mismatches } = await probe(
      createGarden(
        ["rows <= 8", "rows <= 9"],
        ["name.length <= 20", "name.length <= 19"],
        ['|| !["sun", "shade"].includes(light)', ""],
        ["status(204)", "status(200)"],
        ["bed_not_found", "gone"],
        ["name_taken", "clash"],
        ["RETURNING id, name", "RETURNING id::text"],
        ["SELECT id FROM beds", "SELECT ids FROM beds"],
      ),
    );
    expect(mismatches.map(({ field, found }) => `${field}: ${found}`)).toEqual([
      "DELETE /beds/{id} 204: 200 for a valid request",
      "DELETE /beds/{id} 404 bed_not_found: 404 gone for a request with an unknown id",
      "POST /beds request.name: 400 invalid_bed",
      "POST /beds request.rows: 201",
      "POST /beds request.light: 201",
      "POST /beds 201 body.id: string",
      "POST /beds 201 body.name: no such field",
      "POST /beds 409 name_taken: 409 clash for the same request again",
      'GET /beds 200: 500 (column "ids" does not exist) for a valid request',
    ]);
  });

  test("a changed validation code, a lost login check and a lost route do not spread", async () => {
    const { mismatches } = await probe(
      createGarden(["invalid_bed", "bad_bed"], ['=== "Bearer gardener"', '!== "x"'], ['get("/beds"', 'get("/plots"']),
    );
    expect(fields(mismatches)).toEqual(["POST /beds 400 invalid_bed", "POST /beds 401 who_are_you", "GET /beds"]);
  });

  test("a listed value that is refused is a mismatch", async () => {
    const { mismatches } = await probe(createGarden(['["sun", "shade"].includes', '["sun", "dusk"].includes']));
    expect(mismatches).toMatchObject([
      { field: "POST /beds request.light", expected: expect.stringContaining("shade") },
    ]);
  });

  test("the seed's data for a field that the contract leaves out lets the other fields be probed", async () => {
    const garden = createGarden(["rows <= 8", "rows <= 9"]);
    const endpoints = garden.endpoints.map((one) => ({
      ...one,
      request: one.request.filter(({ name }) => name !== "plot_id"),
    }));
    expect(fields((await probe({ ...garden, endpoints })).mismatches)).toEqual(["POST /beds request.rows"]);
  });

  test("a default that shows in the answer is compared, while the id changes by itself", async () => {
    const showsRows = ["json(made.rows[0])", 'json({ ...made.rows[0], name: name + " in " + rows })'];
    expect((await probe(createGarden(showsRows))).mismatches).toEqual([]);
    expect((await probe(createGarden(showsRows, ["rows = 1", "rows = 2"]))).mismatches).toMatchObject([
      { field: "POST /beds request.rows", expected: "default 1", found: expect.stringContaining("name differs") },
    ]);
  });

  test("a code must stand where the contract says that every error has it", async () => {
    const garden = createGarden(['{ error: "name_taken" }', '{ error: "Conflict", code: "name_taken" }']);
    const drifts = async (contractText) => fields((await probe({ ...garden, contractText })).mismatches);
    expect(await drifts('All errors look like this:\n\n```json\n{ "error": "<code>" }\n```')).toEqual([
      "POST /beds 409 name_taken",
    ]);
    expect(await drifts('A refused login has the body `{ "error": "<code>" }`.')).toEqual([]);
  });

  test("a crash is one mismatch, and what follows is unchecked", async () => {
    const result = await probe(
      createGarden(SANDBOX, ["const isNamed", "if (name === undefined) process.exit(1); const isNamed"]),
    );
    expect(result.mismatches).toMatchObject([{ field: "POST /beds request.name", found: "no answer" }]);
    expect(reasonOf(result, "DELETE /beds/{id} 204")).toContain("stopped listening");
  });

  test("a mismatch takes its place from the source, and a route that the source lacks is not probed", async () => {
    const place = { layer: "backend", file: "server.mjs", line: 9 };
    const earlier = [
      { ...place, field: "POST /beds", outcome: "passed" },
      { ...place, field: "GET /beds", outcome: "mismatch" },
    ];
    const { mismatches, points } = await probe(createGarden(["rows <= 8", "rows <= 9"]), earlier);
    expect(mismatches).toMatchObject([{ ...place, field: "POST /beds request.rows" }]);
    expect(fields(points).filter((field) => field.startsWith("GET"))).toEqual([]);
  });

  test.skipIf(findProgram("curl", ".", process.env.PATH) === null)("the curl line reproduces it", async () => {
    const input = createGarden(SANDBOX, ["rows <= 8", "rows <= 9"], ["plot_id: 7", `plot_id: 7, name: "Bo's $HOME"`]);
    const [{ reproduce }] = (await probe(input)).mismatches;
    expect(reproduce).not.toContain("gardener");
    const { stdout } = await withBench(input, { open }, ({ app, sandbox }) => {
      const env = { PATH: process.env.PATH, PORT: String(app.port), SEED_AUTHORIZATION: "Bearer gardener" };
      const [program, ...args] = sandbox.wrap(reproduce, "/");
      return promisify(execFile)(program, args, { env });
    });
    expect(stdout).toMatch(/^HTTP\/1.1 201[\s\S]*"Bo's \$HOME"/);
  });
});

describe("no false alarm", () => {
  test.each([
    ["without credentials", ['authorization: "Bearer gardener"', ""], "not seen to use the throwaway database"],
    ["without the right to write", [INSERT, `return response.sendStatus(401); ${INSERT}`], "401"],
    ["without seeded data", [", data: { plot_id: 7 }", ""], "404 plot_not_found"],
    ["under a business rule", [INSERT, `return response.status(400).json({ error: "frost" }); ${INSERT}`], "400 frost"],
    ["behind a rate limit", [INSERT, `return response.sendStatus(429); ${INSERT}`], "429"],
    ["on a redirect", [INSERT, `return response.redirect("/beds"); ${INSERT}`], "302"],
    ["when the database has drifted", ["name text UNIQUE", "title text"], "differs from the contract at beds.name"],
    ["when a service is down", [INSERT, `return response.sendStatus(503); ${INSERT}`], "not running"],
    [
      "when connections share the session",
      [INSERT, `await db.query("PREPARE p AS SELECT 1"); await db.query("PREPARE p AS SELECT 1"); ${INSERT}`],
      "one session",
    ],
  ])("%s", async (_, edit, reason) => {
    const result = await probe(createGarden(edit));
    expect(result.mismatches).toEqual([]);
    expect(reasonOf(result, "POST /beds 201")).toContain(reason);
  });

  test.each([
    ["an app that fails to start", [LISTEN, `throw new Error("no soil"); ${LISTEN}`], "Error: no soil"],
    ["a seed that fails", ["INTO plots", "INTO pots"], 'relation "pots" does not exist'],
    ["a seed with an unknown key", ["params:", "parms:"], "parms"],
    ["a migration that fails", ["CREATE TABLE plots", "CREATE TABEL plots"], "migration 1 could not be applied"],
  ])("%s is the reason for every point", async (_, edit, reason) => {
    const { points } = await probe(createGarden(edit));
    expect(fields(points)).toContain("POST /beds probes");
    for (const point of points) expect(point.reason).toContain(reason);
  });
});

test.each([
  ["after the probes", []],
  ["after a failed seed", [["INTO plots", "INTO pots"]]],
])("the app and its children are gone %s", async (_, edits) => {
  const file = join(createFolder(), "pids");
  const spawnChild = `const child = (await import("node:child_process")).spawn("sleep", ["900"], { stdio: "ignore" });
    (await import("node:fs")).writeFileSync("${file}", process.pid + " " + child.pid);`;
  const input = createGarden(SANDBOX, [LISTEN, spawnChild + LISTEN], allowFolder(dirname(file)), ...edits);
  await probe(input);
  const pids = readFileSync(file, "utf8").split(" ").map(Number);
  const alive = pids.map(identifyProcess).filter((identity) => identity !== null && isRunning(identity));
  expect([pids.length, alive]).toEqual([2, []]);
});

test("an app on SQLite gets a migrated file, which is removed afterwards", async () => {
  const seen = join(createFolder(), "seen");
  const note = `const fs = await import("node:fs"); const file = process.env.DATABASE_URL.slice(5);
    fs.writeFileSync("${seen}", JSON.stringify([file, fs.readFileSync(file).includes("CREATE TABLE beds")])); process.exit();`;
  const input = createGarden(
    SANDBOX,
    ["api:", "database: { dialect: sqlite }\napi:"],
    [LISTEN, note + LISTEN],
    allowFolder(dirname(seen)),
  );
  await probe(input);
  const [file, isMigrated] = JSON.parse(readFileSync(seen, "utf8"));
  expect([isMigrated, existsSync(file)]).toEqual([true, false]);
});
