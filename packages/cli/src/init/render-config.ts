import type { Inspection } from "./inspect-repo.js";

type Value = string | string[];
type Setting = [key: string, detected: Value | null | undefined, example: Value, comment?: string];

interface Section {
  name: string;
  comment?: string;
  settings: Setting[];
}

const HEADER =
  "# Gatewright's settings. Every key is optional. Commands are taken only from here, never from an artifact.";

/** A commented gatewright.yaml. What was not detected stands as a commented-out example. */
export function renderConfig(inspection: Inspection): string {
  const sections = listSections(inspection).map(({ name, comment, settings }) =>
    [...(comment === undefined ? [] : [`# ${comment}`]), `${name}:`, ...settings.map(renderSetting)].join("\n"),
  );
  return `${[HEADER, ...sections].join("\n\n")}\n`;
}

export function listDetected(inspection: Inspection): { key: string; value: Value }[] {
  return listSections(inspection).flatMap(({ name, settings }) =>
    settings.flatMap(([key, value]) => (value?.length ? [{ key: `${name}.${key}`, value }] : [])),
  );
}

function listSections({ layers, tests, database, openapi, agents }: Inspection): Section[] {
  const hasMigrations = (database.migrations ?? database.schemaCommand ?? database.migrate) !== null;
  const agent = agents.length === 1 ? agents[0] : undefined;
  return [
    {
      name: "layers",
      comment: "The paths that each layer owns. Where globs overlap, the most specific one wins.",
      settings: [
        ["tests", layers.tests, ["test/**"]],
        ["backend", layers.backend, ["src/**"]],
        ["frontend", layers.frontend, ["web/**"]],
        ["database", layers.database, ["migrations/**"]],
      ],
    },
    {
      name: "test",
      settings: [
        ["prepare", null, "npm run build", "runs before the tests"],
        ["command", tests?.command, "npm test"],
        ["junit", tests?.junit, "reports/junit.xml", "have git ignore it; it shows which tests ran"],
        ["coverage", null, "reports/lcov.info", "lcov or Cobertura"],
      ],
    },
    {
      name: "database",
      comment: "Migrations are applied to a throwaway database, never to your database.",
      settings: [
        ["dialect", hasMigrations ? database.dialect : null, "postgres", "postgres, sqlite or mysql"],
        ["migrations", database.migrations, "migrations"],
        ["prisma", database.prisma, "prisma/schema.prisma"],
        [
          "migrate",
          null,
          database.migrate ?? "alembic upgrade head",
          "for migrations in code; it must take its database from DATABASE_URL",
        ],
        ["schemaCommand", database.schemaCommand, "cat db/structure.sql", "prints the schema as SQL"],
      ],
    },
    {
      name: "api",
      settings: [
        ["prefix", null, "/api", "only a prefix that the source does not show"],
        ["openapi", null, openapi ?? "openapi.yaml", "only if the app generates it"],
        ["start", null, "node src/server.js", "started with PORT and DATABASE_URL, then probed"],
        ["seed", null, "node test/seed.js", "prints headers and path parameters for the probes"],
      ],
    },
    {
      name: "agent",
      comment: "Only `build`, `run` and `kiko run` call an agent.",
      settings: [
        ["use", agent?.use, agents[0]?.use ?? "claude", "claude, codex, acp or command"],
        ["command", agent?.command, agents[0]?.command ?? ["node", "agent.js"], "the program, for `acp` and `command`"],
        ["allow", null, ["npx prisma *"], "what a role may run besides git and the tests"],
      ],
    },
  ];
}

// JSON is YAML, and its quoting keeps any folder name or command a plain string.
function renderSetting([key, detected, example, comment]: Setting): string {
  const value = JSON.stringify(detected?.length ? detected : example).replaceAll('","', '", "');
  return `  ${detected?.length ? "" : "# "}${key}: ${value}${comment === undefined ? "" : ` # ${comment}`}`;
}
