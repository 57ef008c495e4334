// The REST framework's serializers as shapes.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { describeAnnotation, describeType, type Field, type Options, readOptions } from "./fields.js";
import { Model } from "./models.js";
import { readCall, readEntries, readString } from "./python.js";
import { getLastName, type PythonProject } from "./python-project.js";

/** A `partial` request is a PATCH, which may leave out any field. */
type Use = "request" | "partial" | "response";

const BASES = /^rest_framework\.serializers\.(|Model|HyperlinkedModel)Serializer$/;
/** Libraries' mixins that only change how a model is saved. */
const ADDS_NO_FIELDS = /^(typing\.|taggit(_serializer)?\.serializers\.TaggitSerializer$|drf_writable_nested\..*Mixin$)/;
const CHANGES_FIELDS = ["__init__", "__new__", "fields", "get_fields", "get_field_names", "get_extra_kwargs"];
const MAX_DEPTH = 4;

export function isSerializer(type: Located, project: PythonProject): boolean {
  return project.readLineage(type).outside.some((name) => name.endsWith("Serializer"));
}

export function describeSerializer(type: Located, use: Use, project: PythonProject, depth = 0): FieldShape | undefined {
  const { own, outside } = project.readLineage(type);
  if (!outside.some((name) => BASES.test(name)) || own.some(({ file }) => project.files.tree(file).errorLine !== null))
    return undefined;
  if (depth > MAX_DEPTH) return { types: ["object"] };
  const hooks = [
    ...CHANGES_FIELDS,
    ...(use === "response" ? ["to_representation", "data"] : ["to_internal_value", "run_validation"]),
  ];
  const changes = own
    .flatMap((one) => hooks.map((name) => project.getOwnMember(one, name)))
    .flatMap((one) => ("node" in one ? one.node.text : []));
  const changed = changes.join("\n");
  if (changes.some((text) => !text.includes("super(")) || /return\s*[{[]/.test(changed)) return undefined;

  const { fields, isWhole } = listFields(
    type,
    project,
    (inner) => describeSerializer(inner, use, project, depth + 1),
    use === "response",
  );
  const properties = [...fields].flatMap(([name, field]): [string, FieldShape][] => {
    const { place } = field.shape;
    if (new RegExp(`["']${name.replace(/\W/g, "")}["']`).test(changed)) return [];
    if (use === "response") return field.isWriteOnly ? [] : [[name, { ...field.shape, required: undefined }]];
    if (field.isReadOnly) return [[name, { gap: "it is read-only, so what a request sends is ignored", place }]];
    const required =
      use === "partial"
        ? false
        : /required|read_only|\.pop\(|\bdel\b|setdefault/.test(changed)
          ? undefined
          : field.shape.required;
    return [[name, { ...field.shape, required }]];
  });
  const readsRaw = use !== "response" && own.some(({ node }) => /initial_data|request.{0,2}\.data/.test(node.text));
  return {
    types: ["object"],
    properties: Object.fromEntries(properties),
    hasAllProperties:
      isWhole &&
      changes.length === 0 &&
      !readsRaw &&
      outside.every((name) => BASES.test(name) || ADDS_NO_FIELDS.test(name)),
    place: placeOf(type),
  };
}

export function describeLiteral({ file, node }: Located): FieldShape {
  const entries = readEntries(node);
  const place = placeOf({ file, node });
  const names = {
    string: "str",
    integer: "int",
    float: "float",
    true: "bool",
    false: "bool",
    list: "list",
    list_comprehension: "list",
  };
  if (entries === undefined) return { ...describeAnnotation(lookUp(names, node.type)), place };
  const properties = Object.fromEntries(
    [...entries].map(([name, value]) => [name, describeLiteral({ file, node: value })]),
  );
  return { types: ["object"], properties, hasAllProperties: entries.size === node.parts.length, place };
}

type Nest = (type: Located) => FieldShape | undefined;

function listFields(
  type: Located,
  project: PythonProject,
  nest: Nest,
  isResponse: boolean,
): { fields: Map<string, Field>; isWhole: boolean } {
  const { own, outside } = project.readLineage(type);
  const declared = new Map<string, Field>();
  for (const name of own.toReversed().flatMap((one) => project.listOwnNames(one))) {
    const value = project.findAttribute(type, name);
    const field =
      value && readDeclared(project.follow(value.file, value.node), project, nest, isResponse, { type, name });
    if (field !== undefined) declared.set(name, field);
  }
  if (!outside.some((name) => name.endsWith("ModelSerializer"))) return { fields: declared, isWhole: true };

  const meta = project.findAttribute(type, "Meta");
  const getMeta = (name: string): Located | undefined => meta && project.findAttribute(meta, name);
  const listNames = (name: string): string[] | undefined => {
    const list = getMeta(name);
    return list && project.listItems(list.file, list.node).map(({ file, node }) => project.readText(file, node));
  };
  const model = Model.find(getMeta("model"), project);
  const listed = listNames("fields");
  const excluded = listNames("exclude") ?? [];
  const readOnly = listNames("read_only_fields") ?? [];
  const isLinked = outside.some((name) => name.includes("Hyperlinked"));
  const isAll = listed === undefined || listed[0] === "__all__";
  const inModel = (model?.listNames() ?? []).map((name) => (isLinked && name === "id" ? "url" : name));
  const names = isAll
    ? [...declared.keys(), ...(excluded.includes(UNKNOWN) ? [] : inModel)].filter((name) => !excluded.includes(name))
    : listed;
  const extras = getMeta("extra_kwargs");
  const extraEntries = extras && readEntries(extras.node);
  const isUnsure =
    readOnly.includes(UNKNOWN) || (extras !== undefined && extraEntries?.size !== extras.node.parts.length);

  const fromModel = (name: string): Field => {
    const entries = [...(readEntries(extraEntries?.get(name)) ?? [])];
    const extra: Options = new Map(entries.map(([key, node]) => [key, { file: extras?.file ?? "", node }]));
    const relation = getMeta("depth") ? "object" : isLinked ? "string" : undefined;
    const field = (!extra.has("source") && model?.describe(name, isResponse, relation)) || {
      shape: { place: placeOf(meta ?? type) },
    };
    const stated = readOptions(field, extra, project);
    const isOpen = isUnsure || (extraEntries?.has(name) && readEntries(extraEntries.get(name)) === undefined);
    return {
      ...stated,
      shape: { ...stated.shape, required: isOpen ? undefined : stated.shape.required },
      isReadOnly: stated.isReadOnly || readOnly.includes(name),
    };
  };
  return {
    fields: new Map(
      names.filter((name) => !name.includes(UNKNOWN)).map((name) => [name, declared.get(name) ?? fromModel(name)]),
    ),
    isWhole: isAll
      ? model?.isWhole === true && !excluded.includes(UNKNOWN)
      : !names.some((name) => name.includes(UNKNOWN)),
  };
}

function readDeclared(
  value: Located,
  project: PythonProject,
  nest: Nest,
  isResponse: boolean,
  holder?: { type: Located; name: string },
): Field | undefined {
  const { file, node } = value;
  const call = readCall(node);
  if (call === undefined) return undefined;
  const type = project.resolve(file, call.callee);
  const lineage = type.kind === "class" ? project.readLineage(type) : undefined;
  const base = lineage?.outside[0] ?? (type.kind === "library" ? type.name : "");
  const options: Options = new Map([...call.named].map(([key, one]) => [key, { file, node: one }]));
  const place = placeOf(value);
  const isChanged =
    lineage?.own.some((one) => /def (__init__|to_representation|to_internal_value)\b/.test(one.node.text)) === true;
  const name = base.startsWith("rest_framework.") && !isChanged ? getLastName(base) : "";
  const isNested = type.kind === "class" && isSerializer(type, project);
  if (name === "" && !isNested) return { shape: { place } };
  const inner = (child: TreeNode | undefined): FieldShape | undefined =>
    child && readDeclared({ file, node: child }, project, nest, isResponse)?.shape;

  let shape = isNested ? (nest(type) ?? {}) : describeType(name, isResponse, project);
  if (name === "ListField") shape = { ...shape, items: inner(call.named.get("child")) };
  if (name === "ChoiceField" && call.args[0]) options.set("choices", { file, node: call.args[0] });
  if (name === "PrimaryKeyRelatedField" && !options.has("pk_field")) {
    const model = findNodes(call.named.get("queryset"), /^attribute$/)
      .find((one) => one.field("attribute")?.text === "objects")
      ?.field("object");
    shape = Model.find(model && { file, node: model }, project)?.describeKey() ?? {};
  }
  if (name === "SerializerMethodField" && holder !== undefined) {
    const method = project.findAttribute(
      holder.type,
      readString(call.args[0] ?? call.named.get("method_name")) ?? `get_${holder.name}`,
    );
    shape = describeAnnotation(method?.node.field("return_type")?.text);
  }
  if (call.named.get("many")?.text === "True") shape = { types: ["array"], items: shape };
  const isReadOnly = /^(SerializerMethod|ReadOnly|HyperlinkedIdentity|StringRelated|Hidden)Field$/.test(name);
  const isOpen = call.isOpen || isChanged;
  const usual = {
    ...shape,
    nullable: shape.nullable ?? (isOpen ? undefined : false),
    required: isOpen ? undefined : true,
    place,
  };
  return readOptions({ shape: usual, isReadOnly, isWriteOnly: name === "HiddenField" }, options, project);
}
