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
])("`%s` runs: %s", (line, names) => {
  const found = [...readTestScripts(createFolder(FILES), [line])].filter(([, text]) => text !== null);
  expect(
    found
      .map(([name]) => name)
      .sort()
      .join(" "),
  ).toBe(names);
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
