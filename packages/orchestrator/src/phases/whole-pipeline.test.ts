import { renderArtifact } from "@gatewright/artifacts";
import { expect, test } from "vitest";
import { createPlay, FOLDER, implement, pick, reports, section } from "../test-support/play.js";

const SOLO = section("Effort: medium", "Skip: pm");
const inWaves = (turns, files = {}) =>
  createPlay({
    issue: SOLO,
    files,
    agents: { "implementer-tdd": [reports.soloPlan(["src/shelf.js"], { totalWaves: 2 }), ...turns] },
  });
const partial = (nextWave) => implement({ status: "partial", nextWave });
const listWaves = (play) => play.prompts.flatMap(({ lines }) => lines.wave ?? []);

test("clean waves go on by themselves, and the report keeps both passes", async () => {
  const play = inWaves([partial(2), implement()]);
  expect(await play.go(["plan=approve"])).toMatchObject({ id: "review" });
  expect(play.data("03-implementation.md").passLog.map(({ kind }) => kind)).toEqual(["wave 1 of 2", "wave 2 of 2"]);
});

test.each([
  ["complete", implement(), "approve"],
  ["the same wave again", partial(1), "approve"],
  ["blocked", implement({ status: "blocked" }), "request-changes"],
])("a first wave that reports %s asks, and the second wave still runs", async (_, turn, recommended) => {
  const play = inWaves([turn, implement()]);
  expect(await play.go(["plan=approve"])).toMatchObject({ id: "wave", recommended });
  expect(await play.go(["wave=approve"])).toMatchObject({ id: "review" });
  expect(listWaves(play)).toEqual(["1 of 2", "2 of 2"]);
});

test("a run that upstream set to stop at every wave still does", async () => {
  const settings =
    "effort: medium\nderivation: on\nphase_gates: on_signal\nwave_gates: every_wave\noverrides: { skip: [pm-agent], add: [] }";
  const play = inWaves([partial(2)], { [`${FOLDER}/ledger/run.md`]: `---\n${settings}\n---\n\n# Run Settings\n` });
  expect(await play.go(["plan=approve"])).toMatchObject({ id: "wave", text: expect.stringContaining("every wave") });
});

test("failing tests show their output, and approval is not recommended", async () => {
  const play = createPlay({ files: { "gatewright.yaml": "test:\n  command: echo 2 packets $((1 + 2)); exit 1\n" } });
  const question = await play.go();
  expect(question).toMatchObject({ id: "implementation", recommended: "request-changes" });
  expect(question.text).toContain("2 packets 3");
});

test("another implementer, chosen at the plan gate, makes its own plan and builds it", async () => {
  const play = createPlay({ issue: SOLO });
  await play.go(["plan=change: add implementer-coder", "plan=approve"]);
  expect(play.listCalls().slice(1, 4)).toEqual(["implementer-tdd 3a", "implementer-coder 3a", "implementer-coder 3b"]);
});

test("an implementer that is skipped at the plan gate builds nothing", async () => {
  const play = createPlay({ issue: SOLO });
  await play.go(["plan=change: skip implementer"]);
  expect(play.listCalls().filter((call) => call.startsWith("implementer"))).toEqual(["implementer-tdd 3a"]);
});

test("`skip-next` before the plan skips the plan and the code", async () => {
  const play = createPlay({
    issue: pick("pm", "implementer-coder", "release-planner"),
    files: { [`${FOLDER}/01-requirements.md`]: reports.requirements() },
  });
  expect(await play.go(["requirements=skip-next"])).toMatchObject({ id: "release" });
});

test("an analysis needs no default branch", async () => {
  const play = createPlay({ issue: section("Effort: medium", "Areas: analysis") });
  expect(await play.go()).toMatchObject({ complete: true, changedFiles: [] });
});

test("a document that is not valid is replaced only with a notice and a copy", async () => {
  const play = createPlay({ issue: pick("pm"), files: { [`${FOLDER}/01-requirements.md`]: "---\nstatus: [\n---\n" } });
  await play.go();
  expect(play.notices.join("\n")).toMatch(/01-requirements\.md is not valid.*replaced/);
});

test("no agent runs on an issue that could not be read, until someone says what it is", async () => {
  const play = createPlay({ request: { issueText: undefined, ref: "#3", issueFailure: "glab is not installed" } });
  expect(await play.go()).toMatchObject({ id: "issue-unreadable", text: expect.stringContaining("glab") });
  expect(await play.go(["issue-unreadable=describe: Sort the shelf", "areas=all-areas"])).toMatchObject({
    id: "start",
  });
  expect(play.prompts[0].prompt).toContain("> Sort the shelf");
});

test("nor on a folder that holds nothing", async () => {
  expect(await createPlay({ issue: " " }).go()).toMatchObject({ id: "issue-unreadable" });
});

test("Layered Mode is confirmed first, and its plan is made again from an edited design", async () => {
  const design = (path) =>
    renderArtifact("architecture", {
      ...{ promptable: true, domains: ["backend", "db"], testFirst: true },
      endpoints: [{ method: "GET", path, responses: [{ status: 200 }] }],
    });
  const offer = () =>
    createPlay({ issue: SOLO, agents: { "impact-assessment": reports.impact(), architect: design("/a") } });
  const [single, layered] = [offer(), offer()];
  expect((await single.go(["architecture=approve", "layered=single"])).text).toContain("Implementer: implementer-tdd");
  expect((await layered.go(["architecture=approve", "layered=layered"])).id).toMatch(/^plan/);
  layered.write({ [`${FOLDER}/02-architecture.md`]: design("/b") });
  const question = await layered.go(["plan=replan"]);
  expect(question.text, JSON.stringify(question)).toMatch(/divergence.*\/[ab]/);
});
