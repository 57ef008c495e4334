import type { DrawnResponse } from "@gatewright/checks";
import { listSome } from "@gatewright/project";
import type { TestRun } from "@gatewright/tests";
import { listBatches, listSenders, nameSender, type Sender } from "@gatewright/tests";
import type { Alteration } from "@gatewright/traffic/internal";
import { NOWHERE, type Observation } from "../../model/observation.js";
import { aboutCase } from "../cases.js";
import type { RunTrial } from "./trial-ground.js";

export interface Target extends Pick<DrawnResponse, "name"> {
  alteration: Alteration;
  senders: Sender[];
}

/** Hands the tests a wrong status and body for each response. One of those that drew it must fail. */
export async function alterResponses(targets: Target[], control: TestRun, runTrial: RunTrial): Promise<Observation[]> {
  // Without a report, only the exit code tells of a failure, and it cannot say whose.
  const batches = control.results === null ? targets.map((target) => [target]) : listBatches(targets);
  const observations: Observation[] = [];
  for (const [index, batch] of batches.entries()) {
    const run = await runTrial({
      purpose: `altering ${listSome(batch.map(({ name }) => name))} (${index + 1} of ${batches.length})`,
      files: batch.flatMap(({ senders }) => senders.map(({ testFile }) => testFile)),
      recording: { alterations: batch.map(({ alteration }) => alteration), stubFiles: control.traffic?.stubFiles },
    });
    const isAlone = batch.length === 1 && control.exitCode === 0;
    observations.push(...batch.map(({ name }, id) => judge(name, listAltered(run, id), run, isAlone)));
  }
  return observations;
}

function listAltered(run: TestRun, id: number): Sender[] {
  const altered = [...(run.traffic?.altered ?? [])].filter(([, index]) => index === id);
  return listSenders(
    altered.map(([exchange]) => exchange),
    run,
  );
}

function judge(name: string, senders: Sender[], run: TestRun, isAlone: boolean): Observation {
  const point = aboutCase(name);
  const leave = (reason: string): Observation => ({
    outcome: "unchecked",
    ...point,
    reason: `a test drew it, but ${reason}`,
  });
  if (run.exitCode === null) return leave(`with the response altered, ${run.faults[0]?.text}`);
  if (senders.length === 0) return leave("it could not be altered in the copy");
  const failing = senders.find(({ outcome }) => outcome === "failed" || (outcome === null && isAlone));
  if (failing !== undefined)
    return { outcome: "passed", ...point, evidence: `drawn by ${nameSender(failing)}, which fails when it is altered` };
  if (senders.some(({ outcome }) => outcome === null))
    return leave("the report does not show whether that test fails when it is altered");
  return {
    outcome: "mismatch",
    ...point,
    rule: "response-not-asserted",
    args: { name },
    expected: "a test that fails when this response is wrong",
    found: `${listSome(senders.map(nameSender))} passed with another status and body`,
    ...NOWHERE,
    file: senders[0]?.testFile ?? null,
  };
}
