// A statement may fail only because our engine is not the project's server. Then the rest goes on without it.
import type { SqlError } from "../engines/engine.js";
import { SUPABASE_LACKING, SUPABASE_SCHEMAS } from "../hosts/supabase.js";
import type { Place } from "../place.js";
import { BOOKKEEPING } from "../runners/runner.js";
import type { SchemaSource } from "../schema-source.js";
import { listNames, listPossibleNames, readBracket } from "../sql-text.js";
import { findProvider } from "./lacking-extensions.js";
import { findMysqlOnly } from "./mysql-differences.js";
import { type Action, readAction, readClauseColumn } from "./read-action.js";
import type { Run } from "./run-script.js";

/** Something that the migrations do and our engine did not. Names are in lower case. */
export interface Gap {
  reason: string;
  place: Place;
  migration: string;
  /** The tables that may differ from the real ones. */
  tables: string[];
  /** `value`: the type and default of the `names`. `keys`: an index or a check is missing. `anything`: about the `names`.
   * `link`: their foreign keys. */
  reach: "value" | "keys" | "anything" | "link";
  names: string[];
}

export interface Workaround {
  gap: Omit<Gap, "place" | "migration">;
  /** What to run in its place. Null to leave the statement out. */
  sql: string | null;
}

const ENGINE_LACKS =
  /could not (open extension control file|create locale|load library|access file|execute command|open file)|collation ".*" .*does not exist|ICU is not supported|disabled the local infile|no such (module|collation sequence)|Loading local data is disabled|FUNCTION \w+\.(md5|sha1?|MD5|SHA1?) does not/;
