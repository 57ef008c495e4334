import { parseArtifact } from "@gatewright/artifacts";
import { takeDesign } from "@gatewright/artifacts/internal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { API_FORMS, CHANGE, DATA_FORMS, OWN_API, OWN_DATA } from "../../../../test/support/design-forms.js";
import { created, createInput } from "../database/test-support/harness.js";
import { runChecks } from "../run-checks.js";

const CONFIG = JSON.stringify({
  layers: { backend: ["src/**"], frontend: ["web/**"] },
  database: { dialect: "sqlite", migrations: "db" },
});
const parse = (text) => parseArtifact(text, { kind: "architecture" });

function openProject(files, layers = ["database", "backend", "frontend"]) {
  const all = { "gatewright.yaml": CONFIG, "package.json": '{ "dependencies": { "express": "5" } }', ...files };
  return (text) => runChecks({ ...createInput(all), ...takeDesign(parse(text).data) }, layers);
}

const list = (points, outcome) =>
  points.filter((point) => point.outcome === outcome).map(({ layer, field }) => `${layer} ${field}`);
const serve = (routes) => `import express from "express";\nconst app = express();\n${routes}\napp.listen(1);\n`;

describe("a change", () => {
  const DESIGN = `## API

### \`POST /kilns\` (modified)

| Field | Type | Required | Change |
|-|-|-|-|
| cone | integer | no | renamed from \`heat\` |

**Response \`201\`**

- ~~\`soot\`~~

**Errors**

- ~~409 \`too_hot\`~~

### \`GET /firings\` (renamed from \`GET /burns\`)

## Schema

\`\`\`sql
ALTER TABLE kilns DROP COLUMN soot, RENAME COLUMN heat TO cone;
DROP INDEX by_name ON kilns;
DROP TABLE burns;
\`\`\`
`;
  const TABLES =
    "CREATE TABLE kilns (name text, heat int, soot int); CREATE INDEX by_name ON kilns (name); CREATE TABLE burns (id int);";
  const call = (fields, path) =>
    `fetch("/kilns", { method: "POST", body: JSON.stringify({ ${fields} }) });\nfetch("${path}");\n`;
  const REMOVALS = [
    "database kilns.soot",
    "database kilns.heat",
    "database kilns index by_name",
    "database burns",
    "backend POST /kilns 201 body.soot",
    "backend POST /kilns 409 too_hot",
    "backend GET /burns",
    "frontend POST /kilns request.heat",
    "frontend GET /burns",
  ];

  test("fails on each thing that is still there", async () => {
    const points = await openProject({
      "db/1.sql": TABLES,
      "src/app.js": serve(`app.get("/burns", (_, res) => res.json([]));
        app.post("/kilns", (req, res) => (req.body.heat > 9 ? res.status(409).json({ error: "too_hot" }) : res.status(201).json({ id: 1, soot: 0 })));`),
      "web/a.js": call("name: 'a', heat: 1", "/burns"),
    })(DESIGN);
    expect(
      list(
        points.filter(({ args }) => args.removed),
        "mismatch",
      ).toSorted(),
    ).toEqual(REMOVALS.toSorted());
    expect(list(points, "mismatch")).toEqual(expect.arrayContaining(["database kilns.cone", "backend GET /firings"]));
  });

  test("passes once they are gone, and what it does not list may stay", async () => {
    const points = await openProject({
      "db/1.sql": TABLES,
      "db/2.sql":
        "DROP INDEX by_name; ALTER TABLE kilns DROP COLUMN soot; ALTER TABLE kilns RENAME heat TO cone; DROP TABLE burns;",
      "src/app.js": serve(
        'app.get("/firings", (_, res) => res.json([]));\napp.post("/kilns", (_, res) => res.status(201).json({ id: 1 }));',
      ),
      "web/a.js": call("name: 'a', cone: 1", "/firings"),
    })(DESIGN);
    expect(list(points, "mismatch")).toEqual([]);
    expect(list(points, "passed")).toEqual(expect.arrayContaining(REMOVALS));
  });

  test("does not call a thing gone where nothing could be seen", async () => {
    const points = await openProject({}, ["database", "backend"])(DESIGN);
    expect(list(points, "passed")).toEqual([]);
  });

  test("an unchanged table must exist, and another difference is no one's to fix", async () => {
    const design = "## Schema\n\n### `kilns` (unchanged)\n\n- name text not null\n\n### `sheds` (unchanged)\n";
    const points = await openProject({ "db/1.sql": TABLES }, ["database"])(design);
    expect([list(points, "mismatch"), list(points, "unchecked")]).toEqual([
      ["database sheds"],
      ["database kilns.name nullability"],
    ]);
  });

  test.each([
    ["data-loss", { "db/2.sql": "ALTER TABLE kilns DROP soot" }],
    ["required-column", { "db/2.sql": "ALTER TABLE kilns ADD cone int NOT NULL" }],
    ["migration", { "db/2.sql": "ALTER TABLE kilns DROP nothing_such" }],
    ["rollback", { "db/2.up.sql": "CREATE INDEX hot ON kilns (heat)", "db/2.down.sql": "DROP INDEX cold" }],
  ])("the feature's fault of %s is not excused by a table that is marked unchanged", async (rule, own) => {
    const input = createInput({ "gatewright.yaml": CONFIG, "db/1.sql": TABLES, ...own }, created(...Object.keys(own)));
    const design = takeDesign(parse("## Schema\n\n### `kilns` (unchanged)\n\n- name text\n").data);
    const points = await runChecks({ ...input, ...design }, ["database"]);
    expect(points).toContainEqual(expect.objectContaining({ rule, outcome: "mismatch" }));
  });
});

