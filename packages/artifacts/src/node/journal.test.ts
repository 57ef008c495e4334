import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { createFolder, createRepo, git } from "../../../../test/support/project.js";
import { JOURNAL_FILE, openJournal } from "./journal.js";

const note = z.object({ text: z.string() });

function createJournal(root = createFolder()) {
  const folder = join(root, "run");
  return { folder, path: join(folder, JOURNAL_FILE), journal: openJournal(folder, "notes", note) };
}

test("reading a journal that does not exist creates nothing", () => {
  const { folder, journal } = createJournal();
  expect(journal.read()).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});

test("each owner reads only its own entries, and git sees none of them", () => {
  const root = createRepo();
  const { folder, journal } = createJournal(root);
  const counts = openJournal(folder, "counts", z.number());
  journal.append({ text: "one\ttab\nand a line" });
  counts.append(2);
  expect(journal.read()).toEqual([{ text: "one\ttab\nand a line" }]);
  expect(counts.read()).toEqual([2]);
  expect(git(root, "status", "--porcelain")).toBe("");
});

test("cut at any byte, the journal reads the same before and after the next entry", () => {
  const { path, journal } = createJournal();
  journal.append({ text: "first" });
  const intact = readFileSync(path).length;
  appendFileSync(path, '{"vers');
  journal.append({ text: "zwölf" });
  const bytes = readFileSync(path);
  for (let length = intact; length <= bytes.length; length += 1) {
    writeFileSync(path, bytes.subarray(0, length));
    const expected = length < bytes.length - 1 ? [{ text: "first" }] : [{ text: "first" }, { text: "zwölf" }];
    expect(journal.read()).toEqual(expected);
    journal.append({ text: "next" });
    expect(journal.read()).toEqual([...expected, { text: "next" }]);
  }
});

test("a byte order mark, CRLF and blank lines change nothing", () => {
  const { path, journal } = createJournal();
  journal.append({ text: "a" });
  journal.append({ text: "b" });
  writeFileSync(path, `\uFEFF${readFileSync(path, "utf8").replaceAll("\n", "\r\n\r\n")}`);
  expect(journal.read()).toEqual([{ text: "a" }, { text: "b" }]);
});

test.each([
  ["{broken", "journal-damaged", "not JSON"],
  ["[]", "journal-damaged", "a version and an owner"],
  ['{"version":1,"owner":"notes","entry":{"text":3}}', "journal-damaged", "entry.text"],
  ['{"version":2}', "journal-too-new", "format 2"],
])("the middle line %s is an error at its place", (line, code, cause) => {
  const { path, journal } = createJournal();
  journal.append({ text: "a" });
  appendFileSync(path, `${line}\n`);
  journal.append({ text: "b" });
  expect(() => journal.read()).toThrow(expect.objectContaining({ code, message: expect.stringContaining(cause) }));
  expect(() => journal.read()).toThrow(`${path}:2:`);
});

test("an entry that could not be read back is not written", () => {
  const { journal } = createJournal();
  expect(() => journal.append({ text: undefined })).toThrow();
  expect(journal.read()).toEqual([]);
});
