import { LAYERS } from "@gatewright/artifacts/internal";

export { LAYERS };
export type Layer = (typeof LAYERS)[number];

/** Each layer once, in the order of `LAYERS`. */
export function sortLayers(layers: Iterable<Layer | null>): Layer[] {
  const present = new Set(layers);
  return LAYERS.filter((layer) => present.has(layer));
}

/** The layer, when the list names exactly one. */
export function onlyLayer(layers: Iterable<Layer | null>): Layer | null {
  const [first = null, ...others] = sortLayers(layers);
  return others.length === 0 ? first : null;
}

export function withoutTests(layers: Layer[]): Exclude<Layer, "tests">[] {
  return layers.filter((layer) => layer !== "tests");
}
