import { formatDiagnostic, isBlocking, parseArtifact, renderArtifact } from "@gatewright/artifacts";
import { escapeInline, FILES } from "@gatewright/artifacts/internal";
import { type Layer, sortLayers } from "../model/layers.js";
import type { FixTask, HumanRow, MismatchRow, StepReport } from "../model/step-report.js";
import { describeTests, toOneLine } from "../model/wording.js";
import { pathOf } from "./tree.js";
import type { Workspace, Write } from "./workspace.js";

/** As much of a step's report as `03-verify.md` holds. */
export interface VerifyFile extends Pick<StepReport, "kind" | "round" | "verdict" | "layersToFix" | "unchecked"> {
  mismatches: Omit<MismatchRow, "file" | "line">[];
  needsHuman: Pick<HumanRow, "id" | "description" | "why">[];
  taskLayers: Layer[];
}

/** A broken file does not stop the step, which is about to replace it: an interrupted lead may have left it. */
export function readVerifyFile(workspace: Workspace): VerifyFile | null {
  const text = workspace.read(FILES.verify);
  if (text === null) return null;
  const { data, diagnostics } = parseArtifact(text, { kind: "verify", file: pathOf(workspace, FILES.verify) });
  if (diagnostics.some(isBlocking) || data.stage === null || data.verdict === null) {
    const [cause = "it has no verdict"] = diagnostics.filter(isBlocking).map(formatDiagnostic);
    workspace.notices.push(`The earlier ${FILES.verify} cannot be read, so nothing is taken from it: ${cause}`);
    return null;
  }
  return {
    kind: data.stage,
    round: data.round ?? 0,
    verdict: data.verdict,
    layersToFix: data.layersToFix,
    mismatches: data.mismatches.flatMap(({ id, layer, field, expected, found, repeat }) =>
      layer === null ? [] : [{ id, layer, field, expected, found, repeat: repeat ?? 0 }],
    ),
    needsHuman: data.needsHuman.map(({ id, description, why }) => ({ id, description, why })),
    unchecked: data.unchecked.map(({ id, layer, field, reason }) => ({ id, layer, field, reason })),
    taskLayers: data.fixTasks.filter(({ tasks }) => tasks.length > 0).map(({ layer }) => layer),
  };
}

export function writeVerifyFile(report: StepReport): Write {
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
