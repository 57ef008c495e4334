// `.kairos/_qa-regression.md`: the manual cases that outlive their feature.
import { join } from "node:path";
import type { ArtifactData } from "@gatewright/artifacts";
import { foldName, readPlainTables } from "@gatewright/artifacts/internal";
import { editArtifact, type FeatureFolder, loadData } from "@gatewright/artifacts/node";
import { classifyFiles } from "@gatewright/derive/internal";

export type CatalogueCase = ArtifactData<"qa-regression">["rows"][number];
type Plan = ArtifactData<"qa-plan">;

const CATALOGUE = ".kairos/_qa-regression.md";
/** Also that of a package in a monorepo, and Java's longer one. */
const SOURCE_ROOT = /^(?:.*?\/)?(?:src\/main\/\w+|src|lib|app|source|internal)\//;

/** A file's area is the first folder under its source root. A file directly in that root has the root's name. */
export function listAreas(files: string[]): string[] {
  const { tests } = classifyFiles(files);
  const areas = files
    .filter((file) => !tests.includes(file))
    .flatMap((file) => {
      const [first, ...rest] = file.replace(SOURCE_ROOT, "").split("/");
      return (rest.length > 0 ? first : file.split("/").at(-2)) ?? [];
    });
  return [...new Set(areas)].sort();
}

export function selectCases({ root }: FeatureFolder, areas: string[]): CatalogueCase[] {
  return (loadData(join(root, CATALOGUE), "qa-regression")?.rows ?? []).filter((row) => isSelected(row, areas));
}

/** Why the plan's Catalogue Changes cannot be applied, in words for its author, or null. */
export function findCatalogueFault(feature: FeatureFolder, plan: Plan, areas: string[]): string | null {
  const selected = selectCases(feature, areas).map(({ id }) => id);
  const faults = plan.catalogueChanges.flatMap((change) => {
    if (change.action === "retire")
      return selected.includes(change.id) ? [] : `${change.id} is no active case in an area that this change touches.`;
    if (findManualCase(plan, change.id) === null) return `${change.id} is not in the table of Manual Test Cases.`;
    return findArea(change.area, areas) === undefined
      ? `the Area of ${change.id} must be one of: ${areas.join(", ")}.`
      : [];
  });
  return faults.map((fault) => `Catalogue Changes: ${fault}`).join("\n") || null;
}

/** Stamps the selected cases, retires and adds. Repeating it changes nothing. */
export async function updateCatalogue(feature: FeatureFolder, plan: Plan, areas: string[]): Promise<void> {
  const { catalogueChanges: changes } = plan;
  if (changes.length === 0 && selectCases(feature, areas).length === 0) return;
  await editArtifact(join(feature.root, CATALOGUE), "qa-regression", (data) => {
    const rows = data.rows.map((row): CatalogueCase => {
      if (!isSelected(row, areas)) return row;
      return isRetired(plan, row) ? { ...row, status: "retired" } : { ...row, lastPlanned: feature.name };
    });
    for (const change of changes.filter(({ action }) => action === "add")) {
      const [cells, area] = [findManualCase(plan, change.id), findArea(change.area, areas)];
      if (cells === null || area === undefined) continue;
      const { setup = "", preconditions = "", steps = "", expectedresult: expected = cells.expected ?? "" } = cells;
      if (rows.some((row) => row.origin === feature.name && row.steps === steps && row.expected === expected)) continue;
      const id = `QA-${rows.reduce((most, row) => Math.max(most, Number(/\d+/.exec(row.id)?.[0] ?? 0)), 0) + 1}`;
      const history = { origin: feature.name, status: "active", lastPlanned: feature.name } as const;
      rows.push({ id, area, title: change.title || expected, setup, preconditions, steps, expected, ...history });
    }
    return { ...data, rows };
  });
}

export function isRetired({ catalogueChanges }: Plan, { id }: CatalogueCase): boolean {
  return catalogueChanges.some((change) => change.action === "retire" && change.id === id);
}

function isSelected({ status, area }: CatalogueCase, areas: string[]): boolean {
  return status === "active" && area !== "" && findArea(area, areas) !== undefined;
}

/** With one area, a blank means that one. */
function findArea(typed: string, areas: string[]): string | undefined {
  return typed === "" && areas.length === 1 ? areas[0] : areas.find((area) => foldName(area) === foldName(typed));
}

/** Its cells by their folded header. */
function findManualCase({ manualCases }: Plan, id: string): Record<string, string> | null {
  for (const { header, rows } of readPlainTables(manualCases)) {
    const row = rows.find(([first = ""]) => foldName(first) === foldName(id));
    if (row !== undefined) return Object.fromEntries(header.map((title, index) => [foldName(title), row[index] ?? ""]));
  }
  return null;
}
