import { type CallRecord, formatUsage, totalCalls } from "@gatewright/agents";
import { FILES, resolveDesign } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { loadLedger } from "@gatewright/ledger";
import { createSection, groupPhases, type Phase, type Report, type Row, type Tone } from "@gatewright/report";
import { isUsable, readArtifact } from "../feature/files.js";
import { readRows } from "../feature/gate-facts.js";
import type { Verification } from "../verify/verification.js";
import { listChanges } from "./list-changes.js";
import { listCriteria } from "./list-criteria.js";
import { loadProof, type Proof } from "./load-proof.js";

/** What `run` or `build` knows of the feature. */
export interface RunFacts {
  verification: Verification | null;
  calls: CallRecord[];
  /** Null once its work is done. */
  openPhase: string | null;
}

const RATED_FILES = [
  ...[FILES.impact, FILES.requirements, FILES.architecture, FILES.plan, FILES.codeReview],
  ...[FILES.securityReview, FILES.testVerification, FILES.qaPlan, FILES.deploymentPlan],
];
const VERDICTS: Record<Proof["verdict"], { verdict: string; tone: Tone }> = {
  pass: { verdict: "Pass", tone: "good" },
  fix: { verdict: "Fix needed", tone: "bad" },
  human: { verdict: "Needs a person", tone: "bad" },
};

/** What a reviewer needs to know of a feature, worst first. It runs nothing, and writes nothing. */
export async function describeFeature(feature: FeatureFolder, run: RunFacts | null): Promise<Report> {
  const proof = await loadProof(feature, run?.verification ?? null);
  const has = (file: string): boolean => isUsable(feature, file);
  const requirements = has(FILES.requirements) ? readArtifact(feature, FILES.requirements, "requirements") : null;
  const architecture = has(FILES.architecture) ? readArtifact(feature, FILES.architecture, "architecture") : null;
  const design = readArtifact(feature, FILES.contracts, "contracts") ?? architecture;
  const { decisions, constraints, questions } = loadLedger(feature.path);
  const gaps = proof?.acceptedGaps ?? [];
  const gapIds = new Set(gaps.map(({ decision }) => decision));
  const calls = run?.calls ?? [];
  const title = [requirements?.title, architecture?.title].map((it) =>
    it?.replace(/^(requirements|architecture)\W*/i, ""),
  );
  const open = (...cells: string[]): Row => ({ tone: "open", cells });

  const risks = [
    ...RATED_FILES.flatMap((file) => readRows(feature, file))
      .filter(
        ({ disposition, impact }) =>
          disposition === "defer" ||
          disposition === "escalate" ||
          (["critical", "high"].includes(impact ?? "") && (disposition === null || disposition === "accept")),
      )
      .map(({ id, file, description, impact, disposition }) =>
        open(`${id} of ${file}`, description, `${impact ?? "unrated"}, ${disposition ?? "not answered"}`),
      ),
    ...constraints
      .filter(({ status }) => status === "deferred" || status === "open")
      .map(({ id, text, status }) => open(id, text, `constraint, ${status}`)),
    ...questions
      .filter(({ status }) => status === "open" || status === "deferred")
      .map(({ id, text, status }) => open(id, text, `question, ${status}`)),
  ];
  const rounds = [
    ...(proof?.steps ?? []).map((step) => [`lead ${step.kind}, round ${step.round}`, step.verdict, ""]),
    ...calls.map((call) => [call.role, call.verdict ?? call.state, formatUsage(totalCalls([call]))]),
  ];
  return {
    kind: "report",
    name: feature.name,
    title: title.find(Boolean) ?? feature.name,
    ...judge(proof, run),
    summary: [
      ...(proof === null ? ["Nothing has compared the code with the design yet."] : summarise(proof)),
      ...(calls.length === 0 ? [] : [`Agents: ${calls.length} dispatches, ${formatUsage(totalCalls(calls))}.`]),
    ],
    sections: [
      ...createSection(
        "problems",
        "To mend or decide",
        ["Point", "Problem", "At"],
        (proof?.problems ?? []).map(({ id, field, text, place }) => ({
          tone: "bad",
          cells: [`${id} ${field}`, text, place],
        })),
      ),
      ...createSection(
        "criteria",
        "Criteria",
        ["Criterion", "Text", "Tests", "Can fail"],
        listCriteria(feature, requirements?.criteria ?? [], proof),
      ),
      ...createSection(
        "changes",
        "Contract changes",
        ["Item", "Change", "Points", "Evidence", "At"],
        design ? listChanges(resolveDesign(design), proof) : [],
      ),
      ...createSection(
        "unchecked",
        "Unchecked points",
        ["Point", "Why"],
        (proof?.unchecked ?? []).map(({ field, reason }) => open(field, reason)),
      ),
      ...createSection(
        "gaps",
        "Accepted gaps",
        ["Point", "Expected", "Found", "Decision"],
        gaps.map((it) => open(it.field, it.expected ?? "", it.found ?? "", it.decision ?? "")),
      ),
      ...createSection("risks", "Deferred risks and open items", ["Item", "Text", "State"], risks),
      ...createSection(
        "decisions",
        "Decisions",
        ["Decision", "Text", "Why"],
        decisions
          .filter(({ id }) => !gapIds.has(id))
          .map(({ id, text, rationale }) => ({ tone: "plain", cells: [id, text, rationale] })),
      ),
      ...createSection(
        "rounds",
        "Rounds",
        ["Step", "Result", "Cost"],
        rounds.map((cells) => ({ tone: "plain", cells })),
      ),
    ],
    phases: listPhases(calls, proof),
    criteria: (requirements?.criteria ?? []).map(({ id }) => ({
      id,
      tests: proof?.criteria.find((it) => it.id === id)?.tests ?? [],
    })),
  };
}

