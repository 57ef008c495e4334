// A class as a data transfer object: its fields, and the rules that the decorators of class-validator give them.
import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import type { ClassField } from "../../script/lower/code.js";
import { readKey } from "../../script/run/members.js";
import { type ClassValue, flatten, is, isKnownText, type Value } from "../../script/run/value.js";
import { type Decorator, listDecorators } from "../frameworks/nest-decorators.js";
import { bound, createEnumShape, createObjectShape, extendShape, requireFields, selectFields } from "./derive.js";
import { listKeys, listLiterals, readLiteral } from "./literals.js";
import { splitCall } from "./schema-call.js";
import { readType, type TypeScope } from "./types.js";

const RULES: Record<string, (shape: FieldShape, args: Value[]) => FieldShape> = {
  IsString: () => ({ types: ["string"] }),
  IsInt: () => ({ types: ["integer"] }),
  IsNumber: ({ types }) => ({ types: types?.includes("integer") ? types : ["number"] }),
  IsBoolean: () => ({ types: ["boolean"] }),
  IsArray: () => ({ types: ["array"] }),
  IsEmail: () => ({ types: ["string"], format: "email" }),
  IsUUID: () => ({ types: ["string"], format: "uuid" }),
  IsUrl: () => ({ types: ["string"], format: "uri" }),
  IsEnum: (_, [values]) => ({ hasAllRules: false, ...createEnumShape(listLiterals(values)) }),
  IsIn: (_, [values]) => ({ hasAllRules: false, ...createEnumShape(listLiterals(values)) }),
  IsNotEmpty: (shape) => (shape.types?.includes("string") ? { minLength: shape.minLength ?? 1 } : {}),
  IsPositive: (shape) => bound(shape, "min", 0, true),
  Min: (shape, [limit]) => bound(shape, "min", limit),
  Max: (shape, [limit]) => bound(shape, "max", limit),
  MinLength: (shape, [limit]) => bound(shape, "min", limit),
  MaxLength: (shape, [limit]) => bound(shape, "max", limit),
  Length: (shape, [min, max]) => ({ ...bound(shape, "min", min), ...(max !== undefined && bound(shape, "max", max)) }),
  ArrayNotEmpty: () => ({ minItems: 1 }),
  ArrayMinSize: (shape, [limit]) => bound(shape, "min", limit),
  ArrayMaxSize: (shape, [limit]) => bound(shape, "max", limit),
  IsDefined: () => ({}),
  IsOptional: () => ({}),
};

export function readClass(type: ClassValue, outer: TypeScope): FieldShape {
  const scope = { ...outer, file: type.scope.module.file, given: undefined, depth: 0 };
  const read = (): Record<string, FieldShape> =>
    Object.fromEntries(type.code.fields.flatMap((field) => readField(field, type, scope)));
  // A getter, or `toJSON`, may add to what is sent.
  const isPlain = ![...type.methods].some(([key, { code }]) => key === "toJSON" || code.form === "getter");
  if (type.methods.has("toJSON") && scope.reader.direction === "response") return {};
  const own = createObjectShape(read, isPlain && (type.code.fields.length > 0 || type.parent !== undefined));
  const shape = type.parent === undefined ? own : extendShape([readParent(type.parent, scope), own]);
  return overlay(shape, { place: { file: scope.file, line: type.code.line } });
}

function readParent(parent: Value, scope: TypeScope): FieldShape {
  if (is(parent, "class")) return readClass(parent, scope);
  const { name, args = [] } = (is(parent, "external") && splitCall(parent)) || {};
  const [first, second] = args;
  switch (name) {
    case "PartialType":
      return requireFields(readParent(first, scope), false);
    case "PickType":
    case "OmitType":
      return selectFields(readParent(first, scope), listKeys(second), name === "PickType");
    case "IntersectionType":
      return extendShape(args.map((arg) => readParent(arg, scope)));
    case "createZodDto":
      return scope.reader.read(first);
    default:
      return {};
  }
}

