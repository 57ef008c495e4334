import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { git } from "@gatewright/project";
import type { BehaviorDocument } from "../documents.js";
import { findCommit } from "../repositories/revisions.js";

export interface BehaviorOptions {
  cwd?: string;
  repository: string;
  base: string;
  head: string;
  /** Where `.kiko` is, from the top of the repository. The default is the top itself. */
  workspace?: string;
}

export interface FileChange {
  file: string;
  modes: [before: string, after: string];
  blobs: [before: string, after: string];
}

const MARKUP = /\.(md|markdown|rst|adoc)$/i;
/** Only in capitals: `scripts/changelog` is a program, and `data/authors.txt` is data. */
const PLAIN_DOCUMENT = /(^|\/)(README|LICEN[CS]E|NOTICE|CHANGELOG|AUTHORS)(\.txt)?$/;
/** Also SQL where a migration tool would look for it, or named as one would number it. */
const MIGRATION =
  /(^|\/)(migrations\/|(migration|migrate|changelog|drizzle)\/.*\.(sql|ya?ml)$|([vub]?\d|r__)[^/]*\.sql$)/i;
const ABSENT = "000000";
const REGULAR = ["100644", "100755", ABSENT];
const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g;

/** Whether anything that runs can behave differently at `head`. Whatever cannot be shown harmless counts as changed. */
export async function checkBehavior(options: BehaviorOptions): Promise<BehaviorDocument> {
  const { cwd = process.cwd(), workspace = ".kiko" } = options;
  const repository = resolve(cwd, options.repository);
  const base = await requireCommit(repository, options.base);
  const head = await requireCommit(repository, options.head);
  const changes = await explainChanges(repository, await listChanges(repository, base, head), workspace);
  return { kind: "kiko-behavior", verdict: changes.length > 0 ? "CHANGED" : "UNCHANGED", base, head, changes };
}

/** The changes that may matter, each with the reason. */
export async function explainChanges(
  repository: string,
  files: FileChange[],
  workspace: string,
): Promise<BehaviorDocument["changes"]> {
  const changes: BehaviorDocument["changes"] = [];
  for (const change of files) {
    const reason = change.file.startsWith(`${workspace}/`) ? null : await explainChange(repository, change);
    if (reason !== null) changes.push({ file: change.file, reason });
  }
  return changes;
}

async function requireCommit(repository: string, revision: string): Promise<string> {
  if (!existsSync(repository)) throw new GatewrightError("file-not-found", `${repository} does not exist.`);
  const commit = await findCommit(repository, revision);
  if (commit !== null) return commit;
  throw new GatewrightError("unknown-revision", `"${revision}" is not a commit of a repository at ${repository}.`);
}

export async function listChanges(repository: string, base: string, head: string): Promise<FileChange[]> {
  const raw = await git(repository, [
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    "--ignore-submodules=none",
    "--end-of-options",
    base,
    head,
  ]);
  return [...raw.matchAll(RAW_ENTRY)].map(([, oldMode = "", newMode = "", oldBlob = "", newBlob = "", file = ""]) => ({
    file,
    modes: [oldMode, newMode],
    blobs: [oldBlob, newBlob],
  }));
}

/** Why the change may matter, or null when it cannot. */
async function explainChange(repository: string, { file, modes, blobs }: FileChange): Promise<string | null> {
  if (MIGRATION.test(file)) return "it is a migration, and migration tools compare checksums";
  if (!modes.every((mode) => REGULAR.includes(mode))) return "it is a link or a submodule";
  if (!modes.includes(ABSENT) && modes[0] !== modes[1]) return "its mode changed";
  if (MARKUP.test(file) || PLAIN_DOCUMENT.test(file)) return null;
  if (modes.includes(ABSENT)) return modes[0] === ABSENT ? "it is new" : "it was deleted";

  const { canCompare, compareSources } = await import("@gatewright/syntax");
  if (!canCompare(file)) return "no parser reads this type of file";
  // `git` drops a final line break. In a batch that is git's own, so the file keeps its last one.
  const read = async (blob: string): Promise<string> =>
    (await git(repository, ["cat-file", "--batch"], { input: `${blob}\n` })).replace(/^.*\n?/, "");
  const [before, after] = await Promise.all([read(blobs[0]), read(blobs[1])]);
  if (before === after) return "git does not have its content";
  // Two different bytes can decode to the same replacement character.
  if (`${before}${after}`.includes("\uFFFD")) return "it is not UTF-8 text";
  const reasons = { same: null, code: "its code changed", directives: "a directive comment changed" };
  const difference = await compareSources(file, before, after);
  return difference === "unparsable" ? "it does not parse" : reasons[difference];
}