function judge(proof: Proof | null, run: RunFacts | null): { verdict: string; tone: Tone } {
  if (proof === null) return { verdict: "Not checked", tone: "open" };
  const { verdict, tone } = VERDICTS[proof.verdict];
  if (proof.isOutOfDate)
    return { verdict: "Out of date: the code or the design has changed since its check", tone: "open" };
  if (proof.verdict !== "pass") return { verdict, tone };
  if (run?.openPhase) return { verdict: `${verdict} so far: the run stands at ${run.openPhase}`, tone: "open" };
  return proof.isClosed ? { verdict, tone } : { verdict: `${verdict} so far: not closed yet`, tone: "open" };
}

function summarise({ passed, problems, unchecked, acceptedGaps, tests, commit }: Proof): string[] {
  const waiting = problems.filter(({ needsPerson }) => needsPerson).length;
  const counts = [
    `${passed.length} proven`,
    `${problems.length - waiting} mismatched`,
    `${unchecked.length} unchecked`,
  ];
  if (waiting > 0) counts.push(`${waiting} waiting for a person`);
  if (acceptedGaps.length > 0) counts.push(`${acceptedGaps.length} accepted as a gap`);
  return [`Points: ${counts.join(", ")}.`, `Tests: ${tests}`, commit];
}

function listPhases(calls: CallRecord[], proof: Proof | null): Phase[] {
  const byAgents = calls.map(({ role, verdict, state }) => ({
    name: role.replace(/-agent$/, ""),
    label: verdict === "accepted" ? "done" : (verdict ?? state),
    tone: verdict === "accepted" ? ("good" as const) : verdict === "failed" ? ("bad" as const) : ("open" as const),
  }));
  const byLead = (proof?.steps ?? []).map(({ kind, round, verdict, wave, totalWaves }) => ({
    name: totalWaves > 1 ? `${kind}, wave ${wave}` : kind,
    label: `round ${round}: ${verdict}`,
    tone: VERDICTS[verdict].tone,
  }));
  // The lead's steps follow the last agent that wrote code.
  const at = calls.findLastIndex(({ role }) => /implement|layer/.test(role)) + 1;
  return groupPhases([...byAgents.slice(0, at), ...byLead, ...byAgents.slice(at)]);
}
