import type { TreeNode } from "@gatewright/syntax";
import { type Place, UNKNOWN } from "../../route.js";
import type { JavaType } from "./declarations.js";

/** An object of the project's or of a library. */
export interface Instance {
  kind: "instance";
  /** The simple name of its class. Empty when that is not known. */
  name: string;
  type: JavaType | undefined;
  /** It was seen being made, so its class is exact and its contents are known. */
  isMade: boolean;
  /** Its code is out of sight and may answer a request by throwing. */
  isForeign: boolean;
  fields: Map<string, Values>;
  /** What library code was given to keep: a map's entries, or the arguments of `super(…)`. */
  contents: Values[];
  /** For an enum constant. */
  constant?: string;
}

export interface Entity {
  kind: "entity";
  status: Values;
  body: Values;
  place: Place;
}

export type Value =
  /** May hold `UNKNOWN`. */
  | { kind: "text"; text: string }
  /** An `HttpStatus` is its number. */
  | { kind: "number"; number: number }
  | { kind: "null" }
  | { kind: "function"; call(args: Values[]): Values }
  | Entity
  | Instance;

/** Everything that an expression may be. */
export type Values = Value[];

export interface Frame {
  owner: JavaType;
  self: Instance;
  variables: Map<string, Values>;
  returned: Values;
  yielded: Values;
}

export function makeInstance(name: string, details: Partial<Instance> = {}): Instance {
  return {
    kind: "instance",
    name,
    type: undefined,
    isMade: false,
    isForeign: false,
    fields: new Map(),
    contents: [],
    ...details,
  };
}

export function makeUnknown(): Values {
  return [makeInstance("")];
}

export function makeFrame(owner: JavaType, self = makeInstance(owner.name, { type: owner })): Frame {
  return { owner, self, variables: new Map(), returned: [], yielded: [] };
}

export function placeOf(node: Pick<TreeNode, "line">, { owner }: Pick<Frame, "owner">): Place {
  return { file: owner.file.path, line: node.line };
}

/** Without this, each `query = query.and(…)` would double the list. */
export function dropRepeats(values: Values): Values {
  const identify = (value: Value): unknown =>
    value.kind === "instance" && !value.isMade ? (value.type ?? `${value.name} ${value.isForeign}`) : value;
  return [...new Map(values.map((value) => [identify(value), value])).values()];
}

/** One text for all that the values may be. */
export function toText(values: Values): string {
  const [value] = values;
  if (value === undefined || values.length > 1) return UNKNOWN;
  if (value.kind === "text") return value.text;
  if (value.kind === "number") return String(value.number);
  return (value.kind === "instance" ? value.constant : undefined) ?? UNKNOWN;
}

const NEVER_A_CODE = /^(int|long|double|boolean|Integer|Long|Double|Boolean|UUID|Instant|BigDecimal|\w*Date(Time)?)$/;

/** The strings that a body holds, and whether it may hold an error code that could not be read. */
export function readTexts(body: Values): { texts: string[]; open: boolean } {
  const texts = new Set<string>();
  let open = false;
  const pending = new Set(body);
  for (const value of pending) {
    // JSON written by hand.
    if (value.kind === "text")
      for (const [, text = ""] of value.text.matchAll(/:\s*"([^"]*)"/g)) pending.add({ kind: "text", text });
    if (value.kind === "text" && !value.text.includes(UNKNOWN)) texts.add(value.text);
    // Text with a space in it is a sentence, not a code.
    else if (value.kind === "text") open ||= !value.text.includes(" ");
    if (value.kind !== "instance") continue;
    if (value.constant !== undefined) texts.add(value.constant);
    // A getter may work out what no field holds.
    const computes = value.type?.methods.some(
      ({ name }) => /^get[A-Z]/.test(name) && !value.fields.has(toProperty(name)),
    );
    open ||= value.isMade ? computes === true : !NEVER_A_CODE.test(value.name);
    for (const part of [...value.fields.values(), ...value.contents].flat()) pending.add(part);
  }
  return { texts: [...texts], open };
}

export function toProperty(accessor: string): string {
  return accessor.replace(/^(?:get|set|is)([A-Z])/, (_, letter: string) => letter.toLowerCase());
}
