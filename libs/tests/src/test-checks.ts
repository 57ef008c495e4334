// What a test's source does that could make it fail.
import { digest } from "@gatewright/project";
import { dropConstantAssertions, hasAssertion, hasFailure, ONLY_RUNS } from "./assertions.js";
import { findLiveCode } from "./live-code.js";
import type { TestChecks } from "./records.js";
import { blankText, isIndented, readIndented, skipBrackets, skipStatement } from "./statements.js";

export const STRENGTH = { none: 0, calls: 1, guarded: 2, asserts: 3 };
const DEFINITION =
  /^[ \t]*(?:\w+ ){0,4}?(?:(?:function\*?|def|fun|func(?: \([^()\n]*\))?|void|Task) (?:self\.)?(\w+)|(?:const|let|var) (\w+)(?= = (?:async )?(?:function\b|\w+ =>|\([^()]{0,500}\)[^=;\n]{0,80}=>)))/gm;
const BODY = /=>\s*\{?|\)[^(){}=]{0,200}[{=](?!>)/;
const CALL = /(?<![\w$])[A-Za-z_$][\w$]*(?=(?:<[^()\n]{0,80}>)?\()|(?<=\.)\w+(?= \{)/g;
const RUBY_CALL = /\b[a-z_]\w*/g;
const HARMLESS =
  /\b(?:console\.\w+|t\.(?:Logf?|Parallel|Helper|diagnostic|plan|end)|(?:fmt|System\.out|Console|log\w*)\.\w+|print\w*|puts|done|if|for|while|switch|catch|func|function|async|await|return|next|do|end|begin|true|nil)\b/g;
const MAX_HELPERS = 50;

export interface ChecksReader {
  /** Of the test whose line begins at `start`, and whose name ends at `nameEnd`. */
  read(start: number, nameEnd: number, assertsElsewhere: (name: string) => boolean): TestChecks;
  /** The functions that the file defines, each with the same two offsets. */
  helpers: Map<string, [start: number, nameEnd: number][]>;
  asserts(helper: string): boolean;
}

export function createChecksReader(file: string, text: string): ChecksReader {
  const code = blankText(file, text);
  const places = new Map<string, [number, number][]>();
  for (const match of code.matchAll(DEFINITION)) {
    const name = match[1] ?? match[2] ?? "";
    places.set(name, [...(places.get(name) ?? []), [match.index, match.index + match[0].length]]);
  }
  const known = new Map<string, string>();
  const readHelper = (name: string): string => {
    const live =
      known.get(name) ??
      (places.get(name) ?? [])
        .map((place) => readBody(file, code, ...place).body ?? "")
        .map((body) => dropConstantAssertions(findLiveCode(file, body, 1).live))
        .join("\n");
    known.set(name, live);
    return live;
  };
  const addHelpers = (own: string): string => {
    const listNames = (part: string): string[] => part.match(/\w+/g)?.filter((name) => places.has(name)) ?? [];
    const names = new Set(listNames(own));
    for (const name of names)
      if (names.size < MAX_HELPERS) for (const inner of listNames(readHelper(name))) names.add(inner);
    // A helper of this file counts for what it does, whatever it is called.
    return omit([own, ...[...names].map(readHelper)].join("\n"), names);
  };

  return {
    helpers: places,
    asserts: (helper) => hasAssertion(addHelpers(helper)),
    read(start, nameEnd, assertsElsewhere) {
      const { body, end } = readBody(file, code, start, nameEnd);
      const parts = findLiveCode(file, body ?? code.slice(nameEnd, end));
      const live = addHelpers(dropConstantAssertions(parts.live));
      const guarded = addHelpers(dropConstantAssertions(parts.guarded));
      const calls = [...new Set(live.replaceAll(HARMLESS, " ").match(file.endsWith(".rb") ? RUBY_CALL : CALL))];
      const strength = rate(live.replaceAll(ONLY_RUNS, "run"), guarded, calls);
      const isWeak = strength < STRENGTH.asserts;
      const isExpecting = /\bexpected\w* ?=/.test(code.slice(start, nameEnd));
      const mayAssert =
        isWeak && (body === null || isExpecting || live.search(ONLY_RUNS) !== -1 || calls.some(assertsElsewhere));
      const isHollow = isWeak && hasAssertion(omit(body ?? "", places));
      return { strength, calls, mayAssert, isHollow, digest: digestWords(text.slice(nameEnd, end)) };
    },
  };
}

/** Brackets differ with what follows a test and what encloses it. */
export function digestWords(body: string): string {
  return digest((body.match(/[^\s(){};,"'`]+/g) ?? []).join(" "));
}

/** A call that is new may be of a helper that took the assertions, unless those are still there, and idle. */
export function isGutted(before: TestChecks | undefined, after: TestChecks | undefined): boolean {
  if (before === undefined || after === undefined || after.strength >= before.strength || after.mayAssert) return false;
  return after.isHollow || after.calls.every((name) => before.calls.includes(name));
}

function omit(code: string, names: { size: number; has(name: string): boolean }): string {
  return names.size === 0
    ? code
    : code.replaceAll(/\w+/g, (name) => (names.has(name) && !/^(assert|expect)$/.test(name) ? "" : name));
}

function rate(live: string, guarded: string, calls: string[]): number {
  // A test may return once it is content, and fail if it gets any further.
  if (hasAssertion(live) || hasFailure(guarded)) return STRENGTH.asserts;
  if (hasAssertion(guarded)) return STRENGTH.guarded;
  return calls.length > 0 ? STRENGTH.calls : STRENGTH.none;
}

/** Null for a test that is given its function by name. */
function readBody(file: string, code: string, start: number, nameEnd: number): { body: string | null; end: number } {
  const line = code.lastIndexOf("\n", nameEnd - 1) + 1;
  if (isIndented(file)) {
    const { block, end } = readIndented(code, line);
    const opening = block.indexOf(" {\n");
    if (opening === -1) return { body: block.slice(nameEnd - line - code.slice(line, nameEnd).search(/\S/)), end };
    const closing = skipBrackets(block, opening + 1);
    const body = block.slice(opening + 2, closing - 1);
    return { body: closing < block.length ? `begin {${body}}${block.slice(closing)}` : body, end };
  }
  const end = skipStatement(code, /\.[cm]?[jt]sx?$/.test(file) ? start : line);
  const rest = code.slice(nameEnd, end);
  const head = BODY.exec(rest);
  if (head === null) return { body: null, end };
  const opening = head.index + head[0].length;
  return { body: rest.slice(opening, head[0].endsWith("{") ? skipBrackets(rest, opening - 1) : undefined), end };
}
