import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { tryGit } from "./git.js";

const PLAIN_REF = /^(HEAD|refs(\/\w[\w-]*)+)$/;

/** The commit at `HEAD` or at a full name such as `refs/heads/main`, or null. The name is never read as a revision. */
export async function readRef(root: string, ref: string): Promise<string | null> {
  const stored = readStoredRef(join(root, ".git"), ref);
  if (stored !== undefined) return stored;
  const { exitCode, stdout } = await tryGit(root, ["show-ref", "--verify", "--hash", ref]);
  return exitCode === 0 ? stdout : null;
}

/** A run asks at every step, and starting git costs a hundred times as much. Undefined where only git can tell. */
function readStoredRef(folder: string, ref: string): string | null | undefined {
  const isPlain = existsSync(join(folder, "HEAD")) && !existsSync(join(folder, "reftable")) && !process.env.GIT_DIR;
  if (!isPlain || !PLAIN_REF.test(ref)) return undefined;
  const text =
    existsSync(join(folder, ref)) &&
    statSync(join(folder, ref)).isFile() &&
    readFileSync(join(folder, ref), "utf8").trim();
  if (text === false) return existsSync(join(folder, "packed-refs")) ? undefined : null;
  if (ref === "HEAD" && text.startsWith("ref: refs/")) return readStoredRef(folder, text.slice("ref: ".length));
  return /^[\da-f]{40,64}$/.test(text) ? text : undefined;
}
