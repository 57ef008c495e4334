// What the plan, the reports and the reviews say about the work.
import { existsSync } from "node:fs";
import { posix, relative, resolve } from "node:path";
import { FILES, listBlockingIssues, listCriteriaGaps } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { isUsable, readArtifact } from "./files.js";

export function listWrittenFiles(feature: FeatureFolder): string[] {
  const report = isUsable(feature, FILES.implementation)
    ? readArtifact(feature, FILES.implementation, "implementation")
    : null;
  return [
    ...(report?.filesWritten.map(({ path }) => path) ?? []),
    ...(report?.filesGenerated.flatMap(({ files }) => files) ?? []),
  ];
}

/** A path as an agent wrote it, in the form in which snapshots have it. */
export function normalizePath({ root }: FeatureFolder, path: string): string {
  return relative(root, resolve(root, path.replaceAll("\\", "/"))).replaceAll("\\", "/");
}

/** A cell with a pattern in it names no one file. */
export function listAbsentFiles(feature: FeatureFolder): string[] {
  return listWrittenFiles(feature)
    .filter((path) => !path.includes("*"))
    .map((path) => normalizePath(feature, path))
    .filter((path) => !existsSync(resolve(feature.root, path)));
}

/** Also those of work that this run took over, which only the reports know. */
export function listAllChangedFiles(feature: FeatureFolder, seen: Iterable<string>): string[] {
  const documentation = isUsable(feature, FILES.documentation) ? readDocumentation(feature) : null;
  const reported = [...listWrittenFiles(feature), ...(documentation?.isWritten ? documentation.touched : [])];
  return [...new Set([...seen, ...reported.map((path) => normalizePath(feature, path))])].sort();
}

/** Null when no plan lists files. */
export function listPlannedFiles(feature: FeatureFolder): string[] | null {
  const plan = isUsable(feature, FILES.plan) ? readArtifact(feature, FILES.plan, "plan") : null;
  const files = [...(plan?.filesToCreate ?? []), ...(plan?.filesToModify ?? [])].map(({ path }) =>
    posix.normalize(path),
  );
  return files.length === 0 ? null : files;
}

/** What a review puts into the automatic loop. Security findings and coverage never count. */
export function listBlockingItems(feature: FeatureFolder, file: string, kind: string): string[] {
  if (kind === "code-review") {
    const rows = listBlockingIssues(readArtifact(feature, file, kind)?.issues ?? []);
    return rows
      .filter(({ disposition }) => disposition === null)
      .map((row) => `04 ${row.id} (${row.impact}): ${row.description}. Fix: ${row.fix}`);
  }
  const report = kind === "test-verification" ? readArtifact(feature, file, kind) : null;
  const rows = listBlockingIssues(report?.issues ?? []).filter(({ disposition }) => disposition === null);
  return [
    ...rows.map((row) => `05 ${row.id} (${row.impact}): ${row.location} ${row.description}. Fix: ${row.fix}`),
    ...listCriteriaGaps(report?.criteriaMapping ?? []).map(({ criterion, gap }) =>
      `${criterion} has no test. ${gap}`.trim(),
    ),
  ];
}

/** A criterion that the mapping leaves out is no gap by the rules, and nothing shows that it is tested. */
export function listUnmappedCriteria(feature: FeatureFolder): string[] {
  if (!isUsable(feature, FILES.requirements)) return [];
  const mapping = readArtifact(feature, FILES.testVerification, "test-verification")?.criteriaMapping ?? [];
  const mapped = mapping.flatMap(({ criterion }): string[] => criterion.toUpperCase().match(/AC-\d+/g) ?? []);
  const criteria = readArtifact(feature, FILES.requirements, "requirements")?.criteria ?? [];
  return criteria.map(({ id }) => id).filter((id) => !mapped.includes(id));
}

export function readDocumentation(feature: FeatureFolder): { touched: string[]; isWritten: boolean } {
  const draft = readArtifact(feature, FILES.documentation, "documentation");
  return {
    touched: draft?.docsTouched.map(({ file }) => posix.normalize(file)) ?? [],
    isWritten: (draft?.docsWritten.length ?? 0) > 0,
  };
}
