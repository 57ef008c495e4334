import type { VFile } from "vfile";
import { createDiagnostic, type Diagnostic, type Severity } from "../diagnostic.js";
import { findKindOfPath, isForPeople } from "../document/detect-kind.js";
import { toKindName } from "../document/format.js";
import { type Artifact, parseIfArtifact } from "../document/parse.js";
import { GatewrightError } from "../error.js";
import type { KindName } from "../kinds/index.js";

declare module "vfile" {
  interface DataMap {
    /** What `remarkGatewright` read. A file that is no artifact has none. */
    artifact: Artifact;
  }
}

export interface RemarkOptions {
  /** Read every file as this kind. By default it is told from the path or from the text. */
  kind?: KindName;
}

const FATAL: Record<Severity, boolean | undefined> = { error: true, warning: false, notice: undefined };

/** A remark plugin that reports an artifact's problems and puts its data on `file.data.artifact`. The tree stays as it is. */
export default function remarkGatewright(options?: RemarkOptions | null): (tree: unknown, file: VFile) => undefined {
  const kind = options?.kind === undefined ? undefined : toKindName(options.kind);
  return (_, file) => {
    if (kind === undefined && isForPeople(file.basename ?? "")) return;
    const text = String(file);
    const lines = text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
    for (const diagnostic of read(text, file, kind)) addMessage(file, diagnostic, lines[diagnostic.line - 1] ?? "");
  };
}

function read(text: string, file: VFile, kind: KindName | undefined): Diagnostic[] {
  const path = file.path ?? "";
  try {
    const artifact = parseIfArtifact(text, { kind, file: path });
    if (artifact !== null) file.data.artifact = artifact;
    return artifact?.diagnostics ?? [];
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    // Past a limit. A huge changelog is not our concern.
    if ((kind ?? findKindOfPath(path)) === undefined) return [];
    return [createDiagnostic({ rule: "unreadable-file", message: error.message }, { line: 1, column: 1 }, path)];
  }
}

/** Underlines the wrong value where it stands as it was read, and else the rest of the line. */
function addMessage(file: VFile, diagnostic: Diagnostic, source: string): void {
  const { line, column, found, suggestion } = diagnostic;
  const value = found && source.startsWith(found, column - 1) ? found : undefined;
  const end = value === undefined ? Math.max(column, source.trimEnd().length + 1) : column + value.length;
  const message = file.message(diagnostic.message, {
    place: { start: { line, column }, end: { line, column: end } },
    ruleId: diagnostic.rule,
    source: "gatewright",
  });
  message.fatal = FATAL[diagnostic.severity];
  message.actual = value;
  // An editor offers to put this in place of all that is underlined.
  if (diagnostic.rule === "invalid-value" && value !== undefined && suggestion !== null)
    message.expected = [suggestion];
}
