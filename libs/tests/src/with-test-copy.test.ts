import { join } from "node:path";
import { testConfigSchema } from "@gatewright/project";
import { expect, test } from "vitest";
import { createFolder, readFile, writeFiles } from "../../../test/support/project.js";
import { wholeSuite } from "./selection.js";
import { withTestCopy } from "./with-test-copy.js";

const CLIENT = "node_modules/.prisma/client.js";
const EDITABLE = ".venv/lib/python3.12/site-packages/kiln.pth";
// File times are coarser than a shell is quick.
const generate = (path) => `sleep 0.05; cat schema > ${path}`;

/** Tests the schema "old" in a copy. `ran` in the project shows that the suite ran there too. */
async function testOldCode(settings) {
  const root = createFolder({ schema: "new", ran: "", [CLIENT]: "new", [EDITABLE]: "new", ".venv/pyvenv.cfg": "" });
  const config = testConfigSchema.parse({ command: "printf yes > ran", ...settings });
  const project = { root, config, journalFolder: null, onProgress() {} };
  await withTestCopy(project, async (copy) => {
    writeFiles(copy.root, { schema: "old" });
    await copy.runTests(wholeSuite(""), {});
  });
  return [CLIENT, EDITABLE, "ran"].map((path) => readFile(root, path));
}

test.each([
  ["test.prepare generates a client", { prepare: generate(CLIENT) }],
  ["test.prepare installs the project", { prepare: generate(EDITABLE) }],
  ["the test command generates a client", { prepare: "true", command: generate(CLIENT) }],
  ["nothing writes to them", {}],
])("the installed packages stay the project's when %s", async (_, settings) => {
  expect(await testOldCode(settings)).toEqual(["new", "new", ""]);
});

test("the tests' database is left with the project's schema", async () => {
  const server = createFolder({ database: "new" });
  await testOldCode({ prepare: `cat schema | tee -a ${join(server, "log")} > ${join(server, "database")}` });
  expect([readFile(server, "log"), readFile(server, "database")]).toEqual(["oldnew", "new"]);
});
