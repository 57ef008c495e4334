import type { FieldShape } from "@gatewright/project";
import { overlay } from "../merge-shapes.js";
import type { DeclaredRequest } from "../route.js";
import type { Operation } from "./operations.js";
import { findContentSchema, readSchema } from "./schema.js";

/** What an operation says of its requests. */
export function readRequest({ node, parameters }: Operation): DeclaredRequest {
  const gap = parameters.find((parameter) => parameter.gap !== null)?.gap ?? undefined;
  const readPart = (location: string): FieldShape => {
    const own = parameters.filter((parameter) => parameter.get("in").text === location);
    // Reversed, so that an operation's own parameter replaces that of its path.
    const entries = own.toReversed().flatMap((parameter): [string, FieldShape][] => {
      const shape = readSchema([findContentSchema(parameter)], "request");
      const required = parameter.get("required").value === true || location === "path";
      const field = overlay(shape, { required, place: parameter.place });
      // An object parameter spreads its fields over the query string.
      return [...Object.entries(shape.properties ?? {}), [String(parameter.get("name").value), field]];
    });
    return { types: ["object"], properties: Object.fromEntries(entries), hasAllProperties: gap === undefined, gap };
  };
  const body = node.get("requestBody").resolve();
  const query = readPart("query");
  // With neither, the generator may not have seen how the request is read.
  const isSilent = !body.exists && Object.keys(query.properties ?? {}).length === 0;
  return {
    body: body.exists || body.gap !== null || isSilent ? readSchema([findContentSchema(body)], "request") : NO_FIELDS,
    query: isSilent ? { gap } : query,
    path: readPart("path"),
    headers: readPart("header"),
  };
}

const NO_FIELDS: FieldShape = { types: ["object"], properties: {}, hasAllProperties: true };
