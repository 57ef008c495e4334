// Which statements of a test are reached, and are heard when they fail.
import { hasAssertion } from "./assertions.js";
import { skipBrackets, splitStatements } from "./statements.js";

const MAX_DEPTH = 8;
const NEVER =
  /^(?:if|while)[ (]+(?:false|0|nil)[ )]*(?:[{:\n]|&&|and\b|(?<=\) ?)\w)(?![\s\S]*\b(?:else|elif|elsif)\b)|\bif false$/i;
const LEAVES = /^(?:if[ (]+true[ ):{\s]+)?(?:return\b(?!.* (?:if|unless) )|next$)/i;
const MAY_LEAVE =
  /^(?:if|unless)\b(?![\s\S]*\belse\b)[\s\S]*\breturn(?: (?:done\(\)|None|true|undefined))?[\s;}]*$|^(?:return|next) (?:if|unless) /;
const MUFFLED =
  /^with (?:contextlib\.)?suppress\(.*\b(?:AssertionError|(?:Base)?Exception)\b|^runCatching\s*\{[\s\S]*\}$|\.catch\(\(?\w*\)? ?=> ?(?:\{\s*\}|null|undefined)\)$/;
/** The handlers that a failed assertion ends in. */
const CATCHES: [files: RegExp, handler: RegExp][] = [
  [/\.py$/, /\bexcept(?: *:|.*\b(?:AssertionError|(?:Base)?Exception)\b)/],
  [/\.rb$/, /\brescue\b.*\b(?:Exception|Assertion|ExpectationNotMetError)\b/],
  [/\.(java|kt)$/, /\bcatch\s*\([^)]*\b(?:Throwable|Error|Assertion\w+)\b/],
  [/\.(cs|php)$/, /\bcatch\s*(?:\{|\([^)]*\b(?:Throwable|Exception|(?:Assert|Expectation|Xunit)\w+)\b)/],
  [/./, /\bcatch\b/],
];

/** `guarded` is what follows a return under a condition. */
export function findLiveCode(file: string, body: string, depth = 0): Record<"live" | "guarded", string> {
  const parts = { live: "", guarded: "" };
  let part: keyof typeof parts = "live";
  for (const statement of splitStatements(body)) {
    if (NEVER.test(statement) || isSwallowed(file, statement)) continue;
    parts[part] += `${depth < MAX_DEPTH ? pruneBlocks(file, statement, depth + 1) : statement}\n`;
    // In a switch, the next case is reached all the same.
    if (LEAVES.test(statement) && !/^[ \t]*case\b/m.test(body)) break;
    if (depth === 0 && MAY_LEAVE.test(statement)) part = "guarded";
  }
  return parts;
}

function pruneBlocks(file: string, statement: string, depth: number): string {
  let [pruned, from] = ["", 0];
  for (let at = statement.indexOf("{"); at !== -1; at = statement.indexOf("{", from)) {
    const end = skipBrackets(statement, at);
    pruned += `${statement.slice(from, at)}{${findLiveCode(file, statement.slice(at + 1, end), depth).live}}`;
    from = end;
  }
  return pruned + statement.slice(from);
}

function isSwallowed(file: string, statement: string): boolean {
  if (!/^(?:try|begin)\b/.test(statement)) return MUFFLED.test(statement);
  const opening = /^try\s*\(/.test(statement) ? skipBrackets(statement, statement.indexOf("(")) : 0;
  const handlers = statement.slice(skipBrackets(statement, statement.indexOf("{", opening)));
  return CATCHES.find(([files]) => files.test(file))?.[1].test(handlers) === true && !hasAssertion(handlers);
}
