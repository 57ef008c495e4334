// The JSON types of Ruby's literals, and of the results of its own methods.
import type { JsonType } from "@gatewright/project";

export const LITERALS: Record<string, JsonType> = {
  string: "string",
  chained_string: "string",
  simple_symbol: "string",
  integer: "integer",
  float: "number",
  true: "boolean",
  false: "boolean",
  array: "array",
  string_array: "array",
};
export const CONVERSIONS: [RegExp, JsonType][] = [
  [/^(to_s|to_json|iso8601|strftime|join|underscore|upcase|downcase|humanize|titleize|strip)$/, "string"],
  [/^(to_i|size|length)$/, "integer"],
  [/^to_f$/, "number"],
  [/^(map|to_a|pluck|full_messages|filter_map|flat_map)$/, "array"],
  [/\?$/, "boolean"],
];
