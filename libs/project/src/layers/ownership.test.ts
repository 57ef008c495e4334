import { expect, test } from "vitest";
import { createOwnership } from "./ownership.js";
import { createPathResolver, findFileMentions, toProjectPath } from "./project-paths.js";

const own = (paths) => Object.entries(paths).map(([path, layer]) => ({ path, layer }));

test.each([
  ["src/app.js", "backend"],
  ["src/ui/form.js", "frontend"],
  ["src/ui/form.test.js", "tests"],
  ["src/ui/__tests__/form.js", "tests"],
  ["src/ui/types.js", "backend"],
  ["db/001.sql", "database"],
  ["app/(shop)/[id]/page.tsx", "frontend"],
  ["src/.env.example", "backend"],
  ["package.json", null],
  ["package-lock.json", null],
  ["web/yarn.lock", "frontend"],
  ["Gemfile.lock", "backend"],
  ["srcs/app.js", null],
])("%s belongs to %s", (path, layer) => {
  const ownership = createOwnership({
    overrides: own({ "src/ui/types.js": "backend", "web/package.json": "frontend", Gemfile: "backend" }),
    planned: own({ "src/**": "backend", "**/*.test.*": "tests", "**/__tests__/**": "tests", "./db/": "database" }),
    configured: own({ "src/ui/**": "frontend", "src/**": "frontend", "app/(shop)/[id]/**": "frontend" }),
  });
  expect(ownership.ownerOf(path)).toBe(layer);
});

test.each(["../x.js", "/etc/passwd", "a/../../x", "C:\\x.js", "~/x.js", ""])("%j is outside the project", (path) => {
  expect(toProjectPath("/shed", path)).toBeNull();
});

test("a bare name resolves only when one file has it", () => {
  const resolve = createPathResolver("/shed", ["src/a/store.go", "src/a/util.go", "src/b/util.go"]);
  expect(["store.go", "util.go", "b/util.go", "/shed/src/a/util.go", "/other/store.go"].map(resolve)).toEqual([
    "src/a/store.go",
    null,
    "src/b/util.go",
    "src/a/util.go",
    null,
  ]);
});

test.each([
  ["`src/a.js:4` leaks", "src/a.js", 4],
  ["see (src/a.js:4-9).", "src/a.js", 4],
  ["**src/a.js**: slow", "src/a.js", null],
  ["[the route](src/a.js#L7)", "src/a.js", 7],
  ["in app/(shop)/[id]/page.tsx:3:1, twice", "app/(shop)/[id]/page.tsx", 3],
])("%j names a file", (text, path, line) => {
  expect(findFileMentions(text)).toEqual([{ path, line }]);
});
