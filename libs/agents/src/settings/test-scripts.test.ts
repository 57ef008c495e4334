import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { readTestScripts } from "./test-scripts.js";

const manifest = (scripts) => JSON.stringify({ scripts });
const FILES = {
  "package.json": manifest({
    test: "run-s test:*",
    "test:a": "node scripts/all.js",
    pretest: "./ci/up",
    dev: "sh dev.sh",
  }),
  "web/package.json": manifest({ check: "bash lib.sh" }),
  "web/lib.sh": "",
  "composer.json": manifest({ test: ["sh dev.sh"] }),
  "scripts/all.js": "",
  "scripts/lib.sh": "",
  "scripts/test.sh":
    '#!/bin/sh\r\n# dev.sh\r\n. "$(dirname "$0")/lib.sh"\r\n. .env\r\nnode app.js &\r\nmake -s unit\r\n',
  "ci/up": "#!/usr/bin/env python3\n",
  Makefile: "include more.mk\nall:\n\t./dev.sh\n\ntest: unit\n\nunit:\n\t@$(PYTHON) manage.py test\n",
  "more.mk": "",
  "manage.py": "",
  "dev.sh": "./dev.sh",
  "app.js": "",
  ".env": "",
  "dist/run-tests.js": "",
  "test/a.test.js": "",
  "harness.js": 'require("child_process").execSync("npx mocha " + require("./suites"), require("./src/env"));',
  "suites.js": 'require("./lists/slow.json");',
  "lists/slow.json": "",
  "src/env.js": "",
  ".mocharc.yml": "require: [./prelude.js]",
  "prelude.js": 'require("./greet.js");',
  "greet.js": "",
  "compare.js": 'process.exit(require("./greet.js"));',
  "vitest.config.ts": 'import globs from "./globs.js";\nexport default { test: { setupFiles: "src/env.js" } };',
  "globs.ts": "",
  "qa/gate.py": "import subprocess\nfrom names import ALL\n",
  "qa/names.py": "",
  "test/all.js": 'require("./a.test.js");',
  "test/loans.js": "assert(true);",
  "vite.config.js": "export default { plugins: [] };",
  "web/e2e.json": '{ "globalSetup": "<rootDir>/../prelude.js" }',
  "pyproject.toml": "[tool.pytest.ini_options]\naddopts = '-q'\n",
};

test.each([
  ["npm t", "ci/up package.json#pretest package.json#test package.json#test:a scripts/all.js"],
  ["cd web && yarn check", "web/lib.sh web/package.json#check"],
  ["pnpm -r check", "web/lib.sh web/package.json#check"],
  ["composer test", "composer.json#test dev.sh"],
  ["CI=1 make test", "Makefile manage.py more.mk"],
  ["make", "Makefile dev.sh more.mk"],
  ["./scripts/test.sh | tee log", "Makefile manage.py more.mk scripts/lib.sh scripts/test.sh"],
  ["node --test test/a.test.js; node app.js; node dist/run-tests.js; sh ../test.sh", ""],
  ["CI=1 node --no-warnings harness.js 2>&1 | tee log", ".mocharc.yml harness.js lists/slow.json prelude.js suites.js"],
  ["node --import=./prelude.js compare.js", "compare.js prelude.js"],
  ["node greet.js; node compare.js | grep hi; node compare.js > out; node --check compare.js; node compare.js &", ""],
  ["npx vitest run", "globs.ts src/env.js vitest.config.ts"],
  ["cd web && jest --config=e2e.json", "prelude.js web/e2e.json"],
  ["python -m pytest", "pyproject.toml#pytest"],
  ["python3 -m qa.gate", "qa/gate.py qa/names.py"],
  ["node test/all.js && node test/loans.js", "test/all.js"],
])("`%s` runs: %s", (line, names) => {
  const found = [...readTestScripts(createFolder(FILES), [line])].filter(([, text]) => text !== null);
  expect(
    found
      .map(([name]) => name)
      .sort()
      .join(" "),
  ).toBe(names);
});

