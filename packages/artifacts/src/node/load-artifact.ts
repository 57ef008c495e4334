import { existsSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { type Artifact, parseArtifact, trustData } from "../document/parse.js";
import { renderArtifact } from "../document/render.js";
import { type UpdateOptions, updateArtifact } from "../document/update.js";
import type { ArtifactData, ArtifactInput, KindName } from "../kinds/index.js";
import { type EditResult, editFile } from "./edit-file.js";
import { readText } from "./read-text.js";

/** Reads a file with all its diagnostics. */
export function loadArtifact<K extends KindName = KindName>(path: string, kind?: K): Artifact<K> {
  return parseArtifact(readText(path), { kind, file: displayPath(path) });
}

/** A file's data, or null when there is no file. Throws, with file and line, where the file may have been misread. */
export function loadData<K extends KindName>(path: string, kind: K): ArtifactData<K> | null {
  return existsSync(path) ? (trustData<unknown>(loadArtifact(path, kind)) as ArtifactData<K>) : null;
}

/** Changes a file's data under its lock. A missing file starts blank. */
export function editArtifact<K extends KindName>(
  path: string,
  kind: K,
  change: NoInfer<(data: ArtifactData<K>) => ArtifactInput<K>>,
  { dryRun, widen }: Pick<UpdateOptions, "widen"> & { dryRun?: boolean } = {},
): Promise<EditResult> {
  const edit = (text: string | null): string =>
    updateArtifact(text?.trim() ? text : renderArtifact(kind, {} as ArtifactInput<K>), kind, change, {
      file: displayPath(path),
      widen,
    });
  return editFile(path, edit, { dryRun });
}

/** As short as it can be said from the current folder. */
export function displayPath(path: string): string {
  const short = relative(process.cwd(), path);
  return isAbsolute(path) && !short.startsWith("..") ? short : path;
}
