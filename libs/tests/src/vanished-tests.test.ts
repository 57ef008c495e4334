import { expect, test } from "vitest";
import { findMisreadTests, findUnseenTests, findVanishedTests } from "./vanished-tests.js";

const declare = (names) => names.map((name) => ({ name, file: "a.test.js", isSkipped: false }));

test.each([
  ["one test of a file", ["adds", "takes"], ["a > adds", "a > takes"], ["a > adds"], ["a > takes"]],
  ["one of two namesakes", ["adds", "adds"], ["adds", "adds"], ["adds"], ["adds"]],
  [
    "a case of a table",
    ["test_adds"],
    ["m > test_adds[1]", "m > test_adds[2]"],
    ["m > test_adds[1]"],
    ["m > test_adds[2]"],
  ],
  ["a test in a language that is not read", [], ["shelf::adds"], [], ["shelf::adds"]],
  ["no renamed suite", ["adds"], ["a > adds"], ["b > adds"], []],
  ["no case with other values", ["adds %i"], ["adds 1"], ["adds 2"], []],
  ["no test that never ran", ["adds", "in a browser"], ["adds"], ["adds"], []],
])("%s has vanished", (_, names, before, now, expected) => {
  const tests = declare(names);
  expect(findVanishedTests(before, now, { atStart: tests, kept: tests }).map(({ name }) => name)).toEqual(expected);
});

test("a test that the source has dropped is not reported a second time", () => {
  const pass = { atStart: declare(["adds", "adds", "takes"]), kept: declare(["adds"]) };
  expect(findVanishedTests(["adds", "adds", "takes"], ["adds"], pass)).toEqual([]);
});

test.each([
  ["test/[id]/b.test.js", "adds", "test", 1],
  ["test/[id]/b.test.js", "takes", "test", 0],
  ["test/[id]/b.test.js", "adds", "another runner's class", 0],
  ["e2e/b.test.js", "adds", "test", 0],
])("in %s, after a run of `%s` in %s, %i tests were taken for a pattern", (file, title, classname, count) => {
  expect(findMisreadTests([{ name: "takes", file }], [{ title, fileHints: [classname] }])).toHaveLength(count);
});

test("a test is unseen until as many titles name it as the source has", () => {
  const unseen = findUnseenTests(declare(["adds", "adds", "takes $n", "TestFits"]), [
    "adds",
    "takes 2",
    "p > TestFits/a",
  ]);
  expect(unseen.map(({ name }) => name)).toEqual(["adds", "adds"]);
});
