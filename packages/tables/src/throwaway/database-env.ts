import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Env, readEnvFiles } from "@gatewright/project";
import { isFile } from "../read-source.js";

/** A name that is reserved never to resolve. */
const NO_HOST = "no-database.invalid";
const URL_NAME = /(DATABASE|DB|POSTGRES|POSTGRESQL|MYSQL|DIRECT|DATASOURCE)(_\w+)?_(URL|URI|DSN)(_\w+)?$/;
const URL_VALUE = /^(jdbc:)?(postgres(ql)?|mysql2?|mariadb)(\+\w+)?:\/\//;
const PART_NAME =
  /^(?:DB|DATABASE|POSTGRES|POSTGRESQL|PG|MYSQL|MARIADB)_(HOST|PORT|USER|PASS|NAME|DATABASE|DB)(?:NAME|WORD)?$/;
const FILE_NAME = /^(SQLITE3?(_DB|_DATABASE)?|DB|DATABASE)_(PATH|FILE|FILENAME)$|^SQLITE3?_(DB|DATABASE)$/;
/** Stores and services of which we have no throwaway. */
const OTHER_NAME = /(^|_)(REDIS|VALKEY|MONGO(DB)?|AMQP|RABBITMQ|KAFKA|NATS|ELASTIC\w*|MEMCACHED?|SMTP|MAIL)_/;
const OTHER_VALUE = /^(rediss?|valkey|mongodb(\+srv)?|amqps?|nats|kafka|smtps?|neo4j(\+s)?|bolt|libsql):\/\//;

export interface DatabaseServer {
  dialect: "postgres" | "mysql";
  /** Null for a database that cannot be reached. */
  port: number | null;
  user: string;
  password: string;
  database: string;
}

const POSTGRES = { dialect: "postgres", user: "postgres", password: "postgres", database: "postgres" } as const;

/**
 * Points a child at the throwaway database on this port, or at none, under the usual names and those that the project
 * uses. They are set, not removed, because an app fills a missing one with a default, which is the user's real database.
 */
export function createDatabaseEnv(root: string, server: DatabaseServer | number | null): Env {
  const { dialect, port, user, password, database } =
    typeof server === "number" || server === null ? { ...POSTGRES, port: server } : server;
  const isPostgres = dialect === "postgres";
  const host = port === null ? NO_HOST : "127.0.0.1";
  const parts: Env = { HOST: host, PORT: String(port ?? 5432), USER: user, PASS: password };
  const address = `${host}:${parts.PORT}/${database}`;
  const url = `${dialect}://${user}:${password}@${address}${isPostgres ? "?sslmode=disable" : ""}`;
  const login = `user=${user}&password=${password}`;
  const jdbcUrl = isPostgres
    ? `jdbc:postgresql://${address}?${login}&sslmode=disable`
    : `jdbc:mysql://${address}?${login}`;

  // A driver that the project names, as in `postgresql+asyncpg`, may be the only one that it has.
  const keepDriver = (value: string): string => {
    const scheme = (isPostgres ? /^postgresql\+\w+/ : /^(mysql|mariadb)\+\w+/).exec(value)?.[0];
    return scheme === undefined ? url : `${scheme}://${user}:${password}@${address}`;
  };

  const settings = listSettings(root);
  const env: Env = {};
  for (const [name, value] of settings) {
    const part = PART_NAME.exec(name)?.[1];
    if (/^PG[A-Z]+$/.test(name)) env[name] = undefined;
    else if (part !== undefined) env[name] = parts[part] ?? database;
    else if (isDatabaseUrl(name, value)) env[name] = value.startsWith("jdbc:") ? jdbcUrl : keepDriver(value);
  }
  const client = isPostgres
    ? {
        PGHOST: host,
        PGPORT: parts.PORT,
        PGUSER: user,
        PGPASSWORD: password,
        PGDATABASE: database,
        PGSSLMODE: "disable",
      }
    : { MYSQL_HOST: host, MYSQL_TCP_PORT: parts.PORT };
  const laravel = createLaravelEnv(root, isPostgres ? "pgsql" : "mysql", url);
  const ownUrl = keepDriver(new Map(settings).get("DATABASE_URL") ?? "");
  return { ...env, DATABASE_URL: ownUrl, SPRING_DATASOURCE_URL: jdbcUrl, ...client, ...laravel };
}

