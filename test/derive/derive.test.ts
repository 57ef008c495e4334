import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { commitAll, createFolder, createRepo, git, readFile, writeFiles } from "../support/project.js";

const NAME = "issue-7_rooms";
const FEATURE = `.kairos/${NAME}`;
const COUNTS = "risk_counts: { critical: 0, high: 0, medium: 0, low: 0 }";
const IMPACT = `---
phase: impact-assessment
size: M
effort: medium
${COUNTS}
domains: [backend, db]
test_suite: yes
contract_change: no
change_kind: code
---
`;
const ARCHITECTURE = `---
phase: architect
status: ready
promptable: yes
${COUNTS}
domains: [backend, db]
test_first: yes
contract_change: no
behaviour_delta: no
threat_rows: 0
---
`;
const IMPLEMENTATION = `---
phase: implementer
status: complete
wave: 1
total_waves: 1
next_wave: null
iteration_mode: { active: false, iteration: 0 }
---

## Files Written

| Path | Kind | Lines | Pass |
|---|---|---|---|
| \`migrations/002_rooms.sql\` | code | 9 | P1 |
| \`checks/rooms.js\` | test | 30 | P1 |
`;
const ISSUE = "# Rooms\n\nThey get double booked.\n\n## KAIROS Pipeline\n\nAuto-fix: 2\n";

const createProject = (files = {}, others = {}) =>
  createFolder({
    "issue.md": ISSUE,
    ...others,
    ...Object.fromEntries(
      Object.entries({ "00b-impact.md": IMPACT, ...files }).map(([name, text]) => [`${FEATURE}/${name}`, text]),
    ),
  });
const derive = async (root, ...args) => (await gatewrightJson(root, ["derive", ...args])).json;
const listRunning = ({ agents }) => agents.filter(({ area, state }) => area && state === "run").map(({ name }) => name);
const listQuestions = ({ questions }) => questions.map(({ id }) => id);
const writeConstraint = (category, status) =>
  "# Constraints\n\n| ID | Constraint | Category | Source | Status | Updated by | Note |\n|-|-|-|-|-|-|-|\n" +
  `| C1 | Hide who booked | ${category} | pm | ${status} | pm | — |\n`;

