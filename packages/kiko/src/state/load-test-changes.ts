import { join, relative } from "node:path";
import { git, maskData, toOneLine, tryGit } from "@gatewright/project";
import type { DeclaredTest, TestRun } from "@gatewright/tests";
import { listResults } from "../controller/records.js";
import type { RunState, WorkBranch } from "../controller/state.js";
import { isAncestor } from "../repositories/revisions.js";
import type { Context, TestChanges } from "../run/context.js";
import { listFiles } from "./load-work.js";

const MAX_LISTED = 50;
/** Spares most steps the loading of the tests' library. */
const MAY_BEAR_ON_TESTS = /test|spec|conf|mocharc|tox|phpunit/i;

/** A sentence for each test that the work silenced, and for each runner's settings file that it changed. */
export async function loadTestChanges(
  context: Context,
  state: RunState,
): Promise<Pick<RunState, "testChanges" | "rewrittenTests">> {
  return {
    testChanges: await collect(context, state, "silenced"),
    rewrittenTests: await collect(context, state, "rewritten"),
  };
}

async function collect(context: Context, { records, work }: RunState, kind: keyof TestChanges): Promise<string[]> {
  const lines = new Set<string>();
  for (const { path, tip, into } of work) {
    const reported = listResults(records).flatMap(({ repositories }) => repositories.filter((it) => it.path === path));
    const base = reported[0]?.base;
    if (tip === null || base === undefined) continue;
    const compare = async (from: string, to: string): Promise<string[]> =>
      (await describeChanges(context, path, from, to))[kind];
    // A test that one role wrote, and a later one silenced, is not at the base.
    const found: string[] = [];
    const starts = kind === "silenced" ? [base, ...reported.map(({ head }) => head)] : [base];
    for (const from of new Set(starts)) found.push(...(await compare(from, tip)));
    if (found.length === 0) continue;
    const merged = await findMergedCommit(path, base, tip, into);
    const foreign = new Set(merged === null ? [] : await compare(base, merged));
    for (const line of found) if (!foreign.has(line)) lines.add(line);
  }
  const rest = lines.size - MAX_LISTED;
  return [...[...lines].slice(0, MAX_LISTED), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

/** What only the test run shows. The work trees are as that run had them. */
export async function findLeftOutTests(context: Context, state: RunState, run: TestRun): Promise<string[]> {
  const { describeLeftOutTests, listCommittedTests, listDeclaredTests } = await import("@gatewright/tests");
  const lines: string[] = [];
  for (const branch of state.work) {
    const { path, tip } = branch;
    const from = await findWorkStart(state, branch);
    if (tip === null || from === null) continue;
    const files = (await listFiles(context, path, from, tip)) ?? [];
    const changed = files.map(({ file }) => file);
    const listUntouched = async (): Promise<DeclaredTest[]> => {
      const touched = new Set(changed);
      const tracked = (await git(path, ["ls-files", "-z"])).split("\0");
      return maskData(
        listDeclaredTests(
          path,
          tracked.filter((file) => !touched.has(file)),
        ),
      );
    };
    const tests = maskData(await listCommittedTests(path, files));
    lines.push(...(await describeLeftOutTests(run, { changed, ...tests, listUntouched })));
  }
  return lines.slice(0, MAX_LISTED).map((line) => toOneLine(maskData(line)));
}

/** The latest commit of the work branch that is not the work's. */
export async function findWorkStart({ records }: RunState, { path, tip, into }: WorkBranch): Promise<string | null> {
  const base = listResults(records)
    .flatMap(({ repositories }) => repositories)
    .find((it) => it.path === path)?.base;
  return tip === null || base === undefined ? null : ((await findMergedCommit(path, base, tip, into)) ?? base);
}

async function describeChanges(context: Context, path: string, from: string, to: string): Promise<TestChanges> {
  const files = (await listFiles(context, path, from, to))?.filter(({ file }) => MAY_BEAR_ON_TESTS.test(file)) ?? [];
  if (files.length === 0) return { silenced: [], rewritten: [] };
  const key = `${path} ${from} ${to}`;
  const known = context.testChanges.get(key);
  if (known !== undefined) return known;
  const { compareDeclaredTests, describeRewrittenTests, findNewlySkippedTests, isRunnerConfig, listCommittedTests } =
    await import("@gatewright/tests");
  const locate = (file: string | null): string => relative(context.paths.root, join(path, file ?? ""));
  const { before, after } = await listCommittedTests(path, files);
  const silenced = [...compareDeclaredTests(before, after), ...findNewlySkippedTests(before, after)];
  const lines = [
    ...files
      .filter(({ file }) => isRunnerConfig(file))
      .map(({ file }) => `${locate(file)} changed, and can leave tests out`),
    ...silenced.map(({ name, file, fate }) => `"${name}" in ${locate(file)} is ${fate}`),
  ].map((line) => toOneLine(maskData(line)));
  const place = (tests: DeclaredTest[]): DeclaredTest[] => tests.map((test) => ({ ...test, file: locate(test.file) }));
  const rewritten = describeRewrittenTests(place(before), place(after)).map((line) => toOneLine(maskData(line)));
  context.testChanges.set(key, { silenced: lines, rewritten });
  return { silenced: lines, rewritten };
}

/** How much of `into` was merged into the work branch. What it did to the tests is not the work's doing. */
async function findMergedCommit(path: string, base: string, tip: string, into: string | null): Promise<string | null> {
  if (into === null) return null;
  const { exitCode, stdout } = await tryGit(path, ["merge-base", "--end-of-options", tip, `refs/heads/${into}`]);
  return exitCode === 0 && stdout !== tip && (await isAncestor(path, base, stdout)) ? stdout : null;
}
