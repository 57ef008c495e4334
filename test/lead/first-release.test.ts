// first-release.json holds the files that version 0.1.0 wrote when a person accepted these four drifts.
import { expect, test } from "vitest";
import STORED from "./first-release.json" with { type: "json" };
import { createLibrary, FOLDER, MIGRATION } from "./seed-library.js";

function openStored() {
  const library = createLibrary();
  library.write(Object.fromEntries(Object.entries(STORED).map(([name, text]) => [`${FOLDER}/${name}`, text])));
  library.replace(MIGRATION, "variety text NOT NULL", "variety blob");
  library.replace("src/app.js", "variety_taken", "taken");
  library.replace("src/app.js", "app.get", "app.put");
  return library;
}

test("a folder of 0.1.0 goes on with its gaps accepted, its ids, and no copies", async () => {
  const library = openStored();
  const closed = await library.lead("close");
  expect(closed).toMatchObject({ verdict: "pass", acceptedGaps: { length: 4 } });
  expect(closed.notices.join()).not.toContain(".bak");
  expect(library.read("ledger/decisions.md")).toContain(STORED["ledger/decisions.md"].trimEnd());
});

test("without the journal they hold too, and only for the values that were accepted", async () => {
  const library = openStored();
  library.forgetJournal();
  library.replace(MIGRATION, "blob", "real");
  library.replace("src/app.js", '"taken"', '"in_use"');
  expect((await library.lead("verify")).mismatches).toMatchObject([
    { id: "X5", field: "packets.variety type" },
    { id: "X6", field: "POST /packets 409 variety_taken" },
  ]);
});

test("an exit code that it accepted holds until the code changes", async () => {
  const library = openStored();
  library.replace("gatewright.yaml", /command: .*\n {2}junit: .*/, "command: exit 1");
  const [{ id }] = (await library.lead("verify")).needsHuman;
  const row = `| D5 | Accepted gap: project, test run | implementer-lead | ${id}, accepted by a person: expected exit code 0; found exit code 1 | — | — |\n`;
  library.replace(`${FOLDER}/ledger/decisions.md`, /$/, row);
  expect((await library.lead("verify")).verdict).toBe("pass");
  library.touch("src/shelf.js");
  expect((await library.lead("verify")).verdict).toBe("human");
  expect((await library.lead("verify")).verdict).toBe("human");
});
