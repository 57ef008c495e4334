// One design, as different people write it. Each form must say what ours does.

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const rows = (...lines) => [lines[0], lines[0].replaceAll(/[^|]+/g, "-"), ...lines.slice(1)].join("\n");

const HEADING = "### `POST /kilns`";
const REQUEST = `**Request**\n\n${rows("| Field | Type | Required | Constraints |", "| name | string | yes | — |", "| fuel | string | no | one of (gas, wood) |")}`;
const SUCCESS = `**Response \`201\`**\n\n${rows("| Field | Type | Notes |", "| id | number | — |", "| lit | boolean | — |")}`;
const ERRORS = `**Response \`4xx/5xx\`**\n\n${rows("| Status | Error | Meaning |", "| 400 | bad_kiln | — |", "| 409 | name_taken | — |")}`;
const api = ({ section = "API Contracts", heading = HEADING, request = REQUEST, success = SUCCESS, errors = ERRORS }) =>
  `## ${section}\n\n${[heading, request, success, errors].filter(Boolean).join("\n\n")}\n`;

export const OWN_API = api({});

export const API_FORMS = {
  "under API Design": api({ section: "API Design" }),
  "under a numbered Endpoints": api({ section: "3. REST endpoints" }),
  "named in bold": api({ heading: "**POST /kilns**" }),
  "named under a title": api({ heading: "### Add a kiln\n\n**Endpoint:** `POST /kilns`" }),
  "with a Method and a Path line": api({ heading: "### Add a kiln\n\n- **Method:** POST\n- **Path:** `/kilns`" }),
  "named in an overview too": api({ heading: `${rows("| Method | Path |", "| POST | /kilns |")}\n\n${HEADING}` }),
  "only in an overview": `## API\n\n${rows(
    "| Endpoint | Body | Response | Errors |",
    "| `POST /kilns` | `{ name: string; fuel?: 'gas' \\| 'wood' }` | 201 `{ id: number, lit: boolean }` | 400 bad_kiln, 409 name_taken |",
  )}\n`,
  "on one line": `## Endpoints\n\n- POST /kilns { name: string, fuel?: "gas" | "wood" } -> 201 { id: number, lit: boolean }; 400 bad\\_kiln, 409 name\\_taken\n`,
  "a union of literals": api({
    request: REQUEST.replace("string | no | one of (gas, wood)", "“gas” \\| “wood” | no | —"),
  }),
  "a request as a type": api({
    request: `**Request**\n\n${fence("ts", "interface NewKiln {\n  name: string\n  fuel?: 'gas' | 'wood'\n}")}`,
  }),
  "a request as bullets": api({
    request: "Body:\n\n- `name` (string, required)\n- `fuel`: string, optional, one of (gas, wood)",
  }),
  "a response as JSON": api({
    success: `**Response 201 Created**\n\n${fence("json", '{\n  "id": 7,\n  "lit": false\n}')}`,
  }),
  "a response as a named type": api({
    heading: `${fence("ts", "type Kiln = { id: number; lit: boolean };")}\n\n${HEADING}`,
    success: "Returns `201` with a `Kiln`.",
  }),
  "errors as bullets": api({ errors: "**Errors**\n\n- `400 bad_kiln`\n- **409 Conflict** – `name_taken`" }),
  "errors with their codes first": api({ errors: "Errors:\n\n- `bad_kiln` (400)\n- name\\_taken → 409" }),
  "errors inline": api({ errors: "**Errors:** `400 bad_kiln`, `409 name_taken`" }),
  "errors in a sentence": api({ errors: "Fails with 400 “bad_kiln” or 409 ‘name_taken’." }),
  "errors in JSON": api({
    errors: `**Errors**\n\n${fence("json", '// 400\n{ "error": "bad_kiln" }\n// 409\n{ "error": { "code": "name_taken" } }')}`,
  }),
  "errors as a JSON map": api({
    errors: `**Errors**\n\n${fence("json", '{ "400": "bad_kiln", "409": "name_taken" }')}`,
  }),
  "errors by Code and HTTP": api({
    errors: `**Errors**\n\n${rows("| Code | HTTP |", "| bad\\_kiln | 400 |", "| “name_taken” | 409 |")}`,
  }),
  "errors in one row": api({ errors: rows("| Status | Error |", "| 400, 409 | bad_kiln, name_taken |") }),
  "shared errors in a table": api({ errors: ERRORS.replace(/.*/, "### Common errors") }),
  "shared errors in a sentence": api({
    heading: `Every endpoint may return 400 \`bad_kiln\` or 409 \`name_taken\`.\n\n${HEADING}`,
    errors: "",
  }),
  "shared errors under Error Handling": api({
    errors: "## Error Handling\n\nAll endpoints may return:\n\n- 400 `bad_kiln`\n- 409 `name_taken`",
  }),
};

