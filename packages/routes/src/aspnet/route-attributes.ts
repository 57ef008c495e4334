// The attributes that give an action its methods and its template, the project's own among them.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { type Call, getInitializer, getName, listAttributes, listMembers, listParameters } from "./csharp.js";
import type { CSharpProject } from "./csharp-project.js";

/** What one attribute says. It may give either part alone. */
export interface Mapping {
  methods?: string[];
  template?: string;
}

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)(Attribute)?$/;

export function listMappings({ file, node }: Located, project: CSharpProject): Mapping[] {
  return listAttributes(node).flatMap((call) => readMapping(file, call, project) ?? []);
}

function readMapping(file: string, call: Call, project: CSharpProject): Mapping | undefined {
  const read = (node: TreeNode | undefined): string | undefined => node && project.readText(file, node);
  const template = read(call.args[0] ?? call.named.get("template"));
  const verb = VERB.exec(call.name)?.[1];
  if (verb !== undefined) return { methods: [verb.toUpperCase()], template };
  if (call.name === "Route") return { template };
  if (call.name !== "AcceptVerbs") return readOwnAttribute(file, call, project);
  return {
    methods: call.args.map((node) => read(node)?.toUpperCase() ?? UNKNOWN),
    template: read(call.named.get("Route")),
  };
}

/** It derives from one of the framework's and hands that a template, or it has a `Template` of its own. */
function readOwnAttribute(file: string, call: Call, project: CSharpProject): Mapping | undefined {
  const [type] = [...project.listNamed(`${call.name}Attribute`), ...project.listNamed(call.name)];
  const { parts = [], outside = "" } = type ? project.readLineage([type]) : {};
  const source = parts.map(({ node }) => node.text).join("\n");
  const verb = VERB.exec(outside)?.[1];
  const isDerived = verb !== undefined || /^(Route|HttpMethod)Attribute$/.test(outside);
  if (!isDerived && !/IRouteTemplateProvider|IActionHttpMethodProvider/.test(source)) return undefined;

  let args = call.args.map((node) => project.readText(file, node));
  let own: string | undefined;
  for (const { file: home, node } of parts) {
    const makers = listMembers(node, /^constructor_declaration$/);
    const [maker = node, ...rivals] =
      makers.length > 1 ? makers.filter((one) => listParameters(one).length === args.length) : makers;
    const known = new Map<string, string>();
    const read = (value: TreeNode | undefined): string =>
      rivals.length > 0 ? UNKNOWN : project.readText(home, value, known);
    for (const [index, parameter] of listParameters(maker).entries()) {
      const named = node === type?.node ? call.named.get(getName(parameter)) : undefined;
      known.set(
        getName(parameter),
        named ? project.readText(file, named) : (args[index] ?? read(getInitializer(parameter))),
      );
    }
    for (const one of findNodes(maker === node ? undefined : maker.field("body"), /^assignment_expression$/)) {
      const name = getName(one.field("left"));
      known.set(name, known.has(name) ? UNKNOWN : read(one.field("right")));
    }
    const property = listMembers(node, /^property_declaration$/).find((one) => getName(one) === "Template");
    own ??= known.get("Template") ?? (property && read(getInitializer(property) ?? property.field("value")?.parts[0]));
    const handOver = maker.parts.find((one) => /^(constructor_initializer|base_list)$/.test(one.type));
    const handed = findNodes(handOver, /^argument$/, /^argument$/).map((one) => read(one.parts.at(-1)));
    args = /^:\s*this\b/.test(handOver?.text ?? "") || (makers.length > 1 && maker === node) ? [UNKNOWN] : handed;
  }
  const listed = /\bHttpMethods\s*(?:=>|\{[^}]*\}\s*=)([^;]*)/.exec(source)?.[1]?.match(/(?<=")[A-Z]+(?=")/g);
  const hasMethods = outside === "HttpMethodAttribute" || source.includes("IActionHttpMethodProvider");
  return {
    methods: verb ? [verb.toUpperCase()] : hasMethods ? (listed ?? [UNKNOWN]) : undefined,
    template: own ?? (isDerived ? args[outside === "HttpMethodAttribute" ? 1 : 0] : undefined),
  };
}
