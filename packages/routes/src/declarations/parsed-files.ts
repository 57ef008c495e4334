import type { ParsedTree, TreeNode, TreeParser } from "@gatewright/syntax";
import type { Place, Sources } from "../sources.js";

/** A node, and the file that gives its names their meaning. */
export interface Located {
  file: string;
  node: TreeNode;
}

/** A project's files in one language. Each is read and parsed once, and only when it is asked for. */
export class ParsedFiles {
  readonly names: string[];
  private readonly texts = new Map<string, string>();
  private readonly trees = new Map<string, ParsedTree>();
  private readonly lists = new Map<string, string[]>();
  private readonly all: Set<string>;

  constructor(
    private readonly sources: Sources,
    private readonly parse: TreeParser,
    extension: RegExp,
  ) {
    this.names = sources.projectFiles.filter((file) => extension.test(file));
    this.all = new Set(sources.projectFiles);
  }

  get root(): string {
    return this.sources.root;
  }

  /** Empty for a file that the project does not have. */
  read(file: string): string {
    const text = this.texts.get(file) ?? (this.has(file) ? this.sources.read(file).replace(/^\uFEFF/, "") : "");
    this.texts.set(file, text);
    return text;
  }

  has(file: string): boolean {
    return this.all.has(file);
  }

  /** The language's files whose text fits. */
  search(pattern: RegExp): string[] {
    return this.remember(`${pattern}`, () => this.names.filter((file) => pattern.test(this.read(file))));
  }

  /** The files of any kind whose path begins so. */
  listStarting(start: string): string[] {
    return this.remember(` ${start}`, () => this.sources.projectFiles.filter((file) => file.startsWith(start)));
  }

  tree(file: string): ParsedTree {
    const tree = this.trees.get(file) ?? this.parse(this.read(file));
    this.trees.set(file, tree);
    return tree;
  }

  /** The nodes around one, innermost first. */
  listAncestors({ file, node }: Located): TreeNode[] {
    const ancestors: TreeNode[] = [];
    let outer: TreeNode | undefined = this.tree(file).root;
    for (; outer !== undefined && outer !== node; outer = outer.children.find((child) => holds(child, node)))
      ancestors.unshift(outer);
    return ancestors;
  }

  remember(key: string, list: () => string[]): string[] {
    const files = this.lists.get(key) ?? list();
    this.lists.set(key, files);
    return files;
  }
}

export function placeOf({ file, node }: Located): Place {
  return { file, line: node.line };
}

export function holds(outer: TreeNode, inner: TreeNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The nodes whose type fits. The walk stays out of inner nodes whose type fits `except`. */
export function findNodes(root: TreeNode | undefined, type: RegExp, except?: RegExp): TreeNode[] {
  const found: TreeNode[] = [];
  // Not `walk`: a generator takes several times as long, and this is where the readers spend their time.
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node.named && type.test(node.type)) found.push(node);
    const { children } = node;
    if (children.length === 0 || (node !== root && except?.test(node.type))) continue;
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index] as TreeNode);
  }
  return found;
}

export function isBroken(node: TreeNode): boolean {
  return findNodes(node, /^ERROR$/).length > 0;
}

/** A table's own entry. Source code may well use the name `constructor`. */
export function lookUp<Value>(table: Record<string, Value>, key: string | undefined): Value | undefined {
  return key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}
