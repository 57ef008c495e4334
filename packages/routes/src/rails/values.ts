// What an expression in a controller, a template or a serializer stands for, by the declarations that it leads to.
import type { FieldShape, JsonType } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { extend, setKey } from "../declarations/objects.js";
import { findNodes, holds, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { mergeAlternatives } from "../merge-shapes.js";
import { UNKNOWN } from "../route.js";
import { splitFile } from "./constants.js";
import type { Controllers } from "./controllers.js";
import { CONVERSIONS, LITERALS } from "./plain-types.js";
import { type Call, listStatements, readCall, readText } from "./ruby.js";
import { describeAsJson, describeSerialized, pickAttributes } from "./serializers.js";

export type Value =
  | { kind: "json"; shape: FieldShape }
  | { kind: "class"; file: string }
  /** A relation, or an array of records. */
  | { kind: "list"; file: string }
  /** `setters` are the methods that give it its instance variables. */
  | { kind: "object"; file: string; setters: Frame[] }
  /** Whoever is signed in: a record, of a model that is not known. */
  | { kind: "someone" };

/** A method, a block or a template that is being read. */
export interface Frame extends Located {
  self: Value;
  /** Its parameters or locals. */
  given: Map<string, () => Value>;
}

export const NOTHING: Value = { kind: "json", shape: {} };
const GIVES_RECORD =
  /^(find|find_by!?|find_sole_by|find_or_\w+_by!?|first!?|last!?|take!?|sole|new|build|create!?|first_or_\w+!?)$/;
const GIVES_LIST =
  /^(all|where|not|or|merge|(re)?order|includes|preload|eager_load|(left_(outer_)?)?joins|references|limit|offset|distinct|unscoped|lock|page|per|to_a|load|with_attached_\w+)$/;
const MAX_STEPS = 20_000;

export class Values {
  private readonly open = new Set<TreeNode>();
  private steps = 0;

  constructor(readonly controllers: Controllers) {}

  describe(node: TreeNode | undefined, frame: Frame): FieldShape {
    const shape = this.toShape(this.read(node, frame));
    return { ...shape, place: shape.place ?? placeOf({ file: frame.file, node: node ?? frame.node }) };
  }

  toShape(value: Value): FieldShape {
    const { models } = this.controllers;
    if (value.kind === "json") return value.shape;
    if (value.kind === "list") return { types: ["array"], items: this.toShape(toItem(value)) };
    if (value.kind !== "object") return {};
    const own = this.send(value, "as_json");
    return own === NOTHING ? models.describeRecord(value.file) : this.toShape(own);
  }

  read(node: TreeNode | undefined, frame: Frame): Value {
    if (node === undefined || this.open.has(node) || this.open.size > 60 || this.steps++ > MAX_STEPS) return NOTHING;
    this.open.add(node);
    const value = this.readNode(node, frame);
    this.open.delete(node);
    return value;
  }

  /** What a method of a value gives. `call` has its arguments. */
  send(receiver: Value, name: string, call?: Call, caller?: Frame): Value {
    const { constants, models } = this.controllers;
    if (receiver.kind === "json") return NOTHING;
    const association =
      receiver.kind === "someone"
        ? models.findAnyAssociation(name)
        : receiver.kind === "object" && models.findAssociation(receiver.file, name);
    if (association)
      return association.isList ? { kind: "list", file: association.model } : toRecord(association.model);
    if (receiver.kind === "someone") return NOTHING;
    const { file } = receiver;
    const { methods, macros } = constants.readAncestry(file);
    const enter = (method: Located, self: Value): Frame => this.enter(method, self, call, caller);
    const [method] = methods.get(receiver.kind === "object" ? name : `self.${name}`) ?? [];
    if (method !== undefined) return this.readResult(enter(method, receiver));
    if (receiver.kind === "object") {
      const isReader = macros.some(
        (one) => /^attr_(reader|accessor)$/.test(one.name) && one.args.some((arg) => readText(arg) === name),
      );
      if (isReader) return this.readInstanceVariable(`@${name}`, receiver);
      const shape = models.describeColumn(file, name);
      return shape ? { kind: "json", shape } : /^(reload|tap|itself)$/.test(name) ? receiver : NOTHING;
    }
    if (!models.isModel(file)) {
      if (name !== "new") return NOTHING;
      const made: Value = { kind: "object", file, setters: [] };
      made.setters.push(...(methods.get("initialize") ?? []).slice(0, 1).map((one) => enter(one, made)));
      if (constants.readAncestry(file).base !== "ActiveModel::Serializer" || caller === undefined) return made;
      return { kind: "json", shape: describeSerialized(file, this.read(call?.args[0], caller), this) };
    }
    const isCounted = /^(first|last|take)$/.test(name) && (call?.args.length ?? 0) > 0;
    if (GIVES_LIST.test(name) || isCounted || models.hasScope(file, name)) return { kind: "list", file };
    if (name === "count") return ofType("integer");
    return GIVES_RECORD.test(name) ? toRecord(file) : NOTHING;
  }

  enter(method: Located, self: Value, call?: Call, caller?: Frame): Frame {
    const parameters = method.node.field("parameters")?.parts ?? [];
    const given = parameters.map((parameter, index): [string, () => Value] => {
      const name = (parameter.field("name") ?? parameter).text;
      const positional = call?.node.field("arguments")?.parts[index];
      const node = parameter.type === "keyword_parameter" ? call?.options.get(name) : positional;
      const isPlain = call?.isOpen === false && !/splat|block/.test(parameter.type);
      return [name, () => (caller && isPlain ? this.read(node, caller) : NOTHING)];
    });
    return { file: method.file, node: method.node, self, given: new Map(given) };
  }

  /** The frame of a block that is given each item of a list. */
  enterBlock(block: TreeNode, item: Value, outer: Frame): Frame {
    const [first, ...others] = block.field("parameters")?.parts ?? [];
    const given = new Map(outer.given).set(first?.text ?? "it", () => item);
    for (const { text } of others) given.set(text, () => NOTHING);
    return { ...outer, given };
  }

  private readNode(node: TreeNode, frame: Frame): Value {
    const { type } = node;
    const read = (inner: TreeNode | undefined): Value => this.read(inner, frame);
    const operator = node.field("operator")?.text ?? "";
    const literal = lookUp(LITERALS, type);
    if (literal !== undefined) return ofType(literal);
    if (type === "nil") return { kind: "json", shape: { types: [], nullable: true } };
    if (type === "self") return frame.self;
    if (type === "hash") return { kind: "json", shape: this.describeHash(node.parts, frame) };
    if (/^(parenthesized_statements|then|else|argument_list)$/.test(type)) return read(node.parts.at(-1));
    if (type.endsWith("assignment"))
      return type === "assignment" || operator === "||=" ? read(node.field("right")) : NOTHING;
    if (/^(conditional|if|unless|elsif)$/.test(type))
      return this.join([node.field("consequence"), node.field("alternative")].map(read));
    if (/^(==|!=|<|>|<=|>=|!)$/.test(operator)) return ofType("boolean");
    if (operator === "&&" && node.parts.every((one) => this.describe(one, frame).types?.join() === "boolean"))
      return ofType("boolean");
    if (type === "binary" && operator === "||") {
      const [left, right] = node.parts.map(read) as [Value, Value];
      return this.join([left.kind === "json" ? { ...left, shape: { ...left.shape, nullable: false } } : left, right]);
    }
    if (type === "instance_variable") return this.readInstanceVariable(node.text, frame.self);
    if (/^(constant|scope_resolution)$/.test(type)) {
      const file = this.controllers.constants.resolve(node.text, { file: frame.file, node });
      return file === undefined ? NOTHING : { kind: "class", file };
    }
    // `{ loan: }` is short for `{ loan: loan }`.
    if (/^(identifier|hash_key_symbol)$/.test(type))
      return this.readLocal(node, frame) ?? this.readOwnCall(node.text, undefined, frame);
    const call = type === "call" ? readCall(node) : undefined;
    if (call === undefined) return NOTHING;
    if (call.receiver === undefined) return this.readOwnCall(call.name, call, frame);
    const receiver = read(call.receiver);
    const value = this.readSent(receiver, call, frame);
    const mayBeNil = operator === "&." && value.kind === "json" && value.shape.types !== undefined;
    return mayBeNil ? { kind: "json", shape: { ...value.shape, nullable: true } } : value;
  }

  private readOwnCall(name: string, call: Call | undefined, frame: Frame): Value {
    const value = this.send(frame.self, name, call, frame);
    const isUnknown = value.kind === "json" && value.shape.types === undefined;
    const role = isUnknown ? /^current_(\w+)$/.exec(name)?.[1] : undefined;
    if (role === undefined) return value;
    // Devise makes such a method for each of its models.
    const { constants } = this.controllers;
    const file = value === NOTHING ? constants.findFile(role, splitFile(frame.file).home) : undefined;
    if (file && constants.readAncestry(file).macros.some((one) => one.name === "devise")) return toRecord(file);
    return /(user|owner|account|member|admin)$/.test(role) ? { kind: "someone" } : value;
  }

  private readSent(receiver: Value, call: Call, frame: Frame): Value {
    const { name, args, block } = call;
    if (call.receiver?.text === "Current" && /^(user|account)$/.test(name)) return { kind: "someone" };
    const own = this.send(receiver, name, call, frame);
    if (own !== NOTHING && (own.kind !== "json" || own.shape.types !== undefined)) return own;
    const json = (shape: FieldShape): Value => ({ kind: "json", shape });
    if (name === "slice" && receiver.kind === "object") return json(pickAttributes(receiver, args, this));
    if (/^(as_json|serializable_hash|to_h)$/.test(name) && own === NOTHING)
      return json(describeAsJson(receiver, call, this));
    if (name === "merge" && receiver.kind === "json" && receiver.shape.properties !== undefined) {
      const added = args[0] ? this.describe(args[0], frame) : this.describeHash(listPairs(call), frame);
      return json(extend(receiver.shape, added));
    }
    const type = CONVERSIONS.find(([pattern]) => pattern.test(name))?.[1];
    if (name !== "map" || block === undefined) return type ? ofType(type) : own;
    return json({
      types: ["array"],
      items: this.describe(listStatements(block).at(-1), this.enterBlock(block, toItem(receiver), frame)),
    });
  }

  private describeHash(pairs: TreeNode[], frame: Frame): FieldShape {
    const empty: FieldShape = { types: ["object"], properties: {}, hasAllProperties: true };
    return pairs.reduce((shape, pair) => {
      const key = readText(pair.field("key"));
      if (key.includes(UNKNOWN)) return extend(shape, pair.type === "pair" ? {} : this.describe(pair.parts[0], frame));
      const value = this.describe(pair.field("value") ?? pair.field("key"), frame);
      return extend(shape, { properties: { [key]: value }, hasAllProperties: true });
    }, empty);
  }

  readResult(frame: Frame): Value {
    const returned = findNodes(frame.node, /^return$/).map(({ parts }) => parts[0]);
    const rescues = listStatements(frame.node).filter(({ type }) => /^(rescue|ensure)$/.test(type));
    const last = listStatements(frame.node).findLast((one) => !rescues.includes(one));
    const ends = [...returned.filter((one) => one !== undefined), ...(last?.type === "return" ? [] : [last])];
    const value = this.join([...ends, ...rescues.map((one) => one.field("body"))].map((one) => this.read(one, frame)));
    if (value.kind !== "json") return value;
    return {
      kind: "json",
      shape: returned.includes(undefined) ? { ...value.shape, nullable: true } : { ...value.shape },
    };
  }

  private readLocal(use: TreeNode, frame: Frame): Value | undefined {
    const given = frame.given.get(use.text);
    const binds = (block: TreeNode): boolean =>
      holds(block, use) && findNodes(block.field("parameters"), /^identifier$/).some(({ text }) => text === use.text);
    if (findNodes(frame.node, /block$/).some(binds)) return given?.() ?? NOTHING;
    const values = this.readWrites(use.text, [frame], given);
    return values.length > 0 ? this.join(values) : undefined;
  }

  private readInstanceVariable(name: string, owner: Value): Value {
    return owner.kind === "object" ? this.join(this.readWrites(name, owner.setters)) : NOTHING;
  }

  /** Each value that a variable is given. Of a hash, also the keys that are set afterwards. */
  private readWrites(name: string, frames: Frame[], given?: () => Value): Value[] {
    const having = frames.filter(({ node }) => node.text.includes(name));
    // In `loans = loans.where(…)`, the name on the right has one of its other values.
    const writes = having.flatMap((frame) =>
      findNodes(frame.node, /assignment$/)
        .filter(
          (node) => !this.open.has(node) && findNodes(node.field("left"), /identifier|variable/)[0]?.text === name,
        )
        .map((node) => ({ frame, node, left: node.field("left") ?? node })),
    );
    const isUnpacked = having.some(({ node }) =>
      findNodes(node, /^left_assignment_list$/).some(({ parts }) => parts.some(({ text }) => text === name)),
    );
    const values = writes.filter(({ left }) => left.text === name).map(({ frame, node }) => this.read(node, frame));
    const changes = new RegExp(
      `(?<![\\w@])${name.replace(/\W$/, "")}(\\[.*\\])?\\.(\\w+!|delete|store|update)(?![\\w!])`,
    );
    const isChanged = having.some(({ node }) => changes.test(node.text));
    const addKey = (shape: FieldShape, { frame, node, left }: (typeof writes)[number]): FieldShape =>
      left.field("object")?.text === name ? setKey(shape, readText(left.parts[1]), this.describe(node, frame)) : {};
    const keys = writes.filter(({ left }) => left.type === "element_reference");
    return [...(given ? [given()] : []), ...values, ...(isUnpacked ? [NOTHING] : [])].map((value) =>
      value.kind !== "json"
        ? value
        : isChanged
          ? NOTHING
          : keys.length === 0
            ? value
            : { kind: "json", shape: keys.reduce(addKey, value.shape) },
    );
  }

  private join(values: Value[]): Value {
    const [first = NOTHING] = values;
    if (values.length <= 1) return first;
    const isSame = (one: Value): boolean =>
      "file" in one &&
      "file" in first &&
      one.kind === first.kind &&
      one.file === first.file &&
      (one === first || !("setters" in one) || one.setters.length === 0);
    if (values.every(isSame)) return first;
    if (values.some(({ kind }) => kind !== "json")) return NOTHING;
    return { kind: "json", shape: { ...mergeAlternatives(values.map((one) => this.toShape(one))) } };
  }
}

export function toItem(list: Value): Value {
  return list.kind === "list" ? toRecord(list.file) : NOTHING;
}

function toRecord(file: string): Value {
  return { kind: "object", file, setters: [] };
}

function ofType(type: JsonType): Value {
  return { kind: "json", shape: { types: [type] } };
}

function listPairs({ node }: Call): TreeNode[] {
  return (node.field("arguments")?.parts ?? []).flatMap((one) => (one.type === "hash" ? one.parts : one));
}
