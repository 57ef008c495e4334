import { expect, onTestFinished, test, vi } from "vitest";
import { createPlay, FOLDER, pick, reports } from "../test-support/play.js";

const CONSTRAINTS = `# Constraints

| ID | Constraint | Category | Source | Status | Updated by | Note |
|---|---|---|---|---|---|---|
| C1 | Only members shelve | OTHER | pm | 🔴 open | human | MUST — from 01 R1 |
| C2 | Labels are printed | OTHER | pm | 🔴 open | pm | — |
`;

function propose(status) {
  const constraints = ["C1", "C2"].map((row) => ({ row, status, note: "it is so" }));
  const pm = [reports.requirements({ ledgerUpdate: { constraints } }), reports.requirements()];
  return createPlay({ issue: pick("pm"), files: { [`${FOLDER}/ledger/constraints.md`]: CONSTRAINTS }, agents: { pm } });
}

test.each([
  ["resolved", ["approve"], "resolved"],
  ["modified", ["keep: C1", "approve"], "open"],
  ["dropped", ["request-changes: leave it", "approve"], "open"],
])("a person's constraint that an agent marks %s waits for the gate: %j", async (status, answers, outcome) => {
  const play = propose(status);
  const { id, text } = await play.go();
  expect(id).toBe("requirements");
  expect(text).toContain(`C1 (Only members shelve): pm-agent wants it ${status}`);
  expect(text).toContain(`C2 was open, and is ${status}`);
  expect(play.ledger().constraints[0].status).toBe("open");
  expect(await play.go(answers.map((answer) => `requirements=${answer}`))).toMatchObject({ complete: true });
  expect(play.ledger().constraints[0]).toMatchObject({
    status: outcome,
    note: expect.stringMatching(/^MUST — from 01/),
  });
});

test("a proposal that a person takes out of the artifact at the gate is not applied", async () => {
  const play = propose("resolved");
  await play.go();
  play.write({ [`${FOLDER}/01-requirements.md`]: reports.requirements() });
  expect(await play.go(["requirements=approve"])).toMatchObject({ complete: true });
  expect(play.ledger().constraints[0].status).toBe("open");
});

test("a constraint under a person's own name is theirs too, and an agent's note on it is signed", async () => {
  const constraints = [
    { row: "C1", status: "open", note: "guests may too" },
    { row: "C2", status: "dropped" },
  ];
  const play = createPlay({
    issue: pick("pm"),
    files: { [`${FOLDER}/ledger/constraints.md`]: CONSTRAINTS.replace("pm | 🔴 open | pm", "Ada | 🔴 open | Ada") },
    agents: { pm: reports.requirements({ ledgerUpdate: { constraints } }) },
  });
  expect((await play.go()).text).toContain("C2 (Labels are printed): pm-agent wants it dropped");
  expect(play.ledger().constraints).toMatchObject([
    { updatedBy: "human", note: "MUST — from 01 R1; pm-agent: guests may too" },
    { status: "open" },
  ]);
});

test("an open question of the ledger is shown, and answered, at a gate", async () => {
  const questions = ["Who shelves?", "How many?"].map((text) => ({ row: "new", text }));
  const play = createPlay({ issue: pick("pm"), agents: { pm: reports.requirements({ ledgerUpdate: { questions } }) } });
  expect((await play.go(["requirements=answer: members"])).text).toMatch(/Q2: How many\?[\s\S]*Not recorded/);
  await play.go(["requirements=answer: q2: fifty", "requirements=answer: members"]);
  expect(play.ledger()).toMatchObject({
    constraints: [],
    questions: [
      { status: "answered", answer: "members" },
      { status: "answered", answer: "fifty", answeredBy: "human" },
    ],
  });
});

test.each(["answer", "resolve"])("`%s` on the impact assessment's question makes no constraint", async (option) => {
  const openQuestions = [{ id: "Q1", description: "Who shelves?", why: "rights" }];
  const play = createPlay({ agents: { "impact-assessment": reports.impact({ ...reports.SMALL, openQuestions }) } });
  expect(await play.go()).toMatchObject({ id: "00b/Q1", recommended: "answer" });
  await play.go([`00b/Q1=${option}: members`]);
  expect(play.ledger()).toMatchObject({
    constraints: [],
    questions: [{ text: "Who shelves?", status: "answered", answer: "members" }],
  });
});

test("a secret that an agent quotes reaches neither its report nor the ledger", async () => {
  vi.stubEnv("SHELF_API_TOKEN", "kale-8841-sprouts");
  onTestFinished(() => vi.unstubAllEnvs());
  const decisions = [{ row: "new", text: "Call it with kale-8841-sprouts" }];
  const play = createPlay({ issue: pick("pm"), agents: { pm: reports.requirements({ ledgerUpdate: { decisions } }) } });
  await play.go();
  for (const file of ["01-requirements.md", "ledger/decisions.md"])
    expect(play.read(file)).toMatch(/Call it with (?!kale)/);
});
