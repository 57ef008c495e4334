import { type Layer, sortLayers } from "@gatewright/project";
import type { Implementation } from "../load/implementation-file.js";

type FilesRow = Implementation["filesGenerated"][number];

/** The union over all passes. A file that this pass touched moves to this pass's row, or leaves if it was deleted. */
export function mergeFilesGenerated(
  earlier: FilesRow[],
  touched: { layer: Layer | null; path: string }[],
  pass: string,
  exists: (path: string) => boolean,
): FilesRow[] {
  const written = touched.filter(({ layer, path }) => layer !== null && exists(path));
  const moved = new Set([...written, ...touched.filter(({ path }) => !exists(path))].map(({ path }) => path));
  const kept = earlier.flatMap((row) => {
    const files = row.files.filter((file) => !moved.has(file));
    return files.length === 0 && row.files.length > 0 ? [] : [{ ...row, files }];
  });
  const added = sortLayers(written.map(({ layer }) => layer)).map((layer) => {
    const files = written.filter((file) => file.layer === layer).map(({ path }) => path);
    return { layer, files: files.sort(), pass };
  });
  return [...kept, ...added];
}