function readField(field: ClassField, owner: ClassValue, scope: TypeScope): [string, FieldShape][] {
  const { machine, direction } = scope.reader;
  const decorators = listDecorators(machine, field.decorators, owner.scope);
  const find = (name: string): Decorator | undefined => decorators.find(({ origin }) => origin === name);
  const exposed = readKey(machine, find("class-transformer.Expose")?.args[0], "name");
  const place = { file: scope.file, line: field.line };
  const initial = field.value?.op === "constant" ? readLiteral(field.value.value) : undefined;
  const typed =
    field.type.is === "unknown" && initial !== undefined
      ? { types: createEnumShape([initial]).types }
      : readType(field.type, scope);
  // Whether these take effect depends on a serializer, and a transform may give any type.
  const hidesAll = listDecorators(machine, owner.code.decorators, owner.scope).some(
    ({ origin }) => origin === "class-transformer.Exclude",
  );
  if (find("class-transformer.Exclude") || (hidesAll && !find("class-transformer.Expose")))
    return [[field.key, { place }]];
  if (direction === "response" && isKnownText(exposed))
    return [
      [field.key, { place }],
      [exposed, { place }],
    ];
  const documented = decorators.flatMap(({ origin, args }) =>
    origin.startsWith("@nestjs/swagger.ApiProperty") ? flatten([readKey(machine, args[0], "type")]) : [],
  );
  const shape = overlay(typed, {
    place,
    ...(documented.includes("integer") && typed.types?.join() === "number" && { types: ["integer"] }),
  });
  const isOptional = field.isOptional || field.value !== null;
  if (direction === "response")
    return [
      [field.key, find("class-transformer.Transform") ? { place } : overlay(shape, { required: !field.isOptional })],
    ];
  const checked = scope.isValidated
    ? applyRules(shape, decorators, isOptional, field.value !== null)
    : overlay(shape, { required: isOptional ? false : undefined });
  return [[isKnownText(exposed) ? exposed : field.key, overlay(checked, { default: initial })]];
}

function applyRules(typed: FieldShape, decorators: Decorator[], isOptional: boolean, hasDefault: boolean): FieldShape {
  const rules = decorators.flatMap(({ origin, args }) => {
    const name = /^class-validator\.(\w+)$/.exec(origin)?.[1];
    return name === undefined
      ? []
      : [{ name, args, isForEach: args.some((arg) => is(arg, "object") && arg.props.has("each")) }];
  });
  const has = (pattern: RegExp): boolean => rules.some(({ name }) => pattern.test(name));
  const isAllRead = decorators.every(({ origin }) =>
    /^(class-validator|@nestjs\/swagger|class-transformer\.(Type|Expose))/.test(origin),
  );
  // Those that give the type come first, since a bound's name depends on it.
  const own = rules
    .filter(({ isForEach }) => !isForEach)
    .sort((a, b) => Number(b.name.startsWith("Is")) - Number(a.name.startsWith("Is")));
  const shape = own.reduce(
    (known, { name, args }) => overlay(known, RULES[name]?.(known, args) ?? { hasAllRules: false }),
    // The values of a union type are checked by nothing.
    overlay(typed, { hasAllRules: isAllRead && own.length === rules.length, enum: undefined }),
  );
  if (has(/^IsOptional$/)) return overlay(shape, { required: false, nullable: true });
  // Its condition decides, and is not read.
  if (has(/^ValidateIf$/)) return overlay(shape, { required: hasDefault || isOptional ? false : undefined });
  const refusesAbsence = rules.some(({ name }) => !/^(Allow|IsEmpty|ValidateNested|NotEquals|IsNotIn)$/.test(name));
  // A decorator that cannot be read may check anything, and then the `?` says what it is for.
  const isSure = isAllRead && refusesAbsence;
  const required = hasDefault ? false : isSure || (isOptional ? false : refusesAbsence || !isAllRead || undefined);
  return overlay(shape, { required });
}
