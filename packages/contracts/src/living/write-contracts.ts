import { relative } from "node:path";
import { type Design, GatewrightError, parseArtifact, trustData, updateArtifact } from "@gatewright/artifacts";
import { editFile, identifyEndpoint, readText } from "@gatewright/artifacts/internal";
import { EMPTY_DESIGN, findContractKind, listParts, namePart } from "./contract-files.js";
import { mergeDesigns, type Resolve } from "./merge-designs.js";

/** Well under the limit of a file, so that its items can grow. Their data is longer than their Markdown. */
const PART_BYTES = 600_000;
const START = `# Contracts

What this project promises. \`gatewright lead check\` compares the code with it.

## API Contracts

## Data Model
`;
const ITEM_KEYS = ["endpoints", "interfaces", "tables", "enums"] as const;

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
): Part[] {
  const all = [...parts];
  const homes = new Map(all.flatMap((part, index) => listKeys(readData(part)).map((key) => [key, index])));
  const shares = all.map(createShare);
  let size = Buffer.byteLength(all.at(-1)?.text ?? "");
  for (const key of ITEM_KEYS) {
    for (const item of added[key]) {
      let home = homes.get(identify(key, item, item.renamedFrom)) ?? homes.get(identify(key, item));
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
  return all.map((part, index) => {
    const { text, file } = part;
    const change = (data: Design): Design => mergeDesigns(data, shares[index] ?? EMPTY_DESIGN, resolve);
    return { ...part, text: updateArtifact(text, findContractKind(text, file), change as never, { file }) };
  });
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

function readData({ text, file }: Part): Design {
  return trustData<Design>(parseArtifact(text, { kind: findContractKind(text, file), file }));
}

function listKeys(design: Design): string[] {
  return ITEM_KEYS.flatMap((key) => design[key].map((item) => identify(key, item)));
}

function identify(key: string, item: { name: string } | { method: string; path: string }, from?: string): string {
  if ("name" in item) return `${key} ${(from ?? item.name).toLowerCase()}`;
  const [path = item.path, method = item.method] = from?.split(" ").toReversed() ?? [];
  return identifyEndpoint({ method, path });
}
