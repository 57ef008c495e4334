import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Design } from "@gatewright/contracts";
import { applyInstruction } from "@gatewright/contracts";
import type { LedgerChange } from "@gatewright/ledger";
import type { OwnedPath, Ownership } from "@gatewright/project";
import { findFileMentions, type Layer, onlyLayer, withoutTests } from "@gatewright/project";
import { canBeAccepted, isAccepted } from "../model/gaps.js";
import type { HumanAnswer, LeadState } from "../model/lead-state.js";
import { keyOf } from "../model/observation.js";
import { formatGap, type OpenRow } from "../model/row-formats.js";
import { LEAD } from "../model/signature.js";
import type { Gap } from "../model/step-report.js";
import { describeSubject } from "../model/wording.js";
import { withdrawMismatch } from "./keep-findings.js";
import type { HumanDecision } from "./parse-decision.js";

export interface DecisionInput {
  state: LeadState;
  /** An instruction edits these in place. */
  contracts: Design & { overrides: OwnedPath[] };
  gaps: Gap[];
  /** The texts of the ledger's decisions. KAIROS's orchestrator writes its own row before it calls the lead. */
  recorded: string[];
  ownership: Ownership;
  layersInScope: Layer[];
  tree: string;
}

type Row = OpenRow & { file: string | null };

/** Each decision can be taken twice with the effect of once, so a killed command can simply be repeated. */
export function takeDecisions(
  decisions: HumanDecision[],
  input: DecisionInput,
): { state: LeadState; ledger: LedgerChange[] } {
  const state = structuredClone(input.state);
  const ledger: LedgerChange[] = [];
  const { mismatches = [], needsHuman = [] } = state.last?.report ?? {};
  const rows: Row[] = [...mismatches, ...needsHuman];

  for (const decision of decisions) {
    for (const id of decision.id === null ? spreadAnswer(decision, state, input.tree) : [decision.id]) {
      const row = rows.find((one) => one.id === id);
      const earlier = state.answers.findLast((answer) => answer.id === id && answer.text === decision.text);
      if (row === undefined) {
        const isKnownGap = decision.kind === "accept" && input.gaps.some((gap) => gap.id === id);
        if (earlier === undefined && !isKnownGap) throw unknownRow(id, rows);
        continue;
      }
      const answer: HumanAnswer = { ...decision, id, key: keyOf(row), layer: null, change: null, turn: null };
      if (answer.kind === "accept") ledger.push(...accept(row, answer, input));
      else delete state.sightings[answer.key];
      if (answer.kind === "fixed") Object.assign(state, withdrawMismatch(state, row));
      if (answer.kind === "instruction") {
        answer.layer = findFollower(row, answer.text, input);
        answer.change =
          earlier === undefined ? applyInstruction(input.contracts, row.field, answer.text) : earlier.change;
        ledger.push(...recordInstruction(row, answer, input.recorded));
      }
      state.answers = [...state.answers.filter((other) => other.id !== id), answer];
    }
  }
  return { state, ledger };
}

/** An answer without an id is for the rows that were waiting when it was first given. */
function spreadAnswer({ text }: HumanDecision, state: LeadState, tree: string): string[] {
  if (state.blanketAnswer?.text === text && state.blanketAnswer.tree === tree) return state.blanketAnswer.ids;
  const ids = state.last?.report.needsHuman.map(({ id }) => id) ?? [];
  if (ids.length === 0) {
    throw new GatewrightError("invalid-decision", `"${text}" names no row, and no row waits for a person.`, {
      hint: 'Begin with the row\'s id, as in "X1: accept".',
    });
  }
  state.blanketAnswer = { text, ids, tree };
  return ids;
}

function accept(row: Row, { text }: HumanAnswer, { state, contracts, gaps }: DecisionInput): LedgerChange[] {
  const layer = state.last?.exceptions[row.id];
  const { file: path } = row;
  if (layer !== undefined && path !== null && !contracts.overrides.some((override) => override.path === path)) {
    contracts.overrides.push({ path, layer });
  }
  return !canBeAccepted(row) || isAccepted(row, gaps) ? [] : [formatGap(row, text.replace(/^accept:? ?/, ""))];
}

/** The layer put in front of the instruction, else the row's own, else the one that its files or the scope leave. */
function findFollower(row: Row, text: string, { ownership, layersInScope }: DecisionInput): Layer | null {
  const prefix = /^(\w+)\s*:/.exec(text)?.[1]?.toLowerCase();
  const owners = findFileMentions(text).map(({ path }) => ownership.ownerOf(path));
  const candidates = [prefix, row.layer, onlyLayer(owners), onlyLayer(withoutTests(layersInScope))];
  return candidates.flatMap((name) => layersInScope.find((layer) => layer === name) ?? [])[0] ?? null;
}

function recordInstruction(row: Row, { text, change }: HumanAnswer, recorded: string[]): LedgerChange[] {
  const decision = `Contract clarified by the human: ${text}`;
  if (change === null && recorded.includes(decision)) return [];
  const rationale = `${row.id} (${describeSubject(row)})${change === null ? "" : `: ${change}`}`;
  return [{ type: "add-decision", text: decision, rationale, by: LEAD, key: `lead instruction ${row.id} ${text}` }];
}

function unknownRow(id: string, rows: Row[]): GatewrightError {
  const open = rows.map((row) => row.id).join(", ");
  return new GatewrightError("unknown-row", `${FILES.verify} has no row ${id} to decide on.`, {
    hint: open === "" ? "No row is open." : `Open rows: ${open}.`,
  });
}
