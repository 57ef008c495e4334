import { join } from "node:path";
import { readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import type { Context, SentCall } from "../run/context.js";

/** A role can write to progress.md, where one line would skip the audit or the review. Its edits are taken back. */
export function restoreProgress({ paths, notify }: Context, { id, progress }: SentCall): void {
  const found = readTextIfExists(paths.progress);
  if (found === progress) return;
  const copy = join(paths.ownFolder, "logs", `${id}.progress.md`);
  writeFileAtomically(copy, found ?? "");
  writeFileAtomically(paths.progress, progress);
  notify(`progress.md changed while an agent was at work, and was put back. The changed file is ${copy}.`);
}
