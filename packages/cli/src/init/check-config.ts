import { agentConfigSchema, limitsConfigSchema } from "@gatewright/agents";
import { contractsConfigSchema } from "@gatewright/contracts";
import { deriveConfigSchema, trackerConfigSchema } from "@gatewright/derive/internal";
import { layersConfigSchema, loadConfig, testConfigSchema } from "@gatewright/project";
import { apiConfigSchema, frontendConfigSchema } from "@gatewright/routes/internal";
import { databaseConfigSchema } from "@gatewright/tables/internal";
import { glob } from "tinyglobby";
import type { Unknown } from "./inspect-repo.js";

const SCHEMAS = {
  layers: layersConfigSchema,
  test: testConfigSchema,
  database: databaseConfigSchema,
  api: apiConfigSchema,
  frontend: frontendConfigSchema,
  contracts: contractsConfigSchema,
  agent: agentConfigSchema,
  limits: limitsConfigSchema,
  derive: deriveConfigSchema,
  tracker: trackerConfigSchema,
};

export interface CheckedConfig {
  /** The keys that have a value, such as `test.command`. */
  setKeys: Set<string>;
  doubts: Unknown[];
}

/** Throws for a fault in any section. Other commands check only the sections that they read. */
export async function checkConfig(root: string): Promise<CheckedConfig> {
  const config = loadConfig(root);
  const keys = (Object.keys(SCHEMAS) as (keyof typeof SCHEMAS)[]).flatMap((name) =>
    Object.entries(config.section(name, SCHEMAS[name])).flatMap(([key, value]) =>
      value === undefined ? [] : [`${name}.${key}`],
    ),
  );
  const doubts: Unknown[] = [];
  for (const [layer, globs = []] of Object.entries(config.section("layers", layersConfigSchema))) {
    for (const pattern of globs) {
      if (await isDead(root, pattern)) doubts.push({ key: `layers.${layer}`, reason: `"${pattern}" matches no file` });
    }
  }
  return { setKeys: new Set(keys), doubts };
}

// A misspelt glob is valid, and leaves its layer's checks with nothing to read.
async function isDead(root: string, pattern: string): Promise<boolean> {
  if (pattern.startsWith("!")) return false;
  if (/^(\.\.)?\//.test(pattern)) return true;
  const options = { cwd: root, dot: true, followSymbolicLinks: false, ignore: ["**/node_modules/**", ".git/**"] };
  return (await glob(pattern, options)).length === 0;
}
