import picomatch from "picomatch";
import type { Layer } from "./layers.js";

export interface OwnedPath {
  /** A file, a folder or a glob, from the project root. */
  path: string;
  layer: Layer;
}

export interface OwnershipSources {
  /** File Ownership Overrides, in the contracts. */
  overrides: OwnedPath[];
  /** Files by Layer, in the plan. */
  planned: OwnedPath[];
  /** `layers` in gatewright.yaml. It alone knows the layers that are out of scope. */
  configured: OwnedPath[];
}

export interface Ownership {
  /** Of every source, also those that another overrules. */
  paths: OwnedPath[];
  ownerOf(path: string): Layer | null;
}

/** A package manager writes these whenever their manifest changes. */
const LOCKFILES: [lockfile: RegExp, manifest: string][] = [
  [/(?<=^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/, "package.json"],
  [/(?<=^|\/)(poetry|uv|pdm)\.lock$/, "pyproject.toml"],
  [/(?<=^|\/)(Gemfile|Pipfile)\.lock$/, "$1"],
  [/(?<=^|\/)composer\.lock$/, "composer.json"],
  [/(?<=^|\/)Cargo\.lock$/, "Cargo.toml"],
  [/(?<=^|\/)go\.sum$/, "go.mod"],
];

/**
 * An override wins, then the most specific glob. Between equals, the plan beats the configuration.
 * A lockfile that none of them names goes with its manifest.
 */
export function createOwnership({ overrides, planned, configured }: OwnershipSources): Ownership {
  const paths = [...bySpecificity(overrides), ...bySpecificity([...planned, ...configured])];
  const rules = paths.map(({ path, layer }) => ({ layer, matches: compile(path) }));
  const findOwner = (path: string): Layer | null => rules.find(({ matches }) => matches(path))?.layer ?? null;
  return { paths, ownerOf: (path) => findOwner(path) ?? findOwner(toManifest(path)) };
}

function toManifest(path: string): string {
  return LOCKFILES.reduce((name, [lockfile, manifest]) => name.replace(lockfile, manifest), path);
}

function compile(pattern: string): (path: string) => boolean {
  const glob = pattern.replace(/^\.\//, "").replace(/\/+$/, "");
  if (glob === "" || glob.startsWith("!")) return () => false;
  // In `app/(shop)/[id]/**` the brackets are part of the folders' names.
  const escaped = glob.replaceAll(/[()]/g, "\\$&");
  return picomatch([escaped, `${escaped}/**`], { dot: true, literalBrackets: true });
}

function bySpecificity(paths: OwnedPath[]): OwnedPath[] {
  return paths.toSorted((a, b) => rank(b.path) - rank(a.path) || measure(b.path) - measure(a.path));
}

/** One file, then files that are told by their name wherever they lie (as tests beside the code are), then folders. */
function rank(glob: string): number {
  if (!/[*?{]/.test(glob)) return /\.\w+$/.test(glob) ? 2 : 0;
  const stem = (glob.split("/").at(-1) ?? "").replace(/\.[^.]*$/, "");
  return /\w/.test(stem) || /\*\*\/[^*/]+\//.test(glob) ? 1 : 0;
}

/** What is spelt out counts. Between equals, `*` beats `**`. */
function measure(glob: string): number {
  const spelt = glob.replace(/^\.\//, "").replaceAll(/\{[^}]*\}/g, "_");
  const wildcards = spelt.match(/\*/g)?.length ?? 0;
  return spelt.replaceAll(/[*?/]/g, "").length * 100 - wildcards;
}
