import type { FieldShape } from "@gatewright/project";
import { UNKNOWN } from "../../path-pattern.js";
import type { DeclaredRequest } from "../../route.js";
import type { Place } from "../../sources.js";
import type { ClassCode, FunctionCode, Primitive } from "../lower/code.js";
import type { Scope, Variable } from "./scope.js";

/** What is known of a value without running the program. A string may hold `UNKNOWN`. */
export type Value =
  Primitive | Unknown | Either | ObjectValue | ArrayValue | FunctionValue | ClassValue | External | Host;

export interface Unknown {
  kind: "unknown";
  /** It may be the project's own code, which could not be followed. Otherwise it is data. */
  opaque: boolean;
  /** Told what becomes of this value, and of all that is read from it. */
  watcher?: Watcher;
  /** The property that it was read from. */
  key?: string;
  /** What it turns into within a string, where that must be known again. */
  text?: string;
  /** It is known by its identity, so it must not be copied. */
  isUnique?: boolean;
  /** It is this whole part of a request. */
  part?: keyof DeclaredRequest;
  /** What a schema or a type says of it. */
  shape?(): FieldShape | undefined;
}

export interface Watcher {
  onCompare(value: string | number): void;
  onHandOver?(key: string | undefined): void;
  /** `isTested` is for a parser that gives its verdict and throws nothing: it says whether the code has read that. */
  onValidate?(schema: FieldShape, isTested?: () => boolean): void;
  onRead?(key: string): void;
  onThrow?(key: string | undefined): void;
}

export interface Either {
  kind: "either";
  options: Value[];
}

/** A stretch of code that may or may not run. */
export interface Branch {
  isActive: boolean;
  /** How many undecided conditions it lies under. */
  conditions: number;
  outer?: Branch;
  assigned?: Set<Variable>;
}

export interface ObjectValue {
  kind: "object";
  props: Map<string, Value>;
  /** Where other properties come from. Undefined when `props` is all that there is. */
  rest?: Value;
  /** The class that made it, if the project has that class. */
  madeBy?: ClassValue;
  /** The library classes that it is an instance of. */
  families?: string[];
  /** What its declared type says. */
  shape?(): FieldShape | undefined;
  /** Where `new` made it. */
  place?: Place;
  branch: Branch;
  run: number;
}

export interface ArrayValue {
  kind: "array";
  items: Value[];
  run: number;
}

export interface FunctionValue {
  kind: "function";
  code: FunctionCode;
  scope: Scope;
  /** The run that made it. */
  run?: number;
  props?: Map<string, Value>;
  bound?: { self: Value; args: Value[] };
  /** The object or class that it is a method of. */
  owner?: ObjectValue | ClassValue;
}

export interface ClassValue {
  kind: "class";
  code: ClassCode;
  scope: Scope;
  parent: Value;
  methods: Map<string, FunctionValue>;
  props: Map<string, Value>;
}

/** Something from a package or the platform, named by how it was reached: `express.Router()`, `JSON.parse`. */
export interface External {
  kind: "external";
  name: string;
  /** Null for a global. */
  packageName: string | null;
  /** The arguments of the last call in the name. */
  args: Value[];
  /** How it was reached: by `step`, such as `.min` or `()`, from another. */
  from?: { value: External; step: string };
  /** What its declared type says. */
  shape?(): FieldShape | undefined;
  /** It is known to be an object, as a schema is. */
  isTruthy?: boolean;
  /** Of the last call in the name. */
  place?: Place;
}

export interface Site extends Place {
  /** The callee as written. */
  label: string;
}

/** A stand-in for a library's object, such as a router or a response. */
export interface Host {
  kind: "host";
  get(key: string): Value;
  set?(key: string, value: Value): void;
  call?(args: Value[], site: Site): Value;
  /** It was given to code that cannot be followed. */
  onHandOver?(site: Site, callee: Value): void;
}

export const DATA: Unknown = { kind: "unknown", opaque: false };
export const BOOLEAN: Unknown = { ...DATA, shape: () => ({ types: ["boolean"] }) };
export const OPAQUE: Unknown = { kind: "unknown", opaque: true };

/** What a function is given when it is run though nothing was seen to call it. */
export const ARGUMENT: Unknown = { kind: "unknown", isUnique: true, opaque: true };

/** An error that only a library can have thrown, and so of none of the project's classes. */
export const FOREIGN_ERROR: Unknown = { kind: "unknown", isUnique: true, opaque: false };

/** A mistake in code that is all in sight, such as reading from undefined. It has neither a code nor a status. */
export const PLAIN_ERROR: Unknown = { kind: "unknown", isUnique: true, opaque: false };

const MAX_OPTIONS = 64;

type Structured = Exclude<Value, Primitive>;

export function is<Kind extends Structured["kind"]>(
  value: Value,
  kind: Kind,
): value is Extract<Structured, { kind: Kind }> {
  return typeof value === "object" && value?.kind === kind;
}

export function isPrimitive(value: Value): value is Primitive {
  return typeof value !== "object" || value === null;
}

export function isKnownText(value: Value): value is string {
  return typeof value === "string" && !value.includes(UNKNOWN);
}

/** One of these values. With none, it is the result of code that always throws. */
export function either(values: Value[]): Value {
  if (values.length === 1) return values[0];
  const options: Value[] = [];
  for (const value of values) {
    for (const option of listOptions(value))
      if (options.length <= MAX_OPTIONS && !options.includes(option)) options.push(option);
  }
  if (options.length === 1) return options[0];
  return {
    kind: "either",
    options: options.length > MAX_OPTIONS ? [...options.slice(0, MAX_OPTIONS - 1), OPAQUE] : options,
  };
}

export function listOptions(value: Value): Value[] {
  return is(value, "either") ? value.options : [value];
}

/** What a table gives for a key that is not known. That it lists a status is no evidence that a request draws it. */
export function anyEntry(values: Value[]): Value {
  const isStatus = (value: Value): boolean =>
    typeof value === "number" ? value >= 200 && value < 600 : is(value, "external") && /status/i.test(value.name);
  const holdsStatus = (value: Value): boolean => is(value, "object") && [...value.props.values()].some(isStatus);
  return values.some((value) => isStatus(value) || holdsStatus(value)) ? DATA : either(values);
}

/** The options other than null and undefined. */
export function listPresent(value: Value): Value[] {
  return listOptions(value).filter((option) => option !== undefined && option !== null);
}

/** The options, with arrays opened at any depth, as frameworks take handlers and paths. */
export function flatten(values: Value[], depth = 5): Value[] {
  return values
    .flatMap(listPresent)
    .flatMap((value) => (is(value, "array") && depth > 0 ? flatten(value.items, depth - 1) : [value]));
}

/** Whether the value may be a promise from code out of sight. */
export function mayReject(value: Value): boolean {
  return listOptions(value).some((option) => is(option, "unknown") || is(option, "external"));
}

/** Each text that the value may turn into. */
export function listTexts(value: Value): string[] {
  const present = listPresent(value);
  return present.length === 0 ? [UNKNOWN] : [...new Set(present.map(toText))];
}

export function createNative(call: (args: Value[], site: Site) => Value): Host {
  return { kind: "host", get: () => DATA, call };
}

function toText(value: Value): string {
  if (isPrimitive(value)) return String(value);
  const text = is(value, "object") ? value.props.get(TEXT_FORM) : is(value, "unknown") ? value.text : undefined;
  return typeof text === "string" ? text : UNKNOWN;
}

/** The property in which a URL or a query keeps what `toString` gives. */
export const TEXT_FORM = "text form";
