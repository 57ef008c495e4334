import type { FunctionDef } from "./code.js";
import type { Run } from "./machine.js";
import { type Call, listContents, type Value } from "./values.js";

export const COSTLY_STEPS = 700;

/** What a call gave, and what it added to its run. */
export interface Summary extends Pick<Run, "thrown" | "hidden" | "guards"> {
  result: Value;
}

/**
 * Each command of a program loads the same settings, and each handler calls the same store. So a costly call that is
 * given the same texts, functions and routers as an earlier one has that one's result, and is not followed again.
 */
export class CostlyCalls {
  private readonly results = new Map<FunctionDef, Map<string, Summary>>();
  private readonly ids = new Map<object, number>();

  /** With `isExact`, what a call throws is remembered too, so its numbers, flags and classes must be the same. */
  constructor(private readonly isExact = false) {}

  find(def: FunctionDef, call: Call): Summary | undefined {
    return this.results.get(def)?.get(this.describe(call));
  }

  note(def: FunctionDef, call: Call, summary: Summary): void {
    // A router that is made twice is two routers.
    if (listContents(summary.result, 20).some(({ kind }) => kind === "native")) return;
    this.results.set(def, (this.results.get(def) ?? new Map()).set(this.describe(call), summary));
  }

  private describe({ args, keywords }: Call): string {
    const identify = (thing: object): number => this.ids.get(thing) ?? this.ids.set(thing, this.ids.size).size - 1;
    return [...args, ...keywords.values()]
      .flatMap((value) => listContents(value, 30))
      .flatMap((one): (string | number)[] => {
        if (one.kind === "constant") return this.isExact || typeof one.value === "string" ? [`${one.value}`] : [];
        if (this.isExact && one.kind === "foreign") return /HTTP|Exception$|Error$/.test(one.name) ? [one.name] : [];
        if (this.isExact && one.kind === "class") return [identify(one)];
        if (this.isExact && one.kind === "instance") return [identify(one.type ?? (one.base ? one : this))];
        return one.kind === "native" || one.kind === "closure" ? [identify(one.kind === "native" ? one : one.def)] : [];
      })
      .join("\n");
  }
}
