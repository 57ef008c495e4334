import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parseArtifact } from "@gatewright/artifacts";
import { expect, onTestFinished, test, vi } from "vitest";
import { createFolder, readFile } from "../../../../test/support/project.js";
import { createPlay, FOLDER, pick, reports } from "../test-support/play.js";
import { ENTRIES } from "../workflow/entries.js";
import { listAreas } from "./catalogue.js";

const CATALOGUE = `# Cases of ours

| ID | Area | Case | Setup | Preconditions | Steps | Expected | Origin | Status | Last planned |
|---|---|---|---|---|---|---|---|---|---|
| QA-1 | labels | Printing | a printer | — | print one | it fits | issue-1_a | active | issue-1_a |
| QA-2 | labels | Faxing | — | — | fax one | it arrives | issue-1_a | active | issue-1_a |
| QA-7 | loans | Lending | — | — | lend one | it is out | issue-2_b | active | issue-2_b |
`;
const PLAN = {
  delivery: "comment",
  manualCases: reports.MANUAL_CASES,
  risks: [reports.row("RR1", "low", "src/loans/lend.js:4 calls the shelf"), reports.row("RR2", "low", "Ink fades")],
  otherSections: [
    { title: "Exploratory Charters", text: "None." },
    { title: "Test Data and Environment", text: "| Need | Evidence |\n|-|-|\n| a printer | src/labels/print.js:9 |" },
    {
      title: "UAT Sign-off",
      text: "| AC | Accepted by | Note |\n|-|-|-|\n| AC-1 | automated | |\n| AC-2 | the club | |",
    },
  ],
};

/** `glab` is a stand-in that writes down its arguments. */
function planQa(plans, { issue = pick("qa-plan"), files = {}, epic = null } = {}) {
  const bin = createFolder({
    glab: `#!/bin/sh\nprintf "%s\\n" "$@" >> "$(dirname "$0")/calls"\necho '{"markdown":"[plan](/uploads/1)"}'\n`,
    calls: "",
  });
  chmodSync(join(bin, "glab"), 0o755);
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  const play = createPlay({
    issue,
    request: { ref: "#3", epic },
    agents: { "qa-plan": plans.map((plan) => reports.qaPlan({ ...PLAN, ...plan })) },
    files: {
      "gatewright.yaml": "tracker:\n  use: gitlab\n",
      ".kairos/_qa-regression.md": CATALOGUE,
      [`${FOLDER}/03-implementation.md`]: reports.implementation(["src/labels/print.js"]),
      ...files,
    },
  });
  return { ...play, readPosts: () => readFile(bin, "calls") };
}

test("an approved plan is posted as an extract, with the catalogue's cases of the areas that it touches", async () => {
  const retire = (id) => ({ id, action: "retire" });
  const play = planQa([
    { catalogueChanges: [retire("QA-7")] },
    { catalogueChanges: [retire("QA-2"), { id: "MT1", action: "add", title: "Shelving" }] },
  ]);
  expect((await play.go()).text).toContain("Approving posts the plan on #3.");
  expect(play.prompts[1].prompt).toMatch(/> \| QA-1 [\s\S]*QA-7 is no active case/);
  expect(play.readPosts()).toBe("");

  await play.go(["qa=approve"]);
  const post = play.readPosts();
  expect(post).toMatch(/^issue\nnote\n3\n--message\n## QA Test Plan\n/);
  expect(post.match(/(?<=^### ).*/gm)).toEqual([
    "Core",
    "Manual Test Cases",
    "Regression Retests",
    "Existing Manual Cases to Re-run",
    "Test Data & Environment",
    "UAT Sign-off",
  ]);
  for (const text of [
    "| MT1 | a new shelf | — | shelve `a\\|b` |",
    "lend.js:4",
    "print one",
    "| a printer |\n",
    "the club",
  ])
    expect(post).toContain(text);
  expect(post).not.toMatch(/AC-1|Ink fades|fax one|lend one|print\.js/);
  const catalogue = readFile(play.root, ".kairos/_qa-regression.md");
  expect(parseArtifact(catalogue, { kind: "qa-regression" }).data).toMatchObject({
    title: "Cases of ours",
    rows: [
      { status: "active", lastPlanned: "issue-3_shelf" },
      { status: "retired" },
      { status: "active", lastPlanned: "issue-2_b" },
      { id: "QA-8", area: "labels", title: "Shelving", steps: "shelve `a|b`", origin: "issue-3_shelf" },
    ],
  });
});

test("an epic's plans gather in one file, in a folder that is asked for once and lies in the project", async () => {
  const earlier = "# Plans\n\n## issue-2_b\n\nLend one.\n";
  const play = planQa([{}], {
    issue: `${pick("qa-plan")}Epic: &5\n`,
    files: { "qa/epic-5.md": earlier },
    epic: { key: "&5", id: 42, groupId: 9 },
  });
  expect((await play.go(["qa=approve", "qa-dir=folder: ../qa"])).text).toContain("no folder inside the project");
  expect(await play.go(["qa-dir=folder: ./qa/"])).toMatchObject({ complete: true });
  expect(readFile(play.root, "qa/epic-5.md")).toContain(`${earlier}\n## issue-3_shelf\n\n### Core`);
  expect(readFile(play.root, ".kairos/.qa-dir")).toBe("qa\n");
  expect(play.readPosts()).toContain("The whole plan is in `qa/epic-5.md`.\n\nAttached: [plan](/uploads/1)");
  expect(play.readPosts()).toMatch(/groups\/9\/epics\/42\/notes\n.*The plan for #3 is now in `qa\/epic-5.md`/s);
});

test("a post that a kill may have cut short is not made again, and `delivery: none` makes none", async () => {
  const [killed, silent] = [planQa([{}]), planQa([{ delivery: "none" }])];
  await killed.go();
  killed.records.begin(ENTRIES.qaPosted());
  await killed.go(["qa=approve"]);
  await silent.go(["qa=approve"]);
  expect(killed.notices.join("\n")).toMatch(/may or may not have reached #3.*_qa-comment\.md/);
  expect([killed.readPosts(), silent.readPosts(), existsSync(join(silent.root, FOLDER, "_qa-file.md"))]).toEqual([
    "",
    "",
    false,
  ]);
});

test("an area is the first folder under the source root", () => {
  const files = [
    "src/loans/a/b.js",
    "packages/web/src/labels/c.ts",
    "src/app.js",
    "billing/d.py",
    "test/e.test.js",
    "README.md",
  ];
  expect(listAreas(files)).toEqual(["billing", "labels", "loans", "src"]);
});