const NO_RIGHTS = /^ER_(\w*ACCESS_DENIED\w*|OPTION_PREVENTS_STATEMENT|UNKNOWN_(COLLATION|TIME_ZONE|SYSTEM_VARIABLE))/;
const UNDEFINED = /^(42704|42883|3F000|42P01|22023)$/;
const QUALIFIED_NAME = /^(?:(?:"[^"]+"|\w+)\.)?(?:"[^"]+"|\w+)\s*/;

/** Null when the migration is at fault. */
export function workAround(error: SqlError, sql: string, { engine, source, gaps, lacking }: Run): Workaround | null {
  const action = readAction(sql);
  const extension = /^extension "(.+)" is not available/.exec(error.message)?.[1];
  if (extension !== undefined) {
    lacking.add(extension);
    return leaveOut(`our engine lacks the extension ${extension}`, sql, action);
  }
  const named = listMissingNames(error.message);
  const candidates = [...lacking, ...(source.host === "supabase" ? SUPABASE_LACKING : [])];
  const provider = UNDEFINED.test(error.code) && !isTableOfProject(error) ? findProvider(candidates, named) : undefined;
  if (provider !== undefined || (action.kind === "extension" && lacking.has(action.name ?? ""))) {
    const reason = `it needs the extension ${provider ?? action.name}, which our engine lacks`;
    return replaceInColumn(reason, error, sql, action) ?? leaveOut(reason, sql, action);
  }
  const isMariadb = engine.server?.isMariadb === true;
  const reason = findExcuse(error, sql, source, isMariadb) ?? findEarlierGap(named, sql, action, gaps)?.reason;
  if (reason === undefined) return null;
  return (isMariadb ? simplifyClause(reason, sql, action) : null) ?? leaveOut(reason, sql, action);
}

function findExcuse(
  { message, code }: SqlError,
  sql: string,
  source: SchemaSource,
  isMariadb: boolean,
): string | undefined {
  if (ENGINE_LACKS.test(message) || NO_RIGHTS.test(code)) return `our engine lacks something: ${message}`;
  if (/\$\{[\w:.-]+\}/.test(sql)) return "it has a placeholder that only its runner can fill";
  const missing = /^(?:relation "|no such table: |Table ')(?:\w+\.)?(\w+)(?:$|["'] does)/.exec(message)?.[1] ?? "";
  if (BOOKKEEPING.test(missing)) return `it needs ${missing}, which only its runner makes`;
  const onlyMysql = isMariadb ? findMysqlOnly(sql) : null;
  if (onlyMysql !== null && !/^ER_(NO_SUCH_TABLE|TABLE_EXISTS_ERROR|DUP_FIELDNAME|BAD_FIELD_ERROR)$/.test(code))
    return `MariaDB refuses it, and it has ${onlyMysql} as MySQL 8 writes it: ${message}`;

  if (source.host === "supabase" && /^(42P01|42703|42883|42704)$/.test(code) && !isTableOfProject({ message, code })) {
    // The stand-ins have the usual tables, columns and functions, and not all.
    const schemas = SUPABASE_SCHEMAS.filter((name) => name !== "extensions");
    const pattern = new RegExp(
      `\\b(${schemas.join("|")})"?\\.${code === "42703" ? `"?(users|identities|sessions|buckets|objects|messages)\\b` : ""}`,
      "i",
    );
    if (pattern.test(code === "42703" && readAction(sql).kind !== "table" ? sql : message))
      return `our stand-ins for Supabase may lack something: ${message}`;
  }
  const schema = /^(?:schema "(.+)"|relation "(.+)\..+") does not exist$/.exec(message)?.slice(1).join("");
  if (schema !== undefined && schema !== "public" && !createsSchema(source, schema))
    return `it expects the server to provide the schema "${schema}"`;
  return undefined;
}

/** An extension's tables are in its own schema, but for PostGIS's. */
function isTableOfProject({ message, code }: Pick<SqlError, "message" | "code">): boolean {
  return code === "42P01" && /^relation "(public\.)?(?!spatial_ref_sys|geometry_columns)[^."]+"/.test(message);
}

function findEarlierGap(named: string[], sql: string, { verb, table }: Action, gaps: Gap[]): Gap | undefined {
  const words = listPossibleNames(sql);
  return gaps.find(({ reach, tables, names }) => {
    if (reach === "link") return false;
    if (verb === "insert" && tables.includes(table ?? "") && reach !== "keys") return true;
    // An engine need not say which missing table is in the way.
    if (reach === "anything" && tables.some((name) => names.includes(name) && words.includes(name))) return true;
    if (reach !== "value")
      return (
        names.some((name) => named.includes(name)) &&
        (tables.length === 0 || tables.some((name) => words.includes(name)) || reach === "keys")
      );
    return tables.some((name) => words.includes(name)) && names.some((name) => words.includes(name));
  });
}

/** A text column stands in for one of a missing type, and NULL for a call of a missing function. */
function replaceInColumn(
  reason: string,
  { message, offset }: SqlError,
  sql: string,
  action: Action,
): Workaround | null {
  const missing = /^(type|function) /.exec(message)?.[1];
  const name = QUALIFIED_NAME.exec(sql.slice(offset))?.[0];
  if (missing === undefined || name === undefined || offset === 0 || action.table === null) return null;
  let searched = 0;
  const clause = action.clauses.find((text) => {
    searched = sql.indexOf(text, searched) + text.length;
    return searched > offset;
  });
  if (clause === undefined) return null;
  const bracket = sql[offset + name.length] === "(" ? readBracket(sql, offset + name.length) : null;
  const replaced = sql.slice(offset, offset + name.length + (bracket === null ? 0 : bracket.length + 2));
  // Keeping the line breaks keeps the lines of later errors.
  const standIn = `${missing === "type" ? "text" : "NULL"} ${replaced.replaceAll(/[^\n]/g, "")}`;
  const column = readClauseColumn(clause);
  return {
    gap: {
      reason,
      tables: [action.table],
      reach: column === null ? "keys" : "value",
      names: column === null ? [] : [column],
    },
    sql: sql.slice(0, offset) + standIn + sql.slice(offset + replaced.length),
  };
}

/** A table is made without the one key or the one column's details that MariaDB cannot take. */
function simplifyClause(reason: string, sql: string, { verb, table, clauses }: Action): Workaround | null {
  const clause = verb === "create" ? clauses.find((text) => findMysqlOnly(text) !== null) : undefined;
  if (clause === undefined || table === null) return null;
  const column = readClauseColumn(clause);
  const start = sql.indexOf(clause);
  const [before, after] = [sql.slice(0, start), clause.replaceAll(/[^\n]/g, "") + sql.slice(start + clause.length)];
  if (column === null)
    return {
      gap: { reason, tables: [table], reach: "keys", names: [] },
      sql: before.replace(/,(?=[^,]*$)/, "") + after,
    };
  const bare = /^\S+\s+\w+(\s*\([^()]*\))?(\s+unsigned)?/i.exec(clause)?.[0] ?? "";
  const key = /\bprimary\s+key\b/i.test(clause) ? " PRIMARY KEY" : "";
  if (findMysqlOnly(bare) !== null) return null;
  return { gap: { reason, tables: [table], reach: "anything", names: [column] }, sql: before + bare + key + after };
}

function leaveOut(reason: string, sql: string, { verb, kind, name, table, clauses }: Action): Workaround {
  const own = name === null ? [] : [name];
  const describe = (): Omit<Workaround["gap"], "reason"> => {
    if (kind === "index") return { reach: "keys", tables: table === null ? [] : [table], names: own };
    if (kind === "view" || (kind === "table" && verb !== "alter"))
      return { reach: "anything", tables: own, names: own };
    if (kind === "table") {
      const columns = clauses.flatMap((clause) => readClauseColumn(clause) ?? []);
      return { reach: columns.length === 0 ? "keys" : "anything", tables: own, names: listNames(clauses.join(" ")) };
    }
    // A block or a call may change any table that it names.
    if (/^(do|select|call)$/.test(verb) && /\b(alter|create)\s|geometrycolumn/i.test(sql))
      return { reach: "anything", tables: listPossibleNames(sql), names: listPossibleNames(sql) };
    return { reach: "keys", tables: [], names: own };
  };
  return { gap: { reason, ...describe() }, sql: null };
}

/** The names of which an error speaks, without the words around them. */
function listMissingNames(message: string): string[] {
  const parts = message.matchAll(
    /"([^"]+)"|'([^']+)'|`([^`]+)`|(?:function|procedure|type|column|table:|column:) ([\w.]+)/g,
  );
  return [...parts].flatMap((match) => match.slice(1).join("").toLowerCase().split("."));
}

function createsSchema({ migrations }: SchemaSource, schema: string): boolean {
  return migrations
    .flatMap(({ up }) => up.statements)
    .some(({ sql }) => /^create\s+schema\b/i.test(sql) && listNames(sql).includes(schema.toLowerCase()));
}
