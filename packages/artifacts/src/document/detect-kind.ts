import { KIND_NAMES, KINDS, type KindName } from "../kinds/index.js";
import type { Signs } from "../kinds/kind.js";
import { flattenBlocks } from "../markdown/blocks.js";
import { foldName } from "../markdown/names.js";
import type { Scan } from "./scan.js";

/** By the path, then by the frontmatter's `phase`, then by the headings and lines. */
export function findKind(scan: Scan): KindName | null {
  const found = findKindOfPath(scan.source.file) ?? findKindOfPhase(scan);
  if (found !== undefined) return found;
  const signs = readSigns(scan);
  return KIND_NAMES.find((name) => KINDS[name].recognises?.(signs)) ?? null;
}

export function findKindOfPath(file: string): KindName | undefined {
  const path = file.replaceAll("\\", "/");
  return KIND_NAMES.find((name) => KINDS[name].path?.test(path));
}

/** `_tracking.md` and its like quote the ledger's tables and the issue, and would be taken for them. */
export function isForPeople(fileName: string): boolean {
  return /^(?:_|00d-interview|07-retrospective)/i.test(fileName);
}

export function readPhase({ yaml }: Scan): string {
  const [, phase] = Object.entries(yaml.values).find(([name]) => foldName(name) === "phase") ?? [];
  return String(phase ?? "");
}

export function hasPhase(name: KindName, phase: string): boolean {
  return KINDS[name].phases?.some((each) => foldName(String(each)) === foldName(phase)) ?? false;
}

function findKindOfPhase(scan: Scan): KindName | undefined {
  const phase = readPhase(scan);
  // Many unrelated documents have a numbered phase.
  if (/^\d*$/.test(phase) && !("agent" in scan.yaml.values)) return undefined;
  return KIND_NAMES.find((name) => hasPhase(name, phase));
}

function readSigns({ source, yaml }: Scan): Signs {
  const blocks = flattenBlocks(source.blocks);
  const headings = blocks.filter(({ type }) => type === "heading").map(({ text }) => foldName(text));
  const lines = blocks.flatMap(({ type, text, first }) =>
    type === "line" ? text : type === "table" ? (source.lines[first] ?? "") : [],
  );
  const fenced = blocks.flatMap(({ type, first, last }) =>
    type === "code" ? source.lines.slice(first, last + 1) : [],
  );
  return { keys: Object.keys(yaml.values).map(foldName), title: headings[0] ?? "", headings, lines, fenced };
}
