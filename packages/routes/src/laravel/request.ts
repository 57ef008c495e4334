// The fields that a form request, or a call of `validate()` in the handler, holds a request to.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, placeOf } from "../declarations/parsed-files.js";
import { type DeclaredRequest, UNKNOWN } from "../route.js";
import { findAssigned, listReturned, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { describeRules } from "./rules.js";

const READS_FIELD =
  /^(input|get|post|query|string|str|integer|float|boolean|date|enum|array|collect|file|hasFile|has|filled|missing)$/;
const READS_NO_MORE =
  /^(validated?|validateWithBag|safe|user|route|ip|header|bearerToken|userAgent|session|isMethod|method)$/;
const CHANGES_INPUT = /^(prepareForValidation|validationData|all|getValidatorInstance|validator|failedValidation)$/;

export function readRequest(
  action: Located,
  methods: string[] | null,
  project: PhpProject,
): DeclaredRequest | undefined {
  const { file, node } = action;
  const parameters = (node.field("parameters")?.parts ?? []).flatMap((parameter) => {
    const name = parameter.field("type");
    if (name === undefined) return [];
    const type = project.resolveClass({ file, node: name });
    const bases = type ? project.readLineage(type).outside : [project.qualify({ file, node: name })];
    const isRequest = bases.some((one) => /^Illuminate\\(Foundation\\Http\\Form|Http\\)Request$/.test(one));
    return isRequest ? [{ variable: parameter.field("name")?.text ?? "", type }] : [];
  });
  const [{ variable = "request()", type } = {}] = parameters;
  const own = type ? project.listMethods(type) : [];
  const rules = type && project.findMethod(type, "rules");
  const returned = rules ? listReturned(rules.node) : [];
  const stated = rules ? returned.map((value) => follow(value, rules)) : listInlineRules(action, variable);
  const [only] = stated;
  if (only === undefined || stated.length > 1 || parameters.length > 1) return undefined;

  const isChanged = own.some((method) => CHANGES_INPUT.test(method.node.field("name")?.text ?? ""));
  const mayDemandMore = own.some((method) => /^(withValidator|after)$/.test(method.node.field("name")?.text ?? ""));
  const shape = describeRules(only, project, {
    isChanged: isChanged || /->(merge|replace)\(/.test(node.text),
    mayDemandMore,
  });
  const ownNames = new Set(own.map((method) => method.node.field("name")?.text));
  const reads = [
    ...listReads(action, variable, ownNames, project),
    ...own.flatMap((method) => listReads(method, "$this", ownNames, project)),
  ];
  // Laravel lets through the fields that have no rule, so code may read any of them.
  const unruled = reads
    .filter((name) => !name.includes(UNKNOWN))
    .map((name) => [name.split(".")[0], { place: placeOf(action) }]);
  const whole: FieldShape = {
    ...shape,
    properties: { ...Object.fromEntries(unruled), ...shape.properties },
    hasAllProperties:
      shape.hasAllProperties &&
      !isChanged &&
      unruled.length === reads.length &&
      !/\brequest\(|Request::/.test(node.text),
  };
  return methods?.every((method) => /^(GET|HEAD)$/.test(method))
    ? { query: { ...whole, hasAllProperties: false } }
    : { body: whole };
}

function follow(value: TreeNode | undefined, within: Located): Located {
  const assigned = value?.type === "variable_name" ? findAssigned(value, within.node) : undefined;
  return { file: within.file, node: assigned ?? value ?? within.node };
}

/** A call under a condition holds for some requests only, and so is left out. */
function listInlineRules(action: Located, variable: string): Located[] {
  const nodes = findNodes(action.node.field("body"), /call_expression$/, /^(if|switch|foreach)_statement$|function$/);
  return nodes.flatMap((node) => {
    const { start, calls } = readChain(node);
    const form = `${start?.text ?? ""}.${calls.map(({ name }) => name).join(".")}`;
    const [first, second] = calls.at(-1)?.args ?? [];
    if (form === `${variable}.validate` || form === ".request.validate") return [follow(first, action)];
    const isOnRequest = first?.text === variable || first?.text === `${variable}->all()`;
    return isOnRequest && /^(\$this\.validate|Validator\.make|\.validator)$/.test(form) ? [follow(second, action)] : [];
  });
}

/** The fields that code reads from the request. `UNKNOWN` stands for a use that may read any. */
function listReads({ file, node }: Located, variable: string, ownMethods: Set<unknown>, project: PhpProject): string[] {
  const body = node.field("body");
  const uses = findNodes(body, /^variable_name$/).filter(({ text }) => text === variable);
  const members = findNodes(body, /member_(call|access)_expression$/).filter(
    (one) => one.field("object")?.text === variable,
  );
  const names = members.flatMap((member) => {
    const call = readChain(member).calls.at(-1);
    const name = member.field("name");
    if (call === undefined) return name?.type === "name" ? name.text : UNKNOWN;
    if (READS_NO_MORE.test(call.name) || ownMethods.has(call.name)) return [];
    return READS_FIELD.test(call.name) ? project.readText(file, call.args[0]) : UNKNOWN;
  });
  return uses.length > members.length ? [...names, UNKNOWN] : names;
}
