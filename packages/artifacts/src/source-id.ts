// A criterion that came from another tool begins with its id there: `AC-3 — [FR-003] The shed lends tools.`

const LEADING_ID = /^\[([^[\]\n]+)\]\s+/;

export function joinSourceId(sourceId: string, text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const body = lines.join("\n").trim();
  // A list, a table or a fence must start a line.
  const gap = /^(?:[-*+]\s|\d+[.)]\s|\||```|~~~)/.test(body) ? "\n" : " ";
  return `[${sourceId.replaceAll("[", "(").replaceAll("]", ")")}]${gap}${body}`;
}

export function splitSourceId(text: string): { sourceId: string | null; text: string } {
  const [whole = "", sourceId = null] = LEADING_ID.exec(text) ?? [];
  return { sourceId, text: text.slice(whole.length) };
}
