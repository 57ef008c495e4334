// The JSON that Jackson reads into Java's types, and writes for them.
import type { FieldShape } from "@gatewright/project";
import { MAX_NESTING, ofType } from "../interpreter/shapes.js";
import { textsOf } from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import { readAttribute } from "./annotations.js";
import {
  type Annotation,
  type JavaFile,
  type JavaType,
  lastName,
  nameConstant,
  placeOf,
  type TypeReference,
} from "./java/declarations.js";
import { toProperty } from "./java/lombok.js";
import { listInstanceFields } from "./java/lower-class.js";
import type { JavaProgram } from "./java/program.js";
import { WRAPPERS } from "./responses.js";
import { applyConstraints } from "./validation.js";

export interface Reading {
  program: JavaProgram;
  direction: "request" | "response";
  /** The app's naming strategy, such as `SNAKE_CASE`. Empty for none, and `UNKNOWN` where code sets it. */
  naming: string;
  /** A serializer of the app's may write numbers and times otherwise. */
  hasOwnSerializers: boolean;
  /** Bean Validation checks it. */
  isValidated?: boolean;
  /** The handler refuses no request by rules of its own. */
  hasAllRules?: boolean;
}

/** Where a type is written: the file, and what the type parameters stand for there. */
export interface Context {
  file: JavaFile;
  bindings?: Map<string, [TypeReference, Context]>;
}

interface Property {
  type: TypeReference;
  context: Context;
  annotations: Annotation[];
  place: FieldShape["place"];
  isVisible: boolean;
  /** Its field has another name than its getter, so an annotation there may make a second property of it. */
  isSplit?: boolean;
}

const SCALARS: [RegExp, FieldShape][] = [
  [/^(String|char|Character|LocalTime|URI|URL)$/, ofType("string")],
  [/^(boolean|Boolean)$/, ofType("boolean")],
  [/^(int|Integer|short|Short)$/, ofType("integer")],
  [/^(double|Double|float|Float)$/, ofType("number")],
  [/^UUID$/, ofType("string", "uuid")],
  [/^\w*Map$/, ofType("object")],
];
const OFTEN_CONVERTED: [RegExp, FieldShape][] = [
  [/^(long|Long|BigInteger)$/, ofType("integer")],
  [/^BigDecimal$/, ofType("number")],
  [/^LocalDate$/, ofType("string", "date")],
  [/^(Instant|(Local|Offset|Zoned)DateTime|Date)$/, ofType("string", "date-time")],
];
const LISTS = /^(\[\]|\w*List|\w*Set|Collection|Iterable|Stream|Flux)$/;
const TAKES_OVER = /^Json(Serialize|Deserialize|Value|Format|RawValue|Adapter)$/;

export function describeType(reference: TypeReference, context: Context, reading: Reading, depth = 0): FieldShape {
  const bound = context.bindings?.get(reference.name);
  if (bound !== undefined) return describeType(...bound, reading, depth);
  const own = reading.program.project.resolve(reference.name, context.file);
  if (own !== undefined) return describeClass(own, bind(own, reference, context), reading, depth);
  const name = lastName(reference.name);
  const [argument] = reference.args;
  if (WRAPPERS.test(name) || /^(Response|Http)Entity$/.test(name))
    return argument ? describeType(argument, context, reading, depth) : {};
  if (name === "[]" && argument?.name === "byte") return ofType("string");
  if (LISTS.test(name))
    return {
      types: ["array"],
      items: argument && depth < MAX_NESTING ? describeType(argument, context, reading, depth + 1) : undefined,
    };
  return (
    [...SCALARS, ...(reading.hasOwnSerializers ? [] : OFTEN_CONVERTED)].find(([names]) => names.test(name))?.[1] ?? {}
  );
}

function bind(type: JavaType, { args }: TypeReference, outer: Context): Context {
  const bindings = type.typeParameters.map((name, position): [string, [TypeReference, Context]] => [
    name,
    [args[position] ?? { name: "Object", args: [] }, outer],
  ]);
  return { file: type.file, bindings: new Map(bindings) };
}

