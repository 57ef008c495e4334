import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createDiagnostic, type Diagnostic } from "../diagnostic.js";
import { findKindOfPath, isForPeople } from "../document/detect-kind.js";
import { type Artifact, parseArtifact, parseIfArtifact } from "../document/parse.js";
import { repairArtifact } from "../document/update.js";
import { GatewrightError } from "../error.js";
import type { KindName } from "../kinds/index.js";
import { crossCheck, findHome, type LoadedArtifact } from "./cross-check.js";
import { editFile } from "./edit-file.js";
import { readText } from "./read-text.js";

export interface ValidateOptions {
  /** For the files that are named. In a folder, each file's kind is told from itself. */
  kind?: KindName;
  /** Repair what is derived, such as counts. */
  fix?: boolean;
  dryRun?: boolean;
}

export interface Validation {
  /** Whether there is no error. Warnings do not count. */
  valid: boolean;
  files: { file: string; artifactKind: KindName }[];
  /** The files that `fix` changed, or would change. */
  fixed: string[];
  diagnostics: Diagnostic[];
}

const SKIPPED_FOLDERS = new Set(["node_modules", ".git", ".gatewright"]);

/** A folder's artifacts are checked against each other too, and its other Markdown is passed over. */
export async function validatePaths(paths: string[], options: ValidateOptions = {}): Promise<Validation> {
  const result: Validation = { valid: true, files: [], fixed: [], diagnostics: [] };
  const validate = async (file: string, parse: (text: string) => Artifact | null): Promise<LoadedArtifact[]> => {
    let artifact = parse(readText(file));
    if (artifact === null) return [];
    const { kind, diagnostics } = artifact;
    if (options.fix && diagnostics.length > 0) {
      const { text, changed } = await editFile(file, (old) => repairArtifact(old ?? "", kind, file), options);
      if (changed) result.fixed.push(file);
      artifact = parseArtifact(text, { kind, file }) as Artifact;
    }
    result.files.push({ file, artifactKind: kind });
    for (const diagnostic of artifact.diagnostics) result.diagnostics.push(diagnostic);
    return [{ path: file, artifact }];
  };

  for (const path of new Set(paths)) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      await validate(path, (text) => parseArtifact(text, { kind: options.kind, file: path }));
      continue;
    }
    const before = result.files.length + result.diagnostics.length;
    // One feature at a time, so that memory does not grow with the number of features.
    for (const files of groupByHome(listMarkdown(path))) {
      const loaded: LoadedArtifact[] = [];
      for (const file of files) {
        const found = await validate(file, (text) => parseIfArtifact(text, { file })).catch((error) =>
          reportUnreadable(file, error, result),
        );
        loaded.push(...found);
      }
      for (const diagnostic of crossCheck(loaded)) result.diagnostics.push(diagnostic);
    }
    if (result.files.length + result.diagnostics.length === before) result.diagnostics.push(describeEmpty(path));
  }
  return { ...result, valid: !result.diagnostics.some(({ severity }) => severity === "error") };
}

function describeEmpty(folder: string): Diagnostic {
  const message =
    "This folder holds no artifact, so nothing was checked. Is the path wrong, or does git ignore the files?";
  return createDiagnostic({ rule: "no-artifact", message }, { line: 1, column: 1 }, folder);
}

/** Symbolic links to folders are not followed: they may lead in a circle, or out of the project. */
function listMarkdown(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((left, right) => (left.name < right.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return SKIPPED_FOLDERS.has(entry.name) || entry.name.endsWith(".gatewright") ? [] : listMarkdown(path);
    return /\.md$/i.test(entry.name) && !isForPeople(entry.name) ? [path] : [];
  });
}

function groupByHome(files: string[]): Iterable<string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const home = findHome(file);
    if (!groups.has(home)) groups.set(home, []);
    groups.get(home)?.push(file);
  }
  return groups.values();
}

/** A huge changelog is not our concern, but an artifact that cannot be opened is. A limit ends the run at once. */
function reportUnreadable(file: string, error: unknown, result: Validation): [] {
  if (!(error instanceof GatewrightError)) throw error;
  if (findKindOfPath(file) === undefined) return [];
  if (error.code !== "unreadable-input") throw error;
  result.diagnostics.push(
    createDiagnostic(
      { rule: "unreadable-file", message: `${error.message} ${error.hint}`.trim() },
      { line: 1, column: 1 },
      file,
    ),
  );
  return [];
}
