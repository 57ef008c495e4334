import type { FieldShape } from "@gatewright/project";
import { textsOf } from "../interpreter/values.js";
import { type DeclaredRequest, UNKNOWN } from "../route.js";
import { readAttribute } from "./annotations.js";
import { describeType, type Reading } from "./jackson.js";
import { type Method, placeOf } from "./java/declarations.js";
import { applyConstraints } from "./validation.js";

const PARTS: Record<string, "query" | "path" | "headers"> = {
  RequestParam: "query",
  PathVariable: "path",
  RequestHeader: "headers",
};
const TAKES_NO_INPUT =
  /^(Principal|Authentication|Locale|BindingResult|Errors|UriComponentsBuilder|\w*Response|HttpSession|Model)$/;

/** What a handler's parameters take from the request. An annotation may stand on a method that it overrides. */
export function describeRequest(methods: [Method, ...Method[]], reading: Reading): DeclaredRequest {
  const [{ parameters, owner }] = methods;
  const context = { file: owner.file };
  const fields = {
    query: new Map<string, FieldShape>(),
    path: new Map<string, FieldShape>(),
    headers: new Map<string, FieldShape>(),
  };
  let body: FieldShape | undefined;
  let isWhole = true;
  for (const [position, { name, type, line }] of parameters.entries()) {
    const annotations = methods.flatMap((method) => method.parameters[position]?.annotations ?? []);
    const validation = annotations.find((one) => /^Valid(ated)?$/.test(one.name));
    const isValidated = validation?.attributes.size === 0;
    const inner = {
      ...reading,
      isValidated,
      hasAllRules: reading.hasAllRules && (validation === undefined || isValidated),
    };
    const source = annotations.find((one) => Object.hasOwn(PARTS, one.name));
    const part = source && PARTS[source.name];
    if (annotations.some((one) => one.name === "RequestBody")) {
      body = describeType(type, context, inner);
    } else if (source !== undefined && part !== undefined && !type.name.endsWith("Map")) {
      const read = (...names: string[]): string | undefined =>
        readAttribute(source, names, reading.program).flatMap(textsOf)[0];
      const fallback = read("defaultValue");
      const key = read("value", "name") ?? name;
      isWhole &&= !key.includes(UNKNOWN);
      // Spring checks the constraints on a parameter itself from version 6.1 on, and earlier only with `@Validated`.
      const isChecked = owner.annotations.some((one) => one.name === "Validated");
      const mayBeLeftOut = /(^|\.)Optional$/.test(type.name) || annotations.some((one) => one.name === "Nullable");
      fields[part].set(key, {
        ...applyConstraints(
          describeType(type, context, reading),
          { type, annotations },
          { ...reading, isValidated: isChecked },
        ),
        required: fallback === undefined && read("required") !== "false" && !mayBeLeftOut,
        default: fallback?.includes(UNKNOWN) || fallback?.includes("${") ? undefined : fallback,
        place: placeOf({ line }, owner),
      });
    } else if (!TAKES_NO_INPUT.test(type.name) && !annotations.some((one) => one.name === "AuthenticationPrincipal")) {
      isWhole = false;
    }
  }
  const describe = (part: keyof typeof fields): FieldShape => ({
    types: ["object"],
    properties: Object.fromEntries(fields[part]),
    hasAllProperties: isWhole && part === "query",
  });
  return { body, query: describe("query"), path: describe("path"), headers: describe("headers") };
}
