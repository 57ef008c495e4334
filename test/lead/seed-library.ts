// A small project for the lead's steps: a seed library with two endpoints and one table, built as designed.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { callGatewright, gatewrightJson } from "../support/cli.js";
import { createRepo, readFile, writeFiles } from "../support/project.js";

export const FEATURE = "issue-3_seed-packets";
export const FOLDER = `.kairos/${FEATURE}`;
export const MIGRATION = "migrations/001_packets.up.sql";
export const TESTS = "test/packets.test.js";
export const RUN_TESTS = "node --test --test-reporter=junit --test-reporter-destination=junit.xml";
/** The same tests in one process instead of three, for a test that does not ask which of them are run. */
const RUN_IN_ONE = `${RUN_TESTS.replace(" --test ", " ")} --import ./test/list.test.js ${TESTS}`;

// The library is built before its plan, so its tests cannot be shown to need it.
export const CONFIG = `layers:
  tests: ["test/**"]
  backend: ["src/**"]
  frontend: ["web/**"]
  database: ["migrations/**"]
database:
  dialect: sqlite
  migrations: migrations
test:
  prove: false
  command: ${RUN_TESTS}
  junit: junit.xml
`;

/** The tests also run on older code, on any system. */
export const PROVING = `${CONFIG.replace("  prove: false\n", "")}sandbox: { use: if-possible }\n`;

export const QUICK = { "gatewright.yaml": CONFIG.replace(RUN_TESTS, RUN_IN_ONE) };

const ARCHITECTURE = `---
phase: architect
status: ready
promptable: yes
risk_counts: { critical: 0, high: 0, medium: 0, low: 0 }
domains: [backend, db]
test_first: yes
contract_change: yes
behaviour_delta: no
threat_rows: 0
---

## Selected Option

One row for each packet. A duplicate variety is refused.

## Data Model

### \`packets\` (new)

| Column | Type | Constraints | FK |
|---|---|---|---|
| id | integer | PK | — |
| variety | text | NOT NULL | — |

## API Contracts

### \`POST /packets\`

**Response \`201\`**

| Field | Type | Notes |
|---|---|---|
| id | integer | — |

**Response \`4xx/5xx\`**

| Status | Error | Meaning |
|---|---|---|
| 409 | variety_taken | the variety is on the shelf |

### \`GET /packets\`

**Response \`200\`**

| Field | Type | Notes |
|---|---|---|
| packets | array | — |

## Risks

| ID | Description | Impact | Mitigation/Fix | Disposition |
|---|---|---|---|---|
`;

const FILES = {
  ".gitignore": ".kairos\njunit.xml\n",
  "gatewright.yaml": CONFIG,
  "package.json": '{ "type": "module", "dependencies": { "express": "^5.0.0" } }\n',
  [MIGRATION]: "CREATE TABLE packets (\n  id integer PRIMARY KEY,\n  variety text NOT NULL\n);\n",
  "migrations/001_packets.down.sql": "DROP TABLE packets;\n",
  "src/app.js": `import express from "express";
import { addPacket, packets } from "./shelf.js";

export const app = express();
app.post("/packets", (request, response) => {
  const id = addPacket(request.body.variety);
  if (id === null) return response.status(409).json({ error: "variety_taken" });
  response.status(201).json({ id });
});
app.get("/packets", (request, response) => response.json({ packets }));
`,
  "src/shelf.js": `export const packets = [];
export function addPacket(variety) {
  return packets.includes(variety) ? null : packets.push(variety);
}
`,
  [TESTS]: `import assert from "node:assert/strict";
import { test } from "node:test";
import { addPacket } from "../src/shelf.js";

test("POST /packets 201, AC-1, C1", () => assert.equal(addPacket("kale"), 1));
test("POST /packets 409 variety_taken", () => assert.equal(addPacket("kale"), null));
`,
  "test/list.test.js": 'import { test } from "node:test";\ntest("GET /packets 200", () => {});\n',
  [`${FOLDER}/01-requirements.md`]: `---
phase: pm-agent
status: ready
risk_counts: { critical: 0, high: 0, medium: 0, low: 0 }
---

## Success Criteria

- AC-1 — A packet can be shelved
`,
  [`${FOLDER}/02-architecture.md`]: ARCHITECTURE,
  [`${FOLDER}/ledger/constraints.md`]: `# Constraints

| ID | Constraint | Category | Source | Status | Updated by | Note |
|---|---|---|---|---|---|---|
| C1 | POST /packets numbers packets from 1 | OTHER | pm | 🔴 open | pm | — |
| C2 | Answers come within a second | PERFORMANCE | pm | 🔴 open | pm | asked for by the club |
| C3 | Old rows of \`packets\` are pruned | OTHER | pm | ⚠ deferred | pm | — |
| C4 | Labels are printed | OTHER | pm | ❌ dropped | pm | — |
`,
};

