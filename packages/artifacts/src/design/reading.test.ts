import { describe, expect, it } from "vitest";
import { API_FORMS, CHANGE, DATA_FORMS, OWN_API, OWN_DATA } from "../../../../test/support/design-forms.js";
import { parseArtifact, renderArtifact, updateArtifact } from "../index.js";
import { printMark } from "./marks.js";
import { resolveDesign } from "./resolve.js";
import { protectNotes, takeDesign } from "./take-design.js";

const parse = (text) => parseArtifact(text, { kind: "architecture" });
const listWarnings = (text) => parse(text).diagnostics.filter(({ message }) => !message.includes("frontmatter"));
const readDesign = (text) => resolveDesign(takeDesign(parse(text).data));
const api = (text) => readDesign(`## API Contracts\n\n${text}\n`);
const data = (text) => readDesign(`## Data Model\n\n${text}\n`);
const show = (item, name = item.name) => `${name} ${printMark(item)}`.trim();

/** Without examples, enum declarations and the spelling of a constraint. */
function simplify({ enums, ...design }) {
  const spell = (text) =>
    text.toLowerCase().replace("primary key", "pk").replace("defaults to", "default").replaceAll(",", "");
  return JSON.parse(
    JSON.stringify(design, (key, value) =>
      value?.Example === undefined ? (key === "constraints" ? spell(value) : value) : undefined,
    ),
  );
}

