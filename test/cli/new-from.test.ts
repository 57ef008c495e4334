import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArtifact } from "@gatewright/artifacts";
import { expect, it } from "vitest";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { createRepo, git, readFile, writeFiles } from "../support/project.js";

const KIT = "specs/004-ferry";
const SPEC = `# Feature Specification: Ferry tickets

## User Scenarios

### User Story 1 - Book a crossing (Priority: P1)

A walker books a seat.

**Acceptance Scenarios**:

1. **Given** a free seat, **When** it is booked, **Then** a ticket is made.
2. **Given** a full boat, **When** a seat is booked,
   **Then** it is refused.

## Requirements

- **FR-001**: The system MUST sell tickets through \`POST /tickets\`.
- **FR-002**: A ticket MUST show:
  - the pier
  - the hour [NEEDS CLARIFICATION: local time?]

| ID | Requirement |
|---|---|
| FR-003 | \`GET /piers/12\` MUST show a pier |
`;
const OPENAPI = `openapi: 3.0.3
servers: [{ url: "http://localhost:8080/api" }]
paths:
  /tickets:
    post:
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [seats], properties: { seats: { type: integer, minimum: 1 } } }
      responses:
        "201":
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string, format: uuid } } }
        "409": { description: full }
`;
const KIT_FILES = {
  [`${KIT}/spec.md`]: SPEC,
  [`${KIT}/contracts/ferry.txt`]: OPENAPI,
  [`${KIT}/data-model.md`]:
    "## 1. Ticket\n\n**Table**: `tickets`\n\n| Field | Type |\n|---|---|\n| seats | integer |\n",
  [`${KIT}/tasks.md`]: "- [ ] T001 Build it\n",
};

async function importFrom(root, from, ...flags) {
  const { json, exitCode } = await gatewrightJson(root, ["new", "--from", from, ...flags]);
  if (exitCode !== 0) return json;
  const read = (name) => parseArtifact(readFile(root, `${json.path}/${name}`), { file: name }).data;
  const validation = await gatewrightJson(root, ["artifacts", "validate", json.path]);
  expect(validation.json.diagnostics).toEqual([]);
  const criteria = Object.fromEntries(read("01-requirements.md").criteria.map(({ id, text }) => [id, text]));
  return { ...json, criteria, design: read("02-architecture.md") };
}

it("carries over a Spec Kit feature, and lists the rest", async () => {
  const root = createRepo({ ...KIT_FILES, ".gitignore": ".kairos\n" });
  expect((await gatewright(root, ["new", "--from", KIT, "--dry-run"])).stdout).toMatch(
    /Would create .kairos\/feature_004-ferry.*Criteria: 5\. Endpoints: 2\. Tables: 1\..*tasks\.md/s,
  );
  expect(readdirSync(root)).not.toContain(".kairos");
  const { criteria, design, imported, feature } = await importFrom(root, KIT);
  expect(criteria).toEqual({
    "AC-1": "[US1-1] **Given** a free seat, **When** it is booked, **Then** a ticket is made.",
    "AC-2": "[US1-2] **Given** a full boat, **When** a seat is booked,\n**Then** it is refused.",
    "AC-3": "[FR-001] The system MUST sell tickets through `POST /tickets`.",
    "AC-4": "[FR-002] A ticket MUST show:\n- the pier\n- the hour [NEEDS CLARIFICATION: local time?]",
    "AC-5": "[FR-003] `GET /piers/12` MUST show a pier",
  });
  expect(design.endpoints).toMatchObject([
    {
      method: "POST",
      path: "/api/tickets",
      request: [{ name: "seats", type: "integer", required: true, constraints: "min 1" }],
      responses: [{ status: 201, fields: [{ name: "id", type: "uuid" }] }, { status: 409 }],
    },
    { method: "GET", path: "/piers/{id}" },
  ]);
  expect(design.tables).toMatchObject([{ name: "tickets", columns: [{ name: "seats", type: "integer" }] }]);
  expect(imported.leftOut).toEqual(
    expect.arrayContaining([
      { file: "spec.md", line: 7, reason: expect.stringContaining("User Story 1") },
      { file: "tasks.md", line: null, reason: "the whole file" },
    ]),
  );
  expect(await gatewrightJson(root, ["lead", "plan", feature])).toMatchObject({ exitCode: 0 });
  expect(git(root, "status", "--porcelain")).toBe("");
});

it("takes the base path from the examples, and an example for no endpoint of its own", async () => {
  const api = "### GET /tickets/{id}\n\n```http\nGET /api/v1/tickets/42\n```\n";
  const root = createRepo({ [`${KIT}/spec.md`]: "- **FR-001**: It MUST sell\n", [`${KIT}/contracts/api.md`]: api });
  expect((await importFrom(root, KIT)).design.endpoints).toMatchObject([{ path: "/api/v1/tickets/{id}" }]);
});

