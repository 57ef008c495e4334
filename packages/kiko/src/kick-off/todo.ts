// TODO.md holds outcomes that wait their turn, among whatever else people keep there. Only their own lines are touched.
import { type Outcome, PRIORITIES } from "./forms.js";

const HEADING = /^ {0,3}#{1,6}\s+[*_]*(.*?)[*_:\s#]*$/;
const BULLET = /^ ?[-*+]\s+(?:\[[ x]\]\s+)?[*_`]*([^\s*`[]+?)[*_`:]*\s+[*_`]*\[(P[012])\][*_`]*\s+(.*\S)/i;
const ARROW = /\s*(?:→|->)\s*/;

interface Line {
  /** With its line break. */
  text: string;
  /** The heading above it, in lower case. Null in a code fence or a comment. */
  section: string | null;
  isHeading: boolean;
}

export function readOutcomes(text: string): Outcome[] {
  const lines = scan(text);
  const chains = lines.map(readChain);
  const listPrerequisites = (id: string): string[] =>
    chains.flatMap((chain) => (chain.indexOf(id) > 0 ? [chain[chain.indexOf(id) - 1] ?? ""] : []));
  const outcomes = lines.flatMap((line) => readOutcome(line) ?? []);
  const ids = new Set(outcomes.map(({ id }) => id));
  return outcomes.map((outcome) => ({
    ...outcome,
    waitsOn: [...new Set(listPrerequisites(outcome.id))].filter((id) => ids.has(id)),
  }));
}

/** Passes over those whose id is there. */
export function addOutcomes(text: string, outcomes: Outcome[]): string {
  const known = new Set(readOutcomes(text).map(({ id }) => id));
  const fresh = outcomes.filter(({ id }) => !known.has(id));
  const chains = fresh.flatMap(({ id, waitsOn }) => {
    if (waitsOn.length > 0) return waitsOn.map((first) => `${first} → ${id}`);
    return fresh.some((other) => other.waitsOn.includes(id)) ? [] : [id];
  });
  const bullets = fresh.map((outcome) => `- ${describeOutcome(outcome)}`);
  return appendToSection(appendToSection(text, "Outcomes", bullets), "Dependencies", chains);
}

/** An outcome that someone has reworded since stays. */
export function removeOutcomes(text: string, outcomes: Outcome[]): string {
  const isPicked = (each?: Pick<Outcome, "id" | "text">): boolean =>
    outcomes.some(({ id, text }) => id === each?.id && text === each.text);
  const lines = scan(text);
  const gone = lines.flatMap((line) => readOutcome(line) ?? []).filter(isPicked);
  const kept = lines.map((line) => {
    if (isPicked(readOutcome(line))) return "";
    const chain = readChain(line);
    const rest = chain.filter((id) => !gone.some((each) => each.id === id));
    if (rest.length === chain.length) return line.text;
    return rest.length === 0 ? "" : line.text.replace(/[^\r\n]*/, () => rest.join(" → "));
  });
  return kept.join("");
}

export function describeOutcome({ id, priority, text }: Outcome): string {
  return `${id} [${priority}] ${text}`;
}

function readOutcome({ text, section }: Line): Omit<Outcome, "waitsOn"> | undefined {
  const [, id, mark, words = ""] = (section === "outcomes" && BULLET.exec(text)) || [];
  const priority = PRIORITIES.find((each) => each === mark?.toUpperCase());
  return id === undefined || priority === undefined ? undefined : { id, priority, text: words };
}

function readChain({ text, section, isHeading }: Line): string[] {
  if (section !== "dependencies" || isHeading) return [];
  const ids = text
    .trim()
    .replace(/^[-*+]\s+/, "")
    .replaceAll(/[*`]/g, "")
    .split(ARROW);
  return ids.every((id) => /^\S+$/.test(id)) ? ids : [];
}

function scan(text: string): Line[] {
  let section = "";
  let closer: RegExp | undefined;
  return (text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []).map((line) => {
    const wasOpen = closer !== undefined;
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (wasOpen) closer = closer?.test(line) ? undefined : closer;
    else if (fence !== undefined) closer = new RegExp(`^\\s*${fence}`);
    else if (/^\s*<!--(?!.*-->)/.test(line)) closer = /-->/;
    if (wasOpen || closer !== undefined) return { text: line, section: null, isHeading: false };
    const heading = HEADING.exec(line.replace(/^\uFEFF/, ""))?.[1];
    section = heading?.toLowerCase() ?? section;
    return { text: line, section, isHeading: heading !== undefined };
  });
}

function appendToSection(text: string, title: string, additions: string[]): string {
  if (additions.length === 0) return text;
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = scan(text === "" || text.endsWith("\n") ? text : text + lineBreak);
  const last = lines.findLastIndex((line) => line.section === title.toLowerCase() && line.text.trim() !== "");
  const opening = last === -1 ? ["", `## ${title}`, ""] : lines[last]?.isHeading ? [""] : [];
  const texts = lines.map((line) => line.text);
  texts.splice(last === -1 ? lines.length : last + 1, 0, [...opening, ...additions, ""].join(lineBreak));
  return texts.join("");
}
