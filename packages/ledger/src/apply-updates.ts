import { createHash } from "node:crypto";
import { basename } from "node:path";
import { type ArtifactData, type ConstraintRow, type KindName, trustData } from "@gatewright/artifacts";
import type { LedgerUpdate } from "@gatewright/artifacts/internal";
import { loadArtifact } from "@gatewright/artifacts/node";
import { changeLedger, type WriteOptions } from "./change-ledger.js";
import type { ChangeResult, LedgerChange } from "./changes.js";
import { type Ledger, loadLedger } from "./ledger.js";
import { isPersonsConstraint } from "./must-note.js";
import { findPhase } from "./phases.js";

export interface ApplyOptions extends WriteOptions {
  /** Names the round of reviews. The same blocks are applied once in each. */
  pass?: string;
}

export interface Application {
  rows: ChangeResult[];
  /** What was left out, and why. */
  notices: string[];
}

interface Block extends LedgerUpdate {
  by: string;
  key: string;
}

type SetChange = Extract<LedgerChange, { type: "set" }>;

/** Applies the Ledger Update sections of artifacts, in the order of their phases. A person's constraint stays theirs. */
export async function applyLedgerUpdates(
  featurePath: string,
  artifacts: string[],
  options: ApplyOptions = {},
): Promise<Application> {
  const { rows, notices, proposals } = await applyAgentUpdates(featurePath, artifacts, options);
  const held = proposals.map(
    ({ id, status, by }) =>
      `${id} is a person's constraint, so ${by} cannot make it ${status}. If you agree: gatewright ledger set ${basename(featurePath)} ${id} --status ${status}`,
  );
  return { rows, notices: [...notices, ...held] };
}

export interface Proposal {
  id: string;
  status: NonNullable<ConstraintRow["status"]>;
  note: string | undefined;
  by: string;
}

/** For a caller that has a gate. What would close or reword a person's constraint is returned, and not applied. */
export async function applyAgentUpdates(
  featurePath: string,
  artifacts: string[],
  options: ApplyOptions,
): Promise<Application & { proposals: Proposal[] }> {
  const guarded = loadLedger(featurePath).constraints.filter(isPersonsConstraint);
  const proposals: Proposal[] = [];
  const { changes: asked, notices } = readUpdates(featurePath, artifacts, options);
  const changes = asked.flatMap((change): LedgerChange[] => {
    const row = guarded.find(({ id }) => change.type === "set" && id === change.id);
    if (row === undefined || change.type !== "set" || change.status === "answered") return [change];
    const { id, status, by = "" } = change;
    // The person's own note stays, and so does their name on the row. So what an agent adds to it is signed.
    const own = row.note.split("; ");
    const added = (change.note ?? "").split("; ").filter((part) => part !== "" && !own.includes(part));
    const signed = status === row.status ? added.map((part) => `${by}: ${part}`) : added;
    const note = [...new Set([...own, ...signed])].filter(Boolean).join("; ");
    const isHarmless = status === "open" || (status === row.status && (status !== "modified" || note === row.note));
    if (isHarmless) return [{ ...change, note, by: status === row.status ? row.updatedBy || "human" : by }];
    proposals.push({ id, status, note, by });
    return [];
  });
  return { rows: await changeLedger(featurePath, changes, options), notices, proposals };
}

/** The ids of its author's proposals that the artifact no longer makes. */
export function listWithdrawnProposals(path: string, proposals: Omit<Proposal, "note">[]): string[] {
  const artifact = loadArtifact(path);
  const data = trustData<ArtifactData<KindName>>(artifact);
  if (!("ledgerUpdate" in data)) return [];
  const isMade = ({ id, status }: Omit<Proposal, "note">): boolean =>
    data.ledgerUpdate?.constraints.some((update) => update.row === id && update.status === status) ?? false;
  return proposals.filter((each) => each.by === findPhase(artifact.kind).author && !isMade(each)).map(({ id }) => id);
}

function readUpdates(
  featurePath: string,
  artifacts: string[],
  options: ApplyOptions,
): { changes: LedgerChange[]; notices: string[] } {
  const notices: string[] = [];
  const blocks = [...artifacts].sort(byFileName).flatMap((path): Block[] => {
    const artifact = loadArtifact(path);
    const data = trustData<ArtifactData<KindName>>(artifact);
    const update = "ledgerUpdate" in data ? data.ledgerUpdate : null;
    if (update === null) notices.push(`${basename(path)} has no Ledger Update.`);
    const digest = createHash("sha256").update(JSON.stringify(update)).digest("hex").slice(0, 16);
    return update === null
      ? []
      : [{ ...update, by: findPhase(artifact.kind).author, key: `${options.pass ?? ""}:${basename(path)}:${digest}` }];
  });
  for (const { decisions } of blocks) {
    for (const { row } of decisions.filter(({ row }) => row !== "new"))
      notices.push(`${row} is left as it is: a decision is never changed.`);
  }
  const changes = [...blocks.flatMap(listAdditions), ...mergeRevisions(blocks, loadLedger(featurePath))];
  return { changes, notices };
}

function listAdditions({ constraints, decisions, questions, by, key }: Block): LedgerChange[] {
  const isNew = ({ row }: { row: string }): boolean => row === "new";
  const changes = [
    ...constraints.filter(isNew).map(({ text, category, status, note }): LedgerChange => {
      return { type: "add-constraint", text, category: category ?? undefined, status: status ?? "open", note };
    }),
    ...decisions.filter(isNew).map(
      ({ text, rationale, constraintImpact }): LedgerChange => ({
        type: "add-decision",
        text,
        rationale,
        constraintImpact,
      }),
    ),
    ...questions
      .filter(isNew)
      .map(
        ({ text, status, answer }): LedgerChange => ({ type: "add-question", text, status: status ?? "open", answer }),
      ),
  ];
  return changes.map((change, index) => ({ ...change, by, key: `${key}:${index}` }));
}

/** Where blocks name the same row, `open` wins, or else the later one. Every note is kept. */
function mergeRevisions(blocks: Block[], ledger: Ledger): SetChange[] {
  const current = new Map([...ledger.constraints, ...ledger.questions].map((row) => [row.id, row]));
  const merged = new Map<string, SetChange>();
  for (const { constraints, questions, by, key } of blocks) {
    for (const { row: id, status: proposed, note } of [
      ...constraints,
      ...questions.map((row) => ({ ...row, note: row.answer })),
    ]) {
      if (id === "new") continue;
      const [row, earlier] = [current.get(id), merged.get(id)];
      // A fix pass finds its rows by this mark.
      const mark = row !== undefined && "note" in row ? /^(?:MUST|BLOCKING)[^;]*/.exec(row.note)?.[0] : undefined;
      const notes = [earlier?.note ?? (note === "" || note.startsWith(mark ?? "") ? undefined : mark), note].filter(
        (each) => each,
      );
      const status = earlier?.status === "open" ? "open" : (proposed ?? earlier?.status ?? row?.status ?? "open");
      const author = earlier?.status === "open" && proposed !== "open" ? earlier.by : by;
      merged.set(id, {
        type: "set",
        id,
        status,
        note: [...new Set(notes)].join("; ") || undefined,
        by: author,
        key: `${earlier?.key ?? id}:${key}`,
      });
    }
  }
  return [...merged.values()];
}

function byFileName(left: string, right: string): number {
  return basename(left) < basename(right) ? -1 : 1;
}
