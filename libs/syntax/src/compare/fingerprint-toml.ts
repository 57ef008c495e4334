import { inspect } from "node:util";
import { parse, TomlError } from "smol-toml";
import { describeDirective, type Fingerprint, isDirective, TEMPLATE_MARK } from "./directives.js";

const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null };
/** The parser keeps neither the offset of a date as written, nor more than milliseconds. */
const TIME = /\d\d:\d\d(:\d\d)?(\.\d+)?(Z|[+-]\d\d:\d\d)?/gi;

export function fingerprintToml(source: string): Fingerprint | null {
  let data: unknown;
  try {
    data = parse(source.replace(/^\uFEFF/, ""), { integersAsBigInt: true });
  } catch (error) {
    if (error instanceof TomlError) return null;
    throw error;
  }
  // A `#` in a string is taken for a comment here, which can only cost a review.
  const comments = source.match(/#.*/g) ?? [];
  const directives = comments.filter((comment) => isDirective(comment) || TEMPLATE_MARK.test(comment));
  return {
    code: [inspect(data, WHOLE), ...(source.replaceAll(/^\s*#.*/gm, "").match(TIME) ?? [])],
    directives: directives.map((comment) => describeDirective(comment, 0)),
  };
}
