import { expect, test } from "vitest";
import { toOneLine } from "./text.js";

test("a line for a file keeps the words, and no control code", () => {
  expect(toOneLine("got\n\x1b[31mred\x1b[0m\x07\u202e here")).toBe("got red here");
});
