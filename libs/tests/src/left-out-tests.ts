// A move, a manifest or a runner's settings can leave out a test that the source still declares.
import { listSome } from "@gatewright/project";
import type { DeclaredTest } from "./declared-tests.js";
import { listLostMoves } from "./moved-tests.js";
import type { TestRun } from "./run-tests.js";
import { isRunnerConfig, mayChooseTests } from "./test-files.js";
import { findMisreadTests, findUnseenTests, MISREAD } from "./vanished-tests.js";

export interface TestChanges {
  changed: string[];
  /** The tests of the changed files. */
  before: DeclaredTest[];
  after: DeclaredTest[];
  /** Those of the other files. */
  listUntouched(): Promise<DeclaredTest[]> | DeclaredTest[];
}

/** A sentence for each sign that a run of the whole suite lacked tests from before the change. */
export async function describeLeftOutTests(
  { results, output }: Pick<TestRun, "results" | "output">,
  { changed, before, after, listUntouched }: TestChanges,
): Promise<string[]> {
  const titles = results?.flatMap(({ title, outcome }) => (outcome === "skipped" ? [] : title));
  const lost = listLostMoves(before, after, (moved) =>
    titles
      ? findUnseenTests(moved, titles)
      : moved.filter(({ name, file }) => !output.includes(name) && !output.includes(file)),
  );
  const lines = lost.map(({ to: { name, file } }) => `"${name}" was moved to ${file}, and was not seen to run`);
  for (const file of new Set(findMisreadTests(after, results ?? []).map(({ file }) => file)))
    lines.push(`${file} did not run, as ${MISREAD}`);
  if (titles === undefined)
    return [...lines, ...changed.filter(isRunnerConfig).map((file) => `${file} changed, and can leave tests out`)];

  const settings = changed.filter(mayChooseTests);
  const due = settings.length === 0 ? [] : (await listUntouched()).filter(({ isSkipped }) => !isSkipped);
  const names = findUnseenTests(due, titles).map(({ name }) => `"${name}"`);
  return names.length === 0 ? lines : [...lines, `${listSome(names)} did not run, and ${listSome(settings)} changed`];
}
