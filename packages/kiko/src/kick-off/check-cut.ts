import type { Cut, Outcome } from "./forms.js";

/** What is wrong with a planner's cut, given the outcomes that wait in TODO.md. */
export function checkCut({ outcomes, pick }: Cut, waiting: Outcome[]): string[] {
  const all = joinOutcomes(outcomes, waiting);
  const faults = outcomes.flatMap(({ id, text, waitsOn }, index) => {
    const isTaken =
      outcomes.findIndex((other) => other.id === id) < index ||
      waiting.some((other) => other.id === id && other.text !== text);
    const unknown = waitsOn.filter((first) => !all.some((other) => other.id === first));
    return [
      ...(/^[A-Za-z\d]([\w.-]*[A-Za-z\d])?$/.test(id) ? [] : [`The id ${id} must be letters, digits and hyphens.`]),
      ...(isTaken ? [`The id ${id} is taken.`] : []),
      ...unknown.map((first) => `${id} waits on ${first}, which is no outcome.`),
      ...(listPrerequisites(all, id).has(id) ? [`${id} waits on itself.`] : []),
    ];
  });
  return [...faults, ...checkPick(pick, all)];
}

export function checkPick(pick: string[], all: Outcome[]): string[] {
  return pick.flatMap((id) => {
    const outcome = all.find((each) => each.id === id);
    if (outcome === undefined) return [`The pick names ${id}, which is no outcome.`];
    return outcome.waitsOn
      .filter((first) => !pick.includes(first))
      .map((first) => `${id} waits on ${first}, which is not picked.`);
  });
}

/** A new outcome is as urgent as the most urgent one that waits on it. */
export function joinOutcomes(fresh: Outcome[], waiting: Outcome[]): Outcome[] {
  const added = fresh.filter(({ id }) => !waiting.some((each) => each.id === id));
  const needs = added.map(({ id, priority }) => ({ priority, ids: listPrerequisites(added, id) }));
  const raise = (outcome: Outcome): Outcome => {
    const marks = needs.flatMap(({ priority, ids }) => (ids.has(outcome.id) ? [priority] : []));
    return { ...outcome, priority: [outcome.priority, ...marks].sort()[0] ?? outcome.priority };
  };
  return [...waiting, ...added.map(raise)];
}

function listPrerequisites(all: Outcome[], id: string): Set<string> {
  const waitsOn = new Map(all.map((each) => [each.id, each.waitsOn]));
  const found = new Set(waitsOn.get(id));
  for (const first of found) for (const earlier of waitsOn.get(first) ?? []) found.add(earlier);
  return found;
}
