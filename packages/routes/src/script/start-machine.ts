import { setFlagsFromString } from "node:v8";
import { loadScriptParser } from "@gatewright/syntax";
import type { Sources } from "../sources.js";
import { Modules } from "./modules/modules.js";
import { Machine } from "./run/machine.js";

const LARGE_PROJECT = 500;

export async function startMachine(sources: Sources): Promise<Machine> {
  // Left alone, V8 lets discarded syntax trees pile up to four times the live heap.
  if (sources.files.length > LARGE_PROJECT) setFlagsFromString("--heap-growing-percent=100");
  const parse = await loadScriptParser();
  return new Machine((machine) => new Modules(machine, sources, parse));
}
