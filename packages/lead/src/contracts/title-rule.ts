export const TITLE_RULE =
  "The full title of a test must contain the name of the case that it covers. Case, spacing and punctuation do not matter, and one title may hold several names.";

export function describeTitleRule(prefix: string | null): string {
  if (prefix === null) return TITLE_RULE;
  return `${TITLE_RULE} A title that cites a criterion or a constraint also names this feature, as in \`${prefix} AC-1\`.`;
}

export function readCasePrefix(text: string): string | null {
  return /names this feature, as in `([^`]+) AC-1`/.exec(text.replaceAll(/\s+/g, " "))?.[1] ?? null;
}
