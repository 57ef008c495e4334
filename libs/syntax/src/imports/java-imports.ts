import { posix } from "node:path";
import type { ProjectSource, Resolution } from "./resolution.js";

export interface JavaHeader {
  packageName: string;
  /** Dotted names as written, static ones too. A wildcard ends in `.*`. */
  imports: string[];
}

const COMMENT_OR_STRING = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*|\/\*[\s\S]*?\*\//g;
const DECLARES_TYPE = /\b(?:class|interface|enum|record|object)\s+([A-Z]\w*)/g;
const NAMES_TYPE = /\b(?:[a-z]\w*\.)*[A-Z]\w*/g;
/** These start the application, whose classes are found by scanning and not by import. */
const SCANS = /@(SpringBootTest|WebMvcTest|WebFluxTest|Data\w+Test|QuarkusTest|MicronautTest)\b/;

/** Finds types by the packages that their files declare. Kotlin files count, since Java may import from them. */
export class JavaImports {
  private readonly headers = new Map<string, JavaHeader>();
  /** By package and simple name, nested types too. Several modules may each have a type of one name. */
  private readonly types = new Map<string, string[]>();
  private readonly packages = new Set<string>();

  constructor(private readonly source: ProjectSource) {
    for (const file of source.files) {
      if (!/\.(java|kt)$/.test(file)) continue;
      const code = this.readCode(file);
      const packageName = /\bpackage\s+([\w.]+)/.exec(code)?.[1] ?? "";
      const imports = [...code.matchAll(/\bimport\s+(?:static\s+)?([\w.]+\*?)/g)].map(([, name = ""]) => name);
      this.headers.set(file, { packageName, imports });
      this.packages.add(packageName);
      for (const [, name = ""] of code.matchAll(DECLARES_TYPE)) {
        const key = qualify(packageName, name);
        this.types.set(key, [...(this.types.get(key) ?? []), file]);
      }
    }
  }

  /** All that a file imports, and the types that it names from its own package or through a wildcard. */
  list(file: string): Resolution[] {
    const code = this.readCode(file);
    const named = [...new Set(code.match(NAMES_TYPE))].flatMap((name) => this.locate(name, file)?.file ?? []);
    return [
      ...this.readHeader(file).imports.map((name) => this.resolve(name, file)),
      { kind: "project", files: [...new Set(named)].filter((other) => other !== file) },
      ...(SCANS.test(code) ? [{ kind: "unresolved" as const }] : []),
    ];
  }

  /** A wildcard over a package leads to no file by itself. */
  resolve(imported: string, importer: string): Resolution {
    const file = this.findFile(imported, importer);
    if (file !== undefined) return { kind: "project", files: [file] };
    const packageName = imported.replace(/\.[A-Z*].*/, "");
    if (imported === `${packageName}.*` && this.packages.has(packageName)) return { kind: "project", files: [] };
    // What is missing below the importer's own root package is generated, or gone.
    const root = /^\w+\.\w+(\.\w+)?/.exec(this.readHeader(importer).packageName)?.[0];
    return { kind: this.packages.has(packageName) || imported.startsWith(`${root}.`) ? "unresolved" : "package" };
  }

  /** The project's type that a name, dotted or not, means in a file. Its own nested types are not looked at. */
  locate(name: string, importer: string): { fullName: string; file: string } | undefined {
    for (const fullName of this.listMeanings(name, importer)) {
      const file = this.findFile(fullName, importer);
      if (file !== undefined) return { fullName, file };
    }
    return undefined;
  }

  readHeader(file: string): JavaHeader {
    return this.headers.get(file) ?? { packageName: "", imports: [] };
  }

  /** In Java's order: a single import, the file's package, then wildcards. */
  private listMeanings(name: string, importer: string): string[] {
    if (/^[a-z]\w*\./.test(name)) return [name];
    const { packageName, imports } = this.readHeader(importer);
    const head = name.split(".")[0] ?? "";
    const single = imports.find((entry) => entry.endsWith(`.${head}`));
    if (single !== undefined) return [single + name.slice(head.length)];
    const wildcards = imports.filter((entry) => entry.endsWith("*")).map((entry) => entry.slice(0, -1));
    const isMember = (outer: string): boolean => this.types.has(outer.replace(/[A-Z].*/, "") + head);
    return [qualify(packageName, name), ...wildcards.filter(isMember).map((outer) => outer + name)];
  }

  private findFile(fullName: string, importer: string): string | undefined {
    const topLevel = /^(?:[a-z_]\w*\.)*[A-Z]\w*/.exec(fullName)?.[0] ?? "";
    const files = this.types.get(topLevel) ?? [];
    const module = /^(.*\/|)src\//.exec(importer)?.[0] ?? "";
    const rank = (file: string): number =>
      (topLevel.split(".").at(-1) === posix.parse(file).name ? 2 : 0) + (file.startsWith(module) ? 1 : 0);
    return files.toSorted((one, other) => rank(other) - rank(one))[0];
  }

  private readCode(file: string): string {
    return this.source.read(file).replace(COMMENT_OR_STRING, " ");
  }
}

function qualify(packageName: string, name: string): string {
  return packageName === "" ? name : `${packageName}.${name}`;
}
