import { existsSync } from "node:fs";
import { join } from "node:path";
import { editFile } from "@gatewright/artifacts/internal";
import { tryGit, writeFileAtomically } from "@gatewright/project";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

/** KAIROS's own "do not ask again" marker. */
const MARKER = ".kairos/.gitignore-prompted";

/** Asks, once for a project, whether git should ignore `.kairos/`. */
export function* offerGitignore(flow: Flow): Work<void> {
  const { root } = flow.feature;
  if (!(yield* flow.once(ENTRIES.gitignoreNeeded(), "See whether git ignores .kairos/", () => isQuestionDue(root))))
    return;
  const { option } = yield* flow.ask({
    id: "gitignore",
    key: "gitignore",
    text: "Git does not ignore .kairos/, which holds this run's working files. Add it to .gitignore?",
    options: [
      { id: "add", description: "Append .kairos/ to .gitignore" },
      { id: "leave", description: "Leave .gitignore alone, and do not ask again" },
    ],
  });
  yield* flow.once(ENTRIES.gitignoreSettled(), "Settle .gitignore", async () => {
    if (option === "add") await editFile(join(root, ".gitignore"), (text) => appendLine(text ?? "", ".kairos/"));
    writeFileAtomically(join(root, MARKER), "");
  });
}

async function isQuestionDue(root: string): Promise<boolean> {
  if (existsSync(join(root, MARKER))) return false;
  // 0: ignored. 1: not ignored. 128: no repository.
  return (await tryGit(root, ["check-ignore", "--quiet", "--no-index", MARKER])).exitCode === 1;
}

function appendLine(text: string, line: string): string {
  if (text.split(/\r?\n/).includes(line)) return text;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  return `${text}${text === "" || text.endsWith("\n") ? "" : end}${line}${end}`;
}
