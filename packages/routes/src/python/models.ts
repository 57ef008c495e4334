// Pydantic's models, and the dataclasses, typed dictionaries and enums that it takes in their place.
import type { FieldShape } from "@gatewright/project";
import { listAncestry, listClasses } from "../interpreter/classes.js";
import type { Expr, Member } from "../interpreter/code.js";
import { evaluate, lookUp } from "../interpreter/evaluate.js";
import type { Machine } from "../interpreter/machine.js";
import { Scope } from "../interpreter/scope.js";
import { describeValue, MAX_NESTING, ofType } from "../interpreter/shapes.js";
import { ANYTHING, type Class, itemsOf, lastName, optionsOf, textsOf, type Value } from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import { applyMarks, describeAnnotation, describeValues, isField, unwrapAnnotated } from "./annotations.js";

export interface Reading {
  direction: "request" | "response";
  /** Where a name in quotes is looked up. */
  scope: Scope;
  /** The response goes by the fields' own names, as with `response_model_by_alias=False`. */
  ignoresAliases?: boolean;
  /** Fields may be left out of the response, as with `response_model_exclude_none`. */
  omitsFields?: boolean;
  /** The handler may refuse a request by rules of its own. */
  checksByHand?: boolean;
}

const MODEL_BASES = /^(pydantic\.(\w+\.)?(BaseModel|GenericModel)|sqlmodel\.SQLModel|typing(_extensions)?\.TypedDict)$/;
const toCamel = (name: string): string => name.replace(/(?<=[a-z\d])_([a-z\d])/g, (_, next) => next.toUpperCase());
const GENERATORS: [RegExp, (name: string) => string][] = [
  [/^(pydantic\.alias_generators\.to_camel|humps\.(main\.)?camelize)$/, toCamel],
  [/^pydantic\.alias_generators\.to_pascal$/, (name) => toCamel(name).replace(/^./, (first) => first.toUpperCase())],
];

export function describeType(machine: Machine, type: Value, reading: Reading, depth = 0): FieldShape {
  const shape = describeAnnotation(
    type,
    (one, level) => {
      if (one.kind === "class") return describeClass(machine, one, reading, level);
      if (one.kind === "foreign") return describePage(machine, one.name, one.call?.args[0], reading, level);
      const isName = one.kind === "constant" && /^\w+$/.test(`${one.value}`);
      const named = isName ? lookUp(machine, `${one.value}`, reading.scope) : ANYTHING;
      return named.kind === "class" ? describeClass(machine, named, reading, level) : {};
    },
    depth,
  );
  return reading.checksByHand ? { ...shape, hasAllRules: false } : shape;
}

/** What a handler returns, where no model is declared for it. */
export function describeReturned(machine: Machine, value: Value): FieldShape | undefined {
  const shape = describeValue(value, (one, depth) => {
    const type = one.kind === "foreign" || one.kind === "instance" ? one.type : null;
    if (!type) return undefined;
    const scope = type.kind === "class" ? type.scope : undefined;
    if (scope !== undefined) return describeType(machine, type, { direction: "response", scope }, depth);
    const { types, format } = describeAnnotation(type, () => ({}), depth);
    return { ...(types && { types }), ...(format && { format }) };
  });
  return shape.types?.every((type) => type === "object" || type === "array") ? shape : undefined;
}

/** A field or a parameter. `given` is what stands after its `=`. */
export function describeDeclared(
  machine: Machine,
  annotation: Value,
  given: Value | undefined,
  reading: Reading,
  depth: number,
): FieldShape {
  const fields = [...unwrapAnnotated(annotation).slice(1), ...optionsOf(given)].filter(isField);
  const isMark = given !== undefined && isField(given);
  const shape = applyMarks(describeType(machine, annotation, reading, depth), isMark ? [given] : []);
  if (reading.direction === "response") return reading.omitsFields ? shape : { ...shape, required: true };

  const stated = fields.map(({ call }) => call.keywords.get("default") ?? call.args[0]);
  const fallback = [isMark ? undefined : given, ...stated].find(
    (one) => one !== undefined && !(one.kind === "foreign" && one.name === "builtins.Ellipsis"),
  );
  if (fallback?.kind === "constant" && !`${fallback.value}`.includes(UNKNOWN))
    return { ...shape, required: false, default: fallback.value };
  // What another library's function gives may be a field without a default.
  if (fallback?.kind === "foreign" && fallback.call !== undefined) return { ...shape, hasAllRules: false };
  if (fallback !== undefined || fields.some(({ call }) => call.keywords.has("default_factory")))
    return { ...shape, required: false, hasAllRules: false };
  // Before Pydantic 2, a field that may be null need not be given.
  return shape.nullable === true || fields.some(({ call }) => call.open) ? shape : { ...shape, required: true };
}

