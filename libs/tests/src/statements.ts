// Enough of the form that the tests' languages share to tell code from comments, and one statement from the next.

const QUOTED = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const TEMPLATE = String.raw`\x60(?:\\[\s\S]|[^\x60\\])*\x60`;
const PATTERN = String.raw`\/(?![*/>])(?<=[(,=:[!&|?~] ?\/)(?:\\.|\[[^\]\n]{0,200}\]|[^/\\[\n]){1,500}\/`;
const SLASH_COMMENT = String.raw`\/\/.*|\/\*[\s\S]*?(?:\*\/|$)`;
const NO_CODE: [files: RegExp, pattern: RegExp][] = [
  [/\.py$/, new RegExp(`(#.*)|${QUOTED}`, "g")],
  [/\.rb$/, new RegExp(String.raw`(#.*|\n=begin[\s\S]*?\n=end)|${QUOTED}|${PATTERN}`, "g")],
  [/\.php$/, new RegExp(`(#.*|${SLASH_COMMENT})|${QUOTED}`, "g")],
  [/./, new RegExp(`(${SLASH_COMMENT})|${QUOTED}|${TEMPLATE}|${PATTERN}`, "g")],
];
const GOES_ON = /\s*(?:[{.?:]|->|=>|&&|\|\||(?:else|elif|elsif|catch|except|rescue|finally|ensure|throws)\b)/y;
const IS_OPEN = /(?:[=,.&|?\\]|=>|\belse) *$/;

export function isIndented(file: string): boolean {
  return /\.(py|rb)$/.test(file);
}

/** Keeps every offset. A string that may have a value filled in keeps a `$`, which reads as a name. */
export function blankText(file: string, text: string): string {
  const pattern = NO_CODE.find(([files]) => files.test(file))?.[1] ?? "";
  return text.replaceAll(pattern, (found: string, comment: string | undefined) =>
    comment === undefined ? `${(/[{$]/.test(found) ? '"$' : '"').padEnd(found.length - 1)}"` : " ".repeat(found.length),
  );
}

/** The offset after the bracket that closes the one at `start`. */
export function skipBrackets(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    const letter = code[at];
    if (letter === "(" || letter === "[" || letter === "{") depth++;
    else if ((letter === ")" || letter === "]" || letter === "}") && --depth === 0) return at + 1;
  }
  return code.length;
}

export function skipStatement(code: string, start: number): number {
  const stops = /[()[\]{};\n]/g;
  stops.lastIndex = start;
  for (let stop = stops.exec(code); stop !== null; stop = stops.exec(code)) {
    const { 0: letter, index } = stop;
    if ("([{".includes(letter)) stops.lastIndex = skipBrackets(code, index);
    else if (letter !== "\n") return index;
    else {
      GOES_ON.lastIndex = index;
      const head = code.slice(start, index);
      const isCondition = /^if ?\(/.test(head) && skipBrackets(head, head.indexOf("(")) === head.trimEnd().length;
      if (!isCondition && !GOES_ON.test(code) && !IS_OPEN.test(head.slice(-80))) return index;
    }
  }
  return code.length;
}

export function splitStatements(code: string): string[] {
  const statements: string[] = [];
  const starts = /[^\s;)\]}]/g;
  for (let start = starts.exec(code); start !== null; start = starts.exec(code)) {
    starts.lastIndex = skipStatement(code, start.index);
    statements.push(code.slice(start.index, starts.lastIndex).trimEnd());
  }
  return statements;
}

/** The indented block that begins on the line at `start`, with braces in place of its indentation. */
export function readIndented(code: string, start: number): { block: string; end: number } {
  const lines = /^([ \t]*)\S/gm;
  const open: number[] = [];
  let [block, end] = ["", start];
  lines.lastIndex = start;
  for (let line = lines.exec(code); line !== null; line = lines.exec(code)) {
    const indent = line[1]?.length ?? 0;
    const isClause = /^\s*(rescue|ensure)\b/.test(code.slice(line.index, line.index + indent + 7));
    if (indent <= (open[0] ?? -1) && !(isClause && indent === open[0])) break;
    if (indent > (open.at(-1) ?? indent)) block += " {";
    for (; indent < (open.at(-1) ?? 0); open.pop()) block += "\n}";
    if (indent !== open.at(-1)) open.push(indent);
    end = skipLine(code, line.index);
    lines.lastIndex = end;
    block += `\n${code.slice(line.index, end).trim().replaceAll("\\\n", " ")}`;
  }
  return { block: `${block}${"\n}".repeat(Math.max(0, open.length - 1))}`.trim(), end };
}

function skipLine(code: string, start: number): number {
  const stops = /[([{]|(?<!\\)\n/g;
  stops.lastIndex = start;
  for (let stop = stops.exec(code); stop !== null; stop = stops.exec(code)) {
    if (stop[0] === "\n") return stop.index;
    stops.lastIndex = skipBrackets(code, stop.index);
  }
  return code.length;
}
