import type { TreeNode, TreeParser } from "@gatewright/syntax";
import type { Sources } from "../../route.js";
import { type JavaFile, type JavaType, lastName, type Method, readDeclarations } from "./declarations.js";

/** Words that lead to a file without parsing it. A false hit costs only a parse. */
const CLUES = {
  type: /\b(?:class|interface|enum|record|object)\s+([A-Z]\w*)/g,
  parent: /\b(?:extends|implements)\s([^{;]{1,400})/g,
  annotation: /@(?:\w+\.)*([A-Z]\w*)/g,
  method: /[\w>\]] +([a-z]\w*)\s*\([^;{}]{0,600}\{/g,
};
const COMMON_LIBRARIES =
  /^(javax?|jakarta|lombok|reactor|org\.(springframework|slf4j|apache\.(commons|logging)|modelmapper)|com\.(fasterxml|google\.common)|tools\.jackson|io\.micrometer)\./;

const JAVA_LANG =
  /^(Object|String|StringBuilder|CharSequence|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number|Math|System|Thread|Class|Enum|Iterable|Comparable|AutoCloseable|Runnable|Throwable|(Runtime|Illegal\w+|UnsupportedOperation|NumberFormat)?Exception)$/;

/** The project's Java types, parsed as they are asked for. */
export class JavaProject {
  /** The files that were needed and do not parse, each with the line of its error. */
  readonly broken = new Map<string, number>();
  private readonly clues = new Map<string, Set<string>>();
  private readonly packages = new Set<string>();
  private readonly files = new Map<string, JavaFile | null>();
  private readonly bodies = new Map<string, Map<number, TreeNode>>();

  constructor(
    private readonly sources: Sources,
    private readonly parse: TreeParser,
  ) {
    for (const path of sources.projectFiles.filter((file) => /\.(java|kt)$/.test(file))) {
      const text = sources.read(path);
      this.packages.add(`${/\bpackage\s+([\w.]+);/.exec(text)?.[1]}.*`);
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
      const { root, errorLine } = this.parse(this.sources.read(path));
      if (errorLine !== null) this.broken.set(path, errorLine);
      this.files.set(path, errorLine === null ? readDeclarations(path, root) : null);
    }
    return this.files.get(path) ?? null;
  }

  readTree(path: string): TreeNode {
    return this.parse(this.sources.read(path)).root;
  }

  readBody({ owner: { file }, bodyStart }: Method): TreeNode | undefined {
    if (bodyStart === undefined) return undefined;
    if (!this.bodies.has(file.path)) {
      const isBody = ({ type }: TreeNode): boolean => type === "block" || type === "constructor_body";
      const bodies = [...this.readTree(file.path).walk((node) => !isBody(node))].filter(isBody);
      this.bodies.set(file.path, new Map(bodies.map((body) => [body.start, body])));
    }
    return this.bodies.get(file.path)?.get(bodyStart);
  }

  /** The project's type that a name, dotted or not, means in a file. */
  resolve(name: string, file: JavaFile): JavaType | undefined {
    const candidates = this.search("type", lastName(name)).filter(
      ({ fullName }) => fullName.endsWith(`.${name}`) || fullName === name,
    );
    const own = candidates.find((type) => type.file === file);
    if (own !== undefined) return own;
    const head = name.split(".")[0];
    const imported = file.imports.find((entry) => lastName(entry) === head);
    const wildcards = file.imports.filter((entry) => entry.endsWith("*"));
    const scopes = imported === undefined ? [`${file.packageName}.*`, ...wildcards, "*"] : [imported];
    const fullNames = scopes.map((scope) => scope.replace(/[^.]*$/, () => name));
    return fullNames.flatMap((wanted) => candidates.filter(({ fullName }) => fullName === wanted))[0];
  }

  /** Whether a name that does not resolve may be generated, Kotlin, or from a library of unknown habits. */
  isForeign(name: string, file: JavaFile): boolean {
    const head = name.split(".")[0] ?? "";
    const imported = /^[a-z]\w*\./.test(name) ? name : file.imports.find((entry) => lastName(entry) === head);
    if (imported !== undefined) return !COMMON_LIBRARIES.test(imported);
    if (!/^[A-Z]\w/.test(name) || JAVA_LANG.test(name)) return false;
    const wildcards = file.imports.filter((entry) => entry.endsWith("*") && !this.packages.has(entry));
    return (
      this.findFiles("type", head).size > 0 ||
      wildcards.length === 0 ||
      wildcards.some((entry) => !COMMON_LIBRARIES.test(entry))
    );
  }

  /** The type and the project's types above it, nearest first. */
  listLineage(type: JavaType): JavaType[] {
    const lineage = new Set([type]);
    for (const { parentNames, file } of lineage) {
      for (const parent of parentNames.flatMap((name) => this.resolve(name, file) ?? [])) lineage.add(parent);
    }
    return [...lineage];
  }

  /** The types above this one whose source is not here. */
  listOutsideParents(type: JavaType): { name: string; isForeign: boolean }[] {
    return this.listLineage(type).flatMap(({ parentNames, file }) =>
      parentNames
        .filter((name) => this.resolve(name, file) === undefined)
        .map((name) => ({ name: lastName(name), isForeign: this.isForeign(name, file) })),
    );
  }

  listSubtypes(type: JavaType): JavaType[] {
    const family = new Set([type]);
    for (const { name } of family) {
      for (const child of this.search("parent", name)) if (this.listLineage(child).includes(type)) family.add(child);
    }
    return [...family].slice(1);
  }

  private findFiles(kind: string, word: string): Set<string> {
    return this.clues.get(`${kind} ${word}`) ?? new Set();
  }
}
