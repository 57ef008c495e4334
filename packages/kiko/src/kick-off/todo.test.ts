import fc from "fast-check";
import { expect, test } from "vitest";
import { addOutcomes, readOutcomes, removeOutcomes } from "./todo.js";

const CLEAN = "# TODO\n\n## Outcomes\n\n- a [P0] First\n- b [P1] Second\n\n## Dependencies\n\na → b\n";
const OUTCOMES = [
  { id: "a", priority: "P0", text: "First", waitsOn: [] },
  { id: "b", priority: "P1", text: "Second", waitsOn: ["a"] },
];

test.each([
  CLEAN,
  CLEAN.replaceAll("\n", "\r"),
  `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
  "### **OUTCOMES:**\n* **a** [p0]  First  \n\n* [ ] `b`: **[P1]** Second\n## dependencies\n- a -> b",
  `${CLEAN}\n\`\`\`\n## Outcomes\n- c [P0] An example\n\`\`\`\n<!--\nb → a\n-->\n## Notes\n- d [P0] A note\n`,
])("TODO.md is read as people write it: %j", (text) => {
  expect(readOutcomes(text)).toEqual(OUTCOMES);
});

test("adding and removing outcomes keeps every other line", () => {
  const lines = [
    "# TODO",
    "",
    "- [ ] Mine",
    "## Outcomes",
    "## Dependencies",
    "## Notes",
    "Some words.",
    "- z [P2] Old",
  ];
  const keeps = (chosen, lineBreak) => {
    const before = chosen.map((line) => line + lineBreak).join("");
    const added = addOutcomes(before, OUTCOMES);
    expect(readOutcomes(added)).toEqual(expect.arrayContaining(OUTCOMES));
    expect(addOutcomes(added, OUTCOMES)).toBe(added);
    const listWords = (text) => text.split(lineBreak).filter((line) => !/^(## (Outcomes|Dependencies))?$/.test(line));
    expect(listWords(removeOutcomes(added, OUTCOMES))).toEqual(listWords(before));
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...lines), { minLength: 1 }), fc.constantFrom("\n", "\r\n"), keeps), {
    seed: 3,
  });
});
