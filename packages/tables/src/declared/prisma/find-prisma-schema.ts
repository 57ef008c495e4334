import type { Place } from "../../place.js";
import { listExtensionStatements } from "../models.js";
import type { Declaration, SchemaFile } from "../schema-file.js";
import { hasClientDefault, nameBlock, translatePrisma } from "./prisma-to-sql.js";
import {
  type PrismaBlock,
  type PrismaLine,
  type PrismaSchema,
  readMappedName,
  readPrismaSchema,
} from "./read-prisma.js";

export function findPrismaSchema(
  root: string,
  configured: string | undefined,
  folder: string | null,
): SchemaFile | null {
  const schema = readPrismaSchema(root, configured, folder ?? undefined);
  if (schema === null) return null;
  const { path, provider, problem } = schema;
  return {
    label: "schema.prisma",
    path,
    dialect: provider,
    problem,
    translate(dialect) {
      const statements = translatePrisma(schema.blocks, dialect);
      return { statements: [...listExtensionStatements(statements, dialect), ...statements], ...lookUp(schema) };
    },
  };
}

function lookUp({ blocks, path }: PrismaSchema): Omit<Declaration, "statements"> {
  const models = new Map(
    blocks.filter(({ kind }) => kind === "model").map((block) => [nameBlock(block).toLowerCase(), block]),
  );
  const column = (table: string, name: string): Place => {
    const model = models.get(table.toLowerCase());
    return { file: model?.file ?? path, line: (findField(model, name) ?? model)?.line ?? null };
  };
  return {
    locator: { column, table: (table) => column(table, ""), index: (table) => column(table, "") },
    isSilentOn(aspect, table, name) {
      if (aspect === "checks" || aspect === "stamp") return true;
      // Prisma makes the table of a many-to-many relation, and its own, without a model.
      if (aspect === "existence")
        return table.startsWith("_") || blocks.some((block) => block.kind === "view" && nameBlock(block) === table);
      const field = findField(models.get(table.toLowerCase()), name ?? "");
      if (field === undefined) return false;
      // A list can be marked neither optional nor required.
      return aspect === "default" ? hasClientDefault(field) : aspect === "nullability" && field.type.endsWith("[]");
    },
  };
}

function findField(model: PrismaBlock | undefined, column: string): PrismaLine | undefined {
  return model?.lines.find(
    (line) => line.name !== null && readMappedName(line.name, [line]).toLowerCase() === column.toLowerCase(),
  );
}
