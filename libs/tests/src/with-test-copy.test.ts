import { join } from "node:path";
import { testConfigSchema } from "@gatewright/project";
import { expect, test } from "vitest";
import { createFolder, readFile, writeFiles } from "../../../test/support/project.js";
import { HAS_SANDBOX } from "../../../test/support/sandbox.js";
import { wholeSuite } from "./selection.js";
import { showsDenial, withTestCopy } from "./with-test-copy.js";

const CLIENT = "node_modules/.prisma/client.js";
const EDITABLE = ".venv/lib/python3.12/site-packages/kiln.pth";
// File times are coarser than a shell is quick.
const generate = (path) => `sleep 0.05; cat schema > ${path}`;

/** Tests the schema "old" in a copy. `ran` in the project shows that the suite ran there too. */
async function testOldCode(settings, sandbox = { use: "never" }, inspect = () => {}) {
  const root = createFolder({
    "gatewright.yaml": JSON.stringify({ sandbox }),
    schema: "new",
    ran: "",
    [CLIENT]: "new",
    [EDITABLE]: "new",
    ".venv/pyvenv.cfg": "",
  });
  const config = testConfigSchema.parse({ command: "printf yes > ran", ...settings });
  const project = { root, config, journalFolder: null, onProgress() {} };
  await withTestCopy(project, async (copy) => {
    writeFiles(copy.root, { schema: "old" });
    expect(await copy.confine()).toBe(null);
    inspect(await copy.runTests(wholeSuite(""), {}));
  });
  return [CLIENT, EDITABLE, "ran"].map((path) => readFile(root, path));
}

test.each([
  ["test.prepare generates a client", { prepare: generate(CLIENT) }],
  ["test.prepare installs the project", { prepare: generate(EDITABLE) }],
  ["the test command generates a client", { prepare: "true", command: generate(CLIENT) }],
  ["nothing writes to them", {}],
])("without a sandbox, the installed packages are put back when %s", async (_, settings) => {
  expect(await testOldCode(settings)).toEqual(["new", "new", ""]);
});

test.runIf(HAS_SANDBOX)("older code reaches neither the installed packages nor the tests' database", async () => {
  const server = createFolder({ database: "new" });
  const prepare = `${generate(CLIENT)}; ${generate(EDITABLE)}; cat schema >> ${join(server, "database")}`;
  const inspect = (run) => expect(showsDenial(run)).toBe(true);
  expect(await testOldCode({ prepare }, {}, inspect)).toEqual(["new", "new", ""]);
  expect(readFile(server, "database")).toBe("new");
});

test.runIf(HAS_SANDBOX)("a database that is lent to it is left with the project's schema", async () => {
  const server = createFolder({ database: "new" });
  await testOldCode(
    { prepare: `cat schema | tee -a ${join(server, "log")} > ${join(server, "database")}` },
    { allow: [server] },
  );
  expect([readFile(server, "log"), readFile(server, "database")]).toEqual(["oldnew", "new"]);
});
