// What encoding/json makes of Go's types, and what the tags of go-playground/validator ask of them.
import type { FieldShape } from "@gatewright/project";
import type { Member } from "../interpreter/code.js";
import { evaluate } from "../interpreter/evaluate.js";
import type { Machine } from "../interpreter/machine.js";
import { boundSize, describeValue, MAX_NESTING, ofType } from "../interpreter/shapes.js";
import { COLLECTION_TYPE } from "../interpreter/types.js";
import { type Class, type Instance, optionsOf, type Value } from "../interpreter/values.js";

export interface Reading {
  /** The tag that names a field, such as `json` or `form`. */
  nameTag: string;
  /** For a request: the tags whose rules are enforced. Null for a response. */
  ruleTags: string[] | null;
}

const LIBRARY_TYPES: [RegExp, FieldShape][] = [
  [/^builtin\.string$/, ofType("string")],
  [/^builtin\.bool$/, ofType("boolean")],
  [/^(builtin\.(u?int\d*|byte|rune)|time\.Duration)$/, ofType("integer")],
  [/^builtin\.float\d+$/, ofType("number")],
  [/^time\.Time$/, ofType("string", "date-time")],
  [/\/uuid\.UUID$/, ofType("string", "uuid")],
  [/\/(gin\.H|echo\.Map|fiber\.Map)$/, ofType("object")],
];
const FORMATS: Record<string, string> = { email: "email", uuid: "uuid", uuid4: "uuid", url: "uri", uri: "uri" };
const PART_TAGS = /\b(query|params?|uri|header):"/;
const RESPONSE: Reading = { nameTag: "json", ruleTags: null };

export function describeResponse(machine: Machine, body: Value, depth = 0): FieldShape {
  return describeValue(
    body,
    (one, level) => {
      if (one.kind === "foreign") return one.type && describeType(machine, one.type, RESPONSE, level);
      return one.kind === "instance" && one.type ? describeClass(machine, one.type, RESPONSE, level, one) : undefined;
    },
    depth,
  );
}

/** What a request must be like to be read into this variable. */
export function describeTarget(machine: Machine, target: Value, reading: Reading): FieldShape {
  const type = target.kind === "instance" || target.kind === "foreign" ? target.type : null;
  return type ? describeType(machine, type, reading, 0) : {};
}

function describeType(machine: Machine, type: Value, reading: Reading, depth: number): FieldShape {
  if (type.kind === "class") return describeClass(machine, type, reading, depth);
  if (type.kind !== "foreign") return {};
  if (!COLLECTION_TYPE.test(type.name)) return LIBRARY_TYPES.find(([name]) => name.test(type.name))?.[1] ?? {};
  if (type.name.includes("<map>")) return ofType("object");
  const [item] = optionsOf(type.call?.args[0]);
  // Bytes are written in base64.
  if (item?.kind === "foreign" && /^builtin\.(byte|uint8)$/.test(item.name)) return ofType("string");
  const items = item && depth < MAX_NESTING ? describeType(machine, item, reading, depth + 1) : undefined;
  return { types: ["array"], ...(items && { items }) };
}

function describeClass(machine: Machine, type: Class, reading: Reading, depth: number, value?: Instance): FieldShape {
  const { def, scope } = type;
  const coder = reading.ruleTags === null ? "Marshal" : "Unmarshal";
  if (def.abstract || depth > 2 * MAX_NESTING || listEmbedded(machine, type).some((one) => has(one, `${coder}JSON`)))
    return {};
  if (has(type, `${coder}Text`)) return ofType("string");
  if (def.underlying !== undefined)
    return describeType(machine, evaluate(machine, def.underlying, scope), reading, depth + 1);
  const place = { file: scope.file, line: def.line };
  if (depth >= MAX_NESTING) return { types: ["object"], place };

  const properties = new Map<string, FieldShape>();
  let hasAllProperties = true;
  // The nearest of two fields with one name hides the other.
  for (const owner of listEmbedded(machine, type, reading.nameTag)) {
    hasAllProperties &&= owner.kind === "class" && !owner.def.abstract;
    if (owner.kind !== "class") continue;
    for (const member of owner.def.members) {
      const name = nameField(member, reading);
      if (name === null || properties.has(name)) continue;
      const held = owner === type ? value?.fields.get(member.name) : undefined;
      properties.set(name, describeField(machine, owner, member, reading, depth, held));
    }
  }
  // The decoder takes `name` for `Name`.
  const ignoresCase = reading.ruleTags !== null && reading.nameTag === "json" ? true : undefined;
  return { types: ["object"], properties: Object.fromEntries(properties), hasAllProperties, ignoresCase, place };
}

function has(type: Value, method: string): boolean {
  return type.kind === "class" && type.scope.has(method);
}

