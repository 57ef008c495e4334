/** Every version of the rule has these words, by which contracts are known to name their cases. */
export const TITLE_RULE_MARK = "Case, spacing and punctuation do not matter, and one title may hold several names.";

const TITLE_RULE = `A response's case is met by a test that gets that response from the app and asserts on it. A criterion is cited in its test's title, or in a comment right above or inside the test. For any other case, and where no test sends the app a request, the test's full title must contain the case's name. ${TITLE_RULE_MARK}`;

export function describeTitleRule(prefix: string | null): string {
  if (prefix === null) return TITLE_RULE;
  return `${TITLE_RULE} A title that cites a criterion or a constraint also names this feature, as in \`${prefix} AC-1\`.`;
}

export function readCasePrefix(text: string): string | null {
  return /names this feature, as in `([^`]+) AC-1`/.exec(text.replaceAll(/\s+/g, " "))?.[1] ?? null;
}
