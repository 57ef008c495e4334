import type { Grammar } from "../tree-sitter/grammars.js";
import type { TreeNode } from "../tree-sitter/tree-node.js";
import { describeDirective, type Fingerprint, isDirective } from "./directives.js";

/** Nodes in which white space is content. */
const VERBATIM =
  /string|heredoc|nowdoc|regex|subshell|^interpolation|^expansion|symbol|^text$|^char(acter)?_literal$|^preproc_arg$/;

/** A line break can end a statement in these where the grammar reads on. */
const KEEPS_LINES: Grammar[] = ["kotlin", "scala", "powershell"];

export function fingerprintTree(root: TreeNode, source: string, grammar: Grammar): Fingerprint {
  // Go compiles the comment above this import as C.
  const commentsAreCode = grammar === "go" && /^\s*(import\s+)?"C"/m.test(source);
  const isVerbatim = ({ type }: TreeNode): boolean =>
    VERBATIM.test(type) || (grammar === "css" && type === "binary_expression");
  const code: string[] = [];
  const directives: string[] = [];
  let tokens = 0;
  let lastLine = Number.POSITIVE_INFINITY;

  for (const node of root.walk((each) => !each.isComment && !isVerbatim(each))) {
    if (node.isComment) {
      // The grammar for CSS takes `//` for a comment, and a browser does not.
      if (commentsAreCode || node.type === "js_comment" || isDirective(node.text))
        directives.push(describeDirective(node.text, tokens));
    } else if (node !== root && (node.children.length === 0 || isVerbatim(node))) {
      if (isLayout(node)) continue;
      if (KEEPS_LINES.includes(grammar) && node.line > lastLine) code.push("\n");
      lastLine = node.line + node.text.split("\n").length - 1;
      code.push(`${node.type} ${node.text}`);
      tokens += 1;
    } else {
      // With the number of children, the order of the walk fixes the shape of the tree.
      const count = node.children.filter((child) => !child.isComment && !isLayout(child)).length;
      code.push(`${node.type} ${count} ${JSON.stringify(listHiddenText(node, source))}`);
    }
  }
  // `#define F(x)` and `#define F (x)` differ, and a backslash draws the next line into a comment.
  if (grammar === "cpp")
    code.push(...(source.match(/^\s*#\s*define\s+\w+\(?|\/\/.*\\\r?$/gm) ?? []).map((text) => text.trim()));
  // A shell takes a carriage return as part of a word, and the kernel as part of the interpreter's name.
  if (grammar === "bash" || source.startsWith("#!")) code.push(`${source.includes("\r")}`);
  return { code, directives };
}

function isLayout({ type }: TreeNode): boolean {
  return type === "line_continuation" || type === "\n";
}

/** What a grammar leaves between a node's children, such as the digits before a CSS unit. */
function listHiddenText({ start, end, children }: TreeNode, source: string): string[] {
  const gapStarts = [start, ...children.map((child) => child.end)];
  return gapStarts
    .map((from, index) => source.slice(from, children[index]?.start ?? end).trim())
    .filter((text) => text !== "" && text !== "\\");
}
