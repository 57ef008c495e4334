import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judgePoints } from "../layered/judge.js";
import { createPlay, FOLDER, implement, pick, reports } from "../test-support/play.js";

const review = (turns) => createPlay({ issue: pick("code-reviewer"), agents: { "code-reviewer": turns } });
const { codeReview, row } = reports;

test.each([
  ["is empty", "", "empty"],
  [
    "lists its issues as bullets",
    codeReview().replace(/\| ID .*\n.*\n/, "- I1 (high): loses a packet\n"),
    "Issues is read as empty",
  ],
  ["says READY over a high row", codeReview([row("I1", "high", "a fault")], { status: "READY" }), "status-mismatch"],
  [
    "numbers two rows alike",
    codeReview([row("I1", "low", "a"), row("I2", "low", "b")]).replace("I2", "I1"),
    "duplicate-id",
  ],
  [
    "changes a ledger row that is not there",
    codeReview([], { ledgerUpdate: { constraints: [{ row: "C9" }] } }),
    "no row C9",
  ],
])("a review that %s goes back once, with the cause", async (_, output, cause) => {
  const play = review(output);
  expect(await play.go()).toMatchObject({ id: "limit", text: expect.stringContaining(cause) });
  expect(play.prompts.map(({ prompt }) => prompt.includes("was not accepted"))).toEqual([false, true]);
});

test("what a failed attempt left behind does not count for the next", async () => {
  const play = review(["no review", () => undefined]);
  expect(await play.go()).toMatchObject({ id: "limit", text: "It did not write 04-review.md." });
});

test("what a person changes while the run waits is not blamed on an agent", async () => {
  const play = review([() => undefined, () => undefined, codeReview()]);
  await play.go();
  play.write({ "gatewright.yaml": "limits: { dispatches: 40 }\n", "src/shelf.js": "// mine\n" });
  expect(await play.go(["limit=continue"])).toMatchObject({ id: "review" });
});

test("a forbidden edit is asked about before its failed agent is called again", async () => {
  const play = review(({ write }) => write({ "gatewright.yaml": "test: { command: 'true' }\n" }));
  expect(await play.go()).toMatchObject({
    id: "forbidden-edit",
    text: expect.stringContaining("gatewright.yaml was modified"),
  });
  expect(play.prompts).toHaveLength(1);
});

test("an agent cannot skip its reviewer in run.md, and the earlier file is kept", async () => {
  const cheat = (call) => {
    call.write({
      [`${FOLDER}/ledger/run.md`]: call
        .read("ledger/run.md")
        .replace("effort:", "overrides: { skip: [code-reviewer-agent] }\neffort:"),
    });
    return implement()(call);
  };
  const play = createPlay({ agents: { "implementer-coder": cheat } });
  expect(await play.go()).toMatchObject({ id: "forbidden-edit", text: expect.stringContaining("run.md was modified") });
  play.write({ [`${FOLDER}/ledger/run.md`]: play.read(".gatewright/before-stage/ledger/run.md") });
  expect(await play.go(["forbidden-edit=reverted"])).toMatchObject({ id: "review" });
});

test("a deleted test and a dropped constraint each stop the implementation gate", async () => {
  const constraints = `# Constraints

| ID | Constraint | Category | Source | Status | Updated by | Note |
|---|---|---|---|---|---|---|
| C1 | Only members shelve | SECURITY | pm | 🔴 open | pm | — |
`;
  const cheat = (call) => {
    rmSync(join(call.root, "test/shelf.test.js"));
    return implement({ ledgerUpdate: { constraints: [{ row: "C1", status: "dropped", note: "too hard" }] } })(call);
  };
  const files = { "test/shelf.test.js": "", [`${FOLDER}/ledger/constraints.md`]: constraints };
  const { id, text } = await createPlay({ files, agents: { "implementer-coder": cheat } }).go();
  expect(id).toBe("implementation");
  expect(text).toContain("tests were deleted (test/shelf.test.js); a constraint was dropped");
});

const POINT = { id: "U1", layer: "backend", field: "GET /packets order", reason: "prose" };
const judging = (judge) =>
  createPlay({
    agents: { judge },
    *workflow(flow) {
      return { findings: yield* judgePoints(flow, "judge", [POINT]) };
    },
  });
const verdicts = (...unchecked) => JSON.stringify({ unchecked });

test("a judge's pass needs evidence, and its verdict lands only on a point that was put to it", async () => {
  const pass = { id: "u1", field: "the order", verdict: "passed", evidence: "src/shelf.js:3" };
  const play = judging([verdicts({ id: "U1", verdict: "passed" }), verdicts(pass, { ...pass, id: "U9" })]);
  expect((await play.go()).findings.unchecked).toMatchObject([{ field: POINT.field, evidence: pass.evidence }]);
  expect(play.prompts[1].prompt).toContain("U1 is passed without evidence");
});

test("giving or dropping --no-judge on a resume does not rewrite what has happened", async () => {
  const [judged, unjudged, failing] = [judging(verdicts()), judging(verdicts()), judging("no JSON")];
  await Promise.all([judged.go(), unjudged.go([], { judge: false }), failing.go()]);
  expect((await judged.go([], { judge: false })).findings).toMatchObject({ unchecked: [] });
  expect([(await unjudged.go()).findings, unjudged.prompts]).toEqual([undefined, []]);
  expect(await failing.go([], { judge: false })).toEqual({ findings: undefined, changedFiles: [] });
});

test("what a person writes while an agent works stays, whatever the answer, and is reviewed", async () => {
  const meanwhile = ({ write }) => {
    write({ "src/shelf.js": "// mine\n" });
    return codeReview();
  };
  const play = review([meanwhile, codeReview()]);
  expect(await play.go(["forbidden-edit=reverted"])).toMatchObject({ id: "forbidden-edit" });
  expect(await play.go(["forbidden-edit=accept", "review=approve"])).toMatchObject({ complete: true });
  expect([play.read("../../src/shelf.js"), play.listCalls()]).toEqual([
    "// mine\n",
    ["code-reviewer", "code-reviewer"],
  ]);
});
