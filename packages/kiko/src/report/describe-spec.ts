import { formatUsage, totalCalls } from "@gatewright/agents";
import { parseArtifact } from "@gatewright/artifacts";
import { readTextIfExists } from "@gatewright/project";
import { createSection, groupPhases, type Report, type Row, type Tone } from "@gatewright/report";
import { listEntries } from "../controller/entries.js";
import { type AdoptedResult, claimsDone, countFixRounds, listConcerns, listResults } from "../controller/records.js";
import type { Action, RunState } from "../controller/state.js";
import { nameRepository, shorten } from "../repositories/describe-repositories.js";

/** `next` is what the controller would do now. */
export function describeSpec(state: RunState, next: Action): Report {
  const { paths, records, calls } = state;
  const spec = parseArtifact(readTextIfExists(paths.spec) ?? "", { kind: "spec" }).data;
  const { decisions } = parseArtifact(readTextIfExists(paths.decisions) ?? "", { kind: "kiko-decisions" }).data;
  const results = listResults(records);
  const latest = results.at(-1);
  const accepted = new Set(records.flatMap((it) => (it.type === "risk-acceptance" ? it.decision : [])));
  const isReviewed = ["complete", "land"].includes(next.type) || (next.type === "ask" && next.question.id === "land");
  const toDecisionRow = ({ id, by, question, answer }: (typeof decisions)[number]): Row => ({
    tone: accepted.has(id) ? "open" : "plain",
    cells: [id, question, answer, by],
  });
  const problems = [
    next.type === "incomplete" && next.cause,
    latest?.specIssue,
    latest?.externalBlocker,
    latest?.remaining,
  ];
  const decisionColumns = ["Decision", "Question", "Answer", "By"];
  return {
    kind: "report",
    name: paths.slug,
    title: spec.title || paths.slug,
    ...judge(state, isReviewed, accepted.size > 0),
    summary: [
      `Findings: ${listFindings(results).length}. Fix rounds: ${countFixRounds(records)}.`,
      describeTests(state, isReviewed),
      ...listCommits(state),
      ...(calls.length === 0 ? [] : [`Agents: ${calls.length} dispatches, ${formatUsage(totalCalls(calls))}.`]),
    ],
    sections: [
      ...createSection(
        "problems",
        "In the way",
        ["What"],
        problems.flatMap((it) => (it ? { tone: "bad", cells: [it] } : [])),
      ),
      ...createSection(
        "criteria",
        "Acceptance, which a reviewer judges and no check proves",
        ["Item", "Text", "Covers"],
        spec.acceptance.map(({ id, name, text, cites }) => ({
          tone: "plain",
          cells: [id, `${name}: ${text}`, cites.join(", ")],
        })),
      ),
      ...createSection(
        "test-changes",
        "Tests that may no longer run",
        ["What"],
        state.testChanges.map((it) => ({ tone: "open", cells: [it] })),
      ),
      ...createSection("findings", "Findings", ["Finding", "Severity", "Text", "State"], listFindings(results)),
      ...createSection(
        "risks",
        "Accepted risks",
        decisionColumns,
        decisions.filter(({ id }) => accepted.has(id)).map(toDecisionRow),
      ),
      ...createSection(
        "concerns",
        "Concerns",
        ["Concern"],
        listConcerns(records).map((it) => ({ tone: "open", cells: [it] })),
      ),
      ...createSection(
        "decisions",
        "Decisions",
        decisionColumns,
        decisions.filter(({ id }) => !accepted.has(id)).map(toDecisionRow),
      ),
      ...createSection(
        "rounds",
        "Rounds",
        ["Round", "Result", "Cost"],
        results.map((result) => {
          const call = calls.find(({ id }) => id === result.name);
          return {
            tone: "plain",
            cells: [result.name, labelResult(result), call ? formatUsage(totalCalls([call])) : ""],
          };
        }),
      ),
    ],
    phases: groupPhases(
      results.map((result) => ({
        name: result.role === "implementer" ? "Implement" : "Review",
        label: labelResult(result),
        tone: !claimsDone(result) ? "bad" : result.status === "issues" ? "open" : "good",
      })),
    ),
    criteria: [],
  };
}

function judge({ records }: RunState, isReviewed: boolean, hasRisk: boolean): { verdict: string; tone: Tone } {
  if (!isReviewed) return { verdict: records.length === 0 ? "Not started" : "Incomplete", tone: "open" };
  return hasRisk ? { verdict: "Reviewed, with an accepted risk", tone: "open" } : { verdict: "Reviewed", tone: "good" };
}

function describeTests({ entries, testCommand }: RunState, isReviewed: boolean): string {
  const run = isReviewed ? listEntries(entries, "tests-passed").at(-1) : undefined;
  if (run?.isUnproven) return "test.command exited with 0, but its output does not show that a test ran.";
  if (run !== undefined) return "The controller ran the tests, and they passed.";
  return testCommand === null
    ? "No test.command is set, so the controller ran no test."
    : "The controller has not run the tests on this code.";
}

function listCommits({ paths, records, work, entries }: RunState): string[] {
  const landed = listEntries(entries, "landing").at(-1)?.targets ?? [];
  return (listResults(records).at(-1)?.repositories ?? []).map(({ path, base, head }) => {
    const tip = [...work, ...landed].find((it) => it.path === path)?.tip ?? head;
    const since = tip === head ? "" : ` The branch has moved on to ${shorten(tip)}.`;
    return `Repository ${nameRepository(paths.root, path)}: the last result is for commit ${shorten(head)}, from ${shorten(base)}.${since}`;
  });
}

function listFindings(results: AdoptedResult[]): Row[] {
  const rows = new Map<string, Row>();
  for (const [index, { findings, priorFindings, fix }] of results.entries()) {
    const isVerified = fix === "DONE" && results.slice(index + 1).some(({ role }) => role === "reviewer");
    const state = fix !== "DONE" ? "not fixed" : isVerified ? "fixed, then reviewed" : "fixed, not reviewed since";
    for (const { id, severity, text } of [...priorFindings, ...findings]) {
      rows.set(id, { tone: fix !== "DONE" ? "bad" : isVerified ? "good" : "open", cells: [id, severity, text, state] });
    }
  }
  return [...rows.values()];
}

function labelResult({ status, findings, fix }: AdoptedResult): string {
  if (status !== "issues") return status.toLowerCase();
  return `${findings.length} found${fix === "DONE" ? ", fixed" : ""}`;
}
