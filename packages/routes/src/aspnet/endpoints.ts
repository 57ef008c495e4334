// The routes of minimal APIs: `MapGet` and its kin, on an app or on a group that is made from one.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, holds, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { leaveUnread } from "../declarations/responses.js";
import { type Handler, UNKNOWN } from "../route.js";
import { addGroup, type Group } from "../router-tree.js";
import {
  type Call,
  FUNCTION,
  getInitializer,
  getName,
  hasModifier,
  listParameters,
  listReturned,
  readCall,
  TYPE,
} from "./csharp.js";
import type { CSharpProject } from "./csharp-project.js";
import { readHandler } from "./handler.js";
import { listCalls } from "./settings.js";
import { addDoubt, addTemplate } from "./templates.js";

/** What endpoints are mapped on. */
interface Builder {
  group: Group;
  versions: string[];
}

const MAPS =
  /\.Map(Get|Post|Put|Patch|Delete|Methods|HealthChecks|Hub|IdentityApi|GraphQL|OpenApi|Swagger|Metrics|When)?\s*[(<]|\.Use(HealthChecks|Swagger)\(/;
const BUILDERS = /WebApplication|IEndpointRouteBuilder|RouteGroupBuilder|IApplicationBuilder/;
const KEEPS_GROUP =
  /^(With|Require|Allow|Add|Disable|Produces|Has|Report|Use|Exclude|Cache|NewVersionedApi|MapToApiVersion|Accepts)/;
const MAX_DEPTH = 24;

/** Libraries' own endpoints, and the path below which they lie unless the call names one. */
const LIBRARY_PATHS: Record<string, string> = {
  MapHealthChecks: "",
  UseHealthChecks: "",
  MapHub: "",
  MapIdentityApi: "",
  MapGraphQL: "graphql",
  MapOpenApi: "openapi",
  MapSwagger: "swagger",
  UseSwagger: "swagger",
  MapMetrics: "metrics",
};

export function addEndpoints(files: string[], project: CSharpProject, app: Group): void {
  const builders = new Builders(project, app);
  for (const file of files) {
    const text = project.files.read(file);
    if (!MAPS.test(text) || !(BUILDERS.test(text) || /\.Map(Get|Post|Put|Patch|Delete)\(/.test(text))) continue;
    const { root, errorLine } = project.files.tree(file);
    if (errorLine !== null) addDoubt(app, UNKNOWN, "the file does not parse", { file, line: errorLine });
    const calls = findNodes(root, /^invocation_expression$/).flatMap((node) => readCall(node) ?? []);
    for (const call of calls) addCall(file, call, builders, project);
  }
}

function addCall(file: string, call: Call, builders: Builders, project: CSharpProject): void {
  const { name, receiver, args, named, node } = call;
  const verb = /^Map(Get|Post|Put|Patch|Delete|Methods|)$/.exec(name)?.[1];
  const library = lookUp(LIBRARY_PATHS, name);
  if (receiver === undefined || (verb === undefined && library === undefined && name !== "MapWhen")) return;
  const place = { file, line: node.field("function")?.field("name")?.line ?? node.line };
  const pattern = named.get("pattern") ?? args[0];
  const template = project.readText(file, pattern);
  const target = named.get("handler") ?? args.at(-1);
  // `Map` is also what object mappers call their method.
  if (verb === "" && (args.length !== 2 || (template === UNKNOWN && !/^(app|endpoints)$/.test(receiver.text)))) return;
  // A branch that only leads to endpoints has no routes but theirs.
  if (
    name === "MapWhen" &&
    /\.UseEndpoints\(/.test(node.text) &&
    !/\.(Run|Use|UseMiddleware|UseSpa)\s*[(<]/.test(node.text)
  )
    return;
  for (const { group, versions } of builders.resolve({ file, node: receiver })) {
    const path = `/${template}`;
    const doubtBelow = (start: string, reason: string): void => addDoubt(group, `/${start}/${UNKNOWN}`, reason, place);
    if (name === "MapWhen")
      doubtBelow(
        /StartsWithSegments\("([^"]*)"/.exec(pattern?.text ?? "")?.[1] ?? "",
        "this branch answers requests by itself",
      );
    else if (library !== undefined)
      doubtBelow(
        template === UNKNOWN && (library !== "" || !pattern) ? library : template.replace(/\{.*/, ""),
        `${name} serves a library's endpoints`,
      );
    else if (verb === "" && /\.(Run|Use\w*)\(/.test(target?.text ?? ""))
      doubtBelow(template, "this branch answers requests by itself");
    else {
      const listed = findNodes(args[1], /^(string_literal|member_access_expression)$/, /^member_access/).map((one) =>
        getName(one).replaceAll('"', ""),
      );
      const methods =
        verb === "" ? null : (verb === "Methods" ? listed : [verb ?? ""]).map((method) => method.toUpperCase());
      const read = (): Handler => {
        const [method, ...others] =
          target === undefined
            ? []
            : FUNCTION.test(target.type)
              ? [{ file, node: target }]
              : project.findMembers({ file, node: target });
        const isRead = method !== undefined && others.length === 0 && FUNCTION.test(method.node.type);
        return isRead
          ? readHandler({ method, template: group.prefix + path, methods, infersSources: true }, project)
          : leaveUnread("its handler was not found");
      };
      if (
        methods?.some((method) => !/^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.test(method)) ||
        methods?.length === 0
      )
        addDoubt(group, path, "its methods could not be read", place);
      else addTemplate(group, path, { methods, place, read }, versions);
    }
  }
}

/** Traces an expression back to the app, through variables, parameters and `MapGroup`. */
class Builders {
  private readonly known = new Map<TreeNode, Builder[]>();
  private readonly top: Builder;
  private readonly adrift: Builder;

  constructor(
    private readonly project: CSharpProject,
    app: Group,
  ) {
    this.top = { group: app, versions: [] };
    this.adrift = { group: addGroup(app, UNKNOWN), versions: [] };
  }

  resolve(use: Located, depth = 0): Builder[] {
    const cached = this.known.get(use.node);
    if (cached !== undefined) return cached;
    this.known.set(use.node, []);
    const all = depth > MAX_DEPTH ? [this.adrift] : this.trace(use, depth + 1);
    const builders = [...new Map(all.map((one) => [`${one.group.prefix} ${one.versions}`, one])).values()];
    this.known.set(use.node, builders);
    return builders;
  }

  private trace({ file, node }: Located, depth: number): Builder[] {
    const { project } = this;
    const call = readCall(node);
    if (call === undefined) return node.type === "identifier" ? this.traceName({ file, node }, depth) : [this.adrift];
    const { name, receiver, args } = call;
    if (name === "Build" || receiver?.text === "WebApplication") return [this.top];
    const outer = receiver ? this.resolve({ file, node: receiver }, depth) : [this.adrift];
    const text = (): string => project.readText(file, args[0] ?? call.named.get("prefix"));
    if (name === "MapGroup")
      return outer.map((one) => ({ ...one, group: addGroup(one.group, `/${text()}`, placeOf({ file, node })) }));
    if (name === "HasApiVersion")
      return outer.map(({ group, versions }) => ({
        group,
        versions: [...versions, args.map((one) => project.readText(file, one)).join(".")],
      }));
    if (KEEPS_GROUP.test(name)) return outer;
    const [method, ...others] = this.findMethods(name);
    const returned = method && others.length === 0 ? listReturned(method.node) : [undefined];
    return returned.flatMap((value) =>
      method && value ? this.resolve({ file: method.file, node: value }, depth) : this.adrift,
    );
  }

  private traceName(use: Located, depth: number): Builder[] {
    const { project } = this;
    const { file, node } = use;
    const ancestors = project.files.listAncestors(use);
    const owner = ancestors.find(
      (one) => FUNCTION.test(one.type) && listParameters(one).some((parameter) => getName(parameter) === node.text),
    );
    const local = project.findLocal(use);
    const value = local && (owner === undefined || holds(owner, local)) ? getInitializer(local) : undefined;
    if (value !== undefined) return this.resolve({ file, node: value }, depth);
    if (owner === undefined) return [this.adrift];
    if (owner.type === "lambda_expression") {
      const taker = readCall(ancestors[ancestors.indexOf(owner) + 3]);
      if (taker?.receiver === undefined || !/^(UseEndpoints|Configure)$/.test(taker.name)) return [this.adrift];
      return taker.name === "Configure" ? [this.top] : this.resolve({ file, node: taker.receiver }, depth);
    }
    const parameters = listParameters(owner);
    const index = parameters.findIndex((parameter) => getName(parameter) === node.text);
    const holder = ancestors.find(({ type }) => TYPE.test(type));
    if (/^(WebApplication|IApplicationBuilder)$/.test(parameters[index]?.field("type")?.text ?? "")) return [this.top];
    const isExtension = parameters[0] !== undefined && hasModifier(parameters[0], "this");
    const callers = listCalls(getName(owner), project).flatMap(({ file: from, call }) => {
      const type = call.receiver && project.findType({ file: from, node: call.receiver })[0];
      const isElsewhere = type
        ? getName(type.node) !== getName(holder)
        : call.receiver === undefined && from !== file && this.findMethods(call.name).length > 1;
      const given =
        call.named.get(node.text) ?? (isExtension && !type ? [call.receiver, ...call.args] : call.args)[index];
      const fitsCount = call.args.length + (isExtension && !type ? 1 : 0) <= parameters.length;
      return given && !isElsewhere && fitsCount ? this.resolve({ file: from, node: given }, depth) : [];
    });
    if (callers.length > 0) return callers;
    return /:\s*ICarterModule\b/.test(holder?.text ?? "") ? [this.top] : [this.adrift];
  }

  private findMethods(name: string): Located[] {
    return this.project.files.search(new RegExp(`\\w>?\\s+${name.replace(/\W/g, "")}\\s*[(<]`)).flatMap((file) =>
      findNodes(this.project.files.tree(file).root, /^method_declaration$/, /^block$/)
        .filter((node) => getName(node) === name)
        .map((node) => ({ file, node })),
    );
  }
}
