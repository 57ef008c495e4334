/** The names that an extension brings, for the common ones that our engine lacks. */
const BRINGS: [extension: RegExp, names: RegExp][] = [
  [
    /^postgis/,
    /^(geometry|geography|raster|box[23]d|topology|spatial_ref_sys|(st|postgis|gist|geometry)_\w+|\w+geometry\w+)$/,
  ],
  [/^timescaledb/, /hypertable|timescaledb|^time_bucket|^(add|remove)_\w+|chunk/],
  [/^pg_cron$/, /^cron$/],
  [/^pg_net$/, /^net$/],
  [/^http$/, /^(http\w*|urlencode)$/],
  [/^pgjwt$/, /^(sign|verify|url_encode|url_decode|algorithm_sign)$/],
  [/^pg_graphql$/, /^graphql/],
  [/^supabase_vault$/, /^vault$/],
  [
    /^(pgsodium|pgmq|pgaudit|pgroonga|plv8|plpython3u|plperl)$/,
    /^(pgsodium|pgmq|pgaudit|pgroonga|pl(v8|python3u|perl))/,
  ],
  [/^pg_uuidv7$/, /^uuid_\w*v7/],
  [/^pg_jsonschema$/, /^jsonb?_matches_schema$|^jsonschema_/],
  [/^pg_partman$/, /^partman$|^create_parent$/],
  [
    /^(pg_repack|hypopg|index_advisor|plpgsql_check|pg_stat_monitor|pg_prewarm|pgstattuple)$/,
    /^(hypopg|pg_prewarm|pgstat)/,
  ],
];

/** The extension from which one of these names may come. One that we do not know may bring any. */
export function findProvider(lacking: Iterable<string>, names: string[]): string | undefined {
  return [...lacking].find((extension) => {
    const brings = BRINGS.find(([pattern]) => pattern.test(extension))?.[1];
    return brings === undefined || names.some((name) => brings.test(name));
  });
}
