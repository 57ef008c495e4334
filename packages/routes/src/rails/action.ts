// What an action renders, in its own code and in the controller's methods that it calls.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, isBroken, type Located, placeOf } from "../declarations/parsed-files.js";
import { leaveUnread, Responses, readStatusName } from "../declarations/responses.js";
import { type Handler, UNKNOWN } from "../route.js";
import type { Controller, Controllers } from "./controllers.js";
import { describeTemplate } from "./jbuilder.js";
import { findRewrites } from "./middleware.js";
import { readParameters } from "./parameters.js";
import { type Call, listStatements, listValues, readCall, readText } from "./ruby.js";
import { describeRendered } from "./serializers.js";
import { type Value, type Frame as ValueFrame, Values } from "./values.js";

/** A method that is being read, and the call that led to it. */
interface Frame extends ValueFrame {
  caller?: { frame: Frame; call: Call };
  depth: number;
}

const RENDERS = /^(render|head|redirect_to|redirect_back(_or_to)?|send_data|send_file)$/;
const MAY_RENDER =
  /^(render_(?!to_string)\w+|respond_with\w*|\w+_response|paginate|send|public_send|send_stream|super)$/;
const MAX_DEPTH = 5;

export function readAction(
  controller: Controller,
  action: string,
  methods: string[] | null,
  controllers: Controllers,
): Handler {
  const [method] = controllers.listMethods(controller, action);
  const [template] = controllers.listTemplates(controller, action);
  if (method === undefined ? template === undefined : isBroken(method.node))
    return leaveUnread("its action is not among the project's code");
  const place = method ? placeOf(method) : { file: template ?? "", line: 1 };
  const reader = new ActionReader(controller, action, controllers, new Responses(place));
  const { responses } = reader;
  const alwaysRenders = method !== undefined && reader.readMethod(reader.enter(method, 0));
  const rendersSuccess = responses.hasSuccess;
  reader.readFilters();
  // Without a template, Rails answers 204. Whether a path gets that far is certain only if no other gives a success.
  if (!alwaysRenders && template !== undefined && !reader.isHidden)
    responses.send(200, place, { describe: () => reader.describeTemplate(action), isDeclared: true });
  else if (!alwaysRenders && !rendersSuccess && !reader.isHidden) responses.send(204, place, { isDeclared: true });
  else if (!alwaysRenders) responses.allow(204);
  const rewrites = findRewrites(controller, reader.visited, controllers);
  return responses.toHandler(readParameters(reader.visited, controller, methods, reader.values), rewrites);
}

class ActionReader {
  readonly visited: Frame[] = [];
  readonly values: Values;
  private readonly self: Value;
  isHidden = false;
  private isInFilter = false;
  private readonly known = new Map<TreeNode, boolean>();

  constructor(
    private readonly controller: Controller,
    private readonly action: string,
    private readonly controllers: Controllers,
    readonly responses: Responses,
  ) {
    this.values = new Values(controllers);
    this.self = { kind: "object", file: controller.file, setters: this.visited };
  }

  enter(method: Located, depth: number, caller?: Frame["caller"]): Frame {
    return { ...this.values.enter(method, this.self, caller?.call, caller?.frame), caller, depth };
  }

  describeTemplate(name: string): FieldShape | undefined {
    return describeTemplate(name, this.controller, this.self, this.values);
  }

  /** Gives whether every path through it renders or raises. */
  readMethod(frame: Frame): boolean {
    if (!this.visited.some(({ node }) => node === frame.node)) this.visited.push(frame);
    const body = frame.node.field("body");
    const rendering = new Set<TreeNode>();
    for (const node of findNodes(body, /^(call|identifier|super)$/)) {
      const call = /^(method|left)$/.test(node.role ?? "") ? undefined : readCall(node);
      if (call !== undefined && (call.receiver?.type ?? "self") === "self" && this.readCall(call, frame))
        rendering.add(node);
    }
    if (
      /\b(response|self)\.(status|response_body|body|stream)\b(\s*=[^=]|\.write)/.test(
        body?.text.replace(/(?<!self\.)\bresponse\s*=[\s\S]*/, "") ?? "",
      )
    )
      this.hide("it sets the response by itself", true);
    return body !== undefined && alwaysReaches(body, rendering);
  }

  /** A filter that runs before the action may answer in its place. */
  readFilters(): void {
    const { controllers, controller, action } = this;
    const macros = controllers.listMacros(controller).filter(({ options }) => {
      const lists = (key: string): boolean =>
        listValues([options.get(key)]).some((node) => [action, UNKNOWN].includes(readText(node)));
      return (!options.has("only") || lists("only")) && !lists("except");
    });
    this.isInFilter = true;
    for (const { name, args } of macros) {
      if (!/^(prepend_)?(before|around|after)_action$/.test(name)) continue;
      for (const node of args) {
        const [method] = controllers.listMethods(controller, readText(node));
        if (method !== undefined) this.readMethod(this.enter(method, 1));
      }
    }
  }

