import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { quoteCause, runAfterDeath, runProcess, startProcess } from "@gatewright/project";
import { EngineError, type Server } from "../engine.js";
import { listPrograms, type Program, START_MS } from "./programs.js";

export const LOGIN = { user: "app", password: "app", database: "app" };

export interface RunningServer extends Server {
  socketPath: string;
  /** The statements that MariaDB has been sent since the last call. */
  takeStatements(): string[];
  stop(): Promise<void>;
}

const INSTALL_MARIADB = "`apt install mariadb-server-core`, which puts it in /usr/sbin, or `brew install mariadb`";

/** Nothing has to survive a crash, and the defaults that differ are MySQL 8's. */
const SETTINGS = [
  "--skip-networking",
  "--local-infile=0",
  "--skip-symbolic-links",
  "--innodb-doublewrite=0",
  "--innodb-flush-log-at-trx-commit=0",
  "--innodb-file-per-table=0",
  "--innodb-buffer-pool-size=32M",
  "--innodb-stats-persistent=0",
  "--key-buffer-size=1M",
  "--character-set-server=utf8mb4",
  "--explicit-defaults-for-timestamp=1",
  "--max-allowed-packet=64M",
];

/** A server of its own in a new folder, reached by a socket there. It reads no option file. */
export async function startServer(needsMariadb: boolean): Promise<RunningServer> {
  const [best, other] = await listPrograms(needsMariadb);
  if (best === undefined)
    throw new EngineError(
      needsMariadb
        ? `the project is for MariaDB, and there is no mariadbd on the PATH; install it (${INSTALL_MARIADB})`
        : `there is no mysqld of version 8 or later on the PATH, and no mariadbd; install MySQL, or else MariaDB (${INSTALL_MARIADB})`,
    );
  // A system's profile may keep its mysqld out of our folder.
  return start(best).catch((error: unknown) => (other === undefined ? Promise.reject(error) : start(other)));
}

async function start({ path, name, isMariadb, settings, prepare }: Program): Promise<RunningServer> {
  const folder = mkdtempSync(join(tmpdir(), "gatewright-mysql-"));
  const watchdog = runAfterDeath('sleep 2; rm -rf -- "$1"', [folder]);
  const remove = (): void => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    watchdog.cancel();
  };
  try {
    const [data, socketPath, log] = [join(folder, "data"), join(folder, "socket"), join(folder, "log")];
    mkdirSync(data);
    const places = [
      `--datadir=${data}`,
      `--tmpdir=${folder}`,
      `--secure-file-priv=${folder}`,
      `--socket=${socketPath}`,
    ];
    const asRoot = process.getuid?.() === 0 ? [`--user=${userInfo().username}`] : [];
    const command = [path, "--no-defaults", ...asRoot, ...places, ...SETTINGS, ...settings];
    const options = { cwd: folder, endsWithUs: true };

    const { flags, input } = await prepare(folder);
    const setup = await runProcess({ ...options, command: [...command, ...flags], input, timeoutMs: START_MS });
    if (setup.exitCode !== 0) throw new EngineError(`${name} could not be set up: ${quoteError(setup.stderr)}`);

    const logging = isMariadb ? ["--general-log", `--general-log-file=${log}`] : [];
    const server = await startProcess({ ...options, command: [...command, ...logging], graceMs: 0 });
    let hasEnded = false;
    const noteEnd = (): void => {
      hasEnded = true;
    };
    server.finished.then(noteEnd, noteEnd);
    const deadline = Date.now() + START_MS;
    while (!server.readTails().stderr.includes("ready for connections")) {
      if (hasEnded || Date.now() > deadline)
        throw new EngineError(`${name} did not start: ${quoteError((await server.stop()).stderr)}`);
      await sleep(20);
    }
    let taken = 0;
    const takeStatements = (): string[] => {
      const text = readFileSync(log, "utf8").slice(taken);
      taken += text.length;
      const entries = text.split(/^(?:\d{6} +[\d:]+|\t)\t *\d+ (?=[A-Z][\w ]*\t)/m);
      return entries.flatMap((entry) => /^(?:Query|Execute)\t\s*([\s\S]*)/.exec(entry)?.[1] ?? []);
    };
    return { name, isMariadb, socketPath, takeStatements, stop: () => server.stop().then(remove, remove) };
  } catch (error) {
    remove();
    throw error;
  }
}

function quoteError(log: string): string {
  return /\bERROR\W+(.*)/.exec(log)?.[1] ?? quoteCause(log);
}