/** The same for a SQLite file. */
export function createSqliteEnv(root: string, file: string): Env {
  const env: Env = { ...createDatabaseEnv(root, null), DATABASE_URL: `file:${file}`, DATABASE_FILE: file };
  for (const [name, value] of listSettings(root)) {
    if (FILE_NAME.test(name) || name === "DB_DATABASE") env[name] = file;
    // Drivers differ in the form that they take, so the project's own is kept.
    else if (/^sqlite(\+\w+)?:\/\/\//.test(value)) env[name] = `${value.split(":")[0]}:///${file}`;
    else if (/^(jdbc:)?sqlite3?:/.test(value)) env[name] = value.replace(/(sqlite3?:).*/, (_, scheme) => scheme + file);
    else if (isDatabaseUrl(name, value) && /^[^:]+\.(db|sqlite3?)$/.test(value)) env[name] = file;
    else if (isDatabaseUrl(name, value) && value.startsWith("file:")) env[name] = `file:${file}`;
  }
  return { ...env, ...createLaravelEnv(root, "sqlite", `sqlite:///${file}`) };
}

/** Laravel picks its driver by name, and reads DB_URL since version 11. Its env files often name neither. */
function createLaravelEnv(root: string, driver: string, url: string): Env {
  return isFile(root, "artisan") ? { DB_CONNECTION: driver, DB_URL: url, DATABASE_URL: url } : {};
}

/** Whether an env file of the project names a database. */
export function namesDatabase(root: string): boolean {
  const settings = [...readEnvFiles(root).values()].flatMap((env) => Object.entries(env));
  return settings.some(([, value = ""]) => URL_VALUE.test(value));
}

/**
 * A copy keeps the env files that git tracks, and a loader may let them win over the environment. So each gets our
 * values as its last lines, and the stores that it names besides are made unreachable.
 */
export function overrideEnvFiles(copyRoot: string, ours: Env): void {
  for (const [file, settings] of readEnvFiles(copyRoot)) {
    const lines = Object.entries(settings).flatMap(([name, value = ""]) => {
      const safe = ours[name] ?? defuse(name, value);
      return safe === null || safe.includes("'") ? [] : [`${name}='${safe}'\n`];
    });
    if (lines.length > 0) appendFileSync(join(copyRoot, file), `\n${lines.join("")}`);
  }
  for (const entry of readdirSync(copyRoot, { withFileTypes: true })) {
    if (entry.isDirectory() && entry.name !== "node_modules") overrideEnvFiles(join(copyRoot, entry.name), ours);
  }
}

function defuse(name: string, value: string): string | null {
  if (URL_VALUE.test(value) || OTHER_VALUE.test(value) || (OTHER_NAME.test(name) && /^\w+:\/\//.test(value))) {
    return value.replace(/\/\/[^/]*/, `//${NO_HOST}`);
  }
  if (FILE_NAME.test(name) && value.startsWith("/")) return `.${value}`;
  return (OTHER_NAME.test(name) || PART_NAME.test(name)) && /_(HOST|SERVERS?|BROKERS?)$/.test(name) ? NO_HOST : null;
}

/** `MONGODB_URI` ends as a database's name does, and is not ours to set. */
function isDatabaseUrl(name: string, value: string): boolean {
  return URL_VALUE.test(value) || (URL_NAME.test(name) && !OTHER_NAME.test(name) && !OTHER_VALUE.test(value));
}

/** Only to learn what the project calls its database settings. No value is passed on. */
function listSettings(root: string): [string, string][] {
  return [...readEnvFiles(root).values(), process.env].flatMap((env) =>
    Object.entries(env).map(([name, value = ""]): [string, string] => [name, value]),
  );
}
