import { GatewrightError } from "@gatewright/artifacts";
import type * as z from "zod";

export function validateInput<Schema extends z.ZodType>(
  subject: string,
  value: unknown,
  schema: Schema,
  hint: string = "docs/reference/derive.md lists every fact.",
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ` : "") + message);
  throw new GatewrightError("invalid-input", `${subject} cannot be used. ${problems.join("; ")}`, { hint });
}

/** So that `test_suite`, as the artifacts spell it, is `testSuite`. */
export function toCamelCaseKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const convert = (key: string): string => key.replaceAll(/[_-]([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [convert(key), field]));
}
