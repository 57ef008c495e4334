// What a controller's method or a closure answers, going by what it returns.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, isBroken, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { leaveUnread, Responses, type Rewrites, readStatusName } from "../declarations/responses.js";
import type { Handler } from "../route.js";
import { describeResource, findResource } from "./bodies.js";
import { CLOSURE, findAssigned, getArgument, getShortName, listReturned, readChain, unwrap } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { readRequest } from "./request.js";
import { type Frame, Values } from "./values.js";

/** The ways to make a response: the default status, and the position of the argument that sets another. */
const FACTORIES: Record<string, [status: number, position?: number]> = {
  make: [200, 1],
  json: [200, 1],
  jsonp: [200, 2],
  view: [200, 2],
  stream: [200, 1],
  noContent: [204, 0],
  download: [200],
  file: [200],
  streamDownload: [200],
  redirectTo: [302, 1],
};
const KEEPS_STATUS =
  /^(header|withHeaders|cookie|with(out)?Cookie|response|toResponse|additional|with|deleteFileAfterSend)$/;
const MAX_DEPTH = 4;

export function readAction(
  action: Located,
  type: Located | undefined,
  methods: string[] | null,
  project: PhpProject,
  rewrites: Rewrites,
): Handler {
  if (isBroken(action.node)) return leaveUnread("it does not parse");
  const reader = new ActionReader(action, type, methods?.includes("POST") ?? true, project);
  const frame: Frame = { ...action, self: type && { kind: "object", type }, depth: 0 };
  reader.readFunction(frame);
  const { responses } = reader;
  const hasOwnCall = type !== undefined && project.findMethod(type, "callAction") !== undefined;
  if (hasOwnCall) responses.withdraw("its controller overrides callAction()");
  return responses.toHandler(readRequest(frame, methods, project), rewrites);
}

class ActionReader {
  readonly responses: Responses;
  private readonly values: Values;

  constructor(
    action: Located,
    private readonly type: Located | undefined,
    private readonly isPost: boolean,
    private readonly project: PhpProject,
  ) {
    this.responses = new Responses(placeOf(action));
    this.values = new Values(project);
  }

