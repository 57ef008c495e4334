import { GatewrightError } from "@gatewright/artifacts";
import { FILES, mapOtherCriteria } from "@gatewright/artifacts/internal";
import type { Architecture } from "../contracts/documents.js";
import { listProseRules } from "../contracts/prose-rules.js";
import { readLooseDesign } from "./loose-design.js";
import { missingFile, readArtifact } from "./read-artifact.js";
import { keepThisSlice, readSlicePlan } from "./slices.js";
import type { Workspace } from "./workspace.js";

export function readArchitecture(workspace: Workspace): Architecture {
  const data = readArtifact(workspace, FILES.architecture, "architecture", ["unfilled-skeleton", "duplicate-id"]);
  if (data === null) {
    const hint = "The contracts come from it. To start one: gatewright artifacts new architecture";
    throw missingFile(workspace, FILES.architecture, "no-architecture", hint);
  }
  return keepThisSlice(workspace, {
    text: workspace.read(FILES.architecture) ?? "",
    endpoints: data.endpoints,
    tables: data.tables,
    // An older architecture has no `domains`.
    domains: data.domains ?? readArtifact(workspace, FILES.impact, "impact")?.domains ?? [],
    integrations: data.integrationPoints.filter(({ system }) => !/^\W*(none|n\/a)?\W*$/i.test(system)),
    errorRules: listProseRules(data.errorHandling),
    ...readLooseDesign(workspace.read(FILES.architecture) ?? "", data),
  });
}

/** For a step that goes by the contracts, and must still end with a verdict. */
export function tryReadArchitecture(workspace: Workspace): Architecture | GatewrightError {
  try {
    return readArchitecture(workspace);
  } catch (error) {
    if (error instanceof GatewrightError) return error;
    throw error;
  }
}

/** Those of this run's slice. */
export function readCriteria(workspace: Workspace): { id: string; text: string }[] {
  const plan = readSlicePlan(workspace);
  const others = plan && mapOtherCriteria(plan);
  return (readArtifact(workspace, FILES.requirements, "requirements")?.criteria ?? []).filter(
    ({ id }) => !others?.has(id),
  );
}
