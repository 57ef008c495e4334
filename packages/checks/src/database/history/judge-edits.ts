// What a database that has run the earlier migrations makes of the feature's changes to the folder.
import { tryGit } from "@gatewright/project";
import {
  compareVersions,
  flattenSql,
  listNames,
  type Migration,
  normaliseText,
  readAction,
  readSource,
  type SchemaSource,
  type Script,
  splitHalves,
} from "@gatewright/tables/internal";
import type { CheckInput } from "../../check.js";
import type { Notice, Point } from "../../point.js";
import { aboutPart } from "../subjects.js";
import { createNotice, type Fault, report } from "./fault.js";
import type { FeatureScope } from "./feature-scope.js";

const IGNORES_MISSING =
  "set_ignore_missing[(]true|--ignore-missing( |$)|ignore.?missing.?migrations|(\\*|versioned|repeatable):missing|validate.?on.?migrate.{1,3}false";

export async function judgeEdits(
  { root, since }: CheckInput,
  source: SchemaSource,
  scope: FeatureScope,
): Promise<(Point | Notice)[]> {
  if (since === undefined || source.folder === null) return [];
  const changes = new Map(since.changes.map(({ path, change }) => [path, change]));
  const faults: Fault[] = [];
  const ownEdits: Fault[] = [];
  const old = source.migrations.filter(({ up }) => !changes.has(up.file ?? ""));
  const added: Migration[] = [];
  for (const migration of source.migrations.filter(({ up }) => changes.has(up.file ?? ""))) {
    const file = migration.up.file ?? "";
    // One that was never committed has run nowhere else.
    const committed =
      since.commit === null || changes.get(file) === "created"
        ? null
        : await tryGit(root, ["show", `${since.commit}:./${file}`]);
    const text = committed?.exitCode === 0 ? normaliseText(committed.stdout) : null;
    const isOwn = text !== null && since.mayHoldFeature === true && buildsDesign(migration, text, source, scope);
    (text === null || isOwn ? added : old).push(migration);
    if (text !== null && !migration.repeats)
      (isOwn ? ownEdits : faults).push(...compareWithCommitted(migration, text, source, scope));
  }
  faults.push(...added.flatMap((migration) => findOlderVersion(migration, old, source, scope)));

  const missed = await listMissed(root, since, source, scope);
  faults.push(...missed.map((path) => explainMissed(path, source, scope)));

  const others = since.changes.filter(
    ({ path, change }) =>
      path.startsWith(`${source.folder}/`) &&
      (change === "deleted" ? /\.(sql|py|rb|php|[cm]?[jt]s)$/ : /\/\d[^/]*\.(py|rb|php|[cm]?[jt]s|go)$/).test(path) &&
      change !== "created" &&
      !missed.includes(path),
  );
  const notices = others.map(({ path, change }) =>
    createNotice(
      aboutPart(scope.about("migration", path), "migration-edited", change),
      `${path} was there before the feature and is now ${change}; a database that has run it keeps what it did`,
      { file: change === "deleted" ? null : path, line: null },
    ),
  );
  return [...faults.map((fault) => report(fault, true)), ...ownEdits.map((fault) => report(fault, false)), ...notices];
}

/** The deleted migrations without which the runner refuses a database in use. */
async function listMissed(
  root: string,
  { commit, mayHoldFeature }: NonNullable<CheckInput["since"]>,
  source: SchemaSource,
  scope: FeatureScope,
): Promise<string[]> {
  const missed: string[] = [];
  for (const path of commit === null ? [] : scope.missing) {
    const { exitCode, stdout } = await tryGit(root, ["show", `${commit}:./${path}`]);
    if (exitCode === 0 && !(mayHoldFeature && createsNewTable(path, normaliseText(stdout), source, scope)))
      missed.push(path);
  }
  if (missed.length === 0) return [];
  // The setting may stand in code, in a script or in a framework's configuration.
  const waiver = await tryGit(root, ["grep", "--untracked", "-qiIE", IGNORES_MISSING, "--", ":!*.md"]);
  return waiver.exitCode === 0 ? [] : missed;
}