export function createLibrary(files = {}) {
  const root = createRepo({ ...FILES, ...files });
  const library = {
    root,
    /** Runs a step with --json. The document gains `exitCode`. */
    async lead(step, ...args) {
      const { json, exitCode } = await gatewrightJson(root, ["lead", step, FEATURE, ...args]);
      return { ...json, exitCode };
    },
    async judge(step, findings, ...args) {
      const input = JSON.stringify(findings);
      const { json, exitCode } = await gatewrightJson(root, ["lead", step, FEATURE, "--findings", "-", ...args], {
        input,
      });
      return { ...json, exitCode };
    },
    read: (file) => readFile(root, `${FOLDER}/${file}`),
    has: (file) => existsSync(join(root, FOLDER, file)),
    write: (more) => writeFiles(root, more),
    replace(path, from, to) {
      const text = readFile(root, path);
      expect(text).toMatch(from);
      writeFiles(root, { [path]: text.replace(from, to) });
    },
    /** Changes a file without changing what it does. */
    touch: (path) => writeFiles(root, { [path]: `${readFile(root, path)}\n` }),
    loosenColumn: () => library.replace(MIGRATION, "text NOT NULL", "text"),
    mendColumn: () => library.replace(MIGRATION, /variety text\n/, "variety text NOT NULL\n"),
    /** Writes the reports of the three layers in scope. `details` changes some. */
    report(details = {}) {
      for (const layer of ["tests", "backend", "database"])
        library.write({ [`${FOLDER}/03-layer-${layer}.md`]: layerReport(layer, details[layer]) });
    },
    forgetJournal: () => rmSync(join(root, FOLDER, ".gatewright"), { recursive: true }),
    addConstraint: (row) => library.replace(`${FOLDER}/ledger/constraints.md`, /$/, `${row}\n`),
    /** Every Markdown file of the feature folder, by name. */
    files() {
      const names = readdirSync(join(root, FOLDER), { recursive: true }).filter((name) => name.endsWith(".md"));
      return Object.fromEntries(names.sort().map((name) => [name, library.read(name)]));
    },
    async expectValidFiles() {
      const written = Object.keys(library.files()).filter((name) => /^(03-|ledger)/.test(name));
      const { exitCode, stdout } = await callGatewright(root, [
        "artifacts",
        "validate",
        "--json",
        ...written.map((name) => `${FOLDER}/${name}`),
      ]);
      expect({ exitCode, diagnostics: JSON.parse(stdout).diagnostics }).toEqual({ exitCode: 0, diagnostics: [] });
    },
  };
  return library;
}

export async function planLibrary(files, ...args) {
  const library = createLibrary(files);
  expect(await library.lead("plan", ...args)).toMatchObject({ exitCode: 0 });
  return library;
}

export const must = (id, text, from = "04 I1") =>
  `| ${id} | ${text} | OTHER | 04 review | 🔴 open | orchestrator | MUST — from ${from} |`;

/** The line of a Markdown table that begins with the id, with its padding taken out. */
export function rowOf(text, id) {
  return text
    .split("\n")
    .map((line) => line.replaceAll(/ +/g, " "))
    .find((line) => line.startsWith(`| ${id} |`));
}

function layerReport(
  layer,
  {
    status = "complete",
    step = layer === "tests" ? "red" : "green",
    files = [],
    requests = [],
    clarifications = [],
  } = {},
) {
  const table = (header, rows) =>
    [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  return `---
layer: ${layer}
step: ${step}
status: ${status}
---

## Files

${table(
  ["Path", "Change", "Step"],
  files.map((path) => [`\`${path}\``, "created", step]),
)}

## Notes

Done.

## Cross-domain requests

${table(["Path", "Needed change", "Why"], requests)}

## Clarifications

${table(["Contract point", "Reading used"], clarifications)}
`;
}
