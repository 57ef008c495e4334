import { posix } from "node:path";
import { isFile, listAncestors, readSource } from "../../read-source.js";
import { declareModels } from "../models.js";
import type { SchemaFile } from "../schema-file.js";

const CONFIGS = ["ts", "js", "mjs", "mts", "json"].map((ending) => `drizzle.config.${ending}`);
const USUAL_PATHS = ["src/db/schema.ts", "db/schema.ts", "src/schema.ts", "src/server/db/schema.ts", "schema.ts"];

export async function findDrizzleSchema(
  root: string,
  configured: string | undefined,
  folder: string | null,
): Promise<SchemaFile | null> {
  const candidates = listAncestors(folder ?? ".").flatMap((above) => CONFIGS.map((name) => posix.join(above, name)));
  const configFile = candidates.find((file) => isFile(root, file));
  const config = configFile === undefined ? "" : readSource(root, configFile).replaceAll(/^\s*\/\/.*/gm, "");
  const readSetting = (key: string): string[] => {
    const value = new RegExp(String.raw`\b${key}"?\s*:\s*(\[[^\]]*\]|["'\x60].*?["'\x60])`).exec(config)?.[1] ?? "";
    return [...value.matchAll(/["'`]([^"'`$]+)["'`]/g)].map(([, text = ""]) => text);
  };
  const usesDrizzle = (file: string): boolean => isFile(root, file) && readSource(root, file).includes("drizzle-orm");
  // `migrations.schema` is a schema of the database, and no path.
  const named = [...config.matchAll(/\bschema"?\s*:\s*(\[[^\]]*\]|["'`].*?["'`])/g)]
    .flatMap(([, value = ""]) => [...value.matchAll(/["'`]([^"'`$]*[./][^"'`$]*)["'`]/g)])
    .map(([, path = ""]) => posix.join(posix.dirname(configFile ?? "."), path));
  const patterns =
    configured !== undefined ? [configured] : named.length > 0 ? named : USUAL_PATHS.filter(usesDrizzle).slice(0, 1);
  if (patterns.length === 0) return null;

  const [{ glob }, { Modules }, { readDrizzleModels }] = await Promise.all([
    import("tinyglobby"),
    import("./modules.js"),
    import("./drizzle-tables.js"),
  ]);
  const files = (await glob(patterns, { cwd: root })).filter((file) => /\.[cm]?[jt]s$/.test(file)).sort();
  if (files.length === 0 && configured === undefined) return null;
  const path = files[0] ?? patterns.join();
  const core = files
    .map((file) => /drizzle-orm\/(pg|sqlite|mysql)-core/.exec(readSource(root, file))?.[1])
    .find(Boolean);
  const modules = await Modules.open(root);
  const usesSnakeCase = readSetting("casing")[0] === "snake_case";
  return {
    label: "schema.ts",
    path,
    dialect: readSetting("dialect")[0] ?? core ?? null,
    problem: files.length === 0 ? `database.schema names ${configured}, which matches no file` : null,
    translate: (dialect) =>
      declareModels(readDrizzleModels(files, { modules, dialect, usesSnakeCase, enums: new Map() }), dialect, path),
  };
}
