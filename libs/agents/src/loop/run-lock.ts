import { existsSync, readFileSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import {
  acquireLock,
  createIgnoredFolder,
  endSurvivors,
  findLockHolder,
  type Journal,
  type Lock,
  openJournal,
  type Survivor,
} from "@gatewright/project";
import * as z from "zod";
import type { RunPlace } from "./run.js";

const controllerSchema = z.object({ folder: z.string(), name: z.string().optional() });

/** One controller for each project, whatever it works on. A second one gets an error with the code `locked`. */
export function lockProject(root: string): Promise<Lock> {
  const folder = findControlFolder(root);
  createIgnoredFolder(folder);
  return acquireLock(join(folder, "lock"), { waitMs: 0, subject: "This project" });
}

/** The process id of the controller that is at work in this project. */
export function findController(root: string): number | null {
  return findLockHolder(join(findControlFolder(root), "lock"));
}

/** Ends what the previous controller left running, also if it worked on another run. Call it under the lock. */
export async function takeOverProject({ root, folder, name }: RunPlace): Promise<Survivor[]> {
  const previous = findLatestRun(root);
  const survivors = await endSurvivors(folder);
  const isSameFolder = previous?.folder === resolve(folder);
  if (previous !== undefined && !isSameFolder) survivors.push(...(await endSurvivors(previous.folder)));
  if (!isSameFolder || previous.name !== name) openControllers(root).append({ folder: relative(root, folder), name });
  return survivors;
}

/** The run that a controller worked on last. */
export function findLatestRun(root: string): RunPlace | undefined {
  const latest = openControllers(root).read().at(-1);
  return latest && { root, folder: resolve(root, latest.folder), name: latest.name };
}

function openControllers(root: string): Journal<z.infer<typeof controllerSchema>> {
  return openJournal(findControlFolder(root), "controllers", controllerSchema);
}

/** Out of sight in git's own folder, where the root has one. */
function findControlFolder(root: string): string {
  const plain = join(root, ".gatewright");
  const dotGit = join(root, ".git");
  // A root may become a repository in the middle of a run.
  if (existsSync(join(plain, ".gitignore")) || !existsSync(dotGit)) return plain;
  if (statSync(dotGit).isDirectory()) return join(dotGit, "gatewright");
  const linked = /^gitdir: (.+)/.exec(readFileSync(dotGit, "utf8"))?.[1];
  return linked === undefined ? plain : resolve(root, linked, "gatewright");
}
