// A verdict belongs to the design that it was given for.
import { parseArtifact } from "@gatewright/artifacts";
import { FILES, takeDesign } from "@gatewright/artifacts/internal";
import { digest } from "@gatewright/project";
import type { Workspace } from "./workspace.js";

/** What each file promises. An answered risk or a reworded summary is no part of that. */
const PROMISES: Record<string, (text: string) => unknown> = {
  [FILES.requirements]: (text) => parseArtifact(text, { kind: "requirements" }).data.criteria,
  [FILES.architecture]: (text) => takeDesign(parseArtifact(text, { kind: "architecture" }).data),
  [FILES.contracts]: (text) => takeDesign(parseArtifact(text, { kind: "contracts" }).data),
};

/** By file, for those that exist. */
export function digestDesign(workspace: Workspace): Record<string, string> {
  return Object.fromEntries(
    Object.entries(PROMISES).flatMap(([file, read]) => {
      const text = workspace.read(file);
      return text === null ? [] : [[file, digest(JSON.stringify(read(text)))]];
    }),
  );
}

/** The files that promise something else than at the last step. One that has been cleaned up is no change. */
export function listDesignChanges(
  workspace: Workspace,
  designChecked: Record<string, string> | null = workspace.savedState.designChecked,
): string[] {
  if (designChecked === null) return [];
  return Object.entries(digestDesign(workspace)).flatMap(([file, now]) => (designChecked[file] === now ? [] : file));
}
