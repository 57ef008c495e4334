import { setFlagsFromString } from "node:v8";
import type { Sources } from "./sources.js";

/** Below this, the bytecode that the build keeps saves more, and V8 refuses that once a flag has changed. */
const LARGE_PROJECT = 50;

/** Suits V8 to a few seconds of reading source. Call it once the parser is loaded. */
export function tuneEngine({ files }: Sources): void {
  if (files.length < LARGE_PROJECT) return;
  // Left alone, V8 lets discarded syntax trees pile up to four times the live heap.
  setFlagsFromString("--heap-growing-percent=100");
  // Parsers and interpreters have so many lukewarm functions that optimising them all costs more than it saves.
  // Later versions have a cheap compiler for those, and no such flag.
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=700000");
}
