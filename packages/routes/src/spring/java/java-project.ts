import { JavaImports, type TreeNode, type TreeParser } from "@gatewright/syntax";
import { explainFailure } from "../../explain-failure.js";
import type { Sources } from "../../route.js";
import { type JavaFile, type JavaType, lastName, readDeclarations } from "./declarations.js";

/** Words that lead to a file without parsing it. A false hit costs only a parse. */
const CLUES = {
  parent: /\b(?:extends|implements)\s([^{;]{1,400})/g,
  annotation: /@(?:\w+\.)*([A-Z]\w*)/g,
  method: /[\w>\]] +([a-z]\w*)\s*\([^;{}]{0,600}\{/g,
};
const COMMON_LIBRARIES =
  /^(javax?|jakarta|lombok|reactor|org\.(springframework|slf4j|apache\.(commons|logging)|modelmapper)|com\.(fasterxml|google\.common)|tools\.jackson|io\.micrometer|cn\.hutool\.core|com\.github\.pagehelper)\./;

const JAVA_LANG =
  /^(Object|String|StringBuilder|CharSequence|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number|Math|System|Thread|Class|Enum|Iterable|Comparable|AutoCloseable|Runnable|Throwable|(Runtime|NullPointer|Interrupted|Security|Illegal\w+|UnsupportedOperation|NumberFormat)?Exception)$/;

/** The project's Java types, parsed as they are asked for. */
export class JavaProject {
  /** The files that were needed and could not be read, each with the reason. */
  readonly broken = new Map<string, { line: number; reason: string }>();
  private readonly imports: JavaImports;
  private readonly clues = new Map<string, Set<string>>();
  private readonly files = new Map<string, JavaFile | null>();
  private readonly resolved = new Map<string, JavaType | undefined>();
  private readonly lineages = new Map<JavaType, JavaType[]>();
  private readonly subtypes = new Map<JavaType, JavaType[]>();

  constructor(
    private readonly sources: Sources,
    private readonly parse: TreeParser,
  ) {
    const paths = sources.projectFiles.filter((file) => /\.(java|kt)$/.test(file));
    this.imports = new JavaImports({ files: paths, read: sources.read });
    for (const path of paths) {
      const text = sources.read(path);
      for (const [kind, pattern] of Object.entries(CLUES)) {
        const words = [...text.matchAll(pattern)].flatMap(([, found = ""]) => found.split(/\W+/));
        for (const word of words) this.clues.set(`${kind} ${word}`, this.findFiles(kind, word).add(path));
      }
    }
  }

  /** The types in every file that has this clue. */
  search(kind: keyof typeof CLUES, word: string): JavaType[] {
    return [...this.findFiles(kind, word)].flatMap((path) => this.load(path)?.types ?? []);
  }

  load(path: string): JavaFile | null {
    if (!path.endsWith(".java")) return null;
    if (!this.files.has(path)) {
      this.files.set(path, null);
      try {
        const { root, errorLine } = this.parse(this.sources.read(path));
        if (errorLine !== null) this.broken.set(path, { line: errorLine, reason: "the file does not parse" });
        else this.files.set(path, readDeclarations({ path, ...this.imports.readHeader(path) }, root));
      } catch (error) {
        this.broken.set(path, { line: 1, reason: explainFailure(error) });
      }
    }
    return this.files.get(path) ?? null;
  }

  readTree(path: string): TreeNode {
    return this.parse(this.sources.read(path)).root;
  }

  /** The project's type that a name, dotted or not, means in a file. */
  resolve(name: string, file: JavaFile): JavaType | undefined {
    const key = `${file.path} ${name}`;
    if (!this.resolved.has(key)) {
      const own = file.types.find(({ fullName }) => `.${fullName}`.endsWith(`.${name}`));
      const found = own === undefined ? this.imports.locate(name, file.path) : undefined;
      this.resolved.set(
        key,
        own ?? (found && this.load(found.file)?.types.find(({ fullName }) => fullName === found.fullName)),
      );
    }
    return this.resolved.get(key);
  }

  /** Whether a name that does not resolve may be generated, Kotlin, or from a library of unknown habits. */
  isForeign(name: string, file: JavaFile): boolean {
    const head = name.split(".")[0] ?? "";
    const imported = /^[a-z]\w*\./.test(name) ? name : file.imports.find((entry) => lastName(entry) === head);
    // The project's own packages may lie below a library's, and what is missing from those is generated.
    const home = `${file.packageName.split(".").slice(0, 3).join(".")}.`;
    if (imported !== undefined) return imported.startsWith(home) || !COMMON_LIBRARIES.test(imported);
    if (!/^[A-Z]\w/.test(name) || JAVA_LANG.test(name)) return false;
    const wildcards = file.imports.filter(
      (entry) => entry.endsWith("*") && this.imports.resolve(entry, file.path).kind !== "project",
    );
    return (
      this.imports.locate(name, file.path) !== undefined ||
      wildcards.length === 0 ||
      wildcards.some((entry) => !COMMON_LIBRARIES.test(entry))
    );
  }

  /** The type and the project's types above it, nearest first. */
  listLineage(type: JavaType): JavaType[] {
    const known = this.lineages.get(type);
    if (known !== undefined) return known;
    const lineage = new Set([type]);
    for (const { parents, file } of lineage) {
      for (const parent of parents.flatMap(({ name }) => this.resolve(name, file) ?? [])) lineage.add(parent);
    }
    this.lineages.set(type, [...lineage]);
    return [...lineage];
  }

  /** The types above this one whose source is not here. */
  listOutsideParents(type: JavaType): { name: string; isForeign: boolean }[] {
    return this.listLineage(type).flatMap(({ parents, file }) =>
      parents
        .filter(({ name }) => this.resolve(name, file) === undefined)
        .map(({ name }) => ({ name: lastName(name), isForeign: this.isForeign(name, file) })),
    );
  }

  listSubtypes(type: JavaType): JavaType[] {
    const known = this.subtypes.get(type);
    if (known !== undefined) return known;
    const family = new Set([type]);
    for (const { name } of family) {
      for (const child of this.search("parent", name)) if (this.listLineage(child).includes(type)) family.add(child);
    }
    this.subtypes.set(type, [...family].slice(1));
    return [...family].slice(1);
  }

  private findFiles(kind: string, word: string): Set<string> {
    return this.clues.get(`${kind} ${word}`) ?? new Set();
  }
}
