import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { renderArtifact } from "@gatewright/artifacts";
import { expect, test } from "vitest";
import { createPlay, FOLDER, pick, reports } from "../test-support/play.js";

const inFolder = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${FOLDER}/${name}`, text]));

test("an analysis leaves an issue for each slice, with its criteria and its part of the design", async () => {
  const endpoints = [
    { method: "POST", path: "/packets", responses: [{ status: 409, error: "variety_taken" }] },
    { method: "GET", path: "/packets", notes: "Slice S2.", responses: [{ status: 200 }] },
  ];
  const criteria = [...reports.SLICED.criteria, { id: "AC-3", text: "Nobody wants this yet" }];
  const agents = {
    pm: reports.requirements({ ...reports.SLICED, criteria }),
    architect: renderArtifact("architecture", { promptable: true, domains: ["backend"], endpoints }),
  };
  const play = createPlay({ issue: pick("pm", "architect"), agents });
  expect(await play.go(["requirements=approve", "architecture=approve"])).toMatchObject({ complete: true });
  const [title, first, second] = play.read("_issues.md").split(/^## /m);
  expect(title).toBe("# Issues: issue-3_shelf\n\n");
  expect(first).toMatch(/^1\. shelving[\s\S]*- A packet can be shelved \(AC-1\)[\s\S]*409: `variety_taken`/);
  expect(first).not.toMatch(/GET|AC-2|Depends on/);
  expect(second).toMatch(/`GET \/packets`[\s\S]*\*\*Depends on:\*\* shelving\n\n\*\*Not carried:\*\* AC-3\n$/);
});

test("a slice that waits for an issue is built only on an answer", async () => {
  const slices = reports.SLICED.slices.map((slice) => ({ ...slice, waitsFor: "#9" }));
  const agents = { pm: reports.requirements({ ...reports.SLICED, slices }) };
  const play = createPlay({ issue: pick("pm", "implementer-coder"), agents });
  expect(await play.go(["requirements=approve"])).toMatchObject({ id: "slice" });
  await play.go(["slice=S2"]);
  expect(play.prompts.at(-1).prompt).toContain("> S2 (THIS RUN): listing");
});

test("a deferred row is a finding and an accepted risk, and an accepted one is neither", async () => {
  const risks = [
    reports.row("R1", "high", "Packets get damp (AC-1)", "seal them"),
    reports.row("R2", "high", "Ink fades"),
  ];
  const play = createPlay({ issue: pick("pm"), agents: { pm: reports.requirements({ risks }) } });
  await play.go(["01/R1=defer", "01/R2=accept", "requirements=approve"]);
  const closing = play.read("_tracking.md").split("## Run Summary")[1];
  expect(closing).toMatch(/Areas not run: development[\s\S]*## Accepted Risks\n\n- Q1: Packets get damp/);
  expect(closing + play.read("_findings.md")).not.toContain("Ink fades");
  expect(play.read("_findings.md")).toMatch(
    /^## Packets get damp\n[\s\S]*\*\*Proposed fix:\*\* seal them\n[\s\S]*\*\*For the developer:\*\* 01 R1, deferred as Q1 \(AC-1\)\.\n$/m,
  );
});

test("Files Changed names the work that a run took over, and what was planned and never written", async () => {
  const files = inFolder({
    "03-implementation-plan.md": reports.soloPlan(["src/shelf.js", "src/labels.js"]),
    "03-implementation.md": reports.implementation(["src/shelf.js"]),
  });
  const play = createPlay({ issue: pick("implementer-coder"), files });
  expect(await play.go(["implementation=approve"])).toMatchObject({ complete: true, changedFiles: ["src/shelf.js"] });
  expect(play.read("_tracking.md")).toContain("- ./src/shelf.js\n- ./src/labels.js (planned, and never written)");
});

test("the clean-up deletes what its question named, and a setting deletes nothing that a later run needs", async () => {
  const spared = {
    "07-retrospective.md": "",
    "_recap.md": "",
    "notes.txt": "",
    "01-meeting.md": "",
    "sketches/a.md": "",
  };
  const play = createPlay({
    issue: pick("pm"),
    files: { ...inFolder(spared), ".kairos-cfg/config": "cleanup: delete\n" },
  });
  const question = await play.go(["requirements=approve"]);
  expect([question.id, question.text.match(/^- .*/gm)]).toEqual(["cleanup", ["- 01-requirements.md"]]);
  play.write(inFolder({ "later.md": "" }));
  await play.go(["cleanup=delete"]);
  expect(existsSync(join(play.root, FOLDER, "01-requirements.md"))).toBe(false);
  for (const file of [...Object.keys(spared), "later.md", "_issues.md", "ledger/run.md"]) play.read(file);
});

test("what a person writes into a section of the tracking file is kept in a copy that is named", async () => {
  const play = createPlay({
    issue: pick("pm"),
    files: inFolder({ "_tracking.md": "## Status\n\nAsk the club.\n\n## Mine\n\nStays.\n" }),
  });
  await play.go(["requirements=approve"]);
  expect(play.read("_tracking.md")).toContain("## Mine\n\nStays.");
  const [copy] = readdirSync(join(play.root, FOLDER, ".gatewright/replaced"));
  expect(play.read(`.gatewright/replaced/${copy}`)).toContain("Ask the club.");
  expect(play.notices.join("\n")).toContain(copy);
});

test("agents get the context, the interview and the recurring lessons, and not the lessons' log", async () => {
  const lessons = "## Recurring Patterns\n\n- Dates lack their zone\n\n## Feature Log\n\n- An old story\n";
  const play = createPlay({
    issue: pick("pm"),
    request: { context: true },
    agents: { "context-extractor": reports.context() },
    files: { ".kairos/_lessons.md": lessons, ...inFolder({ "00d-interview.md": "## Scope Contract\n" }) },
  });
  await play.go();
  const { prompt } = play.prompts[1];
  expect(prompt).toMatch(/00d-interview\.md\. It binds you[\s\S]*00-context\.md[\s\S]*> - Dates lack their zone/);
  expect(prompt).not.toContain("An old story");
});