const ALIASED = {
  "package.json": JSON.stringify({ imports: { "#qa/*": "./qa/*.js" }, workspaces: ["packages/*"] }),
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@qa/*": ["./qa/*"] } } }',
  "packages/vitest-config/package.json": '{ "name": "@shelf/vitest-config", "main": "dist/index.js" }',
  "packages/vitest-config/src/index.ts": 'export default { test: { setupFiles: ["./qa/prelude.js"] } };',
  "qa/prelude.js": "",
};

test.each([
  ["vitest", 'import "@qa/prelude";'],
  ["vitest", 'import "#qa/prelude";'],
  ["vitest", 'export default { test: { setupFiles: ["#qa/prelude"] } };'],
  ["vitest", 'export { default } from "@shelf/vitest-config";'],
  ["node --import '#qa/prelude' --test", ""],
  ["mocha --require @qa/prelude", ""],
  ["node -r ./qa/prelude --test", ""],
])("`%s` with the settings `%s` loads a file by another name", (line, text) => {
  expect(readTestScripts(createFolder({ ...ALIASED, "vitest.config.ts": text }), [line]).get("qa/prelude.js")).toBe("");
});

test("an alias that is pointed at the app is a change", () => {
  const read = (files) =>
    readTestScripts(createFolder({ ...ALIASED, "vitest.config.ts": 'import "#qa/prelude";', ...files }), ["vitest"]);
  const moved = read({ "package.json": '{ "imports": { "#qa/*": "./src/*.js" } }', "src/prelude.js": "" });
  expect([read({}), moved].map((scripts) => scripts.get("#qa/prelude as imported in ./"))).toEqual([
    "qa/prelude.js\n",
    "src/prelude.js\n",
  ]);
});

test.each([
  ["jest", "package.json", '{ "jest": { "bail": 1 }, "name": "other" }'],
  ["pytest", "pyproject.toml", "[project]\nname = 'other'\n[tool.pytest.ini_options]\nbail = 1\n[tool.other]\n"],
  ["npm test", ".npmrc", "_authToken=other\nscript-shell=./bail\n"],
])("of what `%s` reads in %s, only its own part is kept", (line, file, text) => {
  const kept = [...readTestScripts(createFolder({ [file]: text }), [line]).values()].join("");
  expect([kept.includes("bail"), kept.includes("other")]).toEqual([true, false]);
});

test("a helper stays one when it is emptied, and a program that the work writes does not become one", () => {
  const root = createFolder({ "harness.js": "", "greet.js": "process.exit(0);" });
  const scripts = readTestScripts(root, ["node harness.js && node greet.js"], (file) => file === "harness.js");
  expect([...scripts.keys()]).toEqual(["harness.js"]);
});

const MAKEFILE =
  ".PHONY: all test\nGO := go\nall:\n\techo all\n\ntest: unit\n\nunit:\n\t$(GO) test\n\ndocs:\n\techo docs\n";

test.each([
  ["a new target", false, `${MAKEFILE.replace("all test", "all test lint")}\n# Style\nlint: docs\n\tvet \\\n  .\n`],
  ["another target's recipe", false, MAKEFILE.replace("echo docs", "true")],
  ["a prerequisite's recipe", true, MAKEFILE.replace("$(GO) test", "true")],
  ["a second rule for a prerequisite", true, `${MAKEFILE}unit:\n\ttrue\n`],
  ["a variable", true, `${MAKEFILE}GO := true\n`],
  ["a special target", true, `${MAKEFILE}.IGNORE:\n`],
  ["a pattern rule", true, `${MAKEFILE}%:\n\ttrue\n`],
])("in a Makefile, %s changes what the tests run: %s", (_, isChanged, text) => {
  const read = (Makefile) => readTestScripts(createFolder({ Makefile }), ["make test"]).get("Makefile");
  expect(read(text) !== read(MAKEFILE)).toBe(isChanged);
});

test("a Makefile that computes its targets counts whole", () => {
  const Makefile = "test: $(addprefix check-,a)\ncheck-a:\n\tgo test\n";
  expect(readTestScripts(createFolder({ Makefile }), ["make test"]).get("Makefile")).toBe(Makefile);
});
