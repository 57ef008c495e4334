import { distance } from "fastest-levenshtein";
import type { FoundField } from "./find-field.js";

/** The body is the promised one, with another name in this field's place. No envelope or change of case explains that. */
export function isRenamed(name: string, promised: string[], find: (name: string) => FoundField): boolean {
  const found = find(name);
  if (found.state !== "absent") return false;
  const fold = (text: string): string => text.replace(/[_-]/g, "").toLowerCase();
  const split = (text: string): string[] => text.split(/\.|\[\d*\]/).filter((step) => step !== "");
  const steps = split(name).map(fold);
  const named = promised.flatMap(split);
  const strays = found.listed.filter((listed) => !named.includes(listed)).map(fold);
  const isAlike = (stray: string): boolean =>
    steps.some((step) => distance(stray, step) <= Math.max(stray.length, step.length) / 2);
  const hasOthers = promised.every((other) => other === name || find(other).state !== "absent");
  return hasOthers && strays.some(isAlike) && !steps.some((step) => strays.includes(step));
}
