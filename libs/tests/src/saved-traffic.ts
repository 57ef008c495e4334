// For a host that runs the tests and the checks as two steps, between which it may be killed.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomically } from "@gatewright/project";
import { readTraffic, type Traffic } from "@gatewright/traffic";
import type { TestRun } from "./run-tests.js";

const FILE = "traffic.json";

/** Replaces the last run's recording, which is no evidence for the code as it is now. */
export function saveTraffic(journalFolder: string, run: TestRun | null): void {
  const exchanges = run?.traffic?.exchanges ?? [];
  if (exchanges.length === 0) rmSync(join(journalFolder, FILE), { force: true });
  else writeFileAtomically(join(journalFolder, FILE), JSON.stringify({ kind: "traffic", version: 1, exchanges }));
}

export async function loadTraffic(journalFolder: string): Promise<Traffic | undefined> {
  return existsSync(join(journalFolder, FILE)) ? readTraffic(join(journalFolder, FILE)) : undefined;
}