function describeClass(type: JavaType, context: Context, reading: Reading, depth: number): FieldShape {
  const { project } = reading.program;
  const lineage = project.listLineage(type);
  const onClasses = lineage.flatMap(({ annotations }) => annotations);
  const onMembers = lineage.flatMap(({ fields, methods }) =>
    [...fields, ...methods].flatMap(({ annotations }) => annotations),
  );
  if (find(onClasses, TAKES_OVER) ?? find(onMembers, /^JsonValue$/)) return {};
  if (type.kind === "enum") {
    const names = type.fields.filter(({ modifiers }) => modifiers.includes("enum")).map(({ name }) => name);
    return find(onMembers, /^Json/) ? {} : { types: ["string"], enum: names };
  }
  const place = placeOf(type, type);
  const strategy =
    find(onClasses, /^JsonNaming$/)
      ?.attributes.get("value")
      ?.map(nameConstant)[0] ?? reading.naming;
  const outside = project
    .listOutsideParents(type)
    .filter(({ name }) => !/^(Serializable|Comparable|Cloneable)$/.test(name));
  if (outside.some(({ name }) => LISTS.test(name))) return {};
  if (depth >= MAX_NESTING || rename("a", strategy) === undefined) return { types: ["object"], place };

  const isRequest = reading.direction === "request";
  const ignored = readTexts(find(onClasses, /^JsonIgnoreProperties$/), "value", reading);
  const properties = new Map<string, FieldShape>();
  let hasAllProperties =
    outside.length === 0 &&
    !type.isAbstract &&
    project.listSubtypes(type).length === 0 &&
    !find(
      [...onClasses, ...onMembers],
      /^(Json(Unwrapped|AnyGetter|AnySetter|TypeInfo|AutoDetect|Append)|SerializedName|JSONField)$/,
    );
  for (const [own, property] of listProperties(type, context, reading)) {
    const { annotations } = property;
    const stated = find(annotations, isRequest ? /^Json(Property|Setter)$/ : /^Json(Property|Getter)$/);
    const access = stated?.attributes.get("access")?.map(nameConstant)[0];
    const name = readTexts(stated, "value", reading)[0] || (rename(own, strategy) ?? own);
    const isIgnored =
      access === undefined
        ? find(annotations, /^Json(Ignore|Unwrapped|AnyGetter|AnySetter)$/)
        : access === (isRequest ? "READ_ONLY" : "WRITE_ONLY");
    // `@JsonIgnore` on one accessor, and `@JsonProperty` on the other, hide it in one direction only.
    hasAllProperties &&= !name.includes(UNKNOWN) && !(stated && isIgnored && access === undefined);
    hasAllProperties &&= !(property.isSplit && (stated || isIgnored));
    if (isIgnored || ignored.includes(name) || name.includes(UNKNOWN) || (!property.isVisible && !stated)) continue;
    const inner = { ...reading, isValidated: reading.isValidated && find(annotations, /^Valid$/) !== undefined };
    const plain = find(annotations, TAKES_OVER) ? {} : describeType(property.type, property.context, inner, depth + 1);
    const shape = { ...(isRequest ? applyConstraints(plain, property, reading) : plain), place: property.place };
    const aliases = isRequest ? readTexts(find(annotations, /^JsonAlias$/), "value", reading) : [];
    for (const one of [name, ...aliases])
      properties.set(one, aliases.length > 0 ? { ...shape, required: undefined } : shape);
  }
  return { types: ["object"], properties: Object.fromEntries(properties), hasAllProperties, place };
}

/** By the name that its accessors give it. The annotations of a field and of its accessors count alike. */
function listProperties(
  type: JavaType,
  context: Context,
  reading: Reading,
  seen: JavaType[] = [],
): Map<string, Property> {
  const isRequest = reading.direction === "request";
  const properties = new Map<string, Property>();
  for (const parent of seen.includes(type) ? [] : type.parents) {
    const above = reading.program.project.resolve(parent.name, type.file);
    for (const entry of above ? listProperties(above, bind(above, parent, context), reading, [...seen, type]) : [])
      properties.set(...entry);
  }
  const add = (
    name: string,
    declared: TypeReference,
    member: { annotations: Annotation[]; line: number },
    isVisible: boolean,
  ): void => {
    const earlier = properties.get(name);
    properties.set(name, {
      type: declared,
      context,
      annotations: [...member.annotations, ...(earlier?.annotations ?? [])],
      place: earlier?.place ?? placeOf(member, type),
      isVisible: isVisible || earlier?.isVisible === true,
    });
  };
  for (const field of listInstanceFields(type).filter(({ modifiers }) => !modifiers.includes("transient"))) {
    const hasGetter = find([...type.annotations, ...field.annotations], /^(Getter|Data|Value)$/) !== undefined;
    const isFlag = field.type.name === "boolean" && /^is[A-Z]/.test(field.name);
    const name = hasGetter
      ? nameAfter(isFlag ? field.name : `get${field.name.replace(/^./, (first) => first.toUpperCase())}`)
      : field.name;
    add(
      name,
      field.type,
      field,
      isRequest || hasGetter || type.kind === "record" || field.modifiers.includes("public"),
    );
    if (name !== field.name) Object.assign(properties.get(name) ?? {}, { isSplit: true });
  }
  for (const method of type.methods.filter(({ modifiers }) => !modifiers.includes("static"))) {
    const { name, parameters, returnType, annotations, modifiers } = method;
    const isPublic = modifiers.includes("public") || type.kind === "interface";
    const [parameter] = parameters;
    const isGetter = /^get[A-Z]/.test(name) || (/^is[A-Z]/.test(name) && /^[bB]oolean$/.test(returnType.name));
    if (name === "new") {
      for (const one of parameters)
        if (isRequest && find(one.annotations, /^JsonProperty$/)) add(one.name, one.type, one, true);
    } else if (parameter === undefined && (isGetter || find(annotations, /^Json(Property|Getter)$/))) {
      if (!isRequest || properties.has(nameAfter(name))) add(nameAfter(name), returnType, method, isPublic);
    } else if (parameter !== undefined && parameters.length === 1 && /^set[A-Z]/.test(name) && isRequest) {
      add(nameAfter(name), parameter.type, method, true);
    }
  }
  return properties;
}

/** Jackson 2 lowers all the capitals that an accessor's name begins with: `getURL` gives `url`. */
function nameAfter(accessor: string): string {
  const name = toProperty(accessor);
  return name === accessor ? name : name.replace(/^.[A-Z]+/, (head) => head.toLowerCase());
}

/** Undefined for a strategy that is not known. */
function rename(name: string, strategy: string): string | undefined {
  const kind = strategy.replace(/Strategy$|_/g, "").toLowerCase();
  const joined = (mark: string): string => name.replace(/(?<=[^A-Z_])[A-Z]/g, `${mark}$&`).toLowerCase();
  if (kind === "" || kind === "lowercamelcase") return name;
  if (kind === "uppercamelcase") return name.replace(/^./, (first) => first.toUpperCase());
  return kind === "snakecase" ? joined("_") : kind === "kebabcase" ? joined("-") : undefined;
}

function find(annotations: Annotation[], name: RegExp): Annotation | undefined {
  return annotations.find((annotation) => name.test(annotation.name));
}

function readTexts(annotation: Annotation | undefined, attribute: string, { program }: Reading): string[] {
  return annotation ? readAttribute(annotation, [attribute], program).flatMap(textsOf) : [];
}
