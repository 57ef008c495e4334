import { existsSync } from "node:fs";
import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { isUsable, locate } from "../feature/files.js";
import { type Gate, type GateOutcome, holdGate } from "../gates/hold-gate.js";
import type { Production } from "../gates/signals.js";
import type { WalkedRows } from "../gates/walk-rows.js";
import type { PhaseName } from "../phase-names.js";
import type { Job } from "../stages/job.js";
import { runStage } from "../stages/run-stage.js";
import type { Flow, Work } from "../workflow/flow.js";
import { isOvertaken, isPresent } from "./progress.js";

/** One agent writes one document, and a gate follows. */
export interface DocumentPhase {
  name: PhaseName;
  job: Omit<Job, "access">;
  offers: Gate["offers"];
  /** What to show beside the Summary. */
  listNotes?(): string[];
  /** Only for a gate that may go on by itself. `key` is unique to this showing of it. */
  listSignals?(production: Production, walked: WalkedRows, key: string): string[];
}

export function* runDocumentPhase(flow: Flow, phase: DocumentPhase): Work<GateOutcome> {
  const { name, job, offers, listSignals } = phase;
  if (yield* isPassedOver(flow, name, job.output.file)) return { option: "approve" };
  let feedback: string | undefined;
  for (let attempt = 1; ; attempt += 1) {
    const key = `${name} ${attempt}`;
    const production = yield* produceDocument(flow, key, job, feedback);
    flow.trace.produced.add(name);
    const outcome = yield* holdGate(flow, {
      id: name,
      key: `${key}/gate`,
      phase: name,
      files: [job.output.file],
      offers,
      notes: phase.listNotes && flow.observe(`${key}/notes`, phase.listNotes),
      listSignals: listSignals && ((walked) => listSignals(production, walked, key)),
    });
    if (outcome.option !== "request-changes") return outcome;
    feedback = outcome.feedback;
  }
}

/** Whether the folder came with later work and without this phase's file. */
export function* isPassedOver(flow: Flow, name: PhaseName, file: string): Work<boolean> {
  if (!flow.observe(`${name}/passed over`, () => !isPresent(flow, file) && isOvertaken(flow, name))) return false;
  flow.log(`${name} phase`, { verdict: "passed over" });
  yield* flow.tell(
    `${name}/passed over/shown`,
    `The ${name} phase is passed over: a later phase has its file already.`,
  );
  return true;
}

/** Calls the agent, unless a valid document is there already and nobody has asked for changes. */
export function* produceDocument(
  flow: Flow,
  key: string,
  job: Omit<Job, "access">,
  feedback?: string,
): Work<Production> {
  const wasRevised = feedback !== undefined;
  const wasAdopted = !wasRevised && flow.observe(`${key}/present`, () => isPresent(flow, job.output.file));
  if (wasAdopted) {
    flow.log(job.role, { verdict: `${job.output.file} is reused` });
    return { wasAdopted, wasRevised, wasRepeated: false };
  }
  const { file } = job.output;
  if (
    !wasRevised &&
    flow.observe(`${key}/unusable`, () => existsSync(locate(flow.feature, file)) && !isUsable(flow.feature, file))
  ) {
    const copies = `${JOURNAL_FOLDER}/replaced/`;
    yield* flow.tell(
      `${key}/replaced`,
      `${file} is not valid or not filled in, so it is written anew. A copy is in ${copies}.`,
    );
  }
  const material = { ...job.material, "Changes that a person asked for": feedback };
  const { wasRepeated } = yield* runStage(flow, { key, jobs: [{ ...job, material, access: "read" }] });
  flow.log(job.role, { verdict: `wrote ${job.output.file}` });
  return { wasAdopted, wasRevised, wasRepeated };
}
