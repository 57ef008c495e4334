import { posix } from "node:path";
import type { Table } from "@gatewright/artifacts";
import {
  type Aspect,
  type BuiltSchema,
  buildDeclared,
  type CatalogueColumn,
  type CatalogueTable,
  compareVersions,
  type DeclaredSchema,
  type SchemaFile,
} from "@gatewright/tables/internal";
import type { CheckInput } from "../check.js";
import { createPoint, declared, type Mismatch, mismatch, type Point, type Subject, unchecked } from "../point.js";
import { applyGaps } from "./apply-gaps.js";
import { compareTables } from "./compare/compare-table.js";
import { findByName, findTable } from "./compare/names.js";
import { aboutColumn, aboutPart, aboutTable, readOwner, withdraw } from "./subjects.js";

const ASPECTS: [rule: RegExp, aspect: Aspect][] = [
  [/^(table|column)$/, "existence"],
  [/^column-(type|values)$/, "type"],
  [/^column-nullability$/, "nullability"],
  [/^column-(default|identity)$/, "default"],
  [/check|constraint/, "checks"],
];

/**
 * The file must agree with the contract and with the migrations: the next generated migration follows it, and so do the
 * app's queries. `earlier` holds what the migrations showed. Empties the engine.
 */
export async function checkSchemaFile(
  built: BuiltSchema,
  file: SchemaFile,
  stated: Table[],
  earlier: Point[],
  onNotice: CheckInput["onNotice"],
): Promise<Point[]> {
  const inFile = (point: Point): Point => ({
    ...point,
    field: `${point.field} in ${file.label}`,
    args: { ...point.args, in: file.label },
  });
  const { problem } = file;
  if (problem !== null) return stated.map(({ name }) => inFile(createPoint(aboutTable(name), unchecked(problem))));
  const { engine, source, incomplete } = built;
  const migrated = incomplete === null && source.codeFiles.length === 0 ? await engine.readTables() : null;
  const schema = await buildDeclared(engine, file);

  // The names of schemas and indexes are not translated, so they are not compared.
  const tables = stated.map((table) => ({
    ...table,
    name: table.name.replace(/^.*\./, ""),
    indexes: table.indexes.filter(({ columns }) => columns.length > 0),
  }));
  const compared = (await compareTables(engine, tables, schema.locator, "declared")).map((point) => {
    const refusal = schema.refused.get(readOwner(point).table);
    if (!isBeyond(point, schema, file))
      return point.outcome === "unchecked" ? point : { ...point, file: point.file ?? file.path };
    return withdraw(point, refusal ?? `${file.label} does not say this in a way that can be read`);
  });
  if (source.unavailable !== null) return [...compared.map(inFile), ...checkVersion(built, file, stated)];

  // The migrations have given every promise a point already.
  const points = compared.filter(({ outcome }) => outcome !== "unchecked");
  const blamed = new Set(
    [...earlier, ...points]
      .filter(({ outcome }) => outcome === "mismatch")
      .map((point) => JSON.stringify(readOwner(point))),
  );
  const drifts =
    migrated === null ? [] : compareWithMigrations(tables, migrated, await engine.readTables(), schema, file);
  const unexplained = applyGaps(drifts, built.gaps).filter(
    (point): point is Mismatch => point.outcome === "mismatch" && !blamed.has(JSON.stringify(readOwner(point))),
  );
  // Old schemas have such leftovers. But a column that no migration makes fails every query of its table.
  const counts = ({ args }: Point): boolean =>
    args.expected === null ||
    findByName(findByName(tables, String(args.table))?.columns ?? [], String(args.column)) !== undefined;
  for (const { field, args, expected, found, file: path, line } of unexplained.filter((point) => !counts(point))) {
    const message = `${args.table}.${args.column} is ${expected}, and ${file.label} has ${found}`;
    onNotice?.({ rule: "schema-file", field, message, file: path, line });
  }
  return [...points.map(inFile), ...unexplained.filter(counts).map((point) => ({ ...point, rule: "schema-file" }))];
}

