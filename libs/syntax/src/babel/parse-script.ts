import { extname } from "node:path";
import type { ParserPlugin } from "@babel/parser";
import type { File } from "@babel/types";

export type ParsedScript = { tree: File; error: null } | { tree: null; error: { line: number; message: string } };

/** The path only chooses the dialect. */
export type ScriptParser = (path: string, source: string) => ParsedScript;

// `<T>x` is a cast in a .ts file and a tag everywhere else.
const DIALECTS: Record<string, ParserPlugin[]> = {
  ".js": ["jsx"],
  ".mjs": ["jsx"],
  ".cjs": ["jsx"],
  ".jsx": ["jsx"],
  ".ts": ["typescript"],
  ".mts": ["typescript"],
  ".cts": ["typescript"],
  ".tsx": ["typescript", "jsx"],
};

/** True for JavaScript and TypeScript files, with or without JSX. */
export function isScript(path: string): boolean {
  return path.slice(path.lastIndexOf(".")).toLowerCase() in DIALECTS;
}

export async function parseScript(path: string, source: string): Promise<ParsedScript> {
  const parse = await loadScriptParser();
  return parse(path, source);
}

/** The parser is synchronous, so that a caller can parse files as it comes across them. Comments are in `tree.comments`. */
export async function loadScriptParser(): Promise<ScriptParser> {
  const { parse } = await import("./babel-parser.js");
  return (path, source) => {
    const parseWith = (decorators: ParserPlugin): ParsedScript => {
      try {
        const tree = parse(source.replace(/^\uFEFF(?=#!)/, ""), {
          sourceType: "unambiguous",
          allowReturnOutsideFunction: true,
          allowAwaitOutsideFunction: true,
          allowUndeclaredExports: true,
          attachComment: false,
          plugins: [...choosePlugins(path), decorators, "decoratorAutoAccessors", "deprecatedImportAssert"],
        });
        return { tree, error: null };
      } catch (error) {
        const { message, loc } = error as Error & { loc?: { line: number } };
        return { tree: null, error: { line: loc?.line ?? 1, message: message.replace(/ \(\d+:\d+\)$/, "") } };
      }
    };
    // Only the older decorators go on parameters, and only the standard ones after `export`.
    const parsed = parseWith("decorators-legacy");
    if (parsed.error === null || !source.includes("@")) return parsed;
    const standard = parseWith("decorators");
    return standard.error === null ? standard : parsed;
  };
}

function choosePlugins(path: string): ParserPlugin[] {
  if (/\.d\.[cm]?ts$/i.test(path)) return [["typescript", { dts: true }]];
  return DIALECTS[extname(path).toLowerCase()] ?? ["jsx"];
}
