import { copyFileSync, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import {
  type Artifact,
  type ArtifactData,
  GatewrightError,
  isBlocking,
  type KindName,
  parseArtifact,
  trustData,
} from "@gatewright/artifacts";
import { displayPath, FILES, JOURNAL_FOLDER, readText } from "@gatewright/artifacts/internal";
import { type FeatureFolder, writeFileAtomically } from "@gatewright/artifacts/node";

/** We write these while agents run, so a change to them is no agent's. */
export const BOOK_FILES: string[] = [FILES.run, FILES.tracking, FILES.usage];

export function locate(feature: FeatureFolder, file: string): string {
  return join(feature.path, file);
}

export function toProjectPath(feature: FeatureFolder, file: string): string {
  return relative(feature.root, locate(feature, file)).replaceAll("\\", "/");
}

export function readModifiedTime(feature: FeatureFolder, file: string): number | null {
  return statSync(locate(feature, file), { throwIfNoEntry: false })?.mtimeMs ?? null;
}

const parsed = new Map<string, { text: string; artifact: Artifact }>();

/** Null without a file. Every step looks at the same few files, so each is parsed again only when its text differs. */
export function parseFile(feature: FeatureFolder, file: string, kind?: KindName): Artifact | null {
  const path = locate(feature, file);
  if (!existsSync(path)) return null;
  const [key, text] = [`${kind} ${path}`, readText(path)];
  const known = parsed.get(key);
  const artifact = known?.text === text ? known.artifact : parseArtifact(text, { kind, file: displayPath(path) });
  parsed.set(key, { text, artifact });
  return artifact;
}

/** Null without a file. One that may have been misread throws, with its line. */
export function readArtifact<K extends KindName>(
  feature: FeatureFolder,
  file: string,
  kind: K,
): ArtifactData<K> | null {
  const artifact = parseFile(feature, file, kind);
  return artifact && (trustData<unknown>(artifact) as ArtifactData<K>);
}

/** For a reading that has an answer also when the file is broken. */
export function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof GatewrightError) return null;
    throw error;
  }
}

/** Whether the file is there, filled in and readable. A stale count does not make it useless. */
export function isUsable(feature: FeatureFolder, file: string): boolean {
  const artifact = parseFile(feature, file);
  return (
    artifact !== null &&
    !artifact.diagnostics.some(
      (each) =>
        isBlocking(each) ||
        each.rule === "unfilled-skeleton" ||
        (each.rule === "missing-value" && each.severity === "error"),
    )
  );
}

/** The file that the code is held to. A fault in it is for the check to report, and no reason to go without one. */
export function findDesignFile(feature: FeatureFolder): string | undefined {
  return [FILES.architecture, FILES.contracts].find((file) =>
    parseFile(feature, file)?.diagnostics.every(({ rule }) => rule !== "unfilled-skeleton"),
  );
}

const FOR_PEOPLE: string[] = [...BOOK_FILES, FILES.issues, FILES.findings, FILES.qaFile, FILES.qaComment];

/** What an agent may want to read, relative to the project. */
export function listInputFiles(feature: FeatureFolder): string[] {
  const files = Object.values(FILES).filter((file) => !FOR_PEOPLE.includes(file) && existsSync(locate(feature, file)));
  return files.map((file) => toProjectPath(feature, file));
}

/** For a file that is about to be replaced. Returns the copy's path from the project, or null without a file. */
export function keepCopy(feature: FeatureFolder, file: string): string | null {
  const modified = readModifiedTime(feature, file);
  if (modified === null) return null;
  const copy = `${JOURNAL_FOLDER}/replaced/${Math.floor(modified)}-${file}`;
  mkdirSync(dirname(locate(feature, copy)), { recursive: true });
  copyFileSync(locate(feature, file), locate(feature, copy));
  return toProjectPath(feature, copy);
}

/** The copy of an earlier loop keeps its name: the new one takes the next free number. */
export function keepIteration(feature: FeatureFolder, file: string, iteration: number): void {
  if (!existsSync(locate(feature, file))) return;
  const text = readText(locate(feature, file));
  for (let number = iteration; ; number += 1) {
    const copy = locate(feature, file.replace(/\.md$/, `-iter${number}.md`));
    if (existsSync(copy) && readText(copy) !== text) continue;
    writeFileAtomically(copy, text);
    return;
  }
}
