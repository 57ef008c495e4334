import { attempt } from "../trackers/attempt.js";
import type { OpenIssue } from "../trackers/open-issue.js";

const MOST_WRITES = 3;

/**
 * No tracker has a conditional update, so someone's edit may land between our read and our write. The issue's history
 * shows it afterwards, and then their text is written back, with `change` made to it. False if the history cannot be read.
 */
export async function replaceDescription(
  { tracker, call }: OpenIssue,
  read: string,
  change: (description: string) => string,
): Promise<boolean> {
  let [expected, text] = [read, change(read)];
  for (let count = 1; count <= MOST_WRITES; count += 1) {
    await tracker.writeDescription?.(call, text);
    const versions = await attempt(async () => (await tracker.listVersions?.(call)) ?? []);
    const overwritten = versions.ok ? findOverwritten(versions.value, text, expected) : null;
    if (overwritten === null) return versions.ok;
    [expected, text] = [text, change(overwritten)];
  }
  throw new Error("the issue is being edited, and the last edit is only in its history");
}

/** Only a version between ours and the one that we expected counts: a history that lags must not bring back an old one. */
function findOverwritten(versions: (string | null)[], written: string, expected: string): string | null {
  const tidy = (text: string | null): string | undefined => text?.replaceAll("\r\n", "\n").trim();
  const [newest, ...earlier] = versions.map(tidy);
  return newest === tidy(written) && earlier.indexOf(tidy(expected)) > 0 ? (versions[1] ?? null) : null;
}
