import { expect, test } from "vitest";
import { parseBody, printBody } from "./response-body.js";

test.each([
  ["note?", "", "optional"],
  ["`note`? (string)", "string", "optional"],
  ["note?: string", "string", "optional"],
  ["note? (string; trimmed)", "string", "optional; trimmed"],
  ["note (string; trimmed?)", "string", "trimmed?"],
])("%s has the type %j and the notes %j", (field, type, notes) => {
  const body = parseBody(`id (UUID), ${field}`, 200);
  expect(body.fields).toEqual([
    { name: "id", type: "UUID", notes: "" },
    { name: "note", type, notes },
  ]);
  expect(parseBody(printBody(body), 200)).toEqual(body);
});
