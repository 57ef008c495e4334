import type { FieldShape } from "@gatewright/project";
import { mergeAlternatives, overlay } from "../../merge-shapes.js";
import type { TypeCode } from "../../script/lower/lower-type.js";
import { is } from "../../script/run/value.js";
import { readClass } from "./classes.js";
import {
  createEnumShape,
  createListShape,
  createObjectShape,
  extendShape,
  ONLY_NULL,
  requireFields,
  selectFields,
} from "./derive.js";
import { listLiterals } from "./literals.js";
import type { SchemaReader } from "./schema-reader.js";

/** Where a type is written. */
export interface TypeScope {
  file: string;
  reader: SchemaReader;
  /** A pipe checks requests against the decorators of class-validator. */
  isValidated?: boolean;
  /** What the type parameters around it stand for. */
  given?: Map<string, () => FieldShape>;
  depth?: number;
}

const INFERS = /^(\w+\.)?(infer|output|input|TypeOf|Static|Infer(Input|Output))$/;
const MAX_DEPTH = 20;

/** What a TypeScript type says of the JSON that a value of it becomes. */
export function readType(type: TypeCode, scope: TypeScope): FieldShape {
  switch (type.is) {
    case "plain":
      return { types: [type.type], ...(type.value !== undefined && createEnumShape([type.value])) };
    case "null":
      return ONLY_NULL;
    case "union": {
      // A result that is a value or an error is sent as a success only when it is the value.
      const kept = type.types.filter(
        (one) => one.is !== "undefined" && !(one.is === "name" && /Error$/.test(one.name)),
      );
      return mergeAlternatives(kept.map((one) => readType(one, scope)));
    }
    case "intersection": {
      const shapes = type.types.map((one) => readType(one, scope));
      return shapes.find(({ types }) => types?.includes("object") === false) ?? extendShape(shapes);
    }
    case "object": {
      const read = (): Record<string, FieldShape> =>
        Object.fromEntries(
          type.members.map(({ key, type: own, isOptional, line }) => {
            const required = isOptional ? false : scope.reader.direction === "response" || undefined;
            return [
              key,
              overlay(readType(own, { ...scope, depth: 0 }), { required, place: { file: scope.file, line } }),
            ];
          }),
        );
      // An object may have more than its type lists.
      return createObjectShape(read, false);
    }
    case "name":
      return (scope.depth ?? 0) > MAX_DEPTH ? {} : readNamed(type.name, type.args, scope);
    default:
      return {};
  }
}

function readNamed(name: string, args: TypeCode[], outer: TypeScope): FieldShape {
  const scope = { ...outer, depth: (outer.depth ?? 0) + 1 };
  const { reader, file } = scope;
  const { modules } = reader.machine;
  const [first = { is: "unknown" }, second = { is: "unknown" }] = args;
  const given = scope.given?.get(name);
  if (given !== undefined) return given();
  const found = modules.findType(file, name);
  if (found !== undefined) {
    const bound = found.params.map(
      (param, index) => [param, () => readType(args[index] ?? { is: "unknown" }, scope)] as const,
    );
    return readType(found.type, { ...scope, file: found.file, given: new Map(bound) });
  }
  if (INFERS.test(name) && first.is === "typeof")
    return reader.read(reader.attempt(() => modules.readName(file, first.name)));
  switch (name) {
    case "Promise":
    case "Observable":
    case "Awaited":
    case "Readonly":
      return readType(first, scope);
    case "Array":
    case "ReadonlyArray":
      return createListShape(() => readType(first, { ...scope, depth: 0 }));
    case "Date":
      return { types: ["string"] };
    case "Record":
      return { types: ["object"] };
    case "Partial":
      return requireFields(readType(first, scope), false);
    case "Pick":
    case "Omit":
      return overlay(
        selectFields(readType(first, scope), readType(second, scope).enum?.map(String) ?? null, name === "Pick"),
        { hasAllProperties: false },
      );
  }
  const value = reader.attempt(() => modules.readName(file, name));
  if (is(value, "class")) return readClass(value, scope);
  return createEnumShape(is(value, "object") ? listLiterals(value) : typeof value === "string" ? [value] : null);
}
