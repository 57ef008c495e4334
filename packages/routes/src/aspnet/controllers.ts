// The routes of MVC controllers: from their attributes, or else from the conventional patterns.
import { type Located, placeOf } from "../declarations/parsed-files.js";
import { type Handler, UNKNOWN } from "../route.js";
import type { Group } from "../router-tree.js";
import { getName, hasModifier, listAttributes, listMembers, listParameters } from "./csharp.js";
import type { CSharpProject, Lineage, Written } from "./csharp-project.js";
import { readHandler } from "./handler.js";
import { listMappings, type Mapping } from "./route-attributes.js";
import { listCalls } from "./settings.js";
import { addDoubt, addTemplate } from "./templates.js";

const MAY_HOLD =
  /\bclass\s+\w+Controller\b|\[(ApiController|Controller|Route|Http[A-Z]\w+)\b|:\s*\w*Controller(Base)?\b/;
const BASES = /^Controller(Base)?$/;
const CHANGES_ROUTES = /\bAttributeRouteModel\b/;

export function addControllers(files: string[], project: CSharpProject, app: Group): void {
  const seen = new Set<unknown>();
  for (const file of files.filter((one) => MAY_HOLD.test(project.files.read(one)))) {
    const { errorLine } = project.files.tree(file);
    const before = app.entries.length;
    for (const type of project.listTypes(file)) {
      const { node } = type;
      if (
        node.type !== "class_declaration" ||
        seen.has(node) ||
        node.parts.some((one) => one.type === "type_parameter_list")
      )
        continue;
      const own = project.complete(type);
      for (const part of own) seen.add(part.node);
      const has = (word: string): boolean => own.some((part) => hasModifier(part.node, word));
      if (has("public") && !has("abstract") && !has("static"))
        addController(type, project.readLineage(own), project, app);
    }
    if (errorLine === null) continue;
    // The parser recovers, so what it has lost most likely lies beside the routes that it has kept.
    const starts = new Set(
      app.entries
        .slice(before)
        .flatMap(({ paths }) => paths)
        .map((path) => /^\/*[^/]*\/*[^/{]*/.exec(path)?.[0] ?? ""),
    );
    for (const start of starts.size > 0 ? starts : [""])
      addDoubt(app, `${start}/${UNKNOWN}`, "the file does not parse", { file, line: errorLine });
  }
}

function addController(type: Located, lineage: Lineage, project: CSharpProject, app: Group): void {
  const name = getName(type.node);
  const attributes = lineage.parts.flatMap((part) =>
    listAttributes(part.node).map((call) => ({ file: part.file, call })),
  );
  const has = (pattern: RegExp): boolean => attributes.some(({ call }) => pattern.test(call.name));
  const readAll = (attribute: string): string[] =>
    attributes
      .filter(({ call }) => call.name === attribute)
      .map(({ file, call }) => project.readText(file, call.args[0]));
  const isController =
    /Controller$/.test(name) ||
    has(/^(Api)?Controller$/) ||
    /Controller|^EndpointBase|^With/.test(lineage.outside ?? "");
  if (!isController || has(/^NonController$/)) return;
  const outer =
    lineage.parts
      .map((part) => listMappings(part, project).flatMap(({ template }) => template ?? []))
      .find((templates) => templates.length > 0) ?? [];
  const isForeign = lineage.outside !== undefined && !BASES.test(lineage.outside);
  const lead = project.files.search(CHANGES_ROUTES).length > 0 ? `${UNKNOWN}/` : "";
  const hasTransformer = project.files.search(/RouteTokenTransformerConvention/).length > 0;
  const hasKebabCase =
    hasTransformer && project.files.search(/IOutboundParameterTransformer[\s\S]*"\$1-\$2"/).length > 0;
  const fill = (template: string, action: string): string => {
    const tokens: Record<string, string | undefined> = {
      controller: name.replace(/Controller$/, ""),
      action,
      area: readAll("Area")[0],
    };
    return template.replace(/(?<!\[)\[(\w+)\]/g, (_, token: string) => {
      const value = tokens[token.toLowerCase()] ?? UNKNOWN;
      return hasTransformer ? value.replace(/(?<=[a-z])(?=[A-Z])/g, hasKebabCase ? "-" : UNKNOWN).toLowerCase() : value;
    });
  };
  if (isForeign && (outer.length > 0 || /Controller/.test(lineage.outside ?? "")))
    for (const template of outer.length > 0 ? outer : [`${UNKNOWN}/[controller]`])
      addDoubt(
        app,
        `${lead}${fill(template, UNKNOWN).replace(/\{.*/, "")}/${UNKNOWN}`,
        `${name} may inherit actions from ${lineage.outside}`,
        placeOf(type),
      );

  for (const overrides of listActions(lineage)) {
    const [method] = overrides as [Written];
    const own = overrides.flatMap((one) => listAttributes(one.node).map((call) => ({ file: one.file, call })));
    if (own.some(({ call }) => call.name === "NonAction")) continue;
    const readOwn = (attribute: string): string[] =>
      own.filter(({ call }) => call.name === attribute).map(({ file, call }) => project.readText(file, call.args[0]));
    const action = readOwn("ActionName")[0] ?? getName(method.node).replace(/Async$/, "");
    const mappings = overrides.map((one) => listMappings(one, project)).find((list) => list.length > 0) ?? [];
    const versions = [readOwn("MapToApiVersion"), readAll("ApiVersion")].find((list) => list.length > 0);
    const place = { file: method.file, line: method.node.field("name")?.line ?? method.node.line };
    for (const { methods = null, template } of combine(mappings, outer.length > 0)) {
      const isAbsolute = /^~?\//.test(template ?? "");
      const paths = isAbsolute
        ? [template?.replace(/^~/, "") ?? ""]
        : outer.length > 0
          ? outer.map((start) => `${start.replace(/^~/, "")}/${template ?? ""}`)
          : template === undefined
            ? listConventional(name, action, readAll("Area")[0], project)
            : [template];
      for (const path of paths) {
        const whole =
          (isForeign && outer.length === 0 && !isAbsolute && /Controller/.test(lineage.outside ?? "")
            ? `${UNKNOWN}/`
            : lead) + fill(path, action);
        const read = (): Handler =>
          readHandler({ method, lineage, template: whole, methods, infersSources: has(/ApiController$/) }, project);
        if (methods?.includes(UNKNOWN)) addDoubt(app, whole, "its methods could not be read", place);
        else addTemplate(app, whole, { methods, place, read }, versions);
      }
    }
  }
}

/** Each public method, followed by those that it overrides. */
function listActions({ parts }: Lineage): Written[][] {
  const groups = new Map<string, Written[]>();
  for (const part of parts) {
    for (const node of listMembers(part.node, /^method_declaration$/)) {
      if (
        !hasModifier(node, "public") ||
        hasModifier(node, "static") ||
        /^(On(Action|Result)Execut\w+|Dispose|ToString|Equals|GetHashCode)$/.test(getName(node))
      )
        continue;
      const key = `${getName(node)} ${listParameters(node).length}`;
      const last = groups.get(key)?.at(-1);
      const isOverridden =
        last !== undefined &&
        hasModifier(last.node, "override") &&
        !listMembers(part.node, /^method_declaration$/).includes(last.node);
      groups.set(last === undefined || isOverridden ? key : `${key} ${part.file} ${node.start}`, [
        ...(isOverridden ? (groups.get(key) ?? []) : []),
        { ...part, node },
      ]);
    }
  }
  return [...groups.values()];
}

/** A verb without a template limits each `[Route]`. Without one of those, it is a route of its own. */
function combine(mappings: Mapping[], hasOuter: boolean): Mapping[] {
  const routes = mappings.filter(({ template }) => template !== undefined);
  const verbs = mappings.filter(({ template }) => template === undefined).flatMap(({ methods = [] }) => methods);
  const shared = verbs.length > 0 ? verbs : undefined;
  const isOwnRoute =
    routes.length === 0 || (shared !== undefined && hasOuter && routes.every(({ methods }) => methods !== undefined));
  return [
    ...routes.map(({ template, methods = shared }) => ({ template, methods })),
    ...(isOwnRoute ? [{ methods: shared }] : []),
  ];
}

/** The paths that `MapControllerRoute` gives an action without attribute routes. */
function listConventional(
  className: string,
  action: string,
  area: string | undefined,
  project: CSharpProject,
): string[] {
  const values: Record<string, string | undefined> = { controller: className.replace(/Controller$/, ""), action, area };
  const usual = ["MapDefaultControllerRoute", "UseMvcWithDefaultRoute"]
    .flatMap((name) => listCalls(name, project))
    .map(() => "{controller=Home}/{action=Index}/{id?}");
  const given = ["MapControllerRoute", "MapAreaControllerRoute", "MapRoute"]
    .flatMap((name) => listCalls(name, project))
    .flatMap(({ file, call }) => {
      const index = call.name === "MapAreaControllerRoute" ? 2 : 1;
      const pattern = project.readText(
        file,
        call.named.get("pattern") ?? call.named.get("template") ?? call.args[index],
      );
      const defaults = (call.named.get("defaults") ?? call.args[index + 1])?.text ?? "";
      const fits = (key: string): boolean =>
        pattern.includes(`{${key}`) ||
        defaults.toLowerCase().replaceAll(" ", "").includes(`${key}="${values[key]?.toLowerCase()}"`);
      return fits("controller") && fits("action") && (index === 2 || pattern.includes("{area")) === (area !== undefined)
        ? pattern
        : [];
    });
  return [...usual, ...given].flatMap((pattern) => {
    const fill = (text: string): string =>
      text.replace(/\{(controller|action|area)\b[^}]*\}/g, (_, key: string) => values[key] ?? UNKNOWN);
    // A segment at the end may be left out if it has its default.
    const paths = [fill(pattern)];
    let rest = pattern.replace(/(\/\{\w+\?\})+$/, "");
    for (const key of ["action", "controller"]) {
      const match = new RegExp(`/?\\{${key}=(\\w+)\\}$`).exec(rest);
      if (match === null || match[1]?.toLowerCase() !== values[key]?.toLowerCase()) break;
      rest = rest.slice(0, match.index);
      paths.push(fill(rest));
    }
    return paths;
  });
}
