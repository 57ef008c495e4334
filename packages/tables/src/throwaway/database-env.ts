import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

type Env = Record<string, string | undefined>;

/** A name that is reserved never to resolve. */
const NO_HOST = "no-database.invalid";
const URL_NAME = /(DATABASE|DB|POSTGRES|POSTGRESQL|DIRECT|DATASOURCE)(_\w+)?_(URL|URI|DSN)(_\w+)?$/;
const URL_VALUE = /^(jdbc:)?postgres(ql)?(\+\w+)?:\/\//;
const PART_NAME = /^(?:DB|DATABASE|POSTGRES|POSTGRESQL|PG)_(HOST|PORT|USER|PASS|NAME|DATABASE|DB)(?:NAME|WORD)?$/;

/**
 * Points a child at the throwaway database on this port, or at none. The variables are set, not removed, because a
 * `.env` loader would fill a missing one with the user's real database.
 */
export function createDatabaseEnv(root: string, port: number | null): Env {
  const host = port === null ? NO_HOST : "127.0.0.1";
  const address = `${host}:${port ?? 5432}/postgres`;
  const url = `postgres://postgres:postgres@${address}?sslmode=disable`;
  const jdbcUrl = `jdbc:postgresql://${address}?user=postgres&password=postgres&sslmode=disable`;
  const parts: Env = { HOST: host, PORT: String(port ?? 5432) };

  const env: Env = {};
  for (const [name, value = ""] of [...readEnvFiles(root), ...Object.entries(process.env)]) {
    const part = PART_NAME.exec(name)?.[1];
    if (/^PG[A-Z]+$/.test(name)) env[name] = undefined;
    else if (part !== undefined) env[name] = parts[part] ?? "postgres";
    else if (URL_NAME.test(name) || URL_VALUE.test(value)) env[name] = value.startsWith("jdbc:") ? jdbcUrl : url;
  }
  return {
    ...env,
    DATABASE_URL: url,
    SPRING_DATASOURCE_URL: jdbcUrl,
    PGHOST: host,
    PGPORT: parts.PORT,
    PGUSER: "postgres",
    PGPASSWORD: "postgres",
    PGDATABASE: "postgres",
    PGSSLMODE: "disable",
  };
}

/** Only to learn what the project calls its database settings. No value is passed on. */
function readEnvFiles(root: string): [string, string | undefined][] {
  return readdirSync(root)
    .filter((name) => /^\.env(\.|$)/.test(name) && statSync(join(root, name), { throwIfNoEntry: false })?.isFile())
    .flatMap((name) => Object.entries(parseEnv(readFileSync(join(root, name), "utf8").replace(/^\uFEFF/, ""))));
}
