import type { ArtifactData } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { readArtifact } from "./read-artifact.js";
import type { Workspace } from "./workspace.js";

export type Implementation = ArtifactData<"implementation">;

export function readImplementation(workspace: Workspace): Implementation | null {
  return readArtifact(workspace, FILES.implementation, "implementation");
}
