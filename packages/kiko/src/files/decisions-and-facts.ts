import { parseArtifact, trustData, updateArtifact } from "@gatewright/artifacts";
import { readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { readNumber } from "../controller/records.js";
import type { SpecPaths } from "../workspace/find-spec.js";

interface Fact {
  id: string;
  text: string;
  /** Null for the user's word. */
  verified: string | null;
  bearsOn: string[];
}

interface Decision {
  id: string;
  question: string;
  answer: string;
}

export function renderEmptyFacts(slug: string): string {
  return `# Facts — ${slug}\n`;
}

export function listDecisions(paths: SpecPaths): Decision[] {
  return trustData(parseArtifact(readDecisions(paths), { kind: "kiko-decisions", file: paths.decisions })).decisions;
}

export function listFacts(paths: SpecPaths): Fact[] {
  return trustData(parseArtifact(readFacts(paths), { kind: "facts", file: paths.facts })).facts;
}

export function nameNextDecision(decisions: Decision[]): string {
  return `DECISION${findHighest(decisions) + 1}`;
}

/** Leaves out those that are known already. */
export function numberFacts<New extends { text: string }>(known: Fact[], facts: New[]): (New & { id: string })[] {
  const texts = new Set(["", ...known.map(({ text }) => text)]);
  const fresh = facts.filter(({ text }) => !texts.has(text) && texts.add(text));
  return fresh.map((fact, index) => ({ id: `FACT${findHighest(known) + 1 + index}`, ...fact }));
}

/** Does nothing if the file has that id. */
export function appendDecision(paths: SpecPaths, decision: Decision): void {
  writeFileAtomically(paths.decisions, renderWithDecision(readDecisions(paths), decision));
}

export function appendFacts(paths: SpecPaths, facts: Fact[]): void {
  if (facts.length > 0) writeFileAtomically(paths.facts, renderWithFacts(readFacts(paths), facts));
}

export function renderWithDecision(text: string, decision: Decision): string {
  return updateArtifact(text || "# Decisions\n", "kiko-decisions", (data) => ({
    ...data,
    decisions: addMissing(data.decisions, [{ ...decision, by: "user" }]),
  }));
}

export function renderWithFacts(text: string, facts: Fact[]): string {
  return updateArtifact(text || "# Facts\n", "facts", (data) => ({ ...data, facts: addMissing(data.facts, facts) }));
}

/** Words may hold headings, fences or bullets, which would break the list that they are quoted in. */
export function toOneLine(text: string): string {
  return text.trim().replaceAll(/\s+/g, " ");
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
