import { newArtifact, renderArtifact } from "@gatewright/artifacts";
import { expect, it } from "vitest";
import { createFeature, readProjectStatus } from "../../packages/cli/src/index.js";
import { createProject as createKikoProject, DOCS, SLUG } from "../kiko/support/project.js";
import { createLibrary, FEATURE, FOLDER } from "../lead/seed-library.js";
import { createSmallFix } from "../orchestrator/support/stories.js";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, writeFiles } from "../support/project.js";

const readOnly = async (cwd) => (await readProjectStatus({ cwd })).features[0];
const ISSUE = { id: "I1", description: "Loans never expire", impact: "high" };
const REVIEW = renderArtifact("code-review", { status: "NEEDS_FIXES", issues: [ISSUE] });
const BUILT = renderArtifact("implementation", { status: "complete" });

function createFeatureFolder(files) {
  return createFolder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`.kairos/a/${name}`, text])));
}

it("leads a person from the design to the close, by commands that work", async () => {
  const library = createLibrary();
  const follow = async (state, next) => {
    const standing = await readOnly(library.root);
    expect(standing).toMatchObject({ name: FEATURE, driver: "hand", state, next: `${next} ${FEATURE}` });
    await gatewright(library.root, standing.next.split(" "));
    return standing;
  };
  await follow("in-progress", "lead plan");
  library.report();
  library.loosenColumn();
  await follow("in-progress", "lead verify");
  library.mendColumn();
  expect((await follow("blocked", "lead verify")).blockers[0]).toMatch(/^database: .*variety/);
  await follow("in-progress", "lead close");
  expect(await readOnly(library.root)).toMatchObject({ state: "complete", blockers: [], next: null });
});

it("follows `run` to its question and to its end", async () => {
  const project = createSmallFix({ issue: "## KAIROS Pipeline\n\nSize: XS\n" });
  await project.run();
  const { json } = await gatewrightJson(project.root, ["status", "#3"]);
  expect(json.features).toMatchObject([
    { driver: "gatewright", state: "waiting", summary: expect.stringContaining("review"), next: `run ${FEATURE}` },
  ]);
  await gatewright(project.root, ["run", FEATURE, "--answer", "review=approve"]);
  expect(await readOnly(project.root)).toMatchObject({ driver: "gatewright", state: "complete", next: null });
});

it.each([
  ['run_status: in_progress\ngate_pending: "-"\nin_flight: []', "in-progress", "after 04-review.md", []],
  ["run_status: stopped", "in-progress", "was stopped", []],
  ["run_status: in_progress\nin_flight: [{ agent: qa-plan-agent }]", "in-progress", "called qa-plan-agent", []],
  ["run_status: in_progress\ngate_pending: 02-architecture.md", "waiting", "gate", ["02-architecture.md waits"]],
  ["run_status: stopped\ngate_pending: review-wave", "waiting", "gate", ["review-wave waits", "I1 in 04-review.md"]],
  ["run_status: complete", "complete", "finished", []],
])("reads a KAIROS run from %j", async (keys, state, summary, blockers) => {
  const run = `\uFEFF---\n${keys}\n---\n\n# Run Settings\n`.replaceAll("\n", "\r\n");
  expect(await readOnly(createFeatureFolder({ "ledger/run.md": run, "04-review.md": REVIEW }))).toMatchObject({
    driver: "kairos",
    state,
    summary: expect.stringContaining(summary),
    blockers: blockers.map((text) => expect.stringContaining(text)),
  });
});

it.each([
  ["nothing", { "notes.txt": "" }, "not-started", "run a"],
  ["only saved replies", { "ledger/run.md": "---\nsize: S\n---\n" }, "not-started", "run a"],
  ["an open finding", { "03-implementation.md": BUILT, "04-review.md": REVIEW }, "waiting", "04-review.md I1 mitigate"],
  [
    "a row for a person",
    {
      "03-implementation.md": BUILT,
      "03-verify.md": renderArtifact("verify", {
        stage: "close",
        verdict: "human",
        needsHuman: [{ id: "X2", description: "Still nullable" }],
      }),
    },
    "waiting",
    "lead close a --decision 'X2: fixed by hand'",
  ],
  [
    "a wave to go",
    {
      "03-implementation.md": renderArtifact("implementation", {
        status: "partial",
        implementationType: "layered",
        nextWave: 2,
      }),
    },
    "in-progress",
    "lead verify a --wave 2",
  ],
  ["a stopped implementer", { "03-implementation.md": BUILT.replace("complete", "too_big") }, "blocked", "run a"],
])("places a folder with %s", async (_, files, state, next) => {
  const standing = await readOnly(createFeatureFolder(files));
  expect(standing).toMatchObject({ driver: "hand", state, next: expect.stringContaining(next) });
});

it("shows every feature and spec, however broken its neighbours are", async () => {
  const root = await createKikoProject();
  createFeature({ title: "Fresh", cwd: root });
  await gatewright(root, ["ledger", "add", "feature_fresh", "question", "Who lends?"]);
  writeFiles(root, {
    ".kairos/bad bytes/02-architecture.md": Buffer.from([0xff, 0xfe, 0x41]),
    ".kairos/bad-journal/.gatewright/journal.jsonl": "not json\n{}\n",
    ".kairos/bad-run/ledger/run.md": "---\nrun_status: sideways\n---\n",
    [`${FOLDER}/03-implementation.md`]: BUILT,
    ".kiko/docs/undated/spec.md": "",
  });
  const { json, exitCode } = await gatewrightJson(root, ["status"]);
  expect(exitCode).toBe(0);
  expect(json.features).toMatchObject([
    { state: "invalid", blockers: [expect.stringContaining("UTF-8")], next: "artifacts validate '.kairos/bad bytes'" },
    { name: "bad-journal", state: "invalid", blockers: [expect.stringContaining("journal.jsonl")] },
    { name: "bad-run", state: "invalid", blockers: [expect.stringContaining(".kairos/bad-run/ledger/run.md:2")] },
    { name: "feature_fresh", state: "not-started", openQuestions: [{ id: "Q1", text: "Who lends?" }] },
    { name: FEATURE, state: "complete" },
  ]);
  expect(json.specs).toMatchObject([
    { name: SLUG, state: "not-started", next: `kiko run ${SLUG}` },
    { name: "undated", state: "invalid" },
  ]);
  expect((await gatewright(root, ["status"])).stdout).toContain(
    "feature_fresh/02-architecture.md is still a skeleton.",
  );
  for (const name of [SLUG, `${DOCS}/spec.md`]) {
    expect(await readProjectStatus({ cwd: root, name })).toMatchObject({ features: [], specs: [{ name: SLUG }] });
  }
  await expect(readProjectStatus({ cwd: root, name: "other" })).rejects.toThrow('no feature or spec "other"');
});

it("says that a design is planned without requirements that are still a skeleton", async () => {
  const { root } = createLibrary();
  writeFiles(root, { [`${FOLDER}/01-requirements.md`]: newArtifact("requirements") });
  expect((await readOnly(root)).summary).toContain("01-requirements.md is still a skeleton");
});

it("tells an empty project how to start", async () => {
  const { stdout } = await gatewright(createFolder({ "gatewright.yaml": "" }), ["status"]);
  expect(stdout).toMatch(/^There is no feature.*Next: gatewright new TITLE\n$/s);
});
