import { expect, test } from "vitest";
import { parseArtifact, renderArtifact } from "../../index.js";

const parse = (indexes) =>
  parseArtifact(
    `### CONTRACT 3: DB CONTRACT\n\n#### \`users\`\n\n| Column | Type |\n|---|---|\n| email | text |\n\n**Indexes:** ${indexes}\n`,
    { kind: "contracts" },
  );

test.each([
  ["on lower(email)", null, ["lower(email)"], false],
  ["unique index on `LOWER(trim(email))` (for logins)", null, ["LOWER(trim(email))"], true],
  ["by_email on coalesce(email, login)", "by_email", ["coalesce(email, login)"], false],
  ["lower(email)", null, ["lower(email)"], false],
  ["by_email on users(email)", "by_email", ["email"], false],
  ["on users (lower(email), site)", null, ["lower(email)", "site"], false],
  ["by_date(day)", "by_date", ["day"], false],
  ["`@@index([site, email])`", null, ["site", "email"], false],
  ["@@unique([site, email]) (one each)", null, ["site", "email"], true],
  ['@@index(fields: [site, added(sort: Desc)], map: "by_site")', "by_site", ["site", "added"], false],
])("reads the index %s", (text, name, columns, unique) => {
  const { data } = parse(text);
  expect(data.tables[0].indexes).toMatchObject([{ name, columns, unique }]);
  expect(parseArtifact(renderArtifact("contracts", data), { kind: "contracts" }).data.tables).toEqual(data.tables);
});

test.each(["@@index([])", "@@index(email)", "@@fulltext([email])", "@@index([a]) @@index([b])"])(
  "refuses %s",
  (text) => {
    expect(parse(text).diagnostics.map(({ rule }) => rule)).toContain("invalid-value");
  },
);

const readCode = (code) =>
  parseArtifact(`## Data Model\n\n\`\`\`\n${code}\n\`\`\`\n`, { kind: "architecture" }).data.tables;

test("reads the keys of an index inside CREATE TABLE without their order", () => {
  expect(readCode("CREATE TABLE logs (at date, INDEX by_at (at DESC));")[0].indexes).toMatchObject([
    { columns: ["at"] },
  ]);
});

test("reads a whole Prisma schema, whatever its comments hold, and no enum of TypeScript", () => {
  const schema = `datasource db {\n  provider = "sqlite"\n}\nmodel Log {\n  at Int // if kind = {a}, 5" wide\n  @@index([at])\n}`;
  expect(readCode(schema)).toMatchObject([{ name: "Log", columns: [{ name: "at" }], indexes: [{ columns: ["at"] }] }]);
  expect(readCode('enum Kind {\n  A = "a",\n}')).toEqual([]);
});
