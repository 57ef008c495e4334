import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import type { Findings } from "@gatewright/lead";
import { nameConstraint } from "@gatewright/lead/internal";
import { isPersonsConstraint, loadTable } from "@gatewright/ledger/internal";
import { toOneLine } from "@gatewright/project";
import { readFindings } from "../stages/output-faults.js";
import { runStage } from "../stages/run-stage.js";
import { ENTRIES, type Point } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

const FINDINGS_FILE = `${JOURNAL_FOLDER}/judge/findings.json`;

/** Has a read-only agent judge what code could not. Returns findings for the lead, or undefined if there is nothing to judge. */
export function* judgePoints(flow: Flow, key: Key, points: Point[]): Work<unknown> {
  if (points.length === 0) return undefined;
  // The flag may differ from one command to the next. It bears only on a judgement that is still to come.
  const isDeclined = flow.has(ENTRIES.judgeDeclined(key)) || (!flow.setting.judge && !flow.has(ENTRIES.findings(key)));
  if (isDeclined) {
    flow.observe(ENTRIES.judgeDeclined(key), () => true);
    return undefined;
  }
  const lines = points.map(({ id, layer, field, reason }) => `${id} (${layer ?? "any layer"}) ${field}: ${reason}`);
  yield* runStage(flow, {
    key,
    jobs: [
      {
        role: "judge",
        access: "read",
        output: { file: FINDINGS_FILE, kind: "findings" },
        lines: { step: "judge" },
        material: { "The points": lines.join("\n") },
      },
    ],
  });
  const withheld = new Map<string, string>();
  const read = (): Findings => {
    const findings = readFindings(flow.feature, FINDINGS_FILE);
    // A verdict on a point that was not put to it would make the lead refuse them all.
    const unchecked = findings.unchecked.flatMap((verdict) => {
      const id = verdict.id?.toUpperCase();
      const point = points.find((each) => each.id === id) ?? points.find((each) => each.field === verdict.field);
      return point === undefined ? [] : { ...verdict, field: point.field, layer: point.layer ?? verdict.layer };
    });
    // It may find that a person's constraint is broken. That it is met, or can wait, is for the person to say.
    const binding = loadTable(flow.feature.path, "constraints").filter(isPersonsConstraint);
    const withholds = (name: string, evidence = ""): boolean => {
      const row = binding.find(({ id }) => [id, nameConstraint(id)].includes(name));
      if (row !== undefined) withheld.set(row.id, evidence);
      return row !== undefined;
    };
    return {
      ...findings,
      unchecked: unchecked.filter(
        ({ field, verdict, evidence }) => verdict !== "passed" || !withholds(field, evidence),
      ),
      constraints: findings.constraints.filter(
        ({ id, status, evidence }) => status === "open" || !withholds(id.toUpperCase(), evidence),
      ),
    };
  };
  return flow.observe(ENTRIES.findings(key), read, () => {
    for (const [id, evidence] of withheld)
      flow.setting.notify(toOneLine(`${id} is yours to settle, with "ledger set". The judge says: ${evidence}`));
  });
}
