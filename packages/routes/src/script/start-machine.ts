import { loadScriptParser } from "@gatewright/syntax";
import type { Sources } from "../sources.js";
import { tuneEngine } from "../tune-engine.js";
import { Modules } from "./modules/modules.js";
import { Machine } from "./run/machine.js";

export async function startMachine(sources: Sources): Promise<Machine> {
  const parse = await loadScriptParser();
  tuneEngine(sources);
  return new Machine((machine) => new Modules(machine, sources, parse));
}
