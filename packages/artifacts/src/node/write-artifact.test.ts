import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { SAMPLES } from "../test-support/samples.js";
import { packBase } from "./base.js";
import { editArtifact, loadData } from "./load-artifact.js";
import { writeArtifact } from "./write-artifact.js";

describe("writeArtifact", () => {
  it.each(["a.md", "04-review.md"])("refuses %s, whose content or name is another kind's", async (file) => {
    const root = createFolder({ "a.md": SAMPLES["04-review.md"] });
    const written = writeArtifact({ artifactKind: "impact", data: { size: "M" } }, `${root}/${file}`);
    await expect(written).rejects.toMatchObject({ code: "wrong-kind" });
    expect(readdirSync(root)).toEqual(["a.md"]);
  });
});

describe("a write after someone else's edit", () => {
  const FILE = "ledger/constraints.md";
  const TEXT =
    "| ID | Constraint | Category | Status |\n|-|-|-|-|\n| C1 | one | TEAM | open |\n| C2 | two | TEAM | open |\n";
  const add = (id, text) => (rows) => [...rows, { ...rows[0], id, text }];
  const reword = (id, text) => (rows) => rows.map((row) => (row.id === id ? { ...row, text } : row));
  const resolve = (id) => (rows) => rows.map((row) => (row.id === id ? { ...row, status: "resolved" } : row));
  const remove = (id) => (rows) => rows.filter((row) => row.id !== id);
  const reverse = (rows) => rows.toReversed();

  async function race(ours, theirs) {
    const root = createFolder({ [FILE]: TEXT, "copy/ledger/constraints.md": TEXT, "gatewright.yaml": "" });
    const path = `${root}/${FILE}`;
    const data = loadData(path, "constraints");
    const document = {
      artifactKind: "constraints",
      data: { ...data, rows: ours(data.rows) },
      base: packBase(data, path),
    };
    await editArtifact(path, "constraints", (now) => ({ ...now, rows: theirs(now.rows) }));
    return { root, path, document };
  }
  const show = (path) => loadData(path, "constraints").rows.map(({ id, text, status }) => `${id} ${text} ${status}`);

  it.each([
    [reword("C1", "1"), add("C3", "three"), ["C1 1 open", "C2 two open", "C3 three open"]],
    [reword("C1", "1"), resolve("C1"), ["C1 1 resolved", "C2 two open"]],
    [remove("C2"), add("C3", "three"), ["C1 one open", "C3 three open"]],
    [add("C4", "four"), add("C3", "three"), ["C1 one open", "C2 two open", "C3 three open", "C4 four open"]],
    [reverse, resolve("C1"), ["C2 two open", "C1 one resolved"]],
    [(rows) => rows, remove("C1"), ["C2 two open"]],
  ])("keeps both edits (%#)", async (ours, theirs, expected) => {
    const { path, document } = await race(ours, theirs);
    await writeArtifact(document, path);
    expect(show(path)).toEqual(expected);
    expect((await writeArtifact(document, path)).changed).toBe(false);
  });

  it.each([
    [reword("C2", "2"), reword("C2", "II"), ".data.rows[1].text"],
    [remove("C2"), resolve("C2"), ".data.rows[1]"],
    [resolve("C1"), remove("C1"), ".data.rows[0]"],
    [add("C3", "three"), add("C3", "drei"), ".data.rows[2]"],
  ])("refuses a clash (%#)", async (ours, theirs, place) => {
    const { root, path, document } = await race(ours, theirs);
    const before = readFile(root, FILE);
    const error = { code: "edit-conflict", message: expect.stringContaining(`${place},`) };
    await expect(writeArtifact(document, path)).rejects.toMatchObject(error);
    expect(readFile(root, FILE)).toBe(before);
  });

  it("copies the whole document into another file, and refuses a damaged base", async () => {
    const { root, path, document } = await race(remove("C1"), resolve("C2"));
    const other = `${root}/copy/${FILE}`;
    await editArtifact(other, "constraints", (now) => ({ ...now, rows: add("C3", "three")(now.rows) }));
    const before = readFile(root, `copy/${FILE}`);
    const { backup } = await writeArtifact(document, other);
    expect(readFile(backup, "")).toBe(before);
    expect(show(other)).toEqual(["C2 two open"]);
    await expect(writeArtifact({ ...document, base: "x" }, path)).rejects.toMatchObject({ code: "invalid-data" });
  });

  it("keeps a copy of what a document without a base replaces, and only then", async () => {
    const { root, path, document } = await race(reword("C1", "1"), add("C3", "three"));
    expect((await writeArtifact(document, path)).backup).toBeNull();
    const [before, bare] = [readFile(root, FILE), { ...document, base: undefined }];
    expect(readFile((await writeArtifact(bare, path)).backup, "")).toBe(before);
    expect(await writeArtifact(bare, path)).toMatchObject({ changed: false, backup: null });
  });
});
