import { listPossibleNames, quoteName, quoteString, unquote } from "../../sql-text.js";
import type { TypeComparison } from "../engine.js";
import {
  attempt,
  type CatalogueColumn,
  type CatalogueTable,
  type Engine,
  type EngineOptions,
  type Row,
  type SchemaFact,
  SqlError,
  selectFromValues,
  withoutTrace,
} from "../engine.js";
import { OTHER_FACTS, selectRelatedTables, selectRelationFacts, selectTables, USER_SCHEMAS } from "./catalogue.js";
import { selectExtensions } from "./extensions.js";
import { type LimitedPGlite, startPglite } from "./start-pglite.js";

export interface PostgresEngine extends Engine {
  pglite: LimitedPGlite;
  /** Makes what a host provides. Its tables are not listed as the project's. */
  installHost(sql: string, searchPath: string): Promise<void>;
}

const DROPS_DEPENDENTS = /(?<!(delete|update)\s+)\bcascade\b/i;
const CHANGES_OTHERS = /\b(type|domain|function|procedure|routine|aggregate|schema|extension|rename|do)\b/i;
/** SQL that may change a table which it does not name. */
const REACHES_ANYWHERE =
  /^(select|call)\b|\bperform\b|\bexecute\s+(?!function|procedure)|\bdrop\s+(type|domain|function|schema|extension|sequence|view|materialized|owned)\b[^;]*\bcascade\b/im;

