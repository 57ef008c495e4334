import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callGatewright, gatewright, gatewrightJson } from "../support/cli.js";
import { commitAll, createFolder, createRepo, git, readFile, writeFiles } from "../support/project.js";

const CONTRACTS = "docs/contracts.md";
const app = (...routes) => `import express from "express";
import { z } from "zod";
const app = express();
const ticket = z.object({ seats: z.number().int().min(1).max(6), note: z.string().optional() });
${routes.join("\n")}
app.listen(3000);
`;
const LIST = 'app.get("/tickets", (req, res) => res.json({ tickets: [] }));';
const SELL = 'app.post("/tickets", (req, res) => { ticket.parse(req.body); res.status(201).json({ id: 1 }); });';
const CANCEL = 'app.delete("/tickets/:id", (req, res) => res.status(204).end());';
const FERRY = {
  ".gitignore": ".kairos\n",
  "gatewright.yaml":
    "layers: { backend: [src/**], database: [db/**] }\ndatabase: { dialect: sqlite, migrations: db }\n",
  "package.json": '{ "type": "module", "dependencies": { "express": "^5.0.0", "zod": "^4.0.0" } }\n',
  "src/app.js": app(LIST, SELL, CANCEL),
  "db/001_tickets.sql": "CREATE TABLE tickets (id integer PRIMARY KEY, seats integer NOT NULL DEFAULT 1, pier text);\n",
};
const lead = async (root, ...args) => {
  const { json, exitCode } = await gatewrightJson(root, ["lead", ...args]);
  return { ...json, exitCode };
};
const fields = (points) => points.map(({ field }) => field);
const edit = (root, path, from, to) => {
  expect(readFile(root, path)).toMatch(from);
  writeFiles(root, { [path]: readFile(root, path).replace(from, to) });
};

async function draftFerry() {
  const root = createRepo(FERRY);
  expect(await lead(root, "draft")).toMatchObject({ exitCode: 0, endpoints: 3, tables: 1, files: [CONTRACTS] });
  commitAll(root, "Contracts");
  return root;
}

test("a draft passes its check, is stable, and adds to people's text", async () => {
  const empty = createRepo(FERRY);
  expect(await lead(empty, "check")).toMatchObject({ exitCode: 3, hint: expect.stringContaining("lead draft") });
  expect((await gatewright(empty, ["lead", "draft", "--dry-run"])).stdout).toContain("Would add to docs/contracts.md");
  expect(existsSync(join(empty, "docs"))).toBe(false);

  const root = await draftFerry();
  const checked = await lead(root, "check");
  expect(checked.unchecked.filter(({ layer }) => layer !== "frontend")).toEqual([]);
  expect(checked).toMatchObject({ exitCode: 0, result: "pass" });
  expect(fields(checked.passed)).toEqual(
    expect.arrayContaining([
      "POST /tickets request.seats",
      "POST /tickets 201 body.id",
      "DELETE /tickets/{id} 204",
      "tickets.pier",
    ]),
  );
  expect(await lead(root, "draft")).toMatchObject({ added: [], files: [] });

  edit(root, CONTRACTS, "### `GET /tickets`\n", "### `GET /tickets`\n\n<!-- The kiosk polls this. -->\n");
  const before = readFile(root, CONTRACTS);
  writeFiles(root, {
    "src/app.js": app(LIST, SELL, CANCEL, 'app.get("/piers", (req, res) => res.json({ piers: [] }));'),
    "db/002_hour.sql": "ALTER TABLE tickets ADD COLUMN hour integer;\n",
  });
  expect((await lead(root, "draft")).added).toEqual(["GET /piers", "tickets.hour"]);
  const after = readFile(root, CONTRACTS).split("\n");
  expect(before.split("\n").filter((line) => !after.includes(line))).toEqual([]);
});

test("a draft names each reason for leaving things out once, also a database layer that gave no table", async () => {
  const { "db/001_tickets.sql": _, ...files } = FERRY;
  const heads = [..."abcde"].map((name) => `app.head("/${name}", (req, res) => res.end());`);
  const config = "layers: { backend: [src/**], database: [db/**] }\n";
  const root = createRepo({ ...files, "gatewright.yaml": config, "src/app.js": app(LIST, ...heads) });
  expect((await gatewright(root, ["lead", "draft"])).stdout).toMatch(
    /HEAD \/c and 2 more: a contract cannot state.*\n {2}the schema: .*database\.migrate/,
  );
});

test("a draft from traffic is to be checked with traffic", async () => {
  const input = JSON.stringify({ kind: "traffic", version: 1, exchanges: [] });
  const { stdout } = await gatewright(createRepo(FERRY), ["lead", "draft", "--traffic", "-"], { input });
  expect(stdout).toContain("Next: gatewright traffic --json | gatewright lead check --traffic -");
});

