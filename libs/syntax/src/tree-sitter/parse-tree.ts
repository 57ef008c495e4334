import type { Node, Parser, TreeCursor } from "web-tree-sitter";
import { type Grammar, locateGrammar, locateRuntime } from "./grammars.js";
import { TreeNode } from "./tree-node.js";

export interface ParsedTree {
  root: TreeNode;
  /** The line of the first syntax error, or null when there is none. A tree with an error is the parser's guess. */
  errorLine: number | null;
}

/** Copying a tree costs more than parsing it. So with `defersBodies`, a function's body is copied when it is first read. */
export type TreeParser = (source: string, options?: { defersBodies: boolean }) => ParsedTree;

const FUNCTION = /^(function|method)_(declaration|definition)$/;

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<Grammar, Promise<TreeParser>>();

export async function parseTree(grammar: Grammar, source: string): Promise<ParsedTree> {
  const parse = await loadTreeParser(grammar);
  return parse(source);
}

/** Loads a grammar once. The parser is synchronous, so that a caller can parse files as it comes across them. */
export function loadTreeParser(grammar: Grammar): Promise<TreeParser> {
  const parser = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function createParser(grammar: Grammar): Promise<TreeParser> {
  runtime ??= startRuntime();
  const { Language, Parser } = await runtime;
  const parser = new Parser().setLanguage(await Language.load(locateGrammar(grammar)));
  return (source, options) => parseWith(parser, source, options?.defersBodies ?? false);
}

async function startRuntime(): Promise<typeof import("web-tree-sitter")> {
  const treeSitter = await import("web-tree-sitter");
  await treeSitter.Parser.init({ locateFile: locateRuntime });
  return treeSitter;
}

function parseWith(parser: Parser, source: string, defersBodies: boolean): ParsedTree {
  const tree = parser.parse(source);
  if (tree === null) throw new Error("tree-sitter returned no tree");
  try {
    let broken = tree.rootNode.hasError ? tree.rootNode : undefined;
    let errorLine: number | null = null;
    for (; broken !== undefined; broken = broken.children.find((child) => child.hasError)) {
      errorLine = broken.startPosition.row + 1;
    }
    return { root: copyTree(tree.rootNode, source, defersBodies), errorLine };
  } finally {
    // Otherwise the library frees it, once no body is left to copy.
    if (!defersBodies) tree.delete();
  }
}

// A loop, because generated code nests deeper than the call stack does.
function copyTree(top: Node, source: string, defersBodies: boolean): TreeNode {
  const cursor = top.walk();
  const root = copyNode(cursor, source);
  const open: { node: TreeNode; children: TreeNode[] }[] = [];
  let node = root;
  for (;;) {
    if (defersBodies && node.role === "body" && FUNCTION.test(open.at(-1)?.node.type ?? "")) {
      node.content = deferCopy(cursor.currentNode, source);
    }
    if (typeof node.content !== "function" && cursor.gotoFirstChild()) {
      open.push({ node, children: [] });
    } else {
      while (!cursor.gotoNextSibling()) {
        const finished = open.pop();
        if (finished === undefined) {
          cursor.delete();
          return root;
        }
        // A copy has no spare capacity, which a list grown by `push` has.
        finished.node.content = finished.children.slice();
        cursor.gotoParent();
      }
    }
    node = copyNode(cursor, source);
    open.at(-1)?.children.push(node);
  }
}

function deferCopy(body: Node, source: string): () => readonly TreeNode[] {
  return () => copyTree(body, source, false).children;
}

function copyNode(cursor: TreeCursor, source: string): TreeNode {
  const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex, startPosition } = cursor;
  return new TreeNode(source, nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex, startPosition.row + 1);
}
