import { createRequire } from "node:module";
import { extname } from "node:path";

const require = createRequire(import.meta.url);

const GRAMMARS = {
  bash: {
    extensions: [".sh", ".bash"],
    locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-bash.wasm"),
  },
  cpp: {
    extensions: [".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp"],
    locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm"),
  },
  csharp: {
    extensions: [".cs"],
    locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm"),
  },
  css: { extensions: [".css"], locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-css.wasm") },
  go: { extensions: [".go"], locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm") },
  java: { extensions: [".java"], locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm") },
  kotlin: {
    extensions: [".kt", ".kts"],
    locate: () => require.resolve("@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm"),
  },
  lua: {
    extensions: [".lua"],
    locate: () => require.resolve("@tree-sitter-grammars/tree-sitter-lua/tree-sitter-lua.wasm"),
  },
  php: { extensions: [".php"], locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm") },
  powershell: {
    extensions: [".ps1", ".psm1"],
    locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-powershell.wasm"),
  },
  python: {
    extensions: [".py", ".pyi"],
    locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm"),
  },
  ruby: { extensions: [".rb"], locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm") },
  rust: { extensions: [".rs"], locate: () => require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm") },
  scala: { extensions: [".scala"], locate: () => require.resolve("tree-sitter-scala/tree-sitter-scala.wasm") },
};

export type Grammar = keyof typeof GRAMMARS;

/** The grammar that reads a file, going by its extension. Null when there is none. */
export function findGrammar(path: string): Grammar | null {
  const extension = extname(path).toLowerCase();
  const grammars = Object.keys(GRAMMARS) as Grammar[];
  return grammars.find((grammar) => GRAMMARS[grammar].extensions.includes(extension)) ?? null;
}

export function locateGrammar(grammar: Grammar): string {
  return GRAMMARS[grammar].locate();
}

export function locateRuntime(): string {
  return require.resolve("web-tree-sitter/web-tree-sitter.wasm");
}
