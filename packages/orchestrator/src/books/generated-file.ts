import { basename, join } from "node:path";
import { editFile, readTextIfExists } from "@gatewright/artifacts/internal";
import { keepEdits, writeFileAtomically } from "@gatewright/project";
import type { Flow } from "../workflow/flow.js";

/**
 * Writes a file for people, by its path from the project. What a person wrote in it stays, or else is kept in a copy
 * in the feature folder. `generate` gets the text as it is.
 */
export async function writeGenerated(
  { setting }: Flow,
  path: string,
  generate: (text: string) => string,
): Promise<void> {
  const { feature, journalFolder, notify } = setting;
  const memory = join(journalFolder, "generated", `${basename(path)}.txt`);
  await editFile(join(feature.root, path), (current) => {
    const last = readTextIfExists(memory);
    const { text, generated, copy } = keepEdits(basename(path), { last, current, next: generate(current ?? "") });
    // Every line that we ever wrote, and before the file itself: after a kill, none may pass for a person's.
    const known = [...new Set([...(last?.split("\n") ?? []), ...generated.split(/\r?\n/)])].join("\n");
    if (known !== last) writeFileAtomically(memory, known);
    if (copy !== null) {
      // Without a memory, the file is as likely to be an earlier run's as a person's.
      const folder = last === null ? join(journalFolder, "replaced") : feature.path;
      writeFileAtomically(join(folder, copy.file), copy.text);
      notify(
        `${path} held text that cannot stay in it. The earlier file is kept as ${join(folder, copy.file).slice(feature.root.length + 1)}.`,
      );
    }
    return text;
  });
}
