// Each spec that a role was given is kept, because an amendment is checked against it and git may not track it.
// progress.md and the adopted results are kept in the same way, so that a later role cannot rewrite them.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText, readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { createIgnoredFolder } from "@gatewright/project";
import type { SpecPaths } from "../workspace/find-spec.js";

/** The same for two texts that differ only as git's line-end conversion makes them. */
export function nameSpecCopy(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n").trimEnd()).digest("hex").slice(0, 16);
}

/** Whether spec.md is no longer the copy of that name. Without a name, nothing shows that it changed. */
export function differsFromSpec(paths: SpecPaths, name: string | undefined): boolean {
  return name !== undefined && name !== nameSpecCopy(readText(paths.spec));
}

export function keepSpecCopy(paths: SpecPaths, text: string): string {
  const name = nameSpecCopy(text);
  createIgnoredFolder(paths.ownFolder);
  if (!existsSync(locateSpecCopy(paths, name))) writeFileAtomically(locateSpecCopy(paths, name), text);
  return name;
}

export function readSpecCopy(paths: SpecPaths, name: string | undefined): string | null {
  return name === undefined ? null : readTextIfExists(locateSpecCopy(paths, name));
}

export function locateSpecCopy({ ownFolder }: SpecPaths, name: string): string {
  return join(ownFolder, "specs", `${name}.md`);
}

export function locateDraft({ ownFolder }: SpecPaths, name: string): string {
  return join(ownFolder, "drafts", `${name}.md`);
}

export function locateDraftManifest({ ownFolder }: SpecPaths, name: string): string {
  return join(ownFolder, "requests", `${name}.md`);
}
