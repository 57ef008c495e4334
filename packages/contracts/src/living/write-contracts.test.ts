import { expect, test } from "vitest";
import { API_FORMS, DATA_FORMS } from "../../../../test/support/design-forms.js";
import { createPublisher } from "./apply-change.js";
import { EMPTY_DESIGN, parseContracts } from "./contract-files.js";
import { mergeIntoParts } from "./write-contracts.js";

const read = (text) => parseContracts(text, "c.md").design;
const merge = (text, added, resolve = ({ present, added }) => present ?? added) => {
  const part = { path: "/c.md", file: "c.md", before: text, text };
  const { merged, unwritten } = mergeIntoParts(
    [part],
    { path: "/c.md", root: "/" },
    { ...EMPTY_DESIGN, ...added },
    resolve,
  );
  return { text: merged[0].text, unwritten };
};
const expectKept = (before, after) => {
  const lines = after.split("\n");
  expect(before.split("\n").filter((line) => lines.splice(0, lines.indexOf(line) + 1).length === 0 && line)).toEqual(
    [],
  );
};
const names = (rows) => rows.map(({ name, path, status }) => name ?? path ?? status).sort();

const response = (status, ...fields) => ({
  status,
  error: null,
  description: "",
  fields: fields.map((name) => ({ name, type: "string", notes: "" })),
});
const endpoint = (method, path, request, responses) => ({
  method,
  path,
  unchanged: false,
  notes: "",
  request,
  responses,
});
const column = (name, type = "text") => ({ name, type, constraints: "", fk: "" });
const table = (name, ...columns) => ({ name, unchanged: false, notes: "", indexes: [], columns });
const SHELVES = {
  endpoints: [endpoint("GET", "/shelves", [], [response(200, "id")])],
  tables: [table("shelves", column("id"))],
};

const CONE = { name: "cone", type: "integer", required: false, constraints: "" };

test.each(Object.entries(API_FORMS))("an endpoint %s gains a field and a status", (name, form) => {
  const request = name === "a request as a type" ? [] : [CONE];
  const kiln = endpoint("POST", "/kilns", request, [response(404)]);
  const { text, unwritten } = merge(form, { ...SHELVES, endpoints: [kiln, ...SHELVES.endpoints] });
  expectKept(form, text);
  expect(unwritten).toEqual([]);
  const { endpoints, tables } = read(text);
  expect([names(endpoints), names(tables)]).toEqual([["/kilns", "/shelves"], ["shelves"]]);
  const now = endpoints.find(({ path }) => path === "/kilns");
  expect(names(now.request)).toEqual([...names(request), "fuel", "name"]);
  expect(names(now.responses)).toEqual([201, 400, 404, 409]);
});

test.each(Object.entries(DATA_FORMS))("a table %s gains a column", (_, form) => {
  const { text, unwritten } = merge(form, { ...SHELVES, tables: [table("kilns", column("cone")), ...SHELVES.tables] });
  expectKept(form, text);
  expect(unwritten).toEqual([]);
  const { tables } = read(text);
  expect(names(tables)).toEqual(["kilns", "shelves"]);
  expect(names(tables.find(({ name }) => name === "kilns").columns)).toEqual(["cone", "fuel", "id", "name"]);
});

test.each([
  ["a response as JSON", endpoint("POST", "/kilns", [], [response(201, "cone")]), "201 body.cone"],
  ["a request as a type", endpoint("POST", "/kilns", [CONE], []), "request.cone"],
])("%s cannot gain a field, and is named with its line", (name, kiln, change) => {
  expect(merge(API_FORMS[name], { endpoints: [kiln] })).toEqual({
    text: API_FORMS[name],
    unwritten: [{ name: "POST /kilns", place: "c.md:3", changes: [`POST /kilns ${change}`] }],
  });
});

test.each([
  ["changed", column("name", "varchar(9)")],
  ["removed", { ...column("name"), change: "removed" }],
])("a column in SQL cannot be %s, so its table is named with its line, and the rest is written", (_, row) => {
  const form = DATA_FORMS["as SQL"];
  const { resolve } = createPublisher({ feature: "f", others: [], known: [] });
  const { text, unwritten } = merge(
    form,
    { tables: [table("kilns", row, column("cone")), ...SHELVES.tables] },
    resolve,
  );
  expectKept(form, text);
  expect(unwritten).toEqual([{ name: "kilns", place: "c.md:5", changes: ["kilns.name", "kilns.cone"] }]);
  expect(read(text).tables).toEqual([...SHELVES.tables, ...read(form).tables]);
});
