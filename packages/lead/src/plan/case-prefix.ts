// Every feature has an AC-1 and a C1, and all features share one test suite.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { listFeatureFolders } from "@gatewright/artifacts/node";
import { readCasePrefix, TITLE_RULE_MARK } from "@gatewright/contracts";
import { inspectTarget } from "@gatewright/project";
import { isTestFile } from "@gatewright/tests";
import type { Workspace } from "../load/workspace.js";

/** The feature's reference, once another feature has been planned. Contracts that name the cases already win. */
export function chooseCasePrefix({ root, folder }: Workspace, keptText: string, given?: string): string | null {
  if (given !== undefined && !/^[\p{L}\d][\p{L}\d_-]*$/u.test(given)) {
    throw new GatewrightError("invalid-prefix", `"${given}" cannot begin a case's name: give one word, such as loans.`);
  }
  if (keptText.replaceAll(/\s+/g, " ").includes(TITLE_RULE_MARK)) {
    const kept = readCasePrefix(keptText);
    if (given === undefined || given === kept) return kept;
    const hint = "Delete it to have it written again.";
    throw new GatewrightError("invalid-prefix", `${FILES.contracts} names the cases without "${given}".`, { hint });
  }
  if (given !== undefined) return given;
  const isShared = listFeatureFolders(root).some(
    ({ name, path }) =>
      name !== folder.name &&
      [FILES.plan, FILES.implementation, FILES.tracking].some((file) => existsSync(join(path, file))),
  );
  return isShared ? (/^(?!feature_)[^_]+/.exec(folder.name)?.[0] ?? folder.name.replace(/^feature_/, "")) : null;
}

/** A test file that cites one of these criteria before any work on them has begun. */
export function findEarlierCitation(root: string, files: Iterable<string>, ids: string[]): string | undefined {
  return [...files].filter(isTestFile).find((file) => {
    const path = join(root, file);
    const cited = inspectTarget(path)?.isFile() ? readFileSync(path, "utf8").match(/\bAC-\d+/g) : null;
    return cited?.some((id) => ids.includes(id));
  });
}
