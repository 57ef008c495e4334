import { FILES } from "@gatewright/artifacts/internal";
import { ExitCode, type Outcome, paint } from "@gatewright/command";
import { quote } from "shlex";
import { describePlace } from "../model/observation.js";
import type { StepReport } from "../model/step-report.js";
import { describeTests } from "../model/wording.js";

const EXIT_CODES = { pass: ExitCode.ok, fix: ExitCode.no, human: ExitCode.waitingForPerson } as const;
const COLOURS = { pass: "green", fix: "red", human: "yellow" } as const;
const UNCHECKED_SHOWN = 10;

export function describeStep(report: StepReport): Outcome<StepReport> {
  const { fixTasks, needsHuman, unchecked, acceptedGaps } = report;
  const layers = [...new Set(fixTasks.map(({ layer }) => layer))];
  const shown = unchecked.slice(0, UNCHECKED_SHOWN).map(({ id, field, reason }) => `${id}: ${field}: ${reason}`);
  if (unchecked.length > shown.length) shown.push(`and ${unchecked.length - shown.length} more, in ${FILES.verify}`);
  const blocks = [
    report.notices.join("\n"),
    list("Unchecked", shown),
    list(
      "Accepted gaps",
      acceptedGaps.map(({ layer, field }) => (layer === null ? field : `${layer}: ${field}`)),
    ),
    ...layers.map((layer) => {
      const tasks = fixTasks.filter((task) => task.layer === layer);
      return list(
        `To fix in ${layer}`,
        tasks.map(({ id, text }) => (id === null ? text : `${id}: ${text}`)),
      );
    }),
    list(
      "Needs a person",
      needsHuman.map(
        (row) => `${row.id}: ${[row.description, describePlace(row)].filter(Boolean).join(", ")}\n    ${row.why}`,
      ),
    ),
    summarize(report),
  ];
  const text = blocks.filter((block) => block !== "").join("\n\n");
  return { document: report, text, next: suggestNext(report), exitCode: EXIT_CODES[report.verdict] };
}

function summarize({ kind, verdict, round, wave, totalWaves, tests, passed, unchecked, dryRun }: StepReport): string {
  const when = `${kind}, round ${round}${totalWaves > 1 ? `, wave ${wave} of ${totalWaves}` : ""}`;
  const closed = kind === "close" && verdict === "pass" ? `, the ledger and ${FILES.implementation}` : "";
  return [
    ...(tests === null
      ? []
      : [`Tests: ${describeTests(tests)}`, `Points: ${passed.length} passed, ${unchecked.length} unchecked`]),
    `${dryRun ? "Would write" : "See"} ${FILES.verify}${closed}`,
    `Verdict: ${paint(COLOURS[verdict], verdict)} (${when})`,
  ].join("\n");
}

function suggestNext({ kind, verdict, needsHuman, wave, totalWaves, dryRun, ...report }: StepReport): string {
  const feature = quote(report.feature);
  if (dryRun) return `lead ${kind} ${feature}`;
  if (verdict === "human") return `lead ${kind} ${feature} --decision "${needsHuman[0]?.id}: fixed by hand"`;
  if (kind === "verify") return `lead ${verdict === "pass" ? "close" : "verify"} ${feature}`;
  if (kind === "scope" || verdict === "fix") return `lead close ${feature}`;
  return wave < totalWaves ? `lead verify ${feature} --wave ${wave + 1}` : `status ${feature}`;
}

function list(title: string, entries: string[]): string {
  return entries.length === 0 ? "" : [paint("bold", title), ...entries.map((entry) => `  ${entry}`)].join("\n");
}
