import { relative, resolve } from "node:path";
import type { Design } from "@gatewright/artifacts";
import { findProjectRoot } from "@gatewright/artifacts/node";
import { type Point, runChecks } from "@gatewright/checks";
import { describeProject } from "@gatewright/checks/describe";
import { loadConfig, maskData } from "@gatewright/project";
import type { Traffic } from "@gatewright/traffic";
import { EMPTY_DESIGN, locateContracts } from "./contract-files.js";
import type { DraftReport } from "./living-reports.js";
import { type Entry, mapDesign, type Pair } from "./merge-designs.js";
import { mergeIntoParts, readParts, saveParts } from "./write-contracts.js";

export interface DraftOptions {
  cwd: string;
  /** The default is `contracts.path` in gatewright.yaml. */
  contracts?: string;
  /** From `recordTraffic` or `readTraffic`. */
  traffic?: Traffic;
  dryRun?: boolean;
  onProgress?(message: string): void;
}

/** Adds to the contracts what the code is seen to do and they lack. What they say already is never changed. */
export async function draftContracts(options: DraftOptions): Promise<DraftReport> {
  const { cwd, dryRun = false, onProgress = () => {} } = options;
  const root = findProjectRoot(cwd);
  const config = loadConfig(root);
  const path = options.contracts === undefined ? locateContracts(config) : resolve(cwd, options.contracts);
  const parts = readParts(path, root);
  const traffic = options.traffic?.exchanges ?? [];
  const { leftOut, ...seen } = maskData(await describeProject(config, traffic));
  const input = { root, config, ...seen, traffic, contractText: "", journalFolder: null, onProgress };
  const design = keepProven({ ...EMPTY_DESIGN, ...seen }, await runChecks(input, ["backend", "database"]), leftOut);

  const added: string[] = [];
  const fresh = new Set<Entry>();
  const { merged, unwritten } = mergeIntoParts(parts, { path, root }, design, (pair) => {
    const { name, present, added: entry, owners } = pair;
    if (present !== undefined) return present;
    if (isStatedOtherwise(pair)) return null;
    if (!owners.some((owner) => fresh.has(owner))) added.push(name);
    fresh.add(entry);
    return entry;
  });
  const notAdded = new Set(unwritten.flatMap(({ changes }) => changes));
  const byHand = unwritten.map(({ name, place, changes }) => ({
    what: name,
    reason: `${place} is in a form that is never rewritten, so add by hand: ${changes.join(", ")}`,
  }));
  return {
    kind: "draft",
    contracts: relative(root, path),
    endpoints: design.endpoints.length,
    tables: design.tables.length,
    added: added.filter((name) => !notAdded.has(name)),
    leftOut: [...byHand, ...leftOut],
    files: await saveParts(merged, dryRun),
    dryRun,
  };
}

/** People give an error its code, and an index a name of their own or none. */
function isStatedOtherwise({ kind, added, siblings }: Pair): boolean {
  if (kind === "response") return siblings.some(({ status }) => status === added.status);
  return kind === "index" && siblings.some(({ columns }) => String(columns) === String(added.columns));
}

/** An observer may see more than the judge can prove, such as a route that an earlier one shadows. That is left unsaid. */
function keepProven(design: Design, points: Point[], leftOut: DraftReport["leftOut"]): Design {
  const unproven = new Map(points.filter(({ outcome }) => outcome !== "passed").map((point) => [point.field, point]));
  const failedParts = new Map<string, string[]>();
  for (const { args, rule, outcome } of unproven.values()) {
    const owner = args.column === undefined ? `${args.method} ${args.path}` : `${args.table}.${args.column}`;
    if (outcome === "mismatch" || args.column !== undefined)
      failedParts.set(owner, [...(failedParts.get(owner) ?? []), rule]);
  }
  const contested = new Set(
    points.flatMap(({ outcome, args }) =>
      outcome === "mismatch" && args.column ? `${args.table}.${args.column}` : [],
    ),
  );
  const keep = ({ kind, name, added, owners }: Pair): Entry | null => {
    const point = unproven.get(name);
    if (kind === "request") {
      // A request without one of its required fields would itself be a mismatch.
      if (failedParts.get(`${owners[0]?.method} ${owners[0]?.path}`)?.includes("request-field")) return null;
      return point === undefined ? added : { ...added, type: "", constraints: "" };
    }
    if (kind === "column" && point === undefined) {
      const rules = failedParts.get(name) ?? [];
      if (contested.has(name)) {
        leftOut.push({
          what: name,
          reason: "the evidence disagrees on it, as where a schema file differs from the migrations",
        });
        return null;
      }
      const type = rules.some((rule) => /type|enum/.test(rule)) ? "" : added.type;
      return rules.every((rule) => /type|enum/.test(rule))
        ? { ...added, type }
        : { ...added, type, constraints: "", fk: "" };
    }
    if (kind === "index") {
      const isOwn = ({ rule, args }: Point): boolean => rule === "index" && args.table === owners[0]?.name;
      return indexPoints.some(isOwn) ? null : added;
    }
    if (point === undefined) return added;
    if (owners.length === 0)
      leftOut.push({
        what: name,
        reason: "reason" in point ? point.reason : `the check found ${(point as { found: string }).found}`,
      });
    return null;
  };
  const indexPoints = [...unproven.values()].filter(({ rule }) => rule === "index");
  return mapDesign(design, keep);
}
