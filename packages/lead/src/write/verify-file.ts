import { renderArtifact } from "@gatewright/artifacts";
import { escapeInline, FILES } from "@gatewright/artifacts/internal";
import { LAYERS, type Layer, maskData, sortLayers, toOneLine } from "@gatewright/project";
import type { FileWrite } from "../load/workspace.js";
import { type FixTask, MIN_ROWS_SHOWN, type StepReport } from "../model/step-report.js";
import { describeTests } from "../model/wording.js";

const MAX_ROWS_SHOWN = 200;
/** Half of an artifact's limit, which leaves room for what people add. */
const MAX_BYTES = 2 ** 19;
const MAX_TASK_LENGTH = 4000;

export function writeVerifyFile(given: StepReport): FileWrite {
  const report = maskData(given);
  const long = cutLists(report, MAX_ROWS_SHOWN);
  const fits = Buffer.byteLength(JSON.stringify({ ...long, passed: [], acceptedGaps: [] })) < MAX_BYTES;
  return { file: FILES.verify, text: render(fits ? long : cutLists(report, MIN_ROWS_SHOWN), report) };
}

/** Each layer keeps its share of the tasks, since it reads them here. */
function cutLists(report: StepReport, limit: number): StepReport {
  const cut = <Row>(rows: Row[]): Row[] => rows.slice(0, limit);
  return {
    ...report,
    mismatches: cut(report.mismatches),
    fixTasks: LAYERS.flatMap((layer) => cut(report.fixTasks.filter((task) => task.layer === layer))),
    needsHuman: cut(report.needsHuman),
    routedRequests: cut(report.routedRequests).map((row) => ({ ...row, what: toOneLine(row.what) })),
    unchecked: cut(report.unchecked),
    notices: cut(report.notices),
  };
}

function listNotes(shown: StepReport, whole: StepReport): string[] {
  const { kind, feature, tests, passed, unchecked } = whole;
  const lists = ["mismatches", "fixTasks", "needsHuman", "routedRequests", "unchecked", "notices"] as const;
  const omitted = lists
    .filter((list) => shown[list].length < whole[list].length)
    .map(
      (list) =>
        `This file shows ${shown[list].length} of ${whole[list].length} \`${list}\`. For all: gatewright lead ${kind} ${feature} --json`,
    );
  // Constraints leave the count as they are resolved, and closing again must give the same file.
  const countOwned = (rows: { layer: Layer | null }[]): number => rows.filter(({ layer }) => layer !== null).length;
  const counts =
    tests === null
      ? []
      : [
          `Tests: ${describeTests(tests)}.`,
          `Points of the layers: ${countOwned(passed)} passed, ${countOwned(unchecked)} unchecked.`,
        ];
  return [...counts, ...omitted, ...shown.notices];
}

function render(report: StepReport, whole: StepReport): string {
  const { kind, round, verdict, layersToFix, tests, fixTasks } = report;
  const notes = listNotes(report, whole);
  return renderArtifact("verify", {
    stage: kind,
    round,
    verdict,
    layersToFix,
    tests: tests && { total: tests.total, passed: tests.passed, failed: tests.failed, coverage: tests.coverage },
    mismatches: report.mismatches.map(({ id, layer, field, expected, found, repeat }) => ({
      id,
      layer,
      field,
      expected,
      found,
      repeat,
    })),
    fixTasks: sortLayers(fixTasks.map(({ layer }) => layer)).map((layer) => ({
      layer,
      tasks: fixTasks.filter((task) => task.layer === layer).map((task) => describeTask(task, report)),
    })),
    needsHuman: report.needsHuman.map(({ id, description, why }) => ({ id, description, why: toOneLine(why, 2000) })),
    routedRequests: report.routedRequests.map((row) => ({ ...row, owner: row.owner ?? "" })),
    unchecked: report.unchecked,
    otherSections: notes.length === 0 ? [] : [{ title: "Notes", text: notes.map(describeNote).join("\n") }],
  });
}

function describeNote(note: string): string {
  return `- ${escapeInline(toOneLine(note))}`;
}

/** Anything else could be read as Markdown, as the id of a mismatch, or as no task at all. */
const PLAIN_OPENING = /^`?(?!X\d|none\b|n\/a\b)[a-z]/i;

/** A task opens with an id only when that row is in the file. */
function describeTask({ id, text }: FixTask, { mismatches }: StepReport): string {
  const escaped = escapeInline(toOneLine(text, MAX_TASK_LENGTH));
  const line = PLAIN_OPENING.test(escaped) ? escaped : `Fix: ${escaped}`;
  if (id === null) return line;
  return mismatches.some((row) => row.id === id) ? `${id}: ${line}` : `On ${id}, ${line}`;
}
