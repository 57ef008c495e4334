import type { Endpoint, RequestField } from "@gatewright/artifacts";
import type { Operation, SpecNode } from "@gatewright/routes/internal";
import {
  type FoundProperty,
  findProperty,
  listProperties,
  listValues,
  readContentShape,
  type Shape,
} from "@gatewright/routes/internal";
import { aboutRequestField } from "../endpoint-subjects.js";
import { readFieldRules } from "../field-rules.js";
import { createPoint, declared, type Point } from "../point.js";
import { compareField } from "./compare-field.js";
import { notStated, STATED, statedOtherwise } from "./results.js";

export function checkRequest(endpoint: Endpoint, operation: Operation): Point[] {
  const body = readContentShape(operation.node.get("requestBody").resolve());
  const promised = endpoint.request.map((field) => checkField(endpoint, field, operation, body));
  return [...promised, ...findExtraDemands(endpoint, body)];
}

function checkField(endpoint: Endpoint, field: RequestField, operation: Operation, body: Shape): Point {
  const subject = aboutRequestField(endpoint, field.name);
  const name = stripRemark(field.name);
  const inBody = findProperty(body, name);
  const parameter = inBody.state === "found" ? undefined : findParameter(endpoint, name, operation);
  if (parameter === undefined && inBody.state !== "found" && isOutsideSchema(endpoint, field)) {
    return createPoint(subject, notStated("the document does not describe this header or path parameter"));
  }
  const found = parameter === undefined ? explainAbsence(inBody, operation) : describeParameter(parameter);
  const demand = field.required === null ? "" : field.required ? "required" : "optional";
  const expected = [field.type, demand, field.constraints].filter((part) => part !== "").join(", ");

  if (found.state === "unknown") return createPoint(subject, notStated(found.reason));
  if (found.state === "absent") {
    return createPoint(
      subject,
      statedOtherwise(expected, `no such field (only ${found.listed.join(", ")})`, {
        expected: name,
        found: found.listed,
      }),
      declared(operation.node.place),
    );
  }
  const rules = readFieldRules(field.type, field.constraints);
  const { differences, stated, unstated } = compareField(rules, found.shape, parameter !== undefined);
  if (field.required === false && found.required) differences.push("required");
  if (field.required === true && !found.required) {
    // Generators leave `required` out altogether where validation is not declared on the model.
    const declares = parameter !== undefined || listValues(body, "required").length > 0;
    if (declares && found.shape.gap === null) differences.push("optional");
    else unstated.push("required");
  }
  if (differences.at(-1) === (found.required ? "required" : "optional")) stated.required = found.required;
  const promise = { type: field.type, required: field.required, constraints: field.constraints };
  if (differences.length > 0)
    return createPoint(
      subject,
      statedOtherwise(expected, differences.join(", "), { expected: promise, found: stated }),
      declared(found.node.place),
    );
  if (unstated.length === 0) return createPoint(subject, STATED, declared(found.node.place));
  return createPoint(
    subject,
    notStated(found.shape.gap ?? `the field is there, but nothing confirms: ${unstated.join(", ")}`),
  );
}

function findParameter(endpoint: Endpoint, name: string, operation: Operation): SpecNode | undefined {
  const position = listPathParameters(endpoint.path).indexOf(name);
  // From the end, because a server's base path may have parameters of its own.
  const inPath = listPathParameters(operation.name).at(position - listPathParameters(endpoint.path).length);
  return operation.parameters.find((parameter) => {
    const own = parameter.get("name").text ?? "";
    const place = parameter.get("in").text;
    if (place === "header") return own.toLowerCase() === name.toLowerCase();
    return own === (place === "path" ? inPath : name);
  });
}

function listPathParameters(path: string): string[] {
  return path.match(/(?<=\{|\/:)[^}/]+/g) ?? [];
}

// Documents state credentials as security schemes, and often leave out headers that middleware reads.
function isOutsideSchema(endpoint: Endpoint, { name, type, constraints }: RequestField): boolean {
  const header = /\b(header|cookie)|^authorization\b|^[A-Z]\w*-/i.test(`${name} ${type} ${constraints}`);
  return header || listPathParameters(endpoint.path).includes(stripRemark(name));
}

function describeParameter(node: SpecNode): FoundProperty {
  const required = node.get("required").value === true || node.get("in").text === "path";
  return { state: "found", shape: readContentShape(node), required, node };
}

function explainAbsence(inBody: FoundProperty, { node, parameters }: Operation): FoundProperty {
  if (inBody.state === "found") return inBody;
  const gap = parameters.find((parameter) => parameter.gap !== null)?.gap;
  if (gap) return { state: "unknown", reason: gap };
  if (node.get("requestBody").exists) return inBody;
  const query = parameters.filter((parameter) => parameter.get("in").text === "query");
  // An object parameter spreads its fields over the query string.
  const spread = query.map(readContentShape).some((shape) => listProperties(shape).length > 0);
  if (query.length === 0 || spread) return inBody;
  return { state: "absent", listed: query.map((parameter) => `${parameter.get("name").value}`) };
}

/** A request that keeps to the contract would be turned away for lack of these. */
function findExtraDemands(endpoint: Endpoint, body: Shape): Point[] {
  const promised = new Set(endpoint.request.map(({ name }) => stripRemark(name).split(/[.[]/)[0]));
  const listed = listProperties(body);
  // A contract that names no field of the body does not describe the body.
  if (endpoint.unchanged || !listed.some((name) => promised.has(name))) return [];
  return listed.flatMap((name) => {
    const found = findProperty(body, name);
    if (promised.has(name.split(/[.[]/)[0]) || found.state !== "found" || !found.required) return [];
    if (listValues(found.shape, "readOnly").includes(true)) return [];
    return [
      createPoint(
        aboutRequestField(endpoint, name),
        statedOtherwise("no such field", "a required field", { expected: null, found: { required: true } }),
        declared(found.node.place),
      ),
    ];
  });
}

/** `limit (query)` and `body.days` name the fields `limit` and `days`. */
function stripRemark(name: string): string {
  return name.replace(/\s*\([^()]*\)$/, "").replace(/^(body|query|path|headers?)\.|^[?:]/, "");
}
