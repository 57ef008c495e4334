import { posix } from "node:path";
import type { Dialect } from "../engines/engine.js";
import { compareVersions, type Migration, type RunnerProblem } from "../migrations/migration.js";
import { type Arrangement, type Folder, type MigrationFile, mentions, type Runner } from "./runner.js";

const VERSIONED = /^([VUB])(\d+(?:[._]\d+)*)(?:__.*)?$/;
const REPEATABLE = "R";
const HISTORY = "V";
/** What `migrate` goes through. A callback that comes with each migration is run once, as it must be safe to repeat. */
const STAGES = [
  "afterConnect",
  "beforeValidate",
  "afterValidate",
  "beforeMigrate",
  "beforeEachMigrate",
  HISTORY,
  "afterEachMigrate",
  "afterVersioned",
  "beforeRepeatables",
  REPEATABLE,
  "afterMigrateApplied",
  "afterMigrate",
];
/** Spring Boot's `db/migration/{vendor}`. */
const VENDOR = /^(postgresql|mysql|mariadb|sqlite|h2|hsqldb|derby|oracle|sqlserver|db2)\//;
const VENDORS: Record<Dialect, string[]> = {
  postgres: ["postgresql"],
  mysql: ["mysql", "mariadb"],
  sqlite: ["sqlite"],
};
/** The statements that Flyway knows to need no transaction. `REINDEX INDEX CONCURRENTLY` is not among them. */
const OUTSIDE_TRANSACTION =
  /^((create|drop)\s+((unique\s+)?index\s+concurrently|database|tablespace|subscription)|reindex\s+(verbose\s+)?(schema|database|system)|alter\s+system|vacuum|discard\s+all)\b/i;
const OUTSIDE_IN_SQLITE = /^pragma\s+foreign_keys\b/i;

export const flyway: Runner = {
  id: "flyway",
  name: "Flyway",
  detect: ({ files }) => files.some((file) => /(^|\/)[VB]\d[\d._]*__[^/]*\.sql$/.test(file)),
  // It pairs a migration with its undo by version alone, and looks in every subfolder.
  readName(path) {
    const stem = path.replace(/.*\//, "").slice(0, -".sql".length);
    const [, prefix, digits] = VERSIONED.exec(stem) ?? [];
    if (digits === undefined) {
      const isRun = STAGES.includes(readStage(stem)) && readStage(stem) !== HISTORY;
      return isRun ? { key: stem, version: null, direction: "up", paired: false, repeats: true } : null;
    }
    const version = digits.replaceAll("_", ".");
    return {
      key: `${prefix === "B" ? "B" : "V"}${version}`,
      version,
      direction: prefix === "U" ? "down" : "up",
      paired: false,
    };
  },
  naming: "V1__name.sql, with two underscores",
  order: "number",
  sameVersion: "refused",
  olderVersion: "refused",
  checksummed: (text) => text.replaceAll("\n", ""),
  misses(path, { key, version }, left) {
    // It knows a file by its version and description, in whatever subfolder.
    if (left.some(({ up }) => posix.basename(up.file ?? "") === posix.basename(path))) return false;
    if (version === null) return readStage(key) === REPEATABLE;
    // By default it overlooks a version above all that are left. What a baseline replaces may go.
    const later = left.filter((other) => other.version !== null && compareVersions(other.version, version) >= 0);
    return key.startsWith(HISTORY) && later.length > 0 && !later.some(({ name }) => name.startsWith("B"));
  },
  transaction(file) {
    if (overridesTransaction(file)) return "unknown";
    return listOutside(file).includes(true) ? "never" : "always";
  },
  review(file) {
    const outside = listOutside(file);
    const other = file.up.statements[outside.indexOf(!outside[0])];
    if (other === undefined || overridesTransaction(file)) return null;
    return { line: other.line, reason: "it mixes statements that run in a transaction with one that cannot" };
  },
  arrange(found) {
    // An empty database starts from the latest baseline.
    const baseline = found.findLast(({ name }) => name.startsWith("B"));
    const later = found.filter(
      ({ version }) => version !== null && compareVersions(version, baseline?.version ?? "") > (baseline ? 0 : -1),
    );
    const history = baseline === undefined ? later : [{ ...baseline, expectsRollback: false }, ...later];
    return arrangeStages(
      history,
      found.filter(({ repeats }) => repeats),
    );
  },
  keeps(file, folder, dialect) {
    const vendor = VENDOR.exec(file)?.[1];
    return vendor === undefined || vendor === VENDORS[dialect].find((name) => hasVendor(folder, name));
  },
  readDialect: (folder) =>
    Object.values(VENDORS)
      .flat()
      .find((name) => hasVendor(folder, name)) ??
    VENDOR.exec(`${folder.path.split("/").at(-1)}/`)?.[1] ??
    null,
};

/** Within a stage, files go by their description, in which an underscore is a space. */
function arrangeStages(history: Migration[], others: Migration[]): Arrangement {
  const describe = ({ name }: Migration): string => name.replaceAll("_", " ");
  const sorted = others.toSorted((a, b) => Number(describe(a) > describe(b)) - Number(describe(a) < describe(b)));
  const problems = sorted.flatMap((migration, index): RunnerProblem[] => {
    const [{ name, up }, earlier] = [migration, sorted[index - 1]];
    if (earlier === undefined || describe(earlier) !== describe(migration) || readStage(name) !== REPEATABLE) return [];
    const files = [earlier.up.file ?? "", up.file ?? ""];
    const reason = `${files.join(" and ")} have one description, which Flyway cannot apply`;
    return [
      { kind: "refused", cause: "same-version", migration: name, files, place: { file: up.file, line: 1 }, reason },
    ];
  });
  const migrations = STAGES.flatMap((stage) =>
    stage === HISTORY ? history : sorted.filter(({ name }) => readStage(name) === stage),
  );
  return { migrations, problems };
}

function readStage(name: string): string {
  return name.replace(/__.*/, "");
}

function listOutside({ up, dialect }: MigrationFile): boolean[] {
  const pattern = dialect === "sqlite" ? OUTSIDE_IN_SQLITE : OUTSIDE_TRANSACTION;
  return up.statements.map(({ sql }) => dialect !== "mysql" && pattern.test(sql));
}

function overridesTransaction({ path, folder }: MigrationFile): boolean {
  const turnedOff = /execute[-_]?in[-_]?transaction\W+false|(\b|_)mixed\W+true/i;
  return turnedOff.test(folder.read(`${path}.conf`)) || mentions(folder, turnedOff);
}

function hasVendor({ files }: Folder, name: string): boolean {
  return files.some((file) => file.startsWith(`${name}/`));
}
