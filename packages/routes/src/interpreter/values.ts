// What an expression may be, as far as the source shows. Nothing here is ever a value of the running app.
import { type Place, UNKNOWN } from "../route.js";
import type { CallExpr, ClassDef, FunctionDef, Literal } from "./code.js";
import type { Branch, Scope } from "./scope.js";

export type Value = Single | { kind: "union"; options: Single[] };
export type Single = Constant | List | Instance | Closure | Class | Native | Foreign;

export interface Constant {
  kind: "constant";
  /** A string may hold `UNKNOWN`. */
  value: Literal;
  /**
   * Only a firm constant decides a condition, because another request may change what is stored.
   * A literal is firm until it is stored anywhere but in a local variable or a constant. The request's method always is.
   */
  firm?: "until-stored" | "always";
}

export interface List {
  kind: "list";
  /** An item may be missing from it, or stand elsewhere. */
  isUnsure?: boolean;
  items: Value[];
  /** It may have more items. */
  open: boolean;
  tuple?: boolean;
}

/** An object, or without `type` a dictionary. */
export interface Instance {
  kind: "instance";
  type: Class | null;
  fields: Map<string, Value>;
  /** It may have more fields, or other values in them. */
  open: boolean;
  branch: Branch;
  /** The part that a library's class contributes, or the value that a named Go type wraps. */
  base?: Value;
  /** The name of an enum's constant. */
  constant?: string;
}

export interface Closure {
  kind: "closure";
  def: FunctionDef;
  scope: Scope;
  owner?: Class;
  receiver?: Value;
  /** In Go, the named function type that it has, and so its methods. */
  namedType?: Class;
  /** The function that this one passes itself off as. */
  wraps?: Closure;
  /** Decorators from libraries, which may answer in its place. */
  guards?: string[];
}

export interface Class {
  kind: "class";
  def: ClassDef;
  /** Holds its members. */
  scope: Scope;
  bases?: Single[];
  /** What its type parameters stand for. */
  typeArguments?: Value[];
}

/** Something that a finder models itself: a module, a router, a response writer. */
export interface Native {
  kind: "native";
  member?(name: string): Value | undefined;
  assign?(name: string, value: Value): void;
  call?(call: Call): Value;
  /** Only its type is known, so it may be null. */
  isStandIn?: boolean;
  /** It was handed to code that cannot be read. */
  escape?(callee: Foreign): void;
}

/** A value from a library, such as `flask.request.args` or `redis.Redis()`. A name that starts with `?` is unknown. */
export interface Foreign {
  kind: "foreign";
  name: string;
  /** What it was read from. */
  receiver?: Value;
  /** The call that gave it. */
  call?: Call;
  /** The library's or built-in type that the source declares for it. */
  type?: Foreign;
}

export interface Call {
  args: Value[];
  keywords: Map<string, Value>;
  /** Something unknown was spread into it, so that it may have more arguments. */
  open: boolean;
  place: Place;
  site?: { expr: CallExpr; scope: Scope };
}

export const ANYTHING: Foreign = { kind: "foreign", name: "?" };
export const NOTHING: Constant = { kind: "constant", value: null };
const MAX_OPTIONS = 32;
export const MAX_ITEMS = 2000;

export function constant(value: Literal): Constant {
  return { kind: "constant", value };
}

export function foreign(name: string): Foreign {
  return { kind: "foreign", name };
}

export function nativeFunction(call: (call: Call) => Value): Native {
  return { kind: "native", call };
}

export function isUnknown(value: Value): boolean {
  return value.kind === "foreign" && value.name.startsWith("?");
}

export function isNothing(value: Value): boolean {
  return value.kind === "constant" && value.value === null;
}

/** `get` for `redis.Redis().get`. */
export function lastName({ name }: Foreign): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function optionsOf(value: Value | undefined): Single[] {
  if (value === undefined) return [];
  return value.kind === "union" ? value.options : [value];
}

/** A value that may be any of these. Of none at all, it is a value that never comes about. */
export function unite(values: (Value | undefined)[]): Value {
  if (values.length === 1 && values[0] !== undefined) return values[0];
  if (values.length === 2 && values[0] !== undefined && (values[1] ?? values[0]) === values[0]) return values[0];
  const distinct = new Map<unknown, Single>();
  for (const value of values) {
    for (const option of optionsOf(value)) distinct.set(identify(option), option);
  }
  const options = [...distinct.values()];
  if (options.length > MAX_OPTIONS) options.splice(MAX_OPTIONS - 1, options.length, ANYTHING);
  return options.length === 1 ? (options[0] as Single) : { kind: "union", options };
}

