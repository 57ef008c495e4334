import { readPlan } from "../load/approved-plan.js";
import { readArchitecture } from "../load/architecture.js";
import { writeContracts } from "../load/contracts-file.js";
import type { Workspace } from "../load/workspace.js";
import { draftWork } from "./draft.js";

/** For a fix pass on a feature that has no contracts. The approved plan is left as it is. */
export async function rederiveContracts(workspace: Workspace): Promise<void> {
  const architecture = readArchitecture(workspace);
  const { contracts } = draftWork(workspace, architecture, architecture, {
    prefix: readPlan(workspace)?.casePrefix ?? null,
  });
  workspace.state = { ...workspace.state, contractsRederived: true };
  await workspace.commit(writeContracts(contracts));
}
