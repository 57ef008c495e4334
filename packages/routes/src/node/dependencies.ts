import { posix } from "node:path";
import type { Sources } from "../sources.js";

/** What the package.json files around a file say of its dependencies. Nothing need be installed. */
export class Dependencies {
  private readonly manifests: Set<string>;

  constructor(private readonly sources: Sources) {
    this.manifests = new Set(sources.projectFiles.filter((file) => posix.basename(file) === "package.json"));
  }

  /** The range in the nearest manifest that names the package. */
  findRange(name: string, file: string): string | undefined {
    const folder = posix.dirname(file);
    const manifest = posix.join(folder, "package.json");
    const text = this.manifests.has(manifest) ? this.sources.read(manifest) : "";
    const range = new RegExp(`"${name}"\\s*:\\s*"([^"]*)"`).exec(text)?.[1];
    return range ?? (folder === "." ? undefined : this.findRange(name, folder));
  }

  /** Undefined unless the range allows only one major version. */
  findMajor(name: string, file: string): number | undefined {
    const major = /^[~^=v]?(\d+)(\.[\w.*-]+)?$/.exec(this.findRange(name, file)?.trim() ?? "")?.[1];
    return major === undefined ? undefined : Number(major);
  }
}
