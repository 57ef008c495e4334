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
