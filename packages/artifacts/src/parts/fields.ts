// Fields are the values inside a cell, a labelled line or a frontmatter key.
import * as z from "zod";
import { excerpt, type Problem } from "../diagnostic.js";
import { isContainer } from "../equality.js";
import { listCodeSpans, splitList, unwrapCode, wrapCode } from "../markdown/inline.js";
import { dropRemark, dropStruck, findNearest, foldName, saysNothing } from "../markdown/names.js";

export interface Field<T> {
  blank: T;
  /** What a valid value looks like. Empty for free text. */
  expected: string;
  schema(): z.ZodType;
  /** `raw` is text, or any YAML value. It is never blank. */
  read(raw: unknown, reject: Reject): T;
  print(value: T): string;
  /** Where YAML holds something other than the printed text. */
  toYaml?(value: T): unknown;
  /** The keys of a YAML map. */
  keys?: Record<string, Field<unknown>>;
}

export type Reject = (found: unknown, expected: string, suggestion?: string) => void;

/** What people and models put where there is nothing to report. */
const NO_VALUE = /^(?:|none|na|notapplicable|unknown|not(?:measured|run|available)|skipped)$/;

export const text: Field<string> = {
  blank: "",
  expected: "",
  schema: () => z.string(),
  read: (raw) => (isContainer(raw) ? JSON.stringify(raw) : String(raw)),
  print: (value) => value,
};

/** Text that may stand in a code span, and is written without one. */
export const word: Field<string> = { ...text, read: (raw, reject) => unwrapCode(text.read(raw, reject)) };

/** A path or a name, written in a code span. */
export const code: Field<string> = { ...word, print: wrapCode, toYaml: (value) => value };

/** A name that may also be bold. */
export const name: Field<string> = {
  ...code,
  read: (raw) => unwrapCode(String(raw).replace(/^\*\*(.+)\*\*$/s, "$1")),
};

export const integer: Field<number | null> = scalar(
  "a whole number",
  () => z.int().min(0),
  (raw) => {
    const digits = /^[*`]*(\d{1,15})[*`]*$/.exec(dropRemark(raw.replaceAll(/(?<=\d),(?=\d{3}\b)/g, "")).trim());
    // `1–2`, `1, 2` and `1,5` are not 1 with a remark.
    const isSeveral = /^\d+(?:,\d{1,2}|(?: ?[-–—] ?|[,;] )\d+)(?:$|[,;])/.test(raw);
    return digits === null || isSeveral ? undefined : Number(digits[1]);
  },
);

