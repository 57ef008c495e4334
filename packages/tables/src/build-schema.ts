import { type CatalogueTable, EngineError, type OpenEngine, openEngine } from "./engines/engine.js";
import type { PostgresEngine } from "./engines/postgres/postgres.js";
import { SUPABASE_SEARCH_PATH, SUPABASE_SQL } from "./hosts/supabase.js";
import { excuseOutlived } from "./migrations/excuse-outlived.js";
import { joinStatements, type Migration } from "./migrations/migration.js";
import { runMigrateCommand } from "./migrations/run-migrate-command.js";
import { applyMigration, type Failure, type Run, StoppedError } from "./migrations/run-script.js";
import { reviewCommand } from "./migrations/stand-in.js";
import { type Leftovers, tryRollback } from "./migrations/try-rollback.js";
import { tryTogether } from "./migrations/try-together.js";
import { NOWHERE, type Place } from "./place.js";
import type { SchemaSource } from "./schema-source.js";
import { listPossibleNames } from "./sql-text.js";

/** What was seen of one migration. Each part is there if it was asked for. */
export interface Step {
  migration: Migration;
  /** The tables that the migration names, around it. */
  tables?: Record<"before" | "after", CatalogueTable[]>;
  rollback?: Leftovers | Failure;
}

export interface BuiltSchema extends Run {
  /** Those that were applied. */
  steps: Step[];
  /** The migration that could not be. */
  failure: (Failure & { migration: Migration }) | null;
  /** Why the engine does not hold what the migrations build. Null when it does, but for its `gaps`. */
  incomplete: string | null;
}

/** There is no engine to look into. */
export interface NoSchema {
  problem: string;
  place: Place;
}

export interface BuildOptions {
  open?: OpenEngine;
  /** Looking closely at a migration takes several times as long as applying it. */
  inspect?(migration: Migration): { tables: boolean; rollback: boolean };
  /** Those that a database in use has still to run. */
  pending?: Migration[];
}

/** Applies the migrations to a throwaway database. The caller closes its engine. */
export async function buildSchema(source: SchemaSource, options: BuildOptions = {}): Promise<BuiltSchema | NoSchema> {
  const { open = openEngine } = options;
  let built: BuiltSchema | undefined;
  try {
    const engine = await open(source.dialect, {
      sql: listSql(source),
      limitSeconds: source.config.timeoutSeconds,
      needsMariadb: source.isForMariadb,
    });
    const notes = { gaps: [], problems: [...source.problems], lacking: new Set<string>() };
    built = { engine, source, ...notes, steps: [], failure: null, incomplete: source.unavailable };
    if (source.host === "supabase") await (engine as PostgresEngine).installHost(SUPABASE_SQL, SUPABASE_SEARCH_PATH);
    if (source.unavailable !== null) return built;
    if (source.config.migrate === undefined) await applyAll(built, options);
    else
      built.incomplete =
        (await runMigrateCommand(source.config.migrate, engine, source)) ?? (await reviewCommand(built));
    return { ...built, problems: excuseOutlived(built.problems, source.migrations) };
  } catch (error) {
    await built?.engine.close();
    if (error instanceof EngineError) return { problem: error.message, place: NOWHERE };
    if (!(error instanceof StoppedError)) throw error;
    return { problem: error.message, place: error.place };
  }
}

async function applyAll(built: BuiltSchema, { inspect, pending = [] }: BuildOptions): Promise<void> {
  const { engine } = built;
  for (const migration of built.source.migrations) {
    const { name, up, down } = migration;
    if (migration === pending[0]) built.problems.push(...(await tryTogether(built, pending)));
    const wanted = inspect?.(migration);
    const names = wanted?.tables ? listPossibleNames(joinStatements([up])) : null;
    const before = names && (await engine.readTables(names));
    const readFacts = wanted?.rollback && down !== null ? await engine.watchSchema(joinStatements([up, down])) : null;
    const facts = await readFacts?.();

    const failure = await applyMigration(built, migration);
    if (failure !== null) {
      built.failure = { ...failure, migration };
      const excuse = failure.excuse === null ? "" : ` (${failure.excuse})`;
      built.incomplete = `migration ${name} could not be applied: ${failure.message}${excuse}`;
      return;
    }
    const step: Step = { migration };
    if (names && before) step.tables = { before, after: await engine.readTables(names) };
    if (readFacts && facts && down) step.rollback = await tryRollback(built, { ...migration, down }, facts, readFacts);
    built.steps.push(step);
  }
}

function listSql({ migrations, config, host, schemaFile, dialect }: SchemaSource): string | null {
  if (config.migrate !== undefined) return null;
  const scripts = joinStatements(migrations.flatMap(({ up, down }) => [up, down]));
  return [scripts, host === null ? "" : SUPABASE_SQL, ...(schemaFile?.translate(dialect).statements ?? [])].join("\n");
}
