import type { LineRange, Source } from "./source.js";

interface Insertion {
  text: string;
  /** Blocks of the same group follow each other without a blank line. */
  group?: string;
}

/** Collects changes to whole lines. Every line that no change names is printed as it was, with its own line end. */
export class Editor {
  /** Null removes the line. */
  private readonly replaced = new Map<number, string | null>();
  private readonly addedLines = new Map<number, string[]>();
  private readonly addedBlocks = new Map<number, Insertion[]>();

  constructor(
    readonly source: Source,
    /** Whether legacy tables get their missing columns even if no row needs them. */
    readonly widens = false,
    /** Whether what stands in a form that is only read gets its new rows in a second statement, and keeps the rest. */
    readonly supplements = false,
  ) {}

  replace({ first, last }: LineRange, text: string): void {
    this.remove({ first, last });
    this.replaced.set(last, text);
  }

  /** Like `replace`, but the lines that stay at the start and at the end are left alone. */
  replaceChanged({ first, last }: LineRange, text: string): void {
    const { lines } = this.source;
    const next = text.split("\n");
    let [from, to] = [0, next.length - 1];
    while (first < last && from < to && lines[first] === next[from]) [first, from] = [first + 1, from + 1];
    while (first < last && from < to && lines[last] === next[to]) [last, to] = [last - 1, to - 1];
    this.replace({ first, last }, next.slice(from, to + 1).join("\n"));
  }

  remove({ first, last }: LineRange): void {
    for (let line = first; line <= last; line += 1) this.replaced.set(line, null);
  }

  /** Takes the blank line above along, so that no double gap is left. */
  removeBlock({ first, last }: LineRange): void {
    const isSpaced = this.isBlank(first - 1) && (this.isBlank(last + 1) || last + 1 === this.source.lines.length);
    this.remove({ first: isSpaced ? first - 1 : first, last });
  }

  /** Straight under a line. -1 is the start of the file. */
  addLines(after: number, text: string): void {
    append(this.addedLines, after, text);
  }

  /** Under a line, set off by blank lines. */
  addBlock(after: number, text: string, group?: string): void {
    if (text !== "") append(this.addedBlocks, after, { text, group });
  }

  print(): string {
    const { bom, lines } = this.source;
    return bom + this.printRange({ first: -1, last: lines.length - 1 });
  }

  printRange({ first, last }: LineRange): string {
    const { lines, ends } = this.source;
    const usualEnd = ends[0] || "\n";
    const output: string[] = [];
    for (let line = first; line <= last; line += 1) {
      const end = ends[line] || usualEnd;
      const added = this.listAdded(line);
      const replacement = this.replaced.get(line);
      const text = replacement === undefined ? lines[line] : replacement?.replaceAll("\n", end);
      if (text !== undefined) output.push(text, added.length > 0 ? end : (ends[line] ?? ""));
      for (const piece of added) output.push(piece.replaceAll("\n", end), end);
    }
    return output.join("");
  }

  private listAdded(line: number): string[] {
    const added = [...(this.addedLines.get(line) ?? [])];
    const blocks = this.addedBlocks.get(line) ?? [];
    for (const [index, { text, group }] of blocks.entries()) {
      const isJoined = group !== undefined && group === blocks[index - 1]?.group;
      if (!isJoined && (line >= 0 || added.length > 0)) added.push("");
      added.push(text);
    }
    if (blocks.length > 0 && this.source.lines[line + 1]?.trim()) added.push("");
    return added;
  }

  private isBlank(line: number): boolean {
    return this.source.lines[line]?.trim() === "";
  }
}

function append<T>(lists: Map<number, T[]>, key: number, value: T): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [value]);
  else list.push(value);
}
