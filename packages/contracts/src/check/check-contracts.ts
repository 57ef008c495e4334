import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { formatDiagnostic, GatewrightError } from "@gatewright/artifacts";
import { hidesItem } from "@gatewright/artifacts/internal";
import { findProjectRoot } from "@gatewright/artifacts/node";
import {
  CHECKED_LAYERS,
  type CheckedLayer,
  describeNotice,
  type Notice,
  noticeUnlistedStatuses,
  type Point,
  runChecks,
} from "@gatewright/checks";
import { type FileChange, layersConfigSchema, loadConfig, maskData, type ProjectConfig } from "@gatewright/project";
import type { Traffic } from "@gatewright/traffic";
import { listBreakingChanges, listWithdrawn } from "../living/breaking-changes.js";
import { loadContractFiles, locateContracts, parseContracts } from "../living/contract-files.js";
import { joinContracts } from "../living/join-contracts.js";
import type { CheckReport, CheckTarget } from "./check-report.js";
import { type Judgement, judgePoints } from "./judge-points.js";
import { identifyDrift, openBaseline } from "./since.js";

export interface CheckOptions {
  cwd: string;
  /** The default is `all`. */
  target?: CheckTarget;
  /** Markdown files, OpenAPI documents or folders of them. The default is `contracts.path` in gatewright.yaml. */
  contracts?: string | string[];
  /** The text of the one file, for a caller that has read it already. */
  text?: string;
  /** From `recordTraffic` or `readTraffic`. */
  traffic?: Traffic;
  /** A branch or a commit. Drift that it has already is counted, and does not fail. */
  since?: string;
  /** Without `since`: what a feature has changed, and the commit before it. Its own migrations are checked as new ones. */
  work?: { commit: string | null; changes: FileChange[] };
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

/** Compares the project's code with its contracts. Needs no feature folder, and writes nothing. */
export async function checkContracts(options: CheckOptions): Promise<CheckReport> {
  const { cwd, target = "all", text, strict = false, onProgress = () => {} } = options;
  const root = findProjectRoot(cwd);
  const config = loadConfig(root);
  const given = [options.contracts ?? []].flat();
  const paths = given.length > 0 ? given : [findOwnContracts(config, cwd)];
  const files = text === undefined ? await loadContractFiles(paths, cwd, root) : [parseContracts(text, paths.join())];
  const design = joinContracts(files);
  const diagnostics = files.flatMap((file) => file.diagnostics);
  for (const diagnostic of diagnostics) onProgress(formatDiagnostic(diagnostic));
  const absolute = paths.map((path) => resolve(cwd, path));
  const baseline =
    options.since === undefined ? undefined : await openBaseline(root, options.since, absolute, onProgress);
  try {
    const { exchanges: traffic = [], notices: recorded = [] } = options.traffic ?? {};
    const notices = [...recorded, ...noticeUnlistedStatuses(design.endpoints, traffic, config)];
    // Taking a column out of the contracts is how they mention that it is dropped.
    const withdrawn = baseline === undefined ? [] : listWithdrawn(baseline.design, design);
    const contractText = [...files.map((file) => file.text), ...withdrawn.map((name) => `Removed: ${name}`)].join("\n");
    const onNotice = (notice: Notice): unknown => notices.push(describeNotice(notice));
    const input = {
      root,
      config,
      ...design,
      contractText,
      traffic,
      since: baseline ?? options.work,
      journalFolder: null,
      onProgress,
      onNotice,
    };
    const found = maskData(await runChecks(input, LAYERS[target]));
    const points = target === "all" ? dropAbsentClient(found, config) : found;

    const judge = (isOld: (point: Point) => boolean): Judgement =>
      judgePoints(points, design, { layers: LAYERS[target], strict, isOld });
    const isFine = judge(() => false).result === "pass";
    const drift = baseline === undefined || isFine ? new Set() : await baseline.findDrift(LAYERS[target]);
    const { old, ...judged } = judge((point) => drift.has(identifyDrift(point)));
    const hidden = (strict ? diagnostics.filter(hidesItem) : []).map(({ file, line }) => `what ${file}:${line} states`);
    return {
      kind: "check",
      target,
      contracts: paths.join(", "),
      strict,
      ...judged,
      result: judged.result === "pass" && hidden.length > 0 ? "unproven" : judged.result,
      unproven: [...judged.unproven, ...hidden],
      notices: maskData(notices),
      diagnostics,
      ...(baseline && {
        since: {
          ref: options.since ?? "",
          commit: baseline.commit,
          old,
          breaking: listBreakingChanges(baseline.design, design),
        },
      }),
    };
  } finally {
    baseline?.remove();
  }
}

/** A project that names its layers, has no frontend among them and shows no call has no client to leave unchecked. */
function dropAbsentClient(points: Point[], config: ProjectConfig): Point[] {
  const { backend, frontend } = config.section("layers", layersConfigSchema);
  const showsCall = points.some(({ layer, outcome }) => layer === "frontend" && outcome !== "unchecked");
  if (backend === undefined || frontend !== undefined || showsCall) return points;
  return points.filter(({ layer }) => layer !== "frontend");
}

function findOwnContracts(config: ProjectConfig, cwd: string): string {
  const path = locateContracts(config);
  if (existsSync(path)) return relative(cwd, path);
  throw new GatewrightError("no-contracts", `${relative(config.root, path)} does not exist.`, {
    hint: "Write it from the code with `gatewright lead draft`, or name a design with --contracts.",
    exitCode: 3,
  });
}
