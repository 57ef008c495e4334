import type { Dialect } from "../engines/engine.js";
import { compareVersions } from "../migrations/migration.js";
import { type Folder, mentions, type Runner } from "./runner.js";

const VERSIONED = /(?:^|\/)([VUB])(\d+(?:[._]\d+)*)(?:__[^/]*)?\.sql$/;
const REPEATABLE = /(?:^|\/)(R__[^/]*)\.sql$/;
/** Spring Boot's `db/migration/{vendor}`. */
const VENDOR = /^(postgresql|mysql|mariadb|sqlite|h2|hsqldb|derby|oracle|sqlserver|db2)\//;
const VENDORS: Record<Dialect, string[]> = {
  postgres: ["postgresql"],
  mysql: ["mysql", "mariadb"],
  sqlite: ["sqlite"],
};
const OUTSIDE_TRANSACTION =
  /^((create|drop)\s+(unique\s+)?index\s+concurrently|reindex|vacuum|pragma\s+foreign_keys)\b/i;

export const flyway: Runner = {
  id: "flyway",
  name: "Flyway",
  detect: ({ files }) => files.some((file) => /(^|\/)[VB]\d[\d._]*__[^/]*\.sql$/.test(file)),
  // It pairs a migration with its undo by version alone, and looks in every subfolder.
  readName(path) {
    const repeatable = REPEATABLE.exec(path)?.[1];
    if (repeatable !== undefined) return { key: repeatable, version: null, direction: "up", paired: false };
    const [, prefix, digits] = VERSIONED.exec(path) ?? [];
    if (digits === undefined) return null;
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
  keepsChecksums: true,
  // It leaves the transaction out where every statement needs that, and refuses a mixture.
  transaction({ path, up, folder }) {
    const turnedOff = /execute-?in-?transaction\W+false|\bmixed\W+true/i;
    if (turnedOff.test(folder.read(`${path}.conf`)) || mentions(folder, turnedOff)) return "unknown";
    return up.statements.every(({ sql }) => OUTSIDE_TRANSACTION.test(sql)) ? "never" : "always";
  },
  // An empty database starts from the latest baseline.
  arrange(found) {
    const baseline = found.findLast(({ name }) => name.startsWith("B"));
    const later = found.filter(
      ({ version }) =>
        baseline === undefined || version === null || compareVersions(version, baseline.version ?? "") > 0,
    );
    return {
      migrations: baseline === undefined ? later : [{ ...baseline, expectsRollback: false }, ...later],
      problems: [],
    };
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

function hasVendor({ files }: Folder, name: string): boolean {
  return files.some((file) => file.startsWith(`${name}/`));
}
