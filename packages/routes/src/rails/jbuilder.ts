// The body that a Jbuilder template gives.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { extend, setKey } from "../declarations/objects.js";
import { findNodes, placeOf } from "../declarations/parsed-files.js";
import type { Controller } from "./controllers.js";
import { type Call, listStatements, listValues, readCall, readText } from "./ruby.js";
import { type Frame, NOTHING, toItem, type Value, type Values } from "./values.js";

const MAX_DEPTH = 6;

/** `self` is the controller, whose instance variables the template sees. */
export function describeTemplate(
  name: string,
  controller: Controller,
  self: Value,
  values: Values,
): FieldShape | undefined {
  const { files } = values.controllers;
  const { home } = controller;
  const isReformatted = files
    .listStarting(`${home}config/`)
    .some((file) => file.endsWith(".rb") && files.read(file).includes("Jbuilder.key_format"));
  if (isReformatted || files.listStarting(`${home}app/views/layouts/`).some((file) => file.endsWith(".jbuilder")))
    return undefined;
  const template = new Template(controller, self, values);
  const shape = template.build((target) => template.render(target, name, new Map()));
  return template.isPlain ? shape : undefined;
}

class Template {
  isPlain = true;
  private depth = 0;

  constructor(
    private readonly controller: Controller,
    private readonly self: Value,
    private readonly values: Values,
  ) {}

  build(fill: (shape: FieldShape) => void): FieldShape {
    const shape: FieldShape = { types: ["object"], properties: {}, hasAllProperties: true };
    fill(shape);
    return Object.keys(shape.properties ?? {}).length > 0
      ? shape
      : { types: shape.items && ["array"], items: shape.items };
  }

  render(shape: FieldShape, name: string, given: Frame["given"]): void {
    const { controllers } = this.values;
    const file = controllers.listTemplates(this.controller, name).find((one) => one.endsWith(".jbuilder"));
    const tree = file === undefined ? undefined : controllers.files.tree(file);
    if (file === undefined || tree?.errorLine !== null || this.depth >= MAX_DEPTH) {
      shape.hasAllProperties = false;
      return;
    }
    shape.place ??= { file, line: 1 };
    this.depth++;
    this.add(shape, tree.root, { file, node: tree.root, self: this.self, given });
    this.depth--;
  }

  private add(shape: FieldShape, node: TreeNode, frame: Frame): void {
    const call = readCall(node);
    if (call?.receiver?.text === "json") this.addCall(shape, call, frame);
    else if (node.type === "identifier" && node.text === "json") shape.hasAllProperties = false;
    else for (const part of node.parts) this.add(shape, part, frame);
  }

  private addCall(shape: FieldShape, call: Call, frame: Frame): void {
    const { name, args, options, block, node } = call;
    const { values } = this;
    const place = placeOf({ file: frame.file, node });
    const [first, ...others] = args;
    if (/^(key_format|deep_format_keys)!$/.test(name)) this.isPlain = false;
    else if (/^cache(_if|_root)?!$/.test(name)) for (const one of listStatements(block)) this.add(shape, one, frame);
    else if (name === "array!" || (name === "call" && block))
      shape.items = this.describeItem(toItem(values.read(first, frame)), others, call, frame);
    else if (name === "child!") shape.items = shape.items ? {} : this.describeItem(NOTHING, [], call, frame);
    else if (/^(extract!|call)$/.test(name)) this.extract(shape, values.read(first, frame), others, frame);
    else if (name === "partial!" && options.has("collection") && options.has("as"))
      shape.items = this.build((item) =>
        this.renderPartial(item, first, toItem(values.read(options.get("collection"), frame)), call, frame),
      );
    else if (name === "partial!") this.renderPartial(shape, first, NOTHING, call, frame);
    else if (name === "merge!")
      Object.assign(shape, extend(shape, values.describe(node.field("arguments")?.parts[0], frame)));
    else if (name === "set!") set(shape, readText(first), { ...this.describeMember(others, call, frame), place });
    else if (name.endsWith("!")) shape.hasAllProperties &&= name === "ignore_nil!";
    else set(shape, name, { ...this.describeMember(args, call, frame), place });
  }

  private describeMember([first, ...names]: TreeNode[], call: Call, frame: Frame): FieldShape {
    const { options, block, node } = call;
    if (block === undefined && names.length === 0 && options.size === 0)
      return this.values.describe(first ?? findNodes(node, /^hash$/)[0], frame);
    const value = this.values.read(first, frame);
    if (block ? first !== undefined : value.kind === "list")
      return { types: ["array"], items: this.describeItem(toItem(value), names, call, frame) };
    // Jbuilder looks at the value to tell a list from one object.
    return block || value.kind === "object" ? this.describeItem(value, names, call, frame) : {};
  }

  private describeItem(item: Value, names: TreeNode[], call: Call, frame: Frame): FieldShape {
    const { block, options } = call;
    return this.build((shape) => {
      if (block !== undefined) {
        const inner = this.values.enterBlock(block, item, frame);
        for (const node of listStatements(block)) this.add(shape, node, inner);
      } else if (options.has("partial")) this.renderPartial(shape, undefined, item, call, frame);
      else this.extract(shape, item, names, frame);
    });
  }

  private extract(shape: FieldShape, owner: Value, names: TreeNode[], { file }: Frame): void {
    for (const node of listValues(names)) {
      const name = readText(node);
      set(shape, name, { ...this.values.toShape(this.values.send(owner, name)), place: placeOf({ file, node }) });
    }
  }

  private renderPartial(
    shape: FieldShape,
    name: TreeNode | undefined,
    item: Value,
    { options }: Call,
    frame: Frame,
  ): void {
    const pairs = (options.get("locals")?.parts ?? []).map(
      (pair) => [readText(pair.field("key")), pair.field("value")] as const,
    );
    const given: Frame["given"] = new Map(
      [...options, ...pairs].map(([key, node]) => [key, () => this.values.read(node, frame)]),
    );
    if (options.has("as")) given.set(readText(options.get("as")), () => item);
    this.render(shape, readText(name ?? options.get("partial")).replace(/[^/]*$/, "_$&"), given);
  }
}

function set(shape: FieldShape, key: string, value: FieldShape): void {
  Object.assign(shape, setKey(shape, key, value));
}
