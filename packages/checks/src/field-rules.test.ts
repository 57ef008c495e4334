import { expect, test } from "vitest";
import { readFieldRules } from "./field-rules.js";

test.each([
  ["integer", "min 1, max 14, default 7", { min: { value: 1 }, max: { value: 14 }, default: "7", unread: [] }],
  ["String", "minLength: 2; Max length 1,000", { type: "string", min: { value: 2 }, max: { value: 1000 } }],
  ["string", "1–60 chars", { min: { value: 1 }, max: { value: 60 } }],
  ["number", "> 0", { type: "number", min: { value: 0, exclusive: true }, max: null }],
  ["string", "one of `saw`, `drill` or `vice`, default `saw`", { allowed: ["saw", "drill", "vice"], default: "saw" }],
  ["enum(out|returned)", "—", { type: null, allowed: ["out", "returned"], unread: [] }],
  ["UUID[]", "", { type: "array", format: null }],
  ["date | null", "", { type: "string", format: "date" }],
  ["string", "one of the member's tools", { allowed: null, unread: ["one of the member's tools"] }],
  ["string[]", "max 5 items, 1-30 chars", { min: null, max: { value: 5 }, unread: ["1-30 chars"] }],
  ["Loan", "max 2 decimals", { type: null, max: null, unread: ["max 2 decimals"] }],
])("reads %s with %j", (type, constraints, rules) => {
  expect(readFieldRules(type, constraints)).toMatchObject(rules);
});
