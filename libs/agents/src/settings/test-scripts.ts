// `npm test`, `make test` and `./test.sh` mean whatever a file says, so those files belong to the test command.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { isEnvFile } from "@gatewright/project";
import * as z from "zod";
import { parseLine } from "../adapters/parse-line.js";
import { omitUnreachedRules } from "./make-rules.js";

/** By name: a file's path, or a manifest's with one of its scripts, as in `package.json#test`. Null where there is none. */
export type TestScripts = Map<string, string | null>;

const SCRIPT_RUNNERS: [program: RegExp, manifest: string][] = [
  [/^(npm|pnpm|yarn|bun|--run|run-[sp]|npm-run-all2?|concurrently|turbo|lerna|nx)$/, "package.json"],
  [/^composer$/, "composer.json"],
  [/^deno$/, "deno.json"],
];
const RUNS_OTHER_PACKAGES =
  /^(turbo|lerna|nx|workspaces?|-[rwCF]|-ws|--(recursive|workspaces?|filter|prefix|cwd|dir)(=.*)?)$/;
const TASK_FILES = new Map([
  ["make", ["GNUmakefile", "makefile", "Makefile"]],
  ["just", ["justfile", "Justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["rake", ["Rakefile"]],
  ["tox", ["tox.ini"]],
  ["nox", ["noxfile.py"]],
  ["turbo", ["turbo.json"]],
]);
const SHELL = /^((ba|da|z|k)?sh|source|\.)$/;
const SHELL_SCRIPT = /^#!.*\b(ba|da|z|k)?sh\b/;
const PROGRAM = /\.([cm]?[jt]s|py|rb|php|pl|ps1)$/;
/** A program that is named otherwise may be the app, which is the work's to change. */
const RUNNER_NAME = /(^|\/)(scripts?|bin|tools?|\.?ci)\/|(test|spec|check|verify|run|manage)[^/]*$/i;
/** So are the tests themselves. */
const TEST_FILE = /[._](test|spec)\.\w+$|(^|\/)test_[^/]*$|^test\.\w+$/;
const NOT_SOURCE = /(^|\/)(\.\.|node_modules|vendor|\.?venv|dist|build|out|target)(\/|$)/;
const MAX_SCRIPT_BYTES = 2 ** 20;
const MAX_PACKAGE_DEPTH = 3;

const scriptsSchema = z.record(z.string(), z.unknown()).optional();
const manifestSchema = z.object({ scripts: scriptsSchema, tasks: scriptsSchema });

interface Walk {
  root: string;
  scripts: TestScripts;
  /** The make targets that have been followed. */
  targets: Set<string>;
}

/** What these shell lines run, and what that runs in turn. */
export function readTestScripts(root: string, lines: string[]): TestScripts {
  const walk: Walk = { root, scripts: new Map(), targets: new Set() };
  for (const line of lines) followShell(walk, line, ["."]);
  omitUnreachedRules(walk.scripts, lines);
  return walk.scripts;
}

/** A `cd` may be undone or computed, so a name is looked up in every folder that the shell may be in. */
function followShell(walk: Walk, text: string, start: string[]): void {
  const folders = new Set(start);
  const plain = text.replaceAll(/\\\r?\n|(?<=^|\s)#.*/gm, " ").replaceAll(/\$\(MAKE\)/g, "make");
  for (const command of plain.replaceAll(/"?\$(\([^()]*\)|\{[^{}]*\}|\w+)"?\//g, "./").split(/&&|\|\||[;|\n]/)) {
    const words = command.match(/[^\s"'`()<>&]+/g)?.map((word) => word.replace(/^@/, "")) ?? [];
    const target = words[words.findIndex((word) => /^(cd|pushd|-C)$/.test(word)) + 1 || -1];
    if (target !== undefined) {
      const moved = [...folders].map((folder) => posix.join(folder, target));
      for (const folder of moved) if (stat(walk, folder)?.isDirectory()) folders.add(folder);
    }
    for (const folder of [...folders]) followCommand(walk, words, folder);
  }
}

function followCommand(walk: Walk, words: string[], folder: string): void {
  for (const [index, word] of words.entries()) {
    const [program, args] = [posix.basename(word), words.slice(index + 1)];
    const manifest = SCRIPT_RUNNERS.find(([pattern]) => pattern.test(program))?.[1];
    if (manifest !== undefined) {
      const others = words.some((each) => RUNS_OTHER_PACKAGES.test(each)) ? listFolders(walk.root, folder) : [];
      for (const place of [folder, ...others]) followManifest(walk, posix.join(place, manifest), args);
    }
    const named = args[args.indexOf("-f") + 1 || -1];
    for (const file of TASK_FILES.get(program)?.concat(named ?? []) ?? [])
      followTaskFile(walk, posix.join(folder, file), folder, args);
    followFile(walk, posix.join(folder, word), folder, SHELL.test(posix.basename(words[index - 1] ?? "")));
  }
}

function followManifest(walk: Walk, file: string, args: string[]): void {
  const text = readScript(walk, file);
  if (text === null) return;
  const { scripts, tasks } = parseLine(text.replace(/^\uFEFF/, ""), manifestSchema) ?? {};
  const declared = new Map(Object.entries({ ...scripts, ...tasks }));
  const wanted = args.flatMap((arg) => {
    const name = arg === "t" ? "test" : arg.replace(/^npm:/, "");
    const prefix = name.split("*")[0] ?? "";
    return prefix === name ? name : [...declared.keys()].filter((key) => prefix !== "" && key.startsWith(prefix));
  });
  for (const script of wanted.flatMap((name) => [`pre${name}`, name, `post${name}`])) {
    const [name, value] = [`${file}#${script}`, declared.get(script)];
    if (walk.scripts.has(name)) continue;
    const line = value === undefined ? null : `${typeof value === "string" ? value : JSON.stringify(value)}\n`;
    walk.scripts.set(name, line);
    if (line !== null) followShell(walk, line, [posix.dirname(file)]);
  }
}

/** Of its recipes, only those that the targets reach are followed. */
function followTaskFile(walk: Walk, file: string, folder: string, targets: string[]): void {
  const text = readScript(walk, file);
  walk.scripts.set(file, text);
  if (text === null) return;
  const rules = [...text.matchAll(/^(\w[^:=\n]*):(?!=)(.*)((?:\r?\n(?:[ \t].*)?)*)/gm)];
  const included = [...text.matchAll(/^-?include +(.*)/gm)].flatMap(([, names = ""]) => names.trim().split(/\s+/));
  const isNamed = targets.some((word) => /^\w[^=]*$/.test(word));
  for (const target of isNamed ? targets : [rules[0]?.[1]?.trim() ?? ""]) {
    if (walk.targets.has(`${file} ${target}`)) continue;
    walk.targets.add(`${file} ${target}`);
    for (const other of included) followTaskFile(walk, posix.join(folder, other), folder, [target]);
    for (const [, names = "", needs = "", recipe = ""] of rules) {
      if (!names.split(/\s+/).includes(target)) continue;
      followShell(walk, `${needs.split(";").slice(1).join(";")}${recipe}`, [folder]);
      const before = needs.split(";")[0]?.match(/\w\S*/g);
      if (before) followTaskFile(walk, file, folder, before);
    }
  }
}

function followFile(walk: Walk, file: string, folder: string, isGivenToShell: boolean): void {
  if (walk.scripts.has(file) || TEST_FILE.test(file.replace(/\.(ba)?sh$/, ""))) return;
  const text = readScript(walk, file);
  if (text === null) return;
  const isShell = isGivenToShell || /\.(ba)?sh$/.test(file) || SHELL_SCRIPT.test(text);
  if (!isShell && !(RUNNER_NAME.test(file) && (PROGRAM.test(file) || text.startsWith("#!")))) return;
  walk.scripts.set(file, text);
  if (isShell) followShell(walk, text, [folder, posix.dirname(file)]);
}

function readScript(walk: Walk, file: string): string | null {
  const stats = isEnvFile(posix.basename(file)) ? undefined : stat(walk, file);
  return stats?.isFile() && stats.size <= MAX_SCRIPT_BYTES ? readFileSync(join(walk.root, file), "utf8") : null;
}

function stat({ root }: Walk, path: string): ReturnType<typeof statSync> {
  try {
    return NOT_SOURCE.test(path) ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
  } catch {
    // Most words are no path at all.
    return undefined;
  }
}

function listFolders(root: string, folder: string, depth = MAX_PACKAGE_DEPTH): string[] {
  if (depth === 0) return [];
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && !NOT_SOURCE.test(entry.name))
    .map(({ name }) => posix.join(folder, name))
    .flatMap((inner) => [inner, ...listFolders(root, inner, depth - 1)]);
}
