import { readMustNote } from "@gatewright/ledger/internal";
import type { Snapshot } from "@gatewright/project";
import { createPathResolver, findFileMentions, toOneLine, toProjectPath } from "@gatewright/project";
import type { BacklogItem, FixPass } from "../model/lead-state.js";
import type { Feature } from "./feature.js";
import { REVIEWS, readLiveLoop, readReviewRow } from "./review-files.js";
import type { Workspace } from "./workspace.js";

const ROW_ID = /\b(?:AC-|I|F|C|RR?)\d+\b/;

/** A live Loop State is the whole backlog. Otherwise it is what a review gate marked `MUST`. */
export function readBacklog(
  workspace: Workspace,
  ledger: Feature["ledger"],
  tree: Snapshot,
): Pick<FixPass, "kind" | "backlog"> {
  const resolvePath = createPathResolver(workspace.root, tree.files.keys());
  // A file that does not exist yet needs a folder in its name, or `user.id` and `req.body/req.query` would be files.
  const resolveNew = (path: string): string | null =>
    /^\.?[^./]*\//.test(path) ? toProjectPath(workspace.root, path) : null;
  const findPaths = (text: string): string[] => [
    ...new Set(
      findFileMentions(text).flatMap(({ path }) =>
        path.includes("://") ? [] : (resolvePath(path) ?? resolveNew(path) ?? []),
      ),
    ),
  ];

  const loop = readLiveLoop(workspace);
  if (loop !== null) {
    const backlog = loop.issues.map((text) => ({
      id: ROW_ID.exec(text)?.[0] ?? null,
      text: toOneLine(text),
      paths: findPaths(text),
    }));
    return { kind: `loop iteration ${loop.iteration}`, backlog };
  }

  const rows = ledger.constraints.flatMap((row) => {
    const origin = readMustNote(row.note);
    return row.status === "open" && origin !== null && Object.hasOwn(REVIEWS, origin.phase) ? [{ ...row, origin }] : [];
  });
  const backlog = rows.map(({ id, text, source, note, origin: { phase, rowId } }): BacklogItem => {
    const named = findPaths(`${text} ${source} ${note.replace(/at close: .*/, "")}`);
    const paths = named.length > 0 || rowId === null ? named : findPaths(readReviewRow(workspace, phase, rowId, text));
    return { id, text: toOneLine(`${text} (from ${phase}${rowId === null ? "" : ` ${rowId}`})`), paths };
  });
  const isFromQa = rows.length > 0 && rows.every(({ origin }) => origin.phase === "05b");
  return { kind: `fix pass after the ${isFromQa ? "QA plan" : "review"} gate`, backlog };
}
