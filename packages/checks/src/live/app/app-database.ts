import {
  type BuiltSchema,
  buildSchema,
  createLocator,
  loadSchemaSource,
  namesDatabase,
  type OpenEngine,
  type ServedDatabase,
  serveDatabase,
} from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../../check.js";
import { compareTables } from "../../database/compare/compare-table.js";

export interface AppDatabase extends ServedDatabase {
  /** The database layer's mismatches, by field. What they cause is not the backend's fault. */
  drifts: string[];
  /** Why the schema may lack something that the app needs. */
  doubt: string | null;
  /** Whether anything shows that the project has a database. */
  isNeeded: boolean;
}

export async function openAppDatabase(
  input: CheckInput,
  open: OpenEngine,
  handover: Handover = { migrated: null },
): Promise<AppDatabase | { problem: string }> {
  const built = handover.migrated ?? (await buildSchema(await loadSchemaSource(input), { open }));
  handover.migrated = null;
  if ("problem" in built) return built;
  const { engine, source, incomplete } = built;
  try {
    if (incomplete !== null && source.unavailable === null) {
      await engine.close();
      return { problem: incomplete };
    }
    const points =
      source.unavailable === null ? await compareTables(engine, input.tables, createLocator([]), "observed") : [];
    const served = await serveDatabase(engine, input.root);
    return {
      ...served,
      drifts: points.filter(({ outcome }) => outcome === "mismatch").map(({ field }) => field),
      doubt: describeDoubt(built, input.tables.length > 0),
      isNeeded:
        input.tables.length + source.migrations.length + source.codeFiles.length > 0 ||
        source.schemaFile !== null ||
        source.config.migrate !== undefined ||
        // A SQLite file that the app makes for itself lies in the copy.
        (!source.dialectIsAssumed && source.dialect !== "sqlite") ||
        namesDatabase(input.root),
      close: () => served.close().finally(engine.close),
    };
  } catch (error) {
    await engine.close();
    throw error;
  }
}

function describeDoubt({ source, gaps }: BuiltSchema, hasTables: boolean): string | null {
  const { unavailable, codeFiles, schemaFile } = source;
  if (codeFiles.length > 0) return `${codeFiles[0]} is a migration written in code, and was not applied`;
  if (gaps[0] !== undefined) return `a statement of ${gaps[0].migration} was not run as written: ${gaps[0].reason}`;
  return hasTables || schemaFile !== null ? unavailable : null;
}
