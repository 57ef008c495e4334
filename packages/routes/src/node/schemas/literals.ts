import { is, isKnownText, isPrimitive, type Value } from "../../script/run/value.js";

/** The items of a list or the values of an enum, if all are known. */
export function listLiterals(value: Value): (string | number | boolean)[] | null {
  const items = is(value, "array")
    ? value.items
    : is(value, "object") && !value.rest
      ? [...value.props.values()]
      : null;
  const literals = items?.map(readLiteral).filter((item) => item !== undefined);
  return literals !== undefined && literals.length === items?.length ? literals : null;
}

export function readLiteral(value: Value): string | number | boolean | undefined {
  return isPrimitive(value) && value !== null && (typeof value !== "string" || isKnownText(value)) ? value : undefined;
}

export function listKeys(value: Value): string[] | null {
  if (is(value, "object")) return value.rest === undefined ? [...value.props.keys()] : null;
  return listLiterals(value)?.map(String) ?? null;
}
