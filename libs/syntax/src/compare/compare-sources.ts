import { isScript, parseScript } from "../babel/parse-script.js";
import { findGrammar } from "../tree-sitter/grammars.js";
import { parseTree } from "../tree-sitter/parse-tree.js";
import type { Fingerprint } from "./directives.js";
import { fingerprintScript } from "./fingerprint-script.js";
import { fingerprintTree } from "./fingerprint-tree.js";

/** `same`: at most plain comments and layout differ. `directives`: a comment that a tool obeys differs, or has moved. */
export type Difference = "same" | "code" | "directives" | "unparsable";

/** Null when it cannot be read with certainty. `inner` reads a block in another language. */
type Format = (source: string, inner: typeof fingerprint) => Promise<Fingerprint | null>;

/** What neither Babel nor a tree-sitter grammar reads. */
const FORMATS: [RegExp, Format][] = [
  [/\.ya?ml$/i, async (source) => (await import("./fingerprint-yaml.js")).fingerprintYaml(source)],
  [/\.toml$/i, async (source) => (await import("./fingerprint-toml.js")).fingerprintToml(source)],
  [/\.sql$/i, async (source) => (await import("./fingerprint-sql.js")).fingerprintSql(source)],
  [/\.html?$/i, async (source, inner) => (await import("./fingerprint-markup.js")).fingerprintHtml(source, inner)],
  [/\.vue$/i, async (source, inner) => (await import("./fingerprint-markup.js")).fingerprintVue(source, inner)],
];

export function canCompare(path: string): boolean {
  return findFormat(path) !== undefined || isScript(path) || findGrammar(path) !== null;
}

/** Compares two versions of a file by their syntax trees. The path only chooses the language. */
export async function compareSources(path: string, before: string, after: string): Promise<Difference> {
  const first = await fingerprint(path, before);
  const second = await fingerprint(path, after);
  if (first === null || second === null) return "unparsable";
  if (!isSameList(first.code, second.code)) return "code";
  return isSameList(first.directives, second.directives) ? "same" : "directives";
}

async function fingerprint(path: string, source: string): Promise<Fingerprint | null> {
  const format = findFormat(path);
  if (format !== undefined) return format(source, fingerprint);
  if (isScript(path)) {
    const { tree } = await parseScript(path, source);
    return tree && fingerprintScript(tree, source);
  }
  const grammar = findGrammar(path);
  if (grammar === null) return null;
  const { root, errorLine } = await parseTree(grammar, source);
  return errorLine === null ? fingerprintTree(root, source, grammar) : null;
}

function findFormat(path: string): Format | undefined {
  return FORMATS.find(([pattern]) => pattern.test(path))?.[1];
}

function isSameList(first: string[], second: string[]): boolean {
  return first.length === second.length && first.every((item, index) => item === second[index]);
}
