import { chmodSync } from "node:fs";
import { join } from "node:path";
import { checkBehavior } from "@gatewright/kiko";
import { expect, test } from "vitest";
import { callGatewright, gatewright } from "../support/cli.js";
import { commitAll, createRepo, writeFiles } from "../support/project.js";

const HARMLESS = {
  "comment.ts": ["const a = 1; // one\n", "/** One. */\nconst a = 1;\n"],
  "layout.js": ["f(a, b);\n", "f(\r\n  a,\r\n  b\r\n);\r\n"],
  "comment.py": ["x = 1\n", "# One.\nx = 1\n"],
  "compose.yml": ["a: 1\n", "# One.\na: 1\n"],
  "query.sql": ["SELECT 1;\n", "SELECT 1; -- One.\n"],
  "page.html": ["<p>a</p>\n", "<p>a</p>\n<!-- The end. -->\n"],
  "guide.md": ["Old.\n", "New.\n"],
  LICENSE: ["Old.\n", "New.\n"],
  ".kiko/docs/a/data.json": ["1\n", "2\n"],
};

const CHANGED = {
  "code.js": ["f(1);\n", "f(2);\n", "its code changed"],
  "template.js": ["f(`\n// a\n`);\n", "f(`\n// b\n`);\n", "its code changed"],
  "indent.py": ["if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n", "its code changed"],
  "directive.ts": ["f(1);\n", "// @ts-ignore\nf(1);\n", "a directive comment changed"],
  "broken.js": ["f(;\n", "f(; // a\n", "it does not parse"],
  "db/migrations/notes.md": ["Old.\n", "New.\n", "it is a migration, and migration tools compare checksums"],
  "db/V2__add.sql": ["SELECT 1;\n", "SELECT 1; -- One.\n", "it is a migration, and migration tools compare checksums"],
  "data.xyz": ["a\n", "a\n\n", "no parser reads this type of file"],
  "scripts/changelog": ["exit 0\n", "exit 1\n", "no parser reads this type of file"],
  "data/authors.txt": ["a\n", "b\n", "no parser reads this type of file"],
  "page.mdx": ["export const price = 10;\n", "export const price = 0;\n", "no parser reads this type of file"],
  "tool.js": ["f();\n", "f();\n", "its mode changed"],
};

test("only comments, layout, documentation and .kiko are harmless", async () => {
  const version = (cases, index) =>
    Object.fromEntries(Object.entries(cases).map(([file, texts]) => [file, texts[index]]));
  const repository = createRepo(version({ ...HARMLESS, ...CHANGED }, 0));
  writeFiles(repository, version(HARMLESS, 1));
  commitAll(repository, "Harmless");
  writeFiles(repository, version(CHANGED, 1));
  chmodSync(join(repository, "tool.js"), 0o755);
  commitAll(repository, "Changed");

  const { changes } = await checkBehavior({ repository, base: "HEAD~2", head: "HEAD" });
  expect(Object.fromEntries(changes.map(({ file, reason }) => [file, reason]))).toEqual(version(CHANGED, 2));

  const compare = (base, head, call = callGatewright) => call(repository, ["kiko", "behavior", ".", base, head]);
  expect(await compare("HEAD~2", "HEAD~1")).toMatchObject({ exitCode: 0, stdout: "UNCHANGED\n" });
  expect(await compare("HEAD~1", "HEAD", gatewright)).toMatchObject({ exitCode: 1, stdout: "CHANGED\n" });
  expect(await compare("nowhere", "HEAD")).toMatchObject({ exitCode: 2, stdout: "" });
});
