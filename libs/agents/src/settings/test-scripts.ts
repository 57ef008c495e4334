// `npm test`, `make test` and `./test.sh` mean whatever a file says, so those files belong to the test command.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { isEnvFile } from "@gatewright/project";
import * as z from "zod";
import { parseLine } from "../adapters/parse-line.js";
import { omitUnreachedRules } from "./make-rules.js";
import { listImports, listSettingsNames, listSetUpFiles, takePart } from "./runner-settings.js";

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
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python[\d.]*|uv|ruby|php|perl|pwsh)$/;
const LOADING_OPTION = /^(-r|--(require|import|(experimental-)?loader|test-reporter|test-global-setup))$/;
const SETTINGS_OPTION = /^(-c|--config(uration)?)$/;
/** It only starts the tests. Any other program may be a test itself, and what it imports may be the app. */
const LAUNCHER =
  /child_process|execa|\bzx\b|subprocess|pytest\.main|\brun\b.*node:test|["'](jest|mocha|vitest\/node)["']/;
/** The app is the work's to change. */
const APP = /(^|\/)(src|app|lib|server)\/|^([^/]+\/)?(app|server|main|index|cli)\.\w+$|(^|\/)package\.json$/;
const RUNNER_NAME = /(^|\/)(scripts?|bin|tools?|\.?ci)\/|(test|spec|check|verify|run|manage)[^/]*$/i;
/** The tests themselves are the work's too. */
const TEST_FILE = /[._](test|spec)\.\w+$|(^|\/)test_[^/]*$|^test\.\w+$/;
const TEST_FOLDER = /(^|\/)(tests?|spec)\//;
const ASSERTS = /\bassert|\b(expect|test|it)\(/;
const GIVES_VERDICT = /exit|\b(tests?|specs?|pass(ed|ing)|fail(ed|ing))\b/i;
const NOT_SOURCE = /(^|\/)(\.\.|node_modules|vendor|\.?venv|dist|build|out|target)(\/|$)/;
const MAX_SCRIPT_BYTES = 2 ** 20;
const MAX_PACKAGE_DEPTH = 3;

const scriptsSchema = z.record(z.string(), z.unknown()).optional();
const manifestSchema = z.object({ scripts: scriptsSchema, tasks: scriptsSchema });

/** A `word` is only an argument, and the file is kept if its name says that it runs tests. */
type Use = "shell" | "set-up" | "program" | "word";

interface Walk {
  root: string;
  scripts: TestScripts;
  /** The make targets that have been followed. */
  targets: Set<string>;
  kept: Record<string, string> | undefined;
}

/** What these shell lines run, and what that runs in turn. Once a run has `kept` some, no rewriting changes which are helpers. */
export function readTestScripts(root: string, lines: string[], kept?: Record<string, string>): TestScripts {
  const walk: Walk = { root, scripts: new Map(), targets: new Set(), kept };
  for (const line of lines) followShell(walk, line, ["."]);
  omitUnreachedRules(walk.scripts, lines);
  return walk.scripts;
}

/** A `cd` may be undone or computed, so a name is looked up in every folder that the shell may be in. */
function followShell(walk: Walk, text: string, start: string[]): void {
  const folders = new Set(start);
  const plain = text.replaceAll(/\\\r?\n|(?<=^|\s)#.*/gm, " ").replaceAll(/\$\(MAKE\)/g, "make");
  const commands = plain
    .replaceAll(/"?\$(\([^()]*\)|\{[^{}]*\}|\w+)"?\//g, "./")
    .split(/&&|\|\||[;\n]|(?<=[^|]\||[^&>]&)(?![|&>])/);
  for (const [index, command] of commands.entries()) {
    const words =
      command
        .replaceAll(/(?<=\s--[\w-]+)=/g, " ")
        .match(/[^\s"'`()<>&|]+/g)
        ?.map((word) => word.replace(/^@/, "")) ?? [];
    // What runs in the background, or has its output read by another program, is being tested.
    const isTested = /[&|]$|\$\(|`|(?<!2)>(?!&)/.test(command) && !/^\s*tee\b/.test(commands[index + 1] ?? "");
    const target = words[words.findIndex((word) => /^(cd|pushd|-C)$/.test(word)) + 1 || -1];
    if (target !== undefined) {
      const moved = [...folders].map((folder) => posix.join(folder, target));
      for (const folder of moved) if (stat(walk, folder)?.isDirectory()) folders.add(folder);
    }
    for (const folder of [...folders]) followCommand(walk, words, folder, isTested);
  }
}

function followCommand(walk: Walk, words: string[], folder: string, isTested: boolean): void {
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
    followRunner(walk, program, folder, args);
    const file = words[index - 1] === "-m" ? `${word.replaceAll(".", "/")}.py` : word;
    followFile(walk, posix.join(folder, file), folder, findUse(words.slice(0, index), isTested));
  }
}

/** What a command does with the word that follows these. */
function findUse(before: string[], isTested: boolean): Use {
  const names = before.filter((word) => !/^\w+=/.test(word)).map((word) => posix.basename(word));
  const last = names.at(-1) ?? "";
  if (SHELL.test(last)) return "shell";
  if (LOADING_OPTION.test(last) && names.some((name) => INTERPRETER.test(name) || /mocha$/.test(name))) return "set-up";
  const [program] = names
    .filter((name, at) => !/^(-|run$)/.test(name) && !LOADING_OPTION.test(names[at - 1] ?? ""))
    .slice(-1);
  const isRun =
    (program === undefined || INTERPRETER.test(program)) &&
    !names.some((name) => /^(-c|--check|-l|--test)$/.test(name));
  return isRun && !isTested ? "program" : "word";
}

function followRunner(walk: Walk, program: string, folder: string, args: string[]): void {
  const names = listSettingsNames(program);
  const chosen = args.filter((_, index) => names.length > 0 && SETTINGS_OPTION.test(args[index - 1] ?? ""));
  for (const name of [...names, ...chosen].map((each) => posix.join(folder, each))) {
    if (walk.scripts.has(name)) continue;
    const [file = "", part] = name.split("#");
    const whole = readScript(walk, file);
    const text = whole === null || part === undefined ? whole : takePart(whole, part);
    walk.scripts.set(name, text);
    if (text === null) continue;
    for (const path of locate(walk, file, listSetUpFiles(text))) followFile(walk, path, folder, "set-up");
    followImports(walk, file, text);
  }
}

function followImports(walk: Walk, importer: string, text: string): void {
  for (const file of locate(walk, importer, listImports(importer, text))) {
    const inner = walk.scripts.has(file) || TEST_FILE.test(file) || isApp(file) ? null : readScript(walk, file);
    if (inner === null) continue;
    walk.scripts.set(file, inner);
    followImports(walk, file, inner);
  }
}

/** Of each list of paths, the first that is a file. */
function locate(walk: Walk, from: string, lists: string[][]): string[] {
  const folder = posix.dirname(from);
  return lists.flatMap(
    (paths) => paths.map((path) => posix.join(folder, path)).find((file) => stat(walk, file)?.isFile()) ?? [],
  );
}

/** A program with an ordinary name may also be the app, run to see that it starts, or a test. */
function looksLikeHelper(file: string, text: string): boolean {
  if (isApp(file)) return false;
  return ASSERTS.test(text) ? !TEST_FOLDER.test(file) : LAUNCHER.test(text) || GIVES_VERDICT.test(text);
}

function isApp(file: string): boolean {
  return APP.test(file) && !/^(scripts?|tools?|\.?ci|tests?)\//.test(file);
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

function followFile(walk: Walk, file: string, folder: string, use: Use): void {
  if (walk.scripts.has(file) || TEST_FILE.test(file.replace(/\.(ba)?sh$/, ""))) return;
  const text = readScript(walk, file);
  if (text === null) return;
  const isShell = use === "shell" || /\.(ba)?sh$/.test(file) || SHELL_SCRIPT.test(text);
  const isHelper = use === "program" && (walk.kept ? file in walk.kept : looksLikeHelper(file, text));
  const judges = isHelper || use === "set-up" || RUNNER_NAME.test(file);
  if (!isShell && !(judges && (PROGRAM.test(file) || text.startsWith("#!")))) return;
  walk.scripts.set(file, text);
  if (isShell) followShell(walk, text, [folder, posix.dirname(file)]);
  else if (isHelper && LAUNCHER.test(text) && !ASSERTS.test(text)) {
    followImports(walk, file, text);
    for (const word of new Set(text.match(/\w+/g))) followRunner(walk, word, folder, []);
  }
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
