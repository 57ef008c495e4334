import type { FileChange, Layer, Ownership } from "@gatewright/project";
import { NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

export interface OwnershipInput {
  /** The files that each layer's report lists. */
  claims: { layer: Layer; path: string }[];
  /** Since the pass began. Null when no snapshot was taken then. */
  changes: FileChange[] | null;
  ownership: Ownership;
  layersInScope: Layer[];
}

/** For code that layers wrote: what each says that it wrote, and what really changed, against who owns it. */
export function observeOwnership({ claims, changes, ownership, layersInScope }: OwnershipInput): Observation[] {
  const changed = changes === null ? null : new Set(changes.map(({ path }) => path));
  const trespasses = claims
    .filter(({ layer, path }) => ownership.ownerOf(path) !== layer)
    .map(({ layer, path }): Observation => {
      const found = `it lists a file that ${ownership.ownerOf(path) ?? "no layer"} owns`;
      const point = {
        layer,
        field: nameOwnership(path),
        source: SOURCES.ownership,
        rule: "foreign-file",
        args: { layer, path },
      };
      return { outcome: "mismatch", ...point, expected: "edits to its own files only", found, file: path, line: null };
    });
  const subject = { layer: null, field: "file ownership", source: SOURCES.ownership };
  if (changed === null) {
    return [...trespasses, { outcome: "unchecked", ...subject, reason: "no snapshot shows what this pass changed" }];
  }

  const strays = [...changed].flatMap((path): Observation[] => {
    const owner = ownership.ownerOf(path);
    if (owner !== null && layersInScope.includes(owner)) return [];
    const writer = claims.find((claim) => claim.path === path)?.layer;
    return [
      {
        outcome: "concern",
        ...NOWHERE,
        layer: null,
        field: nameOwnership(path),
        rule: "unowned-change",
        args: { path, owner },
        file: path,
        expected: "changes only to files that a layer in scope owns",
        found:
          owner === null
            ? "a change to a file that no layer owns"
            : `a change to a file of ${owner}, which is out of scope`,
        why: "Undo the change, or accept it to record an exception.",
        ...(writer === undefined ? {} : { exceptionFor: writer }),
      },
    ];
  });
  const problems = [...trespasses, ...strays];
  return problems.length > 0
    ? problems
    : [{ outcome: "passed", ...subject, evidence: `${changed.size} changed files` }];
}

function nameOwnership(path: string): string {
  return `ownership of ${path}`;
}