describe("derive on a feature folder", () => {
  it("follows the files from gate to gate", async () => {
    const root = createProject();
    const next = () => derive(root, NAME, "--issue", "issue.md");
    expect(await next()).toMatchObject({
      gate: "start",
      size: "M",
      autoFix: 2,
      implementer: null,
      questions: [],
      notices: [],
    });

    writeFiles(root, { [`${FEATURE}/02-architecture.md`]: ARCHITECTURE });
    expect(await next()).toMatchObject({ gate: "plan", implementer: "implementer-tdd-agent", layeredOffered: true });

    writeFiles(root, { [`${FEATURE}/03-implementation.md`]: IMPLEMENTATION });
    expect(listRunning(await next()).slice(3)).toEqual(["code-reviewer-agent", "test-verifier-agent"]);
    expect(listRunning(await derive(root, NAME, "--gate", "review"))).toContain("release-planner-agent");
  });

  it("doubts an architecture's facts for a fault in its frontmatter, and for none below", async () => {
    const read = (text) => derive(createProject({ "02-architecture.md": text }), NAME);
    expect(await read(`${ARCHITECTURE}\n## Risks\n\n\`\`\`\nnever closed\n`)).toEqual(await read(ARCHITECTURE));
    expect((await read(ARCHITECTURE.replace("test_first: yes", "test_first: perhaps"))).notices).toEqual([
      expect.stringMatching(/^02-architecture\.md:7: test_first .*perhaps/),
    ]);
  });

  it("prints a table that ends with the next command, or a picture", async () => {
    const root = createProject();
    const { stdout } = await gatewright(root, ["derive", NAME]);
    expect(stdout).toMatch(/^architect-agent +run +Effort is medium, .*touches db \(00b-impact\.md\)/m);
    expect(stdout).toMatch(/Next: gatewright .*\n$/);
    const picture = (await gatewright(root, ["derive", NAME, "--format", "mermaid"])).stdout;
    expect(picture).toMatch(/^```mermaid\nflowchart TD\n.*pm_agent\["pm"\]:::run --> architect_agent/);
  });

  it("reads files with a BOM and CRLF as it reads clean ones", async () => {
    const spoil = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const spoilt = createProject({ "00b-impact.md": spoil(IMPACT) }, { "issue.md": spoil(ISSUE) });
    const args = [NAME, "--issue", "issue.md"];
    expect(await derive(spoilt, ...args)).toEqual(await derive(createProject(), ...args));
  });

  it.each([
    ["🔴 open", true],
    ["❌ dropped", false],
  ])("a PRIVACY constraint that is %s starts the security review: %s", async (status, runs) => {
    const root = createProject({
      "02-architecture.md": ARCHITECTURE,
      "03-implementation.md": IMPLEMENTATION,
      "ledger/constraints.md": writeConstraint("PRIVACY", status),
    });
    expect(listRunning(await derive(root, NAME)).includes("security-reviewer-agent")).toBe(runs);
  });

  it("plans QA for a criterion that went to a person, and asks about manual QA once for the project", async () => {
    const verification =
      "---\nphase: test-verify\n---\n\n## Acceptance Criteria Mapping\n\n| AC | Tests | Gap |\n|-|-|-|\n" +
      "| AC-1 | books a room | — |\n| AC-2 | manual — C1 → 5b | — |\n";
    const root = createProject({ "03-implementation.md": IMPLEMENTATION, "05-test-verification.md": verification });
    expect(listQuestions(await derive(root, NAME))).toContain("manual-qa");
    await derive(root, NAME, "--reply", "manual-qa yes");
    expect(readFile(root, ".kairos/.manual-qa")).toBe("yes\n");
    const pipeline = await derive(root, NAME);
    expect(listQuestions(pipeline)).not.toContain("manual-qa");
    expect(pipeline.agents.find(({ name }) => name === "qa-plan-agent").reason).toContain(
      "AC-2 must be checked by hand",
    );
  });

  it.each([
    ["impact-failed", ""],
    ["impact-failed", IMPACT.replace("effort: medium", "effort: [")],
    ["unknown-fact", IMPACT.replace("domains: [backend, db]\n", "")],
    [
      "unknown-fact",
      `${IMPACT}\n## Pipeline Facts\n\n| Fact | Value | Evidence |\n|-|-|-|\n| change_kind | unknown | — |\n`,
    ],
    [
      "escalation",
      `${IMPACT}\n## Risks\n\n| ID | Description | Impact | Mitigation/Fix | Disposition |\n|-|-|-|-|-|\n| R1 | a | high | b | Escalate |\n`,
    ],
  ])("asks %s about a doubtful assessment (%#)", async (id, impact) => {
    const pipeline = await derive(createProject({ "00b-impact.md": impact }), NAME, "--issue", "issue.md");
    expect(listQuestions(pipeline)).toContain(id);
  });

  it("points to an earlier analysis, and goes on without one that is not here", async () => {
    const root = createProject({}, { ".kairos/feature_design/01-requirements.md": "# Requirements\n" });
    const ask = (folder) => derive(root, NAME, "--prompt", `## KAIROS Pipeline\nAnalysis: ${folder}`);
    const found = await ask("feature_design");
    expect(found.analysis.paths).toEqual([".kairos/feature_design/01-requirements.md"]);
    expect(listRunning(found)).toContain("pm-agent");
    for (const folder of ["feature_gone", NAME, "..", "../x"]) {
      expect(await ask(folder)).toMatchObject({ analysis: null, notices: [expect.stringContaining(folder)] });
    }
  });
});

