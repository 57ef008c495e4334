import {
  type ArtifactData,
  type Diagnostic,
  formatDiagnostic,
  GatewrightError,
  type KindName,
  parseArtifact,
  type RuleId,
  trustData,
} from "@gatewright/artifacts";
import { pathOf } from "./tree.js";
import type { Workspace } from "./workspace.js";

/**
 * Null when there is no such file. Throws, with file and line, where it may have been misread or breaks a rule in
 * `refused`. What was passed over becomes a notice.
 */
export function readArtifact<K extends KindName>(
  workspace: Workspace,
  file: string,
  kind: K,
  refused: RuleId[] = [],
): ArtifactData<K> | null {
  return openArtifact(workspace, file, kind, refused)?.data ?? null;
}

/** The same, with the diagnostics. */
export function openArtifact<K extends KindName>(
  workspace: Workspace,
  file: string,
  kind: K,
  refused: RuleId[] = [],
): { data: ArtifactData<K>; diagnostics: Diagnostic[] } | null {
  const text = workspace.read(file);
  if (text === null) return null;
  const path = pathOf(workspace, file);
  const artifact = parseArtifact(text, { kind, file: path });
  const data = trustData<unknown>(artifact) as ArtifactData<K>;
  const faults = artifact.diagnostics.filter(({ rule }) => refused.includes(rule)).map(formatDiagnostic);
  if (faults.length > 0) {
    const hint = `Mend the file. To see every problem: gatewright artifacts validate ${path}`;
    throw new GatewrightError("invalid-artifact", faults.join("\n"), { hint });
  }
  const unread = artifact.diagnostics.filter(({ rule }) => rule === "unread-content").map(formatDiagnostic);
  workspace.notices.push(...unread.filter((notice) => !workspace.notices.includes(notice)));
  return { data, diagnostics: artifact.diagnostics };
}

export function missingFile(workspace: Workspace, file: string, code: string, hint: string): GatewrightError {
  return new GatewrightError(code, `${pathOf(workspace, file)} does not exist.`, { hint });
}
