import { existsSync } from "node:fs";
import { join } from "node:path";
import { nameLayerReport } from "@gatewright/artifacts/internal";
import { describeNotice, runChecks, withEngineAhead } from "@gatewright/checks";
import type { Design } from "@gatewright/contracts";
import type { OwnedPath } from "@gatewright/project";
import { CONFIG_FILE, createPathResolver, type Layer, maskData, withoutTests } from "@gatewright/project";
import { loadOwnershipOf } from "../load/feature.js";
import { listFeatureChanges } from "../load/feature-changes.js";
import type { Step } from "../load/step.js";
import { isCode, listChangesSince, pathOf } from "../load/tree.js";
import { isAccepted } from "../model/gaps.js";
import type { Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { observeBackendWork } from "./backend-work.js";
import { observeQueries } from "./blind-spots.js";
import { observeConstraints } from "./constraints.js";
import { observeDesignChanges } from "./design-changes.js";
import type { Evidence } from "./evidence.js";
import { gatherCaseEvidence } from "./gather-case-evidence.js";
import { gatherTestEvidence, type TestEvidence } from "./gather-test-evidence.js";
import { observeLayerReports, observeListedFiles } from "./layer-reports.js";
import { observeOwnership } from "./ownership.js";
import { observePatterns } from "./patterns.js";
import { type Routing, routeRequests } from "./requests.js";
import { excuseLaterWork, listLayersDue, pickDesignDue } from "./wave.js";

export interface Extent {
  /** The layers of a fix pass. Null for all that are due. */
  onlyLayers: Layer[] | null;
  /** Why the whole suite runs. Null when the related tests will do. */
  fullBecause: string | null;
  /** The tests must also be shown to be able to fail. */
  proves?: boolean;
}

/** Everything that verify and close look at, in the order in which their rows are numbered. */
export async function gatherEvidence(
  step: Step,
  { onlyLayers, fullBecause, proves = false }: Extent,
): Promise<Evidence> {
  const { feature, wave, state } = step;
  const { plan, contracts } = feature;
  const layers = onlyLayers ?? listLayersDue(plan, wave);
  const design = pickDesignDue(contracts, plan, wave);

  const checkNotices: string[] = [];
  const observe = async (): Promise<[TestEvidence, Observation[]]> => {
    // The tests come first, because `test.prepare` may build what the other checks read or start.
    const tests = await gatherTestEvidence(step, layers, fullBecause);
    const points = await checkContracts(step, design, layers, {
      traffic: tests.run.traffic?.exchanges,
      since: listFeatureChanges(step),
      onNotice: (notice) => checkNotices.push(describeNotice(notice)),
    });
    return [tests, points];
  };
  const needsEngine = layers.includes("database") && design.tables.length > 0;
  const [tested, checked] = await (needsEngine ? withEngineAhead(step.workspace.config, observe) : observe());
  const cases = layers.includes("tests")
    ? await gatherCaseEvidence(
        { ...step, tree: tested.tree, state: { ...state, ...tested.toRemember } },
        tested,
        checked,
        proves,
      )
    : null;
  const ofTests = [...tested.observations, ...(cases?.observations ?? [])];
  const routing = route(step);
  const work = observeLayerWork(
    { ...step, tree: tested.tree, state: { ...state, ...tested.toRemember } },
    [...contracts.overrides, ...routing.overrides],
    layers,
  );
  const designChanges = await observeDesignChanges(step);
  const patternLayer = withoutTests(plan.layersInScope)[0] ?? "tests";
  const observed = [
    ...checked,
    ...observeQueries(design, layers),
    ...observeBackendWork({ ...step, tree: tested.tree }, layers, ofTests),
    ...designChanges.concerns,
    ...(layers.includes(patternLayer) ? observePatterns(contracts.patterns, design, checked, patternLayer) : []),
    ...ofTests,
    ...work.observations,
    ...routing.observations,
  ];

  const open = feature.ledger.constraints.filter(({ status }) => status === "open" || status === "modified");
  const backlog = state.fixPass?.backlog.map(({ id }) => id) ?? [];
  const constraints = observeConstraints({
    prefix: plan.casePrefix,
    constraints: onlyLayers === null ? open : open.filter(({ id }) => backlog.includes(id)),
    design,
    tests: tested.memory?.tests ?? [],
    coverage: tested.tests.coverage,
    observed,
    verdicts: state.findings?.given.constraints ?? [],
  });
  return {
    tests: tested.tests,
    memory: tested.memory,
    tree: tested.tree,
    criteria: cases?.criteria ?? state.last?.report.criteria,
    observations: maskData([...observed, ...constraints]),
    checked: { layers, design },
    routedRequests: routing.rows,
    overrides: routing.overrides,
    notices: [...tested.notices, ...checkNotices, ...(cases?.notices ?? []), ...work.notices],
    toRemember: { ...tested.toRemember, ...designChanges.toRemember, requests: routing.routed },
  };
}

async function checkContracts(
  { workspace, feature, wave }: Step,
  design: Design,
  layers: Layer[],
  more: Pick<Parameters<typeof runChecks>[0], "traffic" | "since" | "onNotice">,
): Promise<Observation[]> {
  const { root, config, journalFolder, dryRun, onProgress } = workspace;
  const input = { root, config, ...design, ...more, contractText: feature.contracts.text, onProgress };
  const points = await runChecks({ ...input, journalFolder: dryRun ? null : journalFolder }, withoutTests(layers));
  const observations = points.map((point) => ({ ...point, source: SOURCES[point.layer] }));
  return excuseLaterWork(observations, feature.plan, wave);
}

function route({ workspace, feature, state, tree }: Step): Routing {
  const { reports, ownership, plan } = feature;
  const hashOf = (path: string): string | null => tree.files.get(path) ?? null;
  return routeRequests({
    root: workspace.root,
    requests: reports.flatMap(({ requests }) => requests),
    ownership,
    layersInScope: plan.layersInScope,
    routed: state.requests,
    isAccepted: (concern) => isAccepted(concern, feature.gaps),
    hashOf,
    claimOf(layer, path) {
      const isListed = reports.some((report) => report.layer === layer && report.files.includes(path));
      return isListed ? hashOf(pathOf(workspace, nameLayerReport(layer))) : null;
    },
  });
}

function observeLayerWork(
  step: Step,
  overrides: OwnedPath[],
  layers: Layer[],
): Pick<Evidence, "observations" | "notices"> {
  const { workspace, feature, state } = step;
  const { reports, plan } = feature;
  if (reports.length === 0) {
    return {
      observations: [],
      notices: ["No agent has reported on its work, so the code is taken to be written by people."],
    };
  }
  const all = listChangesSince(step, state.passStart);
  const changes = all?.filter(isCode) ?? null;
  const claims = reports.flatMap(({ layer, files }) => files.map((path) => ({ layer, path })));
  const ownership = loadOwnershipOf(workspace.config, plan, overrides);
  const resolvePath = createPathResolver(workspace.root, step.tree.files.keys());
  // A report outlives its pass, and a later pass may delete what it lists.
  const closed = new Set(feature.implementation?.filesGenerated.flatMap(({ files }) => files));
  const isReal = (path: string): boolean =>
    resolvePath(path) !== null ||
    existsSync(join(workspace.root, path)) ||
    closed.has(path) ||
    (changes?.some((change) => change.path === path) ?? false);
  const isConfigChanged = all?.some(({ path }) => path === CONFIG_FILE);
  return {
    observations: [
      ...observeLayerReports(layers, reports),
      ...observeListedFiles(
        reports.filter(({ layer }) => layers.includes(layer)),
        isReal,
      ),
      ...observeOwnership({ claims, changes, ownership, layersInScope: plan.layersInScope }),
    ],
    notices: isConfigChanged
      ? [`${CONFIG_FILE} changed during this pass. It says how the layers' work is checked.`]
      : [],
  };
}
