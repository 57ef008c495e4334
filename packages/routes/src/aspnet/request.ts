// Where a handler's parameters come from.
import type { FieldShape } from "@gatewright/project";
import { placeOf } from "../declarations/parsed-files.js";
import { overlay } from "../merge-shapes.js";
import type { DeclaredRequest } from "../route.js";
import { getInitializer, getName, listAttributes, listParameters } from "./csharp.js";
import type { CSharpProject } from "./csharp-project.js";
import type { Target } from "./handler.js";
import { isSimple, type Shapes } from "./shapes.js";

const SERVICE =
  /^(I[A-Z]\w*|\w*(Context|Service|Manager|Repository|Db|Handler|Client|Factory|Provider)|CancellationToken|ClaimsPrincipal|Http\w+|\w*Stream|PipeReader)$/;

export function readRequest(
  { method, lineage, template, methods, infersSources }: Target,
  shapes: Shapes,
  project: CSharpProject,
): DeclaredRequest {
  // Only `[ApiController]` and `AddValidation()` refuse a request by its attributes.
  const validates = lineage
    ? infersSources && project.files.search(/SuppressModelStateInvalidFilter\s*=\s*true/).length === 0
    : project.files.search(/\.AddValidation\(/).length > 0;
  const use = validates ? "validated" : "request";
  const parts: Record<string, Record<string, FieldShape>> = { Route: {}, Query: {}, Header: {}, Form: {} };
  const bodies: FieldShape[] = [];
  for (const node of listParameters(method.node)) {
    const type = node.field("type");
    const attributes = listAttributes(node);
    const from = attributes.find(({ name }) => /^(From\w+|AsParameters|ModelBinder)$/.test(name));
    if (type === undefined) continue;
    const alias = from?.named.get("Name");
    const name = alias ? project.readText(method.file, alias) : getName(node);
    const shape = shapes.describeMember({ ...method, node }, use);
    const isInPath = new RegExp(`\\{\\**${name.replace(/\W/g, "")}\\b`, "i").test(template);
    const isPlain = isSimple(shape) || project.findType({ ...method, node: type })[0]?.node.type === "enum_declaration";
    const isService = SERVICE.test(getName(type)) && shape.types?.[0] !== "array";
    const mayBeBody =
      infersSources &&
      !isService &&
      (lineage !== undefined || !methods?.every((one) => /^(GET|DELETE|HEAD)$/.test(one)));
    const source =
      from?.name.replace(/^From/, "") ?? (isInPath ? "Route" : isPlain ? "Query" : mayBeBody ? "Body" : "");
    const part = Object.hasOwn(parts, source) ? parts[source] : undefined;
    // A minimal API refuses a request without a parameter that can be neither null nor left out.
    const isDemanded =
      lineage === undefined && type.type !== "nullable_type" && getInitializer(node) === undefined && isPlain;
    if (source === "Body") bodies.push(shape);
    else if (part && shape.properties && source !== "Route")
      Object.assign(part, shapes.describe({ ...method, node: type }, "bound").properties);
    else if (part)
      part[name] = {
        ...shape,
        required: source === "Route" || isDemanded || shape.required,
        place: placeOf({ file: method.file, node }),
      };
  }
  const toShape = (properties: Record<string, FieldShape> = {}): FieldShape | undefined =>
    Object.keys(properties).length > 0 ? { types: ["object"], properties, ignoresCase: true } : undefined;
  // Binding ignores letter case, and so does the JSON reader unless it is told otherwise.
  const ignoresCase = project.files.search(/PropertyNameCaseInsensitive\s*=\s*false/).length === 0;
  const [body] = bodies;
  return {
    body: body !== undefined && bodies.length === 1 ? overlay(body, { ignoresCase }) : toShape(parts.Form),
    query: toShape(parts.Query),
    path: toShape(parts.Route),
    headers: toShape(parts.Header),
  };
}
