import { expect, test } from "vitest";
import { applyInstruction } from "./apply-instruction.js";
import { compareDesigns } from "./divergences.js";

const response = (status, error = null) => ({ status, error, fields: [], description: "" });

function design(edit = () => {}) {
  const request = [{ name: "size", type: "integer", required: true, constraints: "min 1, max 9" }];
  const responses = [response(201), response(409, "full"), response(409, "locked")];
  const columns = [{ name: "size", type: "varchar(9)", constraints: "NOT NULL, unique", fk: "" }];
  const endpoint = { method: "POST", path: "/bins/{id}", unchanged: false, request, responses, notes: "" };
  const table = { name: "bins", unchanged: false, columns, indexes: [], notes: "" };
  edit(endpoint, table);
  return { endpoints: [endpoint], tables: [table] };
}

test("spelling and order are no divergence", () => {
  const contracts = design((endpoint, table) => {
    endpoint.path = "/bins/:binId";
    endpoint.responses.reverse();
    Object.assign(table.columns[0], { type: "VARCHAR (9)", constraints: "UNIQUE, not null" });
  });
  expect(compareDesigns(design(), contracts)).toEqual([]);
});

test.each([
  [(endpoint) => (endpoint.responses[1].status = 422), ["POST /bins/{id} 409 full"], true],
  [(endpoint) => (endpoint.responses[2].error = "shut"), ["POST /bins/{id} 409 locked"], true],
  [(endpoint) => (endpoint.request[0].required = false), ["POST /bins/{id} request.size"], true],
  [(endpoint) => (endpoint.method = "PUT"), ["POST /bins/{id}", "PUT /bins/{id}"], true],
  [(_, table) => (table.columns[0].type = "text"), ["bins.size"], true],
  [(_, table) => (table.columns[0].constraints = "unique"), ["bins.size"], false],
  [(_, table) => table.indexes.push({ name: null, columns: ["size"], unique: false }), ["bins index (size)"], false],
])("%s is found, rated and undone", (edit, fields, splitsLayers) => {
  const contracts = design(edit);
  const found = compareDesigns(design(), contracts);
  expect(found).toMatchObject(fields.map((field) => ({ field, splitsLayers })));
  for (const divergence of found) divergence.takeArchitects();
  expect(contracts).toEqual(design());
});

test.each([
  ["POST /bins/{id} 409 full", "use 422 instead of 409", (endpoint) => (endpoint.responses[1].status = 422)],
  ["POST /bins/{id} 409 full", "`full` -> `no_room`", (endpoint) => (endpoint.responses[1].error = "no_room")],
  ["POST /bins/{id} 409 full", "backend: 409 -> 422", (endpoint) => (endpoint.responses[1].status = 422)],
  ["POST /bins/{id}", "Change POST to PUT.", (endpoint) => (endpoint.method = "PUT")],
  [
    "POST /bins/{id} request.size",
    "replace max 9 with max 12",
    (endpoint) => (endpoint.request[0].constraints = "min 1, max 12"),
  ],
  ["bins.size type", "change the type from varchar(9) to text", (_, table) => (table.columns[0].type = "text")],
])("on %s, %j edits the contract", (field, instruction, edit) => {
  const contracts = design();
  expect(applyInstruction(contracts, field, instruction)).toMatch(/said .* now says/);
  expect(contracts).toEqual(design(edit));
});

test.each(["answer with 409 as agreed", "change 409 to something kinder", "use 409 instead of 400"])(
  "%j does not",
  (instruction) => {
    const contracts = design();
    expect(applyInstruction(contracts, "POST /bins/{id} 409 full", instruction)).toBeNull();
    expect(contracts).toEqual(design());
  },
);
