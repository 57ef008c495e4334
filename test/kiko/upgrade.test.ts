// Each fixture is the run folder that version 0.1.0 left at a question, with its paths and commit ids made placeholders.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FIX, IMPLEMENTATION } from "../../examples/durations/scripted-agent/script.js";
import { git, writeFiles } from "../support/project.js";
import { createExample, DOCS, listLabels, run } from "./support/project.js";
import { work } from "./support/roles.js";

test.each([
  ["limit", ["limit=continue", "land=merge"]],
  ["land", ["land=merge"]],
])("a run that version 0.1.0 left at the question %s goes on", async (id, answers) => {
  const files = JSON.parse(readFileSync(new URL(`fixtures/0.1.0-at-${id}.json`, import.meta.url), "utf8"));
  const [, spec] = Object.entries(files).find(([path]) => path.includes("/specs/"));
  const root = await createExample({ [`${DOCS}/spec.md`]: spec });
  for (const commit of [IMPLEMENTATION, FIX]) work(root, commit.files);
  const commits = git(root, "log", "--reverse", "--format=%H").split("\n");
  const fill = (text) => text.replaceAll("{root}", root).replaceAll(/\{commit(\d)\}/g, (_, index) => commits[index]);
  writeFiles(root, Object.fromEntries(Object.entries(files).map(([path, text]) => [path, fill(text)])));

  expect(await run(root)).toMatchObject({ id });
  expect(await run(root, ...answers)).toMatchObject({ kind: "complete", findings: 1, usage: { dispatches: 3 } });
  expect(listLabels(root)).toHaveLength(7);
  expect(git(root, "rev-parse", "main")).toBe(commits[2]);
});
