import { GatewrightError, trustData } from "@gatewright/artifacts";
import { FILES, readDispositions } from "@gatewright/artifacts/internal";
import {
  compareWithArchitecture,
  isDivergence,
  listPublications,
  markAgainst,
  readLivingContracts,
} from "@gatewright/contracts";
import { keepUncommittedFiles, layersConfigSchema } from "@gatewright/project";
import { digestCriteria, readArchitecture, readCriteria } from "../load/architecture.js";
import { readContracts } from "../load/contracts-file.js";
import { noteFeatureStart } from "../load/feature-changes.js";
import { savePassStart } from "../load/pass-start.js";
import { pathOf, snapshotTree } from "../load/tree.js";
import { type Workspace, withWorkspace } from "../load/workspace.js";
import { type LeadState, leadStateSchema } from "../model/lead-state.js";
import type { PlanOptions } from "../model/options.js";
import type { PlanReport } from "../model/plan-report.js";
import { chooseCasePrefix, findEarlierCitation } from "../plan/case-prefix.js";
import { draftWork } from "../plan/draft.js";
import { listPlanNotices } from "../plan/notices.js";
import { listRisks } from "../plan/risks.js";
import { scopeLayers } from "../plan/scope-layers.js";
import { writeContracts } from "../write/contracts-file.js";
import { writePlan } from "../write/plan-file.js";
import { regenerate } from "../write/regenerate.js";

/** Writes the contracts, unless they exist, and the plan that a person is to approve. */
export function planFeature(options: PlanOptions): Promise<PlanReport> {
  return withWorkspace(options, async (workspace) => {
    if (!options.force) assertUnanswered(workspace);
    const architecture = readArchitecture(workspace);
    const kept = readContracts(workspace);
    const prefix = chooseCasePrefix(workspace, kept?.testText ?? "", options.casePrefix);
    const draft = draftWork(workspace, architecture, kept ?? architecture, { waves: options.waves, prefix });
    const configured = workspace.config.section("layers", layersConfigSchema);
    const scopes = scopeLayers({ ...architecture, kept, frontend: options.frontend, configured });
    const layers = scopes.filter(({ inScope }) => inScope).map(({ layer }) => layer);
    const differences = kept === null ? [] : compareWithArchitecture(architecture, kept);
    const risks = listRisks(differences, architecture.unread, draft.checklist);
    const tree = await snapshotTree(workspace);
    const ids = readCriteria(workspace).map(({ id }) => id);
    const citing =
      prefix === null && kept === null ? findEarlierCitation(workspace.root, tree.files.keys(), ids) : undefined;
    const notices = listPlanNotices({
      architecture,
      kept,
      draft,
      layers,
      configured,
      citing,
      hasCriteria: ids.length > 0,
    });

    const saved = forgetArchivedRun(workspace);
    // Taken once: planning again must not hide what has been changed since.
    const passStart = saved.passStart ?? savePassStart(workspace, tree);
    const featureStart =
      saved.passStart === null ? await noteFeatureStart(workspace.root, passStart) : saved.featureStart;
    if (saved.passStart === null && !workspace.dryRun)
      await keepUncommittedFiles(workspace.root, workspace.journalFolder, tree);
    const divergences = risks.filter(isDivergence).map(({ description }) => description);
    const living = readLivingContracts(workspace.config);
    const marked = markAgainst(draft.contracts, living);
    const publishedAtPlan = listPublications(living[0]?.text ?? "").map(({ digest }) => digest);
    const design = kept ?? draft.contracts;
    const { coverageTarget } = design;
    const plan = regenerate(
      workspace,
      writePlan({ ...draft, feature: workspace.folder.name, design, coverageTarget, scopes, risks }),
    );
    await workspace.commit(
      {
        ...saved,
        passStart,
        featureStart,
        divergences,
        publishedAtPlan,
        criteriaSeen: digestCriteria(workspace),
        criteriaUndated: false,
      },
      ...(kept === null ? [writeContracts(marked.design)] : []),
      ...plan.writes,
    );
    return {
      kind: "plan",
      feature: workspace.folder.name,
      status: "pending_approval",
      layersInScope: layers,
      totalWaves: draft.waves.length,
      testCases: draft.cases,
      risks,
      planFile: pathOf(workspace, FILES.plan),
      contractsFile: pathOf(workspace, FILES.contracts),
      contractsKept: kept !== null,
      notices: [...workspace.notices, ...notices, ...marked.notices, ...plan.notices],
      dryRun: workspace.dryRun,
    };
  });
}

function assertUnanswered(workspace: Workspace): void {
  const rows = trustData(readDispositions(workspace.read(FILES.plan) ?? "", pathOf(workspace, FILES.plan)));
  const answered = rows.filter(({ disposition }) => disposition !== null);
  if (answered.length === 0) return;
  throw new GatewrightError(
    "plan-answered",
    `${pathOf(workspace, FILES.plan)} holds a person's answer to ${answered.map(({ id }) => id).join(", ")}.`,
    {
      hint: "--force replaces the plan, and keeps a copy of it with those answers.",
    },
  );
}

/** A new run moves the old one's files away. Its rounds, RED result and snapshot are not this run's. */
function forgetArchivedRun(workspace: Workspace): LeadState {
  const { closed, highestIds, generated } = workspace.savedState;
  const isArchived =
    closed !== null && [FILES.plan, FILES.implementation].every((file) => workspace.read(file) === null);
  return isArchived ? leadStateSchema.parse({ highestIds, generated }) : workspace.savedState;
}
