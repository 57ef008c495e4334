import { FILES } from "@gatewright/artifacts/internal";
import { describeExtent, describeResolution, isDivergence, mentions } from "@gatewright/contracts";
import type { LedgerChange } from "@gatewright/ledger";
import { readMustNote } from "@gatewright/ledger/internal";
import { toOneLine } from "@gatewright/project";
import type { Findings } from "../model/findings.js";
import { LEAD } from "../model/signature.js";
import { nameConstraint } from "../observe/constraints.js";
import { nameClarification } from "../observe/layer-reports.js";
import { type Closing, listMendedFiles } from "./closing.js";

interface ConstraintRow {
  id: string;
  note: string;
}

/** Our remark follows the row's own note, which others go by: a fix pass looks for its `MUST — from`. */
const OUR_REMARK = /(^|; )at close: .*$/;

/** An initial pass goes over the whole ledger, and a fix pass over its backlog only. */
export function planLedgerUpdate(closing: Closing): LedgerChange[] {
  const { state, feature } = closing.step;
  const { fixPass, findings } = state;
  const verdicts = findings?.given.constraints ?? [];
  const isConcerned = (id: string): boolean =>
    fixPass === null || [...fixPass.backlog, ...verdicts].some((item) => item.id?.toUpperCase() === id);

  const constraints = feature.ledger.constraints.flatMap((row): LedgerChange[] => {
    if ((row.status !== "open" && row.status !== "modified") || !isConcerned(row.id)) return [];
    const { status = row.status, remark } = judgeConstraint(row, verdicts, closing);
    const note = [row.note.replace(OUR_REMARK, ""), `at close: ${toOneLine(remark)}`].filter(Boolean).join("; ");
    return [{ type: "set", id: row.id, status, note, by: LEAD }];
  });
  const answers = (findings?.given.answers ?? [])
    .filter(({ id }) =>
      feature.ledger.questions.some((row) => row.id === id.toUpperCase() && row.status !== "answered"),
    )
    .map(({ id, answer }): LedgerChange => ({ type: "answer", id: id.toUpperCase(), text: answer, by: LEAD }));
  return [
    ...constraints,
    ...answers,
    ...(fixPass === null ? [...listDecisions(closing), ...listQuestions(closing)] : []),
  ];
}

function judgeConstraint(
  row: ConstraintRow,
  verdicts: Findings["constraints"],
  closing: Closing,
): { status?: "resolved" | "deferred"; remark: string } {
  const { step, report } = closing;
  const field = nameConstraint(row.id);
  const proof = report.passed.find((point) => point.field === field);
  if (proof !== undefined) return { status: "resolved", remark: proof.evidence };
  const verdict = verdicts.find(({ id }) => id.toUpperCase() === row.id);
  if (verdict?.status === "deferred") return { status: "deferred", remark: verdict.evidence };
  if (verdict !== undefined) return { remark: `judged not met: ${verdict.evidence}` };
  if (report.acceptedGaps.some((gap) => mentions(gap.field, row.id))) {
    return { remark: "not met; accepted as a gap" };
  }

  const item = step.state.fixPass?.backlog.find(({ id }) => id === row.id);
  if (item !== undefined) {
    const mended = listMendedFiles(item, closing);
    if (mended.length > 0)
      return { status: "resolved", remark: `the fix pass changed ${mended.join(", ")}, and its tests pass` };
    if (closing.changes === null) return { remark: "no snapshot shows what the fix pass changed" };
    return {
      remark:
        item.paths.length === 0
          ? "it names no file, so no fix can be seen"
          : `the fix pass did not change ${item.paths.join(" and ")}`,
    };
  }
  return isAppliedDivergence(row, closing)
    ? { status: "resolved", remark: "the architect's value is in the contracts, and no check contradicts it" }
    : { remark: "no passed check or finding shows that it is met" };
}

function isAppliedDivergence({ note }: ConstraintRow, { step: { feature } }: Closing): boolean {
  const must = readMustNote(note);
  const risk = feature.plan.risks.find(({ id }) => id === must?.rowId);
  if (risk === undefined || !/^0?3|plan|lead/i.test(must?.phase ?? "")) return false;
  return feature.ledger.decisions.some(({ text }) => text === describeResolution(risk));
}

function listDecisions({ step: { feature } }: Closing): LedgerChange[] {
  const { contracts, plan, ledger } = feature;
  const kept = plan.risks.filter((risk) => isDivergence(risk) && risk.disposition !== "mitigate");
  const decisions = [
    {
      text: `The layers are built to ${FILES.contracts}: ${describeExtent(contracts)}`,
      rationale: "shapes and error codes follow the architecture, except where a decision says otherwise",
    },
    ...kept.map((risk) => ({ text: describeResolution(risk), rationale: "decided at the plan gate" })),
    ...(contracts.coverageTarget === null
      ? []
      : [{ text: `Coverage target: ${contracts.coverageTarget}%`, rationale: "declared for this feature" }]),
  ];
  return decisions
    .filter(({ text }) => !ledger.decisions.some((row) => row.text === text))
    .map((decision) => ({ type: "add-decision", ...decision, by: LEAD, key: `lead close ${decision.text}` }));
}

/** A layer's reading that nobody has judged stays visible as a question. */
function listQuestions({ step: { feature }, report }: Closing): LedgerChange[] {
  return feature.reports.flatMap(({ layer, clarifications }) =>
    clarifications
      .filter(({ point }) =>
        report.unchecked.some((row) => row.layer === layer && row.field === toOneLine(nameClarification(point))),
      )
      .map(({ point, reading }) => `Did ${layer} read ${point} rightly? Its reading: ${reading}`)
      .filter((text) => !feature.ledger.questions.some((row) => row.text === text))
      .map((text): LedgerChange => ({ type: "add-question", text, by: LEAD, key: `lead close ${text}` })),
  );
}
