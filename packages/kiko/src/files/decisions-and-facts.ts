import { parseArtifact, trustData, updateArtifact } from "@gatewright/artifacts";
import { readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { readNumber } from "../controller/records.js";
import type { SpecPaths } from "../workspace/find-spec.js";

interface NewFact {
  id: string;
  text: string;
}

export function renderEmptyFacts(slug: string): string {
  return `# Facts — ${slug}\n`;
}

export function listDecisions(paths: SpecPaths): { id: string }[] {
  return trustData(parseArtifact(readDecisions(paths), { kind: "kiko-decisions", file: paths.decisions })).decisions;
}

export function findNextDecisionId(paths: SpecPaths): string {
  return `DECISION${findHighest(listDecisions(paths)) + 1}`;
}

/** Leaves out the facts that the file already holds. */
export function numberNewFacts(paths: SpecPaths, texts: string[]): NewFact[] {
  if (texts.length === 0) return [];
  const data = trustData(parseArtifact(readFacts(paths), { kind: "facts", file: paths.facts }));
  const fresh = [...new Set(texts)].filter((text) => text !== "" && !data.facts.some((fact) => fact.text === text));
  return fresh.map((text, index) => ({ id: `FACT${findHighest(data.facts) + 1 + index}`, text }));
}

/** Does nothing if the file has that id. */
export function appendDecision(paths: SpecPaths, decision: { id: string; question: string; answer: string }): void {
  const text = updateArtifact(readDecisions(paths), "kiko-decisions", (data) => ({
    ...data,
    decisions: addMissing(data.decisions, [{ ...decision, by: "user" }]),
  }));
  writeFileAtomically(paths.decisions, text);
}

export function appendFacts(paths: SpecPaths, facts: NewFact[], decision: string): void {
  if (facts.length === 0) return;
  const entries = facts.map((fact) => ({ ...fact, verified: null, bearsOn: [decision] }));
  const text = updateArtifact(readFacts(paths), "facts", (data) => ({
    ...data,
    facts: addMissing(data.facts, entries),
  }));
  writeFileAtomically(paths.facts, text);
}

function readDecisions({ decisions, slug }: SpecPaths): string {
  const text = readTextIfExists(decisions);
  return text?.trim() ? text : `# Decisions — ${slug}\n`;
}

function readFacts({ facts, slug }: SpecPaths): string {
  const text = readTextIfExists(facts);
  return text?.trim() ? text : renderEmptyFacts(slug);
}

function addMissing<Entry extends { id: string }>(entries: Entry[], more: NoInfer<Entry>[]): Entry[] {
  return [...entries, ...more.filter(({ id }) => !entries.some((entry) => entry.id === id))];
}

function findHighest(entries: { id: string }[]): number {
  return entries.reduce((highest, { id }) => Math.max(highest, readNumber(id)), 0);
}
