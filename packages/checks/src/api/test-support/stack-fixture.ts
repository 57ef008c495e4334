import { loadConfig } from "@gatewright/project";
import { findRoutes } from "@gatewright/routes/internal";
import { expect, test } from "vitest";
import { createFolder } from "../../../../../test/support/project.js";
import { judgeEndpoints } from "../judge-endpoints.js";

const promise = (method, path, ...responses) => ({
  method,
  path,
  unchanged: false,
  request: [],
  notes: "",
  responses: responses.map(([status, error = null]) => ({ status, error, fields: [], description: "" })),
});

/** The contract that every stack's fixture keeps. */
export const ENDPOINTS = [
  promise("POST", "/api/v1/loans", [201], [409, "tool_on_loan"]),
  promise("GET", "/api/v1/loans/overdue", [200]),
  promise("GET", "/api/v1/loans/{id}", [200], [404, "loan_not_found"]),
  promise("DELETE", "/api/v1/loans/{id}", [204]),
];

export async function checkFiles(files) {
  return judgeEndpoints(ENDPOINTS, await findRoutes(loadConfig(createFolder(files))));
}

/**
 * Declares the tests of one fixture. Each edit replaces the first occurrence of a text. A drift names the points that
 * become mismatches, a doubt one that becomes unchecked, and a refactor leaves every point passed.
 */
export function testFixture(files, { drifts, doubts, refactors }) {
  const edit = (before, after) => {
    const [path, text] = Object.entries(files).find(([, text]) => text.includes(before));
    return checkFiles({ ...files, [path]: text.replace(before, () => after) });
  };
  const list = (points, outcome) =>
    points.filter((point) => point.outcome === outcome).map(({ field }) => field.replace("/api/v1", ""));
  const expectClean = (points) => {
    expect(points.filter(({ outcome }) => outcome !== "passed")).toEqual([]);
    expect(points).toHaveLength(10);
  };

  test("passes clean", async () => expectClean(await checkFiles(files)));

  test("passes with CRLF and byte order marks", async () => {
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
    expectClean(await checkFiles(Object.fromEntries(saved)));
  });

  test.each(drifts)("finds the drift from %j to %j", async (before, after, ...fields) => {
    expect(list(await edit(before, after), "mismatch")).toEqual(fields);
  });

  test.each(doubts)("leaves unchecked what %j as %j hides", async (before, after, field) => {
    const points = await edit(before, after);
    expect(list(points, "mismatch")).toEqual([]);
    expect(list(points, "unchecked")).toContain(field);
  });

  test.each(refactors)("still passes with %j as %j", async (before, after) => expectClean(await edit(before, after)));
}

export const EVERY_ENDPOINT = ["POST /loans", "GET /loans/overdue", "GET /loans/{id}", "DELETE /loans/{id}"];
export const CONFLICT = "POST /loans 409 tool_on_loan";
export const NOT_FOUND = "GET /loans/{id} 404 loan_not_found";
