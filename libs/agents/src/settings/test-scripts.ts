// `npm test`, `make test` and `./test.sh` mean whatever a file says, so those files belong to the test command.

import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix, relative } from "node:path";
import { inspectTarget, isEnvFile } from "@gatewright/project";
import { ScriptImports } from "@gatewright/syntax";
import * as z from "zod";
import { parseLine } from "../adapters/parse-line.js";
import { omitUnreachedRules } from "./make-rules.js";
import { listImportedNames, listSettingsNames, listSetUpNames, takePart } from "./runner-settings.js";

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
/** A package of shared settings is laid out like an app. */
const SHARED_SETTINGS =
  /\b(jest|vitest|mocha|playwright|test(ing)?)[-./](config|preset)s?\/|\bconfigs?[-./](jest|vitest|mocha|playwright)\//;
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
  /** The files whose imports have been followed. */
  followed: Set<string>;
  imports?: ScriptImports;
  isHelper(file: string, text: string): boolean;
}

/** What these shell lines run, and what that runs in turn. `isHelper` tells which programs belong to them, so that no rewriting changes that. */
export function readTestScripts(root: string, lines: string[], isHelper = looksLikeHelper): TestScripts {
  const walk: Walk = { root, scripts: new Map(), targets: new Set(), followed: new Set(), isHelper };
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
        ?.map((word, at) => (at === 0 ? word.replace(/^@/, "") : word)) ?? [];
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
    const use = findUse(words.slice(0, index), isTested);
    if (use === "set-up") followSetUp(walk, word, folder);
    else followFile(walk, posix.join(folder, file), folder, use);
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
    followImports(walk, file, text, file);
  }
}

/** `settings` is the runner's own file, where these are part of it. */
function followImports(walk: Walk, importer: string, text: string, settings?: string): void {
  if (settings !== undefined) {
    for (const from of new Set([settings, importer]))
      for (const name of listSetUpNames(text)) followSetUp(walk, name, posix.dirname(from));
  }
  const folder = posix.dirname(importer);
  for (const name of listImportedNames(importer, text)) {
    const file = importer.endsWith(".py")
      ? posix.join(folder, `${name.replaceAll(".", "/")}.py`)
      : resolve(walk, name, folder);
    if (file === null || walk.followed.has(file) || TEST_FILE.test(file) || isApp(file)) continue;
    const inner = readScript(walk, file);
    if (inner === null) continue;
    walk.followed.add(file);
    walk.scripts.set(file, inner);
    followImports(walk, file, inner, settings);
  }
}

/** Runners take a path with or without `./`, and a module's name. */
function followSetUp(walk: Walk, name: string, folder: string): void {
  const file = resolve(walk, `./${name}`, folder) ?? resolve(walk, name, folder);
  if (file !== null) followFile(walk, file, folder, "set-up");
}

function resolve(walk: Walk, name: string, folder: string): string | null {
  // Most settings name only packages and whole paths, and then no step has to load the resolver.
  if (isBuiltin(name) || isInstalled(walk, name)) return null;
  if (name.startsWith(".") && stat(walk, posix.join(folder, name))?.isFile()) return posix.join(folder, name);
  walk.imports ??= new ScriptImports({
    files: listWorkspaceManifests(walk),
    has: (file) => stat(walk, file)?.isFile() ?? false,
    read: (file) => readScript(walk, file) ?? "",
  });
  const resolution = walk.imports.resolve(name, posix.join(folder, "package.json"));
  const file = resolution.kind === "project" ? (resolution.files[0] ?? null) : null;
  // An alias can be pointed elsewhere, and no file that is kept would show it.
  if (!name.startsWith(".")) walk.scripts.set(`${name} as imported in ${folder}/`, file && `${file}\n`);
  return file;
}

/** A workspace's own package is a link that leads out of node_modules. */
function isInstalled({ root }: Walk, name: string): boolean {
  const home = join(root, "node_modules", /^(@[\w.-]+\/)?\w[\w.-]*/.exec(name)?.[0] ?? "/-");
  return existsSync(home) && relative(realpathSync(root), realpathSync(home)).includes("node_modules");
}

function listWorkspaceManifests(walk: Walk): string[] {
  const isWorkspace = stat(walk, "pnpm-workspace.yaml") || readScript(walk, "package.json")?.includes('"workspaces"');
  return [".", ...(isWorkspace ? listFolders(walk.root, ".") : [])].map((folder) => posix.join(folder, "package.json"));
}

/** A program with an ordinary name may also be the app, run to see that it starts, or a test. */
function looksLikeHelper(file: string, text: string): boolean {
  if (isApp(file)) return false;
  return ASSERTS.test(text) ? !TEST_FOLDER.test(file) : LAUNCHER.test(text) || GIVES_VERDICT.test(text);
}

function isApp(file: string): boolean {
  return APP.test(file) && !SHARED_SETTINGS.test(file) && !/^(scripts?|tools?|\.?ci|tests?)\//.test(file);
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
  const isHelper = use === "program" && walk.isHelper(file, text);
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

function stat({ root }: Walk, path: string): ReturnType<typeof inspectTarget> {
  try {
    return NOT_SOURCE.test(path) ? undefined : inspectTarget(join(root, path));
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
