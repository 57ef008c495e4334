import { FILES } from "@gatewright/artifacts/internal";
import type { Contracts } from "@gatewright/contracts";
import { loadLedger } from "@gatewright/ledger";
import {
  createOwnership,
  LAYERS,
  layersConfigSchema,
  type OwnedPath,
  type Ownership,
  type ProjectConfig,
  sortLayers,
} from "@gatewright/project";
import { listGaps } from "../model/row-formats.js";
import type { Gap } from "../model/step-report.js";
import { type ApprovedPlan, readPlan } from "./approved-plan.js";
import { readContracts } from "./contracts-file.js";
import { type Implementation, readImplementation } from "./implementation-file.js";
import { type LayerReport, readLayerReports } from "./layer-reports.js";
import { missingFile } from "./read-artifact.js";
import type { Workspace } from "./workspace.js";

/** A planned feature's files, as typed data. */
export interface Feature {
  plan: ApprovedPlan;
  contracts: Contracts;
  reports: LayerReport[];
  implementation: Implementation | null;
  ledger: ReturnType<typeof loadLedger>;
  gaps: Gap[];
  ownership: Ownership;
}

export function loadFeature(workspace: Workspace): Feature {
  const implementation = readImplementation(workspace);
  const plan = readPlan(workspace) ?? inferPlan(implementation);
  const contracts = readContracts(workspace);
  if (plan === null || contracts === null) {
    const hint = `Run: gatewright lead plan ${workspace.folder.name}`;
    throw missingFile(workspace, plan === null ? FILES.plan : FILES.contracts, "not-planned", hint);
  }
  const ledger = loadLedger(workspace.folder.path);
  const unwritten = workspace.unwritten.flatMap((change) =>
    change.type === "add-decision"
      ? [{ id: null, text: change.text, rationale: change.rationale ?? "", supersedes: "" }]
      : [],
  );
  return {
    plan,
    contracts,
    reports: readLayerReports(workspace),
    implementation,
    ledger,
    gaps: listGaps([...ledger.decisions, ...unwritten]),
    ownership: loadOwnershipOf(workspace.config, plan, contracts.overrides),
  };
}

export function loadOwnershipOf(config: ProjectConfig, plan: ApprovedPlan, overrides: OwnedPath[]): Ownership {
  const paths = config.section("layers", layersConfigSchema);
  const configured = LAYERS.flatMap((layer) => (paths[layer] ?? []).map((path) => ({ path, layer })));
  return createOwnership({ overrides, planned: plan.paths, configured });
}

/** A fix pass can do without the plan: the last report names the layers. */
function inferPlan(implementation: Implementation | null): ApprovedPlan | null {
  if (implementation === null) return null;
  const layersInScope = sortLayers(["tests", ...implementation.layersInScope]);
  return { isOurs: false, casePrefix: null, layersInScope, totalWaves: 1, paths: [], cases: [], risks: [] };
}