  private readCall(call: Call, frame: Frame): boolean {
    const { name, node } = call;
    if (name === "raise") return true;
    if (RENDERS.test(name)) {
      this.readRender(call, frame);
      return true;
    }
    const all = this.controllers.listMethods(
      this.controller,
      name === "super" ? (frame.node.field("name")?.text ?? "") : name,
    );
    const method = name === "super" ? all[all.findIndex((one) => one.node === frame.node) + 1] : all[0];
    if (method === undefined || frame.depth >= MAX_DEPTH) {
      const isVariable = node.type === "identifier" && new RegExp(`\\b${name}\\s*=[^=]`).test(frame.node.text);
      const mayRender = method ? /\b(render|head)\b/.test(method.node.text) : MAY_RENDER.test(name) && !isVariable;
      if (mayRender && !this.isInFilter) this.hide(`${name} at ${frame.file}:${node.line} is not followed`);
      return false;
    }
    // A method without parameters does the same for every caller.
    const key = method.node.field("parameters") ? node : method.node;
    if (this.known.has(key)) return this.known.get(key) === true;
    this.known.set(key, false);
    const renders = this.readMethod(this.enter(method, frame.depth + 1, { frame, call }));
    if (key === node && renders) this.known.delete(key);
    else this.known.set(key, renders);
    return renders;
  }

  private readRender(call: Call, frame: Frame): void {
    const { name, args, options, node } = call;
    const given = name === "head" ? args[0] : options.get("status");
    const usual = name.startsWith("redirect") ? 302 : 200;
    const choices = given
      ? listChoices(given, frame).map((one) => readStatusName(readText(one.node)))
      : [call.isOpen ? null : usual];
    const json = options.get("json");
    const view =
      name === "render" && json === undefined
        ? (args[0] ?? options.get("template") ?? options.get("action") ?? options.get("partial"))
        : undefined;
    const template = view
      ? readText(view).replace(/[^/]*$/, (last) => (options.has("partial") ? `_${last}` : last))
      : name === "render" && [...options.keys()].every((key) => /^(status|formats)$/.test(key))
        ? this.action
        : undefined;
    const describe = (): FieldShape | undefined =>
      template ? this.describeTemplate(template) : json && describeRendered(json, call, frame, this.values);
    for (const status of choices) {
      if (!this.isInFilter || (status ?? 0) >= 400)
        this.responses.send(status, placeOf({ file: frame.file, node }), {
          describe,
          isDeclared: template !== undefined,
          node: json && listChoices(json, frame)[0]?.node,
        });
      else if (status !== null) this.responses.allow(status);
    }
  }

  private hide(reason: string, withdraws = false): void {
    this.isHidden = true;
    if (withdraws) this.responses.withdraw(reason);
    else this.responses.hide(reason);
  }
}

/** What an expression may be: either side of a condition, and for a parameter what the caller gave. */
function listChoices(node: TreeNode, frame: Frame): Located[] {
  const sides =
    node.type === "conditional"
      ? [node.field("consequence"), node.field("alternative")]
      : node.type === "parenthesized_statements"
        ? [node.parts.at(-1)]
        : undefined;
  if (sides !== undefined) return sides.flatMap((side) => (side ? listChoices(side, frame) : []));
  const parameters = frame.node.field("parameters")?.parts ?? [];
  const index = parameters.findIndex((one) => (one.field("name") ?? one).text === node.text);
  const parameter = parameters[index];
  const writes = findNodes(frame.node, /assignment$/).filter((one) => one.field("left")?.text === node.text);
  const isChanged = writes.length > 0;
  const values = writes.flatMap((one) =>
    one.type === "assignment" && one.end <= node.start ? one.fields("right") : [],
  );
  if (parameter === undefined && isChanged && node.type === "identifier" && values.length === writes.length)
    return values.flatMap((value) => listChoices(value, frame));
  if (parameter === undefined || frame.caller === undefined || frame.caller.call.isOpen || isChanged)
    return [{ file: frame.file, node }];
  const { call } = frame.caller;
  const hash = call.node.field("arguments")?.parts[index];
  const given =
    parameter.type === "keyword_parameter"
      ? call.options.get(node.text)
      : (call.args[index] ?? (hash?.type === "hash" ? hash : undefined));
  return given
    ? listChoices(given, frame.caller.frame)
    : [{ file: frame.file, node: parameter.field("value") ?? node }];
}

function alwaysReaches(node: TreeNode | undefined, targets: Set<TreeNode>): boolean {
  if (node === undefined) return false;
  const reaches = (inner: TreeNode | undefined): boolean => alwaysReaches(inner, targets);
  if (targets.has(node)) return true;
  if (/^(if|unless|elsif|conditional)$/.test(node.type))
    return reaches(node.field("consequence")) && reaches(node.field("alternative"));
  if (node.type === "case")
    return node.parts.at(-1)?.type === "else" && node.parts.filter(({ role }) => role !== "value").every(reaches);
  if (node.type === "when") return reaches(node.field("body"));
  if (node.type === "binary") return reaches(node.field("left"));
  const call = node.type === "call" ? readCall(node) : undefined;
  if (call?.name === "respond_to")
    return (
      call.block !== undefined &&
      listStatements(call.block).every((one) => reaches(one.field("block")?.field("body") ?? one))
    );
  if (call?.receiver?.text === "format") return reaches(call.block?.field("body"));
  return (
    /^(body_statement|block_body|then|else|begin|return|argument_list|parenthesized_statements)$/.test(node.type) &&
    node.parts.some(reaches)
  );
}
