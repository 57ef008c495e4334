// What MariaDB accepts and MySQL 8.4 refuses, for when the one stands in for the other.
import type { CatalogueTable, Engine } from "../engines/engine.js";
import { quoteString, readTokens, unquote } from "../sql-text.js";
import { readAction, readClauseColumn } from "./read-action.js";

/** Fits into "MySQL refuses …". */
type Refusal = string;

const RESERVED =
  "cume_dist|database|dense_rank|empty|first_value|function|generated|get|grouping|groups|json_table|lag|last_value|lateral|lead|nth_value|ntile|of|option|percent_rank|rank|row|schema|stored|system|virtual|window";
const BEFORE_NAME = "[(,]|table|exists|column|add|change|modify|after|to|into|update|set|select|from|join|as|where";
const NOW = "(?:current_timestamp|now|localtime(?:stamp)?)\\b";
const LARGE_TYPE = "(?:(?:tiny|medium|long)?(?:text|blob)|json)";

/** These, and the next, are matched with the `outline` of a statement. */
const IN_STATEMENT: [Refusal, RegExp][] = [
  [
    "IF EXISTS and IF NOT EXISTS on a column, an index or a key",
    /^(alter table .*|(create|drop) (\w+ )?index )\bif (not )?exists\b|^rename tables? if exists/,
  ],
  ["IF NOT EXISTS on a view", /^create view if not exists/],
  ["CREATE OR REPLACE, except for a view", /^create or replace (?!(\S+ ){0,14}view )/],
  ["sequences", /^(create|alter|drop) sequence |\bnext value for /],
  ["RETURNING", /^(insert|replace|delete) .*(?<![(,.]|select) returning (?![,)=])/],
  ["a block outside a routine", /^(begin not atomic|if|for|while|execute immediate) /],
  ["a cast to INT or VARCHAR", /\bcast \( .* as (int|integer|varchar \( \d+ \)) \)/],
  ["one of MariaDB's own functions", /(?<!\. )\b(nvl2?|to_char|sys_guid|add_months|json_(detailed|compact|exists)) \(/],
  [
    "one of MariaDB's own options",
    /^alter (online|ignore) |\b(system versioning|engine (= )?aria|algorithm (= )?nocopy|\w+_uca1400_\w+)\b|\) persistent\b/,
  ],
  [
    "a subquery on the table that is being changed",
    /^(?!.*(?:from|join) \( select )(?:update|delete from) `?(\w+) .*(?:=|in|exists|[<>]) \( select .*\bfrom `?\1\b/,
  ],
];

/** On one definition of a table, from the column's type on. */
const IN_COLUMN: [Refusal, RegExp][] = [
  ["the types UUID, INET4 and INET6", /^(uuid|inet[46])\b/],
  [
    "a default on TEXT, BLOB or JSON without brackets around it",
    new RegExp(`^${LARGE_TYPE} (.* )?default (?!null|\\()`),
  ],
  ["a default of a zero date", /^(date|timestamp).* default '0000'/],
  [
    "a function as a default without brackets around it",
    new RegExp(`\\bdefault (?!${NOW})(\\w+ \\(|current_|utc_)|^(?!datetime|timestamp)(.* )?default ${NOW}`),
  ],
  [
    "CURRENT_TIMESTAMP with another precision than its column's",
    new RegExp(
      `^(?:datetime|timestamp)(?: \\( ([1-6]) \\).* (?:default|update) ${NOW}(?! \\( \\1)|(?! \\( [1-6]).* (?:default|update) ${NOW} \\( [1-6])`,
    ),
  ],
  ["NULL on a primary key", /^(?=.* primary key).*(?<! not| is) null\b/],
];
/** MySQL takes these once `sql_mode` is relaxed, as in a dump. */
const ONLY_WHEN_STRICT = /^a default o/;

/** For a statement that MariaDB has run. `context` is all the SQL that has built the schema. */
export async function listRefusals(engine: Engine, sql: string, context: string): Promise<Refusal[]> {
  const text = outline(sql);
  const { table: name, clauses } = readAction(sql);
  const columns = clauses.flatMap(readDefinition);
  const reserved = new RegExp(
    `(?<=(?:^| )(?:${BEFORE_NAME}) )(${RESERVED})(?= [^(.]|$)|(?<= (?:table|exists|references|into|on) )(${RESERVED})(?= \\()`,
  ).exec(text)?.[0];
  const refusals = [
    ...IN_STATEMENT.filter(([, pattern]) => pattern.test(text)),
    ...IN_COLUMN.filter(([, pattern]) => columns.some(({ rest }) => pattern.test(rest))),
  ].map(([refusal]) => refusal);
  if (reserved !== undefined) refusals.push(`the reserved word ${reserved} as a name without quotes`);
  if (name !== null && /^(create|alter) .*\b(index|key|unique|check|set default|modify|change)\b/.test(text))
    for (const table of await engine.readTables([name]))
      refusals.push(
        ...(await reviewTable(engine, table, text, columns)),
        ...(await reviewKeys(engine, table, text, context)),
      );
  return refusals.filter(
    (refusal) => !ONLY_WHEN_STRICT.test(refusal) || !/\bsql_mode\s*=\s*'(?![^']*strict)/i.test(context),
  );
}

