import type { CatalogueColumn } from "@gatewright/tables/internal";
import { isName, readTokens, unquote } from "@gatewright/tables/internal";

const MAX_TEXT_LENGTH = 100_000;
const DATES = ["2000-01-01", "2000-01-02", "2100-01-01"];
const PLAIN_WORDS = new Set(
  "and or not in is null between any all array true false length char_length character_length octet_length".split(" "),
);
const TABLE_PREFIX = /"?\b[a-z_]\w*"?\.(?=["a-z_])/gi;
const CAST = /::(character varying|double precision|timestamp with(out)? time zone|"[^"]+"|\w+)(\[\])?/g;

/** The constants in the conditions, and their neighbours. The engine drops those that the column cannot hold. */
export function listSamples(conditions: string[], { type, enumValues }: CatalogueColumn): string[] {
  if (enumValues !== null) return enumValues;
  const tokens = conditions.flatMap((condition) => [...readTokens(condition)]);
  const constants = tokens
    .filter(({ kind }) => kind === "string" || kind === "number")
    .map(({ text }) => unquote(text));
  const numbers = [0, ...constants.map(Number).filter(Number.isFinite)];
  if (/date|time/i.test(type)) return unique([...constants.filter((text) => /^\d+[-:]/.test(text)), ...DATES, "09:00"]);
  if (/int|num|dec|real|doub|floa/i.test(type)) {
    const steps = [0, 1, -1, 0.01, -0.01, 0.000001, -0.000001];
    const near = (number: number): string[] => steps.map((step) => String(Number((number + step).toFixed(6))));
    return unique([...numbers, ...numbers.map((number) => -number)].flatMap(near));
  }
  const lengths = numbers
    .flatMap((number) => [number, number + 1, number - 1])
    .filter((length) => Number.isInteger(length) && length >= 0 && length <= MAX_TEXT_LENGTH);
  const others = ["other", "OTHER", " ", "true", "false", "0", "1", "{}", "[]", "00000000-0000-4000-8000-000000000000"];
  return unique([...constants, ...others, ...lengths.map((length) => "x".repeat(length))]);
}

/** Samples settle a condition that only compares columns, their lengths and constants. */
export function isDecidedBySamples(condition: string, columns: CatalogueColumn[]): boolean {
  const names = new Set(columns.map(({ name }) => name.toLowerCase()));
  const tokens = [...readTokens(condition.replaceAll(CAST, "").replaceAll(TABLE_PREFIX, ""))];
  return tokens.every((token, index) => {
    const text = unquote(token.text).toLowerCase();
    if (isName(token)) return names.has(text) || PLAIN_WORDS.has(text);
    if (token.text === "-") return /^([<>=(,]|and|between)$/i.test(tokens[index - 1]?.text ?? "(");
    return token.kind !== "symbol" || "()[],.<>=!".includes(text);
  });
}

function unique(values: string[]): string[] {
  return [...new Set(values)];
}
