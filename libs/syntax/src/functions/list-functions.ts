import { isScript, parseScript } from "../babel/parse-script.js";
import { findGrammar } from "../tree-sitter/grammars.js";
import { parseTree } from "../tree-sitter/parse-tree.js";
import type { DeclaredFunction } from "./declared-function.js";
import { listScriptFunctions } from "./script-functions.js";
import { listTreeFunctions } from "./tree-functions.js";

const GRAMMARS = ["python", "go", "java", "ruby", "php", "csharp", "rust"];

/** The functions and methods that a file implements. Null if its language is not read, or it does not parse. */
export async function listFunctions(path: string, source: string): Promise<DeclaredFunction[] | null> {
  if (isScript(path)) {
    const { tree } = await parseScript(path, source);
    return tree === null ? null : listScriptFunctions(tree);
  }
  const grammar = findGrammar(path);
  if (grammar === null || !GRAMMARS.includes(grammar)) return null;
  const { root, errorLine } = await parseTree(grammar, source);
  return errorLine === null ? listTreeFunctions(root) : null;
}
