import { relative } from "node:path";
import type { Design } from "@gatewright/artifacts";
import { readText } from "@gatewright/artifacts/internal";
import type { ProjectConfig } from "@gatewright/project";
import { type ContractFile, EMPTY_DESIGN, listParts, locateContracts, parseContracts } from "./contract-files.js";
import { joinContracts } from "./join-contracts.js";
import { type Entry, mapDesign, mergeDesigns } from "./merge-designs.js";

export function readLivingContracts(config: ProjectConfig): ContractFile[] {
  return listParts(locateContracts(config)).map((part) => parseContracts(readText(part), relative(config.root, part)));
}

/** Marks each unmarked item as new or modified, by whether the project's contracts have it. */
export function markAgainst<Own extends Partial<Design>>(
  design: Own,
  files: ContractFile[],
): { design: Own; notices: string[] } {
  const [first] = files;
  if (first === undefined) return { design, notices: [] };
  const whole = { ...EMPTY_DESIGN, ...design };
  const existing = new Set<Entry>();
  mergeDesigns(joinContracts(files), whole, ({ present, added }) => {
    if (present !== undefined) existing.add(added);
    return added;
  });
  const notices: string[] = [];
  const marked = mapDesign(whole, ({ name, added, owners }) => {
    if (owners.length > 0) return added;
    const exists = existing.has(added);
    if (added.change === undefined) return added.unchanged ? added : { ...added, change: exists ? "modified" : "new" };
    if (exists === (added.change === "new"))
      notices.push(
        `${name} is marked ${added.change}, but ${first.file} ${exists ? "has it already" : "does not have it"}.`,
      );
    return added;
  });
  return { design: { ...design, ...marked }, notices };
}
