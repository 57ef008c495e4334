// What a query of Prisma, Drizzle or TypeORM gives has the fields that its model, table or entity declares.
import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import type { Machine, UnfollowedCall } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import { attachShape } from "../../script/run/result-types.js";
import { type ClassValue, type External, is, listPresent, type Value } from "../../script/run/value.js";
import type { Sources } from "../../sources.js";
import { listDecorators } from "../frameworks/nest-decorators.js";
import { readClass } from "./classes.js";
import { createListShape, createObjectShape } from "./derive.js";
import { readTable } from "./drizzle.js";
import { useSchemas } from "./install-schemas.js";
import { createPrismaReader } from "./prisma.js";

/** A query of Drizzle, as far as it has been built. */
interface Query {
  table?: External;
  hasRows: boolean;
}

const KEEPS_COLUMNS = /^(values|set|where|limit|offset|orderBy|onConflictDo\w+)$/;

const entities = new WeakMap<object, ClassValue>();
const queries = new WeakMap<object, Query>();

export function installRows(machine: Machine, sources: Sources): void {
  const readPrisma = createPrismaReader(sources);
  machine.describeResult = (call, result) => {
    const { callee, method, args } = call;
    if (method === null || !(is(callee, "unknown") || is(callee, "external"))) return result;
    const [first] = args;
    if (method === "getRepository") return createRepository(result, first);
    const receiver = (is(callee, "external") ? callee.from?.value : call.self) as object;
    const entity = entities.get(receiver);
    const shape = entity === undefined ? readPrisma(call) : readTypeorm(machine, entity, call);
    if (shape !== undefined) return attachShape(result, shape);
    const query = extendQuery(queries.get(receiver), call);
    if (query === undefined || !(is(result, "unknown") || is(result, "external"))) return result;
    const readRow = (): FieldShape =>
      overlay(readTable("Select", [query.table], useSchemas(machine).response), { hasAllProperties: false });
    const built = { ...result, isUnique: false, shape: query.hasRows ? () => createListShape(readRow) : undefined };
    queries.set(built, query);
    return built;
  };
}

/** A copy of the value, which is known from then on as the repository of this entity. */
export function createRepository(value: Value, entity: Value): Value {
  if (!is(entity, "class") || !(is(value, "unknown") || is(value, "external"))) return value;
  const repository = { ...value };
  entities.set(repository, entity);
  return repository;
}

/** Undefined once it chooses columns or joins a table. */
function extendQuery(query: Query | undefined, { method, args: [first] }: UnfollowedCall): Query | undefined {
  const table = is(first, "external") && /^drizzle-orm\/.*[tT]able\(\)$/.test(first.name) ? first : undefined;
  if (method === "select" && first === undefined) return { hasRows: false };
  if (table !== undefined && /^(insert|update|delete)$/.test(method ?? "")) return { table, hasRows: false };
  if (query === undefined || KEEPS_COLUMNS.test(method ?? "")) return query;
  if (method === "from" && table !== undefined && query.table === undefined) return { table, hasRows: true };
  return method === "returning" && first === undefined ? { ...query, hasRows: true } : undefined;
}

function readTypeorm(
  machine: Machine,
  entity: ClassValue,
  { method, args: [first] }: UnfollowedCall,
): (() => FieldShape) | undefined {
  const read = (): FieldShape => readEntity(machine, entity);
  // What is saved comes back as it was given, so a plain object or a request's body may lack columns.
  const isEntity = (one: Value): boolean =>
    is(one, "object")
      ? one.madeBy === entity
      : is(one, "external") || (is(one, "unknown") && !one.watcher && one.shape !== undefined);
  if (method === "save" || method === "merge") return listPresent(first).every(isEntity) ? read : undefined;
  if (method === "create") return is(first, "array") ? undefined : () => ({ types: ["object"] });
  const choosesColumns = !/By(OrFail)?$/.test(method ?? "") && readKey(machine, first, "select") !== undefined;
  if (choosesColumns || !/^find(One)?(By)?(OrFail)?$/.test(method ?? "")) return undefined;
  return method?.startsWith("findOne") ? read : () => createListShape(read);
}

/** Its columns. A relation is there only if the query asks for it. */
function readEntity(machine: Machine, entity: ClassValue): FieldShape {
  const { properties } = readClass(entity, { file: entity.scope.module.file, reader: useSchemas(machine).response });
  const columns: Record<string, FieldShape> = {};
  for (let type: Value = entity; is(type, "class"); type = type.parent) {
    for (const { key, decorators } of type.code.fields) {
      const all = listDecorators(machine, decorators, type.scope);
      const column = all.find(({ origin }) => /^typeorm\.(?!Join|Virtual)\w*Column$/.test(origin));
      const read = (name: string): Value =>
        readKey(
          machine,
          column?.args.findLast((arg) => typeof arg === "object"),
          name,
        );
      const shape = properties?.[key];
      if (column === undefined || shape?.types === undefined || (read("select") ?? true) !== true) continue;
      // Drivers give these as text, whatever the class says.
      const isText = /bigint|decimal|numeric/.test(
        String([column.args[0], read("type")].filter((one) => typeof one === "string")),
      );
      columns[key] ??= overlay(isText ? {} : shape, { required: true, nullable: read("nullable") === true });
    }
  }
  return createObjectShape(() => columns, false);
}
