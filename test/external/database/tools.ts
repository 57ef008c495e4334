import { chownSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, vi } from "vitest";
import { REPO_ROOT } from "../../support/cli.js";

export const NODE_MODULES = `${REPO_ROOT}.tools/databases-node/node_modules`;
const NOBODY = 65534;

/** What scripts/install-databases.sh has installed. */
export function putToolsOnPath() {
  beforeAll(() => {
    vi.stubEnv("PATH", `${REPO_ROOT}.tools/databases/bin:${NODE_MODULES}/.bin:${process.env.PATH}:/usr/sbin`);
    return () => vi.unstubAllEnvs();
  });
}

/** Until the test, or the suite, ends. The product prefers it to MariaDB. */
export function putMysqlOnPath() {
  const { PATH } = process.env;
  vi.stubEnv("PATH", `${REPO_ROOT}.tools/mysql/bin:${PATH}`);
  return () => void vi.stubEnv("PATH", PATH);
}

/** A real PostgreSQL, on a socket in its own folder. The result makes an empty database there. */
export function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "gatewright-postgres-"));
  // It refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const bin = `/usr/lib/postgresql/${readdirSync("/usr/lib/postgresql").at(-1)}/bin`;
  const run = (name, ...args) => execa(`${bin}/${name}`, args, { cwd: folder, ...user });
  beforeAll(async () => {
    if ("uid" in user) chownSync(folder, NOBODY, NOBODY);
    await run("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "--no-sync");
    await run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", `-F -k ${folder} -c listen_addresses=''`);
  });
  afterAll(async () => {
    await run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
    rmSync(folder, { recursive: true });
  });
  let count = 0;
  return async () => {
    count += 1;
    const name = `case_${count}`;
    await run("createdb", "-h", folder, "-U", "postgres", name);
    const query = async (sql) => (await run("psql", "-h", folder, "-U", "postgres", "-XAtc", sql, name)).stdout;
    return { socket: folder, name, query };
  };
}
