import { renderArtifact } from "@gatewright/artifacts";
import { escapeInline, FILES } from "@gatewright/artifacts/internal";
import type { FileWrite } from "../load/workspace.js";
import { sortLayers } from "../model/layers.js";
import type { FixTask, StepReport } from "../model/step-report.js";
import { toOneLine } from "../model/text.js";
import { describeTests } from "../model/wording.js";

export function writeVerifyFile(report: StepReport): FileWrite {
  const { kind, round, verdict, layersToFix, tests, fixTasks } = report;
  const notes = [...(tests === null ? [] : [`Tests: ${describeTests(tests)}.`]), ...report.notices];
  const text = renderArtifact("verify", {
    stage: kind,
    round,
    verdict,
    layersToFix,
    tests: tests && { total: tests.total, passed: tests.passed, failed: tests.failed, coverage: tests.coverage },
    mismatches: report.mismatches.map(({ file: _file, line: _line, ...row }) => row),
    fixTasks: sortLayers(fixTasks.map(({ layer }) => layer)).map((layer) => ({
      layer,
      tasks: fixTasks.filter((task) => task.layer === layer).map((task) => describeTask(task, report)),
    })),
    needsHuman: report.needsHuman.map(({ id, description, why }) => ({ id, description, why: toOneLine(why, 2000) })),
    routedRequests: report.routedRequests.map((row) => ({ ...row, owner: row.owner ?? "" })),
    unchecked: report.unchecked,
    otherSections: notes.length === 0 ? [] : [{ title: "Notes", text: notes.map(describeNote).join("\n") }],
  });
  return { file: FILES.verify, text };
}

function describeNote(note: string): string {
  return `- ${escapeInline(toOneLine(note))}`;
}

/** Anything else could be read as Markdown, as the id of a mismatch, or as no task at all. */
const PLAIN_OPENING = /^`?(?!X\d|none\b|n\/a\b)[a-z]/i;

/** A task opens with an id only when that row is in the file. */
function describeTask({ id, text }: FixTask, { mismatches }: StepReport): string {
  const escaped = escapeInline(toOneLine(text, Infinity));
  const line = PLAIN_OPENING.test(escaped) ? escaped : `Fix: ${escaped}`;
  if (id === null) return line;
  return mismatches.some((row) => row.id === id) ? `${id}: ${line}` : `On ${id}, ${line}`;
}
