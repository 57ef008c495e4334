import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { loadConfig } from "../config/load-config.js";
import { sandboxConfigSchema } from "../config/sandbox-config.js";
import { type Env, listBuildCaches } from "../throwaway/isolated-env.js";
import type { ThrowawayCopy } from "../throwaway/throwaway-copy.js";
import { openNamespaces } from "./namespaces.js";
import { type Sandbox, UNCONFINED } from "./sandbox.js";
import { openSeatbelt } from "./seatbelt.js";

const LOOPBACK_URL = /(\w+):\/\/(?:[^\s/]*@)?(?:localhost|127\.0\.0\.1)(?::(\d{1,5}))?(?![\w.:-])/g;
const ABSOLUTE_PATH = /^(?:file:|(?:jdbc:)?sqlite[\w+]*:)?\/*(\/[^:?]+)(?:\?.*)?$/;
const DEFAULT_PORTS: Record<string, number> = { redis: 6379, mongodb: 27017, amqp: 5672 };
const DENIED =
  /EROFS|read-?only (file system|database)|unable to open database|\bE(CONNREFUSED|NETUNREACH|PERM|AI_AGAIN|NOTFOUND)\b|connection refused|network is unreachable|operation not permitted|name resolution|could not (connect|translate host)|can't connect/i;

/**
 * Keeps commands in a copy from every store but those that `given` names: the variables that we and the user set for
 * them. It guards against an address in the code, and not against a hostile program.
 */
export async function openSandbox(
  root: string,
  { scratch }: ThrowawayCopy,
  given: Env[],
  appPort?: number,
): Promise<Sandbox | { problem: string }> {
  const { use, allow } = loadConfig(root).section("sandbox", sandboxConfigSchema);
  if (use === "never") return UNCONFINED;
  const ports = [...given.flatMap(listPorts), ...allow.filter((entry) => typeof entry === "number")];
  const paths = [
    ...given.flatMap((env) => listPaths(env, root)),
    ...listBuildCaches(),
    ...allow.flatMap((entry) => (typeof entry === "string" ? resolve(root, entry) : [])),
  ];
  const open = process.platform === "darwin" ? openSeatbelt : openNamespaces;
  const sandbox = await open({
    scratch,
    paths: [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path)))],
    ports: [...new Set(ports)].filter((port) => port !== appPort),
    appPort,
  });
  if (!("problem" in sandbox)) return sandbox;
  if (use === "if-possible") return UNCONFINED;
  return {
    problem: `this system gives no sandbox to keep it from your real data (${sandbox.problem}); to run it without one, set sandbox.use to if-possible`,
  };
}

/** The words to add to a failure that the sandbox may have caused, or nothing. */
export function explainDenial(output: string): string {
  return DENIED.test(output) ? "; the sandbox lets it reach only its copy, its database and sandbox.allow" : "";
}

/** A file is lent with its folder, where SQLite keeps its journal. A folder that holds far more than that is not. */
function listPaths(env: Env, root: string): string[] {
  const guarded = [root, homedir(), tmpdir(), "/tmp"]
    .filter((path) => existsSync(path))
    .map((path) => `${realpathSync(path)}/`);
  const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
  const mayLend = (folder: string): boolean =>
    isFolder(folder) && !guarded.some((path) => path.startsWith(realpathSync(folder).replace(/\/?$/, "/")));
  return Object.values(env).flatMap((value = "") => {
    const path = ABSOLUTE_PATH.exec(value)?.[1];
    if (path === undefined) return [];
    if (isFolder(path)) return mayLend(path) ? path : [];
    return mayLend(dirname(path)) ? dirname(path) : path;
  });
}

function listPorts(env: Env): number[] {
  return Object.values(env)
    .flatMap((value = "") => [...value.matchAll(LOOPBACK_URL)])
    .flatMap(([, scheme = "", port]) => (port === undefined ? (DEFAULT_PORTS[scheme] ?? []) : Number(port)));
}
