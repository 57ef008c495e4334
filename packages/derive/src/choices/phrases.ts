import { type AgentName, AREAS, type Area } from "../vocabulary.js";

export interface Intent {
  /** The phrases that chose areas, as the table spells them. */
  phrases: string[];
  /** Null when no phrase fired. */
  areas: Area[] | null;
  add: AgentName[];
  decideEachStep: boolean;
  /** The prompt asks for the pipeline to be derived. */
  derive: boolean;
}

const PHRASES: { words: string[]; areas: readonly Area[]; add?: AgentName[] }[] = [
  { words: ["analizziamo", "analizza", "analyze", "analyse"], areas: ["analysis"] },
  {
    words: ["rendi ready", "rendiamo ready", "rendere ready", "make ready", "make it ready"],
    areas: ["analysis"],
    add: ["pm-agent", "architect-agent"],
  },
  { words: ["implementiamo", "implementa", "sviluppiamo", "implement"], areas: AREAS },
  {
    words: ["finalizziamo", "finalizza", "chiudiamo la issue", "chiudi la issue", "finalize", "wrap up"],
    areas: ["review"],
  },
];

export const EACH_STEP_PHRASES: string[] = ["decide each step", "decidi tu ogni step"];

/** What the text that started the run says it is for. Never give it an issue's text. */
export function readIntent(prompt: string): Intent {
  // Split by hand: `\b` takes an accented letter for the end of a word.
  const text = ` ${prompt
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}_]+/gu, " ")} `;
  const says = (phrase: string): boolean => text.includes(` ${phrase} `);
  const rows = PHRASES.filter(({ words }) => words.some(says));
  return {
    phrases: rows.flatMap(({ words }) => words.filter(says)),
    areas: rows.length === 0 ? null : AREAS.filter((area) => rows.some(({ areas }) => areas.includes(area))),
    add: rows.flatMap(({ add = [] }) => add),
    decideEachStep: EACH_STEP_PHRASES.some(says),
    derive: asksToDerive(prompt),
  };
}

const DERIVE_OBJECT = /\bderive (?:the |a |its )?(?:pipeline|agents)\b/;
/** The word ends its clause, and no verb or subject leads up to it. */
const DERIVE_ALONE =
  /(?<!\b(?:to|we|they|you|i|can|should|must|will|not|don't|never|that|which) )\bderive(?: it)?(?: instead| again| anew| please)?$/;

/** "Derive the price from the weight" is about the feature. */
function asksToDerive(prompt: string): boolean {
  const clauses = prompt.toLowerCase().split(/[,;:!?\n]|\.(?!\w)|\s[—–-]\s|\b(?:and|then)\b/);
  return clauses
    .map((clause) => clause.replaceAll(/[*`"]/g, "").replaceAll(/\s+/g, " ").trim())
    .some((clause) => DERIVE_OBJECT.test(clause) || DERIVE_ALONE.test(clause));
}
