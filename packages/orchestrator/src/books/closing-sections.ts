// The sections that `_tracking.md` gains when a run is complete.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { escapeCell } from "@gatewright/artifacts/internal";
import { AREAS } from "@gatewright/derive/internal";
import { loadLedger } from "@gatewright/ledger";
import { listDeferredRisks } from "@gatewright/ledger/internal";
import { type Item, listOpenItems } from "../feature/gate-facts.js";
import { listAllChangedFiles, listPlannedFiles } from "../feature/work-facts.js";
import type { Flow } from "../workflow/flow.js";

export function describeCloseOut(flow: Flow): Record<string, () => string> {
  const { questions, constraints } = listOpenItems(flow.feature);
  const listItems = (items: Item[]): string => toBullets(items.map(({ id, text }) => `${id}: ${text}`));
  return {
    "Files Changed": () => describeFiles(flow) || "none",
    "Run Summary": () => toBullets(summarizeRun(flow)),
    "Open Questions": () => listItems(questions),
    "Open Constraints": () => listItems(constraints),
    "Accepted Risks": () => listItems(listDeferredRisks(loadLedger(flow.feature.path).questions)),
  };
}

export function toBullets(lines: string[]): string {
  return lines.map((line) => `- ${escapeCell(line)}`).join("\n");
}

function describeFiles({ feature, trace }: Flow): string {
  const files = listAllChangedFiles(feature, trace.changedFiles);
  const unwritten = files.length === 0 ? [] : (listPlannedFiles(feature) ?? []).filter((file) => !files.includes(file));
  return toBullets([
    ...files.map((file) => `./${file}${existsSync(join(feature.root, file)) ? "" : " (not there now)"}`),
    ...unwritten.map((file) => `./${file} (planned, and never written)`),
  ]);
}

function summarizeRun({ feature, trace, history }: Flow): string[] {
  const { log, verification } = trace;
  const gates = log.filter(({ event }) => event.endsWith(" gate"));
  const count = (pattern: RegExp): number =>
    log.filter(({ event, choice }) => pattern.test(`${event}: ${choice}`)).length;
  const answered = (option: string): string[] =>
    history.answers.flatMap((each) => (each.option === option ? each.id : []));
  const { decisions } = loadLedger(feature.path);
  const notable = {
    Escalated: answered("escalate"),
    "Answered against the recommendation": [
      ...new Set(log.flatMap(({ note }) => /off-recommendation: (?!none)(.*)/.exec(note)?.[1] ?? [])),
    ],
    "The review loop ended as": log.flatMap(({ event, verdict }) =>
      event.startsWith("review loop") && verdict !== "goes on" ? verdict : [],
    ),
    "Superseded decisions": decisions.flatMap(({ supersedes }) => supersedes || []),
    "Areas not run":
      trace.pipeline === null
        ? []
        : AREAS.filter((area) => !(trace.coveredAreas ?? trace.pipeline?.areas)?.includes(area)),
  };
  const remarks = Object.entries(notable).flatMap(([label, values]) =>
    values.length > 0 ? `${label}: ${values.join(", ")}.` : [],
  );
  return [
    `Gates: ${gates.length}, of which ${count(/ gate: auto-continue$/)} went on unasked. Fix passes: ${count(/, (?:fix pass|loop iteration|design fix)|^FIX /)}. Sent back by a person: ${count(/ gate: request-changes/)}.`,
    `Dispatches: ${history.usage.dispatches}. Answers by a person: ${history.answers.length}.`,
    verification?.tests
      ? `Tests, on the tree ${verification.tree?.slice(0, 12) ?? "of the last pass"}: ${verification.tests.note}`
      : "No tests were run.",
    ...(remarks.length > 0 ? [remarks.join(" ")] : []),
  ];
}
