// For each language: the files that are loaded with a file, and those that it asks for in vain.
import { posix } from "node:path";
import {
  findGrammar,
  GoImports,
  isScript,
  loadScriptParser,
  loadTreeParser,
  PythonImports,
  ScriptImports,
} from "@gatewright/syntax";
import type { Sources } from "../sources.js";

/** An import that runs whenever its file is loaded. */
export interface Import {
  files: string[];
  /** The path that it asks for, or the end of it, if none of the project's source is there. */
  missing?: string;
  offset: number;
}

export interface Language {
  has(file: string): boolean;
  listImports(file: string): Import[];
  /** The line of a syntax error. What may be newer syntax than the parser knows is none. */
  findError(file: string): number | null;
}

const SCRIPT_IMPORT =
  /^(?:(?:import|export)\s(?!type\s)[\w$\s,*{}]*?\bfrom\s*|import\s*|(?:(?:const|let|var)\s[\w$\s,:{}]+=\s*|[\w.]+\((?:["'][^"'\n]*["'],\s*)?)?require\()["']([^"'\n]+)["']/gm;
const PYTHON_IMPORT = /^(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))|\binclude\(\(?["']([\w.]+)["']/gm;
const SCRIPT_ASIDES = /\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\/\*[\s\S]*?\*\/|`(?:\\[\s\S]|[^`\\])*`)/g;
const PYTHON_ASIDES = /("""[\s\S]*?"""|'''[\s\S]*?'''|#.*)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
/** Go's `new(1)`, Python's `class A[T = int]` and `lazy import`, and Java's `import module`. */
const NEWER_SYNTAX = /\bnew\(|\w\[[^\]]*=|^\s*(lazy|import module) /;
const GENERATES_JAVA = /generat|protobuf|querydsl|jooq|immutables|avro|jaxb|jpamodelgen|auto-value|record-builder/i;

/** For the language of this file. */
export async function loadLanguage(sample: string, sources: Sources): Promise<Language | undefined> {
  if (isScript(sample)) return loadScripts(sources);
  const grammar = findGrammar(sample);
  if (!grammar) return undefined;
  const parse = await loadTreeParser(grammar);
  const extension = posix.extname(sample);
  let list: Language["listImports"] | undefined;
  return {
    has: (file) => file.endsWith(extension),
    listImports(file) {
      list ??= IMPORTS[extension]?.(sources) ?? (() => []);
      return list(file);
    },
    findError(file) {
      const { root, errorLine } = parse(sources.read(file).replace(/^\uFEFF/, ""), { defersBodies: true });
      if (errorLine === null) return null;
      // What the parser has made up has no text.
      const marks = [...root.walk()].filter(({ type, text }) => type === text && /^([$#]?\{|[()[\]}])$/.test(text));
      const texts = [marks.map(({ text }) => text).join(""), sources.read(file)];
      const isPlain = texts.every(isUnbalanced) || CONFLICT.test(sources.read(file));
      const line = sources.read(file).split("\n")[errorLine - 1] ?? "";
      // The grammar of C# lacks too much to list.
      return isPlain || (extension !== ".cs" && !NEWER_SYNTAX.test(line)) ? errorLine : null;
    },
  };
}

export const CONFLICT = /^<{7} /m;

export function isUnbalanced(text: string): boolean {
  return text.split(/[([{]/).length !== text.split(/[)\]}]/).length;
}

const IMPORTS: Record<string, (sources: Sources) => Language["listImports"]> = {
  ".py"({ projectFiles, read }) {
    const imports = new PythonImports({ files: projectFiles, read });
    return (file) =>
      [...blank(read(file), PYTHON_ASIDES).matchAll(PYTHON_IMPORT)].flatMap(
        ({ 1: from, 2: list = "", 3: whole, 4: included = "", index: offset }) => {
          const module = from ?? whole ?? included;
          const target = imports.resolve(module, file);
          // Django's `include` may stand under a condition.
          if (target.kind === "package" || (target.kind === "unresolved" && included !== "")) return [];
          // A folder of the project's may have a library's name.
          const top = imports.locate(module.split(".")[0] ?? "", file);
          const isOwn =
            module.startsWith(".") ||
            (file.startsWith(`${top}/`) && imports.findFile(posix.dirname(top ?? "")) === undefined);
          if (target.kind === "unresolved")
            return isOwn ? { files: [], missing: module.replace(/^\.+/, "").replaceAll(".", "/"), offset } : [];
          const path = imports.locate(module, file) ?? "";
          const source = imports.findFile(path);
          const text = source === undefined ? "" : read(source);
          const members = list
            .split(",")
            .flatMap((entry) => /\w+/.exec(entry)?.[0] ?? [])
            .map((name): Import => {
              const inner = posix.join(path, name);
              if (imports.hasModule(inner)) return { files: [imports.findFile(inner) ?? []].flat(), offset };
              const mayHave =
                !isOwn || text.includes(name) || /import \*|__getattr__|globals\(\)|sys\.modules/.test(text);
              return { files: [], offset, ...(!mayHave && { missing: inner }) };
            });
          return [{ files: target.files, offset }, ...members];
        },
      );
  },
  ".go"({ projectFiles, read }) {
    const imports = new GoImports({ files: projectFiles, read });
    const keepBuilt = (files: string[]): string[] => files.filter((file) => !read(file).includes("//go:build"));
    return (file) => [
      { files: keepBuilt(imports.listFiles(posix.dirname(file))), offset: 0 },
      ...imports.listPaths(file).map((path): Import => {
        const target = imports.resolve(path, file);
        const own = `${imports.findModule(file)?.path}/`;
        const offset = read(file).indexOf(`"${path}"`);
        if (target.kind === "project") return { files: keepBuilt(target.files), offset };
        // A module may require another whose path lies below its own.
        const isRequired = projectFiles.some(
          (one) => one.endsWith("go.mod") && read(one).includes(`${own}${path.slice(own.length).split("/")[0]}`),
        );
        return { files: [], offset, ...(path.startsWith(own) && !isRequired && { missing: path.slice(own.length) }) };
      }),
    ];
  },
  ".java"({ projectFiles, read }) {
    const listUnit = compiledTogether(projectFiles, ".java", (file) => /^(.*\/|)src\/main\//.exec(file)?.[0]);
    const names = new Set(projectFiles.map((file) => /\/(?:java|kotlin)\/(.*)\.\w+$/.exec(file)?.[1] ?? ""));
    const packages = new Set([...names].map(posix.dirname));
    const isWhole = !projectFiles.some(
      (file) => file.endsWith(".kt") || (/(pom\.xml|\.gradle(\.kts)?)$/.test(file) && GENERATES_JAVA.test(read(file))),
    );
    return (file) => [
      ...listUnit(file),
      ...[...read(file).matchAll(/^import ((?:[a-z]\w*\.)+[A-Z]\w*);/gm)].flatMap(({ 1: name = "", index: offset }) => {
        const path = name.replaceAll(".", "/");
        // A project may put a class of its own into a library's package.
        const root = /\/java\/(\w+\/\w+\/)/.exec(file)?.[1] ?? "/";
        return isWhole && path.startsWith(root) && packages.has(posix.dirname(path)) && !names.has(path)
          ? { files: [], missing: path, offset }
          : [];
      }),
    ];
  },
  ".cs"({ projectFiles }) {
    const homes = projectFiles.filter((file) => file.endsWith(".csproj")).map((file) => file.replace(/[^/]*$/, ""));
    return compiledTogether(projectFiles, ".cs", (file) => homes.findLast((home) => file.startsWith(home)));
  },
};

/** Each file leads to the next of its unit, in a ring, since a list of all for each would be quadratic. */
function compiledTogether(
  all: string[],
  extension: string,
  findUnit: (file: string) => string | undefined,
): Language["listImports"] {
  const units = new Map<string | undefined, string[]>();
  for (const file of all.filter((one) => one.endsWith(extension)))
    if (units.get(findUnit(file))?.push(file) === undefined) units.set(findUnit(file), [file]);
  units.delete(undefined);
  const next = new Map([...units.values()].flatMap((unit) => unit.map((file, at) => [file, unit[at + 1] ?? unit[0]])));
  return (file) => [{ files: [next.get(file) ?? file], offset: 0 }];
}

async function loadScripts({ projectFiles, read }: Sources): Promise<Language> {
  const parse = await loadScriptParser();
  let imports: ScriptImports | undefined;
  return {
    has: isScript,
    listImports: (file) =>
      [...blank(read(file), SCRIPT_ASIDES).matchAll(SCRIPT_IMPORT)].map(({ 1: name = "", index: offset }) => {
        imports ??= new ScriptImports({ files: projectFiles, read }, parse);
        const target = imports.resolve(name, file);
        if (target.kind === "project") return { files: target.files.filter(isScript), offset };
        const path = name.startsWith(".") ? `/${posix.join(posix.dirname(file), name)}` : /^[@~]\/(.*)/.exec(name)?.[1];
        return { files: [], offset, missing: target.kind === "unresolved" ? path?.replace(/\?.*/, "") : undefined };
      }),
    findError(file) {
      const { error } = parse(file, read(file));
      // Flow's types are not read.
      return error === null || read(file).includes("@flow") ? null : error.line;
    },
  };
}

/** Empties what the pattern's group takes, and keeps every offset. */
function blank(text: string, asides: RegExp): string {
  return text.replace(asides, (whole, aside?: string) => (aside === undefined ? whole : " ".repeat(aside.length)));
}