test("--since fails on new drift alone, lists what breaks a client, and leaves the tree as it is", async () => {
  const root = await draftFerry();
  writeFiles(root, { "src/app.js": app(LIST, SELL) });
  commitAll(root, "An old drift");
  git(root, "switch", "--quiet", "--create", "work");
  const old = await lead(root, "check", "--since", "main");
  expect(old).toMatchObject({ exitCode: 0, mismatches: [], since: { breaking: [] } });
  expect(fields(old.since.old)).toEqual(["DELETE /tickets/{id}"]);

  // A promise that the old code lacks too is still this branch's.
  edit(root, CONTRACTS, "## Data Model", "### `GET /boats`\n\n## Data Model");
  edit(root, CONTRACTS, "max 6", "max 4");
  edit(root, "src/app.js", "max(6)", "max(4)");
  edit(root, "db/001_tickets.sql", "pier text", "pier text, deck text");
  const status = git(root, "status", "--porcelain");
  const now = await lead(root, "check", "--since", "main");
  expect(fields(now.mismatches).sort()).toEqual(["GET /boats", expect.stringContaining("001_tickets")]);
  expect(now.since.breaking).toEqual([{ field: "POST /tickets request.seats", change: "its maximum fell to 4" }]);
  expect(git(root, "status", "--porcelain")).toBe(status);

  const shallow = createFolder();
  git(shallow, "clone", "--quiet", "--depth=1", `file://${root}`, ".");
  expect(await lead(shallow, "check", "--since", "origin/main")).toMatchObject({
    exitCode: 2,
    hint: expect.stringContaining("git fetch --unshallow origin main:refs/remotes/origin/main"),
  });
  expect((await lead(shallow, "check", "--since", "origin/trunk")).hint).toContain("default branch is origin/work");
});

test("a check shows only the first few points that are unchecked for one reason, unless they fail it", async () => {
  const endpoints = [..."abcdefgh"].map((name) => `### \`GET /${name}\`\n`).join("\n");
  const root = createFolder({ "gatewright.yaml": "", [CONTRACTS]: `## API Contracts\n\n${endpoints}` });
  const show = async (...flags) => (await callGatewright(root, ["lead", "check", "api", ...flags])).stdout;
  expect(await show()).toMatch(/GET \/e\nand 3 more; --json lists them all\n/);
  expect(await show("--strict")).toContain("unchecked backend: GET /h");
});

test("--contracts takes files, a folder and OpenAPI, and refuses a contradiction with both lines", async () => {
  const root = await draftFerry();
  const openapi = (type) => `openapi: 3.1.0
paths:
  /tickets:
    put: { responses: { "200": { description: ok } } }
    post:
      requestBody: { content: { application/json: { schema: { properties: { seats: { type: ${type} } } } } } }
`;
  writeFiles(root, { "docs/api.yaml": openapi("integer"), "docs/README.md": "# About\n", "docs/ci.yaml": "a: 1\n" });
  for (const flags of [
    ["--contracts", "docs"],
    ["--contracts", "docs/api.yaml", "--contracts", CONTRACTS],
  ]) {
    const { mismatches, passed } = await lead(root, "check", ...flags);
    expect([fields(mismatches), fields(passed)]).toEqual([["PUT /tickets"], expect.arrayContaining(["tickets.seats"])]);
  }
  writeFiles(root, { "docs/api.yaml": openapi("string") });
  const line =
    readFile(root, CONTRACTS)
      .split("\n")
      .findIndex((it) => it.startsWith("| seats")) + 1;
  expect(await lead(root, "check", "--contracts", "docs")).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining(`request.seats: docs/api.yaml:5 and ${CONTRACTS}:${line} disagree on its type`),
  });
});

const TABLE = (...rows) =>
  `## Data Model\n\n### \`tickets\`\n\n| Column | Type | Constraints | FK |\n|---|---|---|---|\n${rows.join("\n")}\n`;

async function planFeature(root, name, design) {
  writeFiles(root, {
    [`.kairos/${name}/02-architecture.md`]: `---\nphase: architect\nstatus: ready\npromptable: yes\n---\n\n${design}`,
  });
  expect(await lead(root, "plan", name)).toMatchObject({ exitCode: 0 });
  return () =>
    writeFiles(root, { [`.kairos/${name}/03-implementation.md`]: "---\nphase: implementer\nstatus: complete\n---\n" });
}

test("contracts under another name go on in their next part too", async () => {
  const part = (route) => `# Contracts\n\n## API Contracts\n\n### \`${route}\`\n\n**Response \`200\`**\n`;
  const root = createRepo({
    ...FERRY,
    "gatewright.yaml": `${FERRY["gatewright.yaml"]}contracts: { path: api.md }\n`,
    "api.md": part("GET /tickets"),
    "api-2.md": part("GET /piers"),
  });
  expect(fields((await lead(root, "check", "api")).mismatches)).toEqual(["GET /piers"]);
});

