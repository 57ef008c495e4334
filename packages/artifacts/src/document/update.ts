import { type Diagnostic, formatDiagnostic, isBlocking, type RuleId } from "../diagnostic.js";
import { isEqual } from "../equality.js";
import { GatewrightError } from "../error.js";
import type { ArtifactData, ArtifactInput, KindName } from "../kinds/index.js";
import { Editor } from "../markdown/editor.js";
import { copyBlank } from "../parts/fields.js";
import { getFormat } from "./format.js";
import { readDocument } from "./read-document.js";
import { checkData, confirmText } from "./render.js";
import { scanText } from "./scan.js";

export interface UpdateOptions {
  /** The path that errors name. */
  file?: string;
  /** Whether tables in an older form get their missing columns even if no row needs them. */
  widen?: boolean;
}

/** The whole new data, or a function that makes it from a copy of the old. */
export type Change<K extends KindName> = ArtifactInput<K> | ((data: ArtifactData<K>) => ArtifactInput<K>);

/** With one of these, we cannot be sure where an edit would land. */
const UNSAFE: RuleId[] = [
  "unclosed-fence",
  "unclosed-comment",
  "merge-conflict",
  "invalid-frontmatter",
  "wrong-kind",
  "malformed-table",
  "missing-column",
];

/** Splices what changed into the text. Every other byte stays. */
export function updateArtifact<K extends KindName>(
  text: string,
  kind: K,
  change: NoInfer<Change<K>>,
  options: UpdateOptions = {},
): string {
  const { file = "", widen = false } = options;
  const scan = scanText(text, file);
  const document = readDocument(scan, kind);
  const wanted =
    typeof change === "function" ? (change as (data: unknown) => unknown)(copyBlank(document.data)) : change;
  if (!widen && isEqual(wanted, document.data)) return text;
  assertEditable(document.diagnostics);
  const next = checkData(kind, wanted);
  const editor = new Editor(scan.source, widen);
  document.update(next, editor);
  return confirmText(editor.print(), kind, next, file);
}

/**
 * For a design that people wrote in any form. What cannot be spliced in is left out, and the rest may read back in
 * another order, so the caller must compare.
 */
export function supplementArtifact(text: string, kind: KindName, wanted: unknown, file: string): string {
  const scan = scanText(text, file);
  const document = readDocument(scan, kind);
  assertEditable(document.diagnostics);
  const editor = new Editor(scan.source, false, true);
  document.update(checkData(kind, wanted), editor);
  return editor.print();
}

/** Recomputes what is derived, such as counts. A file that may have been misread is left alone. */
export function repairArtifact(text: string, kind: KindName, file = ""): string {
  const { data, diagnostics } = readDocument(scanText(text, file), kind);
  const isStale = diagnostics.some(({ rule }) => ["stale-count", "layers-to-fix", "missing-value"].includes(rule));
  const repaired = isStale && !diagnostics.some(isBlocking) ? getFormat(kind).kind.repair?.(data) : undefined;
  return repaired === undefined ? text : updateArtifact(text, kind, repaired, { file });
}

export function assertEditable(diagnostics: Diagnostic[]): void {
  const fault = diagnostics.find(
    ({ rule, severity }) => UNSAFE.includes(rule) && (severity === "error" || rule.startsWith("unclosed")),
  );
  if (fault === undefined) return;
  throw new GatewrightError(fault.rule, formatDiagnostic(fault), { hint: "Nothing was written. Mend that first." });
}
