import { createOwnership } from "@gatewright/project";
import { expect, test } from "vitest";
import { createFolder } from "../../../test/support/project.js";
import { selectRelatedTests } from "./selection.js";

const FILES = {
  "package.json": JSON.stringify({ scripts: { test: "jest --ci", unit: "vitest run", all: "tsc && jest" } }),
  "src/app.js": 'import "./store.js";',
  "src/store.js": "",
  "src/server.js": "",
  "test/app.test.js": 'import "../src/app.js";',
  "test/other.test.js": "",
};

async function choose(paths, options, files = FILES) {
  const selection = await selectRelatedTests({
    root: createFolder(files),
    command: "npm test",
    testChanged: null,
    changes: paths.map((path) => ({ path, change: "modified" })),
    failingFiles: [],
    tree: { head: null, files: new Map(Object.entries(files)) },
    ownership: createOwnership({ overrides: [], configured: [], planned: [{ path: "test", layer: "tests" }] }),
    ...options,
  });
  return selection.name === "related" ? selection.command : `full: ${selection.detail}`;
}

test.each([
  ["npm test", "npm test -- --findRelatedTests src/store.js"],
  ["npx jest", "npx jest --findRelatedTests src/store.js"],
  ["npx vitest run --reporter=junit", "npx vitest related src/store.js --run --reporter=junit"],
  ["pnpm run unit", "pnpm run unit test/app.test.js"],
  ["node --test", "node --test test/app.test.js"],
  ["node --test test/", "full: no way to match tests to files"],
  ["npm run all", "full: no way to match tests to files"],
])("%s is narrowed to: %s", async (command, expected) => {
  expect(await choose(["src/store.js"], { command })).toBe(expected);
});

test("a file that no test imports is a doubt", async () => {
  expect(await choose(["src/server.js"], { command: "node --test" })).toMatch(/^full/);
});

test("a test that imports through an alias is related, and an import that leads nowhere is a doubt", async () => {
  const files = { ...FILES, "test/other.test.js": 'import "@/store";' };
  const aliased = { ...files, "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }' };
  const options = { command: "npm run unit" };
  expect(await choose(["src/store.js"], options, aliased)).toBe("npm run unit -- test/app.test.js test/other.test.js");
  expect(await choose(["src/store.js"], options, { ...files, "test/other.test.js": 'import "@/lost";' })).toBe(
    "full: an import of test/other.test.js could not be followed",
  );
});

test("test-changed comes first, and no name is taken for an option", async () => {
  const options = { testChanged: 'run "{files}"', failingFiles: ["test/a.test.js"] };
  expect(await choose(["src/größe.js", "-x.js"], options)).toBe("run src/größe.js ./-x.js test/a.test.js");
});

test.each(["$(touch made).js", "it's.js", "a b.js", "a;b.js", "`x`.js"])("%s reaches no shell", async (path) => {
  expect(await choose([path], { testChanged: 'sh -c "run {files}"' })).toMatch(/^full: .* more than a file's name$/);
});

test("a test whose path Node would read as a glob is not passed over", async () => {
  const files = { ...FILES, "test/[id]/b.test.js": 'import "../../src/store.js";' };
  expect(await choose(["src/store.js"], { command: "node --test" }, files)).toMatch(/^full: test\/\[id\]/);
});

test("Jest is not asked for the tests of a file that nothing imports by name", async () => {
  expect(await choose(["src/store.js", "src/query.graphql"])).toMatch(/^full: a test may read/);
});

test.each([
  "package.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "go.mod",
  "tsconfig.build.json",
  "jest.config.js",
  "pytest.ini",
  "api/conftest.py",
  "test/helper.js",
  "src/fixtures/a.json",
  "src/setupTests.ts",
  "db/migrations/1.js",
  "prisma/schema.prisma",
])("a change to %s forces the whole suite", async (path) => {
  expect(await choose(["src/store.js", path], { testChanged: "run {files}" })).toMatch(new RegExp(`^full: .*${path}$`));
});
