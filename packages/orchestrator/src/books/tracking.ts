import {
  editSection,
  escapeCell,
  FILES,
  listCriteriaGaps,
  mapOtherCriteria,
  namesTests,
} from "@gatewright/artifacts/internal";
import { maskKnownSecrets } from "@gatewright/project";
import { isUsable, readArtifact, toProjectPath } from "../feature/files.js";
import { type Item, listOpenItems, readSummary } from "../feature/gate-facts.js";
import type { Flow } from "../workflow/flow.js";
import type { LogLine } from "../workflow/trace.js";
import { describeCloseOut, toBullets } from "./closing-sections.js";
import { writeGenerated } from "./generated-file.js";

export type RunStatus = "in_progress" | "stopped" | "complete";

/** The file for people. Its sections are ours, and any other text in it stays. */
export async function writeTracking(flow: Flow, status: RunStatus, question: string | null): Promise<void> {
  const { feature, trace } = flow;
  // While agents write, their files may be half done. Once the run is closed, they may be deleted.
  const isFrozen = trace.inFlight.length > 0 || trace.isClosed;
  const sections: Record<string, (body: string) => string> = {
    Status: () => describeStatus(flow, status, question),
    "Issue Alignment": (body) => (isFrozen && body !== "" ? body : describeAlignment(flow)),
    Log: (body) => appendLog(body, trace.log),
    Phases: (body) => (isFrozen ? body : describePhases(flow) || body),
    ...(status === "complete" && !isFrozen && describeCloseOut(flow)),
  };
  await writeGenerated(flow, toProjectPath(feature, FILES.tracking), (text) =>
    Object.entries(sections).reduce(
      (whole, [title, change]) => editSection(whole, title, (body) => maskKnownSecrets(change(body)), FILES.tracking),
      text || `# Tracking — ${feature.name}\n`,
    ),
  );
}

function describeStatus({ feature, trace }: Flow, status: RunStatus, question: string | null): string {
  const { questions, constraints } = listOpenItems(feature);
  const listIds = (items: Item[]): string =>
    `${
      items
        .slice(0, 5)
        .map(({ id }) => id)
        .join(", ") || "none"
    }${items.length > 5 ? ` and ${items.length - 5} more` : ""}`;
  const agents = trace.inFlight.map(({ agent }) => agent).join(", ");
  const now = status === "complete" ? "nothing" : agents || trace.phase;
  const next = status === "complete" ? "end of pipeline" : question === null ? "the run goes on" : "your answer";
  const { effort, areas, autoFix } = trace.pipeline ?? {};
  const settings = `effort ${effort} · areas ${areas?.join(", ")} · Auto-fix ${autoFix ?? 0} · wave gates ${trace.everyWave ? "every_wave" : "on_signal"}`;
  return [
    `**Run:** ${{ in_progress: "in progress", stopped: `stopped at ${trace.phase}`, complete: "complete" }[status]}`,
    `**Now:** ${now} · **Next:** ${next}`,
    `**Blocking:** ${question === null ? "nothing" : `the question ${escapeCell(question)}`}`,
    `**Open questions:** ${listIds(questions)}`,
    `**Open constraints:** ${listIds(constraints)}`,
    ...(trace.pipeline === null ? [] : [`**Settings:** ${settings}`]),
  ].join("\n");
}

function describeAlignment({ feature, trace }: Flow): string {
  const criteria = isUsable(feature, FILES.requirements)
    ? (readArtifact(feature, FILES.requirements, "requirements")?.criteria ?? [])
    : [];
  if (criteria.length === 0) return "no acceptance criteria yet";
  const verification = isUsable(feature, FILES.testVerification)
    ? readArtifact(feature, FILES.testVerification, "test-verification")
    : null;
  const others = trace.slices && mapOtherCriteria(trace.slices);
  const rows = criteria.map(({ id }) => {
    const slice = others?.get(id);
    if (slice !== undefined)
      return `| ${id} | ${trace.slices?.built.includes(slice) ? `covered | ${slice}, in an earlier run` : `later | ${slice}`} |`;
    const row = verification?.criteriaMapping.find(({ criterion }) => criterion.match(/AC-\d+/)?.[0] === id);
    if (row === undefined) return `| ${id} | pending | — |`;
    const where = namesTests(row.tests) ? row.tests : row.gap;
    const elsewhere = /^\W*(manual|later)\b/i.exec(where)?.[1]?.toLowerCase();
    return `| ${id} | ${listCriteriaGaps([row]).length > 0 ? "gap" : (elsewhere ?? "covered")} | ${escapeCell(where) || "—"} |`;
  });
  return ["| AC | Status | Where |", "|----|--------|-------|", ...rows].join("\n");
}

/** Each replay gives the whole log, so only the lines that the file lacks are added. */
function appendLog(body: string, log: LogLine[]): string {
  const present = body.split("\n");
  const lines = log.map(({ at, event, verdict, choice, note }) =>
    [at.replace(/\.\d+Z$/, "Z"), event, verdict, choice, note].map((field) => escapeCell(field) || "—").join(" | "),
  );
  const lacking: string[] = [];
  for (const line of lines) {
    // Two events in one second can read the same, so each line of the file stands for one.
    const index = present.indexOf(line);
    if (index === -1) lacking.push(line);
    else present.splice(index, 1);
  }
  return [body, ...lacking].join("\n");
}

function describePhases({ feature, trace }: Flow): string {
  const describe = ([file, phase]: [string, string]): string =>
    `### ${phase} (${file})\n\n${toBullets(readSummary(feature, file))}`.trim();
  return [...trace.gated].map(describe).join("\n\n");
}
