import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { GatewrightError, parseArtifact, trustData } from "@gatewright/artifacts";
import {
  type Category,
  CHOICE_LABELS,
  type Choice,
  type DispositionRow,
  displayPath,
  editDispositions,
  editFile,
  foldName,
  readDispositions,
  readText,
  settleStatus,
} from "@gatewright/artifacts/internal";
import type { WriteOptions } from "./change-ledger.js";
import type { ChangeResult } from "./changes.js";
import { isQuestionRow, writeAnswer, writeDispositionRows } from "./disposition-rows.js";
import { findPhase } from "./phases.js";

export interface DisposeOptions extends WriteOptions {
  /** The path of a file in a feature folder. */
  artifact: string;
  id: string;
  choice: Choice;
  /**
   * With `escalate` or `mitigate`: what to do instead of the row's own fix. The row closes as Mitigate now.
   * For a question it is the answer, and the row closes as Accept.
   */
  answer?: string;
  /** Of the constraint that is added. */
  category?: Category;
  /** Tells rows with the same id in two tables apart. */
  line?: number;
}

export interface Disposal {
  id: string;
  disposition: Choice;
  /** False when the cell already said so. */
  changed: boolean;
  /** The ledger rows that were added or changed. */
  rows: ChangeResult[];
}

/** Writes the ledger rows first and the cell last, so that an empty cell always means: run this again. */
export async function disposeRow(options: DisposeOptions): Promise<Disposal> {
  const { artifact, choice, answer, dryRun } = options;
  const file = displayPath(artifact);
  const { kind } = parseArtifact(readText(artifact), { file });
  const phase = findPhase(kind);
  if (answer !== undefined && (answer.trim() === "" || (choice !== "escalate" && choice !== "mitigate"))) {
    throw new GatewrightError("invalid-change", "An answer is some text, and goes with escalate or mitigate.");
  }
  const disposal: Disposal = { id: options.id, disposition: choice, changed: false, rows: [] };

  const edit = async (found: string | null): Promise<string> => {
    const text = found ?? "";
    const row = findRow(text, file, options);
    const isAnswered = answer !== undefined && isQuestionRow(row);
    const disposition = answer === undefined ? choice : isAnswered ? "accept" : "mitigate";
    Object.assign(disposal, { id: row.id, disposition });
    if (row.disposition === disposition && (answer === undefined || answer.trim() === row.fix)) return text;
    if (!isAnswered || row.disposition !== "accept") assertOpen(row, file);
    const fix = answer?.trim() ?? row.fix;
    const cells = isAnswered ? { disposition } : { disposition, fix };
    const edited = settleStatus(
      editDispositions(text, ({ line }) => (line === row.line ? cells : undefined), file),
      kind,
      file,
    );
    // Each time the file is written anew is another pass, whose findings get rows of their own.
    const key = `${statSync(artifact).mtimeMs}:${basename(artifact)}:${row.id}:${choice}:${fix}`;
    const featurePath = dirname(resolve(artifact));
    const disposing = { ...options, row: { ...row, fix }, disposition, phase, key };
    disposal.rows = await (isAnswered
      ? writeAnswer(featurePath, disposing, fix)
      : writeDispositionRows(featurePath, disposing));
    disposal.changed = edited !== text || disposal.rows.some(({ changed }) => changed);
    return edited;
  };
  await editFile(artifact, edit, { dryRun });
  return disposal;
}

function findRow(text: string, file: string, { id, line }: DisposeOptions): DispositionRow {
  const { data: rows, diagnostics } = readDispositions(text, file);
  const [row, twin] = rows.filter((each) => foldName(each.id) === foldName(id) && (line ?? each.line) === each.line);
  // A fault in another row is no reason to refuse this one.
  trustData({ data: null, diagnostics: diagnostics.filter((each) => row === undefined || each.line === row.line) });
  if (row === undefined) {
    const hint =
      rows.length === 0
        ? "The file has no table with a Disposition column."
        : `Its rows: ${rows.map((each) => each.id).join(", ")}`;
    throw new GatewrightError("row-not-found", `${file} has no row ${id}.`, { hint });
  }
  if (twin === undefined) return row;
  throw new GatewrightError("duplicate-id", `${file}: ${row.id} is on line ${row.line} and on line ${twin.line}.`, {
    hint: "Choose one with --line.",
  });
}

/** An escalated row still waits for its answer. Any other choice has had its effects. */
function assertOpen({ id, disposition, line }: DispositionRow, file: string): void {
  if (disposition === null || disposition === "escalate") return;
  const label = CHOICE_LABELS[disposition as Choice] ?? disposition;
  throw new GatewrightError("already-disposed", `${file}:${line}: ${id} is already answered with "${label}".`, {
    hint: "To choose again, empty the cell, and set the ledger rows that the first choice added.",
  });
}