test("publish applies a closed feature's changes by span, once", async () => {
  const root = await draftFerry();
  const api = "## API Contracts\n\n### `DELETE /tickets/:id` (removed)\n\n### `GET /piers`\n";
  const close = await planFeature(
    root,
    "piers",
    `${TABLE("| dock | text | renamed from pier | — |", "| hour | integer | NOT NULL | — |")}\n${api}`,
  );
  expect(readFile(root, ".kairos/piers/03-contracts.md")).toMatch(/`GET \/piers` \(new\).*`tickets` \(modified\)/s);
  expect(await lead(root, "publish", "piers")).toMatchObject({ exitCode: 2, code: "not-closed" });

  close();
  edit(root, CONTRACTS, "### `tickets`\n", "### `tickets`\n\n<!-- Ours. -->\n");
  expect(await lead(root, "publish", "piers")).toMatchObject({
    added: ["GET /piers", "tickets.hour"],
    changed: ["tickets.dock"],
    removed: ["DELETE /tickets/:id"],
  });
  const text = readFile(root, CONTRACTS);
  expect(text).toMatch(/<!-- Ours\. -->.*\| seats .*\| dock +\| text +\| nullable.*\| hour /s);
  expect(text).not.toMatch(/### `DELETE|\(new\)|renamed/);

  edit(root, CONTRACTS, /\| hour .*\n/, "");
  expect(await lead(root, "publish", "piers")).toMatchObject({ wasPublished: true, files: [] });
  rmSync(join(root, ".kairos"), { recursive: true });
  expect(fields((await lead(root, "check")).mismatches).sort()).toEqual(["GET /piers", "tickets.dock"]);
});

test("publish refuses to undo a feature that it never saw, and may change one that it did", async () => {
  const root = await draftFerry();
  const closes = [
    await planFeature(root, "hours", TABLE("| hour | integer | NOT NULL | — |")),
    await planFeature(root, "clock", TABLE("| hour | text | NOT NULL | — |")),
  ];
  for (const close of closes) close();
  await lead(root, "publish", "hours");
  const before = readFile(root, CONTRACTS);
  expect(await lead(root, "publish", "clock")).toMatchObject({
    exitCode: 2,
    message: "tickets.hour: clock changes what hours has published.",
  });
  expect(readFile(root, CONTRACTS)).toBe(before);

  (await planFeature(root, "later", TABLE("| hour | text | NOT NULL | — |")))();
  expect((await callGatewright(root, ["lead", "publish", "later"])).stdout).toContain("changed tickets.hour");
});

test("a server's calls to another service are not taken for a client's", async () => {
  const root = await draftFerry();
  writeFiles(root, { "src/pay.js": 'export const pay = () => fetch("/tickets", { method: "PUT" });\n' });
  expect((await gatewrightJson(root, ["routes"])).json.calls).toEqual([]);
});

test("a draft leaves out a column on which the schema file and the migrations disagree", async () => {
  const root = createRepo({
    ...FERRY,
    "db/schema.rb": `ActiveRecord::Schema[7.1].define(version: 1) do
  create_table "tickets" do |t|
    t.integer "seats", default: 1, null: false
    t.text "pier", null: false
  end
end
`,
  });
  expect((await lead(root, "draft")).leftOut).toContainEqual(expect.objectContaining({ what: "tickets.pier" }));
  expect(await lead(root, "check")).toMatchObject({ result: "pass" });
});

test("contracts in SQL and JSON get what they can take, and the rest is named with its line", async () => {
  const own = `## API\n\n### POST /tickets\n\n**Response 201**\n\n\`\`\`json\n{ "seat": 4 }\n\`\`\`\n\n## Schema\n
\`\`\`sql\nCREATE TABLE tickets (id integer PRIMARY KEY, seats integer NOT NULL);\n\`\`\`\n`;
  const root = createRepo({ ...FERRY, [CONTRACTS]: own });
  expect(await lead(root, "draft")).toMatchObject({
    added: ["GET /tickets", "DELETE /tickets/{id}", "tickets.pier"],
    leftOut: [{ what: "POST /tickets", reason: expect.stringMatching(/contracts.md:3 .* by hand: .*201 body.id/) }],
  });
  const drafted = readFile(root, CONTRACTS);
  (await planFeature(root, "seats", TABLE("| seats | text | NOT NULL | — |")))();
  expect(await lead(root, "publish", "seats")).toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(/^docs\/contracts.md:\d+: tickets .* tickets.seats/),
    hint: expect.stringContaining("by hand"),
  });
  expect(readFile(root, CONTRACTS)).toBe(drafted);
});

test("a draft states a route once, although a middleware serves it with and without a prefix", async () => {
  const rewrite =
    'app.use((req, res, next) => { if (!req.url.startsWith("/ferry")) req.url = "/ferry" + req.url; next(); });';
  const root = createRepo({ ...FERRY, "src/app.js": app(rewrite, LIST.replace("/tickets", "/ferry/tickets")) });
  expect(await lead(root, "draft")).toMatchObject({ added: ["GET /tickets", "tickets"] });
});
