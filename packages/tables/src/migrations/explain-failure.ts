import type { SchemaSource } from "../schema-source.js";
import { listNames } from "../sql-text.js";
import type { Failure } from "./run-script.js";

const ENGINE_GAP =
  /extension ".*" is not available|could not (open extension control file|create locale|load library)|collation ".*" .*does not exist|ICU is not supported|no such (module|collation sequence)|cannot (run|be executed) inside a transaction block|unsafe use of new value/;
const OTHER_DIALECT = /`|\b(auto_?increment|engine\s*=|pragma|nvarchar)/i;

/** Why a failure may be ours and not the migration's. Null when the migration is at fault. */
export function explainFailure({ message, statement }: Failure, source: SchemaSource): string | null {
  if (ENGINE_GAP.test(message)) return "the embedded engine lacks this";
  if (message === 'publication "supabase_realtime" does not exist') return "it expects the server to provide this";
  if (message.endsWith("pending trigger events")) return "it may work outside the transaction in which it was tried";
  if (/\$\{[\w:.-]+\}/.test(statement.sql)) return "it has a placeholder that only its migration tool can fill";
  if (source.codeFiles.length > 0) return `it may depend on ${source.codeFiles[0]}, a migration written in code`;
  if (source.dialectIsAssumed && OTHER_DIALECT.test(statement.sql)) {
    return "it does not look like PostgreSQL; set database.dialect";
  }
  const schema = /^(?:schema "(.+)"|relation "(.+)\..+") does not exist$/.exec(message)?.slice(1).join("");
  if (schema !== undefined && schema !== "public" && !createsSchema(source, schema)) {
    return `it expects the server to provide the schema "${schema}"`;
  }
  return null;
}

function createsSchema({ migrations }: SchemaSource, schema: string): boolean {
  return migrations
    .flatMap(({ up }) => up.statements)
    .some(({ sql }) => /^create\s+schema\b/i.test(sql) && listNames(sql).includes(schema.toLowerCase()));
}
