import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { checkWorkspace } from "./check-workspace.js";
import { isPresent, type WorkspaceOptions } from "./layout.js";

/** Where one spec and its run live. Every path is absolute. */
export interface SpecPaths {
  root: string;
  slug: string;
  branch: string;
  spec: string;
  facts: string;
  decisions: string;
  todo: string;
  /** Holds only what kiko's format allows: progress.md, dispatch/ and results/. */
  runFolder: string;
  progress: string;
  /** Holds what that format cannot record: the journal, logs and drafts. */
  ownFolder: string;
}

const SLUG = /^\d{4}-\d{2}-\d{2}-.+$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: git forbids them in a branch name
const NOT_IN_A_BRANCH_NAME = /[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|\.$|\.lock$/;

/** Steps 1 and 2. Finds a spec by its folder's name or path, or the path of its spec.md. One spec alone needs no name. */
export function findSpec(name: string | undefined, options: WorkspaceOptions = {}): SpecPaths {
  const paths = findSpecFolder(name, options);
  if (isPresent(paths.root, { name: `.kiko/docs/${paths.slug}/spec.md`, type: "file" })) return paths;
  const hint = existsSync(paths.decisions) ? `Write it with: gatewright kiko create-spec ${paths.slug}` : undefined;
  throw new GatewrightError("spec-not-found", `${paths.spec} does not exist.`, { hint });
}

/** The same for a folder that need not have its spec.md yet. */
export function findSpecFolder(name: string | undefined, options: WorkspaceOptions = {}): SpecPaths {
  const given = name === undefined ? undefined : resolve(options.cwd ?? process.cwd(), name);
  const folder = given !== undefined && basename(given) === "spec.md" ? dirname(given) : given;
  const { root } = checkWorkspace({ ...options, root: options.root ?? findOwner(folder) });
  const slug = name === undefined || folder === undefined ? pickOnlySpec(root) : readSlug(root, name, folder);

  if (!isPresent(root, { name: `.kiko/docs/${slug}`, type: "folder" })) {
    throw new GatewrightError("spec-not-found", `There is no spec "${slug}" in ${join(root, ".kiko/docs")}.`, {
      hint: suggestSpecs(root),
    });
  }
  if (!SLUG.test(slug) || NOT_IN_A_BRANCH_NAME.test(slug)) {
    throw new GatewrightError("invalid-spec-folder", `"${slug}" is not a name for a spec folder.`, {
      hint: "Name it YYYY-MM-DD-topic, with no character that git forbids in a branch name.",
    });
  }
  return locateSpec(root, slug);
}

/** The folders that have this file. */
export function listSlugs(root: string, file = "spec.md"): string[] {
  const docs = join(root, ".kiko/docs");
  if (!existsSync(docs)) return [];
  return readdirSync(docs)
    .filter((name) => existsSync(join(docs, name, file)))
    .sort();
}

export function locateSpec(root: string, slug: string): SpecPaths {
  const folder = join(root, ".kiko/docs", slug);
  const runFolder = join(root, ".kiko/.implement", slug);
  return {
    root,
    slug,
    branch: `kiko/${slug}`,
    spec: join(folder, "spec.md"),
    facts: join(folder, "facts.md"),
    decisions: join(folder, "decisions.md"),
    todo: join(root, ".kiko/TODO.md"),
    runFolder,
    progress: join(runFolder, "progress.md"),
    ownFolder: `${runFolder}.gatewright`,
  };
}

export function locateManifest({ runFolder }: SpecPaths, name: string): string {
  return join(runFolder, "dispatch", `${name}.md`);
}

export function locateResult({ runFolder }: SpecPaths, name: string): string {
  return join(runFolder, "results", `${name}.md`);
}

// A path names its project, also from inside a nested repository or from outside the project.
function findOwner(folder: string | undefined): string | undefined {
  if (folder === undefined || !existsSync(folder)) return undefined;
  const docs = dirname(folder);
  return basename(docs) === "docs" && basename(dirname(docs)) === ".kiko" ? dirname(dirname(docs)) : undefined;
}

function readSlug(root: string, name: string, folder: string): string {
  const slug = basename(folder);
  if (name.replace(/\/$/, "") === slug) return slug;
  const parents = [dirname(folder), dirname(resolve(root, name))].filter((parent) => existsSync(parent));
  if (parents.some((parent) => realpathSync(parent) === join(root, ".kiko/docs"))) return slug;
  throw new GatewrightError("spec-not-found", `${folder} is not a folder directly under ${join(root, ".kiko/docs")}.`, {
    hint: suggestSpecs(root),
  });
}

function pickOnlySpec(root: string): string {
  const [only, ...others] = listSlugs(root);
  if (only !== undefined && others.length === 0) return only;
  throw new GatewrightError("spec-not-found", "Name the spec to build.", { hint: suggestSpecs(root) });
}

function suggestSpecs(root: string): string {
  const slugs = listSlugs(root);
  return slugs.length > 0
    ? `Specs: ${slugs.join(", ")}`
    : "Write one in .kiko/docs/YYYY-MM-DD-topic/spec.md, or begin with: gatewright kiko kick-off REQUEST";
}
