// Checks between the files of one feature folder or one kiko spec.

import { basename, dirname, join, resolve } from "node:path";
import { createDiagnostic, type Diagnostic, isBlocking, type Problem } from "../diagnostic.js";
import type { Artifact, ArtifactOf } from "../document/parse.js";
import { FILES } from "../feature-files.js";
import { KINDS, type KindName } from "../kinds/index.js";
import type { Flag } from "../kinds/kind.js";
import { checkCited, checkStatus, collectIds, findIds } from "../kinds/rules.js";
import { checkKikoFile } from "./cross-check-kiko.js";

export interface LoadedArtifact {
  path: string;
  artifact: Artifact;
}

/** The file of a kind that the others are held against, if it is there and was read right. */
export type Find = <K extends KindName>(kind: K) => ArtifactOf<K>["data"] | undefined;

const ROUND_COPY = /-iter\d+\.md$/i;
const LEDGER_KINDS = ["constraints", "decisions", "open-questions"] as const;

/** The folder whose files belong together. */
export function findHome(path: string): string {
  const folder = dirname(path);
  if (basename(folder) === "ledger") return dirname(folder);
  // A kiko run belongs with its spec.
  return basename(dirname(folder)) === ".implement" ? join(folder, "../../docs", basename(folder)) : folder;
}

export function crossCheck(files: LoadedArtifact[]): Diagnostic[] {
  const current = files.filter(
    ({ path, artifact }) => !ROUND_COPY.test(path) && !artifact.diagnostics.some(isBlocking),
  );
  // The file with the kind's own name counts, not a copy or a note that looks like it.
  const findFile = (kind: KindName): LoadedArtifact | undefined => {
    const own = files.filter(({ path, artifact }) => artifact.kind === kind && !ROUND_COPY.test(path));
    return own.find(({ path }) => KINDS[kind].path?.test(path.replaceAll("\\", "/"))) ?? own[0];
  };
  const find: Find = (kind) => {
    const file = findFile(kind);
    return (file !== undefined && current.includes(file) ? file.artifact.data : undefined) as never;
  };
  // An id can be missed only in a ledger that was read right. An archived run left its ledger with the feature.
  const isArchive = /[\\/]runs[\\/]run-\d+[\\/][^\\/]+$/.test(resolve(files[0]?.path ?? ""));
  const hasSoundLedger =
    !isArchive && LEDGER_KINDS.every((kind) => findFile(kind) === undefined || find(kind) !== undefined);
  return current.flatMap(({ path, artifact }) => {
    const diagnostics: Diagnostic[] = [];
    const flag: Flag = (problem, at) => diagnostics.push(createDiagnostic(problem, artifact.locate(at), path));
    if (hasSoundLedger) {
      checkQuestions(artifact, find, flag);
      checkLedgerUpdate(artifact, find, flag);
    }
    checkCriteria(artifact, find, flag);
    if (artifact.kind === "deployment-plan") checkRelease(artifact.data.status, find, flag);
    checkKikoFile({ path, artifact }, find, flag);
    return diagnostics;
  });
}

function checkQuestions(artifact: Artifact, find: Find, flag: Flag): void {
  const known = collectIds(find("open-questions")?.rows ?? []);
  const home = FILES.questions;
  if (artifact.kind === "constraints") {
    for (const [index, { note }] of artifact.data.rows.entries()) {
      if (note.includes("BLOCKING")) checkCited(findIds(note, "Q"), known, home, ["rows", index, "note"], flag);
    }
  } else if (artifact.kind === "open-questions") {
    const constraints = find("constraints");
    for (const [index, { text, answer }] of constraints === undefined ? [] : artifact.data.rows.entries()) {
      const blocked = findIds(`${text} ${answer}`.match(/blocks C\d+/g)?.join(" ") ?? "", "C");
      checkCited(
        blocked,
        collectIds(blocked.length > 0 ? (constraints?.rows ?? []) : []),
        FILES.constraints,
        ["rows", index],
        flag,
      );
    }
  } else if ("summary" in artifact.data && artifact.kind !== "impact") {
    // The impact assessment cites its own table.
    checkCited(findIds(artifact.data.summary.open, "Q"), known, home, ["summary", "open"], flag);
  }
}

function checkLedgerUpdate({ data }: Artifact, find: Find, flag: Flag): void {
  if (!("ledgerUpdate" in data) || data.ledgerUpdate === null) return;
  for (const [table, kind] of [
    ["constraints", "constraints"],
    ["decisions", "decisions"],
    ["questions", "open-questions"],
  ] as const) {
    const known = collectIds(find(kind)?.rows ?? []);
    for (const [index, { row }] of data.ledgerUpdate[table].entries()) {
      if (/^[CDQ]\d+$/.test(row))
        checkCited([row], known, `ledger/${kind}.md`, ["ledgerUpdate", table, index, "row"], flag);
    }
  }
}

function checkCriteria(artifact: Artifact, find: Find, flag: Flag): void {
  const criteria = find("requirements")?.criteria ?? [];
  if (criteria.length === 0) return;
  const known = collectIds(criteria);
  const cite = (text: string, path: (string | number)[]): void =>
    checkCited(findIds(text, "AC-"), known, FILES.requirements, path, flag);
  if (artifact.kind === "test-verification") {
    for (const [index, { criterion }] of artifact.data.criteriaMapping.entries())
      cite(criterion, ["criteriaMapping", index, "criterion"]);
  } else if (artifact.kind === "constraints") {
    for (const [index, row] of artifact.data.rows.entries()) {
      if (row.category === "VERIFICATION" && row.status !== "dropped") cite(row.text, ["rows", index, "text"]);
    }
  }
}

/** The constraint may have been opened after the plan was written, so this only warns. */
function checkRelease(status: string | null, find: Find, flag: Flag): void {
  const open = find("constraints")?.rows.find((row) => row.status === "open");
  const warn: Flag = (problem: Problem, path) => flag({ ...problem, severity: "warning" }, path);
  if (open !== undefined) checkStatus(status, "blocked", `${open.id} is open`, warn);
}
