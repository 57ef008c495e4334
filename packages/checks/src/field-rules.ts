// What a contract's Type and Constraints cells say about a field, as far as code can read them.

export type JsonType = "string" | "integer" | "number" | "boolean" | "array" | "object";

export interface Bound {
  value: number;
  exclusive: boolean;
}

export interface FieldRules {
  /** Null for a type that is no JSON type, such as the name of a model. */
  type: JsonType | null;
  format: string | null;
  /** On the value of a number, the length of a string, or the size of a list. */
  min: Bound | null;
  max: Bound | null;
  /** The only values allowed. */
  allowed: string[] | null;
  /** As written, without quotes. */
  default: string | null;
  /** The parts of the Constraints cell that are none of the above. */
  unread: string[];
}

const TYPES: [RegExp, JsonType][] = [
  [/\[\]$|^\[|^(array|list)\b/, "array"],
  [/^(u?int(eger|\d+)?|long|bigint)\b/, "integer"],
  [/^(number|float\d*|double)\b/, "number"],
  [/^bool(ean)?\b/, "boolean"],
  [/^(object|map|record|dict)\b|^\{/, "object"],
  [/^(string|str|text|uuid|date|date-?time|email|url|uri)\b/, "string"],
];

const FORMATS: [RegExp, string][] = [
  [/^(string\W+)?uuid\)?$/, "uuid"],
  [/^(string\W+)?date-?time\)?$/, "date-time"],
  [/^(string\W+)?date\)?$/, "date"],
  [/^(string\W+)?e-?mail\)?$/, "email"],
];

const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`;
const MEASURE = "(?:[ _-]?(?:length|len|items|size|value))?";
const UNIT = "(?: ?(?:chars?|characters?|items?|elements?))?";

export function readFieldRules(typeCell: string, constraints: string): FieldRules {
  const written = typeCell.replaceAll("`", "").trim();
  const typeName = written.toLowerCase().replace(/\s*(\||or)\s*null$|\?$/, "");
  const rules: FieldRules = {
    type: typeName.includes("|") ? null : (TYPES.find(([pattern]) => pattern.test(typeName))?.[1] ?? null),
    format: FORMATS.find(([pattern]) => pattern.test(typeName))?.[1] ?? null,
    min: null,
    max: null,
    allowed: readAllowed(written),
    default: null,
    unread: [],
  };
  for (const clause of splitClauses(constraints.replaceAll("`", ""))) {
    // On a list, these speak of its items.
    const isAboutItems = rules.type === "array" && /\d ?char|^(one of|enum)\b/i.test(clause);
    const read = isAboutItems ? null : readClause(clause);
    if (read === null) rules.unread.push(clause);
    else Object.assign(rules, read);
  }
  return rules;
}

// A comma parts two rules, except within brackets, within a number, and among the values after "one of".
function splitClauses(text: string): string[] {
  const plain = text.replace(/(?<=\d),(?=\d{3}\b)/g, "");
  const clauses: string[] = [];
  for (const piece of plain.match(/(?:\([^()]*\)|\[[^[\]]*\]|[^,;])+/g) ?? []) {
    const clause = piece.trim().replace(/\s+/g, " ");
    const continues = /^(one of|enum)\b[^)\]]*$/i.test(clauses.at(-1) ?? "") && /^(or )?\S+( or \S+)?$/.test(clause);
    if (continues && readClause(clause) === null) clauses.push(`${clauses.pop()}, ${clause}`);
    else if (!/^[—–-]?$/.test(clause)) clauses.push(clause);
  }
  return clauses;
}

function readClause(clause: string): Partial<FieldRules> | null {
  const match = (pattern: string): RegExpExecArray | null => new RegExp(`^(?:${pattern})$`, "i").exec(clause);
  const bound = (value: string | undefined, exclusive = false): Bound => ({ value: Number(value), exclusive });

  const min = match(`(min(?:imum)?${MEASURE}|at least|>=|≥|>)[ :=]*${NUMBER}${UNIT}`);
  if (min !== null) return { min: bound(min[2], min[1] === ">") };
  const max = match(`(max(?:imum)?${MEASURE}|at most|up to|<=|≤|<)[ :=]*${NUMBER}${UNIT}`);
  if (max !== null) return { max: bound(max[2], max[1] === "<") };
  const range = match(`(?:between |range:? |length:? )?${NUMBER} ?(?:-|–|\\.\\.|to|and) ?${NUMBER}${UNIT}`);
  if (range !== null) return { min: bound(range[1]), max: bound(range[2]) };
  if (match("non-?empty|not empty")) return { min: bound("1") };
  if (match("positive")) return { min: bound("0", true) };
  if (match("non-?negative")) return { min: bound("0") };
  const fallback = match(String.raw`defaults?(?: to)?[ :=]+(\S+)`);
  if (fallback !== null) return { default: unquote(fallback[1] ?? "") };
  const allowed = readAllowed(clause);
  return allowed === null ? null : { allowed };
}

function readAllowed(text: string): string[] | null {
  const list = /^(?:one of|enum)\b[ :]*[([]?([^()[\]]+)[)\]]?$/i.exec(text)?.[1];
  const values = list?.split(/,\s*or |\\?\||[,/]| or /).map((value) => unquote(value.trim())) ?? [];
  // "One of the member's tools" is prose.
  return values.length > 1 && values.every((value) => /^\S+$/.test(value)) ? values : null;
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}
