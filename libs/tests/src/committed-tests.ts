import { git } from "@gatewright/project";
import { type DeclaredTest, MAX_BYTES, mayDeclareTests, parseTests, type TestSource } from "./declared-tests.js";

/** A file that differs between two commits. git names an absent side by zeros. */
interface ChangedFile {
  file: string;
  blobs: [before: string, after: string];
}

/** The tests of these files in each commit. */
export async function listCommittedTests(
  repository: string,
  changes: ChangedFile[],
): Promise<Record<"before" | "after", DeclaredTest[]>> {
  const files = changes.filter(({ file }) => mayDeclareTests(file));
  const list = async (side: 0 | 1): Promise<DeclaredTest[]> => {
    const sources: TestSource[] = [];
    for (const { file, blobs } of files.filter(({ blobs }) => /[^0]/.test(blobs[side]))) {
      const source = await git(repository, ["cat-file", "blob", blobs[side]]);
      if (source.length <= MAX_BYTES) sources.push({ file, source });
    }
    return parseTests(sources);
  };
  return { before: await list(0), after: await list(1) };
}
