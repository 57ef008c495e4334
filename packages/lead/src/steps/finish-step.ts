import type { LedgerChange } from "@gatewright/ledger";
import type { StepOutcome } from "../decide/decide-step.js";
import { digestDesign } from "../load/design-digests.js";
import type { Step } from "../load/step.js";
import { saveTree } from "../load/tree.js";
import type { FileWrite } from "../load/workspace.js";
import type { StepReport } from "../model/step-report.js";
import type { Evidence } from "../observe/evidence.js";
import { editContracts } from "../write/contracts-file.js";
import { regenerate } from "../write/regenerate.js";
import { writeVerifyFile } from "../write/verify-file.js";

/** What verify, scope and close all do last: journal the outcome, and write `03-verify.md` and then what a close adds. */
export async function finishStep(
  { workspace, feature }: Step,
  evidence: Evidence,
  { report, state }: Pick<StepOutcome, "report" | "state">,
  closing?: { ledger: LedgerChange[]; implementation: FileWrite },
): Promise<StepReport> {
  saveTree(workspace, evidence.tree);
  const designChecked = digestDesign(workspace);
  const { contracts } = feature;
  const overrides = [...contracts.overrides, ...evidence.overrides];
  const edits = evidence.overrides.length === 0 ? [] : editContracts(workspace, { ...contracts, overrides });
  const verify = regenerate(workspace, writeVerifyFile(report));
  const implementation = regenerate(workspace, ...(closing === undefined ? [] : [closing.implementation]));
  await workspace.commit(
    { ...state, designChecked },
    ...edits,
    ...verify.writes,
    { ledger: closing?.ledger ?? [] },
    ...implementation.writes,
  );
  return { ...report, notices: [...report.notices, ...verify.notices, ...implementation.notices] };
}
