// The fields that a form request, or a call of `validate()` in the handler, holds a request to.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, placeOf } from "../declarations/parsed-files.js";
import { type DeclaredRequest, UNKNOWN } from "../route.js";
import { findAssigned, getShortName, listReturned, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { describeRules } from "./rules.js";
import type { Frame } from "./values.js";

const READS_FIELD =
  /^(input|get|post|query|string|str|integer|float|boolean|date|enum|array|collect|file|hasFile|has|filled|missing)$/;
const READS_NO_MORE =
  /^(validated?|validateWithBag|safe|user|route|ip|header|bearerToken|userAgent|session|isMethod|method)$/;
const CHANGES_INPUT = /^(prepareForValidation|validationData|all|getValidatorInstance|validator|failedValidation)$/;
const BRANCH = /^(if|switch|foreach)_statement$|^(conditional|match)_expression$|function$/;
const MAX_DEPTH = 2;

export function readRequest(action: Frame, methods: string[] | null, project: PhpProject): DeclaredRequest | undefined {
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
  const stated = rules ? returned.map((value) => follow(value, rules)) : listInlineRules(action, variable, project);
  const [only] = stated;
  if (only === undefined || stated.length > 1 || parameters.length > 1) return undefined;

  const isChanged = own.some((method) => CHANGES_INPUT.test(method.node.field("name")?.text ?? ""));
  const mayDemandMore = own.some((method) => /^(withValidator|after)$/.test(method.node.field("name")?.text ?? ""));
  const shape = describeRules(only, project, {
    isChanged: isChanged || /->(merge|replace)\(/.test(node.text),
    mayDemandMore,
  });
  // Code that tests an optional field may refuse a request without it.
  const holder = project.files.listAncestors(only).find((one) => one.type === "method_declaration");
  const tests = [node, holder]
    .flatMap((one) => findNodes(one, /^if_statement$/))
    .filter(({ text }) => /\b4(00|22)\b|throw |abort|HTTP_/.test(text));
  const conditions = tests.map((one) => one.field("condition")?.text.toLowerCase().replaceAll("_", "")).join();
  for (const [name, field] of Object.entries(shape.properties ?? {}))
    if (field.required === false && conditions.includes(name.toLowerCase().replaceAll("_", "")))
      field.required = undefined;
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

/** A call under a condition holds for some requests only, and so is left out. The controller's own methods are followed. */
function listInlineRules(frame: Frame, variable: string, project: PhpProject): Located[] {
  const body = frame.node.field("body");
  const nodes = (body?.type === "compound_statement" ? body.parts : [body ?? frame.node]).flatMap((statement) =>
    findNodes(
      statement.type === "if_statement"
        ? statement.field("condition")
        : BRANCH.test(statement.type)
          ? undefined
          : statement,
      /call_expression$/,
      BRANCH,
    ),
  );
  return nodes.flatMap((node) => {
    const { start, calls } = readChain(node);
    const call = calls.at(-1);
    const form = `${getShortName(start)}.${calls.map(({ name }) => name).join(".")}`;
    const [first, second] = call?.args ?? [];
    if (form === `${variable}.validate` || form === ".request.validate") return [follow(first, frame)];
    const index = call?.args.findIndex(({ text }) => text === variable || text === `${variable}->all()`) ?? -1;
    if (call === undefined || index === -1 || calls.length > 1) return [];
    if (form === "$this.validate" && index === 0) return [follow(second, frame)];
    const callee =
      start?.text === "$this" && frame.self?.kind === "object"
        ? project.findMethod(frame.self.type, call.name)
        : start
          ? undefined
          : project.findFunction(call.name);
    const names = callee?.node.field("parameters")?.parts.map((one) => one.field("name")?.text ?? "") ?? [];
    // A validator does nothing until it is asked.
    if (/^(Validator\.make|\.validator)$/.test(form) || (callee && wrapsValidator(callee, names)))
      return index === 0 && /->(fails|passes|validated?)\(/.test(frame.node.text) ? [follow(second, frame)] : [];
    const isHandedOn = callee && frame.depth < MAX_DEPTH && call.args[index]?.text === variable;
    const isHeeded =
      isHandedOn && (frame.node.text.includes(`return ${node.text}`) || !/->(fails|passes)\(/.test(callee.node.text));
    return isHeeded && !/->(merge|replace)\(/.test(callee.node.text)
      ? listInlineRules({ ...callee, self: frame.self, depth: frame.depth + 1 }, names[index] ?? "", project)
      : [];
  });
}

/** It only returns a validator of its first argument, with its second as the rules. */
function wrapsValidator(callee: Located, [data = "", rules]: string[]): boolean {
  const [only, ...others] = listReturned(callee.node);
  const [call] =
    only && others.length === 0 && /^\\?(Validator::make|validator)\(/.test(only.text) ? readChain(only).calls : [];
  return (
    call?.args[0]?.text.split("->")[0] === data &&
    call.args[1]?.text === rules &&
    !callee.node.text.includes(`${rules} =`)
  );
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