  readFunction(frame: Frame): void {
    const { file, node } = frame;
    const returned = listReturned(node);
    for (const value of returned) this.readReturned(value, frame);
    const aborts = findNodes(node, /^function_call_expression$/).flatMap((one) => readChain(one).calls);
    for (const call of aborts.filter(({ name }) => /^abort(_if|_unless)?$/.test(name))) {
      const status = this.readStatus(call.args[call.name === "abort" ? 0 : 1], frame);
      this.responses.send(status, { file, line: call.node.line }, { node: call.node });
    }
    const last = node.field("body")?.parts.at(-1);
    if (returned.length === 0 && !/^(throw\b|abort\()/.test(last?.text ?? "")) this.readReturned(undefined, frame);
    else if (node.type !== "arrow_function" && last?.type !== "return_statement" && !node.field("return_type"))
      this.responses.allow(200);
  }

  private readReturned(outer: TreeNode | undefined, frame: Frame, forced?: number | null): void {
    const { responses, project } = this;
    const { file } = frame;
    const node = outer && unwrap(outer);
    const place = placeOf({ file, node: node ?? frame.node });
    if (node === undefined || /^(null|array_creation_expression|(encapsed_)?string)$/.test(node.type)) {
      responses.send(200, place, { shape: node && this.values.describe(node, frame), node });
      return;
    }
    if (node.type === "conditional_expression") {
      for (const branch of [node.field("body") ?? node.field("condition"), node.field("alternative")])
        this.readReturned(branch, frame);
      return;
    }
    const { start, calls } = readChain(node);
    const setter = calls.findLast(({ name }) => name === "setStatusCode");
    const status = setter ? this.readStatus(setter.args[0], frame) : forced;
    while (calls.length > 1 && (calls.at(-1) === setter || KEEPS_STATUS.test(calls.at(-1)?.name ?? ""))) calls.pop();
    const call = calls.at(-1);
    const form = [getShortName(start), ...calls.map(({ name }) => name)].join(" ").trim();
    const send = (usual: number | null, body?: TreeNode): void => {
      const shape = body && this.values.describe(body, frame);
      responses.send(status === undefined ? usual : status, place, { shape, node: body });
    };
    const resource = findResource({ file, node }, project);
    const factory =
      /^(response|Response) (\w+)$/.exec(form)?.[2] ?? (/^(response|(Json)?Response new)$/.test(form) ? "make" : "");
    const [usual, position] = lookUp(FACTORIES, factory) ?? [];
    const isOwn = /^(\$this|self|static) \w+$/.test(form);
    const helper = isOwn
      ? this.type && project.findMethod(this.type, call?.name ?? "")
      : start === undefined && project.findFunction(form);
    const assigned = node.type === "variable_name" ? findAssigned(node, frame.node) : undefined;

    if (resource !== undefined && call !== undefined) {
      const shape = describeResource(resource, node.text.includes("->additional("), frame, this.values);
      const given = status === undefined ? (resource.isList ? 200 : this.judgeModel(call.args[0], frame)) : status;
      if (given === undefined) responses.allow(200, 201);
      else responses.send(given, place, { shape, isDeclared: true });
    } else if (usual !== undefined && call !== undefined) {
      const given = position === undefined ? undefined : getArgument(call, position, "status");
      const body = /^(make|json)$/.test(factory)
        ? (getArgument(call, 0, "data") ?? call.named.get("content"))
        : undefined;
      send(given ? this.readStatus(given, frame) : usual, body);
    } else if (/^(view|inertia|Inertia render|View make|Storage download)$/.test(form)) send(200);
    else if (/^(redirect|Redirect|back|to_route)\b/.test(form)) send(/\b30\d\b|HTTP_/.test(node.text) ? null : 302);
    else if (helper && call && frame.depth < MAX_DEPTH && status === undefined)
      this.readFunction({ ...helper, self: frame.self, caller: { frame, call }, depth: frame.depth + 1 });
    else if (assigned !== undefined && !frame.node.text.includes(`${node.text}->set`))
      this.readReturned(assigned, frame, status);
    else if (status !== undefined) send(status);
    else if (this.isModel(start, frame) && /(paginate|Paginate|get|all|pluck)$/.test(form)) send(200);
    else {
      const given = this.judgeModel(node, frame, true);
      if (given === undefined) responses.hide(`what it returns at ${file}:${place.line} is not followed`);
      else send(given, node);
    }
  }

  /** A model that the request has created is answered with 201, any other with 200. */
  private judgeModel(value: TreeNode | undefined, frame: Frame, mayBeOther = false): number | undefined {
    const node = (value?.type === "variable_name" && findAssigned(value, frame.node)) || value;
    const { start, calls } = node ? readChain(node) : { start: undefined, calls: [] };
    const names = calls.map(({ name }) => name).filter((name) => !/^(load\w*|refresh)$/.test(name));
    const isModel = this.isModel(start, frame);
    if (isModel && /^(create|forceCreate)$/.test(names.at(-1) ?? "")) return 201;
    if (isModel && names.join() === "new" && frame.node.text.includes(`${value?.text}->save(`)) return 201;
    if (isModel && /^(|find|findOrFail|first|firstOrFail|fresh)$/.test(names.at(-1) ?? "")) return 200;
    if (mayBeOther || this.isPost) return undefined;
    if (/create|save/i.test(frame.node.text)) this.responses.allow(201);
    return 200;
  }

  /** A class of Eloquent's, or a parameter of such a type. */
  private isModel(start: TreeNode | undefined, { file, node }: Frame): boolean {
    const parameter = node.field("parameters")?.parts.find((one) => one.field("name")?.text === start?.text);
    const name = parameter?.field("type") ?? start;
    const type = name && !name.text.startsWith("$") ? this.project.resolveClass({ file, node: name }) : undefined;
    return type !== undefined && this.project.models.isModel(type);
  }

  private readStatus(node: TreeNode | undefined, frame: Frame): number | null {
    if (node?.type !== "variable_name")
      return readStatusName(/::(HTTP_\w+)$/.exec(node?.text ?? "")?.[1] ?? this.project.readText(frame.file, node));
    const parameters = frame.node.field("parameters")?.parts ?? [];
    const index = parameters.findIndex((one) => one.field("name")?.text === node.text);
    const isChanged = findNodes(frame.node, /assignment_expression$/, CLOSURE).some(
      (one) => one.parts[0]?.text === node.text,
    );
    if (frame.caller === undefined || index === -1 || isChanged) return null;
    const given = getArgument(frame.caller.call, index, node.text.slice(1));
    const fallback = parameters[index]?.field("default_value");
    return given ? this.readStatus(given, frame.caller.frame) : this.readStatus(fallback, frame);
  }
}
