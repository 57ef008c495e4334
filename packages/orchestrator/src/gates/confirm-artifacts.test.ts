import { expect, test } from "vitest";
import { createPlay, FOLDER, pick, reports } from "../test-support/play.js";

const FILE = "01-requirements.md";

async function reachGate() {
  const files = { [`${FOLDER}/${FILE}`]: reports.requirements() };
  const play = createPlay({ issue: pick("pm", "implementer-coder"), files });
  expect(await play.go()).toMatchObject({ id: "requirements" });
  return { ...play, edit: (text) => play.write({ [`${FOLDER}/${FILE}`]: text }) };
}

test("an artifact that is emptied at its gate starts no agent, and can be put back", async () => {
  const play = await reachGate();
  play.edit("");
  expect(await play.go(["requirements=approve", "invalid-artifact=retry"])).toMatchObject({ id: "invalid-artifact" });
  expect(play.listCalls()).toEqual([]);
  expect(await play.go(["invalid-artifact=restore"])).toMatchObject({ id: "plan" });
  expect(play.read(FILE)).toBe(reports.requirements());
});

test("so does one that was approved, and is broken at a later gate", async () => {
  const play = await reachGate();
  await play.go(["requirements=approve"]);
  play.edit(reports.requirements().replace("status: ready", "status: [\n"));
  expect(await play.go(["plan=approve"])).toMatchObject({
    id: "invalid-artifact",
    text: expect.stringContaining(FILE),
  });
  expect(play.listCalls()).toEqual(["implementer-coder 3a"]);
});

test("a row that is added at the gate is asked about", async () => {
  const play = await reachGate();
  play.edit(reports.requirements({ risks: [reports.row("R1", "high", "Packets get damp")] }));
  expect(await play.go(["requirements=approve"])).toMatchObject({ id: "01/R1" });
});

test("an edited artifact that is sent back is kept in a copy that is named", async () => {
  const play = await reachGate();
  play.edit(`${reports.requirements()}\n## Mine\n\nKeep this.\n`);
  await play.go(["requirements=request-changes: again"]);
  expect(play.read(/kept as .*?(\.gatewright\S+)\.$/m.exec(play.notices.join("\n"))[1])).toContain("Keep this.");
});

test("facts that are edited at the start gate give the pipeline anew", async () => {
  const play = createPlay({ issue: "# Shelf\n" });
  expect((await play.go(["areas=all-areas"])).text).toContain("Size: XS");
  play.write({ [`${FOLDER}/00b-impact.md`]: reports.impact() });
  expect(await play.go(["start=start"])).toMatchObject({ id: "start", text: expect.stringContaining("Size: M") });
});
