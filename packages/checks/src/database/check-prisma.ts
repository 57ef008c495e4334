import type { Table } from "@gatewright/artifacts";
import type { Locator } from "@gatewright/tables/internal";
import {
  attempt,
  type Dialect,
  type Engine,
  hasClientDefault,
  nameBlock,
  type PrismaBlock,
  type PrismaLine,
  type PrismaSchema,
  readMappedName,
  SqlError,
  translatePrisma,
} from "@gatewright/tables/internal";
import { createPoint, type Place, type Point, unchecked } from "../point.js";
import { compareTables } from "./compare/compare-table.js";
import { isSameName } from "./compare/names.js";
import { aboutPart, aboutTable } from "./subjects.js";

const SUFFIX = "in schema.prisma";
const IN_PRISMA = { in: "schema.prisma" };
/** Prisma's language has no words for checks, or for an index on an expression. */
const INEXPRESSIBLE = /^\S+ (check|constraint|index \(.*\()/;
const EXTENSIONS: [RegExp, string][] = [
  [/ citext\b/i, "citext"],
  [/uuid_generate_/, "uuid-ossp"],
  [/ vector\b/, "vector"],
  [/ ltree\b/, "ltree"],
];

/** The models must agree with the contract too: the next generated migration follows them. Empties the engine. */
export async function checkPrisma(engine: Engine, schema: PrismaSchema, stated: Table[]): Promise<Point[]> {
  const problem = schema.problem ?? (await createModels(engine, schema));
  if (problem !== null)
    return stated.map(({ name }) =>
      createPoint(aboutPart(aboutTable(name), "table", SUFFIX, IN_PRISMA), unchecked(problem)),
    );

  // Prisma's names for schemas and indexes are not translated, so they are not compared.
  const tables = stated.map((table) => ({
    ...table,
    name: table.name.replace(/^.*\./, ""),
    indexes: table.indexes.filter(({ columns, where }) => columns.length > 0 && where === undefined),
  }));
  const points = await compareTables(engine, tables, createLocator(schema), "declared");
  return points
    .filter((point) => point.outcome !== "unchecked" && !isBeyondPrisma(point, schema))
    .map((point) => ({
      ...point,
      ...("file" in point && { file: point.file ?? schema.path }),
      field: `${point.field} ${SUFFIX}`,
      args: { ...point.args, ...IN_PRISMA },
    }));
}

export function listPrismaSql(schema: PrismaSchema, dialect: Dialect): string[] {
  const statements = translatePrisma(schema.blocks, dialect);
  const needed = EXTENSIONS.filter(([use]) => dialect === "postgres" && statements.some((sql) => use.test(sql)));
  return [...needed.map(([, name]) => `CREATE EXTENSION "${name}"`), ...statements];
}

async function createModels(engine: Engine, schema: PrismaSchema): Promise<string | null> {
  await engine.reset();
  for (const sql of listPrismaSql(schema, engine.dialect)) {
    const error = await attempt(engine.execute(sql));
    // Such an index needs a method that is not translated. The other models still count.
    if (!(error instanceof SqlError) || error.message.includes("no default operator class")) continue;
    return `the models in ${schema.path} could not be turned into tables: ${error.message}`;
  }
  return null;
}

function isBeyondPrisma(point: Point, schema: PrismaSchema): boolean {
  if (INEXPRESSIBLE.test(point.field)) return true;
  if (point.outcome !== "mismatch") return false;
  if (point.found.endsWith("with no check")) return true;
  const [, table = "", column = "", aspect] = /^(.+)\.(.+) (default|nullability)$/.exec(point.field) ?? [];
  const field = findField(findModel(schema, table), column);
  // A list can be marked neither optional nor required.
  return field !== undefined && (aspect === "default" ? hasClientDefault(field) : field.type.endsWith("[]"));
}

function createLocator(schema: PrismaSchema): Locator {
  const column = (table: string, name: string): Place => {
    const model = findModel(schema, table);
    return { file: model?.file ?? schema.path, line: (findField(model, name) ?? model)?.line ?? null };
  };
  return { column, table: (table) => column(table, ""), index: (table) => column(table, "") };
}

function findModel({ blocks }: PrismaSchema, table: string): PrismaBlock | undefined {
  return blocks.find((block) => block.kind === "model" && isSameName(nameBlock(block), table));
}

function findField(model: PrismaBlock | undefined, column: string): PrismaLine | undefined {
  return model?.lines.find((line) => line.name !== null && isSameName(readMappedName(line.name, [line]), column));
}
