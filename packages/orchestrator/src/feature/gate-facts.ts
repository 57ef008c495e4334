// What a gate reads from the artifacts and the ledger.
import { existsSync } from "node:fs";
import { type ArtifactData, type KindName, trustData } from "@gatewright/artifacts";
import { type DispositionRow, displayPath, isSevere, readDispositions, readText } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { loadLedger } from "@gatewright/ledger";
import { listOpenQuestions, loadTable, readMustNote } from "@gatewright/ledger/internal";
import { locate, parseFile } from "./files.js";

export interface GateRow extends DispositionRow {
  file: string;
}

export interface Item {
  id: string;
  text: string;
}

export interface MustRow extends Item {
  phase: string;
}

const BLOCKING_STATUSES = ["NEEDS_FIXES", "VULNERABILITIES_FOUND", "NEEDS_ATTENTION", "blocked", "too_big"];
const FIX_PASS_PHASES = ["04", "04b", "05", "05b"];
const SUMMARY_LABELS = { what: "What", decision: "Decision", attention: "Needs your attention", open: "Open" } as const;

export function readRows(feature: FeatureFolder, file: string): GateRow[] {
  const path = locate(feature, file);
  return existsSync(path)
    ? trustData(readDispositions(readText(path), displayPath(path))).map((row) => ({ ...row, file }))
    : [];
}

export function readSummary(feature: FeatureFolder, file: string): string[] {
  const data = readAny(feature, file);
  if (data === null || !("summary" in data)) return [];
  const lines = Object.entries(SUMMARY_LABELS).map(([key, label]) => [
    label,
    data.summary[key as keyof typeof SUMMARY_LABELS],
  ]);
  return [...lines, ["Status", "status" in data ? data.status : ""]].flatMap(([label, text]) =>
    text ? `${label}: ${text}` : [],
  );
}

export function isBlocked(feature: FeatureFolder, file: string): boolean {
  const data = readAny(feature, file);
  if (data === null) return false;
  const isUnready =
    ("status" in data && BLOCKING_STATUSES.includes(String(data.status))) ||
    ("promptable" in data && data.promptable === false);
  return isUnready || readRows(feature, file).some(isSevere);
}

export function listOpenItems(feature: FeatureFolder): { questions: Item[]; constraints: Item[] } {
  const { constraints, questions } = loadLedger(feature.path);
  const toItem = ({ id, text }: Item): Item => ({ id, text });
  return {
    questions: listOpenQuestions(questions).map(toItem),
    constraints: constraints.filter(({ status }) => status === "open").map(toItem),
  };
}

/** The open constraints that a review or QA gate made binding. */
export function listMustRows(feature: FeatureFolder): MustRow[] {
  return loadTable(feature.path, "constraints").flatMap(({ id, text, source, status, note }) => {
    const phase = readMustNote(note)?.phase ?? "";
    return status === "open" && FIX_PASS_PHASES.includes(phase)
      ? { id, text: `${id}: ${text} (${source})`, phase }
      : [];
  });
}

function readAny(feature: FeatureFolder, file: string): ArtifactData<KindName> | null {
  return parseFile(feature, file)?.data ?? null;
}
