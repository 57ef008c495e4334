import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** As `runProcess` takes it: `undefined` removes a variable. */
export type Env = Record<string, string | undefined>;

/** The locale, and where programs and their libraries are. None of these names a store or holds a credential. */
const ALLOWED = [
  /^(PATH|LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|(DY)?LD_LIBRARY_PATH)$/,
  /^(NVM_DIR|VOLTA_HOME|COREPACK_HOME|PNPM_HOME|ASDF_(DATA_)?DIR|MISE_DATA_DIR)$/,
  /^(VIRTUAL_ENV|CONDA_PREFIX|PYENV_(ROOT|VERSION)|PYTHONHOME)$/,
  /^(GEM_(HOME|PATH)|BUNDLE_PATH|RBENV_(ROOT|VERSION))$/,
  /^(GO(ROOT|PATH|CACHE|MODCACHE|FLAGS|TOOLCHAIN)|CARGO_HOME|RUSTUP_HOME|JAVA_HOME|GRADLE_USER_HOME|DOTNET_ROOT)$/,
];

/** A compiler that may not write here does not run. */
const BUILD_CACHES = [".cache/go-build", "Library/Caches/go-build", ".cargo", ".m2", ".gradle", ".nuget", ".dotnet"];

/** What compilers and version managers keep in the home folder. Without these, each would download it all again. */
const TOOLCHAIN_FOLDERS = [
  ...[".asdf", ".tool-versions", ".local/share/mise", ".config/mise", ".nvm", ".volta", ".cache/node", ".bun"],
  ...[".pyenv", ".local/lib", ".local/share/uv", ".rbenv", ".gem", ".local/share/gem"],
  ...["go", ".rustup", ...BUILD_CACHES],
];

export function listBuildCaches(): string[] {
  const moved = ["GOCACHE", "CARGO_HOME", "GRADLE_USER_HOME"].flatMap((name) => process.env[name] || []);
  const { XDG_CACHE_HOME } = process.env;
  if (XDG_CACHE_HOME) moved.push(join(XDG_CACHE_HOME, "go-build"));
  return [...BUILD_CACHES.map((path) => join(homedir(), path)), ...moved];
}

/** Removes every variable that is not on the list, and makes a home and a temporary folder in `scratch`. */
export function createIsolatedEnv(scratch: string): Env {
  const [home, temporary] = [join(scratch, "home"), join(scratch, "tmp")];
  for (const folder of [home, temporary]) mkdirSync(folder);
  for (const path of TOOLCHAIN_FOLDERS.filter((path) => existsSync(join(homedir(), path)))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    symlinkSync(join(homedir(), path), join(home, path));
  }
  const removed = Object.keys(process.env).filter((name) => !ALLOWED.some((pattern) => pattern.test(name)));
  return { ...Object.fromEntries(removed.map((name) => [name, undefined])), HOME: home, TMPDIR: temporary };
}
