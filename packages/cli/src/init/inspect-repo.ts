import { ACP_COMMANDS } from "@gatewright/agents";
import { type DatabaseSetup, detectDatabase, listDatabasePaths } from "./detect-database.js";
import { detectLayers, type Layers } from "./detect-layers.js";
import { detectTests } from "./detect-tests.js";
import { type RepoView, viewRepo } from "./repo-view.js";
import type { TestSetup } from "./test-setup.js";

export interface Inspection {
  layers: Layers;
  tests: TestSetup | null;
  database: DatabaseSetup;
  openapi: string | null;
  /** The agent CLIs on the PATH. */
  agents: AgentChoice[];
}

export interface AgentChoice {
  program: string;
  use: string;
  command?: string[];
}

export interface Unknown {
  key: string;
  reason: string;
}

export async function inspectRepo(root: string): Promise<Inspection> {
  const repo = await viewRepo(root);
  const database = detectDatabase(repo);
  const { layers, backendFiles } = detectLayers(repo, listDatabasePaths(database));
  return {
    layers,
    tests: detectTests(repo, backendFiles),
    database,
    openapi: findApiDocument(repo),
    agents: detectAgents(repo.isOnPath),
  };
}

/** The one nearest to the root. Its text decides, since the settings of Swagger's tools have such names too. */
function findApiDocument({ files, read }: RepoView): string | null {
  const depth = (file: string): number => file.split("/").length;
  const named = files
    .filter((file) => /(openapi|swagger|api)[^/]*\.(ya?ml|json)$/i.test(file))
    .filter((file) => !/(^|\/)_*(tests?|fixtures?|testdata|examples?|mocks?)_*\//i.test(file))
    .sort((a, b) => depth(a) - depth(b));
  return named.find((file) => /(^|")(openapi|swagger)"?\s*:\s*["']?[23]\./m.test(read(file))) ?? null;
}

/** A client with an adapter of its own goes ahead of those that are driven through ACP. */
function detectAgents(isOnPath: (program: string) => boolean): AgentChoice[] {
  const own = ["claude", "codex"].filter(isOnPath).map((program) => ({ program, use: program }));
  const others = Object.entries(ACP_COMMANDS).filter(([program]) => isOnPath(program));
  return own.length > 0 ? own : others.map(([program, args]) => ({ program, use: "acp", command: [program, ...args] }));
}

/** What a person still has to fill in, by configuration key. */
export function listUnknowns({ layers, tests, database, agents }: Inspection): Unknown[] {
  const emptyLayers = Object.entries(layers).filter(([, globs]) => globs.length === 0);
  const agent =
    agents.length === 0
      ? "no agent CLI is on the PATH"
      : `${agents.map(({ program }) => program).join(" and ")} are ${agents.length > 2 ? "all" : "both"} installed`;
  return [
    ...emptyLayers.map(([layer]) => ({ key: `layers.${layer}`, reason: "no folder looks like it" })),
    tests === null && { key: "test.command", reason: "no test runner was recognised, and `lead verify` needs one" },
    tests?.advice !== undefined && { key: "test.junit", reason: `for a result for each test, ${tests.advice}` },
    findDatabaseUnknown(database),
    agents.length !== 1 && { key: "agent.use", reason: `${agent}; only \`build\`, \`run\` and \`kiko run\` need one` },
  ].filter((unknown) => unknown !== false);
}

function findDatabaseUnknown(database: DatabaseSetup): Unknown | false {
  const { migrations, schemaCommand, prisma, dialect, sqlFolders, codeFolders } = database;
  if (migrations === null && sqlFolders.length > 1)
    return { key: "database.migrations", reason: `choose one of ${sqlFolders.join(", ")}` };
  if (migrations !== null || schemaCommand !== null) {
    return dialect === null && { key: "database.dialect", reason: "the drivers do not settle it" };
  }
  if (codeFolders.length > 0) {
    const reason = `the migrations in ${codeFolders.join(", ")} are code, so your own command has to apply them`;
    return { key: "database.migrate", reason };
  }
  return prisma === null && { key: "database.migrations", reason: "no folder of SQL migrations was found" };
}
