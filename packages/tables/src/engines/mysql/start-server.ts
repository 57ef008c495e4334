import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram, quoteCause, runAfterDeath, runProcess, startProcess } from "@gatewright/project";
import { EngineError } from "../engine.js";

export const LOGIN = { user: "app", password: "app", database: "app" };

export interface MariadbServer {
  socketPath: string;
  stop(): Promise<void>;
}

const START_MS = 60_000;
const NOT_INSTALLED =
  "MySQL is checked in MariaDB, and there is no mariadbd on the PATH; install it (`apt install mariadb-server-core`, which puts it in /usr/sbin, or `brew install mariadb`)";

/** Nothing has to survive a crash, and the defaults that differ are MySQL 8's. */
const SETTINGS = [
  "--skip-networking",
  "--local-infile=0",
  "--skip-symbolic-links",
  "--debug-no-sync",
  "--innodb-doublewrite=0",
  "--innodb-flush-log-at-trx-commit=0",
  "--innodb-file-per-table=0",
  "--innodb-log-file-size=8M",
  "--innodb-buffer-pool-size=32M",
  "--innodb-stats-persistent=0",
  "--key-buffer-size=1M",
  "--aria-pagecache-buffer-size=2M",
  "--character-set-server=utf8mb4",
  "--explicit-defaults-for-timestamp=1",
  "--max-allowed-packet=64M",
];

/** The one account may do anything in its database and nothing else, so no SQL reaches a file, a plugin or a setting. */
const ACCOUNT = `
INSERT INTO global_priv VALUES ('localhost', 'app', JSON_OBJECT('access', 0, 'plugin', 'mysql_native_password', 'authentication_string', PASSWORD('app')));
INSERT INTO db VALUES ('localhost', 'app', 'app' {privileges});
CREATE DATABASE app;
`;

/** A server of its own in a new folder, reached by a socket there. It reads no option file. */
export async function startServer(): Promise<MariadbServer> {
  const program = findProgram("mariadbd", process.cwd());
  if (program === null) throw new EngineError(NOT_INSTALLED);
  const folder = mkdtempSync(join(tmpdir(), "gatewright-mariadb-"));
  const watchdog = runAfterDeath('sleep 2; rm -rf -- "$1"', [folder]);
  const remove = (): void => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    watchdog.cancel();
  };
  try {
    const [data, socketPath] = [join(folder, "data"), join(folder, "socket")];
    mkdirSync(data);
    const places = [
      `--datadir=${data}`,
      `--tmpdir=${folder}`,
      `--secure-file-priv=${folder}`,
      `--socket=${socketPath}`,
    ];
    const asRoot = process.getuid?.() === 0 ? [`--user=${userInfo().username}`] : [];
    const command = [program, "--no-defaults", ...asRoot, ...places, ...SETTINGS];
    const options = { cwd: folder, endsWithUs: true };

    const input = await readSystemTables(program, folder);
    const setup = await runProcess({ ...options, command: [...command, "--bootstrap"], input, timeoutMs: START_MS });
    if (setup.exitCode !== 0) throw new EngineError(`mariadbd could not be set up: ${quoteError(setup.stderr)}`);

    const server = await startProcess({ ...options, command, graceMs: 0 });
    let hasEnded = false;
    const noteEnd = (): void => {
      hasEnded = true;
    };
    server.finished.then(noteEnd, noteEnd);
    const deadline = Date.now() + START_MS;
    while (!server.readTails().stderr.includes("ready for connections")) {
      if (hasEnded || Date.now() > deadline)
        throw new EngineError(`mariadbd did not start: ${quoteError((await server.stop()).stderr)}`);
      await sleep(20);
    }
    return { socketPath, stop: () => server.stop().then(remove, remove) };
  } catch (error) {
    remove();
    throw error;
  }
}

/** `mariadb-install-db` does this too, but it needs the client's package and takes seconds. */
async function readSystemTables(program: string, cwd: string): Promise<string> {
  const command = [program, "--no-defaults", "--verbose", "--help"];
  const { stdout } = await runProcess({
    command,
    cwd,
    timeoutMs: START_MS,
    tailCharacters: 2 ** 20,
    stdoutIsData: true,
  });
  const share = dirname(/^character-sets-dir\s+(\/.*)/m.exec(stdout)?.[1] ?? "/");
  const file = ["mariadb", "mysql"].map((name) => join(share, `${name}_system_tables.sql`)).find(existsSync);
  if (file === undefined) throw new EngineError(`the system tables of ${program} are not in ${share}`);
  const tables = readFileSync(file, "utf8");
  const privileges = /^CREATE TABLE IF NOT EXISTS db\b.*/m.exec(tables)?.[0].match(/\w+_priv\b/g) ?? [];
  const granted = privileges.map((name) => (name === "Grant_priv" ? ", 'N'" : ", 'Y'")).join("");
  return `CREATE DATABASE mysql;\nUSE mysql;\n${tables}\n${ACCOUNT.replace("{privileges}", granted)}`;
}

function quoteError(log: string): string {
  return /\bERROR\W+(.*)/.exec(log)?.[1] ?? quoteCause(log);
}
