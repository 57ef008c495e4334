import type { FieldShape } from "@gatewright/project";

export type FoundField =
  | { state: "found"; shape: FieldShape }
  /** `holder` is the object that lacks it. */
  | { state: "absent"; listed: string[]; holder: FieldShape }
  | { state: "unknown"; reason: string };

/** Follows a name such as `owner.id` or `items[].title`. A list stands for its items. */
export function findField(start: FieldShape, name: string): FoundField {
  const literal = findOwnField(start, name);
  const [first = name, ...rest] = name.split(/\.|\[\d*\]/).filter((step) => step !== "");
  if (literal.state === "found" || first === name) return literal;
  const parent = findOwnField(start, first);
  return parent.state === "found" && rest.length > 0 ? findField(parent.shape, rest.join(".")) : parent;
}

function findOwnField(outer: FieldShape, name: string): FoundField {
  const holder = (outer.properties === undefined && outer.items) || outer;
  const { properties = {}, hasAllProperties, gap } = holder;
  const listed = Object.keys(properties);
  const recased = holder.ignoresCase ? listed.find((key) => key.toLowerCase() === name.toLowerCase()) : undefined;
  const shape = Object.hasOwn(properties, name) ? properties[name] : recased ? properties[recased] : undefined;
  if (shape !== undefined) return { state: "found", shape };
  if (hasAllProperties) return { state: "absent", listed, holder };
  const reason = listed.length === 0 ? "no fields are listed here" : "there may be more fields than those listed";
  return { state: "unknown", reason: gap ?? reason };
}
