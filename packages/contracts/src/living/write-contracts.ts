import { relative } from "node:path";
import { type Design, GatewrightError } from "@gatewright/artifacts";
import { editFile, readText } from "@gatewright/artifacts/internal";
import { EMPTY_DESIGN, listParts, namePart } from "./contract-files.js";
import { ITEM_KEYS, identifyItem, mergeDesigns, type Resolve } from "./merge-designs.js";
import { readDesign, spliceDesign, type Unwritten } from "./splice-design.js";

/** Well under the limit of a file, so that its items can grow. Their data is longer than their Markdown. */
const PART_BYTES = 600_000;
const START = `# Contracts

What this project promises. \`gatewright lead check\` compares the code with it.

## API Contracts

## Data Model
`;

export interface Part {
  path: string;
  /** From the project root. */
  file: string;
  /** Null for one that is still to be made. */
  before: string | null;
  text: string;
}

export function readParts(path: string, root: string): Part[] {
  return listParts(path).map((each) => {
    const text = readText(each);
    return { path: each, file: relative(root, each), before: text, text };
  });
}

/** Splices `added` into the part that has each item, or else into the last one. No other byte changes. */
export function mergeIntoParts(
  parts: Part[],
  where: { path: string; root: string },
  added: Design,
  resolve: Resolve,
): { merged: Part[]; unwritten: Unwritten[] } {
  const all = [...parts];
  const designs = parts.map(readDesign);
  const homes = new Map(
    designs.flatMap((design, index) =>
      ITEM_KEYS.flatMap((key) => design[key].map((item) => [identifyItem(item), index] as const)),
    ),
  );
  const shares = all.map(createShare);
  let size = Buffer.byteLength(all.at(-1)?.text ?? "");
  for (const key of ITEM_KEYS) {
    for (const item of added[key]) {
      let home = homes.get(identifyItem(item, item.renamedFrom)) ?? homes.get(identifyItem(item));
      if (home === undefined && (all.length === 0 || size > PART_BYTES)) {
        const path = namePart(where.path, all.length + 1);
        all.push({ path, file: relative(where.root, path), before: null, text: START });
        shares.push(createShare());
        size = 0;
      }
      if (home === undefined) size += Buffer.byteLength(JSON.stringify(item));
      home ??= all.length - 1;
      shares[home]?.[key].push(item as never);
    }
  }
  const spliced = all.map((part, index) => {
    const before = designs[index] ?? readDesign(part);
    return { ...part, ...spliceDesign(part, before, mergeDesigns(before, shares[index] ?? EMPTY_DESIGN, resolve)) };
  });
  return { merged: spliced, unwritten: spliced.flatMap(({ unwritten }) => unwritten) };
}

/** Returns the files that change. The first part goes last: it records what has been published. */
export async function saveParts(parts: Part[], dryRun: boolean): Promise<string[]> {
  const changed = parts.filter(({ before, text }) => text !== before);
  for (const isTrial of dryRun ? [true] : [true, false]) {
    for (const { path, file, before, text } of changed.toReversed()) {
      const replace = (current: string | null): string => {
        if (current === before) return text;
        throw new GatewrightError("edit-conflict", `${file} was edited meanwhile.`, { hint: "Run this again." });
      };
      await editFile(path, replace, { dryRun: isTrial });
    }
  }
  return changed.map(({ file }) => file);
}

function createShare(): Design {
  return { ...EMPTY_DESIGN, endpoints: [], interfaces: [], tables: [], enums: [] };
}
