import { type Design, GatewrightError } from "@gatewright/artifacts";
import { resolveDesign } from "@gatewright/artifacts/internal";
import { findColumnConflict, findFieldConflict } from "@gatewright/checks";
import { type ContractFile, EMPTY_DESIGN } from "./contract-files.js";
import { locateEntry } from "./locate-entry.js";
import { asColumn, asField, type Entry, mergeDesigns, type Pair } from "./merge-designs.js";

/** One design from several files. Two that contradict each other are refused, with both lines. */
export function joinContracts(files: ContractFile[]): Design {
  if (files.length === 1 && files[0] !== undefined) return files[0].design;
  const conflicts: string[] = [];
  let joined = EMPTY_DESIGN;
  for (const file of files) {
    const firsts = new Map(files.slice(0, files.indexOf(file)).map((it) => [it.file, it]));
    joined = mergeDesigns(joined, resolveDesign(file.design), (pair) => {
      const { present, added, name } = pair;
      const conflict = present && findConflict(pair);
      const earlier = firsts.get(String(present?.origin));
      if (conflict && earlier)
        conflicts.push(`${name}: ${locateEntry(earlier, pair)} and ${locateEntry(file, pair)} ${conflict}.`);
      return present === undefined ? { ...added, origin: file.file } : fillBlanks(present, added);
    });
    const join = (key: "apiNotes" | "dataNotes"): string =>
      [joined[key], file.design[key]].filter(Boolean).join("\n\n");
    joined = { ...joined, apiNotes: join("apiNotes"), dataNotes: join("dataNotes") };
  }
  if (conflicts.length === 0) return joined;
  throw new GatewrightError(
    "contradicting-contracts",
    `The contracts contradict each other.\n${conflicts.slice(0, 20).join("\n")}`,
    {
      hint: "Make them agree, or check one file at a time.",
    },
  );
}

/** In words that follow "A and B". Null when both can hold. */
export function findConflict({ kind, present, added }: Pair): string | null {
  if (present === undefined) return null;
  if ((present.change === "removed") !== (added.change === "removed")) return "disagree on whether it is removed";
  const what =
    kind === "column"
      ? findColumnConflict(asColumn(present), asColumn(added))
      : kind === "request" || kind === "field"
        ? findFieldConflict(asField(present), asField(added))
        : kind === "index" && present.unique !== added.unique
          ? "uniqueness"
          : kind === "enum" && String(present.values) !== String(added.values)
            ? "values"
            : null;
  return what && `disagree on its ${what}`;
}

function fillBlanks(present: Entry, added: Entry): Entry {
  const stated = Object.entries(present).filter(([, value]) => value !== "" && value !== null);
  const both = (key: string, glue: string): object =>
    present[key] && added[key] && present[key] !== added[key] ? { [key]: `${present[key]}${glue}${added[key]}` } : {};
  const unchanged = "unchanged" in present && { unchanged: Boolean(present.unchanged && added.unchanged) };
  return {
    ...added,
    ...Object.fromEntries(stated),
    ...both("constraints", ", "),
    ...both("notes", "\n\n"),
    ...unchanged,
  };
}