describe("replies with a feature", () => {
  it("are saved in run.md and hold for later calls, except in a dry run", async () => {
    const root = createProject();
    await derive(root, NAME, "--reply", "skip architect", "--dry-run");
    expect(existsSync(join(root, FEATURE, "ledger"))).toBe(false);
    await derive(root, NAME, "--reply", "skip pm, size XL");
    await derive(root, NAME, "--reply", "auto-fix 0", "--reply", "skip delivery");
    expect(await derive(root, NAME)).toMatchObject({
      effort: "significant_rework",
      autoFix: 0,
      areas: ["analysis", "development", "review"],
      corrections: { size: "XL", autoFix: 0, skip: ["pm-agent"] },
    });
    expect((await gatewright(root, ["artifacts", "validate", `${FEATURE}/ledger/run.md`])).exitCode).toBe(0);
  });

  it("all survive when given at the same time, and keep the rest of the file", async () => {
    const run = "---\nrun: 2 # the second\nrun_status: in_progress\nderivation: on\n---\n\n# Run Settings\n\nA note.\n";
    const root = createProject({ "ledger/run.md": run });
    const names = ["qa-plan-agent", "documentation-agent", "test-verifier-agent"];
    await Promise.all(names.map((name) => derive(root, NAME, "--reply", `add ${name}`)));
    expect((await derive(root, NAME)).overrides.add.sort()).toEqual(names.sort());
    expect(readFile(root, `${FEATURE}/ledger/run.md`)).toMatch(/^---\nrun: 2 # the second\n.*A note\.\n$/s);
  });

  it("leave a finished run alone, and offer its remaining areas", async () => {
    const run = "---\nrun_status: complete\nareas: [analysis]\n---\n\n# Run Settings\n";
    const root = createProject({ "ledger/run.md": run });
    expect(listQuestions(await derive(root, NAME))).toEqual(["remaining-areas"]);
    expect((await derive(root, NAME, "--reply", "remaining areas")).areas).toEqual([
      "development",
      "review",
      "delivery",
    ]);
    expect(readFile(root, `${FEATURE}/ledger/run.md`)).toBe(run);
  });
});

describe("facts from the repository", () => {
  function createBranch() {
    const root = createRepo({ "src/a.js": "", "gatewright.yaml": "derive:\n  paths:\n    auth: [src/iam/**]\n" });
    git(root, "switch", "--quiet", "--create", "work");
    return root;
  }

  it("finalizes a branch from its diff against the default branch", async () => {
    const root = createBranch();
    expect(listQuestions(await derive(root, "--prompt", "wrap up"))).toEqual(["nothing-to-run"]);
    writeFiles(root, { "src/iam/keys.js": "" });
    commitAll(root, "Add keys");
    git(root, "switch", "--quiet", "main");
    writeFiles(root, { "src/a.test.js": "on main, so no part of the change" });
    commitAll(root, "Add a test");
    git(root, "switch", "--quiet", "work");
    expect(listRunning(await derive(root, "--prompt", "wrap up"))).toEqual([
      "code-reviewer-agent",
      "security-reviewer-agent",
    ]);
  });

  it("sizes the diff, and pipes the size on", async () => {
    const root = createBranch();
    expect((await gatewrightJson(root, ["derive", "size"])).json.code).toBe("empty-diff");
    writeFiles(root, { "src/a.js": "edited", "src/b.js": "new", ".kairos/note.md": "" });
    expect(await derive(root, "size")).toMatchObject({ size: "S", footprint: { files: 2 } });
    writeFiles(root, { "src/iam/keys.js": "" });
    const { stdout } = await gatewrightJson(root, ["derive", "size", "--auth-redesign"]);
    const { json } = await gatewrightJson(root, ["derive", "--facts", "-"], { input: stdout });
    expect(json).toMatchObject({ size: "XL", effort: "significant_rework" });
  });

  it("looks for a test suite when nobody has reported one", async () => {
    const facts = { "facts.json": '{"effort": "medium", "domains": [], "contract_change": "no"}' };
    const find = async (files) =>
      (await derive(createFolder({ ...facts, ...files }), "--facts", "facts.json")).implementer;
    expect([await find({}), await find({ "a.test.js": "" })]).toEqual([
      "implementer-coder-agent",
      "implementer-tdd-agent",
    ]);
  });
});

describe("pipes", () => {
  it.each([
    ["00b-impact.md", { gate: "start", size: "M" }],
    ["02-architecture.md", { gate: "plan", layeredOffered: true }],
  ])("takes the facts of a parsed %s", async (file, expected) => {
    const root = createProject({ "02-architecture.md": ARCHITECTURE }, { "a.test.js": "" });
    const { stdout } = await gatewrightJson(root, ["artifacts", "parse", `${FEATURE}/${file}`]);
    expect((await gatewrightJson(root, ["derive", "--facts", "-"], { input: stdout })).json).toMatchObject(expected);
  });

  it.each([
    [["--facts", "-"], '{"kind": "error", "message": "It broke upstream."}', "It broke upstream."],
    [["save", "-"], '{"kind": "error", "message": "It broke upstream."}', "It broke upstream."],
    [["label", "-"], '{"kind": "error", "message": "It broke upstream."}', "It broke upstream."],
    [["--facts", "-"], '{"domain": ["db"]}', '"domain"'],
    [["--facts", "-"], '{"testSuite": "maybe"}', "testSuite"],
    [["save", "-"], '{"kind": "size"}', "pipeline"],
  ])("derive %j refuses %s", async (args, input, message) => {
    const { exitCode, json } = await gatewrightJson(createFolder(), ["derive", ...args], { input });
    expect([exitCode, json.message]).toEqual([2, expect.stringContaining(message)]);
  });

  it("follows a section that was edited as JSON", async () => {
    const root = createProject();
    const { json } = await gatewrightJson(root, ["artifacts", "parse", "issue.md"]);
    json.data.pipeline.skip = ["pm-agent"];
    await gatewright(root, ["artifacts", "write", "issue.md"], { input: JSON.stringify(json) });
    expect(readFile(root, "issue.md")).toBe(`${ISSUE}Skip: pm-agent\n`);
    expect((await derive(root, NAME, "--issue", "issue.md")).overrides.skip).toEqual(["pm-agent"]);
  });

  it("saves a correction to the issue's file, after which there is nothing to save", async () => {
    const root = createProject();
    const { stdout } = await gatewrightJson(root, ["derive", NAME, "--issue", "issue.md", "--reply", "skip pm"]);
    expect((await gatewrightJson(root, ["derive", "save", "-"], { input: stdout })).json.status).toBe("saved");
    expect(readFile(root, "issue.md")).toBe(`${ISSUE}Skip: pm-agent\n`);
    expect((await derive(root, "save", NAME, "--issue", "issue.md")).status).toBe("unchanged");
  });
});
