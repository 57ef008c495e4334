import { join, sep } from "node:path";
import { describeChanges } from "../repositories/describe-repositories.js";
import { isAllNamed, isDirty, listChangedFiles, type Repository } from "../repositories/read-repositories.js";
import { type Dialogue, openDialogue } from "./questions.js";
import { type Action, type RunState, stop } from "./state.js";

interface Allowances {
  /** The user may be preparing an amendment in place. */
  mayEditSpec?: boolean;
  /** Someone may have landed the work already. */
  mayBeMerged?: boolean;
}

/** Step 3, ahead of everything that builds on the work trees. Undefined once they are clean and on the work branch. */
export function requireReadyTrees(state: RunState, allowances: Allowances = {}): Action | undefined {
  const { paths, repositories, work } = state;
  if (repositories.length === 0) {
    return stop(`There is no git repository at or under ${paths.root}.`, "Run git init, and commit the spec.");
  }
  const isUnsettled = (file: string): boolean => !allowances.mayEditSpec || file !== paths.spec;
  if (listChangedFiles(repositories).some(isUnsettled)) {
    // Each commit is journalled, so changes that appear later get a question of their own.
    const dialogue = openDialogue(state.answers, `trees ${state.records.length} ${state.entries.length}`);
    return settleDirtyTrees(dialogue, paths.root, repositories);
  }

  const foreign = work.find(({ path }) => !repositories.some((each) => each.path === path));
  if (foreign !== undefined) {
    return stop(
      `The latest result lists ${foreign.path}, which is not a repository of the project at ${paths.root}.`,
      `If it was moved, move it back, or correct the paths in ${paths.runFolder}.`,
    );
  }
  const lost = work.find(({ tip, isMerged }) => tip === null && !(isMerged && allowances.mayBeMerged));
  if (lost !== undefined) {
    return stop(`${lost.path} no longer has the branch ${paths.branch}.`, "Restore it at the latest result's Head.");
  }
  const away = work.find(
    ({ path, tip }) => tip !== null && repositories.find((each) => each.path === path)?.branch !== paths.branch,
  );
  return away && { type: "return-to-work-branch", path: away.path };
}

function settleDirtyTrees(dialogue: Dialogue, root: string, repositories: Repository[]): Action {
  const found = repositories.filter(isDirty).flatMap((repository) => describeChanges(root, repository));
  const { option, covers = [] } = dialogue.findAnswer("dirty-tree") ?? {};
  if (option === "commit" && isAllNamed(repositories, covers)) return { type: "commit-dirty-trees", files: covers };
  if (option === "stop") {
    return stop(["There is uncommitted content.", ...found].join("\n"), "Commit, stash or discard it.");
  }
  const lines = ["Uncommitted content would end up in the next role's work.", ...found];
  // Whoever answered ahead did not know of every file that lies about, and one may be a key.
  const mustBeShown = repositories.some(({ path, changes }) =>
    changes.some(({ state, file }) => state === "untracked" && !join(path, file).startsWith(join(root, ".kiko", sep))),
  );
  return dialogue.ask("dirty-tree", lines, listChangedFiles(repositories), { mustBeShown });
}
