import { existsSync } from "node:fs";
import { dirname, posix, resolve } from "node:path";
import { parseXml, ReportError, type XmlElement } from "./xml.js";

export interface LineCount {
  covered: number;
  total: number;
}

export interface Coverage extends LineCount {
  /** For each source file, whether each line was hit, or only its totals. */
  records: { file: string; lines: Map<string, boolean> | LineCount }[];
}

/** Reads lcov or Cobertura. `locate` gives one name to a file that several reports spell differently. */
export async function readCoverage(text: string, locate = (file: string): string => file): Promise<Coverage> {
  const coverage = text.trimStart().startsWith("<") ? await readCobertura(text, locate) : readLcov(text, locate);
  if (coverage.total === 0) throw new ReportError("measures no line");
  return coverage;
}

/** A line counts once, and is covered if any report saw it run. */
export function mergeCoverage(reports: Coverage[]): LineCount {
  const [first, ...others] = reports;
  return first !== undefined && others.length === 0 ? first : countLines(reports.flatMap(({ records }) => records));
}

/** Rounded down to a tenth, so that 79.99 never meets a target of 80. */
export function toPercent({ covered, total }: LineCount): number {
  return Math.floor((covered * 1000) / total) / 10;
}

/** Each package's report counts from that package, so two `src/index.js` may be two files. */
export function locateSource(root: string, report: string, file: string): string {
  for (let folder = dirname(resolve(root, report)); folder.length > root.length; folder = dirname(folder)) {
    if (existsSync(resolve(folder, file))) return resolve(folder, file);
  }
  return resolve(root, file);
}

function readLcov(text: string, locate: (file: string) => string): Coverage {
  if (!/^SF:/m.test(text)) throw new ReportError("is neither lcov nor Cobertura");
  if (!text.trimEnd().endsWith("end_of_record")) throw new ReportError("is cut off");
  const records = text.split("end_of_record").map((record) => {
    const lines = new Map<string, boolean>();
    for (const [, line = "", hits] of record.matchAll(/^DA:(\d+),(\d+)/gm)) markLine(lines, line, Number(hits) > 0);
    const read = (key: string): string => new RegExp(`^${key}:(.*)`, "m").exec(record)?.[1] ?? "";
    const totals = { covered: Number(read("LH")) || 0, total: Number(read("LF")) || 0 };
    return { file: locate(read("SF")), lines: lines.size > 0 ? lines : totals };
  });
  return { ...countLines(records), records };
}

async function readCobertura(text: string, locate: (file: string) => string): Promise<Coverage> {
  const root = (await parseXml(text)).find(({ name }) => name === "coverage");
  const rate = Number(root?.attributes["line-rate"]);
  if (root === undefined || Number.isNaN(rate)) throw new ReportError("is neither lcov nor Cobertura");
  const sources = findElements(root, "source").map((source) => source.text.trim());
  const records = findElements(root, "class").map((element) => {
    const { filename = "" } = element.attributes;
    const lines = new Map<string, boolean>();
    for (const { attributes } of findElements(element, "line")) {
      markLine(lines, attributes.number ?? "", Number(attributes.hits) > 0);
    }
    const paths = sources.map((source) => locate(posix.join(source, filename)));
    return { file: paths.find((path) => existsSync(path)) ?? locate(filename), lines };
  });

  const stated = { covered: Number(root.attributes["lines-covered"]), total: Number(root.attributes["lines-valid"]) };
  const hasTotals = Number.isInteger(stated.covered) && Number.isInteger(stated.total);
  const counted = countLines(records);
  if (counted.total > 0) return { ...(hasTotals ? stated : counted), records };
  const totals = hasTotals ? stated : { covered: Math.round(rate * 10_000), total: 10_000 };
  return { ...totals, records: [{ file: text, lines: totals }] };
}

function findElements(element: XmlElement, name: string): XmlElement[] {
  return element.name === name ? [element] : element.children.flatMap((child) => findElements(child, name));
}

/** Of a file that has only totals, the best report is all that is certain. */
function countLines(records: Coverage["records"]): LineCount {
  const hits = new Map<string, Map<string, boolean>>();
  const counts = new Map<string, LineCount>();
  for (const { file, lines } of records) {
    if (lines instanceof Map) {
      const known = hits.get(file) ?? new Map<string, boolean>();
      for (const [line, isHit] of lines) markLine(known, line, isHit);
      hits.set(file, known);
    } else if (lines.covered >= (counts.get(file)?.covered ?? 0)) counts.set(file, lines);
  }
  for (const [file, lines] of hits)
    counts.set(file, { covered: [...lines.values()].filter(Boolean).length, total: lines.size });
  const sum = (key: keyof LineCount): number => [...counts.values()].reduce((total, count) => total + count[key], 0);
  return { covered: sum("covered"), total: sum("total") };
}

function markLine(lines: Map<string, boolean>, line: string, isHit: boolean): void {
  lines.set(line, isHit || lines.get(line) === true);
}
