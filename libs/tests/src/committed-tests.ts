import { git } from "@gatewright/project";
import { type DeclaredTest, MAX_BYTES, mayDeclareTests, parseTests } from "./declared-tests.js";
import { compareDeclaredTests, type SilencedTest } from "./silenced-tests.js";

/** A file that differs between two commits. git names an absent side by zeros. */
interface ChangedFile {
  file: string;
  blobs: [before: string, after: string];
}

/** The tests that one commit would run, and that a later one skips or lacks. */
export async function compareCommittedTests(repository: string, changes: ChangedFile[]): Promise<SilencedTest[]> {
  const files = changes.filter(({ file }) => mayDeclareTests(file));
  const list = async (side: 0 | 1): Promise<DeclaredTest[]> => {
    const tests: DeclaredTest[] = [];
    for (const { file, blobs } of files.filter(({ blobs }) => /[^0]/.test(blobs[side]))) {
      const source = await git(repository, ["cat-file", "blob", blobs[side]]);
      if (source.length <= MAX_BYTES) tests.push(...parseTests(file, source));
    }
    return tests;
  };
  const before = await list(0);
  return before.length === 0 ? [] : compareDeclaredTests(before, await list(1));
}
