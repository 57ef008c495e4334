// Strong parameters. They give names and nesting, and no types: Rails permits any scalar.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import pluralize from "pluralize";
import { findNodes, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { type DeclaredRequest, UNKNOWN } from "../route.js";
import type { Controller, Controllers } from "./controllers.js";
import { listValues, readCall, readText } from "./ruby.js";

const UNTYPED = "strong parameters give its name and no type";

/** `methods` are the action, its filters and all that they call. */
export function readParameters(
  methods: Located[],
  controller: Controller,
  verbs: string[] | null,
  controllers: Controllers,
): DeclaredRequest | undefined {
  const root: FieldShape = { types: ["object"], properties: {}, hasAllProperties: true };
  for (const { file, node } of methods) {
    if (/request\.(raw_post|body|\w*parameters|params|POST)\b/.test(node.text)) root.hasAllProperties = false;
    for (const use of findNodes(node, /^identifier$/).filter(
      ({ text, role }) => text === "params" && role !== "method",
    ))
      readUse(root, { file, node: use }, controllers.files.listAncestors({ file, node: use }), node);
  }
  if (root.place === undefined) return undefined;
  if (verbs?.every((verb) => verb === "GET")) return { query: { ...root, hasAllProperties: false } };

  // Rails wraps the fields of a flat JSON body in the controller's name, unless that is switched off.
  const [wrapping] = controllers.listMacros(controller).filter(({ name }) => name === "wrap_parameters");
  const [given] = wrapping?.args ?? [];
  const isOff = given?.type === "false" || wrapping?.options.get("format")?.text === "[]";
  const wrapper = lookUp(
    root.properties ?? {},
    given?.type === "simple_symbol" ? readText(given) : pluralize.singular(controller.id.replace(/.*\//, "")),
  );
  if (wrapper === undefined || isOff) return { body: root };
  Object.assign(wrapper, { required: undefined, gap: "Rails may also make this object of a flat body" });
  return {
    body: {
      ...root,
      properties: { ...wrapper.properties, ...root.properties },
      hasAllProperties: root.hasAllProperties && wrapper.hasAllProperties,
    },
  };
}

/** Follows a chain such as `params.require(:loan).permit(:days)` outwards. */
function readUse(root: FieldShape, use: Located, ancestors: TreeNode[], method: TreeNode): void {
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
      return;
    }
    if (/^(present\?|blank\?|nil\?|is_a\?)$/.test(name)) return;
    if (!/^(\[\]|require|fetch|dig|key\?|has_key\?)$/.test(name)) break;
    for (const key of name === "dig" ? args : args.slice(0, 1)) holder = reach(holder, readText(key), place);
    if (name === "require" && isCertain && method.field("name")?.text.endsWith("params")) holder.required = true;
    if (name.endsWith("?")) return;
  }
  holder.hasAllProperties = false;
}

function permit(holder: FieldShape, filters: TreeNode[], file: string, isExpected = false): void {
  holder.types ??= ["object"];
  holder.hasAllProperties ??= true;
  for (const filter of listValues(filters).flatMap((one) => (one.type === "hash" ? one.parts : one))) {
    const value = filter.field("value");
    const field = reach(holder, readText(filter.field("key") ?? filter), placeOf({ file, node: filter }));
    const [first] = value?.parts ?? [];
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
