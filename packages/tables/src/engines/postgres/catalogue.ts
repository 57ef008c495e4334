export const USER_SCHEMAS = `SELECT oid, nspname FROM pg_namespace
  WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'`;

/** What an extension brings is not the migration's own. */
const notFromExtension = (catalogue: string, oid: string): string =>
  `NOT EXISTS (SELECT FROM pg_depend WHERE classid = '${catalogue}'::regclass AND objid = ${oid} AND deptype = 'e' OFFSET 0)`;

const columnNames = (table: string, numbers: string): string => `(
  SELECT json_agg(attname ORDER BY place) FROM unnest(${numbers}) WITH ORDINALITY k(number, place)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;

const action = (code: string): string => `CASE ${code} WHEN 'c' THEN 'cascade' WHEN 'n' THEN 'set null'
  WHEN 'd' THEN 'set default' WHEN 'r' THEN 'restrict' ELSE 'no action' END`;

/** Rows in the shape of `CatalogueTable`. */
export const selectTables = (filter: string): string => `
SELECT n.nspname AS schema, c.relname AS name, c.relkind IN ('v', 'm') AS "isView",
  EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal) AS "hasTriggers",
  (SELECT coalesce(json_agg(json_build_object(
      'name', attname,
      'type', format_type(atttypid, atttypmod),
      'notNull', attnotnull OR t.typnotnull,
      'default', coalesce(pg_get_expr(adbin, adrelid), t.typdefault),
      'counts', attidentity <> '' OR coalesce(pg_get_expr(adbin, adrelid), '') LIKE 'nextval(%',
      'isGenerated', attgenerated <> '',
      'enumValues', (SELECT json_agg(enumlabel ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = atttypid)
    ) ORDER BY attnum), '[]')
    FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns,
  coalesce((SELECT ${columnNames("c.oid", "conkey")} FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p'), '[]')
    AS "primaryKey",
  (SELECT coalesce(json_agg(json_build_object(
      'name', i.relname,
      'unique', indisunique,
      'predicate', pg_get_expr(indpred, indrelid, true),
      'keys', (SELECT json_agg(pg_get_indexdef(indexrelid, k, true) ORDER BY k) FROM generate_series(1, indnkeyatts) k)
    ) ORDER BY i.relname), '[]')
    FROM pg_index JOIN pg_class i ON i.oid = indexrelid WHERE indrelid = c.oid) AS indexes,
  (SELECT coalesce(json_agg(pg_get_expr(conbin, conrelid, true) ORDER BY conname), '[]')
    FROM pg_constraint WHERE conrelid = c.oid AND contype = 'c') AS checks,
  (SELECT coalesce(json_agg(json_build_object(
      'columns', ${columnNames("conrelid", "conkey")},
      'table', (SELECT relname FROM pg_class WHERE oid = confrelid),
      'targets', ${columnNames("confrelid", "confkey")},
      'onDelete', ${action("confdeltype")},
      'onUpdate', ${action("confupdtype")}
    ) ORDER BY conname), '[]')
    FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f') AS "foreignKeys"
FROM pg_class c JOIN (${USER_SCHEMAS}) n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm') AND ${filter} AND ${notFromExtension("pg_class", "c.oid")}
ORDER BY n.nspname <> 'public', n.nspname, c.relname`;

/** The tables of the named indexes, and for a `CASCADE` the tables and views that depend on the named tables. */
export const selectRelatedTables = (names: string, withDependents: boolean): string => `
WITH named AS (SELECT array_agg(oid) AS oids FROM pg_class WHERE relname = ANY (${names}))
SELECT relname AS name FROM pg_class, named WHERE oid = ANY (ARRAY(SELECT indrelid FROM pg_index WHERE indexrelid = ANY (oids)))
${
  withDependents
    ? `UNION SELECT relname FROM pg_class, named WHERE relkind IN ('v', 'm') AND oid >= 16384
        OR oid IN (SELECT conrelid FROM pg_constraint WHERE confrelid = ANY (oids))
        OR oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = ANY (oids))`
    : ""
}`;

/**
 * Rows in the shape of `SchemaFact`, for the relations that `filter` picks. The order of columns and the names of
 * constraints are left out. `OFFSET 0` keeps the planner to index lookups.
 */
export const selectRelationFacts = (filter: string): string => `
WITH schemas AS (${USER_SCHEMAS})
SELECT CASE WHEN relkind IN ('r', 'p') THEN relname::text END AS table, text
FROM (SELECT oid, relname, relkind, oid::regclass::text AS label FROM pg_class c
  WHERE ${filter} AND relkind IN ('r', 'p', 'v', 'm', 'S') AND relnamespace IN (SELECT oid FROM schemas)
    AND ${notFromExtension("pg_class", "c.oid")} OFFSET 0) r,
LATERAL (
  SELECT 'table ' || label AS text WHERE relkind IN ('r', 'p')
  UNION ALL SELECT 'view ' || label || ' as' || pg_get_viewdef(r.oid) WHERE relkind IN ('v', 'm')
  UNION ALL SELECT 'sequence ' || label WHERE relkind = 'S'
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = r.oid AND deptype IN ('a', 'i'))
  UNION ALL SELECT 'column ' || label || '.' || attname || ' ' || format_type(atttypid, atttypmod)
      || CASE WHEN attnotnull THEN ' not null' ELSE '' END || CASE WHEN attidentity <> '' THEN ' identity' ELSE '' END
      || coalesce(' default ' || (SELECT regexp_replace(pg_get_expr(adbin, adrelid), '^nextval.*', 'nextval')
        FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum), '')
    FROM pg_attribute WHERE attrelid = r.oid AND relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped
  UNION ALL SELECT pg_get_constraintdef(oid, true) || ' on ' || label
    FROM pg_constraint WHERE conrelid = r.oid AND contype IN ('c', 'f', 'p', 'u', 'x')
  UNION ALL SELECT substr(pg_get_indexdef(indexrelid, 0, true), 8) FROM pg_index WHERE indrelid = r.oid
    AND indexrelid NOT IN (SELECT conindid FROM pg_constraint WHERE conrelid = r.oid AND contype IN ('p', 'u', 'x'))
  UNION ALL SELECT substr(pg_get_triggerdef(oid, true), 8) FROM pg_trigger WHERE tgrelid = r.oid AND NOT tgisinternal
  UNION ALL SELECT 'policy ' || polname || ' on ' || label FROM pg_policy WHERE polrelid = r.oid
  OFFSET 0) facts`;

/** The same for all types, functions and schemas. */
export const OTHER_FACTS = `
WITH schemas AS (${USER_SCHEMAS})
SELECT NULL AS table, 'type ' || t.oid::regtype || coalesce(' (' ||
    (SELECT string_agg(enumlabel, ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid) || ')', '') AS text
  FROM (SELECT oid FROM pg_type WHERE oid >= 16384 AND typnamespace IN (SELECT oid FROM schemas)
    AND (typtype IN ('e', 'd', 'r') OR typrelid IN (SELECT oid FROM pg_class WHERE relkind = 'c')) OFFSET 0) t
  WHERE ${notFromExtension("pg_type", "t.oid")}
UNION ALL SELECT NULL, 'function ' || oid::regprocedure || ' with body '
    || left(md5(lower(regexp_replace(prosrc, '--[^\\n]*|\\s', '', 'g'))), 8)
  FROM pg_proc p WHERE oid >= 16384 AND pronamespace IN (SELECT oid FROM schemas) AND ${notFromExtension("pg_proc", "p.oid")}
UNION ALL SELECT NULL, 'schema ' || nspname FROM schemas`;
