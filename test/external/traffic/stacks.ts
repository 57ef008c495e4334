// One story for every stack. `POST /kilns/{id}/fire` answers 201, and 409 for kiln 9. Each suite has a test that asserts
// on the 201, one that draws the 409 and asserts nothing, one that asks for an unknown path, and one with a stub.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@gatewright/project";
import { runRecorded } from "@gatewright/traffic/internal";
import { expect } from "vitest";
import { REPO_ROOT } from "../../support/cli.js";
import { createFolder } from "../../support/project.js";

const ENV = {
  PATH: `${REPO_ROOT}.tools/test-stacks/bin:${process.env.PATH}`,
  VITEST: undefined,
  CGO_ENABLED: "0",
  GOPROXY: "off",
};
const FIRE = { method: "POST", pattern: "^/kilns/[^/]+/fire$" };

export function recordStack(cwd, command, env = {}, options = {}) {
  return runRecorded({ command, cwd, env: { ...ENV, ...env } }, { config: loadConfig(cwd), ...options });
}

export function createStack(files) {
  const cwd = createFolder(files);
  symlinkSync(`${REPO_ROOT}.tools/test-stacks-node/node_modules`, join(cwd, "node_modules"));
  return cwd;
}

/** `route` is the template that the stack tells, and `unrouted` what it says of an unknown path. */
export async function checkStack(files, command, { route = "/kilns/{id}/fire", unrouted = false, env = {} } = {}) {
  const cwd = createStack(files);
  const run = (options) => recordStack(cwd, command, env, options);

  const { result, recording } = await run({});
  expect([result.exitCode, recording.notices], result.output).toEqual([0, []]);
  const named = (word) => ({
    test: expect.stringMatching(new RegExp(word, "i")),
    testFile: expect.stringMatching(/^[^/].*(test|spec)|^(test|spec)/),
  });
  expect(recording.exchanges.toSorted((a, b) => a.status - b.status)).toMatchObject([
    {
      ...named("fires"),
      method: "POST",
      path: "/kilns/1/fire",
      route,
      status: 201,
      request: { properties: { cone: { types: ["integer"] } } },
      response: { properties: { id: { types: ["integer"] } } },
    },
    { status: 404, path: "/nowhere", routed: unrouted },
    { ...named("shrugs"), status: 409, codes: [{ code: "kiln_hot" }] },
  ]);

  const { stubFiles } = recording;
  const unasserted = await run({
    stubFiles,
    alterations: ["kiln", "kiln_hot"].map((code) => ({ ...FIRE, status: 409, code })),
  });
  expect([unasserted.result.exitCode, unasserted.recording.altered.size], unasserted.result.output).toEqual([0, 1]);
  expect([...unasserted.recording.altered.values()]).toEqual([1]);
  const asserted = await run({ stubFiles, alterations: [{ ...FIRE, status: 201, code: null }] });
  expect([asserted.result.exitCode, asserted.recording.altered.size], asserted.result.output).toEqual([1, 1]);
}
