import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gatewright } from "../support/cli.js";
import { CONFIG, createLibrary, FEATURE, FOLDER, planLibrary, rowOf } from "./seed-library.js";

const ARCHITECTURE = `${FOLDER}/02-architecture.md`;
const CONTRACTS = `${FOLDER}/03-contracts.md`;
const PLAN = "03-implementation-plan.md";

const dispose = (library, id, answer) =>
  library.replace(`${FOLDER}/${PLAN}`, new RegExp(`(^\\| ${id} .*\\|)[^|]*\\|$`, "m"), `$1 ${answer} |`);

/** Contracts that differ from the architecture in a status (R1) and in a column's constraint (R2). */
async function planWithDivergences() {
  const library = await planLibrary();
  library.replace(CONTRACTS, /^\| 409/m, "| 422");
  library.replace(CONTRACTS, "NOT NULL", "unique");
  return { library, plan: await library.lead("plan") };
}

test("plan writes the four contracts and a plan that waits for approval", async () => {
  const library = createLibrary();
  const plan = await library.lead("plan");
  expect(plan).toMatchObject({
    status: "pending_approval",
    layersInScope: ["tests", "backend", "database"],
    risks: [],
  });
  expect(plan.testCases.map(({ name }) => name)).toEqual([
    "AC-1",
    "POST /packets 201",
    "POST /packets 409 variety_taken",
    "GET /packets 200",
  ]);

  const contracts = library.read("03-contracts.md");
  expect(contracts).toMatch(
    /TEST CONTRACT.*title.*API CONTRACT.*C1: .*DATABASE CONTRACT.*C3 \(deferred\).*PATTERN CONTRACT.*C2: .*File Ownership Overrides/s,
  );
  expect(contracts).toMatch(/Coverage target:\*\* none/);
  expect(contracts).not.toContain("C4");
  expect(library.read(PLAN)).toMatch(
    /generator: gatewright.*## Summary.*## Files by Layer.*src\/\*\*.*## Test Cases.*## Risks/s,
  );
  expect(library.read(PLAN)).not.toContain("web/**");
  await library.expectValidFiles();
});

test("unchanged tables leave the database out, and a flag brings the frontend in", async () => {
  const library = createLibrary();
  library.replace(ARCHITECTURE, "### `packets` (new)", "### `packets` (unchanged)");
  expect((await library.lead("plan", "--frontend")).layersInScope).toEqual(["tests", "backend", "frontend"]);
  expect(library.read("03-contracts.md")).toContain("### `packets` (unchanged)");
});

test("an open checklist item is a risk, rated by its kind", async () => {
  const library = createLibrary();
  library.replace(ARCHITECTURE, "A duplicate variety is refused.", "");
  library.replace(ARCHITECTURE, "GET /packets", "DELETE /packets/{id}");
  library.replace(ARCHITECTURE, "| variety |", "| status |");
  const { risks } = await library.lead("plan");
  expect(risks.map(({ description, impact }) => [description.split(" is left")[0], impact])).toEqual([
    ["Entity lifecycle", "low"],
    ["Ownership", "medium"],
    ["Idempotency", "medium"],
    ["Delete behaviour", "medium"],
  ]);
  expect(library.read(PLAN)).toMatch(/critical: 0, high: 0, medium: 3, low: 1/);
  await library.expectValidFiles();
});

test("existing contracts are kept, and each divergence is a risk", async () => {
  const { library, plan } = await planWithDivergences();
  expect(plan.risks).toMatchObject([
    { id: "R1", impact: "high", description: expect.stringMatching(/^Contract divergence, API CONTRACT .*409.*422/) },
    {
      id: "R2",
      impact: "medium",
      description: expect.stringMatching(/^Contract divergence, DATABASE CONTRACT packets.variety/),
    },
  ]);
  expect(library.read("03-contracts.md")).toContain("| 422");
  expect(library.read(PLAN)).toMatch(/Needs your attention:\*\* R1 /);
  await library.expectValidFiles();
});

test("an error code or an endpoint that only the contracts' prose knows is a divergence too", async () => {
  const library = await planLibrary();
  library.replace(CONTRACTS, /^- `?variety_taken.*/m, "$&\n- shelf_full → 507");
  library.replace(CONTRACTS, /^- `?GET \/packets.*/m, "$&\n- DELETE /packets → 204");
  const { risks } = await library.lead("plan");
  expect(risks.map(({ description }) => description.split(":")[0])).toEqual([
    "Contract divergence, PATTERN CONTRACT shelf_full",
    "Contract divergence, TEST CONTRACT DELETE /packets",
  ]);
});

