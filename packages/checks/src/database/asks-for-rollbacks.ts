const REQUEST =
  /\b(rollback|down|undo)[ -](script|migration|file)s?\b|\breversible migrations?\b|\bmigrations?\b.{0,80}\b(rollbacks?|reversible|rolled back)\b|\.down\.sql/i;
const DENIAL = /\b(no|not|never|without|none|n\/a|optional|irreversible|forward[ -]only|if|transactions?)\b/i;

/** Whether some sentence asks for rollbacks of migrations. Rolling back a transaction is another matter. */
export function asksForRollbacks(contractText: string): boolean {
  return contractText.split(/\n|[.;]\s/).some((sentence) => REQUEST.test(sentence) && !DENIAL.test(sentence));
}
