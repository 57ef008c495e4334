// What an expression in a controller or an API resource stands for, by the types and models that it leads to.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { extend, setKey } from "../declarations/objects.js";
import { findNodes, holds, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { mergeAlternatives } from "../merge-shapes.js";
import { UNKNOWN } from "../route.js";
import { describeContent, describeObject, describePage, findResource } from "./bodies.js";
import { type Call, CLOSURE, getArgument, listReturned, listValues, readArray, readChain, unwrap } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { RESULTS, TYPES } from "./plain-types.js";

export type Value =
  | { kind: "json"; shape: FieldShape }
  /** `wrapped` is what an API resource was given. A model that `isPartial` is new, or may be loaded with only some columns. */
  | { kind: "object"; type: Located; wrapped?: Value; isPartial?: boolean }
  /** A query for models, or a collection or a page of them. */
  | { kind: "query" | "list" | "page"; type: Located; isPartial?: boolean };

/** A function that is being read, and the call that led to it. */
export interface Frame extends Located {
  self?: Value;
  caller?: { frame: Frame; call: Call };
  depth: number;
}

export const NOTHING: Value = { kind: "json", shape: {} };
const GIVES_MODEL =
  /^(find|findOrFail|first|firstOrFail|firstWhere|sole|create|forceCreate|make|(first|update)Or(Create|New))$/;
const KEEPS_QUERY =
  /^(query|(or)?[wW]here\w*|with|withCount|withTrashed|has|orderBy\w*|latest|oldest|limit|take|lockForUpdate)$/;
const KEEPS_MODEL = /^(load|loadMissing|loadCount|fill|forceFill)$/;
const MAX_DEPTH = 6;
const MAX_STEPS = 20_000;

export class Values {
  private readonly open = new Set<TreeNode>();
  private readonly bindings = new Map<TreeNode, TreeNode[]>();
  private readonly variables = new Map<Frame, Map<string, Value>>();
  private steps = 0;

  constructor(readonly project: PhpProject) {}

  describe(node: TreeNode | undefined, frame: Frame): FieldShape {
    const shape = this.toShape(this.read(node, frame));
    return { ...shape, place: shape.place ?? placeOf({ file: frame.file, node: node ?? frame.node }) };
  }

  read(outer: TreeNode | undefined, frame: Frame): Value {
    const node = outer && unwrap(outer);
    if (node === undefined || this.open.has(node) || this.open.size > 60 || this.steps++ > MAX_STEPS) return NOTHING;
    this.open.add(node);
    const value = this.readNode(node, frame);
    this.open.delete(node);
    return value;
  }

  /** A declared type decides, unless it only says `array`. */
  readResult(frame: Frame): Value {
    const declared = this.readType(frame.file, frame.node.field("return_type"));
    if (declared !== NOTHING || frame.depth > MAX_DEPTH) return declared;
    return this.join(listReturned(frame.node).map((node) => this.read(node, frame)));
  }

  toShape(value: Value): FieldShape {
    const { models } = this.project;
    if (value.kind === "json") return value.shape;
    if (value.kind === "query") return {};
    if (!models.isModel(value.type)) {
      // A class may have a property of its own type.
      if (this.open.has(value.type.node) || this.steps++ > MAX_STEPS) return {};
      this.open.add(value.type.node);
      const shape = describeObject(value, this);
      this.open.delete(value.type.node);
      return shape;
    }
    const record: FieldShape = value.isPartial ? { types: ["object"] } : models.describeRecord(value.type);
    const list: FieldShape = { types: ["array"], items: record };
    return value.kind === "page" ? describePage(list) : value.kind === "list" ? list : record;
  }

  private readNode(node: TreeNode, frame: Frame): Value {
    const { type } = node;
    const read = (inner: TreeNode | undefined): Value => this.read(inner, frame);
    const operator = node.field("operator")?.text ?? "";
    const scalar = lookUp(TYPES, type === "cast_expression" ? node.field("type")?.text : type);
    if (scalar !== undefined) return json({ types: [scalar] });
    if (type === "null") return json({ types: [], nullable: true });
    if (type === "array_creation_expression") return json(this.describeArray(node, frame));
    if (type === "variable_name") return this.readVariable(node, frame);
    if (type === "conditional_expression")
      return this.join([node.field("body") ?? node.field("condition"), node.field("alternative")].map(read));
    if (/^([=!]==?|[<>]=?|&&|\|\||!|instanceof)$/.test(operator)) return json({ types: ["boolean"] });
    if (operator === ".") return json({ types: ["string"] });
    if (operator === "??") {
      const left = read(node.field("left"));
      return this.join([
        left.kind === "json" ? json({ ...left.shape, nullable: false }) : left,
        read(node.field("right")),
      ]);
    }
    const isAccess = type.endsWith("member_access_expression");
    const value = isAccess
      ? this.readProperty(read(node.field("object")), node.field("name")?.text ?? "")
      : this.readCall(node, frame);
    return type.startsWith("nullsafe") && value.kind === "json" && value.shape.types
      ? json({ ...value.shape, nullable: true })
      : value;
  }

  private readCall(node: TreeNode, frame: Frame): Value {
    const { project } = this;
    const { file, depth } = frame;
    const { start, calls } = readChain(node);
    const call = calls.at(-1);
    if (call === undefined) return NOTHING;
    const resource = findResource({ file, node }, project);
    if (resource !== undefined) return json(describeContent(resource, frame, this));
    if (/^(\$request->|auth\(\)->|request\(\)->|\\?Auth::)user\(\)$/.test(node.text)) {
      const type = project.models.findUser(file);
      return type ? { kind: "object", type } : NOTHING;
    }
    const wrapped = frame.self?.kind === "object" ? frame.self.wrapped : undefined;
    if (
      wrapped &&
      /^parent::toArray\(\$\w+\)$/.test(node.text) &&
      /extends JsonResource\b/.test(project.files.read(file))
    )
      return json(this.toShape(wrapped));
    const isStatic = node.type === "scoped_call_expression" || call.name === "new";
    const type = isStatic && start ? project.resolveClass({ file, node: start }) : undefined;
    if (call.name === "new") return type ? { kind: "object", type, isPartial: true } : NOTHING;
    const receiver: Value = type
      ? { kind: project.models.isModel(type) ? "query" : "object", type }
      : this.read(node.field("object"), frame);
    const isFunction = node.type === "function_call_expression";
    if (isFunction && call.name === "array_merge") {
      const [first = {}, ...others] = call.args.map((one) => this.describe(one, frame));
      return first.properties ? json(others.reduce(extend, first)) : NOTHING;
    }
    if (isFunction && call.name === "collect" && readArray(call.args[0])) return this.read(call.args[0], frame);
    const known = this.readModelCall(receiver, call, frame);
    if (known !== undefined) return known;
    const owner =
      receiver.kind === "object" && receiver.wrapped && !project.findMethod(receiver.type, call.name)
        ? receiver.wrapped
        : receiver;
    const method = isFunction
      ? project.findFunction(call.name)
      : owner.kind !== "json" && project.findMethod(owner.type, call.name);
    if (method) return this.readResult({ ...method, self: owner, caller: { frame, call }, depth: depth + 1 });
    if (!isFunction && call.name === "route") return NOTHING;
    const result = RESULTS.find(([pattern]) => pattern.test(call.name))?.[1];
    return result ? json({ types: [result] }) : NOTHING;
  }

  /** The methods that Eloquent and API resources give a class. */
  private readModelCall(receiver: Value, { name, args }: Call, frame: Frame): Value | undefined {
    if (receiver.kind === "json") return undefined;
    const { models } = this.project;
    const { type } = receiver;
    if (receiver.kind !== "object") {
      if (name === "paginate" && args.length < 2) return { kind: "page", type };
      if (GIVES_MODEL.test(name))
        return {
          kind: "object",
          type,
          isPartial: /create|make|new/i.test(name) || args.length > (name.startsWith("find") ? 1 : 0),
        };
      if (/^(get|all)$/.test(name) && args.length === 0) return { kind: "list", type };
      return KEEPS_QUERY.test(name) || this.project.findMethod(type, `scope${name}`) ? receiver : undefined;
    }
    if (receiver.wrapped !== undefined && /^(when|unless|whenNotNull)$/.test(name)) {
      const given = args.slice(name === "whenNotNull" ? 0 : 1);
      // An arrow function sees the variables around it.
      const value = this.join(
        given.map((one) => this.read(one.type === "arrow_function" ? one.field("body") : one, frame)),
      );
      return name === "whenNotNull" && value.kind === "json" ? json({ ...value.shape, nullable: undefined }) : value;
    }
    if (!models.isModel(type)) return undefined;
    const relation = models.findRelation(type, name);
    if (relation !== undefined) return { kind: "query", type: relation.type };
    if (name === "toArray") return json(this.toShape(receiver));
    if (/^(re)?fresh$/.test(name)) return { kind: "object", type };
    if (name !== "only") return KEEPS_MODEL.test(name) ? receiver : undefined;
    const keys = listValues(args).map((one) => this.project.readText(frame.file, one));
    const fields = keys.map((key) => [key, this.toShape(this.readProperty(receiver, key))]);
    return keys.includes(UNKNOWN)
      ? NOTHING
      : json({ types: ["object"], properties: Object.fromEntries(fields), hasAllProperties: true });
  }

  readProperty(owner: Value, name: string): Value {
    if (owner.kind !== "object") return NOTHING;
    const { project } = this;
    const { models } = project;
    const { type, wrapped } = owner;
    const declared = project.findPropertyType(type, `$${name}`);
    if (declared !== undefined) return this.readType(declared.file, declared.node);
    if (wrapped !== undefined) return name === "resource" ? wrapped : this.readProperty(wrapped, name);
    if (!models.isModel(type)) return NOTHING;
    const accessor = models.findAccessor(type, name);
    if (accessor !== undefined) {
      const getter = findNodes(accessor.node, CLOSURE, CLOSURE)[0];
      const isModern = accessor.node.field("return_type")?.text.endsWith("Attribute");
      const isGetter =
        getter &&
        /(get(:\s*|\(\s*)|make\(\s*)(static )?$/.test(accessor.node.text.slice(0, getter.start - accessor.node.start));
      const node = isModern ? (isGetter ? getter : undefined) : accessor.node;
      return node ? this.readResult({ file: accessor.file, node, self: owner, depth: MAX_DEPTH - 1 }) : NOTHING;
    }
    const shape = models.describeAttribute(type, name);
    const relation = shape ? undefined : models.findRelation(type, name);
    return relation
      ? { kind: relation.isList ? "list" : "object", type: relation.type, isPartial: true }
      : json(shape ?? {});
  }

  private readVariable(use: TreeNode, frame: Frame): Value {
    if (use.text === "$this") return frame.self ?? NOTHING;
    const nodes =
      this.bindings.get(frame.node) ?? findNodes(frame.node, /assignment_expression$|^(anonymous|arrow)_function$/);
    this.bindings.set(frame.node, nodes);
    const isOwn = (one: TreeNode): boolean => one.field("name")?.text === use.text;
    const closure = nodes.findLast(
      (one) => one !== frame.node && holds(one, use) && one.field("parameters")?.parts.some(isOwn),
    );
    // In `$loan = $loan->fresh()`, the name on the right has one of its other values.
    const writes = nodes.filter(
      (one) => one.field("left")?.text === use.text && holds(closure ?? frame.node, one) && !holds(one, use),
    );
    const known = this.variables.get(frame) ?? new Map<string, Value>();
    const key = [use.text, closure?.start, ...writes.map(({ start }) => start)].join();
    this.variables.set(frame, known);
    if (!known.has(key)) known.set(key, NOTHING).set(key, this.readWrites(use.text, writes, closure, frame));
    return known.get(key) ?? NOTHING;
  }

  private readWrites(name: string, writes: TreeNode[], closure: TreeNode | undefined, frame: Frame): Value {
    const { file, node, caller } = frame;
    const parameters = (closure ?? node).field("parameters")?.parts ?? [];
    const index = parameters.findIndex((one) => one.field("name")?.text === name);
    const values = writes.map((one) =>
      one.type === "assignment_expression" ? this.read(one.field("right"), frame) : NOTHING,
    );
    if (index !== -1) {
      const declared = this.readType(file, parameters[index]?.field("type"));
      const given =
        caller && !closure ? this.read(getArgument(caller.call, index, name.slice(1)), caller.frame) : NOTHING;
      values.push(declared === NOTHING ? given : declared);
    }
    const value = this.join(values);
    if (value === NOTHING) return value;
    const variable = `\\${name}\\b`;
    const changes =
      value.kind === "json"
        ? `(unset|forget)\\(${variable}|&${variable}|${variable}->(put|forget|transform)`
        : `${variable}->(makeHidden|set(Hidden|Visible))|unset\\(${variable}`;
    if (new RegExp(`${changes}|\\bas (\\$\\w+ => )?${variable}`).test(node.text)) return NOTHING;
    const keys = this.bindings.get(node)?.filter((one) => one.field("left")?.text.startsWith(`${name}[`)) ?? [];
    const addKey = (shape: FieldShape, write: TreeNode): FieldShape => {
      const [owner, key] = write.field("left")?.parts ?? [];
      const added = write.type === "assignment_expression" ? this.describe(write.field("right"), frame) : {};
      return owner?.text === name ? setKey(shape, this.project.readText(file, key), added) : {};
    };
    return value.kind === "json" && keys.length > 0 ? json(keys.reduce(addKey, value.shape)) : value;
  }

  private readType(file: string, written: TreeNode | undefined): Value {
    const node = written?.type === "optional_type" ? written.parts[0] : written;
    const scalar = lookUp(TYPES, node?.text);
    if (scalar !== undefined) return json({ types: [scalar], nullable: node !== written });
    const type = node?.type === "named_type" ? this.project.resolveClass({ file, node }) : undefined;
    // What a resource holds is known only where it is made.
    return type && !this.project.readLineage(type).outside.some((one) => one.includes("\\Resources\\"))
      ? { kind: "object", type }
      : NOTHING;
  }

  private describeArray(node: TreeNode, frame: Frame): FieldShape {
    const elements = readArray(node) ?? [];
    if (elements.every(({ key }) => key === undefined))
      return elements.length === 0 || /\.\.\.|merge/.test(node.text) ? {} : { types: ["array"] };
    const empty: FieldShape = { types: ["object"], properties: {}, hasAllProperties: true };
    return elements.reduce((shape, { key, value }) => {
      const name = this.project.readText(frame.file, key);
      if (!name.includes(UNKNOWN))
        return extend(shape, { properties: { [name]: this.describe(value, frame) }, hasAllProperties: true });
      const call = readChain(value).calls.at(-1);
      const merged =
        value.type === "variadic_unpacking"
          ? value.parts[0]
          : /^merge(When|Unless)?$/.test(call?.name ?? "") && call?.args.length !== 3
            ? call?.args.at(-1)
            : undefined;
      return extend(shape, merged ? this.describe(merged, frame) : {});
    }, empty);
  }

  private join(values: Value[]): Value {
    const [first = NOTHING] = values;
    const isSame = (one: Value): boolean =>
      "type" in one && "type" in first && one.kind === first.kind && one.type.node === first.type.node;
    if (values.length <= 1) return first;
    if (values.every(isSame)) return values.find((one) => "isPartial" in one && one.isPartial) ?? first;
    return values.some(({ kind }) => kind !== "json")
      ? NOTHING
      : json({ ...mergeAlternatives(values.map((one) => this.toShape(one))) });
  }
}

function json(shape: FieldShape): Value {
  return { kind: "json", shape };
}
