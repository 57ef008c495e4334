import { createHash } from "node:crypto";

export interface Versions {
  /** What was generated last time. Null when that is not known, so any line may be a person's. */
  last: string | null;
  /** The file as it is. */
  current: string | null;
  next: string;
}

export interface Regenerated {
  /** To write to the file. */
  text: string;
  /** To keep, and to give as `last` next time. */
  generated: string;
  /** To write first, and to name to the user. Null when all of a person's text is still in the file. */
  copy: { file: string; text: string } | null;
}

const HEADING = /^#{1,2} /;
const LABEL = /^\*\*[^*]+:\*\*/;
const FENCE = /^(```|~~~)/;

/**
 * Replaces a generated Markdown file without losing what a person wrote in it. A section that they added stays, and so
 * does a `**Label:**` line that they reworded while our value stays the same. Any other edit is kept in a copy: code
 * reads the frontmatter and the tables, so those must be ours.
 */
export function keepEdits(file: string, { last, current, next }: Versions): Regenerated {
  const [ours, theirs, fresh] = [splitLines(last ?? next), splitLines(current ?? ""), splitLines(next)];
  const known = new Set(["", ...ours.map(simplify)]);
  const edits = new Set(theirs.map(simplify).filter((line) => !known.has(line)));
  if (current === null || edits.size === 0) return { text: next, generated: next, copy: null };

  const isEdit = (line: string): boolean => edits.has(simplify(line));
  const isGenerated = (line: string): boolean => last !== null && known.has(simplify(line));
  const reworded = fresh.map((line) => {
    const label = LABEL.exec(line)?.[0];
    if (label === undefined || !isGenerated(line)) return line;
    const [own, ...others] = theirs.filter((one) => one.startsWith(label));
    return own !== undefined && others.length === 0 && isEdit(own) ? own : line;
  });
  const headings = new Set(fresh.map(simplify));
  const added = splitSections(theirs).filter(
    ([heading = "", ...body]) =>
      isEdit(heading) && !headings.has(simplify(heading)) && body.every((line) => isEdit(line) || !simplify(line)),
  );
  const eol = next.includes("\r\n") ? "\r\n" : "\n";
  const blocks = [reworded, ...added].map((lines) => lines.join(eol));
  const merged = added.length === 0 ? blocks.join("") : blocks.map((block) => block.trimEnd() + eol).join(eol);
  const text = next.startsWith("\uFEFF") ? `\uFEFF${merged}` : merged;

  const kept = new Set(splitLines(text).map(simplify));
  const id = createHash("sha256").update(current).digest("hex").slice(0, 8);
  return {
    text,
    generated: fresh.filter((line) => !isEdit(line)).join("\n"),
    copy: [...edits].every((line) => kept.has(line)) ? null : { file: `${file}.${id}.bak`, text: current },
  };
}

function splitLines(text: string): string[] {
  return text.replace(/^\uFEFF/, "").split(/\r?\n/);
}

/** Spacing and a table's rule are nobody's text. */
function simplify(line: string): string {
  return /^[\s|:-]*$/.test(line)
    ? ""
    : line
        .replaceAll(/\s+/g, " ")
        .replaceAll(/ ?\| ?/g, "|")
        .trim();
}

/** Each with its heading. One that ends inside a code fence is left out, since it would break the file. */
function splitSections(lines: string[]): string[][] {
  const sections: string[][] = [];
  let isFenced = false;
  for (const line of lines) {
    if (FENCE.test(line.trim())) isFenced = !isFenced;
    if (!isFenced && HEADING.test(line)) sections.push([]);
    sections.at(-1)?.push(line);
  }
  return isFenced ? sections.slice(0, -1) : sections;
}
