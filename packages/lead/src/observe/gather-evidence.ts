import { nameLayerReport } from "@gatewright/artifacts/internal";
import { runChecks } from "@gatewright/checks";
import { CONFIG_FILE } from "@gatewright/project";
import { CONTRACT_SAID } from "../contracts/apply-instruction.js";
import type { Design } from "../contracts/design.js";
import { applyFindings, listUnusedFindings } from "../decide/apply-findings.js";
import { observeLapsed } from "../decide/keep-findings.js";
import { observeSufficiency } from "../decide/sufficiency.js";
import { tryReadArchitecture } from "../load/architecture.js";
import { editContracts } from "../load/contracts-file.js";
import { loadOwnershipOf } from "../load/feature.js";
import { isCode, listChangesSince, pathOf } from "../load/tree.js";
import { findingsSchema } from "../model/findings.js";
import { type Layer, sortLayers, withoutTests } from "../model/layers.js";
import { isProblem, keyOf, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import type { Step } from "../steps/begin-step.js";
import type { Evidence } from "../steps/conclude-step.js";
import { observeNotes, observeSilentDivergences, observeSkippedLayers } from "./blind-spots.js";
import { observeConstraints } from "./constraints.js";
import { gatherTestEvidence, type TestEvidence } from "./gather-test-evidence.js";
import { observeLayerReports } from "./layer-reports.js";
import { observeOwnership } from "./ownership.js";
import { observePatterns } from "./patterns.js";
import { observeQueries } from "./queries.js";
import { type Routing, routeRequests } from "./requests.js";
import { excuseLaterWork, listEndpointsDue, listLayersDue } from "./wave.js";

export interface Extent {
  /** The layers of a fix pass. Null for all that are due. */
  onlyLayers: Layer[] | null;
  /** Why the whole suite runs. Null when the related tests will do. */
  fullBecause: string | null;
}

/** Everything that verify and close look at, in the order in which their rows are numbered. */
export async function gatherEvidence(step: Step, { onlyLayers, fullBecause }: Extent): Promise<Evidence> {
  const { workspace, feature, wave, options } = step;
  const { plan, contracts } = feature;
  const layers = onlyLayers ?? listLayersDue(plan, wave);
  const builder = withoutTests(layers)[0] ?? "tests";
  const design = { endpoints: listEndpointsDue(contracts.endpoints, plan, wave), tables: contracts.tables };
  const findings = workspace.state.findings?.given ?? findingsSchema.parse({});

  // The tests come first, because `test.prepare` may build what the other checks read or start.
  const tested = await gatherTestEvidence(step, { layers, fullBecause, reassigned: findings.failures });
  const checked = await checkContracts(step, design, layers);
  const routing = route(step);
  workspace.state = { ...workspace.state, requests: routing.routed };
  const edited = { ...contracts, overrides: [...contracts.overrides, ...routing.overrides] };

  const observed = [
    ...checked,
    ...observeQueries(design, layers),
    ...observeNotes(design, layers),
    ...observeSkippedLayers(feature, onlyLayers === null ? [] : listChangedWithout(step, onlyLayers)),
    ...observeLaterEdits(step),
    ...(layers.includes(withoutTests(plan.layersInScope)[0] ?? "tests")
      ? observePatterns(contracts.patterns, design, checked, builder)
      : []),
    ...tested.observations,
    ...observeLayerWork(step, tested, edited.overrides, layers),
    ...routing.observations,
  ];
  const open = feature.ledger.constraints.filter(({ status }) => status === "open" || status === "modified");
  const backlog = workspace.state.fixPass?.backlog.map(({ id }) => id) ?? [];
  const constraints = onlyLayers === null ? open : open.filter(({ id }) => backlog.includes(id));
  const tests = tested.memory?.tests ?? [];
  const coverage = tested.tests.coverage;
  observed.push(
    ...observeConstraints({
      prefix: plan.casePrefix,
      constraints,
      design,
      tests,
      coverage,
      observed,
      verdicts: findings.constraints,
    }),
  );
  observed.push(...observeLapsed(workspace.state, observed));

  const judged = applyFindings(onePerPoint(observed), findings, builder);
  workspace.notices.push(...judged.notices, ...listUnusedFindings(findings, feature.ledger, observed));
  const insufficient = observeSufficiency(judged.observations, withoutTests(layers), options.strict ?? false);
  const observations = [...judged.observations, ...insufficient];
  return { ...tested, observations, routedRequests: routing.rows, writes: editContracts(workspace, edited) };
}

async function checkContracts(
  { workspace, feature, wave }: Step,
  design: Design,
  layers: Layer[],
): Promise<Observation[]> {
  const { root, config, journalFolder, dryRun, onProgress } = workspace;
  const input = { root, config, ...design, contractText: feature.contracts.text, onProgress };
  const points = await runChecks({ ...input, journalFolder: dryRun ? null : journalFolder }, withoutTests(layers));
  const observations = points.map((point) => ({ ...point, source: SOURCES[point.layer] }));
  return excuseLaterWork(observations, feature.plan, wave);
}

function listChangedWithout({ workspace, feature, tree }: Step, named: Layer[]): Layer[] {
  const changes = listChangesSince(workspace, workspace.state.passStart, tree)?.filter(isCode) ?? [];
  const owners = sortLayers(changes.map(({ path }) => feature.ownership.ownerOf(path)));
  return withoutTests(owners).filter((layer) => !named.includes(layer) && feature.plan.layersInScope.includes(layer));
}

/** Only our own plan is known to list every divergence. */
function observeLaterEdits({ workspace, feature }: Step): Observation[] {
  const architecture = feature.plan.isOurs ? tryReadArchitecture(workspace) : null;
  if (architecture === null) return [];
  const edits = [
    ...feature.ledger.decisions.map(({ rationale }) => rationale),
    ...workspace.state.answers.map(({ key, change }) => `${key} ${change}`),
  ];
  return observeSilentDivergences(
    architecture,
    feature,
    edits.filter((text) => text.includes(CONTRACT_SAID)),
  );
}

function route({ workspace, feature, tree }: Step): Routing {
  const { reports, ownership, plan } = feature;
  const hashOf = (path: string): string | null => tree.files.get(path) ?? null;
  return routeRequests({
    root: workspace.root,
    requests: reports.flatMap(({ requests }) => requests),
    ownership,
    layersInScope: plan.layersInScope,
    routed: workspace.state.requests,
    gaps: feature.gaps,
    hashOf,
    claimOf(layer, path) {
      const isListed = reports.some((report) => report.layer === layer && report.files.includes(path));
      return isListed ? hashOf(pathOf(workspace, nameLayerReport(layer))) : null;
    },
  });
}

function observeLayerWork(
  step: Step,
  { tree }: TestEvidence,
  overrides: Routing["overrides"],
  layers: Layer[],
): Observation[] {
  const { workspace, feature } = step;
  const { reports, plan } = feature;
  if (reports.length === 0) {
    workspace.notices.push("There is no layer report, so the code is taken to be written by people.");
    return [];
  }
  const all = listChangesSince(workspace, workspace.state.passStart, tree);
  if (all?.some(({ path }) => path === CONFIG_FILE))
    workspace.notices.push(`${CONFIG_FILE} changed during this pass. It says how the layers' work is checked.`);
  const changes = all?.filter(isCode) ?? null;
  const claims = reports.flatMap(({ layer, files }) => files.map((path) => ({ layer, path })));
  const ownership = loadOwnershipOf(workspace.config, plan, overrides);
  return [
    ...observeLayerReports(layers, reports),
    ...observeOwnership({ claims, changes, ownership, layersInScope: plan.layersInScope }),
  ];
}

/** Two tests may share a title, and two rows of a report a subject. */
function onePerPoint(observations: Observation[]): Observation[] {
  const points = new Map<string, Observation>();
  for (const point of observations) {
    const known = points.get(keyOf(point));
    if (known === undefined || known.outcome === "passed" || (isProblem(point) && !isProblem(known)))
      points.set(keyOf(point), point);
  }
  return [...points.values()];
}
