import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { copyProject } from "./copy-project.js";
import { createIsolatedEnv, type Env } from "./isolated-env.js";
import { redirectEditableInstalls } from "./python-installs.js";
import { createScratchFolder } from "./scratch-folder.js";
import { watchInstalls } from "./watch-installs.js";

export interface CopyOptions {
  /** A commit or tree of git's, whose files take the place of all that git does not ignore. */
  tree?: string;
  /** For tests, which have just run with these. Without its env file a suite may fall back on the user's real database. */
  keepsEnvAndDatabaseFiles?: boolean;
}

export interface ThrowawayCopy {
  root: string;
  /** Holds the copy, and its home and temporary folders. */
  scratch: string;
  /** For `runProcess`: our own environment, with what led to the project leading to the copy. For tests. */
  env: Env;
  /** For `runProcess`: the same, but only the PATH, the locale and the toolchains, with an empty home folder. */
  isolatedEnv: Env;
  /** What still leads to the project itself. While there is any, a run in the copy may have run the project's code. */
  doubts: string[];
  /** What is missing besides env and database files, each with its reason. It may explain a failure. */
  leftOut: string[];
  /** Turns the copy's paths in a text into the project's. */
  restorePaths(text: string): string;
  /** The result tells whether the linked dependencies have been written to since this call. */
  watchInstalls(): () => Promise<boolean>;
  /** Also happens by itself once this process is gone. */
  remove(): void;
}

const SEARCH_PATHS = ["PATH", "NODE_PATH", "PYTHONPATH", "RUBYLIB", "BUNDLE_GEMFILE", "GOWORK"];
/** These would "mend" the linked dependency folders, which are the user's own, to suit the copy. */
const NO_INSTALL = {
  UV_NO_SYNC: "1",
  npm_config_verify_deps_before_run: "false",
  pnpm_config_verify_deps_before_run: "false",
};

/**
 * A copy of the project in which its code may run and write. Dependency folders are linked. `.git`, and env and
 * database files that git does not track, are left out.
 */
export async function createThrowawayCopy(projectRoot: string, options: CopyOptions = {}): Promise<ThrowawayCopy> {
  const root = realpathSync(projectRoot);
  const { path: scratch, remove } = createScratchFolder("copy");
  try {
    // The copy keeps its whole path below this folder, so the folders above it can be mirrored too.
    const mirror = join(scratch, "files");
    mkdirSync(mirror + root, { recursive: true });
    const { leftOut, ...installs } = await copyProject(root, mirror, options);
    const toCopy = (path: string): string => (`${path}/`.startsWith(`${root}/`) ? mirror + path : path);
    const env: Env = { ...NO_INSTALL, PWD: mirror + root };
    for (const name of SEARCH_PATHS) env[name] = process.env[name]?.split(":").map(toCopy).join(":");
    const { paths, doubts } = redirectEditableInstalls(root, installs.virtualEnvs);
    if (paths.length > 0) env.PYTHONPATH = [env.PYTHONPATH ?? [], paths.map(toCopy)].flat().join(":");
    return {
      root: mirror + root,
      scratch,
      env,
      isolatedEnv: { ...createIsolatedEnv(scratch), ...env },
      doubts,
      leftOut,
      restorePaths: (text) => text.replaceAll(mirror, ""),
      watchInstalls: () => watchInstalls(root, installs, scratch),
      remove,
    };
  } catch (error) {
    remove();
    throw error;
  }
}