describe("an interface", () => {
  const check = openProject(
    {
      "src/cool.ts":
        "export function cool(kiln: Kiln, hours = 12) {}\nexport const stoke = retry(feed);\nexport class Oven { heat({ cone }) {} }\n// vent(kiln)",
      "src/glaze.py": "def mix_glaze(base, oxide):\n    pass\n",
      "src/Old.kt": "fun rake() {}",
    },
    ["backend"],
  );

  test.each([
    ["`cool(kiln, hours)`", ["passed", "passed"]],
    ["`cool(kiln)`", ["passed", "passed"]],
    ["`cool(kiln: Kiln, done?: (a, b) => void): void`", ["passed", "mismatch", "unchecked"]],
    ["`cool(hours, kiln)`", ["passed", "mismatch"]],
    ["`cool()`", ["passed", "mismatch"]],
    ["`cool(..., hours)`", ["passed", "passed"]],
    ["`Oven.heat({ cone })`", ["passed", "passed"]],
    ["`Oven.heat(cone)`", ["passed", "mismatch"]],
    ["`Stove.heat(options)`", ["mismatch"]],
    ["`glaze.mix_glaze(str base, str oxide)`", ["passed", "passed", "unchecked"]],
    ["`vent(kiln)`", ["mismatch"]],
    ["`stoke(fuel)`", ["unchecked"]],
    ["`rake()`", ["unchecked"]],
    ["`cool()` (removed)", ["mismatch"]],
    ["`heat()` (removed)", ["passed"]],
    ["`cool(kiln)` (renamed from `chill`)", ["passed", "passed", "passed"]],
    ["Function `cool`\n\n**Parameters**\n\n- `kiln`\n- `speed`", ["passed", "passed", "mismatch"]],
    ["Event `kiln.cooled`", ["unchecked"]],
  ])("%j gives %j", async (title, outcomes) => {
    expect((await check(`## API\n\n### ${title}\n`)).map(({ outcome }) => outcome)).toEqual(outcomes);
  });
});

describe("any form", () => {
  const check = openProject({
    "db/1.sql": "CREATE TABLE kilns (id integer PRIMARY KEY, name text, fuel text NOT NULL DEFAULT 'gas');",
    "src/app.js": serve('app.post("/kilns", (_, res) => res.status(201).json({ id: 1 }));'),
  });
  const outcomes = async (text) => (await check(text)).map(({ field, outcome }) => `${field} ${outcome}`).toSorted();

  test.each([
    [OWN_API, API_FORMS],
    [OWN_DATA, DATA_FORMS],
  ])("gives the points of our own (%#)", async (own, forms) => {
    const expected = await outcomes(own);
    expect(expected.join()).toContain("mismatch");
    for (const [name, text] of Object.entries(forms)) expect(await outcomes(text), name).toEqual(expected);
  });

  /** The words that give a design its form. Every other word and every number is a fact. */
  const FORM =
    /^(?:ts|json|sql|prisma|interface|type|model|enum|map|add|a|and|or|on|with|may|return|kiln|newkiln|fuel|kind|created|conflict|errors?|endpoints?|method|path|all|common|code|index|values?|columns?|fields?|constraints|required|notes|meaning|fk|nullable|unique|default|description|body|response|http|3|4|5|xx)$/i;

  test("loses no fact: to change one changes a point, or raises a diagnostic", async () => {
    const withoutCode = openProject({}, ["database", "backend"]);
    const observe = async (text) =>
      JSON.stringify([await withoutCode(text), parse(text).diagnostics.map(({ rule }) => rule)]);
    const facts = [OWN_API, OWN_DATA, CHANGE, ...Object.values({ ...API_FORMS, ...DATA_FORMS })].flatMap((text) =>
      [...text.matchAll(/[a-z]+|\d+/gi)].flatMap(({ 0: word, index }) =>
        FORM.test(word) ? [] : [{ text, word, index }],
      ),
    );
    const property = fc.asyncProperty(fc.nat(facts.length - 1), async (place) => {
      const { text, word, index } = facts[place];
      const changed =
        text.slice(0, index) + (/\d/.test(word) ? Number(word) + 1 : `${word}q`) + text.slice(index + word.length);
      expect(await observe(changed), `${word} in ${text}`).not.toBe(await observe(text));
    });
    await fc.assert(property, { seed: 14, numRuns: Number(process.env.PROPERTY_RUNS ?? 80), endOnFailure: true });
  });
});
