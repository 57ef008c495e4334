import { parseArtifact } from "@gatewright/artifacts";
import { expect, test } from "vitest";
import { keepPresent } from "../design/changes.js";
import { createChecker, table } from "./test-support/harness.js";

const check = createChecker();
const CONTRACT = `## CONTRACT 3: DATABASE CONTRACT

### \`cuttings\` (modified)

| Column | Type | Constraints | FK |
|---|---|---|---|
| plant | integer | PK (composite) | — |
| serial | integer | part of PK | — |
| \`label\` (new) | text | — | — |
| parent | integer | — | self |
| grower | integer | — | growers.id (not enforced) |
| cut_on, rooted_on | date | NOT NULL | — |
| shoots | Shoot[] | relation | — |
| shelf (dropped) | text | — | — |
| … | … | as before | |

Unique constraint on (\`grower\`, \`cut_on\`). Labels are unique (ignoring case).

**Indexes:**

- unique index on \`lower(label)\`
- \`upper(label)\`
- \`parent\` (FK)
- index on \`grower\` (for the report)
- \`@@index([rootedOn])\`
`;
const SQL = `CREATE TABLE cuttings (
  plant integer, serial integer, label text, parent integer REFERENCES cuttings (serial), grower integer,
  cut_on date NOT NULL, rooted_on date NOT NULL, UNIQUE (grower, cut_on), PRIMARY KEY (plant, serial));
CREATE UNIQUE INDEX a ON cuttings (lower(label));
CREATE INDEX b ON cuttings (upper(label));
CREATE INDEX c ON cuttings (parent);`;

async function listFields(sql) {
  const { tables } = parseArtifact(CONTRACT, { kind: "contracts" }).data;
  const files = { "gatewright.yaml": "database: { dialect: sqlite }", "migrations/1.sql": sql };
  const { mismatches, unchecked } = await check(files, keepPresent({ endpoints: [], tables }).tables);
  return { mismatches: mismatches.map(({ field }) => field), unchecked: unchecked.map(({ field }) => field) };
}

test("remarks in a table's cells raise no alarm", async () => {
  expect(await listFields(SQL)).toEqual({
    mismatches: [],
    unchecked: [
      "cuttings.grower constraint",
      "cuttings.shoots",
      "cuttings index (for the report)",
      "cuttings index (rootedOn)",
    ],
  });
});

test.each([
  ["rooted_on date NOT NULL", "rooted_on date", "cuttings.rooted_on nullability"],
  ["UNIQUE (grower, cut_on), ", "", "cuttings unique (grower, cut_on)"],
  ["KEY (plant, serial)", "KEY (plant)", "cuttings primary key"],
  [" REFERENCES cuttings (serial)", "", "cuttings.parent foreign key"],
  ["(lower(label))", "(label)", "cuttings index (lower(label))"],
  ["CREATE INDEX c ON cuttings (parent);", "", "cuttings index (parent)"],
])("and hide no drift in %s", async (from, to, field) => {
  expect((await listFields(SQL.replace(from, to))).mismatches).toEqual([field]);
});

test("a table that is rebuilt as Drizzle does it keeps its checks and its lines", async () => {
  const files = {
    "gatewright.yaml": "database: { dialect: sqlite }",
    "migrations/1.sql": "CREATE TABLE pots (size integer);",
    "migrations/2.sql": `CREATE TABLE __new_pots (
      size integer, CHECK ("__new_pots"."size" > 0));
      DROP TABLE pots; ALTER TABLE __new_pots RENAME TO pots;`,
  };
  const { points } = await check(files, [table("pots", [["size", "integer", "CHECK (size > 0)"]])]);
  expect(points.at(-1)).toMatchObject({
    field: "pots.size check",
    outcome: "passed",
    file: "migrations/2.sql",
    line: 2,
  });
});
