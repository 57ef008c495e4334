import { createOwnership, createPathResolver } from "@gatewright/project";
import { loadImportGraph } from "@gatewright/syntax";
import { expect, test } from "vitest";
import { createFolder } from "../../../test/support/project.js";
import { attributeFailure } from "./attribute.js";

const FILES = {
  "src/store.js": "",
  "src/shelf.py": "",
  "src/Shelf.java": "",
  "db/pool.py": "",
  "web/form.ts": "",
  "test/helper.js": 'export * from "../web/form.js";',
  "test/form.test.js": '// import "../src/store.js"\nimport "./helper.js";',
  "test/both.test.js": 'require("../src/store"); await import("../web/form");',
  "test/test_pool.py": "from db import pool\n",
};

async function attribute(failure) {
  const root = createFolder(FILES);
  const planned = Object.entries({ src: "backend", db: "database", web: "frontend", test: "tests" });
  const { layer, file, line } = attributeFailure(
    { title: "it works", fileHints: [], ...failure, detail: (failure.detail ?? "").replaceAll("ROOT", root) },
    {
      ownership: createOwnership({
        overrides: [],
        configured: [],
        planned: planned.map(([path, layer]) => ({ path, layer })),
      }),
      resolvePath: createPathResolver(root, Object.keys(FILES)),
      cases: [
        { name: "GET /shelf 200", origin: "backend" },
        { name: "AC-1", origin: null },
      ],
      imports: await loadImportGraph(root, new Map(Object.entries(FILES))),
    },
  );
  return `${layer} ${file}:${line}`;
}

test.each([
  [
    "Node",
    "Error\n at q (ROOT/node_modules/pg/store.js:1:1)\n at add (file://ROOT/src/store.js:7:3)\n at ROOT/web/form.ts:2:1",
    "backend src/store.js:7",
  ],
  ["Vitest", "Error\n ❯ send web/form.ts:4:9\n ❯ test/form.test.js:3:1", "frontend web/form.ts:4"],
  [
    "Python",
    'Traceback (most recent call last):\n File "src/shelf.py", line 3\n File "db/pool.py", line 9',
    "database db/pool.py:9",
  ],
  ["pytest", "test/test_pool.py:2: in test_a\nsrc/shelf.py:3: in add\ndb/pool.py:9: KeyError", "database db/pool.py:9"],
  ["Java", "at org.junit.Assert.fail(Assert.java:9)\nat shed.Shelf.add(Shelf.java:12)", "backend src/Shelf.java:12"],
  ["tsc", "web/form.ts(8,2): error TS2322", "frontend web/form.ts:8"],
])("the deepest project frame decides, as %s prints it", async (_name, detail, expected) => {
  expect(await attribute({ detail })).toBe(expected);
});

test("then the contract that the case came from", async () => {
  const failure = { title: "AC-1, GET /shelf 200", detail: "at ROOT/test/form.test.js:3:1" };
  expect(await attribute(failure)).toBe("backend test/form.test.js:3");
});

test("then the only layer that the test imports, also through a helper", async () => {
  expect(await attribute({ fileHints: ["test/form.test.js"] })).toBe("frontend test/form.test.js:null");
  expect(await attribute({ fileHints: ["test.test_pool.TestPool"] })).toBe("database test/test_pool.py:null");
});

test("and otherwise nobody, least of all the tests layer", async () => {
  expect(await attribute({ detail: "at ROOT/test/both.test.js:1:1" })).toBe("null test/both.test.js:1");
});
