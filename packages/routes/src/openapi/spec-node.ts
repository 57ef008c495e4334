import { unescape as unescapeUrl } from "node:querystring";
import type { Place } from "../sources.js";

/** A file of a document, or a schema that is written in code. */
export interface SpecSource {
  readonly value: unknown;
  /** What a reference names, or why it is not read. */
  openRelative(address: string): SpecSource | string;
  findPlace(value: object): Place | undefined;
}

/** A value in an OpenAPI document, which knows where it stands. */
export class SpecNode {
  constructor(
    readonly value: unknown,
    private readonly source: SpecSource,
    /** That of the nearest map or list around it that has one. */
    readonly place: Place | undefined = undefined,
    /** Why the value is unknown: the reference that leads here cannot be followed. */
    readonly gap: string | null = null,
  ) {}

  get exists(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return typeof this.value === "string" ? this.value : undefined;
  }

  get keys(): string[] {
    return typeof this.value === "object" && this.value !== null ? Object.keys(this.value) : [];
  }

  /** The items of a list or the values of a map. */
  get children(): SpecNode[] {
    return this.keys.map((key) => this.get(key));
  }

  get(key: string): SpecNode {
    const { value } = this;
    const owned = typeof value === "object" && value !== null && Object.hasOwn(value, key);
    const inner: unknown = owned ? Reflect.get(value, key) : undefined;
    const place = typeof inner === "object" && inner !== null ? this.source.findPlace(inner) : undefined;
    return new SpecNode(inner, this.source, place ?? this.place, this.gap);
  }

  /** What this node's `$ref` points at, or null when it has none. */
  get target(): SpecNode | null {
    const reference = this.get("$ref").text;
    if (reference === undefined) return null;
    const [address = "", fragment = ""] = reference.split("#");
    const file = address === "" ? this.source : this.source.openRelative(unescapeUrl(address));
    if (typeof file === "string") return this.lose(`the reference ${reference} ${file}`);
    if (fragment !== "" && !fragment.startsWith("/")) return this.lose(`the reference ${reference} is no JSON pointer`);

    let node = new SpecNode(file.value, file, file.findPlace(Object(file.value)));
    for (const key of unescapeUrl(fragment).split("/").slice(1)) {
      node = node.get(key.replaceAll("~1", "/").replaceAll("~0", "~"));
    }
    return node.exists ? node : this.lose(`the reference ${reference} leads nowhere`);
  }

  /** The end of the chain of references that starts here. */
  resolve(): SpecNode {
    const seen = new Set<unknown>();
    let node: SpecNode = this;
    for (let next = node.target; next !== null; next = node.target) {
      if (seen.has(next.value)) return this.lose("its references form a circle");
      seen.add(next.value);
      node = next;
    }
    return node;
  }

  private lose(reason: string): SpecNode {
    return new SpecNode(undefined, this.source, this.place, reason);
  }
}
