// A project's own command shows no single migration. But it can be run on an earlier commit, and then on today's files.
import { isDeepStrictEqual } from "node:util";
import { buildSchema } from "../build-schema.js";
import type { CatalogueTable, Engine, OpenEngine } from "../engines/engine.js";
import { runMigrateCommand } from "../migrations/run-migrate-command.js";
import { BOOKKEEPING } from "../runners/runner.js";
import { readPrinted, type SchemaSource } from "../schema-source.js";
import { fillTable, hasRows } from "./fill-table.js";

export interface Upgrade {
  /** What the command builds from the earlier commit. */
  before: CatalogueTable[];
  /** What today's command makes of that database, or why it failed. Null for one that only prints a schema. */
  after: CatalogueTable[] | { problem: string } | null;
  /** The tables that had a row throughout. */
  filled: CatalogueTable[];
}

export interface UpgradeOptions {
  commit: string;
  open: OpenEngine;
  /** What today's command builds in an empty database. */
  fresh: CatalogueTable[];
  needsRow(table: CatalogueTable): boolean;
}

export async function tryUpgrade(
  source: SchemaSource,
  { commit, open, fresh, needsRow }: UpgradeOptions,
): Promise<Upgrade | { problem: string }> {
  const { migrate, schemaCommand = "" } = source.config;
  const earlier = { ...source, tree: commit };
  const printed = migrate === undefined ? await readPrinted(schemaCommand, earlier) : {};
  const built = await buildSchema({ ...earlier, ...printed }, { open });
  if ("problem" in built) return built;
  const { engine, incomplete } = built;
  try {
    if (incomplete !== null) return { problem: incomplete };
    const before = await readOwnTables(engine);
    if (migrate === undefined) return { before, after: null, filled: [] };
    if (isDeepStrictEqual(before, fresh)) return { before, after: before, filled: [] };

    // MySQL fills a required column by itself, so a row would show nothing.
    const wanted = engine.dialect === "mysql" ? [] : before.filter(needsRow);
    for (const table of wanted) await fillTable(engine, table, before);
    const inserted = await keepFilled(engine, wanted);
    const problem = await runMigrateCommand(migrate, engine, source);
    if (problem !== null) return { before, after: { problem }, filled: inserted };
    return { before, after: await readOwnTables(engine), filled: await keepFilled(engine, inserted) };
  } finally {
    await engine.close();
  }
}

export async function readOwnTables(engine: Engine): Promise<CatalogueTable[]> {
  return (await engine.readTables()).filter(({ name, isView }) => !isView && !BOOKKEEPING.test(name));
}

async function keepFilled(engine: Engine, tables: CatalogueTable[]): Promise<CatalogueTable[]> {
  const filled: CatalogueTable[] = [];
  for (const table of tables) if (await hasRows(engine, table)) filled.push(table);
  return filled;
}
