import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { glob } from "tinyglobby";
import * as z from "zod";

/** What `init` may know of a repository: its file names, and the text of the few files it asks for. */
export interface RepoView {
  /** Relative, with forward slashes, sorted. */
  files: string[];
  /** The npm packages that any package.json depends on. */
  dependencies: Set<string>;
  /** What each package.json depends on, by its folder. The root's is "". */
  packages: Map<string, { runtime: Set<string>; all: Set<string> }>;
  /** The root package.json's scripts. */
  scripts: Record<string, string>;
  has(pattern: RegExp): boolean;
  /** Empty for a file that is not there. */
  read(path: string): string;
  /** Also sees hidden and ignored paths. */
  exists(path: string): boolean;
  /** The program is looked up, never run. */
  isOnPath(program: string): boolean;
}

const NOT_SOURCE = ["node_modules", "dist", "build", "target", "vendor", "coverage", "venv", "env", "__pycache__"];
const names = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

export async function viewRepo(root: string): Promise<RepoView> {
  const ignore = NOT_SOURCE.map((folder) => `**/${folder}/**`);
  const files = (await glob("**", { cwd: root, ignore, followSymbolicLinks: false })).sort();
  const known = new Set(files);
  const read = (path: string): string =>
    known.has(path) ? new TextDecoder().decode(readFileSync(join(root, path))) : "";
  const packages: RepoView["packages"] = new Map();
  for (const file of files.filter((it) => /(^|\/)package\.json$/.test(it))) {
    const { dependencies, devDependencies } = readManifest(read(file));
    const runtime = new Set(Object.keys(dependencies));
    const all = new Set([...runtime, ...Object.keys(devDependencies)]);
    packages.set(file.replace(/\/?package\.json$/, ""), { runtime, all });
  }
  return {
    files,
    dependencies: new Set([...packages.values()].flatMap(({ all }) => [...all])),
    packages,
    scripts: readManifest(read("package.json")).scripts,
    has: (pattern) => files.some((file) => pattern.test(file)),
    read,
    exists: (path) => existsSync(join(root, path)),
    isOnPath: (program) => (process.env.PATH ?? "").split(delimiter).some((bin) => existsSync(join(bin, program))),
  };
}

// A missing or broken package.json only means that there is less to detect, and `init` says what that was.
function readManifest(text: string): z.infer<typeof manifestSchema> {
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    return manifestSchema.parse({});
  }
}
