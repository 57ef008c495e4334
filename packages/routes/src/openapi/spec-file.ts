import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { GatewrightError, readText } from "@gatewright/project";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";

/** One JSON or YAML file of an OpenAPI document. */
export class SpecFile {
  /** Relative to the project root. */
  readonly name: string;
  readonly value: unknown;
  private readonly document: Document;
  private readonly lineCounter = new LineCounter();

  constructor(
    private readonly root: string,
    private readonly path: string,
    private readonly opened = new Map<string, SpecFile>(),
  ) {
    this.name = relative(root, path).split(sep).join("/");
    // The search for repeated keys takes quadratic time in the number of paths.
    const options = { lineCounter: this.lineCounter, prettyErrors: false, uniqueKeys: false, merge: true };
    this.document = parseDocument(readText(path), options);
    const [error] = this.document.errors;
    if (error !== undefined) throw this.reject(error.message, this.lineCounter.linePos(error.pos[0]).line);
    try {
      // An alias shares its anchor's value and is never expanded, so their number costs nothing.
      this.value = this.document.toJS({ maxAliasCount: -1 });
    } catch (cause) {
      throw this.reject((cause as Error).message);
    }
    opened.set(path, this);
  }

  /** The file that a reference names, or why it is not read. */
  openRelative(address: string): SpecFile | string {
    if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return "is remote, and nothing is fetched";
    const path = resolve(dirname(this.path), address);
    if (!existsSync(path)) return "names a file that does not exist";
    const fromRoot = relative(realpathSync(this.root), realpathSync(path));
    if (fromRoot.split(sep)[0] === ".." || isAbsolute(fromRoot)) return "leads out of the project";
    return this.opened.get(path) ?? new SpecFile(this.root, path, this.opened);
  }

  /** The line of the last key of `path` that the file has. */
  findLine(path: readonly string[]): number {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key)
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    }
    return this.lineCounter.linePos(offset).line;
  }

  reject(cause: string, line = 1): GatewrightError {
    return new GatewrightError("invalid-openapi", `${this.name}:${line}: ${cause}`, {
      hint: "`api.openapi` in gatewright.yaml must name an OpenAPI 3.0 or 3.1 document in JSON or YAML.",
    });
  }
}
