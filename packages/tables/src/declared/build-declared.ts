import { attempt, type Engine, SqlError } from "../engines/engine.js";
import { readAction } from "../migrations/read-action.js";
import type { Declaration, SchemaFile } from "./schema-file.js";

export interface DeclaredSchema extends Declaration {
  /** The tables that the engine refused, with why. */
  refused: Map<string, string>;
}

/** Empties the engine, and makes the file's tables in it. */
export async function buildDeclared(engine: Engine, file: SchemaFile): Promise<DeclaredSchema> {
  const declaration = file.translate(engine.dialect);
  const refused = new Map<string, string>();
  const lackKeys = new Set<string>();
  await engine.reset();
  for (const sql of declaration.statements) {
    const error = await attempt(engine.query(engine.dialect === "mysql" ? spellDefaults(sql) : sql));
    if (!(error instanceof SqlError)) continue;
    // An index may need a method that is not translated. The other tables still count.
    const { verb, kind, table } = readAction(sql);
    if (verb === "create" && kind === "table")
      refused.set(table ?? "", `${file.path} could not be turned into this table: ${error.message}`);
    else lackKeys.add(table ?? "");
  }
  return {
    ...declaration,
    refused,
    isSilentOn: (aspect, table, column) =>
      refused.has(table.toLowerCase()) ||
      (aspect === "keys" && lackKeys.has(table.toLowerCase())) ||
      declaration.isSilentOn(aspect, table, column),
  };
}

/** MySQL wants a clock as precise as its column, and brackets around the default of a text. */
function spellDefaults(sql: string): string {
  return sql
    .replaceAll(/\bCURRENT_TIMESTAMP(?!\()(?<=(?:datetime|timestamp)(\(\d\))[^,]*)/gi, "$&$1")
    .replaceAll(/ DEFAULT (?<=(?:text|blob|json)\b[^,'"]*)('(?:[^']|'')*')/gi, " DEFAULT ($1)");
}
