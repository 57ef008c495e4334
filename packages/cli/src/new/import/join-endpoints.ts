import type { Endpoint } from "@gatewright/artifacts";

/** From an OpenAPI document, from a section of its own, and from a mention. */
export type FoundEndpoints = Record<"stated" | "described" | "named", Endpoint[]>;

/** Each endpoint once, from its most exact source. */
export function joinEndpoints({ stated, described, named }: FoundEndpoints): Endpoint[] {
  const longestFirst = named.toSorted((one, other) => split(other).length - split(one).length);
  const kept = [...stated];
  const seen = new Set(stated.map(identify));
  const add = (endpoint: Endpoint, isKnown: () => boolean): void => {
    if (!seen.has(identify(endpoint)) && !isKnown()) kept.push(endpoint);
    seen.add(identify(endpoint));
  };
  const base = findBasePath(described, named);
  for (const own of described) {
    const endpoint = own.path.startsWith(base) ? own : { ...own, path: base + own.path };
    add(endpoint, () => stated.some((other) => isMentionOf(own, other)));
  }
  for (const endpoint of longestFirst) add(endpoint, () => kept.some((other) => isMentionOf(endpoint, other)));
  return kept;
}

/** Headings often leave out what the examples below them begin with. It counts if most of them agree. */
function findBasePath(described: Endpoint[], named: Endpoint[]): string {
  const bases = described.map((own) => {
    const longer = named.find((other) => split(other).length > split(own).length && isMentionOf(own, other));
    return longer === undefined ? "" : `/${split(longer).slice(0, -split(own).length).join("/")}`;
  });
  const isCommon = (base: string): boolean => bases.filter((other) => other === base).length > bases.length / 2;
  return [...new Set(bases)].find((base) => /^(\/(api|v\d+))+$/.test(base) && isCommon(base)) ?? "";
}

/**
 * Prose leaves out a base path, and puts an example in a parameter's place. But `/tags` is not `/notes/{id}/tags`,
 * and a plain word, as in `/notes/search`, is no example.
 */
function isMentionOf(mention: Endpoint, other: Endpoint): boolean {
  const [own, others] = [split(mention), split(other)];
  const tail = others.slice(-own.length);
  const isExample = (segment: string): boolean => /\d|^(my|some|test|example)[-_]/i.test(segment);
  const fits = own.every((it, index) => it === tail[index] || (tail[index] === "{}" && index > 0 && isExample(it)));
  const hasBase = own.length <= others.length && !others.slice(0, -own.length).includes("{}");
  return mention.method === other.method && hasBase && fits;
}

function identify(endpoint: Endpoint): string {
  return `${endpoint.method} ${split(endpoint).join("/")}`;
}

function split({ path }: Endpoint): string[] {
  return path
    .split("/")
    .filter(Boolean)
    .map((segment) => segment.replace(/^[{:].*/, "{}"));
}