/** The struct, and those whose fields it takes over, nearest first. A name in the tag makes one an ordinary field. */
function listEmbedded(machine: Machine, type: Class, nameTag = ""): Value[] {
  const all = new Set<Value>([type]);
  for (const one of all) {
    if (one.kind !== "class") continue;
    for (const member of one.def.members) {
      if (member.embedded && member.type && !readTag(member, nameTag)[0])
        all.add(evaluate(machine, member.type, one.scope));
    }
  }
  return [...all];
}

function nameField(member: Member, { nameTag, ruleTags }: Reading): string | null {
  const own = readTag(member, nameTag);
  // One struct may be filled from several parts of a request, and a body may be a form.
  const isOfOtherPart = ruleTags !== null && own.length === 0;
  if (isOfOtherPart && (/^(query|param)$/.test(nameTag) || PART_TAGS.test(member.tag ?? ""))) return null;
  const [tagged = "", ...options] = isOfOtherPart && nameTag === "json" ? readTag(member, "form") : own;
  if (!member.positional || (tagged === "-" && options.length === 0)) return null;
  if (member.embedded) return tagged || null;
  if (!/^\p{Lu}/u.test(member.name)) return null;
  // Any spelling is read, and this is the one that requests usually have.
  return (
    tagged ||
    (isOfOtherPart && nameTag === "json" ? member.name.replace(/^\p{Lu}+/u, (head) => head.toLowerCase()) : member.name)
  );
}

function describeField(
  machine: Machine,
  { scope, def }: Class,
  member: Member,
  reading: Reading,
  depth: number,
  held: Value | undefined,
): FieldShape {
  const options = readTag(member, reading.nameTag).slice(1);
  const place = { file: scope.file, line: member.line ?? def.line };
  let shape = member.type ? describeType(machine, evaluate(machine, member.type, scope), reading, depth + 1) : {};
  // An envelope's `any` is whatever the handler has put there.
  if (shape.types === undefined && held !== undefined) shape = describeResponse(machine, held, depth + 1);
  if (options.includes("string") && shape.types !== undefined) shape = ofType("string");
  if (reading.ruleTags !== null) {
    const { required, ...rules } = readRules(member, reading.ruleTags, shape);
    const mayComeFromElsewhere = reading.nameTag === "json" && /\b(params?|uri):"/.test(member.tag ?? "");
    return { ...shape, ...rules, required: mayComeFromElsewhere ? undefined : required, place };
  }
  const isOmitted = options.includes("omitempty") || options.includes("omitzero");
  const isScalar = shape.types !== undefined && !shape.types.includes("array") && !shape.types.includes("object");
  return {
    ...shape,
    ...(!isOmitted && { required: true }),
    ...(isScalar && !member.isPointer && { nullable: false }),
    place,
  };
}

/** A handler may check more by hand, so a rule that is not in a tag is not known to be absent. */
function readRules(member: Member, tags: string[], shape: FieldShape): FieldShape {
  const rules: FieldShape = {};
  const isNumber = shape.types?.some((type) => type === "integer" || type === "number");
  for (const rule of tags.flatMap((tag) => readTag(member, tag))) {
    // The rules after `dive` are for the items.
    if (rule === "dive") break;
    const [name = "", argument = ""] = rule.split("=");
    const bound = argument === "" ? Number.NaN : Number(argument);
    // After `omitempty`, no rule is applied to a field that is left out.
    if (rule === "required") Object.assign(rules, { required: rules.required ?? true, nullable: false });
    else if (rule === "omitempty") rules.required = false;
    else if (Object.hasOwn(FORMATS, rule)) rules.format = FORMATS[rule];
    else if (name === "oneof" && !rule.includes("|"))
      rules.enum = (argument.match(/'[^']*'|\S+/g) ?? []).map((one) =>
        isNumber ? Number(one) : one.replaceAll("'", ""),
      );
    else if (Number.isNaN(bound)) continue;
    if (/^(min|gte|len)$/.test(name))
      Object.assign(rules, isNumber ? { minimum: bound } : boundSize(shape, "min", bound));
    if (/^(max|lte|len)$/.test(name))
      Object.assign(rules, isNumber ? { maximum: bound } : boundSize(shape, "max", bound));
    if (name === "gt")
      Object.assign(rules, isNumber ? { exclusiveMinimum: bound } : boundSize(shape, "min", bound + 1));
    if (name === "lt")
      Object.assign(rules, isNumber ? { exclusiveMaximum: bound } : boundSize(shape, "max", bound - 1));
  }
  return rules;
}

export function readTag({ tag = "" }: Member, key: string): string[] {
  for (const [, name, value = ""] of tag.matchAll(/(\w+):"([^"]*)"/g)) if (name === key) return value.split(",");
  return [];
}
