// The bodies that `as_json` gives, and active_model_serializers 0.10 with its default adapter.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { extend } from "../declarations/objects.js";
import { placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { splitFile } from "./constants.js";
import { type Call, listValues, readCall, readText } from "./ruby.js";
import type { Frame, Value, Values } from "./values.js";

/** The body of `render json:`. A serializer is named there, or is found by the name of the model. */
export function describeRendered(json: TreeNode, { options, isOpen }: Call, frame: Frame, values: Values): FieldShape {
  const { files, constants } = values.controllers;
  const { home } = splitFile(frame.file);
  const named = options.get("serializer") ?? options.get("each_serializer");
  if (
    isOpen ||
    [...options.keys()].some((key) => !/^(json|status|location|content_type|(each_)?serializer)$/.test(key))
  )
    return {};
  // Text is sent as it is.
  const inner = readCall(json);
  if (inner?.name === "to_json") return describeAsJson(values.read(inner.receiver, frame), inner, values);
  if (!files.read(`${home}Gemfile`).includes("active_model_serializers")) return values.describe(json, frame);
  const value = values.read(json, frame);
  if (value.kind === "json" && named === undefined) return values.describe(json, frame);
  const isOld = /active_model_serializers\W+0\.[89]\./.test(
    files.read(`${home}Gemfile.lock`) || files.read(`${home}Gemfile`),
  );
  const isConfigured = files
    .listStarting(`${home}config/`)
    .some(
      (file) =>
        file.endsWith(".rb") && /Serializers?\.config(\.adapter|\.key_transform|\.tap|ure)/.test(files.read(file)),
    );
  // The controller's own namespace is looked in first, so the name must fit one file only.
  const ending = "file" in value ? `/${splitFile(value.file).id}_serializer.rb` : UNKNOWN;
  const fitting = named
    ? [constants.resolve(named.text, { file: frame.file, node: named })]
    : files.names.filter((one) => one.endsWith(ending));
  const [file] = fitting;
  if (isOld || isConfigured || file === undefined || fitting.length > 1) return {};
  if (!named && `/${splitFile(file).id}.rb` !== ending) return {};
  if (!options.has("each_serializer") && (named || value.kind !== "list"))
    return describeSerialized(file, value, values);
  const item: Value =
    value.kind === "list" ? { kind: "object", file: value.file, setters: [] } : { kind: "json", shape: {} };
  return { types: ["array"], items: describeSerialized(file, item, values) };
}

export function describeSerialized(file: string, object: Value, values: Values): FieldShape {
  const { macros, methods, base, bodies, hasGemModule } = values.controllers.constants.readAncestry(file);
  const overrides = ["attributes", "serializable_hash", "as_json", "read_attribute_for_serialization"];
  if (base !== "ActiveModel::Serializer" || overrides.some((name) => methods.has(name))) return {};
  const self: Value = { kind: "object", file, setters: [] };
  const describe = (name: string): FieldShape => {
    const [method] = methods.get(name) ?? [];
    if (method === undefined) return values.toShape(values.send(object, name));
    return values.toShape(values.readResult({ ...method, self, given: new Map([["object", () => object]]) }));
  };
  const declaring = macros.filter(({ name }) => /^(attributes?|has_many|has_one|belongs_to)$/.test(name));
  const fields = declaring.toReversed().flatMap((macro) =>
    listValues(macro.name === "attributes" ? macro.args : [macro.args[0]]).map((node): [string, FieldShape] => {
      const isPlain = macro.name.startsWith("attribute") && macro.block === undefined;
      const shape: FieldShape = isPlain
        ? describe(readText(node))
        : macro.name === "has_many"
          ? { types: ["array"] }
          : {};
      return [readText(macro.options.get("key") ?? node), { ...shape, place: placeOf({ file: macro.file, node }) }];
    }),
  );
  const known = fields.filter(([name]) => !name.includes(UNKNOWN));
  const written = bodies.flatMap(
    ({ node }) => node.text.match(/^\s*(attributes?|has_many|has_one|belongs_to)\b|[{;]\s*attribute/gm) ?? [],
  );
  return {
    types: ["object"],
    properties: Object.fromEntries(known),
    hasAllProperties: known.length === fields.length && written.length === declaring.length && !hasGemModule,
    place: { file, line: bodies[0]?.node.line ?? 1 },
  };
}

export function describeAsJson(receiver: Value, { args, options, isOpen }: Call, values: Values): FieldShape {
  if (args.length > 0 || isOpen || options.has("root")) return {};
  const whole = values.toShape(receiver);
  if (options.size === 0) return whole;
  const dropped = listValues([options.get("except")]).map((node) => readText(node));
  if (receiver.kind !== "object" || whole.properties === undefined || dropped.includes(UNKNOWN)) return {};
  const kept = Object.entries(whole.properties).filter(([name]) => !dropped.includes(name));
  const own = options.has("only")
    ? pickAttributes(receiver, [options.get("only")], values)
    : { ...whole, properties: Object.fromEntries(kept) };
  const included = listValues([options.get("include")]).flatMap((node) => (node.type === "hash" ? node.parts : node));
  const { properties = {}, hasAllProperties } = pickAttributes(
    receiver,
    included.map((node) => node.field("key") ?? node),
    values,
  );
  // An association has options of its own, so only its type is kept.
  const associations = Object.fromEntries(Object.entries(properties).map(([name, { types }]) => [name, { types }]));
  return [
    pickAttributes(receiver, [options.get("methods")], values),
    { properties: associations, hasAllProperties },
  ].reduce(extend, own);
}

export function pickAttributes(record: Value, nodes: (TreeNode | undefined)[], values: Values): FieldShape {
  const names = listValues(nodes).map((node) => readText(node));
  const known = names.filter((name) => !name.includes(UNKNOWN));
  const properties = Object.fromEntries(known.map((name) => [name, values.toShape(values.send(record, name))]));
  return { types: ["object"], properties, hasAllProperties: known.length === names.length };
}
