// Strong parameters. They give names and nesting. The types are those of the model that they are assigned to.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import pluralize from "pluralize";
import { findNodes, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { type DeclaredRequest, UNKNOWN } from "../route.js";
import type { Controller } from "./controllers.js";
import { assigns } from "./models.js";
import { listStatements, listValues, readCall, readText } from "./ruby.js";
import type { Frame, Values } from "./values.js";

const ASSIGNS = /^(new|build|create!?|update!?|assign_attributes)$/;
const UNTYPED = "strong parameters give its name and no type";

/** `methods` are the action, its filters and all that they call. */
export function readParameters(
  methods: Frame[],
  controller: Controller,
  verbs: string[] | null,
  values: Values,
): DeclaredRequest | undefined {
  const { controllers } = values;
  const root: FieldShape = { types: ["object"], properties: {}, hasAllProperties: true };
  for (const { file, node } of methods) {
    if (/request\.(raw_post|body|\w*parameters|params|POST)\b/.test(node.text)) root.hasAllProperties = false;
    for (const use of findNodes(node, /^identifier$/).filter(
      ({ text, role }) => text === "params" && role !== "method",
    )) {
      const permitted = readUse(root, { file, node: use }, controllers.files.listAncestors({ file, node: use }), node);
      if (permitted !== undefined) addColumnTypes(permitted, node, methods, values);
    }
  }
  if (root.place === undefined) return undefined;
  if (verbs?.every((verb) => verb === "GET")) return { query: { ...root, hasAllProperties: false } };

  // Rails wraps the fields of a flat JSON body in the controller's name, unless that is switched off.
  const [wrapping] = controllers.listMacros(controller).filter(({ name }) => name === "wrap_parameters");
  const [given] = wrapping?.args ?? [];
  const isOff =
    given?.type === "false" ||
    wrapping?.options.get("format")?.text === "[]" ||
    (!wrapping && !wrapsByDefault(controller, values));
  const model = pluralize.singular(controller.id.replace(/.*\//, ""));
  const wrapper = lookUp(root.properties ?? {}, given?.type === "simple_symbol" ? readText(given) : model);
  if (wrapper === undefined || isOff) return { body: root };
  Object.assign(wrapper, { required: undefined, gap: "Rails may also make this object of a flat body" });
  // If the controller has a model, only its attributes are wrapped.
  const file = wrapping?.options.has("include") ? undefined : controllers.constants.findFile(model, controller.home);
  const table = file === undefined ? undefined : controllers.models.findTable(file);
  const inner = Object.entries(wrapper.properties ?? {});
  const flat = inner
    .filter(([name]) => table?.has(name) ?? true)
    .map(([name, field]) => [name, { ...field, required: undefined }]);
  return {
    body: {
      ...root,
      properties: { ...Object.fromEntries(flat), ...root.properties },
      hasAllProperties: root.hasAllProperties && wrapper.hasAllProperties && flat.length === inner.length,
    },
  };
}

/** Before the defaults of Rails 7, it takes an initializer. */
function wrapsByDefault({ home }: Controller, { controllers: { files } }: Values): boolean {
  const config = files.listStarting(`${home}config/`).filter((file) => file.endsWith(".rb"));
  const has = (pattern: RegExp): boolean => config.some((file) => pattern.test(files.read(file)));
  if (has(/^[^#\n]*wrap_parameters(_by_default\s*=\s*false|\W+format: \[\]|\W+false)/m)) return false;
  return has(/^[^#\n]*wrap_parameters/m) || !has(/^[^#\n]*load_defaults\W+[56]\./m);
}

/** Follows a chain such as `params.require(:loan).permit(:days)` outwards. Gives what it permits. */
function readUse(root: FieldShape, use: Located, ancestors: TreeNode[], method: TreeNode): FieldShape | undefined {
  const place = placeOf(use);
  const isCertain = ancestors
    .slice(0, ancestors.indexOf(method))
    .every(({ type }) => /^(call|body_statement|assignment)$/.test(type));
  let holder = root;
  let inner = use.node;
  for (const node of ancestors) {
    const call = readCall(node);
    if ((call?.receiver ?? node.field("object")) !== inner) break;
    const name = call?.name ?? "[]";
    const args = call?.args ?? node.parts.slice(1);
    inner = node;
    if (/^(permit|expect!?)$/.test(name)) {
      root.place ??= place;
      permit(holder, node.field("arguments")?.parts ?? [], use.file, name !== "permit");
      if (node !== listStatements(method).at(-1)) return undefined;
      return name === "permit" ? holder : lookUp(holder.properties ?? {}, [...(call?.options.keys() ?? [])][0]);
    }
    if (/^(present\?|blank\?|nil\?|is_a\?)$/.test(name)) return undefined;
    if (!/^(\[\]|require|fetch|dig|key\?|has_key\?)$/.test(name)) break;
    for (const key of name === "dig" ? args : args.slice(0, 1)) holder = reach(holder, readText(key), place);
    if (name === "require" && isCertain && method.field("name")?.text.endsWith("params")) holder.required = true;
    if (name.endsWith("?")) return undefined;
  }
  holder.hasAllProperties = false;
  return undefined;
}

/** Where a method's permitted parameters go straight into one record, as in `Loan.new(loan_params)`. */
function addColumnTypes(permitted: FieldShape, method: TreeNode, frames: Frame[], values: Values): void {
  const takers = frames.flatMap((frame) =>
    findNodes(frame.node, /^call$/).flatMap((node) => {
      const call = readCall(node);
      const given = call?.args[0]?.text.replace(/\.(except|merge)\(.*/s, "");
      if (call === undefined || given !== method.field("name")?.text || !ASSIGNS.test(call.name)) return [];
      return { call, frame, owner: values.read(call.receiver, frame) };
    }),
  );
  const [{ call, frame, owner } = { owner: undefined }, ...others] = takers;
  if (call === undefined || owner === undefined || !("file" in owner) || others.length > 0) return;
  // Only a record that is made and checked on every request demands its fields.
  const isAlwaysNew =
    /^(new|build|create!?)$/.test(call.name) &&
    !/validate: false/.test(frame.node.text) &&
    listStatements(frames[0]?.node).some((one) => (one.field("right") ?? one.field("condition") ?? one) === call.node);
  for (const [name, field] of Object.entries(permitted.properties ?? {})) {
    const input = field.gap === UNTYPED ? values.controllers.models.describeInput(owner.file, name) : undefined;
    if (input === undefined) continue;
    const isFilled = name.endsWith("_id") || frames.some(({ node }) => assigns(node.text, name));
    Object.assign(field, { types: input.types, gap: undefined });
    if (input.required && isAlwaysNew && !isFilled) field.required = true;
  }
}

function permit(holder: FieldShape, filters: TreeNode[], file: string, isExpected = false): void {
  holder.types ??= ["object"];
  holder.hasAllProperties ??= true;
  for (const filter of listValues(filters).flatMap((one) => (one.type === "hash" ? one.parts : one))) {
    const value = filter.field("value");
    const field = reach(holder, readText(filter.field("key") ?? filter), placeOf({ file, node: filter }));
    const [first] = value?.parts ?? [];
    // `expect` demands the keys of its own list, and only permits those inside them.
    if (isExpected) field.required = true;
    if (value === undefined) field.gap = UNTYPED;
    else if (first === undefined && /^(array|hash)$/.test(value.type))
      field.types = [value.type === "array" ? "array" : "object"];
    else {
      // `permit` lets a list of such objects through as well. `expect` writes a list with two brackets.
      field.types = first?.type === "array" ? ["array"] : isExpected ? ["object"] : ["object", "array"];
      permit(field, first?.type === "array" ? [first] : [value], file);
    }
  }
}

function reach(holder: FieldShape, name: string, place: FieldShape["place"]): FieldShape {
  const field = lookUp(holder.properties ?? {}, name) ?? { place };
  if (name.includes(UNKNOWN)) holder.hasAllProperties = false;
  else holder.properties = { ...holder.properties, [name]: field };
  return field;
}
