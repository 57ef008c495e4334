import { existsSync } from "node:fs";
import { join } from "node:path";
import { displayPath, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { listOpenQuestions } from "@gatewright/ledger/internal";
import type { FeatureRun } from "@gatewright/orchestrator/internal";
import { quote } from "shlex";
import { loadFeatureFiles } from "./load-feature-files.js";
import { placeByHand } from "./place-by-hand.js";
import { placeKairosRun, placeOwnRun } from "./place-run.js";
import { at, type FeatureStanding, type Position } from "./standing.js";

export async function readFeatureStanding(folder: FeatureFolder): Promise<FeatureStanding> {
  const standing: Omit<FeatureStanding, keyof Position> = {
    name: folder.name,
    driver: "hand",
    check: null,
    codeChanged: false,
    openQuestions: [],
  };
  const invalid = (faults: string[]): Position =>
    at("invalid", "A file cannot be read.", `artifacts validate ${quote(displayPath(folder.path))}`, faults);
  try {
    const files = loadFeatureFiles(folder);
    const questions = listOpenQuestions(files.data["open-questions"]?.rows ?? []);
    standing.openQuestions = questions.map(({ id, text }) => ({ id, text }));

    // A run has its own way with a faulty file: an agent may be writing it, or be asked to mend it.
    const run = await inspectOwnRun(folder);
    if (run !== null)
      return { ...standing, driver: "gatewright", ...describeCheck(run), ...placeOwnRun(folder.name, run) };
    if (files.data.verify !== undefined) Object.assign(standing, await inspectLead(folder));
    const kairos = placeKairosRun(files);
    if (kairos !== undefined) standing.driver = "kairos";
    if (files.faults.length > 0 && kairos?.state !== "complete") return { ...standing, ...invalid(files.faults) };
    return { ...standing, ...(kairos ?? placeByHand(files, standing.codeChanged)) };
  } catch (error) {
    return { ...standing, ...invalid([(error as Error).message]) };
  }
}

function inspectOwnRun(folder: FeatureFolder): Promise<FeatureRun | null> {
  return inspect(folder, async () =>
    (await import("@gatewright/orchestrator/internal")).inspectFeatureRun(folder.path),
  );
}

type Checked = Pick<FeatureStanding, "check" | "codeChanged">;

function describeCheck({ verification, hasChanged }: FeatureRun): Checked {
  const design = verification?.design;
  const check = design && {
    proven: design.proven,
    mismatches: design.mismatches.length,
    unchecked: design.unchecked.length,
  };
  return { check: check ?? null, codeChanged: hasChanged };
}

function inspectLead(folder: FeatureFolder): Promise<Checked | null> {
  return inspect(folder, async () => (await import("@gatewright/lead/internal")).inspectLastStep(folder));
}

/** Null for a feature without a journal. */
async function inspect<Value>({ root, path }: FeatureFolder, read: () => Promise<Value>): Promise<Value | null> {
  if (!existsSync(join(path, JOURNAL_FOLDER))) return null;
  return (await import("@gatewright/agents")).inspectProject(root, read);
}
