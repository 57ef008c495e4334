// What a view answers to one method: the REST framework's own actions, or what the view's code returns.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { isBroken, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { type Body, Responses, readStatusName } from "../declarations/responses.js";
import type { Handler } from "../route.js";
import { describePage, isRewritten } from "./bodies.js";
import { findRewrites } from "./middleware.js";
import { type Call, type Facts, findAssigned, getArgument, listReachable, listReturned, readCall } from "./python.js";
import { getLastName, type PythonProject } from "./python-project.js";
import { describeLiteral, describeSerializer, isSerializer } from "./serializers.js";
import { findMethod, listUnknownBases } from "./view-classes.js";

export interface Target {
  /** A class view has a `type` and the `name` of its method. A function view has a `definition`. */
  type?: Located;
  name: string;
  definition?: Located;
  method: string | undefined;
  findAttribute(name: string): Located | undefined;
}

interface Frame extends Located {
  owner?: Located;
  depth: number;
}

const ACTION_STATUSES: Record<string, number> = {
  list: 200,
  create: 201,
  retrieve: 200,
  update: 200,
  partial_update: 200,
  destroy: 204,
};
/** The default status, and the position of the argument that sets another. */
const RESPONSES: Record<string, [status: number, position?: number]> = {
  Response: [200, 1],
  HttpResponse: [200, 2],
  JsonResponse: [200],
  StreamingHttpResponse: [200],
  FileResponse: [200],
  TemplateResponse: [200],
  render: [200, 4],
  redirect: [302],
  HttpResponseRedirect: [302],
  HttpResponsePermanentRedirect: [301],
  HttpResponseNotAllowed: [405],
  HttpResponseServerError: [500],
};
const MAX_DEPTH = 6;

export function readHandler(target: Target, project: PythonProject): Handler {
  return new HandlerReader(target, project).read();
}

class HandlerReader {
  private readonly responses: Responses;
  private readonly facts: Facts;
  private readonly inputs: (FieldShape | undefined)[] = [];
  private readsMore = false;

  constructor(
    private readonly target: Target,
    private readonly project: PythonProject,
  ) {
    const { method, name } = target;
    this.responses = new Responses(placeOf(this.start));
    this.facts = { "request.method": method, "self.request.method": method, "self.action": name };
  }

  private get start(): Located {
    return (this.target.type ?? this.target.definition) as Located;
  }