/** PostgreSQL lets a new enum's values be used at once only if it was made outside any savepoint. */
const UNGUARDED =
  /^(begin|start|commit|end|rollback|abort|savepoint|release)\b|^(create|alter)\s+type\b[^(]*\b(enum|add\s+value)\b/i;
const NO_HOST = { searchPath: "public", tables: [] as number[] };

const toArray = (names: string[]): string => `ARRAY[${names.map(quoteString)}]::name[]`;

const SCRATCH = "pg_temp.gatewright_scratch";
const IN_SCRATCH = `'${SCRATCH}'::regclass`;

export async function openPostgres({ sql, limitSeconds }: EngineOptions): Promise<PostgresEngine> {
  const pglite = await startPglite(selectExtensions(sql), limitSeconds);
  let host = NO_HOST;

  const query = <T = Row>(...statements: string[]): Promise<T[]> => send<T>(statements, false);
  const queryOwn = <T = Row>(...statements: string[]): Promise<T[]> => send<T>(statements, true);

  async function send<T>(statements: string[], isOwn: boolean): Promise<T[]> {
    try {
      return await pglite.select<T>(statements, { isOwn });
    } catch (error) {
      const { message, position, severity, code } = error as Error & Record<string, string | undefined>;
      throw severity === undefined ? error : new SqlError(message, Number(position ?? 1) - 1, code);
    }
  }

  /** Roles belong to the server, not to the migrations, so one that they take for granted is made on the spot. */
  async function execute(statement: string, made: string[] = []): Promise<void> {
    const isGuarded = pglite.isInTransaction() && !UNGUARDED.test(statement);
    const result = await attempt(
      isGuarded ? query("SAVEPOINT gatewright", statement, "RELEASE gatewright") : query(statement),
    );
    if (!(result instanceof SqlError)) return;
    if (isGuarded) await query("ROLLBACK TO gatewright", "RELEASE gatewright");
    const role = /^role "(.+)" does not exist$/.exec(result.message)?.[1];
    // A statement that drops the role and then misses it would go round for ever.
    if (role === undefined || made.includes(role)) throw result;
    await query(`CREATE ROLE ${quoteName(role)}`);
    await execute(statement, [...made, role]);
  }

  /** Lets PostgreSQL store a definition, and reads back the form that it gave it. */
  function readScratch(definition: string, select: string): Promise<Row> {
    return withoutTrace({ query: queryOwn }, async () => {
      await query(`CREATE TABLE ${SCRATCH} (${definition}\n)`);
      const [row] = await queryOwn(select);
      if (row === undefined) throw new SqlError("it defines nothing");
      return row;
    });
  }

  async function compareType(stated: string, column: CatalogueColumn): Promise<TypeComparison> {
    // A contract names the project's own type without the quotes and the schema that SQL would need.
    if (stated === unquote(column.type.replace(/^[\w"]+\./, ""))) return { same: true, actual: column.type };
    // A length or precision counts only where the contract gives one.
    const modifier = (name: string): string => (stated.includes("(") ? name : "NULL");
    const types = await attempt(
      readScratch(
        `stated ${stated}\n, actual ${column.type}`,
        `SELECT format_type(s.atttypid, ${modifier("s.atttypmod")}) AS stated, s.atthasdef AS serial,
           format_type(a.atttypid, ${modifier("a.atttypmod")}) AS actual,
           format_type(nullif(t.typbasetype, 0), ${modifier("t.typtypmod")}) AS base
         FROM pg_attribute s, pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
         WHERE s.attrelid = ${IN_SCRATCH} AND s.attname = 'stated' AND a.attrelid = s.attrelid AND a.attname = 'actual'`,
      ),
    );
    if (types instanceof SqlError)
      return { same: null, reason: `PostgreSQL cannot read the type "${stated}": ${types.message}` };
    if (types.stated !== types.actual && types.stated !== types.base) return { same: false, actual: column.type };
    const lacksCounter = types.serial === true && /serial/i.test(stated) && !column.counts;
    return lacksCounter
      ? { same: false, actual: `${column.type} with no sequence` }
      : { same: true, actual: column.type };
  }

  // Planning these queries takes longer than most migrations, so each runs only where it can find something.
  async function watchSchema(script: string): Promise<() => Promise<SchemaFact[]>> {
    // A foreign key changes nothing about the table that it refers to.
    const names = listPossibleNames(script.replaceAll(/\breferences\s+[\w".]+/gi, ""));
    const [reachesAnywhere, dropsDependents] = [REACHES_ANYWHERE.test(script), DROPS_DEPENDENTS.test(script)];
    const related =
      dropsDependents || /\b(drop|alter)\s+index\b/i.test(script)
        ? await queryOwn<{ name: string }>(selectRelatedTables(toArray(names), dropsDependents))
        : [];
    const filter = reachesAnywhere
      ? "oid >= 16384"
      : `relname = ANY (${toArray([...names, ...related.map(({ name }) => name)])})`;
    return async () => {
      // The catalogue spells names by the search path.
      if (/search_path/i.test(script)) await query(`SET search_path TO ${host.searchPath}`);
      const oids = (await queryOwn<{ oid: number }>(`SELECT oid FROM pg_class WHERE ${filter}`)).map(({ oid }) => oid);
      return [
        ...(oids.length === 0 ? [] : await queryOwn<SchemaFact>(selectRelationFacts(`oid = ANY ('{${oids}}')`))),
        ...(reachesAnywhere || dropsDependents || CHANGES_OTHERS.test(script)
          ? await queryOwn<SchemaFact>(OTHER_FACTS)
          : []),
      ];
    };
  }

  async function endScript(): Promise<void> {
    if (pglite.isInTransaction()) await query("COMMIT");
    await queryOwn("RESET SESSION AUTHORIZATION", "RESET ROLE", "RESET ALL", `SET search_path TO ${host.searchPath}`);
  }

  return {
    dialect: "postgres",
    pglite,
    query,
    execute,
    endScript,
    compareType,
    readTables(names) {
      const own = `c.oid <> ALL ('{${host.tables}}'::oid[])`;
      return queryOwn<CatalogueTable>(
        selectTables(names === undefined ? own : `${own} AND c.relname = ANY (${toArray(names)})`),
      );
    },
    async installHost(script, searchPath) {
      await pglite.exec(script);
      const rows = await query<{ oid: number }>(
        "SELECT oid FROM pg_class WHERE oid >= 16384 AND relkind IN ('r', 'v')",
      );
      host = { searchPath, tables: rows.map(({ oid }) => oid) };
      await endScript();
    },
    selectValues: selectFromValues,
    textType: "text",
    watchSchema,
    cast: (expression, { type }) => `CAST((${expression}\n) AS ${type})`,
    async normaliseDefault(expression, { type }) {
      const select = `SELECT (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = ${IN_SCRATCH}) AS form`;
      return String((await readScratch(`value ${type} DEFAULT (${expression}\n)`, select)).form);
    },
    async normaliseCheck(expression, { columns }) {
      const definitions = columns.map(({ name, type }) => `${quoteName(name)} ${type}`);
      const select = `SELECT pg_get_expr(conbin, conrelid, true) AS form FROM pg_constraint
        WHERE conrelid = ${IN_SCRATCH} AND contype = 'c'`;
      return String((await readScratch([...definitions, `CHECK (${expression}\n)`].join(", "), select)).form);
    },
    async keepStorable(values, { type }) {
      const rows = await query<{ value: string }>(
        `SELECT value FROM unnest(ARRAY[${values.map(quoteString)}]::text[]) value
         WHERE pg_input_is_valid(value, ${quoteString(type)})`,
      );
      return rows.map(({ value }) => `CAST(${quoteString(value)} AS ${type})`);
    },
    async reset() {
      host = NO_HOST;
      await endScript();
      for (const { nspname } of await queryOwn<{ nspname: string }>(USER_SCHEMAS)) {
        await query(`DROP SCHEMA IF EXISTS ${quoteName(nspname)} CASCADE`);
      }
      for (const { pubname } of await queryOwn<{ pubname: string }>("SELECT pubname FROM pg_publication")) {
        await query(`DROP PUBLICATION ${quoteName(pubname)}`);
      }
      await queryOwn("DISCARD TEMP", "DEALLOCATE ALL", "CREATE SCHEMA public");
    },
    close: () => pglite.close(),
  };
}
