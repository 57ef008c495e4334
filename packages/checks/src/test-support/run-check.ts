import { loadConfig } from "@gatewright/project";
import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";

/** `endpoint("POST /loans", ["201", "409 tool_on_loan"], { request: ["tool_id", "days?"], body: ["id"] })` */
export function endpoint(name, responses = [], { request = [], body = [] } = {}) {
  const [method, path] = name.split(" ");
  return {
    method,
    path,
    unchanged: false,
    notes: "",
    request: request.map((text) => {
      const [field, type = "any"] = text.split(": ");
      return { name: field.replace("?", ""), type, required: !field.endsWith("?"), constraints: "" };
    }),
    responses: responses.map((text, index) => {
      const [status, error = null] = text.split(" ");
      const fields =
        index === 0
          ? body.map((field) => ({ name: field.split(": ")[0], type: field.split(": ")[1] ?? "string", notes: "" }))
          : [];
      return { status: Number(status), error, fields, description: "" };
    }),
  };
}

export async function runCheck(check, files, endpoints, create = createFolder) {
  const root = create(files);
  const points = await check.run({
    root,
    config: loadConfig(root),
    endpoints,
    tables: [],
    contractText: "",
    journalFolder: null,
    onProgress() {},
  });
  const having = (outcome) => points.filter((point) => point.outcome === outcome);
  return {
    points,
    outcomes: Object.fromEntries(points.map(({ field, outcome }) => [field, outcome])),
    /** Each as `field @ file:line`. */
    mismatches: having("mismatch").map(({ field, file, line }) => `${field} @ ${file}:${line}`),
    unchecked: having("unchecked").map(({ field, reason }) => `${field}: ${reason}`),
  };
}

/** The files with one piece of text replaced. */
export function plant(files, file, from, to) {
  expect(files[file]).toContain(from);
  return { ...files, [file]: files[file].replace(from, () => to) };
}

/** A fixture must pass on every point that source can prove, and each drift must give exactly one mismatch. */
export function testFixture(check, files, endpoints, drifts, isProvable = (field) => !/ (request|body)\./.test(field)) {
  test("passes clean", async () => {
    const { mismatches, unchecked } = await runCheck(check, files, endpoints);
    expect(mismatches).toEqual([]);
    expect(unchecked.filter((entry) => isProvable(entry.split(": ")[0]))).toEqual([]);
  });

  test("gives the same points with CRLF and a byte order mark", async () => {
    const resaved = Object.entries(files).map(([file, text]) => [file, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
    const { points } = await runCheck(check, Object.fromEntries(resaved), endpoints);
    expect(points).toEqual((await runCheck(check, files, endpoints)).points);
  });

  test.each(drifts)("finds %s", async (_title, file, from, to, mismatch) => {
    expect((await runCheck(check, plant(files, file, from, to), endpoints)).mismatches).toEqual([mismatch].flat());
  });
}
