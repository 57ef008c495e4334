import { existsSync } from "node:fs";
import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { isUsable, locate } from "../feature/files.js";
import { type Gate, holdGate } from "../gates/hold-gate.js";
import type { Production } from "../gates/signals.js";
import type { WalkedRows } from "../gates/walk-rows.js";
import type { PhaseName } from "../phase-names.js";
import type { Job } from "../stages/job.js";
import { runStage } from "../stages/run-stage.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, RUN } from "../workflow/keys.js";
import type { PhaseResult } from "./phase.js";
import { isOvertaken, isPresent } from "./progress.js";

/** One agent writes one document, and a gate follows. */
export interface DocumentPhase {
  name: PhaseName;
  job: Omit<Job, "access">;
  offers: Gate["offers"];
  /** What to show beside the Summary. */
  listNotes?(): string[];
  /** Only for a gate that may go on by itself. `key` is unique to this showing of it. */
  listSignals?(production: Production, walked: WalkedRows, key: Key): string[];
}

export function* runDocumentPhase(flow: Flow, phase: DocumentPhase): Work<PhaseResult & { isApproved: boolean }> {
  const { name, job, offers, listSignals } = phase;
  if (yield* isPassedOver(flow, name, job.output.file)) return { skipsNext: false, isApproved: false };
  let feedback: string | undefined;
  for (let attempt = 1; ; attempt += 1) {
    const key = at(RUN, name, attempt);
    const production = yield* produceDocument(flow, key, job, feedback);
    flow.trace.produced.add(name);
    const outcome = yield* holdGate(flow, {
      id: name,
      key: at(key, "gate"),
      phase: name,
      files: [job.output.file],
      offers,
      notes:
        phase.listNotes && !flow.skips(ENTRIES.gateNotes(key))
          ? flow.observe(ENTRIES.gateNotes(key), phase.listNotes)
          : [],
      listSignals: listSignals && ((walked) => listSignals(production, walked, key)),
    });
    if (outcome.option !== "request-changes")
      return { skipsNext: outcome.option === "skip-next", isApproved: !outcome.wasOvertaken };
    feedback = outcome.feedback;
  }
}

/** Whether the folder came with later work and without this phase's file. */
export function* isPassedOver(flow: Flow, name: PhaseName, file: string): Work<boolean> {
  const entry = ENTRIES.isPassedOver(at(RUN, name));
  if (!flow.observe(entry, () => !isPresent(flow, file) && isOvertaken(flow, name))) return false;
  flow.log(`${name} phase`, { verdict: "passed over" });
  yield* flow.tell(ENTRIES.shown(entry.key), `The ${name} phase is passed over: a later phase has its file already.`);
  return true;
}

/** Calls the agent, unless a valid document is there already and nobody has asked for changes. */
export function* produceDocument(flow: Flow, key: Key, job: Omit<Job, "access">, feedback?: string): Work<Production> {
  const wasRevised = feedback !== undefined;
  const wasAdopted = !wasRevised && flow.observe(ENTRIES.isPresent(key), () => isPresent(flow, job.output.file));
  if (wasAdopted) {
    flow.log(job.role, { verdict: `${job.output.file} is reused` });
    return { wasAdopted, wasRevised, wasRepeated: false };
  }
  const { file } = job.output;
  if (
    !wasRevised &&
    flow.observe(ENTRIES.isUnusable(key), () => existsSync(locate(flow.feature, file)) && !isUsable(flow.feature, file))
  ) {
    const copies = `${JOURNAL_FOLDER}/replaced/`;
    yield* flow.tell(
      ENTRIES.replacementShown(key),
      `${file} is not valid or not filled in, so it is written anew. A copy is in ${copies}.`,
    );
  }
  const material = { ...job.material, "Changes that a person asked for": feedback };
  const { wasRepeated } = yield* runStage(flow, { key, jobs: [{ ...job, material, access: "read" }] });
  flow.log(job.role, { verdict: `wrote ${job.output.file}` });
  return { wasAdopted, wasRevised, wasRepeated };
}