function explainMissed(path: string, { runner }: SchemaSource, scope: FeatureScope): Fault {
  return {
    subject: aboutPart(scope.about("migration", path), "migration-edited", "deleted"),
    expected: "the file as it was, and a new migration for the change",
    found: `${path} was committed before the feature and has been deleted or renamed, so ${runner.name} refuses to go on with a database that has run it`,
    difference: { expected: "unchanged", found: "deleted" },
    place: { file: null, line: null },
  };
}

/**
 * A feature may be committed before it is planned. Its own migration is then the latest, and creates a table that the
 * design marks as new, with just the design's columns. A table with no mark may be an old one whose columns change.
 */
function buildsDesign(migration: Migration, committed: string, source: SchemaSource, scope: FeatureScope): boolean {
  return migration === source.migrations.at(-1) && createsNewTable(migration.up.file ?? "", committed, source, scope);
}

function createsNewTable(file: string, text: string, { runner, dialect }: SchemaSource, scope: FeatureScope): boolean {
  const { statements } = splitHalves(text, file, runner, dialect).up;
  return statements.some(({ sql }) => {
    const { verb, kind, table: name, clauses } = readAction(sql);
    const table = verb === "create" && kind === "table" ? scope.findTable(name ?? "") : undefined;
    if (table === undefined || table.change !== "new") return false;
    const columns = clauses
      .filter((item) => !/^\s*(constraint|primary|unique|foreign|check|key|index)\b/i.test(item))
      .map((item) => listNames(item)[0]);
    return (
      columns.sort().join() ===
      table.columns
        .map(({ name }) => name.toLowerCase())
        .sort()
        .join()
    );
  });
}

function compareWithCommitted(
  migration: Migration,
  committed: string,
  source: SchemaSource,
  scope: FeatureScope,
): Fault[] {
  const { runner, dialect, workplace } = source;
  const file = migration.up.file ?? "";
  const flatten = ({ statements }: Script): string[] => statements.map(({ sql }) => flattenSql(sql));
  const [before, now] = [flatten(splitHalves(committed, file, runner, dialect).up), flatten(migration.up)];
  const isSameSql = before.join(";") === now.join(";");
  const [was, is] = [committed, readSource(workplace.root, file)].map((text) => runner.checksummed?.(text.trimEnd()));
  if (isSameSql && was === is) return [];
  const effect = runner.checksummed
    ? `${runner.name} refuses to go on with a database that has run it`
    : "a database that has run it never gets the change";
  const changed = migration.up.statements.find((_, index) => now[index] !== before[index]);
  return [
    {
      subject: aboutPart(scope.about("migration", migration), "migration-edited", "edited"),
      expected: "a new migration for the change",
      found: `${file} was committed before the feature and has been edited, so ${effect}`,
      difference: {
        expected: "unchanged",
        found: {
          added: now.filter((sql) => !before.includes(sql)),
          removed: before.filter((sql) => !now.includes(sql)),
        },
      },
      place: { file, line: changed?.line ?? 1 },
    },
  ];
}

function findOlderVersion(
  migration: Migration,
  old: Migration[],
  { runner }: SchemaSource,
  scope: FeatureScope,
): Fault[] {
  const { name, version, up } = migration;
  if (runner.olderVersion === "applied" || version === null || (runner.id === "flyway" && name.startsWith("B")))
    return [];
  const later = old.findLast((other) => other.version !== null && compareVersions(other.version, version) > 0);
  if (later === undefined) return [];
  const effect = runner.olderVersion === "skipped" ? "skips" : "refuses";
  return [
    {
      subject: aboutPart(scope.about("migration", migration), "runner", "older-version", { cause: "older-version" }),
      expected: `a version above that of ${later.name}`,
      found: `${runner.name} ${effect} ${name} on a database that has ${later.name}, since its version is lower`,
      difference: { expected: "applies", found: { after: later.name } },
      place: { file: up.file, line: 1 },
    },
  ];
}