function isBeyond(point: Point, schema: DeclaredSchema, { label }: SchemaFile): boolean {
  if (point.outcome === "unchecked") return false;
  const { table, column } = readOwner(point);
  const aspect =
    point.args.expected === "current_timestamp"
      ? "stamp"
      : (ASPECTS.find(([rule]) => rule.test(point.rule))?.[1] ?? "keys");
  if (point.outcome === "passed") return aspect === "type" && schema.isSilentOn(aspect, table, column);
  if (aspect === "type" && point.found.endsWith("with no check") && schema.isSilentOn("checks", table, column))
    return true;
  // Prisma's language has no words for an index on an expression, or on some rows.
  if (
    label === "schema.prisma" &&
    point.rule === "index" &&
    (point.args.where !== null || String(point.args.index).includes("("))
  )
    return true;
  return schema.isSilentOn(aspect, table, column);
}

/** In the contract's tables, also the columns that it does not list. */
function compareWithMigrations(
  stated: Table[],
  migrated: CatalogueTable[],
  inFile: CatalogueTable[],
  schema: DeclaredSchema,
  { label }: SchemaFile,
): Point[] {
  return stated
    .filter(({ unchanged }) => !unchanged)
    .flatMap(({ name: table }) => {
      const [real, own] = [findTable(migrated, table), findTable(inFile, table)];
      if (real === undefined || own === undefined || real.isView) return [];
      const names = [...new Set([...own.columns, ...real.columns].map(({ name }) => name))];
      return names.flatMap((name) => {
        const [built, written] = [findByName(real.columns, name), findByName(own.columns, name)];
        const aspect = findDifference(built, written);
        if (aspect === null || schema.isSilentOn(aspect, table, name)) return [];
        const rule = aspect === "existence" ? "column" : `column-${aspect}`;
        const subject: Subject = aboutPart(aboutColumn(table, name), rule, `in ${label} and the migrations`, {
          in: label,
        });
        const [expected, found] = [describeColumn(built), describeColumn(written)];
        const result = mismatch(
          `${expected ?? "no such column"}, as the migrations have it`,
          found ?? "no such column",
          {
            expected,
            found,
          },
        );
        return createPoint(subject, result, declared(schema.locator.column(table, name)));
      });
    });
}

function findDifference(built: CatalogueColumn | undefined, written: CatalogueColumn | undefined): Aspect | null {
  if (built === undefined || written === undefined) return "existence";
  if (built.notNull !== written.notNull) return "nullability";
  return describeType(built) === describeType(written) ? null : "type";
}

function describeColumn(column: CatalogueColumn | undefined): string | null {
  return column === undefined ? null : `${describeType(column)}${column.notNull ? " NOT NULL" : ""}`;
}

/** Without the name of a schema, a display width, and the precision of a time where it is the default. */
function describeType({ type, enumValues }: CatalogueColumn): string {
  if (enumValues !== null) return `enum(${enumValues.toSorted().join("|")})`;
  return type
    .toLowerCase()
    .replace(/^[\w"]+\./, "")
    .replace(/^(time\w*)\(6\)(?= with)/, "$1")
    .replace(/^int$/, "integer")
    .replace("tinyint(1)", "tinyint")
    .replaceAll(", ", ",");
}

/** Rails writes into the file the last migration that it has run. */
function checkVersion({ source }: BuiltSchema, { version, label, path }: SchemaFile, [first]: Table[]): Point[] {
  if (version === undefined || first === undefined) return [];
  const pending = source.codeFiles
    .map((file) => posix.basename(file))
    .filter((name) => compareVersions(/^\d+/.exec(name)?.[0] ?? "", version.value) > 0);
  if (pending.length === 0) return [];
  const subject = aboutPart(aboutTable(first.name), "schema-file", `in ${label} and the migrations`, { in: label });
  const result = mismatch(`a ${label} that includes ${pending.join(", ")}`, `it ends at version ${version.value}`, {
    expected: pending,
    found: version.value,
  });
  return [createPoint(subject, result, declared({ file: path, line: version.line }))];
}
