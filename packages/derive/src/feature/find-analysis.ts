import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import type { Pipeline } from "../pipeline/pipeline.js";

const ANALYSIS_FILES = [FILES.impact, FILES.requirements, FILES.architecture, "ledger/"];

/** An Analysis line only points. If it points nowhere, the run goes on as if it were not there. */
export function findAnalysis(
  folder: string,
  root: string,
  ownFolder: string | undefined,
  notices: string[],
): Pipeline["analysis"] {
  const problem = findProblem(folder, root, ownFolder);
  if (problem !== undefined) {
    notices.push(`Ignored "Analysis: ${folder}": ${problem}.`);
    return null;
  }
  const paths = ANALYSIS_FILES.map((name) => `.kairos/${folder}/${name}`);
  return { folder, paths: paths.filter((path) => existsSync(join(root, path))) };
}

function findProblem(folder: string, root: string, ownFolder: string | undefined): string | undefined {
  if (!/^[\w.-]+$/.test(folder) || /^\.+$/.test(folder)) return "it must be the name of a folder under .kairos/";
  if (folder === ownFolder) return "that is this run's own folder";
  const exists = statSync(join(root, ".kairos", folder), { throwIfNoEntry: false })?.isDirectory();
  return exists ? undefined : "this machine has no such folder under .kairos/";
}
