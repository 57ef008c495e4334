import { createDiagnostic, type Diagnostic } from "../diagnostic.js";
import type { DataPath } from "../equality.js";
import { type ArtifactData, KINDS, type KindName } from "../kinds/index.js";
import type { Block } from "../markdown/blocks.js";
import type { Editor } from "../markdown/editor.js";
import { readFrontmatter } from "../parts/frontmatter.js";
import type { Fields, Place } from "../parts/part.js";
import { hasPhase, readPhase } from "./detect-kind.js";
import { type Format, getFormat, getFrontmatterFormat } from "./format.js";
import { type LocatedProblem, listDiagnostics, openRoot, type Scan, scanText } from "./scan.js";

export interface Document {
  data: Fields;
  diagnostics: Diagnostic[];
  /** Where the value at a path was read, counted from 1. */
  locate(path: DataPath): { line: number; column: number };
  update(next: Fields, editor: Editor): void;
}

export function readDocument(scan: Scan, name: KindName): Document {
  const format = getFormat(name);
  const { kind } = format;
  const { source, report } = scan;
  const ofHost = scan.findings.length;
  const title = kind.isGuest ? undefined : findTitle(source.blocks, format);
  const root = openRoot(scan, Math.max(source.frontmatter?.last ?? -1, title?.last ?? -1));
  root.blocks = root.blocks.filter((block) => block !== title);
  const front = format.frontmatter === null ? null : readFrontmatter(format.frontmatter, scan.yaml, root);
  const body = format.body.read(root);
  const data: Fields = { ...front?.value, title: title?.text ?? "", ...body.value };

  const findPlace = (path: DataPath): Place => {
    let place: Place = front !== null && String(path[0]) in front.value ? front : body;
    for (const step of path) {
      const inner = place.child?.(step);
      if (inner === undefined) break;
      place = inner;
    }
    return place;
  };
  checkPhase(scan, name);
  if (!kind.isGuest) checkUnwrapped(scan);
  kind.inspect?.(source, report);
  kind.check?.(data, (problem, path) => {
    const { line, column } = findPlace(path);
    report(problem, line, column);
  });

  const isEmpty = !kind.mayBeEmpty && scan.text.trim() === "";
  const findings: LocatedProblem[] = isEmpty
    ? [{ problem: { rule: "empty-file", message: "The file is empty." }, line: 0, column: 0 }]
    : scan.findings;
  return {
    data,
    diagnostics: findings
      .filter(({ when }) => when?.(data) ?? true)
      .map(({ problem, line, column }, index) => {
        const severity = kind.isGuest && index < ofHost ? "warning" : problem.severity;
        return createDiagnostic({ ...problem, severity }, toPosition({ line, column }), source.file);
      })
      .sort((left, right) => left.line - right.line || left.column - right.column),
    locate: (path) => toPosition(findPlace(path)),
    update(next, editor) {
      const context = { depth: 1, hints: false, root: next };
      front?.update(next, editor, context);
      if (next.title !== data.title) replaceTitle(title, String(next.title), editor);
      body.update(next, editor, context);
    },
  };
}

/** For a caller that needs nothing of the body, which can be most of the work. Faults in the body are not reported. */
export function parseFrontmatter<K extends KindName>(
  text: string,
  name: K,
  file: string,
): { data: Partial<ArtifactData<K>>; diagnostics: Diagnostic[] } {
  const scan = scanText(text, file);
  const format = getFrontmatterFormat(name);
  const data = format === null ? {} : readFrontmatter(format, scan.yaml, openRoot(scan)).value;
  checkPhase(scan, name);
  const end = scan.source.frontmatter?.last ?? Number.POSITIVE_INFINITY;
  const findings = scan.findings.filter(({ line, when }) => line <= end && (when?.(data) ?? true));
  return { data: data as Partial<ArtifactData<K>>, diagnostics: listDiagnostics({ ...scan, findings }) };
}

/** The first heading, unless it starts a section or something other than a few words stands above it. */
function findTitle(blocks: Block[], { body }: Format): Block | undefined {
  const first = blocks.find(({ type }) => type !== "line" && type !== "comment");
  return first?.type === "heading" && first.depth === 1 && !body.claims?.(first.text) ? first : undefined;
}

function replaceTitle(old: Block | undefined, title: string, editor: Editor): void {
  if (old === undefined) editor.addBlock(editor.source.frontmatter?.last ?? -1, `# ${title}`);
  else if (title === "") editor.removeBlock(old);
  else editor.replace(old, `# ${title}`);
}

/** A model that prints a file often puts a fence around it. */
function checkUnwrapped({ source: { blocks, lines, frontmatter }, findings, report }: Scan): void {
  const [only, other] = blocks;
  if (frontmatter !== null || only?.type !== "code" || other !== undefined) return;
  if (
    !/^\s*(?:```|~~~)/.test(lines[only.first] ?? "") ||
    findings.some(({ problem }) => problem.rule === "unclosed-fence")
  )
    return;
  report(
    { rule: "invalid-entry", message: "The whole file is inside a code fence, so nothing in it is read." },
    only.first,
  );
}

function checkPhase(scan: Scan, name: KindName): void {
  const [usual] = KINDS[name].phases ?? [];
  const found = readPhase(scan);
  if (usual === undefined || scan.yaml.isBroken || hasPhase(name, found)) return;
  const { line, column } = scan.yaml.locate(["phase"]);
  const expected = String(usual);
  if (found === "")
    scan.report(
      { rule: "missing-value", message: `The frontmatter has no phase, expected ${expected}.`, expected },
      line,
    );
  else
    scan.report(
      { rule: "wrong-kind", message: `phase is "${found}", expected ${expected} in this file.`, found, expected },
      line,
      column,
    );
}

function toPosition({ line, column = 0 }: Place): { line: number; column: number } {
  return { line: Math.max(line, 0) + 1, column: column + 1 };
}
