// Laravel's validation rules as a shape.
import type { FieldShape, JsonType } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { getShortName, listValues, readArray, readChain } from "./php.js";
import { listMembers, type PhpProject } from "./php-project.js";

interface Rule {
  name: string;
  args: string[];
}

interface Caveats {
  /** Code changes the input first, so it may fill in or convert a field. */
  isChanged: boolean;
  mayDemandMore: boolean;
}

const text = (format?: string): FieldShape => ({ types: ["string"], format });
const TYPES: Record<string, FieldShape> = {
  email: text("email"),
  uuid: text("uuid"),
  url: text("uri"),
  string: text(),
  date: text(),
  ulid: text(),
  password: text(),
  json: text(),
  alpha: text(),
  hex_color: text(),
  ip: text(),
  timezone: text(),
  integer: { types: ["integer"] },
  int: { types: ["integer"] },
  numeric: { types: ["number", "integer"] },
  boolean: { types: ["boolean"] },
  bool: { types: ["boolean"] },
  list: { types: ["array"] },
  array: { types: ["array", "object"] },
};
const BOUNDS: Partial<Record<JsonType, ["minimum" | "minLength" | "minItems", "maximum" | "maxLength" | "maxItems"]>> =
  {
    string: ["minLength", "maxLength"],
    integer: ["minimum", "maximum"],
    number: ["minimum", "maximum"],
    array: ["minItems", "maxItems"],
  };

export function describeRules({ file, node }: Located, project: PhpProject, caveats: Caveats): FieldShape {
  const elements = listRules(node);
  const root: FieldShape = { types: ["object"], properties: {}, place: placeOf({ file, node }) };
  let isWhole = elements !== undefined;
  for (const { key, value } of elements ?? []) {
    const name = project.readText(file, key);
    isWhole &&= !name.includes(UNKNOWN);
    if (name.includes(UNKNOWN)) continue;
    const rules = readRules({ file, node: value }, project);
    const own = caveats.isChanged ? {} : describeField(rules, caveats);
    Object.assign(reach(root, name), own, { place: placeOf({ file, node: value }) });
    if (rules.some((rule) => rule.name === "confirmed")) reach(root, `${name}_confirmation`);
  }
  return { ...root, hasAllProperties: isWhole };
}

/** In `array_merge()`, what is not an array literal is one element without a key. */
function listRules(node: TreeNode): ReturnType<typeof readArray> {
  const { start, calls } = readChain(node);
  const [call] = calls;
  if (start !== undefined || calls.length !== 1 || call?.name !== "array_merge") return readArray(node);
  return call.args.flatMap((value) => readArray(value) ?? [{ value }]);
}

/** The shape for a name such as `lines.*.count`, made if it is not there yet. */
function reach(root: FieldShape, name: string): FieldShape {
  return name.split(".").reduce((outer, step) => {
    if (step === "*") {
      outer.items ??= {};
      return outer.items;
    }
    const inner = lookUp(outer.properties ?? {}, step) ?? {};
    outer.properties = { ...outer.properties, [step]: inner };
    return inner;
  }, root);
}

function readRules({ file, node }: Located, project: PhpProject): Rule[] {
  const parse = (rule: string): Rule => {
    const [name = "", ...rest] = rule.split(":");
    return { name: name.trim(), args: rest.join(":").split(",") };
  };
  const items = readArray(node)?.map(({ value }) => value);
  if (items === undefined) return project.readText(file, node).split("|").map(parse);
  return items.map((item) => {
    const { start, calls } = readChain(item);
    const [call] = calls;
    const form = `${getShortName(start)}.${call?.name}`;
    if (call === undefined) return parse(project.readText(file, item));
    if (form.startsWith("Password.")) return { name: "password", args: [] };
    if (form === "Rule.in")
      return { name: "in", args: listValues(call.args).map((one) => project.readText(file, one)) };
    if (!/^(Rule\.enum|Enum\.new)$/.test(form) || calls.length > 1)
      return { name: /^Rule\.(unique|exists|notIn|enum)$/.test(form) ? "other" : UNKNOWN, args: [] };
    const type = project.findClass(project.readText(file, call.args[0]), file);
    const cases = type && listMembers(type, "enum_case").map((one) => project.readText(type.file, one.field("value")));
    return { name: "in", args: cases ?? [UNKNOWN] };
  });
}

function describeField(rules: Rule[], { mayDemandMore }: Caveats): FieldShape {
  const find = (pattern: RegExp): Rule | undefined => rules.find(({ name }) => pattern.test(name));
  const shape = { ...Object.entries(TYPES).find(([type]) => rules.some(({ name }) => name === type))?.[1] };
  const [type] = shape.types ?? [];
  const isOpen = rules.some(({ name }) => name.includes(UNKNOWN));
  const isDemanded = find(/^(required|present|accepted)$/) !== undefined;
  if (find(/^(exclude|prohibited|missing)/) || (isOpen && isDemanded && find(/^sometimes$/)))
    shape.required = undefined;
  else if (isDemanded) shape.required = find(/^sometimes$/) === undefined;
  else if (!isOpen && !mayDemandMore && !find(/^(required|present|accepted|declined)/)) shape.required = false;
  if (find(/^required$/)) shape.nullable = false;
  else if (find(/^nullable$/)) shape.nullable = true;
  else if (type !== undefined && !isOpen) shape.nullable = false;

  const [low, high] = (type && BOUNDS[type]) ?? [];
  for (const { name, args } of rules) {
    const [first = Number.NaN, second = first] = args.map((one) => (one === "" ? Number.NaN : Number(one)));
    if (low && /^(min|between|size)$/.test(name) && !Number.isNaN(first)) shape[low] = first;
    if (high && /^(max|between|size)$/.test(name) && !Number.isNaN(second)) shape[high] = second;
    if (name !== "in" || args.some((one) => one.includes(UNKNOWN))) continue;
    const values = args.map((one) => one.replace(/^"(.*)"$/, "$1"));
    shape.enum = type === "integer" ? values.map(Number) : values;
    if (type === undefined && values.every((one) => Number.isNaN(Number(one)))) shape.types = ["string"];
  }
  return shape;
}
