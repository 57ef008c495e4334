// A failure and then a pass under one title is a retry, or two tests. Exit code 0 tells them apart, unless it is forced.
import { listSome, showsPassedTest, testConfigSchema } from "@gatewright/project";
import { listDeclaredTests, type TestRun } from "@gatewright/tests";
import type { Step } from "../load/step.js";
import { identifyCode } from "../load/tree.js";
import { NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

const HIDES_EXIT_CODE = /[|;\n]\s*\S/;

export function observeRetries(step: Step, { results, output }: TestRun): Observation[] {
  const { workspace, tree } = step;
  const titles = [...new Set(results?.filter(({ isRetryInferred }) => isRetryInferred).map(({ title }) => title))];
  if (titles.length === 0 || showsPassedTest(output) === true) return [];
  const declared = listDeclaredTests(workspace.root, tree.files.keys());
  const hasNamesakes = titles.some((title) => declared.filter(({ name }) => title.endsWith(name)).length > 1);
  const { command = "" } = workspace.config.section("test", testConfigSchema);
  const subject = { layer: "tests", field: "tests that failed and then passed" } as const;
  const found = `${listSome(titles.map((title) => `"${title}"`))}: only the exit code says that this is a retry, and not two tests of one title`;
  if (!hasNamesakes && !HIDES_EXIT_CODE.test(command))
    return [{ outcome: "unchecked", ...subject, source: SOURCES.test, reason: found }];
  return [
    {
      outcome: "concern",
      ...subject,
      rule: "retry-unproven",
      args: { titles, tree: identifyCode(step) },
      expected: "a summary that counts no failure",
      found,
      ...NOWHERE,
      why: "Give each test its own title, let the runner print its summary, or accept it for this code.",
    },
  ];
}
