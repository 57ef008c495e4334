import { existsSync } from "node:fs";
import { join } from "node:path";
import { appendSections, cutSections, displayPath, editFile } from "@gatewright/artifacts/internal";
import type { WriteOptions } from "./change-ledger.js";
import { editTable } from "./edit-table.js";
import { locateTable } from "./ledger.js";

/** Brings an older ledger to today's form, and gives the files that changed. */
export async function migrateLedger(featurePath: string, { dryRun = false }: WriteOptions = {}): Promise<string[]> {
  if (!dryRun) await migrateLedger(featurePath, { dryRun: true });
  const changed: string[] = [];
  const edit = async (
    path: string,
    change: (text: string, file: string) => string | Promise<string>,
  ): Promise<void> => {
    const file = displayPath(path);
    if ((await editFile(path, (text) => change(text ?? "", file), { dryRun })).changed) changed.push(file);
  };
  for (const table of ["constraints", "decisions"] as const) {
    const path = locateTable(featurePath, table);
    if (existsSync(path)) await edit(path, (text, file) => editTable({ text, table, file, widen: true }, () => {}));
  }
  const questions = locateTable(featurePath, "questions");
  if (!existsSync(questions)) return changed;
  await edit(questions, async (text, file) => {
    const { rest, sections } = cutSections(text, /^loop(?:state|history)/, file);
    // Copied first and cut last: a kill in between loses nothing.
    if (sections.length > 0)
      await edit(join(featurePath, "ledger", "loops.md"), (loops, name) =>
        appendSections(loops || "# Loops\n", sections, name),
      );
    return rest;
  });
  return changed;
}