const COLUMNS = rows(
  "| Column | Type | Constraints | FK |",
  "| id | integer | PK | — |",
  "| name | text | NOT NULL, UNIQUE | — |",
  "| fuel | enum(gas\\|wood) | NOT NULL, default 'gas' | — |",
);
const INDEX = "**Indexes:** (fuel, name)";
const data = (text, section = "Data Model") => `## ${section}\n\n${text}\n`;
const SQL = `CREATE TYPE fuel AS ENUM ('gas', 'wood');
CREATE TABLE kilns (
  id integer,
  name text NOT NULL UNIQUE,
  fuel fuel NOT NULL DEFAULT 'gas',
  PRIMARY KEY (id)
);
CREATE INDEX ON kilns (fuel, name);`;

export const OWN_DATA = data(`### \`kilns\`\n\n${COLUMNS}\n\n${INDEX}`);

export const DATA_FORMS = {
  "under Schema": data(`### \`kilns\`\n\n${COLUMNS}\n\n${INDEX}`, "Schema"),
  "named in bold": data(`**kilns**\n\n${COLUMNS}\n\n${INDEX}`, "Database"),
  "as SQL": data(fence("sql", SQL)),
  "as SQL under its heading": data(`### \`kilns\`\n\n${fence("sql", SQL)}`),
  "as a Prisma model": data(
    fence(
      "prisma",
      'model Kiln {\n  id Int @id\n  name String @unique\n  kind Fuel @default(gas) @map("fuel")\n  @@index([kind, name])\n  @@map("kilns")\n}\n\nenum Fuel {\n  gas\n  wood\n}',
    ),
  ),
  "as bullets": data(
    "**kilns**\n\n- id: integer, primary key\n- `name` (text, not null, unique)\n- fuel 'gas' | 'wood' not null default 'gas'\n- index on (fuel, name)",
  ),
  "with a column for each rule": data(
    `### kilns\n\n${rows(
      "| Column | Type | Nullable | Unique | Default | Notes |",
      "| id | integer | — | no | — | Primary key |",
      "| name | text | no | ✓ | — | — |",
      "| fuel | Fuel | N | no | ‘gas’ | — |",
    )}\n\n${INDEX}\n\n### Enum \`Fuel\`\n\n- \`gas\`\n- \`wood\``,
  ),
  "with Required and Description": data(
    `### Table: kilns\n\n${rows(
      "| Field | Type | Required | Description |",
      "| id | integer | — | PK |",
      "| name | text | yes | Unique. |",
      "| fuel | fuel | yes | Defaults to 'gas' |",
    )}\n\n${rows("| Index | Columns |", "| — | fuel, name |")}\n\n### \`fuel\` (enum)\n\n${rows("| Value |", "| gas |", "| wood |")}`,
  ),
  "in one table for all": data(
    `${COLUMNS.replace("|", "| Table |")
      .replace("|-", "|-|-")
      .replaceAll(/^\| (?=[a-z])/gm, "| kilns | ")}\n\n- \`kilns\`: index on (fuel, name)`,
  ),
};

/** A change of every sort, in a mix of forms, with prose between. */
export const CHANGE = `## API Design

Every call is limited to 30 a minute.

${rows("| Method | Path | Change |", "| GET | /kilns/hot | removed |", "| GET | /firings | renamed from `GET /burns` |")}

### \`PUT/PATCH /kilns/{id}\` (unchanged except for \`cone\`)

Only a potter may call it.

${rows("| Field | Type | Required | Default | Notes |", "| cone | integer | no | 6 | NEW, max 12 |", "| ~~heat~~ | | | | |")}

**Response \`200\`**

${fence("json", '{ "cone": 6, "shelves": [{ "load": 3 }] }')}

${rows("| Status | Error | Meaning |", "| 401, 403 | denied | a visitor |", "| 5xx | kiln_offline | no power |")}

### Function \`cool(kiln: Kiln, hours = 12)\`

### Event \`kiln.cooled\` (new)

${fence("json", '{ "kiln": 4 }')}

## Database

### \`kilns\` (existing)

- add \`cone\` integer not null default 6
- drop \`heat\`
- \`label\` → \`name\`

${fence("sql", "DROP TABLE burns;\nCREATE UNIQUE INDEX one_name ON kilns (name) WHERE cone > 0;\nUPDATE kilns SET cone = 4;")}

**Migration safety**

The backfill takes 2 seconds.
`;
