import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { GatewrightError } from "@gatewright/project";
import { CORE_SCHEMA, load, type State, Type, YAMLException } from "js-yaml";
import type { Place } from "../sources.js";
import type { SpecSource } from "./spec-node.js";

const MAX_BYTES = 32 * 2 ** 20;
// The default schema would also turn `2030-01-01` into a date.
const MERGE = new Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" });
const SCHEMA = CORE_SCHEMA.extend({ implicit: [MERGE] });

/** One JSON or YAML file of an OpenAPI document. */
export class SpecFile implements SpecSource {
  /** Relative to the project root. */
  readonly name: string;
  value: unknown;
  private readonly lines = new Map<object, number>();

  constructor(
    private readonly root: string,
    private readonly path: string,
    private readonly opened = new Map<string, SpecFile>(),
  ) {
    this.name = relative(root, path).split(sep).join("/");
    this.value = this.parse(this.read());
    opened.set(path, this);
  }

  openRelative(address: string): SpecFile | string {
    if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return "is remote, and nothing is fetched";
    const path = resolve(dirname(this.path), address);
    if (!existsSync(path)) return "names a file that does not exist";
    const fromRoot = relative(realpathSync(this.root), realpathSync(path));
    if (fromRoot.split(sep)[0] === ".." || isAbsolute(fromRoot)) return "leads out of the project";
    return this.opened.get(path) ?? new SpecFile(this.root, path, this.opened);
  }

  findPlace(value: object): Place | undefined {
    const line = this.lines.get(value);
    return line === undefined ? undefined : { file: this.name, line };
  }

  /** Gives a converted copy the lines of what it was made from. */
  copyLines(original: unknown, copy: unknown): void {
    const line = this.lines.get(original as object);
    if (line === undefined || typeof copy !== "object" || copy === null || this.lines.has(copy)) return;
    this.lines.set(copy, line);
    for (const [key, inner] of Object.entries(copy)) this.copyLines(Reflect.get(original as object, key), inner);
  }

  reject(cause: string, line = 1): GatewrightError {
    return new GatewrightError("invalid-openapi", `${this.name}:${line}: ${cause}`, {
      hint: "Give an OpenAPI 3 or Swagger 2.0 document in JSON or YAML.",
    });
  }

  private read(): string {
    const stats = statSync(this.path);
    if (!stats.isFile()) throw this.reject("expected a file, found a folder");
    if (stats.size > MAX_BYTES)
      throw new GatewrightError(
        "limit",
        `${this.name}: ${stats.size} bytes is over the limit of 32 MiB for a document.`,
      );
    const bytes = readFileSync(this.path);
    // PowerShell saves a command's output as UTF-16.
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
  }

  // This parser keeps no syntax tree, which for the largest documents would take gigabytes. It reads JSON too.
  private parse(text: string): unknown {
    const starts: number[] = [];
    const listener = (event: string, { line, result }: State): void => {
      if (event === "open") return void starts.push(line + 1);
      const start = starts.pop() ?? 1;
      if (typeof result === "object" && result !== null && !this.lines.has(result)) this.lines.set(result, start);
    };
    try {
      return load(text, { schema: SCHEMA, json: true, listener });
    } catch (cause) {
      if (cause instanceof YAMLException) throw this.reject(cause.reason, (cause.mark?.line ?? 0) + 1);
      throw cause instanceof RangeError ? this.reject("it is nested too deeply") : cause;
    }
  }
}
