import { existsSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import { classifyFiles } from "@gatewright/derive/internal";
import { listMustRows, type MustRow, readRows } from "../feature/gate-facts.js";
import { deriveAt } from "../gates/derive-at-gate.js";
import { recordChanges } from "../gates/gate-ledger.js";
import { holdGate } from "../gates/hold-gate.js";
import { hasEscalation, hasRowAboveLow, listLedgerSignals, markLedger, pickSignals } from "../gates/signals.js";
import { runFixPass } from "../phases/fix-pass.js";
import type { Build } from "../phases/phase.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, RUN } from "../workflow/keys.js";
import { checkChangedCode } from "./changed-code.js";
import { listReviewers, nameRechecks, type Reviewer, runReviewWave } from "./reviewers.js";

const PASS_KINDS = {
  review: "fix pass after the review gate",
  qa: "fix pass after the QA plan gate",
  close: "fix pass after the review gate",
};

/**
 * Checks what has changed at a gate, mends what the gates have made binding, and has that looked at again. It repeats
 * while that gate makes more binding.
 */
export function* mendAndRecheck(flow: Flow, occasion: keyof typeof PASS_KINDS, built: Build): Work<Build> {
  const phase = occasion === "close" ? "documentation" : occasion;
  let build = built;
  const { feature, trace } = flow;
  for (let count = 1; ; count += 1) {
    const key = at(RUN, `${occasion} fix`, count);
    const { rechecks } = build;
    build = yield* checkChangedCode(flow, build, { key, phase, isReviewed: true });
    // A run that has closed already is not reopened for what an earlier one left binding.
    const binding = ENTRIES.bindingRows(key);
    const isPast = flow.skips(binding) || (flow.has(ENTRIES.closeOut()) && !flow.has(binding));
    if (occasion === "close" && count === 1 && build.rechecks === rechecks && (isPast || build.implementer === null))
      return build;
    const rows = flow.observe(binding, () => listMustRows(feature));
    const ids = rows.map(({ id }) => id);
    // What a pass left open was shown at its recheck, and starts no pass by itself.
    if (ids.every((id) => build.mended.includes(id))) return build;
    build = { ...build, mended: [...build.mended, ...ids] };
    if (build.implementer === null) {
      if (flow.has(ENTRIES.noImplementerShown(key)) || !(yield* askForFixes(flow, key, rows))) return build;
      continue;
    }

    const before = markLedger(flow, ENTRIES.ledgerBefore(key));
    const backlog = rows.map(({ text }) => text);
    const pass = yield* runFixPass(flow, build, { key, passKind: PASS_KINDS[occasion], backlog });

    build = { ...build, rechecks: build.rechecks + 1 };
    const chosen = flow.observe(ENTRIES.recheckReviewers(key), () => chooseReviewers(flow, rows, pass.changedFiles));
    const due = listReviewers(flow).filter(({ role }) => chosen.some((each) => each.role === role));
    const reviewers = nameRechecks(due, build.rechecks);
    const material = { "What the fix pass had to mend": backlog.join("\n") };
    const wave = yield* runReviewWave(flow, { key: at(key, "recheck"), reviewers, files: pass.changedFiles, material });

    yield* holdGate(flow, {
      id: "recheck",
      key: at(key, "gate"),
      phase,
      files: reviewers.map(({ file }) => file),
      isHeldBack: pass.hasFailed,
      fixedConstraints: rows
        .filter(({ text }) => pass.changedFiles.some((file) => text.includes(file)))
        .map(({ id }) => id),
      offers: ["fix"],
      listSignals(walked) {
        const open = flow.observe(ENTRIES.openBindingRows(key), () => listMustRows(feature).map(({ id }) => id));
        const unresolved = ids.filter((id) => open.includes(id) && !trace.proposals.has(id));
        const own = pickSignals({
          "the recheck found something": hasRowAboveLow(walked) || walked.asked.length > 0,
          "a row is escalated": hasEscalation(walked),
          "an output was not valid at first": pass.wasRepeated || wave.wasRepeated,
          [`${unresolved.join(", ")} still open`]: unresolved.length > 0,
          "this run stops at every wave": trace.everyWave,
        });
        return [...pass.signals, ...listLedgerSignals(before, markLedger(flow, ENTRIES.ledgerAfter(key))), ...own];
      },
    });
    // The fixes may have touched a migration or a dependency. Changed files only grow, so this can only add agents.
    yield* deriveAt(flow, ENTRIES.pipeline(key), "review");
  }
}

/** In a run without an implementer. True once the person has made them, which has the changed code reviewed again. */
function* askForFixes(flow: Flow, key: Key, rows: MustRow[]): Work<boolean> {
  const { option } = yield* flow.ask({
    id: "binding-fixes",
    key: ENTRIES.bindingRows(key).key,
    text: ["These fixes are binding, and this run has no implementer:", ...rows.map(({ text }) => `- ${text}`)].join(
      "\n",
    ),
    options: [
      { id: "fixed", description: "I have made them; review what changed" },
      { id: "later", description: "Leave them open for a run with development, which then makes them" },
    ],
  });
  flow.log("binding fixes", { choice: option, note: rows.map(({ id }) => id).join(", ") });
  if (option === "later") return false;
  yield* recordChanges(
    flow,
    key,
    rows.map(({ id }) => ({ type: "set", id, status: "resolved" })),
  );
  return true;
}

function chooseReviewers(flow: Flow, rows: MustRow[], changed: string[]): Reviewer[] {
  const { feature } = flow;
  const tests = classifyFiles(changed).tests;
  const cited = readRows(feature, FILES.securityReview)
    .map(({ description }) => description)
    .join("\n");
  const comesFrom = (phase: string): boolean => rows.some((row) => row.phase === phase);
  const isDue: Record<Reviewer["kind"], boolean> = {
    "code-review": changed.some((file) => !tests.includes(file)),
    "security-review": comesFrom("04b") || changed.some((file) => cited.includes(file)),
    "test-verification": comesFrom("05") || tests.length > 0,
  };
  const hasDeleted = changed.some((file) => !existsSync(join(feature.root, file)));
  return listReviewers(flow).filter(({ kind }) => hasDeleted || isDue[kind]);
}
