import { relative } from "node:path";
import { listParts, locateContracts } from "@gatewright/lead/internal";
import { loadConfig } from "@gatewright/project";

/** The files of the project's own contracts that exist, from its root. */
export function listContractFiles(root: string): string[] {
  return listParts(locateContracts(loadConfig(root))).map((path) => relative(root, path));
}
