import { resolve } from "node:path";
import { formatDiagnostic } from "@gatewright/artifacts";
import { hidesItem, readText } from "@gatewright/artifacts/internal";
import { findProjectRoot } from "@gatewright/artifacts/node";
import { CHECKED_LAYERS, type CheckedLayer, noticeUnlistedStatuses, runChecks } from "@gatewright/checks";
import { loadConfig, maskData } from "@gatewright/project";
import type { Traffic } from "@gatewright/traffic";
import { findMissingProof } from "../decide/sufficiency.js";
import type { CheckReport, CheckTarget } from "./check-report.js";
import { readDesign } from "./read-design.js";

export interface CheckOptions {
  cwd: string;
  target: CheckTarget;
  /** The path of a contracts or an architecture file. */
  contracts: string;
  /** Its text, for a caller that has read it already. */
  text?: string;
  /** From `recordTraffic` or `readTraffic`. */
  traffic?: Traffic;
  /** An unchecked point fails too. */
  strict?: boolean;
  onProgress?(message: string): void;
}

const LAYERS: Record<CheckTarget, readonly CheckedLayer[]> = {
  api: ["backend"],
  database: ["database"],
  frontend: ["frontend"],
  all: CHECKED_LAYERS,
};

/** Compares the project's code with a contracts or architecture file. Needs no feature folder, and writes nothing. */
export async function checkContracts(options: CheckOptions): Promise<CheckReport> {
  const { cwd, target, contracts, strict = false, onProgress = () => {} } = options;
  const contractText = options.text ?? readText(resolve(cwd, contracts));
  const { design, diagnostics } = readDesign(contractText, contracts);
  for (const diagnostic of diagnostics) onProgress(formatDiagnostic(diagnostic));
  const root = findProjectRoot(cwd);
  const input = { root, config: loadConfig(root), ...design, contractText, journalFolder: null, onProgress };
  const { exchanges: traffic = [], notices: recorded = [] } = options.traffic ?? {};
  const notices = [...recorded, ...noticeUnlistedStatuses(design.endpoints, traffic, input.config)];
  const points = maskData(await runChecks({ ...input, traffic }, LAYERS[target]));

  const passed = points.filter((point) => point.outcome === "passed");
  const mismatches = points.filter((point) => point.outcome === "mismatch");
  const unchecked = points.filter((point) => point.outcome === "unchecked");
  // A design promises nothing of a client, which need not call every endpoint.
  const promised = {
    backend: [...design.endpoints, ...(design.interfaces ?? []).filter(({ kind }) => kind === "function")],
    database: design.tables,
    frontend: [],
  };
  const layers = LAYERS[target].filter((layer) => promised[layer].some(({ unchanged }) => !unchanged));
  const missing = findMissingProof(points, layers, design);
  const unproven = [
    ...missing.layers.map((layer) => `the ${layer} layer`),
    ...missing.existence.map(({ field }) => field),
    ...(strict ? diagnostics.filter(hidesItem) : []).map(({ file, line }) => `what ${file}:${line} states`),
  ];
  const isUnproven = passed.length === 0 || unproven.length > 0 || (strict && unchecked.length > 0);
  const result = mismatches.length > 0 ? "mismatch" : isUnproven ? "unproven" : "pass";
  return {
    kind: "check",
    target,
    contracts,
    strict,
    result,
    passed,
    mismatches,
    unchecked,
    unproven,
    notices,
    diagnostics,
  };
}
