import { keepEdits } from "@gatewright/project";
import { pathOf } from "../load/tree.js";
import type { FileWrite, Workspace } from "../load/workspace.js";

/** The writes that replace generated files and lose nothing that a person wrote in them, with a notice for each copy. */
export function regenerate(workspace: Workspace, ...files: FileWrite[]): { writes: FileWrite[]; notices: string[] } {
  const results = files.map(({ file, text: next }) => {
    return { file, ...keepEdits(file, { last: workspace.readGenerated(file), current: workspace.read(file), next }) };
  });
  const verb = workspace.dryRun ? "would be" : "is";
  return {
    writes: results.flatMap(({ copy, ...write }) => (copy === null ? [write] : [copy, write])),
    notices: results.flatMap(({ file, copy }) =>
      copy === null
        ? []
        : [
            `${file} held text that cannot stay in it. The earlier file ${verb} kept as ${pathOf(workspace, copy.file)}.`,
          ],
    ),
  };
}
