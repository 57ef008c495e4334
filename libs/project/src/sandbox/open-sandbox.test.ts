import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { HAS_SANDBOX } from "../../../../test/support/sandbox.js";
import { runProcess } from "../process/run-process.js";
import { createThrowawayCopy } from "../throwaway/throwaway-copy.js";
import { explainDenial, openSandbox } from "./open-sandbox.js";

/** Prints which of its arguments it could connect or write to. */
const TRY = `const attempt = (place) => new Promise((done) => /^\\d+$|sock$/.test(place)
  ? require("node:net").connect(Number(place) ? { port: place, host: "127.0.0.1" } : place).on("data", () => done(true)).on("error", () => done(false))
  : require("node:fs").writeFile(place, "changed", (error) => done(!error)));
Promise.all(process.argv.slice(2).map(attempt)).then((results) => console.log(JSON.stringify(results)));`;

async function serve(...address) {
  const server = createServer((socket) => socket.on("error", () => {}).end("hello")).listen(...address);
  onTestFinished(() => server.close());
  await once(server, "listening");
  return server.address().port ?? server.address();
}

async function tryPlaces(sandboxConfig, places, given = {}, open = openSandbox) {
  const root = createFolder({ "try.cjs": TRY, "gatewright.yaml": JSON.stringify({ sandbox: sandboxConfig }) });
  const copy = await createThrowawayCopy(root);
  onTestFinished(copy.remove);
  const sandbox = await open(root, copy, [given]);
  if ("problem" in sandbox) return sandbox;
  const command = sandbox.wrap(`node try.cjs ${places.map((place) => `"${place}"`).join(" ")}`, copy.root);
  const { stdout } = await runProcess({ command, cwd: copy.root, env: copy.isolatedEnv }).finally(sandbox.close);
  return JSON.parse(stdout);
}

test.runIf(HAS_SANDBOX)("only the copy and what is named can be reached", async () => {
  const [real, lent] = [createFolder({ "real.db": "rows" }), createFolder({ "it's lent/a": "" })];
  const [port, allowed, named] = [
    await serve(0, "127.0.0.1"),
    await serve(0, "127.0.0.1"),
    await serve(0, "127.0.0.1"),
  ];
  const closed = [port, await serve(join(real, "s.sock")), join(real, "real.db"), join(real, "new.db")];
  const open = [allowed, named, join(lent, "it's lent/a"), "own.db", "$TMPDIR/a", "$HOME/a"];
  const config = { allow: [allowed, join(lent, "it's lent")] };
  expect(await tryPlaces(config, [...closed, ...open], { CACHE: `redis://:pw@localhost:${named}/1` })).toEqual([
    ...closed.map(() => false),
    ...open.map(() => true),
  ]);
  expect(readFile(real, "real.db")).toBe("rows");
  expect(await tryPlaces({ use: "never" }, closed)).toEqual(closed.map(() => true));
});

test.runIf(HAS_SANDBOX)(
  "a path in the given variables is lent, and the folders above the project are not",
  async () => {
    const [real, uploads, logs, data] = [createFolder(), createFolder(), createFolder(), createFolder()];
    const given = {
      UP: uploads,
      LOG: join(logs, "app.log"),
      DB: `sqlite:///${data}/a.db`,
      BASE: "/api",
      ALL: dirname(real),
    };
    const places = [uploads, logs, data, real].map((folder) => join(folder, "new"));
    expect(await tryPlaces({}, places, given)).toEqual([true, true, true, false]);
  },
);

test.runIf(HAS_SANDBOX && process.platform === "linux")("/tmp is the sandbox's own", async () => {
  const file = join(realpathSync("/tmp"), `${basename(createFolder())}.db`);
  expect([await tryPlaces({}, [file]), existsSync(file)]).toEqual([[true], false]);
});

test("where the system has no sandbox, nothing runs until a person says so", async () => {
  // Neither system has the other's programs.
  const { platform } = process;
  const openAsOther = (...args) => {
    Object.defineProperty(process, "platform", { value: platform === "darwin" ? "linux" : "darwin" });
    return openSandbox(...args).finally(() => Object.defineProperty(process, "platform", { value: platform }));
  };
  expect((await tryPlaces({}, ["own.db"], {}, openAsOther)).problem).toMatch(/not installed.*sandbox\.use/);
  expect(await tryPlaces({ use: "if-possible" }, ["own.db"], {}, openAsOther)).toEqual([true]);
});

test("a missing module is not blamed on the sandbox", () => {
  expect(explainDenial("ModuleNotFoundError: No module named 'a'")).toBe("");
  expect(explainDenial("getaddrinfo ENOTFOUND db")).toContain("sandbox");
});