/** The keyword arguments of each `Field(…)` that bears on a field. */
export function readOptions(annotation: Value, given: Value | undefined): Map<string, Value> {
  const marks = [...optionsOf(annotation).flatMap((one) => unwrapAnnotated(one).slice(1)), ...optionsOf(given)];
  return new Map(marks.filter(isField).flatMap(({ call }) => [...call.keywords]));
}

function describeClass(machine: Machine, type: Class, outer: Reading, depth: number): FieldShape {
  const classes = listClasses(machine, type);
  const bases = listAncestry(machine, type).flatMap((one) =>
    one.kind === "class" ? [] : one.kind === "foreign" ? one.name : "?",
  );
  if (bases.some((name) => name.startsWith("enum."))) {
    const members = type.def.members.filter(({ name, value }) => value && !isMethod(value) && !name.startsWith("_"));
    return describeValues(members.map(({ name }) => type.scope.get(name) ?? ANYTHING));
  }
  const isRequest = outer.direction === "request";
  const decorators = classes.flatMap(({ def }) => def.members.flatMap(({ value }) => nameDecorators(value)));
  const isModel =
    bases.length === 0
      ? type.def.members.some(({ positional }) => positional)
      : bases.some((name) => MODEL_BASES.test(name));
  if (!isModel || (!isRequest && decorators.some(({ name }) => name === "model_serializer"))) return {};
  const place = { file: type.scope.file, line: type.def.line };
  const config = readConfig(machine, classes);
  const generator = config.get("alias_generator");
  const rename =
    generator === undefined
      ? String
      : GENERATORS.find(([name]) => generator.kind === "foreign" && name.test(generator.name))?.[1];
  if (depth >= MAX_NESTING || rename === undefined || config.has("fields"))
    return { ...ofType("object"), nullable: false, place };

  const hooks = decorators.filter(({ name }) => (isRequest ? /validator$/ : /serializer$/).test(name));
  const reshapes = hooks.some(
    ({ name, texts }) => /^(model|root)_/.test(name) && texts.some((text) => /^(before|wrap|pre)$/.test(text)),
  );
  const properties = new Map<string, FieldShape>();
  let hasAllProperties =
    !reshapes &&
    bases.every((name) => MODEL_BASES.test(name)) &&
    textsOf(config.get("extra")).every((text) => /^(|ignore|forbid)$/.test(text));
  for (const [member, owner] of listFields(classes, isRequest)) {
    const { scope } = owner;
    const around = bindTypeArguments(owner);
    const declared = member.type ?? findFunction(member.value)?.def.returns;
    const isNested =
      declared?.kind === "name" &&
      scope.owner?.def.members.some(({ name, value }) => name === declared.name && value?.kind === "class");
    const annotation = declared ? evaluate(machine, declared, isNested ? scope : around) : ANYTHING;
    const given = member.positional && member.value ? scope.get(member.name) : undefined;
    if ([annotation, given].some((one) => one?.kind === "foreign" && /\.(ClassVar|Relationship)\b/.test(one.name)))
      continue;
    const options = readOptions(annotation, given);
    if (!isRequest && textsOf(options.get("exclude")).includes("true")) continue;

    const applying = hooks.filter(
      ({ name, texts }) => /^(model|root)_/.test(name) || texts.includes(member.name) || texts.includes("*"),
    );
    const isPartial = config.has("total") || (annotation.kind === "foreign" && annotation.name.includes("NotRequired"));
    const reading = { ...outer, scope: around, checksByHand: outer.checksByHand || applying.length > 0 };
    const { required, ...declaredShape } = describeDeclared(machine, annotation, given, reading, depth + 1);
    const shape = {
      ...(isRequest || applying.length === 0 ? declaredShape : {}),
      place: { ...place, file: scope.file, line: member.line ?? place.line },
    };
    const alias = options.get(isRequest ? "validation_alias" : "serialization_alias") ?? options.get("alias");
    const choices =
      alias?.kind === "foreign" && lastName(alias) === "AliasChoices()" ? (alias.call?.args ?? []) : itemsOf(alias);
    const aliases = outer.ignoresAliases
      ? [member.name]
      : choices.length > 0
        ? choices.flatMap(textsOf)
        : [rename(member.name)];
    const byName =
      isRequest &&
      ["populate_by_name", "validate_by_name", "allow_population_by_field_name"].some((key) => config.has(key));
    hasAllProperties &&= !aliases.some((name) => name.includes(UNKNOWN));
    const names = new Set([...aliases, ...(byName ? [member.name] : [])]);
    for (const name of names) {
      // Where a field has several names, none of them is needed.
      const isSure = required !== undefined && (names.size === 1 || !required) && !isPartial && !reshapes;
      if (!name.includes(UNKNOWN)) properties.set(name, isSure ? { ...shape, required } : shape);
    }
  }
  return { types: ["object"], nullable: false, properties: Object.fromEntries(properties), hasAllProperties, place };
}

