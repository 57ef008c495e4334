// What a design brings about in the plan and the contracts.
import { expect, test } from "vitest";
import { createLibrary, FOLDER, TESTS } from "./seed-library.js";

const ARCHITECTURE = `${FOLDER}/02-architecture.md`;
const CONTRACTS = `${FOLDER}/03-contracts.md`;

function redesign(sections) {
  const library = createLibrary();
  library.replace(ARCHITECTURE, /## Data Model.*(?=## Risks)/s, `${sections}\n\n`);
  return library;
}

test("marks reach the contracts, and what is removed or unchanged gets no test case", async () => {
  const library = redesign(
    "## API\n\n### `GET /packets` (removed)\n\n**Response 200**\n\n### `GET /shelf` (unchanged)\n\n**Response 200**\n\n### `POST /packets` (modified)\n\n- ~~409 `variety_taken`~~\n- 422 `too_old`\n- 5xx `offline`",
  );
  const { layersInScope, testCases, notices } = await library.lead("plan");
  expect(layersInScope).toEqual(["tests", "backend"]);
  expect(testCases.map(({ name }) => name)).toEqual(["AC-1", "POST /packets 422 too_old"]);
  expect(notices).toContainEqual(expect.stringContaining("nothing checks that the client follows"));
  expect(library.read("03-contracts.md")).toMatch(
    /`GET \/packets` \(removed\).*\(unchanged\).*variety_taken \| removed \|/s,
  );

  library.replace(CONTRACTS, " (removed)", "");
  expect((await library.lead("plan")).risks[0].description).toMatch(
    /GET \/packets: Architect says this endpoint, removed/,
  );
});

test("the architect's answers, envelope, migration notes and targets, and the ledger, reach the contracts", async () => {
  const library = createLibrary({
    [`${FOLDER}/ledger/decisions.md`]:
      "| ID | Decision | Phase | Supersedes |\n|-|-|-|-|\n| D1 | Use paper | pm | — |\n| D2 | Use foil | architect | D1 |\n",
  });
  const sections = {
    "Pre-Contract Resolution": "### Ownership\n\nOnly the librarian.",
    "Error Envelope": "Always `{ error, trace }`.",
    "Migration Safety": "No lock is held.",
    "Performance Targets": "- p95 under 80 ms",
  };
  for (const [title, text] of Object.entries(sections))
    library.replace(ARCHITECTURE, "## Risks", `## ${title}\n\n${text}\n\n$&`);
  library.addConstraint("| C5 | A packet is kept for 2 years | OTHER | pm | ♻ modified | architect | now 3 years |");
  await library.lead("plan");
  const contracts = library.read("03-contracts.md");
  for (const words of [
    "Ownership: Only the librarian.",
    "Always `{ error, trace }`.",
    "No lock is held.",
    "p95 under 80 ms",
    "D2: Use foil",
    "now 3 years",
  ])
    expect(contracts).toContain(words);
  expect(contracts).not.toContain("Use paper");
  await library.expectValidFiles();
});

test("contracts that exist bring their own cases, and a label before an arrow is no error code", async () => {
  const library = createLibrary();
  await library.lead("plan");
  library.replace(
    CONTRACTS,
    "### Error cases\n\n",
    "$&- Two people shelve at once → one packet\n- A twin → 409 variety_taken\n",
  );
  library.replace(CONTRACTS, "### Error handling\n\n", "$&- `double_entry` → 409 with `{ error: 'variety_taken' }`\n");
  const { testCases, risks } = await library.lead("plan");
  expect(testCases.filter(({ type }) => type === "contract")).toMatchObject([
    { name: "TC-1", intent: expect.stringContaining("at once") },
  ]);
  expect(risks).toEqual([]);
});

test("a feature without HTTP is proven by its function and its criterion, once the backend has changed", async () => {
  const library = redesign("## API Contracts\n\n### `addPacket(variety)`\n\n### Event `packet.shelved`");
  expect((await library.lead("plan")).layersInScope).toEqual(["tests", "backend"]);
  library.touch(TESTS);
  expect(await library.lead("verify")).toMatchObject({
    verdict: "human",
    needsHuman: [{ description: expect.stringContaining("none has changed") }],
  });

  library.replace("src/shelf.js", /variety/g, "kind");
  expect((await library.lead("verify")).mismatches).toMatchObject([
    { field: "addPacket parameters", file: "src/shelf.js" },
  ]);
  library.replace("src/shelf.js", /kind/g, "variety");
  library.touch("src/shelf.js");
  const { verdict, unchecked } = await library.lead("verify");
  expect([verdict, unchecked.map(({ field }) => field)]).toEqual(["pass", expect.arrayContaining(["packet.shelved"])]);
});
