// What code itself has found out about the work, as against what an agent says.
import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { closeFeature } from "@gatewright/lead";
import { inspectLastStep } from "@gatewright/lead/internal";
import { listIgnoredChanges, saveSnapshot, watchIgnoredFiles } from "@gatewright/project";
import { locate } from "../feature/files.js";
import { summarizeStep, type Verdict } from "../layered/lead-step.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import { describeDiffstat, snapshotTree } from "./code-tree.js";
import { checkDesign } from "./design-check.js";
import { listRewrittenTests, runProjectTests } from "./test-run.js";

export interface Verification {
  /** The id of the tree that the rest is about. Null in a journal from before trees were recorded. */
  tree: string | null;
  diffstat: string[];
  /** Older tests that the work has edited. */
  rewrittenTests?: string[];
  /** Null in a run that writes no code. */
  tests: Value<"testRun"> | null;
  design: Value<"designCheck">;
}

const POINTS_LISTED = 20;

/** Runs the tests and the design check. `wave` is given while later waves are still to come. */
export function* verifySoloWork(flow: Flow, key: Key, wave?: number): Work<Verification> {
  const tests = yield* flow.once(ENTRIES.testRun(key), "Run the tests", () => runProjectTests(flow));
  const entry = ENTRIES.designCheck(key);
  const design = flow.skips(entry)
    ? null
    : yield* flow.once(entry, "Check the code against the design", () => checkDesign(flow, wave));
  return yield* recordVerification(flow, key, { tests, design });
}

/** For code that the lead has closed, and that may have changed since. It writes nothing, and sends no layer to work. */
export function* verifyLayeredWork(flow: Flow, key: Key): Work<Verification> {
  const { feature, journalFolder, notify } = flow.setting;
  const verdict = yield* flow.once(ENTRIES.leadRecheck(key), "Have the lead check the code again", async () => {
    const listInputs = await watchIgnoredFiles(feature.root);
    const report = await closeFeature({ feature: feature.path, dryRun: true, onProgress: notify });
    // Who owns which file binds the layers, and they have not changed these.
    const needsHuman = report.needsHuman.filter(({ rule }) => rule !== "unowned-change");
    return { ...summarizeStep({ ...report, needsHuman }), ignoredInputs: saveSnapshot(journalFolder, listInputs()) };
  });
  return yield* recordVerdict(flow, key, verdict);
}

export function recordVerdict(flow: Flow, key: Key, verdict: Verdict): Work<Verification> {
  const { proven, tests, mismatches, needsHuman, unchecked, ignoredInputs } = verdict;
  const design =
    proven === null
      ? null
      : {
          proven,
          mismatches,
          unchecked: unchecked.map(({ field, reason }) => `${field}: ${reason}`),
          notDue: 0,
          doubts: needsHuman.map(({ description }) => description),
        };
  return recordVerification(flow, key, {
    tests: tests && { ...tests, ignoredInputs, silenced: [], failedSoFar: [] },
    design,
  });
}

/** Ties results to the tree as it is now. That is after the tests, so what they write is part of it. */
export function* recordVerification(
  flow: Flow,
  key: Key,
  results: Pick<Verification, "tests" | "design">,
): Work<Verification> {
  const { feature, journalFolder } = flow.setting;
  const entry = ENTRIES.tree(key);
  const tree = flow.skips(entry)
    ? { tree: null, diffstat: [] }
    : yield* flow.once(entry, "Record the tree that was checked", async () => ({
        tree: saveSnapshot(journalFolder, await snapshotTree(feature)),
        diffstat: await describeDiffstat(feature.root, [
          ...new Set([...flow.trace.changedFiles, ...flow.trace.editedFiles]),
        ]),
        rewrittenTests: await listRewrittenTests(flow),
      }));
  flow.trace.verification = { ...results, ...tree };
  return flow.trace.verification;
}

/** The files that git ignores, and that differ from what its tests had. */
export async function listChangedInputs(feature: FeatureFolder, verification: Verification | null): Promise<string[]> {
  if (!verification?.tests) return [];
  const id = verification.tests.ignoredInputs ?? (await inspectLastStep(feature))?.ignoredInputs;
  return listIgnoredChanges(feature.root, locate(feature, JOURNAL_FOLDER), id);
}

/** Each is a reason for a gate to ask. */
export function listProblems({ tests, design }: Verification): string[] {
  return [
    ...(design?.mismatches ?? []),
    ...(design?.doubts ?? []),
    ...(tests?.silenced ?? []),
    ...(tests?.doubt ? [tests.doubt] : []),
  ];
}

/** The problems that no person has approved at a gate. */
export function listNewProblems({ trace }: Flow, problems: string[]): string[] {
  return problems.filter((problem) => !trace.approvedProblems.has(problem));
}

/** What nobody can have meant to approve before seeing it. That a project has no tests, its people know. */
export function listFaults(verification: Verification): string[] {
  const { tests } = verification;
  return [
    ...(tests?.failed ? [`the tests fail: ${tests.note}`] : []),
    ...listProblems(verification).filter((problem) => problem !== tests?.doubt),
  ];
}

export function listVerificationSignals(flow: Flow): string[] {
  const { tests, design } = flow.trace.verification ?? {};
  const isNew = (problems: string[] = []): boolean => listNewProblems(flow, problems).length > 0;
  return [
    ...(tests?.failed ? ["the tests fail"] : []),
    ...(tests?.doubt && isNew([tests.doubt]) ? ["the tests are not proven"] : []),
    ...(isNew(tests?.silenced) ? ["tests no longer run"] : []),
    ...(isNew(design?.mismatches) ? ["the code differs from the design"] : []),
    ...(isNew(design?.doubts) ? ["the design is not proven"] : []),
  ];
}

export function summarizeVerification({ tests, design }: Verification): string[] {
  const counts = design && [
    `${design.proven} proven`,
    `${design.mismatches.length} mismatched`,
    `${design.unchecked.length} unchecked`,
    ...(design.doubts.length > 0 ? [`${design.doubts.length} for a person to decide`] : []),
    ...(design.notDue > 0 ? [`${design.notDue} left for a later wave`] : []),
  ];
  return [...(tests ? [`Tests: ${tests.note}`] : []), ...(counts ? [`Design check: ${counts.join(", ")}.`] : [])];
}

export function describeVerification(verification: Verification): string[] {
  return [
    ...verification.diffstat,
    ...summarizeVerification({ ...verification, design: null }),
    ...(verification.tests?.tail ?? []),
    ...listSome(listProblems({ ...verification, design: null })),
    ...summarizeVerification({ ...verification, tests: null }),
    ...listSome(listProblems({ ...verification, tests: null })),
    ...listSome(verification.design?.notices?.map((notice) => `Notice: ${notice}`) ?? []),
  ];
}

export function listSome(lines: string[], limit: number = POINTS_LISTED): string[] {
  const rest = lines.length > limit ? [`and ${lines.length - limit} more`] : [];
  return [...lines.slice(0, limit), ...rest].map((line) => `  - ${line}`);
}