export const percent: Field<number | null> = scalar(
  "a percentage",
  () => z.number().min(0),
  (raw) => {
    if (saysNothing(raw) || /^(?:unknown|notmeasured)$/.test(foldName(dropRemark(raw)))) return null;
    const digits = /^(\d+(?:[.,]\d+)?) ?%?(?: \(.*)?$/.exec(raw)?.[1];
    return digits === undefined ? undefined : Number(digits.replace(",", "."));
  },
);

/** `unknown` reads as null, like a missing value. */
export const yesNo: Field<boolean | null> = {
  ...scalar("yes | no", () => z.boolean(), readBoolean),
  print: (value) => (value ? "yes" : "no"),
  toYaml: (value) => (value ? "yes" : "no"),
};

export const trueFalse: Field<boolean | null> = scalar("true | false", () => z.boolean(), readBoolean);

/** An id such as `C3`, in upper case and without marks. */
export const id: Field<string> = {
  ...text,
  read: (raw) => {
    const [, prefix, number] = /^[*_`]*([a-z]{1,8}-?) ?(\d+)[*_`]*$/i.exec(String(raw)) ?? [];
    return prefix === undefined ? String(raw) : `${prefix.toUpperCase()}${number}`;
  },
};

export interface ChoiceOptions<V extends string> {
  /** How a value is written, where that differs from its name in the data. */
  spell?: Partial<Record<V, string>>;
  /** Other spellings that are read. */
  aliases?: Record<string, V | null>;
}

export function choice<const V extends string>(
  values: readonly V[],
  options: ChoiceOptions<NoInfer<V>> = {},
): Field<V | null> {
  const print = (value: V | null): string => (value === null ? "" : (options.spell?.[value] ?? value));
  const expected = values.map(print).join(" | ");
  let spellings: Map<string, V | null> | undefined;
  return {
    blank: null,
    expected,
    schema: () => z.enum(values).nullable(),
    print,
    read(raw, reject) {
      spellings ??= new Map([
        ...Object.entries(options.aliases ?? {}).map(([alias, value]) => [foldName(alias), value] as const),
        ...values.flatMap((value) => [value, print(value)].map((form) => [foldName(form), value] as const)),
      ]);
      const found = text.read(raw, reject);
      const [head = ""] = dropRemark(found).split(/→|->|\. /, 1);
      const remark = foldName(found.slice(head.length));
      // `low–medium` and `open → resolved` name two values, not one with a remark.
      const isSeveral = spellings.has(remark) && spellings.get(remark) !== spellings.get(foldName(head));
      const key = (isSeveral ? [found] : [found, head]).map(foldName).find((form) => spellings?.has(form));
      if (key === undefined) reject(found, expected, findNearest(found, values));
      return spellings.get(key ?? "") ?? null;
    },
  };
}

/** A YAML sequence, or text separated by commas. Entries that are not valid are reported and left out. */
export function list<T>(entry: Field<T>): Field<NonNullable<T>[]> {
  const field = entry as Field<NonNullable<T>>;
  return {
    blank: [],
    expected: field.expected === "" ? "" : `a list of ${field.expected}`,
    schema: () => z.array(withoutNull(field.schema())),
    read(raw, reject) {
      if (typeof raw === "string" && /^(?:none|n\/a|\[\])$/i.test(raw)) return [];
      const entries = typeof raw === "string" ? splitEntries(raw, field.expected !== "") : [raw].flat();
      return entries.flatMap((value) => (value === null ? [] : (field.read(value, reject) ?? [])));
    },
    print: (values) => values.map((value) => field.print(value)).join(", "),
    toYaml: (values) => values.map((value) => toYaml(field, value)),
  };
}

/** Tells a missing value from an empty one. */
export function nullable<T>(field: Field<T>): Field<T | null> {
  return { ...(field as Field<T | null>), blank: null, schema: () => field.schema().nullable() };
}

/** A YAML map. Its keys are in camelCase in the data and in snake_case in the file. */
export function map<F extends Record<string, Field<unknown>>>(
  keys: F,
): Field<{ [K in keyof F]: F[K]["blank"] } | null> {
  type Value = { [K in keyof F]: F[K]["blank"] };
  const fields = Object.entries(keys);
  const expected = `{ ${fields.map(([key, field]) => `${toSnakeCase(key)}: ${field.expected || "text"}`).join(", ")} }`;
  return {
    blank: null,
    expected,
    keys,
    schema: () =>
      z.strictObject(Object.fromEntries(fields.map(([key, field]) => [key, fieldSchema(field)]))).nullable(),
    read(raw, reject) {
      if (typeof raw === "string" && NO_VALUE.test(foldName(dropRemark(raw)))) return null;
      // To YAML, `{ high:2 }` is a key without a value.
      if (!isContainer(raw) || Array.isArray(raw) || Object.keys(raw).some((key) => key.includes(":"))) {
        reject(raw, expected);
        return null;
      }
      const found = new Map(Object.entries(raw).map(([key, value]) => [foldName(key), value]));
      return Object.fromEntries(
        fields.map(([key, field]) => [key, readField(field, found.get(foldName(key)), reject)]),
      ) as Value;
    },
    print: (value) => JSON.stringify(value),
    toYaml: (value) => {
      const present = fields.filter(([key]) => value?.[key] !== null && value?.[key] !== "");
      return Object.fromEntries(present.map(([key, field]) => [toSnakeCase(key), toYaml(field, value?.[key])]));
    },
  };
}

/** A single value that is null when blank. `parse` gives undefined for text that is not valid. */
export function scalar<T>(
  expected: string,
  schema: () => z.ZodType,
  parse: (raw: string) => T | null | undefined,
): Field<T | null> {
  return {
    blank: null,
    expected,
    schema: () => schema().nullable(),
    read(raw, reject) {
      const value = isContainer(raw) ? undefined : parse(String(raw).trim());
      if (value === undefined) reject(raw, expected);
      return value ?? null;
    },
    print: String,
    toYaml: (value) => value,
  };
}

export function readField<T>(field: Field<T>, typed: unknown, reject: Reject): T {
  // Free text keeps its marks.
  const raw = typeof typed === "string" && field.expected !== "" ? dropStruck(typed) : typed;
  if (raw === "" && typed !== "" && !Array.isArray(field.blank)) reject(typed, "a value that is not struck through");
  return raw === undefined || raw === null || raw === "" ? copyBlank(field.blank) : field.read(raw, reject);
}

/** A caller may push to a list that it was given. */
export function copyBlank<T>(blank: T): T {
  return isContainer(blank) ? (JSON.parse(JSON.stringify(blank)) as T) : blank;
}

export function printField<T>(field: Field<T>, value: T): string {
  return value === null || value === "" ? "" : field.print(value);
}

export function toYaml<T>(field: Field<T>, value: T): unknown {
  if (value === null) return null;
  return field.toYaml === undefined ? field.print(value) : field.toYaml(value);
}

export function fieldSchema<T>(field: Field<T>, initial: T = field.blank): z.ZodType {
  return field.schema().default(() => copyBlank(initial));
}

export function describeInvalid(subject: string, raw: unknown, expected: string, suggestion?: string): Problem {
  const found = excerpt(isContainer(raw) ? JSON.stringify(raw) : String(raw));
  const advice = suggestion === undefined ? "" : ` The nearest is ${suggestion}.`;
  return {
    rule: "invalid-value",
    message: `${subject} is "${found}", expected ${expected}.${advice}`,
    found,
    expected,
    suggestion,
  };
}

export function toSnakeCase(key: string): string {
  return key.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function withoutNull(schema: z.ZodType): z.ZodType {
  return schema instanceof z.ZodNullable ? (schema.unwrap() as z.ZodType) : schema;
}

/** Of "`a.ts` (new), b.ts" the entries are a.ts and b.ts. Names from a closed list may also be joined by "and". */
function splitEntries(raw: string, isClosed: boolean): string[] {
  if (isClosed) return splitList(raw.replaceAll(/^\[|\]$/g, "").replaceAll(/ (?:and|e|&|\+) /g, ","));
  return splitList(raw).flatMap((piece) => (piece.startsWith("`") ? listCodeSpans(piece).map(wrapCode) : [piece]));
}

function readBoolean(raw: string): boolean | null | undefined {
  const answer = foldName(dropRemark(raw));
  if (/^(?:yes|y|true|required)$/.test(answer) || (answer === "" && /[✓✔✅]/.test(raw))) return true;
  if (/^(?:no|n|false|optional)$/.test(answer) || (answer === "" && /[✗✘❌]/.test(raw))) return false;
  return answer === "unknown" || answer === "na" ? null : undefined;
}
