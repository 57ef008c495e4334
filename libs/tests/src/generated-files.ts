import { join } from "node:path";
import { inspectPath, listChanges, type Snapshot } from "@gatewright/project";

/**
 * Call before the run, with the files that nobody owns. The result lists those that the run wrote, such as a build's
 * output that git does not ignore. Change times are compared too: after a killed run, the next writes the same bytes.
 */
export function watchGeneratedFiles(
  root: string,
  before: Snapshot,
  isUnowned: (path: string) => boolean,
): (after: Snapshot) => string[] {
  const stamp = (path: string): number | undefined => inspectPath(join(root, path))?.ctimeMs;
  const stamps = [...before.files.keys()].filter(isUnowned).map((path) => ({ path, ctime: stamp(path) }));
  return (after) => [
    ...listChanges(before, after)
      .map(({ path }) => path)
      .filter(isUnowned),
    ...stamps.filter(({ path, ctime }) => stamp(path) !== ctime).map(({ path }) => path),
  ];
}
