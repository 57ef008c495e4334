import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FOLDER, planLibrary, QUICK } from "./seed-library.js";

const NOTES = "\n## From the team\n\nShip it behind a flag.\n";
const listCopies = ({ root }) => readdirSync(join(root, FOLDER)).filter((name) => name.endsWith(".bak"));

test("planning again keeps an added section in place, and any other edit in a copy that it names", async () => {
  const library = await planLibrary(QUICK);
  const plan = "03-implementation-plan.md";
  library.replace(`${FOLDER}/${plan}`, /$/, NOTES);
  await library.lead("plan", "--frontend");
  expect([library.read(plan).endsWith(NOTES), listCopies(library)]).toEqual([true, []]);

  library.replace(`${FOLDER}/${plan}`, "A packet can be shelved", "Try it with kale");
  const edited = library.read(plan);
  const { notices } = await library.lead("plan");
  const [copy] = listCopies(library);
  expect([library.read(copy), library.read(plan).endsWith(NOTES)]).toEqual([edited, true]);
  expect(notices.join()).toContain(`${FOLDER}/${copy}`);
  await library.expectValidFiles();
});

test("a section added to 03-verify.md and an edited Open line outlive later steps", async () => {
  const library = await planLibrary(QUICK);
  await library.lead("verify");
  library.replace(`${FOLDER}/03-verify.md`, /$/, NOTES);
  await library.lead("close");
  library.replace(`${FOLDER}/03-implementation.md`, "**Open:** none", "**Open:** ask the club about labels");
  library.touch("src/shelf.js");
  expect(await library.lead("close")).toMatchObject({ verdict: "pass" });
  expect(library.read("03-verify.md")).toMatch(/stage: close.*Ship it behind a flag/s);
  expect(library.read("03-implementation.md")).toMatch(/Open:\*\* ask the club about labels.*\| P2 /s);
  expect(listCopies(library)).toEqual([]);
  await library.expectValidFiles();
});
