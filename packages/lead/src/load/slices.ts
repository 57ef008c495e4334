import { FILES, isOfOtherSlice, planSlices, type SlicePlan } from "@gatewright/artifacts/internal";
import type { Architecture } from "@gatewright/contracts";
import { readArtifact } from "./read-artifact.js";
import type { Workspace } from "./workspace.js";

/** Null unless the requirements cut the issue into slices. */
export function readSlicePlan(workspace: Workspace): SlicePlan | null {
  return planSlices(workspace.folder.path, readArtifact(workspace, FILES.requirements, "requirements")?.slices ?? []);
}

/** What the design marks as another slice's is not due in this run. */
export function keepThisSlice(workspace: Workspace, architecture: Architecture): Architecture {
  const plan = readSlicePlan(workspace);
  if (plan === null) return architecture;
  const { endpoints, interfaces, tables } = architecture;
  return {
    ...architecture,
    endpoints: endpoints.filter((item) => !isOfOtherSlice(item, plan)),
    interfaces: interfaces?.filter((item) => !isOfOtherSlice(item, plan)),
    tables: tables.filter((item) => !isOfOtherSlice(item, plan)),
  };
}
