import { type SchemaFact, withoutTrace } from "../engines/engine.js";
import type { Migration, Script } from "./migration.js";
import { applyMigration, type Failure, type Run, tryStatements } from "./run-script.js";

/** How the schema after a rollback differs from the one before its migration. */
export interface Leftovers {
  leaves: SchemaFact[];
  loses: SchemaFact[];
}

/** Runs a rollback straight after its migration and then takes it back, so a broken one casts no blame on the others. */
export async function tryRollback(
  run: Run,
  migration: Migration & { down: Script },
  before: SchemaFact[],
  readFacts: () => Promise<SchemaFact[]>,
): Promise<Leftovers | Failure> {
  const attemptIt = async (): Promise<Leftovers | Failure> => {
    const failure = await tryStatements(run, migration.down.statements);
    if (failure !== null) return failure;
    const after = await readFacts();
    return { leaves: subtract(after, before), loses: subtract(before, after) };
  };
  if (run.engine.dialect !== "mysql") return withoutTrace(run.engine, attemptIt);

  // MySQL cannot take a change of schema back. So the migration is applied again, or else the whole history.
  const result = await attemptIt();
  await run.engine.endScript();
  const unheard = (): Run => ({ ...run, gaps: [...run.gaps], problems: [] });
  const isClean = "leaves" in result && result.leaves.length + result.loses.length === 0;
  if (isClean && (await applyMigration(unheard(), migration)) === null) return result;
  await run.engine.reset();
  const { migrations } = run.source;
  for (const earlier of migrations.slice(0, migrations.findIndex(({ up }) => up === migration.up) + 1))
    await applyMigration(unheard(), earlier);
  return result;
}

function subtract(facts: SchemaFact[], others: SchemaFact[]): SchemaFact[] {
  const texts = new Set(others.map(({ text }) => text));
  return facts.filter(({ text }) => !texts.has(text));
}
