// The JSON types of PHP's literals and scalar types, and of the results of well-known functions.
import type { JsonType } from "@gatewright/project";

export const TYPES: Record<string, JsonType> = {
  string: "string",
  encapsed_string: "string",
  integer: "integer",
  int: "integer",
  float: "number",
  boolean: "boolean",
  bool: "boolean",
};
export const RESULTS: [RegExp, JsonType][] = [
  [
    /^(to(Iso8601(Zulu)?|ISO|Date(Time)?|Atom|Rfc3339)String|diffForHumans|sprintf|implode|trim|strto(lower|upper)|route|url|asset)$/,
    "string",
  ],
  [/^(count|intval|strlen)$/, "integer"],
  [/^(is_\w+|in_array|isset|empty|exists|can|cannot|is(Not)?Empty)$/, "boolean"],
];
