import type { ArtifactData } from "@gatewright/artifacts";
import { FILES, takeDesign } from "@gatewright/artifacts/internal";
import type { Contracts } from "@gatewright/contracts";
import { listRules } from "@gatewright/contracts";
import type { OwnedPath } from "@gatewright/project";
import { readArtifact } from "./read-artifact.js";
import type { Workspace } from "./workspace.js";

export function readContracts(workspace: Workspace): Contracts | null {
  const data = readArtifact(workspace, FILES.contracts, "contracts", ["unfilled-skeleton"]);
  if (data === null) return null;
  const { testContract, patternContract } = data;
  return {
    text: workspace.read(FILES.contracts) ?? "",
    testText: [testContract.notes, ...listRules(testContract.groups).map(({ text }) => text)].join("\n"),
    coverageTarget: testContract.coverageTarget,
    ...takeDesign(data),
    cases: listRules(testContract.groups),
    patterns: listRules(patternContract.groups),
    overrides: listOverrides(data),
  };
}

function listOverrides({ overrides }: ArtifactData<"contracts">): OwnedPath[] {
  return overrides.flatMap(({ path, layer }) => (layer === null ? [] : [{ path, layer }]));
}
