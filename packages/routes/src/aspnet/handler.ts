// What an action or a minimal API's handler answers, by its return type and by the results that it returns.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { isBroken, lookUp, placeOf } from "../declarations/parsed-files.js";
import { leaveUnread, Responses, readStatusName } from "../declarations/responses.js";
import type { Handler } from "../route.js";
import { type Call, getInitializer, getName, listReturned, listTypeArguments, readCall } from "./csharp.js";
import type { CSharpProject, Lineage, Written } from "./csharp-project.js";
import { findRewrites } from "./middleware.js";
import { readRequest } from "./request.js";
import { Shapes } from "./shapes.js";

export interface Target {
  method: Written;
  /** The controller's. A minimal API has none. */
  lineage?: Lineage;
  template: string;
  methods: string[] | null;
  /** A parameter of a complex type is the body, without saying so. */
  infersSources: boolean;
}

const RESULT =
  /^(I?ActionResult|IResult|Results|\w+HttpResult|(Object|Json|Content|File\w*|\w*View|Redirect\w*|StatusCode|Ok\w*|Created\w*|NoContent)Result|HttpResponseMessage)$/;
const PLAIN =
  /^(Json|Content|Text|Bytes|Stream|Empty|(Partial)?View|Page|(Physical|Virtual)?File(Content|Stream)?|Object)$/;
const OTHERS: Record<string, number> = { Forbid: 403, Challenge: 401, ValidationProblem: 400, Problem: 500 };
const MAX_DEPTH = 4;

