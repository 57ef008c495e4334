import { type Dirent, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { learnSecrets } from "./known-secrets.js";

const NOT_SEARCHED =
  /^(\.(?!envs?$|config$|devcontainer$|docker$).*|node_modules|vendor|venv|site-packages|__pycache__)$/;
/** Few enough not to slow the start of a command. */
const QUICK_FOLDERS = 100;
/** Node's `parseEnv` cuts a password at `#`, and in Node 20 takes a line without `=` into the next name. */
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|(.*))/gm;
const PROJECT_MARKS = ["gatewright.yaml", ".kairos", ".kiko"];

/** `.env`, `.env.local`, `test.env`, and the same by other tools' names. */
export function isEnvFile(name: string): boolean {
  return /^\.env([.-](?!([cm]?[jt]s|json)$).*)?$|\.env$|^\.(envrc|flaskenv|dev\.vars)$/.test(name);
}

/** Such as `.env.example`, which holds no secret. */
export function isEnvSample(name: string): boolean {
  return /\b(example|sample|template|dist)\b/.test(name);
}

/** The variables of each env file in the folder, by the file's name. */
export function readEnvFiles(folder: string, entries = list(folder)): Map<string, Record<string, string | undefined>> {
  const texts = entries.filter(({ name }) => isEnvFile(name)).map(({ name }) => [name, read(join(folder, name))]);
  return new Map(texts.flatMap(([name = "", text]) => (text ? [[name, parseEnv(text)]] : [])));
}

/** Learns the secrets in the env files of the project around `cwd`. The nearest folders are read first. */
export function learnEnvFiles(cwd: string, mostFolders = QUICK_FOLDERS): void {
  const above = [resolve(cwd)];
  for (const folder of above) if (folder !== dirname(folder)) above.push(dirname(folder));
  const findTop = (marks: string[]): number =>
    above.findIndex((folder) => marks.some((mark) => existsSync(join(folder, mark)))) + 1;
  const levels = findTop([".git"]) || findTop(PROJECT_MARKS);
  const folders = new Set(above.slice(0, levels || 1));
  for (const folder of folders) {
    const entries = list(folder);
    for (const [name, env] of readEnvFiles(folder, entries)) if (!isEnvSample(name)) learnSecrets(env);
    // Outside a project, the folders below are none of our business.
    if (levels === 0) return;
    for (const entry of entries) {
      if (folders.size < mostFolders && entry.isDirectory() && !NOT_SEARCHED.test(entry.name))
        folders.add(join(folder, entry.name));
    }
  }
}

function parseEnv(text: string): Record<string, string> {
  const unescapeQuoted = (value: string): string =>
    value.replaceAll(/\\([n"\\])/g, (_, character: string) => (character === "n" ? "\n" : character));
  return Object.fromEntries(
    [...text.matchAll(ASSIGNMENT)].map(([, name, double, single, back, bare = ""]) => [
      name,
      double === undefined ? (single ?? back ?? bare.replace(/(^|\s)#.*/, "").trim()) : unescapeQuoted(double),
    ]),
  );
}

// What we may not read, a child of ours may not either.
function list(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function read(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, "utf8").replace(/^\uFEFF/, "") : "";
  } catch {
    return "";
  }
}
