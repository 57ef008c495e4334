import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { inspectTarget, layersConfigSchema, type ProjectConfig, tryGit } from "@gatewright/project";
import picomatch from "picomatch";

/** The file is relative to the project root, with forward slashes. Lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

export interface Sources {
  root: string;
  /** The layer's files, of every kind, sorted. No tests, dependencies, build output or git-ignored files. */
  files: string[];
  /** The same for the whole project: an import or a setting may lead outside the layer. */
  projectFiles: string[];
  /** With tests, declarations and build output too. */
  allFiles: string[];
  read(file: string): string;
}

/** Most files are read three times: to find the frameworks, the routing files, and the code. */
const MAX_KEPT_LENGTH = 2 ** 16;
const DEPENDENCIES = /(^|\/)(node_modules|bower_components|site-packages|__pycache__|\.[^/]+(?<!\.well-known))\//;
const TESTS =
  /(^|\/)(__tests__|__mocks__|__fixtures__|testdata)\/|(^|\/)src\/(tests?|mocks)\/|\.(test|spec|e2e-spec|stories|cy|min|d)\.\w+$|_test\.(go|py)$|(^|\/)(test_[^/]*|conftest)\.py$/;
// `build` or `test` is also a fair name for a feature's folder, so these count only at the top of a package.
const TOP_FOLDERS = /^(dist|build|out|target|coverage|vendor|venv|env|tests?|spec|e2e|cypress|mocks?|mock-server)$/;
const MANIFESTS = /^(package\.json|go\.mod|pyproject\.toml|requirements\.txt|pom\.xml|build\.gradle(\.kts)?)$/;

export async function listSources(config: ProjectConfig, layer: "backend" | "frontend"): Promise<Sources> {
  const { root } = config;
  const layers = config.section("layers", layersConfigSchema);
  const all = (await listFiles(root)).filter((file) => !DEPENDENCIES.test(file)).sort();
  const packages = new Set(all.filter((file) => MANIFESTS.test(posix.basename(file))).map(posix.dirname)).add(".");
  const isTest = matchGlobs(layers.tests ?? []);
  const projectFiles = all.filter((file) => !TESTS.test(file) && !isTest(file) && !isInTopFolder(file, packages));
  // A server's own calls to other services are no client's.
  const others =
    layer === "frontend" && layers.backend
      ? ["**", ...layers.backend.filter((it) => !it.startsWith("!")).map((it) => `!${it}`)]
      : undefined;
  const globs = layers[layer] ?? others;
  const texts = new Map<string, string>();
  return {
    root,
    files: globs === undefined ? projectFiles : projectFiles.filter(matchGlobs(globs)),
    projectFiles,
    allFiles: all,
    read(file) {
      const text = texts.get(file) ?? readFileSync(join(root, file), "utf8");
      if (text.length < MAX_KEPT_LENGTH) texts.set(file, text);
      return text;
    },
  };
}

export function isSamePlace(one: Place, other: Place): boolean {
  return one.file === other.file && one.line === other.line;
}

export function formatPlace({ file, line }: Place): string {
  return `${file}:${line}`;
}

function matchGlobs(globs: string[]): (file: string) => boolean {
  const compile = (patterns: string[]): ((file: string) => boolean) =>
    picomatch(
      patterns.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]),
      { dot: true },
    );
  const isIncluded = compile(globs.filter((glob) => !glob.startsWith("!")));
  const isExcluded = compile(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (file) => isIncluded(file) && !isExcluded(file);
}

function isInTopFolder(file: string, packages: Set<string>): boolean {
  const folders = file.split("/").slice(0, -1);
  return folders.some(
    (name, depth) => TOP_FOLDERS.test(name) && packages.has(folders.slice(0, depth).join("/") || "."),
  );
}

async function listFiles(root: string): Promise<string[]> {
  const { exitCode, stdout } = await tryGit(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  // Git lists nothing outside a repository, and in a folder that an outer repository ignores.
  if (exitCode !== 0 || stdout === "") return walkFolder(root, "");
  const isFile = (file: string): boolean => inspectTarget(join(root, file))?.isFile() === true;
  return [...new Set(stdout.split("\0"))].filter((file) => !DEPENDENCIES.test(file) && isFile(file));
}

function walkFolder(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (entry.isDirectory()) return DEPENDENCIES.test(`${path}/`) ? [] : walkFolder(root, `${path}/`);
    return entry.isFile() ? [path] : [];
  });
}
