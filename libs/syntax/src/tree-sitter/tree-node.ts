const NO_CHILDREN: readonly TreeNode[] = [];

/** A node of a tree-sitter tree, copied out of wasm memory so that nobody has to free it. */
export class TreeNode {
  /** The children, or what copies them when they are first asked for. */
  content: readonly TreeNode[] | (() => readonly TreeNode[]) = NO_CHILDREN;

  constructor(
    private readonly source: string,
    readonly type: string,
    /** False for keywords and punctuation. */
    readonly named: boolean,
    /** The name under which the parent holds this node, such as `body`. */
    readonly role: string | null,
    /** Offsets into the source string. */
    readonly start: number,
    readonly end: number,
    /** Counted from 1. */
    readonly line: number,
  ) {}

  /** Every child in source order, punctuation and comments included. Text that the grammar hides lies between them. */
  get children(): readonly TreeNode[] {
    if (typeof this.content === "function") this.content = this.content();
    return this.content;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get isComment(): boolean {
    return this.type.endsWith("comment");
  }

  /** The children that carry meaning: no keywords, punctuation or comments. */
  get parts(): TreeNode[] {
    return this.children.filter((child) => child.named && !child.isComment && child.type !== "line_continuation");
  }

  field(role: string): TreeNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): TreeNode[] {
    return this.children.filter((child) => child.role === role && child.named);
  }

  /** This node and all below it, in source order. `enter` can keep the walk out of a node's children. */
  *walk(enter: (node: TreeNode) => boolean = () => true): Generator<TreeNode> {
    const pending: TreeNode[] = [this];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      yield node;
      if (!enter(node)) continue;
      for (const child of node.children.toReversed()) pending.push(child);
    }
  }
}