/** The scope around a class, with what its type parameters stand for. */
function bindTypeArguments({ def, scope, typeArguments = [] }: Class): Scope {
  const bound = new Scope(scope.file, scope.parent);
  for (const [index, name] of def.typeParameters?.entries() ?? [])
    bound.defer(name, () => typeArguments[index] ?? ANYTHING, true);
  return bound;
}

/** A subclass's field takes the place of the one that it inherits. */
function listFields(classes: Class[], isRequest: boolean): [Member, Class][] {
  const isComputed = ({ value }: Member): boolean =>
    !isRequest && nameDecorators(value).some(({ name }) => name === "computed_field");
  const all = classes
    .toReversed()
    .flatMap((owner) =>
      owner.def.members
        .filter((member) => (member.positional || isComputed(member)) && !/^(_|model_config$)/.test(member.name))
        .map((member): [string, [Member, Class]] => [member.name, [member, owner]]),
    );
  return [...new Map(all).values()];
}

/** From `model_config`, an inner `class Config` or the class's keywords. What is set to False is left out. */
function readConfig(machine: Machine, classes: Class[]): Map<string, Value> {
  const entries = classes.toReversed().flatMap(({ def, scope }): [string, Value][] => {
    const stated = scope.get("model_config") ?? scope.get("Config");
    const keywords = (def.keywords ?? []).map(({ name = "", value }): [string, Value] => [
      name,
      evaluate(machine, value, scope),
    ]);
    if (stated === undefined) return keywords;
    if (stated.kind === "instance") return [...keywords, ...stated.fields];
    if (stated.kind === "class")
      return stated.def.members.map(({ name }) => [name, stated.scope.get(name) ?? ANYTHING]);
    return stated.kind === "foreign" && stated.call?.open === false
      ? [...keywords, ...stated.call.keywords]
      : [["alias_generator", ANYTHING]];
  });
  return new Map(
    [...new Map(entries)].filter(([key, value]) => (textsOf(value).join() === "false") === (key === "total")),
  );
}

/** fastapi-pagination's `Page[T]`. */
function describePage(
  machine: Machine,
  name: string,
  item: Value | undefined,
  reading: Reading,
  depth: number,
): FieldShape {
  if (!/^fastapi_pagination\.(default\.)?Page\[\]$/.test(name) || item === undefined) return {};
  const items = describeType(machine, item, reading, depth + 2);
  const counts = ["total", "page", "size", "pages"].map((count) => [count, { ...ofType("integer"), required: true }]);
  const properties = { items: { types: ["array"], items, required: true }, ...Object.fromEntries(counts) };
  return { types: ["object"], properties, hasAllProperties: true };
}

/** Each with the texts among its arguments, and the names of its keywords that are true. */
function nameDecorators(value: Expr | undefined): { name: string; texts: string[] }[] {
  if (value?.kind !== "call" || !value.decorates) return [];
  const { callee } = value;
  const head = callee.kind === "call" ? callee.callee : callee;
  const texts = (callee.kind === "call" ? callee.args : []).map(({ name, value: given }) =>
    given.kind !== "literal" ? "*" : given.value === true ? (name ?? "") : `${given.value}`,
  );
  return [{ name: "name" in head ? head.name : "", texts }, ...nameDecorators(value.args[0]?.value)];
}

function findFunction(value: Expr | undefined): Extract<Expr, { kind: "function" }> | undefined {
  if (value?.kind === "call" && value.decorates) return findFunction(value.args[0]?.value);
  return value?.kind === "function" ? value : undefined;
}

function isMethod(value: Expr): boolean {
  return findFunction(value) !== undefined;
}