export function readHandler(target: Target, project: CSharpProject): Handler {
  const { method, lineage } = target;
  if (isBroken(method.node)) return leaveUnread("it does not parse");
  const shapes = new Shapes(project);
  const reader = new ResultReader(target, shapes, project);
  const { responses } = reader;
  reader.readFunction(method, 0);
  if (/Response\.(StatusCode\s*=[^=]|Redirect\()/.test(method.node.text))
    responses.withdraw("it sets the status by itself");
  return responses.toHandler(readRequest(target, shapes, project), findRewrites(lineage !== undefined, project));
}

class ResultReader {
  readonly responses: Responses;
  /** The `T` of `ActionResult<T>`. */
  private promised: FieldShape | undefined;

  constructor(
    private readonly target: Target,
    private readonly shapes: Shapes,
    private readonly project: CSharpProject,
  ) {
    this.responses = new Responses(placeOf(target.method));
  }

  readFunction(method: Written, depth: number): void {
    const { responses } = this;
    const written = method.node.field("returns") ?? method.node.field("type");
    const type = /^(Value)?Task$/.test(getName(written)) ? (listTypeArguments(written)[0] ?? written) : written;
    const name = getName(type?.type === "nullable_type" ? type.field("type") : type);
    const returned = listReturned(method.node);
    const place = placeOf(method);
    const describe = (node: TreeNode | undefined): FieldShape | undefined =>
      node && this.shapes.describe({ ...method, node }, "response");
    const typed = (name === "Results" ? listTypeArguments(type) : type ? [type] : []).map((node) => ({
      node,
      status: /^(Json|Content|Problem|StatusCode|Redirect)/.test(getName(node)) ? null : readResultName(getName(node)),
    }));
    const isOwn = type !== undefined && this.project.findType({ ...method, node: type }).length > 0;

    if (/^(void|(Value)?Task)$/.test(name) || (type === undefined && returned.every((value) => value === undefined)))
      responses.send(200, place, { isDeclared: true });
    else if (
      !isOwn &&
      !/(?<!Http)Result$/.test(name) &&
      typed.length > 0 &&
      typed.every(({ status }) => status !== null)
    )
      for (const { node, status } of typed)
        responses.send(status, place, { shape: describe(listTypeArguments(node)[0]), isDeclared: true });
    else if (type !== undefined && !this.isResult({ ...method, node: type }) && !/^(object|dynamic)$/.test(name)) {
      responses.send(200, place, { shape: describe(type), isDeclared: true });
      this.allowEmpty();
    } else {
      if (name === "ActionResult") this.promised ??= describe(listTypeArguments(type)[0]);
      for (const value of returned) this.readReturned(value, method, depth);
    }
  }

  private readReturned(node: TreeNode | undefined, method: Written, depth: number): void {
    const { responses, project } = this;
    const { file } = method;
    const place = placeOf({ file, node: node ?? method.node });
    const read = (values: (TreeNode | undefined)[]): void => {
      for (const value of values) this.readReturned(value, method, depth);
    };
    const call = readCall(node);
    const local = node?.type === "identifier" ? project.findLocal({ file, node }) : undefined;
    if (node === undefined || node.type === "throw_expression") return;
    if (/^(await|parenthesized|cast)_expression$/.test(node.type)) read([node.parts.at(-1)]);
    else if (node.type === "conditional_expression") read([node.field("consequence"), node.field("alternative")]);
    else if (node.type === "switch_expression") read(node.parts.slice(1).map(({ parts }) => parts.at(-1)));
    else if (call?.name === "FromResult") read(call.args);
    else if (local !== undefined && getInitializer(local) !== undefined) read([getInitializer(local)]);
    else if (call === undefined || !this.readCall(call, method, depth)) {
      const isValue =
        /^(anonymous_object_creation|interpolated_string|(implicit_)?array_creation|collection)_expression$|_literal$/.test(
          node.type,
        ) ||
        (call?.node.type === "object_creation_expression" &&
          !this.isResult({ ...method, node: node.field("type") ?? node }));
      if (
        isValue ||
        ((this.promised !== undefined || this.target.lineage === undefined) && !this.mayBeResult(node, method))
      ) {
        responses.send(200, place, this.describeBody(node, method));
        this.allowEmpty();
      } else responses.hide(`what it returns at ${file}:${place.line} is not followed`);
    }
  }

  /** Gives whether the call is a result of the framework's, or a method that could be followed. */
  private readCall(call: Call, method: Written, depth: number): boolean {
    const { name, receiver, args, named, node } = call;
    const { file } = method;
    const isNew = node.type === "object_creation_expression";
    const callee = node.field("function");
    const [own, ...others] = callee ? this.project.findMembers({ file, node: callee }) : [];
    const fitting = [own, ...others].filter((one) => one?.node.field("body") && one.node !== method.node);
    if (
      own !== undefined &&
      (readResultName(name) === null ||
        fitting.every((one) => one?.node.field("parameters")?.parts.length === args.length))
    ) {
      for (const one of depth < MAX_DEPTH && fitting.length === 1 ? fitting : [])
        if (one) this.readFunction(one, depth + 1);
      return depth < MAX_DEPTH && fitting.length === 1;
    }
    if (isNew ? !name.endsWith("Result") : !/^(|this|base|(.*\.)?(Typed)?Results)$/.test(receiver?.text ?? ""))
      return false;
    const kind = isNew ? name.replace(/(?<=.)ObjectResult$|Result$/, "") : name;
    const setting = node
      .field("initializer")
      ?.parts.find((one) => one.field("left")?.text === "StatusCode")
      ?.field("right");
    const given = setting ?? named.get("statusCode") ?? (kind === "StatusCode" ? args[0] : undefined);
    const usual = readResultName(kind);
    if (given === undefined && usual === null) return false;
    const status = given
      ? (readStatusName(getName(given.field("value") ?? given)) ?? readStatusName(this.project.readText(file, given)))
      : usual;
    const body = /^(Ok|Json|Object)$/.test(kind)
      ? args[0]
      : args.length > (/^(Created|Accepted|StatusCode)/.test(kind) ? 1 : 0) && !PLAIN.test(kind)
        ? args.at(-1)
        : undefined;
    this.responses.send(
      status,
      placeOf({ file, node }),
      (status ?? 0) < 300 && body ? this.describeBody(body, method) : { node: body },
    );
    if (kind === "Ok" && body !== undefined) this.allowEmpty(body);
    return true;
  }

  private describeBody(
    value: TreeNode,
    method: Written,
  ): { shape?: FieldShape; isDeclared?: boolean; node?: TreeNode } {
    const local = value.type === "identifier" ? this.project.findLocal({ file: method.file, node: value }) : undefined;
    const node = (local && getInitializer(local)) ?? value;
    if (node.type === "anonymous_object_creation_expression")
      return { shape: this.shapes.describeAnonymous({ ...method, node }), node };
    const made = node.type === "object_creation_expression" ? node.field("type") : undefined;
    return {
      shape: made ? this.shapes.describe({ ...method, node: made }, "response") : this.promised,
      isDeclared: true,
    };
  }

  /** MVC answers 204 for a value that is null. */
  private allowEmpty(value?: TreeNode): void {
    if (this.target.lineage !== undefined && !/creation_expression$/.test(value?.type ?? "")) this.responses.allow(204);
  }

  private isResult(type: Written): boolean {
    const own = this.project.findType(type);
    if (own.length === 0)
      return RESULT.test(getName(type.node.type === "nullable_type" ? type.node.field("type") : type.node));
    const bases = this.project
      .readLineage(own)
      .parts.flatMap(({ node }) => node.parts.filter((one) => one.type === "base_list"));
    return bases.some(({ text }) =>
      /\b(I?Action|I|Object|Json|File|StatusCode)Result\b|IConvertToActionResult/.test(text),
    );
  }

  /** Where a value and a result are both allowed, only a method that is declared to give a result gives one. */
  private mayBeResult(node: TreeNode, method: Written): boolean {
    const name = readCall(node)?.name ?? getName(node).replace(/\W[\s\S]*/, "");
    if (/Result|Respon|^(Match|Fold|Send)(Async)?$/.test(name) && (this.promised === undefined || name !== "Send"))
      return true;
    if (node.type === "identifier") return new RegExp(`(Result\\b.*|var) ${name}\\b`).test(method.node.text);
    return (
      /Results\./.test(node.text) ||
      this.project.files
        .search(new RegExp(`\\b(I?ActionResult|IResult|Results<)[^\\n(=]*\\s${name}\\s*[(<]`))
        .some((file) => !/Controller\.cs$/.test(file))
    );
  }
}

function readResultName(name: string): number | null {
  const plain = name.replace(/HttpResult$/, "");
  if (/Redirect/.test(plain)) return /Preserve/.test(plain) ? null : /Permanent/.test(plain) ? 301 : 302;
  return PLAIN.test(plain) ? 200 : (lookUp(OTHERS, plain) ?? readStatusName(plain.replace(/At(Action|Route)$/, "")));
}
