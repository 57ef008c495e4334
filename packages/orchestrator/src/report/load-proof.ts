import type { FeatureFolder } from "@gatewright/artifacts/node";
import type { StepReport } from "@gatewright/lead";
import { inspectLastStep } from "@gatewright/lead/internal";
import { listSome, tryGit } from "@gatewright/project";
import { hasCodeChanged, hasDesignChanged } from "../verify/code-tree.js";
import { listChangedInputs, type Verification } from "../verify/verification.js";

/** What code has found out about a feature: by the lead's last step, or by the check after a solo pass. */
export interface Proof extends Pick<StepReport, "verdict" | "passed" | "acceptedGaps" | "criteria"> {
  isClosed: boolean;
  /** `field` names the point, where the row is about one. */
  problems: { id: string; field: string; text: string; place: string; needsPerson: boolean }[];
  unchecked: { field: string; reason: string }[];
  tests: string;
  /** The code or the design has changed since. */
  isOutOfDate: boolean;
  /** Names the code that it is about. */
  commit: string;
  steps: Pick<StepReport, "kind" | "round" | "verdict" | "wave" | "totalWaves">[];
}

/** Null when nothing has checked the code yet. */
export async function loadProof(feature: FeatureFolder, verification: Verification | null): Promise<Proof | null> {
  const lead = await inspectLastStep(feature);
  const tree = verification?.tree ?? null;
  const changedInputs = await listChangedInputs(feature, verification);
  const run = {
    codeChanged: (await hasCodeChanged(feature, tree)) || changedInputs.length > 0,
    changedInputs,
    designChanged: await hasDesignChanged(feature, tree),
  };
  // After its close, the lead is only consulted. What the run checked later is then the newer.
  const isRunNewer = tree !== null && (lead === null || (isOutOfDate(lead) && !isOutOfDate(run)));
  if (verification !== null && isRunNewer) {
    const commit = await describeCommit(feature.root, run, null);
    return { ...fromRun(verification), isOutOfDate: isOutOfDate(run), commit, steps: lead?.steps ?? [] };
  }
  if (lead === null) return null;
  const commit = await describeCommit(feature.root, lead, lead.report.commit);
  return { ...fromLead(lead.report), isOutOfDate: isOutOfDate(lead), commit, steps: lead.steps };
}

interface Changes {
  codeChanged: boolean;
  changedInputs: string[];
  designChanged: boolean;
}

function isOutOfDate({ codeChanged, designChanged }: Changes): boolean {
  return codeChanged || designChanged;
}

type Results = Omit<Proof, "isOutOfDate" | "commit" | "steps">;

function fromLead(report: StepReport): Results {
  const { tests } = report;
  const counts = `${tests?.passed} passed, ${tests?.failed} failed, ${tests?.skipped} skipped`;
  const outcome = tests?.total == null ? `the command exited with ${tests?.exitCode}` : counts;
  return {
    ...report,
    isClosed: report.kind === "close" && report.verdict === "pass" && report.wave === report.totalWaves,
    problems: [...report.mismatches, ...report.needsHuman].map((row) => ({
      id: row.id,
      field: row.field,
      text: "why" in row ? `${row.description} ${row.why}` : `expected ${row.expected}, found ${row.found}`,
      place: formatPlace(row),
      needsPerson: "why" in row,
    })),
    tests: `${outcome}${tests?.rung === "related" ? " (only the related tests ran)" : ""}.`,
  };
}

function fromRun({ tests, design }: Verification): Results {
  const split = (line: string): [string, string] => {
    const [field = "", ...rest] = line.split(": ");
    return rest.length === 0 ? ["", line] : [field, rest.join(": ")];
  };
  const toProblem = (line: string, needsPerson: boolean): Proof["problems"][number] => {
    const [field, text] = split(line);
    return { id: "", field, text, place: "", needsPerson };
  };
  const faults = [...(tests?.failed ? [`tests: ${tests.note}`] : []), ...(design?.mismatches ?? [])];
  const doubts = [...(design?.doubts ?? []), ...(tests?.silenced ?? []), ...(tests?.doubt ? [tests.doubt] : [])];
  if (!design?.proven && (tests === null || tests.note.startsWith("not run")))
    doubts.push("Nothing was proven, and no test ran.");
  return {
    verdict: faults.length > 0 ? "fix" : doubts.length > 0 ? "human" : "pass",
    isClosed: true,
    passed: design?.passed ?? [],
    acceptedGaps: [],
    criteria: tests?.criteria ?? [],
    problems: [...faults.map((line) => toProblem(line, false)), ...doubts.map((line) => toProblem(line, true))],
    unchecked: (design?.unchecked ?? []).map(split).map(([field, reason]) => ({ field, reason })),
    tests: tests?.note ?? "not run.",
  };
}

export function formatPlace({ file, line }: { file?: string | null; line?: number | null }): string {
  return file ? `${file}${line ? `:${line}` : ""}` : "";
}

/** A commit changes nothing that was checked. So while the code is the same, the verdict is about today's HEAD. */
async function describeCommit(root: string, changes: Changes, then: string | null): Promise<string> {
  const ignored = listSome(changes.changedInputs);
  if (isOutOfDate(changes))
    return `The ${changes.codeChanged ? "code" : "design"} has changed since this check${then ? `, which began at commit ${then.slice(0, 12)}` : ""}.${ignored && ` That includes ${ignored}, which git ignores and the tests may read.`}`;
  const head = await tryGit(root, ["rev-parse", "--short=12", "HEAD"]);
  if (head.exitCode !== 0) return "Checked in a folder without commits.";
  const { stdout } = await tryGit(root, ["status", "--porcelain", "--", ".", ":!.kairos"]);
  return `Checked at commit ${head.stdout}${stdout === "" ? "" : ", with uncommitted changes"}.`;
}
