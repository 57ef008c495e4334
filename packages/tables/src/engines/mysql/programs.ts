// The servers that are installed, and how each is set up.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram, runProcess } from "@gatewright/project";
import { EngineError, type Server } from "../engine.js";

export interface Program extends Server {
  path: string;
  settings: string[];
  /** What makes a new data folder with our account in it. */
  prepare(folder: string): Promise<{ flags: string[]; input?: string }>;
}

export const START_MS = 60_000;

const MYSQL_SETTINGS = [
  "--skip-log-bin",
  "--loose-mysqlx=0",
  "--performance-schema=0",
  "--innodb-flush-method=nosync",
  "--loose-auto-generate-certs=0",
];
const MARIADB_SETTINGS = ["--debug-no-sync", "--innodb-log-file-size=8M", "--aria-pagecache-buffer-size=2M"];

/** The one account may do anything in its database and nothing else, so no SQL reaches a file, a plugin or a setting. */
const MYSQL_ACCOUNT = `
CREATE USER app@localhost IDENTIFIED BY 'app';
GRANT ALL ON app.* TO app@localhost;
CREATE DATABASE app;
`;
const MARIADB_ACCOUNT = `
INSERT INTO global_priv VALUES ('localhost', 'app', JSON_OBJECT('access', 0, 'plugin', 'mysql_native_password', 'authentication_string', PASSWORD('app')));
INSERT INTO db VALUES ('localhost', 'app', 'app' {privileges});
CREATE DATABASE app;
`;

/** Those that can run the project's SQL, the best first. */
export async function listPrograms(needsMariadb: boolean): Promise<Program[]> {
  const programs: Program[] = [];
  for (const file of ["mysqld", "mariadbd"]) {
    const path = findProgram(file, process.cwd());
    if (path === null) continue;
    const about = await ask(path, "--version");
    const version = /\bVer (\d+\.\d+\.\d+)/.exec(about)?.[1] ?? "";
    // MariaDB goes by both names. MySQL has enforced checks since 8.0.16.
    if (about.includes("MariaDB")) return [...programs, describeMariadb(path, version)];
    if (!needsMariadb && version.localeCompare("8.0.16", "en", { numeric: true }) >= 0)
      programs.push(describeMysql(path, version));
  }
  return programs;
}

function describeMysql(path: string, version: string): Program {
  return {
    path,
    name: `MySQL ${version}`,
    isMariadb: false,
    settings: MYSQL_SETTINGS,
    async prepare(folder) {
      const file = join(folder, "account.sql");
      writeFileSync(file, MYSQL_ACCOUNT);
      // This also gives root a random password.
      return { flags: ["--initialize", `--init-file=${file}`] };
    },
  };
}

function describeMariadb(path: string, version: string): Program {
  return {
    path,
    name: `MariaDB ${version}`,
    isMariadb: true,
    settings: MARIADB_SETTINGS,
    prepare: async () => ({ flags: ["--bootstrap"], input: await readSystemTables(path) }),
  };
}

/** `mariadb-install-db` does this too, but it needs the client's package and takes seconds. */
async function readSystemTables(program: string): Promise<string> {
  const help = await ask(program, "--verbose", "--help");
  const share = dirname(/^character-sets-dir\s+(\/.*)/m.exec(help)?.[1] ?? "/");
  const file = ["mariadb", "mysql"].map((name) => join(share, `${name}_system_tables.sql`)).find(existsSync);
  if (file === undefined) throw new EngineError(`the system tables of ${program} are not in ${share}`);
  const tables = readFileSync(file, "utf8");
  const privileges = /^CREATE TABLE IF NOT EXISTS db\b.*/m.exec(tables)?.[0].match(/\w+_priv\b/g) ?? [];
  const granted = privileges.map((name) => (name === "Grant_priv" ? ", 'N'" : ", 'Y'")).join("");
  return `CREATE DATABASE mysql;\nUSE mysql;\n${tables}\n${MARIADB_ACCOUNT.replace("{privileges}", granted)}`;
}

async function ask(program: string, ...flags: string[]): Promise<string> {
  const command = [program, "--no-defaults", ...flags];
  const options = { cwd: dirname(program), timeoutMs: START_MS, tailCharacters: 2 ** 20, stdoutIsData: true };
  return (await runProcess({ command, ...options })).stdout;
}
