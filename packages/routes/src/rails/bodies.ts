// The bodies that hash literals and Jbuilder templates give.
import type { FieldShape, JsonType } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import type { Controller, Controllers } from "./controllers.js";
import { type Call, listStatements, listValues, readCall, readText } from "./ruby.js";

const LITERALS: Record<string, JsonType> = {
  string: "string",
  simple_symbol: "string",
  integer: "integer",
  float: "number",
  true: "boolean",
  false: "boolean",
  array: "array",
};
const CONVERSIONS: [RegExp, JsonType][] = [
  [/^(to_s|iso8601|strftime|join|underscore|upcase|downcase|humanize)$/, "string"],
  [/^(to_i|size|length)$/, "integer"],
  [/^to_f$/, "number"],
  [/^(map|to_a|pluck|full_messages|filter_map|flat_map)$/, "array"],
  [/\?$/, "boolean"],
];
const MAX_DEPTH = 6;

/** `findMethod` gives the controller's own method of a name. */
export function describeValue(
  { file, node }: Located,
  findMethod: (name: string) => Located | undefined = () => undefined,
  depth = 0,
): FieldShape {
  const place = placeOf({ file, node });
  const call = readCall(node);
  const method = call && call.receiver === undefined && depth < MAX_DEPTH ? findMethod(call.name) : undefined;
  const last = listStatements(method?.node).at(-1);
  if (method && last && findNodes(method.node, /^return$/).length === 0)
    return describeValue({ file: method.file, node: last }, findMethod, depth + 1);
  if (node.type !== "hash") {
    const type = call?.receiver
      ? CONVERSIONS.find(([pattern]) => pattern.test(call.name))?.[1]
      : lookUp(LITERALS, node.type);
    const item = call?.name === "map" ? listStatements(call.block).at(-1) : undefined;
    const nullable = (type && node.field("operator")?.text === "&.") || undefined;
    return {
      types: type && [type],
      nullable,
      items: item && describeValue({ file, node: item }, findMethod, depth + 1),
      place,
    };
  }
  const pairs = node.parts.filter((pair) => !readText(pair.field("key")).includes(UNKNOWN));
  const fields = pairs.map((pair) => [
    readText(pair.field("key")),
    describeValue({ file, node: pair.field("value") ?? pair }, findMethod, depth + 1),
  ]);
  return {
    types: ["object"],
    properties: Object.fromEntries(fields),
    hasAllProperties: pairs.length === node.parts.length,
    place,
  };
}

export function describeTemplate(
  name: string,
  controller: Controller,
  controllers: Controllers,
): FieldShape | undefined {
  const { files } = controllers;
  const findFile = (template: string): string | undefined =>
    controllers.listTemplates(controller, template).find((file) => file.endsWith(".jbuilder"));
  const file = findFile(name);
  const isReformatted = files.names.some(
    (one) => one.includes("config/") && files.read(one).includes("Jbuilder.key_format"),
  );
  if (
    file === undefined ||
    isReformatted ||
    files.listStarting(`${controller.home}app/views/layouts/`).some((one) => one.endsWith(".jbuilder"))
  )
    return undefined;
  let isPlain = true;

  const build = (from: string, statements: TreeNode[], line: number, depth: number): FieldShape => {
    const shape: FieldShape = {
      types: ["object"],
      properties: {},
      hasAllProperties: true,
      place: { file: from, line },
    };
    for (const node of statements) add(shape, from, node, depth);
    return Object.keys(shape.properties ?? {}).length > 0
      ? shape
      : { types: shape.items && ["array"], items: shape.items };
  };
  const set = (shape: FieldShape, key: string, value: FieldShape): void => {
    const isRepeated = lookUp(shape.properties ?? {}, key) !== undefined;
    if (key.includes(UNKNOWN)) shape.hasAllProperties = false;
    else shape.properties = { ...shape.properties, [key]: isRepeated ? { place: value.place } : value };
  };
  const add = (shape: FieldShape, from: string, node: TreeNode, depth: number): void => {
    const call = readCall(node);
    if (call?.receiver?.text === "json") addCall(shape, from, call, depth);
    else if (node.type === "identifier" && node.text === "json") shape.hasAllProperties = false;
    else for (const part of node.parts) add(shape, from, part, depth);
  };
  const addCall = (shape: FieldShape, from: string, call: Call, depth: number): void => {
    const { name, args, options, block, node } = call;
    const place = placeOf({ file: from, node });
    const [first, ...others] = args;
    const inBlock = (): FieldShape => build(from, listStatements(block), node.line, depth);
    if (/^(key_format|deep_format_keys)!$/.test(name)) isPlain = false;
    else if (name.startsWith("cache")) for (const one of listStatements(block)) add(shape, from, one, depth);
    else if (name === "array!") shape.items = block ? inBlock() : {};
    else if (/^(extract!|call)$/.test(name) && block === undefined)
      for (const one of listValues(others)) set(shape, readText(one), { place });
    else if (name === "partial!") {
      const partial = findFile(readText(first ?? options.get("partial")).replace(/[^/]*$/, "_$&"));
      const isRead =
        partial && depth < MAX_DEPTH && !options.has("collection") && files.tree(partial).errorLine === null;
      if (isRead) add(shape, partial, files.tree(partial).root, depth + 1);
      else shape.hasAllProperties = false;
    } else if (name === "set!") set(shape, readText(first), { place });
    else if (name.endsWith("!") || name === "call") shape.hasAllProperties = false;
    else if (block !== undefined) set(shape, name, first ? { types: ["array"], items: inBlock(), place } : inBlock());
    else
      set(
        shape,
        name,
        first && others.length === 0 && options.size === 0 ? describeValue({ file: from, node: first }) : { place },
      );
  };
  const { root, errorLine } = files.tree(file);
  const shape = build(file, root.parts, 1, 0);
  return isPlain && errorLine === null ? shape : undefined;
}