/** What libraries give is told apart by its name, unless it holds something. Otherwise unions soon fill up. */
function identify(option: Single): unknown {
  if (option.kind === "constant") return `${option.firm}${typeof option.value}${option.value}`;
  if (option.kind !== "foreign") return option;
  const isPlain = (value: Value | undefined): boolean =>
    value === undefined || (value.kind === "foreign" && !value.call);
  return option.call === undefined && isPlain(option.receiver) ? `${option.name} ${option.type?.name}` : option;
}

export function mapOptions(value: Value, map: (option: Single) => Value | undefined): Value {
  return value.kind === "union" ? unite(value.options.map(map)) : (map(value) ?? unite([]));
}

export function loosen(value: Value): Value {
  const isFirm = (one: Single): one is Constant => one.kind === "constant" && one.firm === "until-stored";
  if (value.kind === "union" ? !value.options.some(isFirm) : !isFirm(value)) return value;
  return mapOptions(value, (one) => (isFirm(one) ? constant(one.value) : one));
}

/** The strings that a value may be, with `UNKNOWN` for what cannot be told. */
export function textsOf(value: Value | undefined): string[] {
  const texts = optionsOf(value).map((one) => (one.kind === "constant" ? `${one.value ?? ""}` : UNKNOWN));
  return texts.length === 0 ? [""] : [...new Set(texts)];
}

export function concatenate(parts: Value[]): Value {
  let texts = [""];
  for (const part of parts) {
    texts = texts.flatMap((head) => textsOf(part).map((tail) => head + tail));
    if (texts.length > MAX_OPTIONS || texts.some(({ length }) => length > 2000)) return constant(UNKNOWN);
  }
  return unite(texts.map(constant));
}

/** Puts values in the place of a format string's placeholders. */
export function fillFormat(format: Value, placeholder: RegExp, pick: (mark: string, turn: number) => Value): Value {
  const fill = (text: string): Value => {
    const marks = text.match(placeholder) ?? [];
    const pieces = text.split(placeholder);
    return concatenate(
      pieces.flatMap((piece, turn) => [constant(piece), ...(marks[turn] ? [pick(marks[turn], turn)] : [])]),
    );
  };
  return unite(textsOf(format).map(fill));
}

/** The items of a list, or the value itself. What may be more than is known ends in `ANYTHING`. */
export function itemsOf(value: Value | undefined): Value[] {
  return optionsOf(value).flatMap((one) => {
    if (one.kind !== "list") return isNothing(one) ? [] : [one];
    return one.open ? [...one.items, ANYTHING] : one.items;
  });
}

/** Lists one after the other. Where a part is one of several lists, it gives each of their items once. */
export function joinLists(parts: Value[], open = false): List {
  const items = parts.flatMap((part) => (part.kind === "union" ? [...new Set(itemsOf(part))] : itemsOf(part)));
  return { kind: "list", items: items.slice(0, MAX_ITEMS), open: open || items.length > MAX_ITEMS };
}

/** An argument by keyword, or else by position. */
export function argumentOf(call: Call, keyword: string, position = -1): Value | undefined {
  return call.keywords.get(keyword) ?? call.args[position] ?? (call.open ? ANYTHING : undefined);
}

/** Whether it is a router or a response, has one in a field, or is a function that can get at one. */
export function holdsNative(value: Value): boolean {
  if (value.kind === "union") return value.options.some(holdsNative);
  if (value.kind === "closure") return value.scope.seesNative;
  if (value.kind !== "instance") return value.kind === "native" && value.member !== undefined;
  for (const field of value.fields.values()) if (field.kind === "native" && field.member !== undefined) return true;
  return false;
}

/** The value and what it holds: items, fields, and the arguments of the library call that made it. */
export function listContents(value: Value, limit = 400): Single[] {
  const found = new Set(optionsOf(value));
  for (const one of found) {
    if (found.size > limit) return [...found, ANYTHING];
    if (one.kind === "constant") continue;
    for (const held of listDirectContents(one)) for (const inner of optionsOf(held)) found.add(inner);
  }
  return [...found];
}

function listDirectContents(value: Single): (Value | undefined)[] {
  if (value.kind === "list") return value.items;
  if (value.kind === "instance") return [...value.fields.values(), value.base];
  return value.kind === "foreign" && value.call
    ? [...value.call.args, ...value.call.keywords.values(), value.receiver]
    : [];
}
