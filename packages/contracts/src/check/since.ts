import { copyFileSync, existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { type Design, GatewrightError } from "@gatewright/artifacts";
import { type CheckedLayer, type Mismatch, runChecks } from "@gatewright/checks";
import {
  CONFIG_FILE,
  createThrowawayCopy,
  type FileChange,
  git,
  loadConfig,
  maskData,
  tryGit,
} from "@gatewright/project";
import { EMPTY_DESIGN, loadContractFiles } from "../living/contract-files.js";
import { joinContracts } from "../living/join-contracts.js";

/** The project as it was where this branch left REF. */
export interface Baseline {
  commit: string;
  changes: FileChange[];
  /** Its contracts. Empty if it had none. */
  design: Design;
  /** The mismatches that it had with them. */
  findDrift(layers: readonly CheckedLayer[]): Promise<Set<string>>;
  remove(): void;
}

const CHANGES: Record<string, FileChange["change"]> = { A: "created", D: "deleted" };

/** In a throwaway copy, so the work tree and the index are left alone. `paths` are absolute. */
export async function openBaseline(
  root: string,
  ref: string,
  paths: string[],
  onProgress: (message: string) => void,
): Promise<Baseline> {
  const commit = await findMergeBase(root, ref);
  const changes = await listChangedFiles(root, commit);
  const copy = await createThrowawayCopy(root, { tree: commit });
  try {
    // A file that git ignores is in the copy too, but was no part of that commit.
    const inCommit = async (path: string): Promise<boolean> =>
      (await tryGit(root, ["cat-file", "-e", `${commit}:./${relative(root, path)}`])).exitCode === 0;
    const old: string[] = [];
    for (const path of paths) if (await inCommit(path)) old.push(relative(root, path));
    const files = await loadOldContracts(old, copy.root, ref, onProgress);
    const design = files.length === 0 ? EMPTY_DESIGN : joinContracts(files);
    const findDrift = async (layers: readonly CheckedLayer[]): Promise<Set<string>> => {
      if (files.length === 0) return new Set();
      onProgress(`Checking ${ref}, to tell old drift from new.`);
      const [settings, oldSettings] = [resolve(root, CONFIG_FILE), join(copy.root, CONFIG_FILE)];
      if (existsSync(settings) && !existsSync(oldSettings)) copyFileSync(settings, oldSettings);
      const contractText = files.map(({ text }) => text).join("\n");
      const input = {
        root: copy.root,
        config: loadConfig(copy.root),
        ...design,
        contractText,
        journalFolder: null,
        onProgress,
      };
      const points = maskData(await runChecks(input, layers));
      return new Set(points.flatMap((point) => (point.outcome === "passed" ? [] : identifyDrift(point))));
    };
    return { commit, changes, design, findDrift, remove: copy.remove };
  } catch (error) {
    copy.remove();
    throw error;
  }
}

/** A list of what was found instead, such as a path's other methods, changes with the drift's neighbours. */
export function identifyDrift({
  layer,
  rule,
  args,
  outcome,
}: Pick<Mismatch, "layer" | "rule" | "args"> & { outcome: string }): string {
  const { found, ...subject } = args;
  const isOwnValue = !Array.isArray(found) && !/^(route|response|call.*|table|column|index)$/.test(rule);
  return JSON.stringify([outcome, layer, rule, subject, isOwnValue ? found : null]);
}

/** A branch that mends the contracts must be able to pass, so broken old ones count as none. */
async function loadOldContracts(
  paths: string[],
  root: string,
  ref: string,
  onProgress: (message: string) => void,
): ReturnType<typeof loadContractFiles> {
  try {
    const files = await loadContractFiles(paths, root, root);
    joinContracts(files);
    return files;
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    onProgress(`The contracts of ${ref} cannot be read, so all drift counts as new: ${error.message}`);
    return [];
  }
}

async function findMergeBase(root: string, ref: string): Promise<string> {
  const { exitCode, stdout } = await tryGit(root, ["merge-base", "--end-of-options", ref, "HEAD"]);
  if (exitCode === 0) return stdout;
  const isShallow = (await tryGit(root, ["rev-parse", "--is-shallow-repository"])).stdout === "true";
  const branch = ref.replace(/^origin\//, "");
  const refspec =
    /^[\w./-]+$/.test(branch) && !/^[\da-f]{7,}$|^HEAD/.test(branch) ? ` ${branch}:refs/remotes/origin/${branch}` : "";
  const main = (await tryGit(root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])).stdout;
  throw new GatewrightError(
    "unknown-ref",
    `git finds no commit that HEAD shares with ${ref}${isShallow ? " in this shallow clone" : ""}.`,
    {
      hint: [
        ...(main === "" || main === `origin/${branch}`
          ? []
          : [`The default branch is ${main}. If you do mean ${ref}:`]),
        `Run: git fetch ${isShallow ? "--unshallow " : ""}origin${refspec}`,
        ...(refspec && branch === ref ? [`Then give --since origin/${ref}.`] : []),
        ...(isShallow ? ["In GitHub Actions, check out with fetch-depth: 0."] : []),
      ].join("\n"),
    },
  );
}

async function listChangedFiles(root: string, commit: string): Promise<FileChange[]> {
  const diff = await git(root, ["diff", "--name-status", "--no-renames", "--relative", "-z", commit, "--"]);
  const untracked = await git(root, ["ls-files", "--others", "--exclude-standard", "-z"]);
  return [
    ...[...diff.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, letter = "", path = ""]) => ({
      path,
      change: CHANGES[letter] ?? "modified",
    })),
    ...untracked
      .split("\0")
      .filter(Boolean)
      .map((path) => ({ path, change: "created" as const })),
  ];
}