/** The columns whose only foreign key is in their own definition, which MySQL 8 reads and ignores. */
export function listInlineReferences(sql: string): string[] {
  const inline = readAction(sql)
    .clauses.flatMap(readDefinition)
    .filter(({ rest }) => / references /.test(rest));
  const proper = outline(sql).match(/(?<=foreign key (\S+ )?\( `?)\w+/g);
  return inline.map(({ name }) => name).filter((name) => !proper?.includes(name));
}

interface Definition {
  name: string;
  rest: string;
}

async function reviewTable(
  engine: Engine,
  { columns, primaryKey, foreignKeys }: CatalogueTable,
  text: string,
  written: Definition[],
): Promise<Refusal[]> {
  const refusals: Refusal[] = [];
  for (const { name, rest } of written) {
    const { type = "" } = columns.find((column) => column.name.toLowerCase() === name) ?? {};
    const checked = / check (\(.*\))/.exec(rest)?.[1]?.match(/\w+\b(?! \()/g);
    if (columns.some((other) => other.name.toLowerCase() !== name && checked?.includes(other.name.toLowerCase())))
      refusals.push(`a check on another column in the definition of ${name}`);
    if (/^set default (?!null|\()/.test(rest) && new RegExp(`^${LARGE_TYPE}`).test(type))
      refusals.push(`a default on the ${type} column ${name} without brackets around it`);
    if (primaryKey.includes(name) && /^create/.test(text) && /(?<! not| is) null\b/.test(rest))
      refusals.push("NULL on a primary key");
  }
  for (const [, check = ""] of text.matchAll(/\bconstraint `?(\w+) check\b/g)) {
    const twins = await engine.query(`SELECT 1 FROM information_schema.check_constraints
      WHERE constraint_schema = DATABASE() AND constraint_name = ${quoteString(check)} AND check_clause NOT LIKE 'json_valid(%'`);
    if (twins.length > 1) refusals.push(`two checks with the name ${check}, even in different tables`);
  }
  for (const { table, targets } of foreignKeys) {
    if (!text.replaceAll("`", "").includes(` references ${table} ( ${targets.join(" , ")} )`.toLowerCase())) continue;
    const [target] = await engine.readTables([table.toLowerCase()]);
    if (target?.indexes.every(({ unique, keys }) => !unique || keys.join() !== targets.join()))
      refusals.push(`a foreign key to ${table} (${targets.join(", ")}), which is not unique`);
  }
  return refusals;
}

/** MariaDB hashes a key that is too long, or cuts it to a length that nobody wrote. */
async function reviewKeys(engine: Engine, { name }: CatalogueTable, text: string, context: string): Promise<Refusal[]> {
  const keys =
    await engine.query(`SELECT LOWER(GROUP_CONCAT(column_name)) AS names, MAX(sub_part) AS cut, index_type AS kind
    FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = ${quoteString(name)}
    GROUP BY index_name, index_type HAVING kind = 'HASH' OR kind = 'BTREE' AND cut IS NOT NULL`);
  const words = text.split(/[ `]/);
  return keys.flatMap(({ names, cut, kind }) => {
    const asked = kind === "HASH" ? "using\\s+hash|engine\\W+(memory|heap)" : `\\(\\s*${cut}\\s*\\)`;
    const isNew = String(names)
      .split(",")
      .every((column) => words.includes(column));
    return isNew && !new RegExp(asked, "i").test(context) ? `an index as long as all of ${name} (${names})` : [];
  });
}

function readDefinition(clause: string): Definition[] {
  const name = readClauseColumn(clause);
  const rest = /^(?:change (?:column )?\S+ |(?:add|modify|alter) (?:column )?)?(?:if (?:not )?exists )?\S+ (.*)/.exec(
    outline(clause),
  )?.[1];
  const isOption = /^\s*(drop|rename|default|convert|order)\b/i.test(clause);
  return name === null || rest === undefined || isOption ? [] : [{ name, rest }];
}

/** In lower case, with a space between tokens. Strings are emptied, and a quoted name begins with a backtick. */
function outline(sql: string): string {
  const tokens = [...readTokens(sql, 0, true)].map(({ kind, text }) => {
    if (kind === "string" || text.startsWith('"')) return text.startsWith("0000-00", 1) ? "'0000'" : "''";
    return kind === "name" ? `\`${unquote(text).replaceAll(/\s/g, "_")}` : text;
  });
  return tokens.join(" ").toLowerCase();
}
