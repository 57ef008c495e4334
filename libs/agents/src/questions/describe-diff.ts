import { structuredPatch } from "diff";

/** The hunks of a unified diff, for a person who is to approve a change. */
export function describeDiff(before: string, after: string): string {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 2, stripTrailingCr: true });
  return hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]).join("\n");
}
