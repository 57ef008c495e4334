import { formatPath, type Segment, splitPath } from "@gatewright/routes/internal";
import { distance } from "fastest-levenshtein";

export interface Signature {
  methods: string[] | null;
  path: string;
}

/** One mistake: another method, a segment added or dropped, or a segment replaced by an unrelated one. */
export const ONE_MISTAKE = 1;

/** How far a route or a call is from an endpoint. A respelt segment counts for less than that. */
export function measureDifference(found: Signature, method: string, wanted: Segment[]): number {
  const methodCost = found.methods === null || found.methods.includes(method) ? 0 : 0.6;
  let row = [0, ...wanted.map((_, index) => index + 1)];
  for (const segment of splitPath(found.path)) {
    const next = [(row[0] ?? 0) + 1];
    for (const [index, other] of wanted.entries()) {
      const replaced = (row[index] ?? 0) + measureSegments(segment, other);
      next.push(Math.min(replaced, (row[index + 1] ?? 0) + 1, (next[index] ?? 0) + 1));
    }
    row = next;
  }
  return methodCost + (row.at(-1) ?? 0);
}

export function findNearest<Item extends Signature>(
  items: Item[],
  method: string,
  wanted: Segment[],
): { item: Item; difference: number } | undefined {
  let nearest: { item: Item; difference: number } | undefined;
  for (const item of items) {
    const difference = measureDifference(item, method, wanted);
    if (nearest === undefined || difference < nearest.difference) nearest = { item, difference };
  }
  return nearest;
}

export function describeSignature({ methods, path }: Signature): string {
  return `${methods?.join("|") ?? "ALL"} ${formatPath(path)}`;
}

export function takesMethod({ methods }: Pick<Signature, "methods">, method: string): boolean {
  return methods === null || methods.includes(method);
}

function measureSegments(one: Segment, other: Segment): number {
  if (one.kind !== "literal" || other.kind !== "literal") return one.kind === other.kind ? 0 : 1;
  return distance(one.text, other.text) / Math.max(one.text.length, other.text.length);
}
