import { splitSourceId } from "@gatewright/artifacts/internal";
import { maskData } from "@gatewright/project";
import { findCitations, listCommentedTests } from "./citations.js";
import { createResultFinder } from "./find-results.js";
import type { CriterionRow } from "./records.js";
import type { TestResult } from "./reports/junit.js";

/** The tests of a run that cite each criterion, for a caller that has no plan. */
export function listCitingTests(
  root: string,
  files: Iterable<string>,
  criteria: { id: string; text: string }[],
  results: TestResult[],
): CriterionRow[] {
  const citable = criteria.map(({ id, text }) => ({ name: id, sourceId: splitSourceId(text).sourceId }));
  const declared = maskData(listCommentedTests(root, files));
  const citing = [...findCitations(citable, results, declared, createResultFinder(results))];
  return criteria.map(({ id }) => ({
    id,
    tests: citing.flatMap(([{ title, outcome }, { cites }]) => (cites.includes(id) ? { title, outcome } : [])),
    canFail: null,
  }));
}
