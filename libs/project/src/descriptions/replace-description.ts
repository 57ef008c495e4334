export interface Version {
  id: string;
  /** Null where the host shows that there was an edit, but not its text. */
  text: string | null;
}

/** Of an issue or a pull request. */
export interface Description {
  read(): Promise<string>;
  write(text: string): Promise<unknown>;
  /** The latest ones, newest first. Null if the host is known to give them to nobody. */
  listVersions(): Promise<Version[] | null>;
}

const MOST_WRITES = 3;

/**
 * No host has a conditional update, so someone's edit may land between our read and our write. The history shows it
 * afterwards, and then their text is written back, with `change` made to it. Where such an edit would be gone for good,
 * nothing is written. False if the host keeps a history, but we could not read it.
 */
export async function replaceDescription(description: Description, change: (text: string) => string): Promise<boolean> {
  const list = (): Promise<Version[] | null | undefined> => description.listVersions().catch(() => undefined);
  // Before the read, so that whatever is new to the history afterwards is no older than the text that we change.
  let known = await list();
  if (known === null)
    throw new Error("this server shows no earlier descriptions, so a write could lose someone's edit");
  let expected = await description.read();
  let text = change(expected);
  if (text === expected) return true;
  for (let count = 1; count <= MOST_WRITES; count += 1) {
    await description.write(text);
    const versions = await list();
    if (!versions) return false;
    const seen: string[] | undefined = known?.map(({ id }) => id);
    const fresh: Version[] = versions.filter(({ id }) => !seen?.includes(id));
    const ours = fresh.findIndex((version) => isSame(version, text));
    if (ours === -1) return false;
    const before: Version | undefined = fresh[ours + 1];
    if (before === undefined || isSame(before, expected)) return true;
    // Without the earlier list, an old version could pass for a new one.
    if (seen === undefined && !fresh.slice(ours + 1).some((version) => isSame(version, expected))) return false;
    if (ours > 0 || before.text === null) break;
    [known, expected, text] = [versions, text, change(before.text)];
  }
  throw new Error("someone edited the description at the same moment, and that edit is now only in its history");
}

function isSame({ text }: Version, other: string): boolean {
  const tidy = (whole: string): string => whole.replaceAll("\r\n", "\n").trim();
  return text !== null && tidy(text) === tidy(other);
}
