import {
  type Diagnostic,
  formatDiagnostic,
  GatewrightError,
  type KindName,
  parseArtifact,
  repairArtifact,
} from "@gatewright/artifacts";
import { type LedgerUpdate, nameLayerReport, readText } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import type { Findings } from "@gatewright/lead";
import { findingsSchema } from "@gatewright/lead/internal";
import { loadLedger } from "@gatewright/ledger";
import * as z from "zod";
import { locate } from "../feature/files.js";
import type { Job } from "./job.js";

/** These sections decide what happens next. Reading one as empty would pass for a clean report. */
const DECIDING_SECTION = /^(Issues|Findings|Risks|Acceptance Criteria Mapping|Ledger Update) /;

/** Why an agent's output cannot be taken, in words for that agent, or null. Stale counts are no fault: we recount. */
export function findOutputFault(feature: FeatureFolder, { file, kind }: Job["output"]): string | null {
  try {
    const faults =
      kind === "findings" ? listFindingsFaults(readFindings(feature, file)) : listArtifactFaults(feature, file, kind);
    return faults.length === 0 ? null : faults.slice(0, 30).join("\n");
  } catch (error) {
    if (error instanceof z.ZodError) return `${file} does not fit the schema:\n${z.prettifyError(error)}`;
    if (error instanceof GatewrightError || error instanceof SyntaxError)
      return `${file} cannot be checked: ${error.message}`;
    throw error;
  }
}

function listArtifactFaults(feature: FeatureFolder, file: string, kind: KindName): string[] {
  const artifact = parseArtifact(repairArtifact(readText(locate(feature, file)), kind, file), { kind, file });
  const { data, diagnostics } = artifact;
  const faults = diagnostics.filter(isFault).map(formatDiagnostic);
  if (
    artifact.kind === "layer-report" &&
    (artifact.data.layer === null || file !== nameLayerReport(artifact.data.layer))
  )
    faults.push(`${file}: layer names another layer.`);
  if ("ledgerUpdate" in data && data.ledgerUpdate !== null)
    faults.push(...listUpdateFaults(feature, data.ledgerUpdate));
  return faults;
}

function isFault({ severity, rule, message }: Diagnostic): boolean {
  return (
    severity === "error" ||
    rule === "unfilled-skeleton" ||
    (rule === "unread-content" && DECIDING_SECTION.test(message))
  );
}

function listFindingsFaults({ unchecked }: Findings): string[] {
  return unchecked
    .filter(({ verdict, evidence }) => verdict === "passed" && !evidence?.trim())
    .map(({ id, field }) => `${id ?? field} is passed without evidence. Say where you saw it, or leave it unchecked.`);
}

export function readFindings(feature: FeatureFolder, file: string): Findings {
  return findingsSchema.parse(JSON.parse(readText(locate(feature, file)).trim()));
}

function listUpdateFaults(feature: FeatureFolder, update: LedgerUpdate): string[] {
  const ledger = loadLedger(feature.path);
  const faults = (["constraints", "decisions", "questions"] as const).flatMap((table) =>
    update[table].flatMap(({ row, text }) => {
      if (row === "new") return text === "" ? `a new row of the ${table} has no text.` : [];
      return ledger[table].some(({ id }) => id === row)
        ? []
        : `the ledger's ${table} have no row ${row}. For a new one, write: new.`;
    }),
  );
  const unanswered = update.questions.filter(({ status, answer }) => status === "answered" && answer === "");
  return [...faults, ...unanswered.map(({ row }) => `question ${row} is answered, and has no Answer.`)].map(
    (fault) => `Ledger Update: ${fault}`,
  );
}