test("verify and scope wait for the plan gate, and then apply it once", async () => {
  const { library } = await planWithDivergences();
  expect(await library.lead("scope")).toMatchObject({ exitCode: 4, code: "plan-gate-open" });
  dispose(library, "R1", "Mitigate now");
  dispose(library, "R2", "Escalate");
  expect(await library.lead("verify")).toMatchObject({
    exitCode: 4,
    message: expect.stringContaining("R2 is escalated"),
  });
  expect(await library.lead("plan")).toMatchObject({ exitCode: 2, hint: expect.stringContaining("--force") });

  dispose(library, "R2", "Accept");
  await library.lead("verify");
  const { mismatches } = await library.lead("verify");
  expect(mismatches.map(({ layer }) => layer)).toEqual(["database"]);
  expect(library.read("03-contracts.md")).not.toContain("422");
  expect(library.read("ledger/decisions.md").match(/Plan risk R1/g)).toHaveLength(1);
  expect(await library.lead("plan", "--force")).toMatchObject({ exitCode: 0, risks: [{ id: "R1", impact: "medium" }] });
});

test("a resolution in a person's own words goes back to a person", async () => {
  const { library } = await planWithDivergences();
  library.replace(`${FOLDER}/${PLAN}`, /Follow the architect on POST[^|]*/, "Use 400 for both ");
  dispose(library, "R1", "Mitigate now");
  dispose(library, "R2", "Mitigate now");
  expect(await library.lead("verify")).toMatchObject({
    verdict: "human",
    needsHuman: [{ id: "H1", field: "plan risk R1" }],
  });
  library.replace(CONTRACTS, /^\| 422/m, "| 409");
  expect(await library.lead("verify", "--decision", "H1: fixed by hand")).toMatchObject({ verdict: "pass" });
});

test("a deferred divergence shows in the final report and in the ledger", async () => {
  const library = await planLibrary();
  library.replace(ARCHITECTURE, "NOT NULL", "NOT NULL, unique");
  await library.lead("plan");
  dispose(library, "R1", "Defer");
  expect(await library.lead("close")).toMatchObject({ verdict: "pass" });
  expect(library.read("03-implementation.md")).toContain("contract divergence R1, deferred");
  expect(rowOf(library.read("ledger/decisions.md"), "D2")).toContain("Plan risk R1, deferred");
});

test("a path cannot have two owners", async () => {
  const library = createLibrary({ "gatewright.yaml": CONFIG.replace("web/**", "src") });
  expect(await library.lead("plan")).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining("both backend and frontend"),
  });
});

test("a broken architecture is named with its line, and nothing is written", async () => {
  const library = createLibrary();
  library.replace(ARCHITECTURE, "| variety | text |", "| variety | text | a | b |");
  expect(await library.lead("plan")).toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(/02-architecture.md:24/),
  });
  expect(library.has("03-contracts.md")).toBe(false);
});

test("a skeleton is no architecture, and a table given twice is refused", async () => {
  const library = createLibrary();
  library.replace(ARCHITECTURE, /### `packets`.*?(?=## API)/s, "$&$&");
  expect(await library.lead("plan")).toMatchObject({ exitCode: 2, message: expect.stringContaining("duplicate-id") });
  library.write({ [ARCHITECTURE]: (await gatewright(library.root, ["artifacts", "new", "architecture"])).stdout });
  expect(await library.lead("plan")).toMatchObject({ exitCode: 2, message: expect.stringContaining("skeleton") });
});

test("integrations become cases, rules go to their group, and a criterion for a person gets no case", async () => {
  const library = createLibrary();
  const sections = `## Integration Points

| System | How to integrate |
|---|---|
| printer | post each label |

## Error Codes & Handling

- Retry the printer twice
- Log each refusal

`;
  library.replace(ARCHITECTURE, "## Risks", `${sections}## Risks`);
  library.addConstraint("| C5 | AC-1 is tried by hand | VERIFICATION | pm | 🔴 open | pm | — |");
  const names = (await library.lead("plan")).testCases.map(({ name }) => name);
  expect([names.includes("AC-1"), names.at(-1)]).toEqual([false, "Integration printer"]);
  expect(library.read("03-contracts.md")).toMatch(
    /C5: AC-1.*API CONTRACT.*### Logging\s+- Log each refusal\s+### Retry logic\s+- Retry the printer twice/s,
  );
});

test("a dry run leaves no trace, and no editor opens without a terminal", async () => {
  const library = createLibrary();
  const before = library.files();
  expect(await library.lead("plan", "--dry-run")).toMatchObject({ exitCode: 0, dryRun: true });
  expect(library.files()).toEqual(before);
  expect(library.has(".gatewright")).toBe(false);

  const env = { KAIROS_EDITOR: "touch opened" };
  expect((await gatewright(library.root, ["lead", "plan", FEATURE], { env })).stdout).toContain(
    `lead verify ${FEATURE}`,
  );
  expect(existsSync(join(library.root, "opened"))).toBe(false);
});
