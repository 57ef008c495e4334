// Since KAIROS v10, a review's row may open with its cause, and only the rows of the work itself feed the fix loop.
import { hasPrefix } from "./common.js";

const CAUSES = ["work", "extra", "issue", "design", "unsure", "environment", "pre-existing", "taste"] as const;
export type Cause = (typeof CAUSES)[number];

/** It may follow the file and line with which older rows open. */
const OPENING = new RegExp(`^((?:\\S+:\\d+\\S*[\\s:—–-]+)?)[*_\`]*(${CAUSES.join("|")})[*_\`]*\\s?:[*_\`]*\\s*`, "i");

export function readCause(description: string): Cause | null {
  const word = OPENING.exec(description)?.[2]?.toLowerCase();
  return CAUSES.find((cause) => cause === word) ?? (hasPrefix(description, "Pre-existing") ? "pre-existing" : null);
}

export function dropCause(description: string): string {
  return description.replace(OPENING, "$1");
}
