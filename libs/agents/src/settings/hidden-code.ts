// Code that a call left where no commit, snapshot or review shows it. The tests would run it, so a person must allow it.
import { basename, dirname, join, relative } from "node:path";
import { tryGit } from "@gatewright/project";
import type { Run } from "../loop/run.js";
import { listIgnoredSources } from "./ignored-sources.js";
import { listPatchedFiles } from "./patched-packages.js";
import { hashFiles } from "./read-settings.js";
import type { Difference } from "./run-settings.js";

const PATCHED = "was edited inside an installed package, which the next install undoes";
const IGNORED = "is imported by your code, but git ignores it, so no commit will have it";

/** Once a call is over. */
export async function noteHiddenCode(run: Run, id: string): Promise<void> {
  const first = run.entries.find((entry) => entry.type === "dispatched" && entry.id === id);
  if (first?.type !== "dispatched") return;
  const list = async (find: typeof listPatchedFiles): Promise<string[]> => {
    const locate = async (path: string): Promise<string[]> =>
      (await find(path, first.at)).map((file) => relative(run.root, join(path, file)));
    return (await Promise.all(run.settings.listRepositories().map(locate))).flat();
  };
  const [patched, ignored] = await Promise.all([list(listPatchedFiles), list(listIgnoredSources)]);
  if (patched.length + ignored.length > 0)
    run.record({ type: "hidden", patched: Object.fromEntries(hashFiles(run.root, patched)), ignored });
}

/** What was neither approved nor put right. */
export async function listHiddenCode({ root, entries, settings }: Run): Promise<Difference[]> {
  const notes = entries.filter((entry) => entry.type === "hidden");
  const patches = new Map(notes.flatMap(({ patched }) => Object.entries(patched)));
  const isOpen = ({ name, hash }: Difference): boolean => settings.readHashes()?.[name] !== hash;
  const differences = [...hashFiles(root, [...patches.keys()])]
    .filter(([file, hash]) => patches.get(file) === hash)
    .map(([file, hash]) => ({ name: `patched: ${file}`, hash, words: `${file} ${PATCHED}` }))
    .filter(isOpen);
  for (const file of hashFiles(root, [...new Set(notes.flatMap(({ ignored }) => ignored))]).keys()) {
    const difference = { name: `ignored: ${file}`, hash: "allowed", words: `${file} ${IGNORED}` };
    if (isOpen(difference) && (await isIgnored(join(root, file)))) differences.push(difference);
  }
  return differences;
}

async function isIgnored(path: string): Promise<boolean> {
  return (await tryGit(dirname(path), ["check-ignore", "--quiet", `./${basename(path)}`])).exitCode === 0;
}
