import { createDiagnostic, type Diagnostic, type Problem } from "../diagnostic.js";
import { readSource, type Source } from "../markdown/source.js";
import { readYaml, type Yaml } from "../parts/frontmatter.js";
import type { Condition, Region } from "../parts/part.js";

export interface LocatedProblem {
  problem: Problem;
  line: number;
  column: number;
  when?: Condition;
}

/** A text cut into blocks: all that can be done before its kind is known. */
export interface Scan {
  text: string;
  source: Source;
  yaml: Yaml;
  findings: LocatedProblem[];
  report: Region["report"];
}

export function scanText(text: string, file: string): Scan {
  const findings: LocatedProblem[] = [];
  const report: Region["report"] = (problem, line, column = 0, when) => findings.push({ problem, line, column, when });
  const source = readSource(text, file, report);
  return { text, source, yaml: readYaml(source, report), findings, report };
}

export function openRoot({ source, report }: Scan, head: number = source.frontmatter?.last ?? -1): Region {
  const end = Math.max(head, source.blocks.at(-1)?.last ?? -1);
  return { source, report, blocks: source.blocks, head, end, depth: 1, taken: new Set(), labels: [] };
}

export function listDiagnostics({ findings, source }: Scan): Diagnostic[] {
  return findings.map(({ problem, line, column: offset }) =>
    createDiagnostic(problem, { line: line + 1, column: offset + 1 }, source.file),
  );
}
