// The lead's seed library, before its feature is built, with agents that follow a script.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArtifact } from "@gatewright/artifacts";
import { expect } from "vitest";
import { CONFIG, createLibrary, FEATURE, FOLDER, MIGRATION, TESTS } from "../../lead/seed-library.js";
import { gatewright, gatewrightJson } from "../../support/cli.js";
import { commitAll, createFolder, readFile, writeFiles } from "../../support/project.js";
import * as reports from "./reports.js";
import { readCalls, writeAgent } from "./scripted-agent.js";

export { FEATURE, FOLDER };

const OWNED = {
  tests: [TESTS, "test/list.test.js"],
  backend: ["src/app.js", "src/shelf.js"],
  database: [MIGRATION, "migrations/001_packets.down.sql"],
};

/** `node --test` starts a process for each file. */
const ONE_PROCESS = "node --test-reporter=junit --test-reporter-destination=junit.xml run-tests.js";
const RUNNER = `import { readdirSync } from "node:fs";
for (const file of readdirSync("test")) await import(\`./test/\${file}\`);
`;
/** For stories that are not about the tests. */
export const QUICK_TESTS = "test -s src/shelf.js && echo 1 passing";

const PAGE = "web/packets.js";
const FETCHES = `export async function shelve() {
  const response = await fetch("/packets", { method: "POST" });
  const body = await response.json();
  return body.error === "variety_taken" ? null : body.id;
}
export const list = () => fetch("/packets");
`;

/** `built` keeps the code, and `designed` the requirements and the architecture. */
export function createProject({
  command = ONE_PROCESS,
  built = false,
  designed = false,
  issue = "",
  config = "",
  settings = "cleanup: keep\n",
} = {}) {
  const stage = createFolder({ calls: "" });
  const agent = `agent:\n  use: command\n  command: ${JSON.stringify(["sh", join(stage, "agent.sh")])}\n`;
  const library = createLibrary({
    "gatewright.yaml":
      CONFIG.replace(
        /^ {2}command:.*\n( {2}junit:.*\n)/m,
        `  command: ${command}\n${command === ONE_PROCESS ? "$1" : ""}`,
      ) +
      agent +
      config,
    "run-tests.js": RUNNER,
    ".kairos-cfg/config": settings,
    "issue.md": `# Seed packets\n\nIssue #3\n\n${issue}`,
  });
  const { root } = library;
  const take = (paths) => Object.fromEntries(paths.map((path) => [path, readFile(root, path)]));
  const code = Object.fromEntries(Object.entries(OWNED).map(([layer, paths]) => [layer, take(paths)]));
  const architecture = library.read("02-architecture.md");
  if (!built) for (const path of Object.values(OWNED).flat()) rmSync(join(root, path));
  if (!designed) rmSync(join(root, ".kairos"), { recursive: true });
  commitAll(root, "Before the feature");

  return { ...library, ...openProject(root, stage), code, architecture };
}

/** The commands, and the agents' script and calls, of a project that exists. */
export function openProject(root, stage = createFolder({ calls: "" })) {
  const project = {
    root,
    stage,
    write: (files) => writeFiles(root, files),
    script: (turns) => writeAgent(stage, turns),
    calls: () => readCalls(stage),
    /** Such as `backend fix`, or `pm`. */
    listCalls: () =>
      project
        .calls()
        .map(({ Role, step }) => [Role.replaceAll(/^teammate-|-agent$/g, ""), step].filter(Boolean).join(" ")),
    data: (file) => parseArtifact(readFile(root, `${FOLDER}/${file}`), { file: `${FOLDER}/${file}` }).data,
    exists: (path) => existsSync(join(root, path)),
    async call(args, answers = []) {
      const { json, exitCode, stderr } = await gatewrightJson(root, [...args, ...toFlags(answers)]);
      return { ...json, exitCode, stderr };
    },
    /** As a person would, in a process of its own. */
    spawn: (args, answers = []) => gatewright(root, [...args, ...toFlags(answers)]),
    build: (answers, ...flags) => project.call(["build", FEATURE, "--no-judge", ...flags], answers),
    run: (answers, ...flags) => project.call(["run", "--issue", "issue.md", "--no-judge", ...flags], answers),
    async expectValidFolder() {
      const { diagnostics } = await project.call(["artifacts", "validate", FOLDER]);
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    },
  };
  return project;
}

export async function planProject(options) {
  const project = createProject({ designed: true, ...options });
  expect(await project.lead("plan")).toMatchObject({ exitCode: 0 });
  return project;
}

export function toFlags(answers) {
  return answers.flatMap((answer) => ["--answer", answer]);
}

/** The turns of the layers. With `drift`, the database layer gets a column wrong until it is sent back. */
export function playLayers({ code }, { drift = false } = {}) {
  const turn = (layer, step, files = {}) => ({
    on: { layer, step },
    files,
    output: reports.layerReport(layer, step, OWNED[layer] ?? [PAGE]),
  });
  const loose = { ...code.database, [MIGRATION]: code.database[MIGRATION].replace("text NOT NULL", "text") };
  return [
    turn("tests", "red", code.tests),
    turn("backend", "green", code.backend),
    turn("database", "green", drift ? loose : code.database),
    turn("database", "fix", code.database),
    turn("backend", "fix", { "src/shelf.js": `${code.backend["src/shelf.js"]}export const LIMIT = 500;\n` }),
    turn("frontend", "green", { [PAGE]: FETCHES }),
    turn("frontend", "refactor"),
    turn("backend", "refactor"),
    turn("database", "refactor"),
  ];
}

export const by = (role, output, on = {}, more = {}) => ({ on: { Role: `${role}-agent`, ...on }, output, ...more });

/** One of the usual turns, with changes. */
export const instead = (turns, layer, step, change) => {
  const usual = turns.find(({ on }) => on.layer === layer && on.step === step);
  return { ...usual, ...change, on: { ...usual.on, ...change.on }, files: { ...usual.files, ...change.files } };
};