describe.each([
  ["an endpoint", OWN_API, API_FORMS],
  ["a table", OWN_DATA, DATA_FORMS],
])("%s", (_, own, forms) => {
  it.each(Object.entries(forms))("%s says what our own form does", (_name, text) => {
    expect(simplify(readDesign(text))).toEqual(simplify(readDesign(own)));
    expect(listWarnings(text)).toEqual([]);
    const pasted = text.replaceAll(/(?<=[\w`,:]) (?=[\w`{])/g, "\u00a0");
    expect(simplify(readDesign(pasted))).toEqual(simplify(readDesign(own)));
  });
});

it.each(Object.entries({ ...API_FORMS, ...DATA_FORMS, change: CHANGE }))(
  "%s reaches the contracts whole",
  (_, text) => {
    const design = takeDesign(parse(text).data);
    expect(parseArtifact(renderArtifact("contracts", design), { kind: "contracts" }).data).toMatchObject(design);
    expect(parse(`\uFEFF${text.replaceAll("\n", "\r\n")}`).data).toEqual(parse(text).data);
  },
);

describe("marks", () => {
  it.each([
    ["### `GET /a` (removed)", "GET /a removed"],
    ["### ~~GET /a~~", "GET /a removed"],
    ["### [NEW] GET /a", "GET /a new"],
    ["### `GET /a`\n\nThis endpoint is removed.", "GET /a removed"],
    ["### Removed endpoints\n\n- `GET /a`", "GET /a removed"],
    ["Removed: `GET /a`", "GET /a removed"],
    ["| Route | Status |\n|-|-|\n| GET /a | dropped |", "GET /a removed"],
    ["### `GET /b` → `GET /a`", "GET /a renamed from `GET /b`"],
    ["### `GET /a` (renamed from `/b`)", "GET /a renamed from `GET /b`"],
    ["- GET /b renamed to GET /a", "GET /a renamed from `GET /b`"],
    ["### `GET /a` (existing, no changes)", "GET /a unchanged"],
    ["### `GET /a` (unchanged except for `code`)", "GET /a modified"],
    ["### `GET /a` — existing route, now with a limit", "GET /a modified"],
    ["### `GET /a` (existing)\n\n- 409 `busy` (new)", "GET /a modified"],
    ["### `GET /a` (auth unchanged)", "GET /a"],
    ["### `GET /a` — lists new and removed items", "GET /a"],
    ["### `GET /a` (deprecated)", "GET /a"],
    ["### GET /a (deprecated, will be removed in v3)", "GET /a"],
    ["### GET /a — removed in v2, restored here", "GET /a"],
    ["### GET /a (no longer served)", "GET /a removed"],
    ["### GET /a (paging is out of scope)", "GET /a"],
    ["### Removed endpoints (breaking)\n\n- GET /a", "GET /a removed"],
    ["### Existing endpoints (for reference)\n\n- GET /a", "GET /a unchanged"],
    ["### Existing endpoints (with changes)\n\n- GET /a", "GET /a modified"],
    ["### `DELETE /a` — Remove\n\n**Response `204`** — deleted", "DELETE /a"],
  ])("%j is %s", (text, expected) => {
    expect(api(text).endpoints.map((one) => show(one, `${one.method} ${one.path}`))).toEqual([expected]);
  });

  it.each([
    ["### `t` (dropped)", "t removed"],
    ["### t (replaces existing table)\n\n- id integer", "t modified"],
    ["### `s` → `t`", "t renamed from `s`"],
    ["```sql\nALTER TABLE s RENAME TO t;\n```", "t renamed from `s`"],
    ["```sql\nDROP TABLE IF EXISTS t;\nCREATE TABLE t (id int);\n```", "t"],
    ["```sql\nCREATE TABLE t (id int);\n-- down\nDROP TABLE t;\n```", "t"],
    ["```sql\nCREATE TABLE t (id int);\n```\n\nTo roll back:\n\n```sql\nDROP TABLE t;\n```", "t"],
    ["### `t` (existing)\n\n| Column | Type |\n|-|-|\n| id | int |", "t unchanged"],
    ["### `t` (existing)\n\nAdd a column for the glaze.", "t modified"],
  ])("%j is %s", (text, expected) => {
    expect(data(text).tables.map((table) => show(table))).toEqual([expected]);
  });

  it.each([
    ["| a | text | NEW, NOT NULL | |", "a new", "NOT NULL"],
    ["| a | text | NOT NULL (new) | |", "a new", "NOT NULL"],
    ["| a | text | **removed** | |", "a removed", ""],
    ["| ~~a~~ | ~~text~~ | ~~NOT NULL~~ | |", "a removed", ""],
    ["| a (new) | text | | |", "a new", ""],
    ["| ~~b~~ a | text | | |", "a renamed from `b`", ""],
    ["| b | text | | rename to `a` |", "a renamed from `b`", ""],
    ["| a | text | ~~NOT NULL~~ nullable | now optional |", "a modified", "nullable"],
    ["| a | text | one of open, new, removed | |", "a", "one of open, new, removed"],
    ["| a | text | NOT NULL → NULL, default 0 → 1 | |", "a", "NULL, default 1"],
    ["| a | text | NOT NULL, FK → b.id | |", "a", "NOT NULL, FK → b.id"],
    ["| a | text | dropped, when empty | |", "a", "dropped, when empty"],
    ["| a | text | default 'new' | |", "a", "default 'new'"],
    ["| a | text | set when a row is removed | |", "a", "set when a row is removed"],
  ])("the row %s is %s", (row, expected, constraints) => {
    const [column] = data(`### \`t\`\n\n| Column | Type | Constraints | Change |\n|-|-|-|-|\n${row}`).tables[0].columns;
    expect([show(column), column.constraints]).toEqual([expected, constraints]);
  });

  it("are read from a label above a table, a diff and a list of indexes", () => {
    const [table] = data(
      "### `t`\n\n**Removed columns**\n\n| Column | Type |\n|-|-|\n| a | int |\n\n**Indexes:** ~~x (a)~~, y (b) (new), z (c, added)",
    ).tables;
    expect([...table.columns, ...table.indexes].map((row) => show(row))).toEqual([
      "a removed",
      "x removed",
      "y new",
      "z",
    ]);
    const [{ responses }] = api(
      '### `GET /a`\n\n```diff\n {\n   "id": 1,\n-  "old": 1,\n+  "fresh": 1\n }\n```',
    ).endpoints;
    expect(responses[0].fields.map((field) => show(field))).toEqual(["id", "old removed", "fresh new"]);
  });
});

it.each([
  ["### `send(to, text)`", "function send(to, text)"],
  [
    "### Method `Mailer.send`\n\n```go\nfunc (m *Mailer) send(to string) error\n```",
    "function Mailer.send(to string) error",
  ],
  [
    "```python\nclass Mailer:\n    def send(self, to: str) -> None: ...\n```",
    "function Mailer.send(self, to: str) -> None",
  ],
  ["### CLI flag `--loud`", "command --loud"],
  ["### Queue message: `kiln.cooled`", "message kiln.cooled"],
  ["### `kilns.list` (tRPC query)", "procedure kilns.list"],
  ["### Jobs\n\n- `sweep-ash` — nightly", "job sweep-ash"],
  ["| Event | When |\n|-|-|\n| kiln.lit | at once |", "event kiln.lit"],
])("%j is the interface %s", (text, expected) => {
  expect(api(text).interfaces.map(({ kind, name, signature }) => `${kind} ${name}${signature}`)).toEqual([expected]);
});

it.each([
  ["## API\n\nGET /a gives the list.\n", 3],
  ['## API\n\n### `DELETE /a`\n\n```json\n{ "id": 1 }\n```\n', 5],
  ["## API\n\n### `GET /a`\n\n**Errors**\n\n- when it rains\n", 7],
  ["## API\n\n### `GET /a`\n\n## Extras\n\n### `GET /b`\n", 7],
  ["## Schema\n\n```ruby\ncreate_table :a\n```\n", 4],
  ["## Schema\n\n| Column | Type |\n|-|-|\n| a | int |\n", 3],
])("%j looks like data, and is not read: a warning names line %i", (text, line) => {
  expect(listWarnings(text)).toMatchObject([{ rule: "unread-content", line }]);
});

it.each(["`rollback`", "Rollback", "Notes", "`routes`", "`schema`", "`removed`", "`enum`", "changes"])(
  "reads a table named %s",
  (name) => {
    const text = `## Data Model\n\n### ${name}\n\n| Column | Type |\n|-|-|\n| id | int |\n`;
    expect(parse(text).data.tables).toEqual([
      {
        name: name.replaceAll("`", ""),
        unchanged: false,
        notes: "",
        columns: [expect.objectContaining({ name: "id" })],
        indexes: [],
      },
    ]);
  },
);

it.each([
  ["API", "### Not in scope\n\n- PUT /aside"],
  ["API", "**Out of scope:**\n\n- PUT /aside"],
  ["API", "### Alternatives considered\n\n#### PUT /aside\n\nToo slow."],
  ["API", "### Future work\n\n| Method | Path |\n|-|-|\n| PUT | /aside |"],
  ["API", "### PUT /aside (phase 2, not in this release)\n\n- 200"],
  ["API", "| Route | Status |\n|-|-|\n| GET /a | |\n| PUT /aside | out of scope |"],
  ["Schema", "### Rejected: one more table\n\n~~~sql\nCREATE TABLE aside (id int);\n~~~"],
  ["Schema", "### Alternatives considered\n\n#### aside\n\n| Column | Type |\n|-|-|\n| id | int |"],
  [
    "Schema",
    "### a\n\nBefore:\n\n| Column | Type |\n|-|-|\n| aside | int |\n\nAfter:\n\n| Column | Type |\n|-|-|\n| id | int |",
  ],
])("under %s, %j is a note and no promise", (section, text) => {
  const next = section === "API" ? "### GET /a" : "### a\n\n- id int";
  const design = takeDesign(parse([`## ${section}`, text, text.includes("Before") ? "" : next].join("\n\n")).data);
  const contracts = parseArtifact(renderArtifact("contracts", protectNotes(design)), { kind: "contracts" }).data;
  for (const { endpoints, tables, apiNotes, dataNotes } of [design, contracts]) {
    const names = tables.map(({ name, columns }) => [name, ...columns.map((column) => column.name)].join("."));
    expect([...endpoints.map(({ path }) => path), ...names]).toEqual([section === "API" ? "/a" : "a.id"]);
    expect(apiNotes + dataNotes + tables[0]?.notes).toContain("aside");
  }
});

it("promises the value after an arrow, and not the one before it", () => {
  const { columns } = data(
    "### t\n\n| Column | Type | Nullable | Default |\n|-|-|-|-|\n| a | varchar(5) → varchar(9) | no → yes | 'a' -> 'b' |\n| b | text | | '→ c' |",
  ).tables[0];
  expect(columns).toMatchObject([
    { type: "varchar(9)", constraints: "nullable, default 'b'" },
    { constraints: "default '→ c'" },
  ]);
  const [{ request, responses }] = api(
    "### POST /a\n\n| Field | Type | Required | Constraints |\n|-|-|-|-|\n| a | string → integer | yes → no | max 10 → max 20 |\n\n- 400 → 422 too_late\n- ~~404~~ 409 too_soon\n- 410 is_gone (no longer returned)",
  ).endpoints;
  expect(request).toMatchObject([{ type: "integer", required: false, constraints: "max 20" }]);
  expect(responses.map((one) => show(one, `${one.status} ${one.error}`))).toEqual([
    "422 too_late",
    "409 too_soon",
    "410 is_gone removed",
  ]);
});

it("reads an arrow from a column to another table's key as no rename", () => {
  const [column] = data("### t\n\n- id int\n- user_id → users.id").tables[0].columns.slice(1);
  expect([show(column), column.fk]).toEqual(["user_id", "users.id"]);
});

it.each([
  [
    '**Response 200 (current)**\n~~~json\n{ "q": 1 }\n~~~\n**Response 200 (new)**\n~~~json\n{ "r": 1 }\n~~~',
    ["200", "r"],
  ],
  ['**Request**\n\nInvalid example:\n~~~json\n{ "q": 1 }\n~~~', []],
  ["**Response 200**\n- id (string)\n- hash (string) — must never be returned", ["200", "id", "hash removed"]],
  ["**Response 200**\n- id (string) — not returned to guests", ["200", "id"]],
  ["- 401 if the password is wrong, 423 after 5 tries", ["401", "423"]],
])("%j promises %j", (text, expected) => {
  const [{ request, responses }] = api(`### POST /a\n\n${text}`).endpoints;
  const rows = responses.flatMap(({ status, fields }) => [{ name: status }, ...fields]);
  expect([...request, ...rows].map((row) => show(row))).toEqual(expected);
});

it("keeps an arrow that leads to another table", () => {
  const { columns } = data("### t\n\n| Column | Type | Key |\n|-|-|-|\n| a | uuid → users | FK → users.id |").tables[0];
  expect(columns).toMatchObject([{ type: "uuid → users", constraints: "FK → users.id" }]);
});

it("gives a Prisma enum's default as the database holds it", () => {
  const { tables } = data('~~~prisma\nmodel a {\n  s S @default(ON)\n}\nenum S {\n  ON @map("on")\n  OFF\n}\n~~~');
  expect(tables[0].columns[0].constraints).toBe("NOT NULL, default 'on'");
});

it("leaves a subsection of another section, and a rejected design, where they are", () => {
  const text = "## Selected Option\n\n### Database\n\nOne.\n\n## Alternatives\n\n### API design\n\n#### `GET /a`\n";
  expect(parse(text).data).toMatchObject({ selectedOption: "### Database\n\nOne.", dataNotes: "", endpoints: [] });
});

it("quotes notes that would say more in the contracts than they did in the design", () => {
  const design = takeDesign(parse("## API\n\n### `GET /a`\n\n**Response `200`**\nUnchanged.\n").data);
  const { endpoints } = parseArtifact(renderArtifact("contracts", protectNotes(design)), { kind: "contracts" }).data;
  expect(endpoints).toMatchObject([{ unchanged: false, notes: "> Unchanged." }]);
});

describe("an edit", () => {
  const edit = (change, text = CHANGE) =>
    updateArtifact(text, "architecture", (design) => {
      change(design);
      return design;
    });

  it("beside other forms changes only its own cell", () => {
    const text = API_FORMS["errors as bullets"];
    const retyped = edit(({ endpoints }) => Object.assign(endpoints[0].request[0], { type: "text" }), text);
    expect(retyped).toBe(text.replace("| name | string |", "| name | text |"));
  });

  it("to what another form says is refused", () => {
    expect(() => edit(({ tables }) => Object.assign(tables[0].columns[0], { type: "text" }))).toThrow(
      /\.columns\[0\] is written in a form/,
    );
  });
});

it.each([
  "- 400 ",
  "**Errors:** ",
  "- `a` ",
  "### `GET /a` ",
  "Returns 200 ",
  "```json\n{",
  "```sql\nCREATE TABLE a (",
  "| a | ",
])("reads to the end of a long line after %j", (start) => {
  for (const filler of [" ", "(", "*", "a ", "400, ", "`", "{a:"]) {
    for (const length of [900, 30_000]) {
      const line = `${start}${filler.repeat(length / filler.length)}x\n${start.startsWith("```") ? "```" : ""}`;
      const { endpoints } = parse(`## Schema\n\n### \`t\`\n\n${line}\n\n## API\n\n### \`GET /z\`\n\n${line}\n`).data;
      expect(endpoints[0].path).toBe("/z");
    }
  }
});
