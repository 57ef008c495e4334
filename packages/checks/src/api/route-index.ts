import type { Segment } from "@gatewright/routes/internal";

interface Node {
  /** Positions in the list of routes. */
  routes: number[];
  next: Map<string, Node>;
}

/**
 * Narrows the routes down to those whose literals all stand in a path, in order and in any letter case. No other can
 * fit it, and trying them all for each endpoint would be quadratic.
 */
export function indexRoutes<T extends { segments: Segment[] }>(routes: T[]): (...paths: Segment[][]) => T[] {
  const createNode = (): Node => ({ routes: [], next: new Map() });
  const root = createNode();
  for (const [position, { segments }] of routes.entries()) {
    let node = root;
    for (const text of listLiterals(segments)) {
      const child = node.next.get(text) ?? createNode();
      node.next.set(text, child);
      node = child;
    }
    node.routes.push(position);
  }
  return (...paths) => {
    const reached = new Set([root]);
    for (const text of paths.flatMap(listLiterals)) {
      for (const node of [...reached]) reached.add(node.next.get(text) ?? root);
    }
    const positions = [...reached].flatMap((node) => node.routes).sort((a, b) => a - b);
    return positions.map((position) => routes[position] as T);
  };
}

function listLiterals(segments: Segment[]): string[] {
  return segments.flatMap((segment) => (segment.kind === "literal" ? segment.text.toLowerCase() : []));
}
