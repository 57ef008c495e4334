import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { type FeatureFolder, findFeatureFolder, findProjectRoot, listFeatureFolders } from "@gatewright/artifacts/node";
import { readFeatureStanding } from "./read-feature-standing.js";
import type { FeatureStanding, ProjectStatus, Standing } from "./standing.js";

export interface StatusOptions {
  /** One feature or spec, by name or path. The default is all of them. */
  name?: string;
  cwd?: string;
}

/** Takes no lock and writes nothing. What cannot be read is `invalid`, and hides nothing else. */
export async function readProjectStatus({ name, cwd = process.cwd() }: StatusOptions = {}): Promise<ProjectStatus> {
  const root = findProjectRoot(cwd);
  if (name === undefined) {
    return { kind: "status", features: await readFeatures(listFeatureFolders(root)), specs: await readSpecs(root) };
  }
  const spec = findSpecFolder(name, cwd, root);
  if (spec === undefined) return { kind: "status", features: await readFeatures([findFeature(name, cwd)]), specs: [] };
  const specs = await readSpecs(resolve(spec, "../../.."));
  return { kind: "status", features: [], specs: specs.filter((each) => each.name === basename(spec)) };
}

async function readFeatures(folders: FeatureFolder[]): Promise<FeatureStanding[]> {
  const standings: FeatureStanding[] = [];
  for (const folder of folders) standings.push(await readFeatureStanding(folder));
  return standings;
}

async function readSpecs(root: string): Promise<Standing[]> {
  if (!existsSync(join(root, ".kiko"))) return [];
  const { listSpecStandings } = await import("@gatewright/kiko");
  return (await listSpecStandings({ root })).map(({ spec, state, summary, blocker, next }) => ({
    name: spec,
    state,
    summary,
    blockers: blocker === null ? [] : [blocker],
    next,
  }));
}

export function findSpecFolder(name: string, cwd: string, root: string): string | undefined {
  const folder = name.replace(/(^|\/)spec\.md$/, "");
  return [resolve(root, ".kiko/docs", folder), resolve(cwd, folder), resolve(root, folder)].find(
    (path) => dirname(path).endsWith(join(".kiko", "docs")) && existsSync(join(path, "spec.md")),
  );
}

export function findFeature(name: string, cwd: string): FeatureFolder {
  try {
    return findFeatureFolder(name, cwd);
  } catch (error) {
    if (!(error instanceof GatewrightError) || error.code !== "feature-not-found") throw error;
    throw new GatewrightError(error.code, `There is no feature or spec "${name}".`, {
      hint: "`gatewright status` lists them all.",
    });
  }
}
