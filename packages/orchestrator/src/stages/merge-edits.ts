// Whose version of a file gets into the project, when roles have worked on private copies.
import { basename, dirname, join } from "node:path";
import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import {
  applyViewChange,
  copyViewFile,
  GatewrightError,
  keepIgnoredPaths,
  listSome,
  listUncoveredFolders,
  listViewChanges,
  moveViewFolder,
  type ViewChange,
} from "@gatewright/project";
import { locate, toProjectPath } from "../feature/files.js";
import type { Role } from "../prompts/roles.js";
import type { Flow } from "../workflow/flow.js";
import type { Stage, ViewEdit } from "./job.js";

interface RoleChange extends ViewChange {
  role: Role;
  isOwn: boolean;
  /** From the feature folder: where the role's version goes if it is not applied. */
  aside: string;
}

/** `views` holds a folder for each role. */
export async function mergeEdits(flow: Flow, { jobs, findOwners }: Stage, views: string): Promise<ViewEdit[]> {
  const { feature, notify } = flow.setting;
  // Who owns what is read from protected files. If an agent has broken one, that edit is reported next.
  const ownerOf = await findOwners?.().catch((error) => {
    if (!(error instanceof GatewrightError)) throw error;
  });
  const listChanges = (): RoleChange[] =>
    jobs.flatMap(({ role }) =>
      listViewChanges(join(views, role)).map((change) => {
        const isOwn = ownerOf !== undefined && (ownerOf(change.path) ?? role) === role;
        return { ...change, role, isOwn, aside: `${JOURNAL_FOLDER}/set-aside/${basename(views)}/${role}` };
      }),
    );
  // Looked at first, since the merge itself may remove a folder.
  const uncovered = jobs.flatMap(({ role }) =>
    listUncoveredFolders(feature.root, join(views, role)).map((path) => ({ role, path })),
  );
  const edits = uncovered.map((each): ViewEdit => ({ ...each, outcome: "uncovered", keptAs: null }));
  const settle = (change: RoleChange, mayApply: boolean): void => {
    const { role, path, isOwn, after, aside } = change;
    if (mayApply && applyViewChange(feature.root, change)) {
      if (!isOwn && !change.isFolder) edits.push({ role, path, outcome: "applied", keptAs: null });
      return;
    }
    if (after !== null) copyViewFile(change, locate(feature, aside));
    const keptAs = after === null ? null : toProjectPath(feature, `${aside}/${path}`);
    edits.push({ role, path, outcome: "refused", keptAs });
  };

  const found = listChanges();
  const changes = (await moveIgnoredFolders(flow, found)) ? listChanges() : found;
  // Where two have changed a file, the owner's version is the one that gets in.
  for (const change of changes.filter(({ isOwn }) => isOwn)) settle(change, true);
  const foreign = changes.filter(({ isOwn }) => !isOwn);
  const ignored = await keepIgnoredPaths(
    feature.root,
    [...foreign, ...edits].map(({ path }) => path),
  );
  // Git could not bring back an ignored file, and no later check would show that it changed.
  for (const change of foreign) settle(change, change.isFolder || change.before === null || !ignored.has(change.path));

  const spared = edits.flatMap(({ role, path, outcome, keptAs }) =>
    ignored.has(path) && outcome === "refused" ? `${path} (${keptAs ?? `${role} deleted it`})` : [],
  );
  if (spared.length > 0) notify(`These ignored files stay, and a layer's version is set aside: ${listSome(spared)}`);
  return edits.filter(({ path }) => !ignored.has(path));
}

/** Two installs, merged file by file, would be neither. So a new ignored folder comes whole, from one role. True if any moved. */
async function moveIgnoredFolders({ setting }: Flow, changes: RoleChange[]): Promise<boolean> {
  const { feature, notify } = setting;
  const fresh = changes.filter(({ isFolder, before, movedFrom }) => isFolder && before === null && !movedFrom);
  const ignored = await keepIgnoredPaths(
    feature.root,
    fresh.map(({ path }) => `${path}/`),
  );
  const tops = fresh.filter(({ path }) => ignored.has(`${path}/`) && !ignored.has(`${dirname(path)}/`));
  const twins: string[] = [];
  for (const change of tops.toSorted((a, b) => Number(b.isOwn) - Number(a.isOwn))) {
    if (!moveViewFolder(change, feature.root) && moveViewFolder(change, locate(feature, change.aside)))
      twins.push(`${change.path}/ (${toProjectPath(feature, `${change.aside}/${change.path}`)})`);
  }
  if (twins.length > 0)
    notify(`These ignored folders were made twice, and one of each is set aside: ${listSome(twins)}`);
  return tops.length > 0;
}
