import type { FunctionDef } from "./code.js";
import { type Call, listContents, type Value } from "./values.js";

export const COSTLY_STEPS = 700;

/**
 * Each command of a program loads the same settings, and each handler calls the same store. So a costly call that is
 * given the same texts, functions and routers as an earlier one has that one's result, and is not followed again.
 */
export class CostlyCalls {
  private readonly results = new Map<FunctionDef, Map<string, Value>>();
  private readonly ids = new Map<object, number>();

  find(def: FunctionDef, call: Call): Value | undefined {
    return this.results.get(def)?.get(this.describe(call));
  }

  note(def: FunctionDef, call: Call, result: Value): void {
    // A router that is made twice is two routers.
    if (listContents(result, 20).some(({ kind }) => kind === "native")) return;
    this.results.set(def, (this.results.get(def) ?? new Map()).set(this.describe(call), result));
  }

  private describe({ args, keywords }: Call): string {
    const identify = (thing: object): number => this.ids.get(thing) ?? this.ids.set(thing, this.ids.size).size - 1;
    return [...args, ...keywords.values()]
      .flatMap((value) => listContents(value, 30))
      .flatMap((one): (string | number)[] => {
        if (one.kind === "constant") return typeof one.value === "string" ? [one.value] : [];
        return one.kind === "native" || one.kind === "closure" ? [identify(one.kind === "native" ? one : one.def)] : [];
      })
      .join("\n");
  }
}
