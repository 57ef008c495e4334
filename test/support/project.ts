import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { GIT_ENV } from "./cli.js";

/** Removing a folder waits on the disk, so the next test goes on meanwhile. */
export const removals = [];

/** A temporary folder made from a map of path to text. It is removed when the running test ends. */
export function createFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-")));
  onTestFinished(() => void removals.push(rm(root, { recursive: true, force: true, maxRetries: 3 })));
  writeFiles(root, files);
  return root;
}

/** As files, because starting git is much of what a test costs. */
export const EMPTY_REPOSITORY = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".git/config": "[core]\n\trepositoryformatversion = 0\n\tfilemode = true\n[maintenance]\n\tauto = false\n",
  ".git/objects/info/packs": "",
  ".git/refs/.keep": "",
  ".git/info/exclude": "# Nothing is excluded.\n",
};

/** The same as a git repository on `main`, with the files committed. */
export function createRepo(files = {}) {
  const root = createFolder(files);
  writeFiles(root, EMPTY_REPOSITORY);
  commitAll(root, "Start");
  return root;
}

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export function readFile(root, path) {
  return readFileSync(join(root, path), "utf8");
}

export function git(root, ...args) {
  return run(root, "git", args).replace(/\r?\n$/, "");
}

export function commitAll(root, message) {
  // One process from here, since starting one from a test's is what costs.
  run(root, "sh", ["-c", 'git add --all && exec git commit --quiet --allow-empty --message "$0"', message]);
}

function run(cwd, program, args) {
  const env = { ...process.env, ...GIT_ENV };
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}