it("keeps endpoints that only look alike, and names the code that it cannot read", async () => {
  const model = `## Calls\n\nThese:\n\n- POST /tags\n- POST /notes/:id/tags\n\n### GET /notes/{id}\n\nSee GET /notes/search and GET /notes/n42.

\`\`\`sql\nCREATE TABLE notes ...\n\`\`\`\n`;
  const root = createRepo({ [`${KIT}/spec.md`]: "- **FR-001**: It MUST sell\n", [`${KIT}/data-model.md`]: model });
  const { design, imported } = await importFrom(root, KIT);
  expect(design.endpoints.map(({ path }) => path)).toEqual([
    "/notes/{id}",
    "/notes/:id/tags",
    "/notes/search",
    "/tags",
  ]);
  expect(imported.leftOut).toContainEqual({ file: "data-model.md", line: 12, reason: expect.stringContaining("SQL") });
});

it("reads a spec with a BOM and CRLF as it reads a clean one", async () => {
  const clean = await importFrom(createRepo(KIT_FILES), KIT);
  const saved = Object.entries(KIT_FILES).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  expect(await importFrom(createRepo(Object.fromEntries(saved)), `${KIT}/spec.md`)).toEqual(clean);
});

it("carries over an OpenSpec change, with what it removes", async () => {
  const root = createRepo({
    "openspec/changes/add-bikes/proposal.md": "# Change: Bikes on board\n",
    "openspec/changes/add-bikes/specs/tickets/spec.md": `## ADDED Requirements
### Requirement: Bike tickets
The system SHALL sell a ticket for a bike.

#### Scenario: Rack is full
- **WHEN** \`POST /bikes\` finds no room
- **THEN** it answers 409

## REMOVED Requirements
### Requirement: Paper tickets
**Reason**: \`GET /print\` is unused
`,
  });
  const { criteria, design } = await importFrom(root, "openspec/changes/add-bikes");
  expect(criteria).toEqual({
    "AC-1": "[Bike tickets] The system SHALL sell a ticket for a bike.",
    "AC-2": "[Bike tickets / Rack is full]\n- **WHEN** `POST /bikes` finds no room\n- **THEN** it answers 409",
    "AC-3": "[Paper tickets] This no longer holds.\n**Reason**: `GET /print` is unused",
  });
  expect(design).toMatchObject({ title: "Architecture: Bikes on board", endpoints: [{ path: "/bikes" }] });
});

const KIRO = ".kiro/specs/fares";
const fares = (...criteria) => ({
  [`${KIRO}/requirements.md`]: `# Requirements\n\n### Requirement 2: Fares\n\n#### Acceptance Criteria\n\n${criteria
    .map((text, index) => `${index + 1}. ${text}\n`)
    .join("")}`,
});

it("brings in a Kiro spec's changes, and keeps the ids and a person's edits", async () => {
  const root = createRepo(fares("It SHALL charge adults", "It SHALL let children ride", "It SHALL charge dogs"));
  const { path } = await importFrom(root, KIRO);
  const file = `${path}/01-requirements.md`;
  expect((await importFrom(root, KIRO)).files).toEqual([]);

  writeFiles(root, { [file]: readFile(root, file).replace("dogs\n", "dogs\n- AC-4 — Mine\n\n<!-- my note -->\n") });
  writeFiles(root, fares("It SHALL take coins", "It SHALL charge adults", "It SHALL let children ride"));
  // The insertion renumbers theirs, so the text tells which is which.
  expect((await importFrom(root, KIRO)).criteria).toEqual({
    "AC-5": "[2.1] It SHALL take coins",
    "AC-1": "[2.2] It SHALL charge adults",
    "AC-2": "[2.3] It SHALL let children ride",
    "AC-4": "Mine",
  });
  expect(readFile(root, file)).toContain("<!-- my note -->");

  writeFiles(root, { [file]: readFile(root, file).replace("coins", "notes") });
  expect((await importFrom(root, KIRO)).criteria["AC-5"]).toBe("[2.1] It SHALL take notes");
  const before = readFile(root, file);
  writeFiles(root, fares("It SHALL take cards", "It SHALL charge adults", "It SHALL let children ride"));
  expect(await importFrom(root, KIRO)).toMatchObject({ code: "edit-conflict" });
  expect(readFile(root, file)).toBe(before);
});

it.each([
  [{ "docs/a.md": "" }, "docs", "unknown-spec-format"],
  [{ "a/spec.md": "# Nothing yet\n" }, "a", "no-requirements"],
  [{ "a/spec.md": "- **FR-1**: One\n\n```\n- **FR-2**: Two\n" }, "a", "unclosed-fence"],
  [{ "spec.md": "- **FR-1**: One\n" }, ".", "usage"],
  [{}, "gone", "file-not-found"],
])("refuses %j, and writes nothing", async (files, from, code) => {
  const root = createRepo(files);
  expect(await importFrom(root, from)).toMatchObject({ kind: "error", code });
  expect(readdirSync(join(root))).not.toContain(".kairos");
});