  read(): Handler {
    const { target, project, responses } = this;
    const { type } = target;
    if (type === undefined) this.readFunction({ ...this.start, depth: 0 });
    else this.readMethod(target.name, 0);
    const hooks = ["dispatch", "finalize_response"].flatMap(
      (name) => (type && project.findAttribute(type, name)) ?? [],
    );
    if (hooks.some(({ node }) => /\.status_code\s*=[^=]/.test(node.text)))
      responses.withdraw("its view changes the status afterwards");
    if (hooks.some(({ node }) => /\.data\b|Response\(/.test(node.text))) responses.dropShapes();
    if (type !== undefined && listUnknownBases(type, project).length > 0) {
      responses.hide("its view inherits from a library's class");
      this.readsMore = true;
    }
    if (isRewritten("RENDERER", target.findAttribute("renderer_classes"), project)) responses.dropShapes();
    const rewrites = findRewrites(project);
    const [body, ...others] = this.inputs;
    if (
      body === undefined ||
      others.length > 0 ||
      isRewritten("PARSER", target.findAttribute("parser_classes"), project)
    )
      return responses.toHandler(undefined, rewrites);
    return responses.toHandler({ body: this.readsMore ? { ...body, hasAllProperties: false } : body }, rewrites);
  }

  private readMethod(name: string, depth: number, after?: Located): void {
    const found = this.target.type && findMethod(this.target.type, name, this.project, after);
    if (found === undefined || found === "" || depth > MAX_DEPTH)
      this.responses.hide(`${name}() is not among the project's code`);
    else if (typeof found !== "string") this.readFunction({ ...found.method, owner: found.owner, depth });
    else if (found !== name) this.readMethod(found, depth + 1);
    else if (name === "partial_update") this.readMethod("update", depth + 1);
    else this.readAction(name);
  }

  private readAction(action: string): void {
    const { target, project } = this;
    const serializer = this.findViewSerializer();
    const item = serializer && describeSerializer(serializer, "response", project);
    const shape = action === "destroy" ? undefined : action === "list" ? describePage(item, target, project) : item;
    this.responses.send(ACTION_STATUSES[action] ?? null, placeOf(this.start), { shape, isDeclared: true });
    if (action !== "create" && action !== "update") return;
    this.inputs.push(
      serializer && describeSerializer(serializer, target.method === "PATCH" ? "partial" : "request", project),
    );
    const hooks = [`perform_${action}`, "get_serializer_context", "get_queryset", "get_object"].flatMap(
      (name) => target.findAttribute(name) ?? [],
    );
    this.readsMore ||= hooks.some(({ node }) => /request\.(data|POST|FILES)/.test(node.text));
  }

  private readFunction(frame: Frame): void {
    const { file, node } = frame;
    if (node.type !== "function_definition" || isBroken(node)) {
      this.responses.hide(`the code at ${file}:${node.line} could not be read`);
      return;
    }
    const reached = listReachable(node, this.facts);
    const isInput = (one: TreeNode | undefined): boolean =>
      /^(self\.)?request\.(data|POST|FILES|body)$/.test(one?.text ?? "");
    const validations = reached
      .flatMap((one) => readCall(one) ?? [])
      .filter((call) => isInput(getArgument(call, 1, "data")) && this.isSerializerCall(call, frame));
    for (const call of validations) {
      const partial = call.named.get("partial")?.text ?? "False";
      const isPartial =
        partial === "True" || (partial !== "False" && this.target.method !== "POST" && this.target.method !== "PUT");
      this.inputs.push(this.describeCall(call, isPartial ? "partial" : "request", frame));
    }
    this.readsMore ||= reached.filter(isInput).length > validations.length;
    for (const value of listReturned(node, this.facts)) this.readReturned(value, frame);
    if (reached.some((one) => one.field("left")?.field("attribute")?.text === "status_code"))
      this.responses.withdraw("it sets status_code by itself");
    if (reached.some((one) => /\.data\b/.test(one.field("left")?.text ?? ""))) this.responses.dropShapes();
    const own = this.project
      .listDecorators(frame)
      .find((one) => this.project.resolve(file, readCall(one)?.callee ?? one).kind === "function");
    if (own !== undefined) this.responses.hide(`the decorator at ${file}:${own.line} may answer in its place`);
  }

  private readReturned(value: TreeNode | undefined, frame: Frame): void {
    const { responses, project } = this;
    const { file, depth } = frame;
    const node = value?.type === "identifier" ? findAssigned(value, frame.node) : value;
    const place = placeOf({ file, node: value ?? frame.node });
    const call = readCall(node);
    const receiver = call?.callee.field("object")?.text ?? "";
    const callee = project.resolve(file, call?.callee);
    const name =
      callee.kind === "library" && /^(django|rest_framework)\./.test(callee.name) ? getLastName(callee.name) : "";
    const [usual = readStatusName(/^HttpResponse(\w+)$/.exec(name)?.[1] ?? ""), position = -1] =
      lookUp(RESPONSES, name) ?? [];
    if (call !== undefined && usual !== null) {
      const given = getArgument(call, position, "status");
      const text = given?.type === "attribute" ? getLastName(given.text) : given && project.readText(file, given);
      const isComputed = call.isOpen || call.named.has("permanent");
      const body = /^(Json)?Response$/.test(name) ? this.readBody(getArgument(call, 0, "data"), frame) : {};
      responses.send(isComputed ? null : text === undefined ? usual : readStatusName(text), place, body);
    } else if (call?.name === "get_paginated_response") responses.send(200, place);
    else if (call !== undefined && receiver === "self") this.readMethod(call.name, depth + 1);
    else if (call !== undefined && receiver.startsWith("super(")) this.readMethod(call.name, depth + 1, frame.owner);
    else if (callee.kind === "function" && depth < MAX_DEPTH) this.readFunction({ ...callee, depth: depth + 2 });
    else responses.hide(`what it returns at ${file}:${place.line} is not followed`);
  }

  private readBody(node: TreeNode | undefined, frame: Frame): Body {
    const owner = node?.field("attribute")?.text === "data" ? node.field("object") : undefined;
    const call = readCall(owner?.type === "identifier" ? findAssigned(owner, frame.node) : owner);
    if (call === undefined) return { node, shape: node && describeLiteral({ file: frame.file, node }) };
    return { shape: this.describeCall(call, "response", frame), isDeclared: true };
  }

  private isSerializerCall(call: Call, { file }: Frame): boolean {
    const type = this.project.resolve(file, call.callee);
    return /serializer/i.test(call.callee.text) || (type.kind === "class" && isSerializer(type, this.project));
  }

  private describeCall(call: Call, use: "request" | "partial" | "response", { file }: Frame): FieldShape | undefined {
    const own = this.project.resolve(file, call.callee);
    const isViews = /^self\.(get_serializer|serializer_class|get_serializer_class\(\))$/.test(call.callee.text);
    const type = isViews ? this.findViewSerializer() : own.kind === "class" ? own : undefined;
    const shape = type && describeSerializer(type, use, this.project);
    const many = call.named.get("many")?.text ?? "False";
    return many === "False" ? shape : many === "True" && shape ? { types: ["array"], items: shape } : undefined;
  }

  /** Undefined unless the method and the action settle which one it is. */
  private findViewSerializer(): Located | undefined {
    const { target, project } = this;
    if (target.findAttribute("get_serializer") !== undefined) return undefined;
    const usual = target.findAttribute("serializer_class");
    const chooser = target.findAttribute("get_serializer_class");
    const isOnlyChooser =
      target.type &&
      project.readLineage(target.type).own.filter((one) => project.listOwnNames(one).includes("get_serializer_class"))
        .length === 1;
    const choices = chooser
      ? listReturned(chooser.node, this.facts).map((node) => {
          const isUsual =
            node?.text === "self.serializer_class" ||
            (isOnlyChooser && /^super\(.*\)\.get_serializer_class\(\)$/.test(node?.text ?? ""));
          return isUsual ? usual : node && { file: chooser.file, node };
        })
      : [usual];
    const [only] = choices;
    const isReassigned =
      target.type &&
      project.readLineage(target.type).own.some(({ node }) => /self\.serializer_class\s*=[^=]/.test(node.text));
    const type = only && choices.length === 1 && !isReassigned ? project.resolve(only.file, only.node) : undefined;
    return type?.kind === "class" ? type : undefined;
  }
}
