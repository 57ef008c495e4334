import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { loadConfig } from "../config/load-config.js";
import { testConfigSchema } from "../config/test-config.js";
import { readRef } from "../git/refs.js";
import { hashWorkTree } from "./hash-work-tree.js";
import type { Snapshot } from "./snapshot.js";

const KAIROS = ".kairos";
/** Journals, their logs, and locks. The role files beside them are the project's. */
const OWN_FILE = /(^|\/)([^/]*\.gatewright(?!\/roles\/)|\.[^/]+\.lock)\//;

/**
 * Every file that git does not ignore, and everything under `.kairos/`, which it usually does ignore.
 * Our own files and the test reports are left out. Nothing is written, neither to the index nor to the object store.
 */
export async function takeSnapshot(root: string): Promise<Snapshot> {
  const [workTree, head, isReport] = await Promise.all([hashWorkTree(root), readRef(root, "HEAD"), matchReports(root)]);
  const code = [...workTree].filter(([path]) => !path.startsWith(`${KAIROS}/`) && !OWN_FILE.test(path));
  return { head, files: new Map([...code.filter(([path]) => !isReport(path)), ...hashFolder(root, KAIROS)]) };
}

async function matchReports(root: string): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const { junit, coverage } = loadConfig(root).section("test", testConfigSchema);
  const paths = [junit, coverage]
    .filter((path) => path !== undefined)
    .map((path) => relative(root, resolve(root, path)).replaceAll(sep, "/"))
    .filter((path) => path !== "");
  return picomatch([...paths, ...paths.map((folder) => `${folder}/**/*.xml`)], { dot: true });
}

function hashFolder(root: string, folder: string): [string, string][] {
  if (OWN_FILE.test(`${folder}/`) || !existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return hashFolder(root, path);
    if (!entry.isFile()) return [];
    const content = readFileSync(join(root, path));
    return [[path, createHash("sha1").update(content).digest("hex")]];
  });
}
