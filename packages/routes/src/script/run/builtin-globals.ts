import { posix } from "node:path";
import { UNKNOWN } from "../../path-pattern.js";
import { call } from "./call.js";
import type { Machine } from "./machine.js";
import { copyProps, extendExternal, writeKey } from "./members.js";
import { attachShape } from "./result-types.js";
import {
  createNative,
  DATA,
  type External,
  either,
  is,
  listOptions,
  listTexts,
  type ObjectValue,
  OPAQUE,
  type Site,
  type Unknown,
  type Value,
} from "./value.js";

const KEEPS_ITS_ARGUMENT =
  /^(Object\.(freeze|seal)|Promise\.(resolve|all)|Array\.from|structuredClone|encodeURI|util\.promisify)$/;
const CHANGES_ITS_ARGUMENT = /^(Object\.definePropert|(lodash|underscore)\b.*\b(merge|assign|extend|defaults|set))/;
const RUNS_ITS_LAST =
  /^(@sentry\/.*\.(startSpan|withScope|withIsolationScope)|@opentelemetry\/api\..*\.(startActiveSpan|with))$/;
const IS_ONLY_NOTED = /^(JSON\.stringify|RegExp|Set|Map|console\.\w+|Error\.captureStackTrace|Object\.setPrototypeOf)$/;

/** The platform's functions that bear on paths, bodies and errors. Null for the others. */
export function callGlobal(machine: Machine, callee: External, args: Value[], site: Site): { value: Value } | null {
  const { name } = callee;
  const [first] = args;
  if (KEEPS_ITS_ARGUMENT.test(name)) return { value: first };
  if (RUNS_ITS_LAST.test(name) && is(args.at(-1), "function"))
    return { value: call(machine, args.at(-1), [DATA], site) };
  if (IS_ONLY_NOTED.test(name)) return { value: extendExternal(callee, "()", args) };
  if (CHANGES_ITS_ARGUMENT.test(name) && is(first, "object")) writeKey(machine, first, DATA, DATA);
  if (/^(Type|Range)?Error$/.test(name)) return { value: createError(machine, { message: first }, [name], site) };
  if (name === "Object.fromEntries" && is(first, "unknown")) return { value: retype(first, "object") };
  if (/^Object\.(keys|values|entries)$/.test(name) && is(first, "unknown")) first.watcher?.onHandOver?.(first.key);
  switch (name) {
    case "String":
    case "encodeURIComponent":
      return {
        value: is(first, "unknown") ? attachShape(first, () => ({ types: ["string"] })) : either(listTexts(first)),
      };
    case "Promise":
      return { value: runExecutor(machine, first, site) };
    case "Promise.reject":
      for (const error of listOptions(first)) machine.raise(error, site, "rejected");
      return { value: either([]) };
    case "Object.assign":
      for (const source of args.slice(1)) assignProps(machine, first, source);
      return { value: first };
    case "Object.keys":
    case "Object.values":
    case "Object.entries":
      return { value: listEntries(machine, name, first) };
    case "async_hooks.AsyncLocalStorage().run":
      return { value: call(machine, args[1], args.slice(2), site) };
    case "JSON.parse":
      return is(first, "external") && first.name === "JSON.stringify()"
        ? { value: copyData(machine, first.args[0]) }
        : null;
    case "module.createRequire":
      return { value: machine.modules.readGlobal("require", site.file) };
    case "path.join":
    case "path.posix.join":
    case "path.resolve":
      return { value: posix.join(...args.map((arg) => (typeof arg === "string" ? arg : UNKNOWN))) };
    case "path.dirname":
      return { value: typeof first === "string" ? posix.dirname(first) : DATA };
    case "url.fileURLToPath":
      return { value: typeof first === "string" ? first : DATA };
    default:
      return null;
  }
}

export function createError(
  machine: Machine,
  props: Record<string, Value>,
  families: string[],
  site: Site,
): ObjectValue {
  for (const value of Object.values(props).flatMap(listOptions))
    if (is(value, "unknown")) value.watcher?.onHandOver?.(value.key);
  return {
    ...machine.createObject({ name: families[0], stack: DATA, ...props }),
    families: [...families, "Error"],
    place: site,
  };
}

/** What is declared of a value does not hold for its keys or entries. */
function retype(value: Unknown, type: "object" | "array"): Value {
  return value.shape === undefined ? value : attachShape(value, () => ({ types: [type] }));
}

function copyData(machine: Machine, value: Value): Value {
  return is(value, "object") ? { ...value, props: new Map(value.props), branch: machine.branch } : value;
}

function runExecutor(machine: Machine, executor: Value, site: Site): Value {
  const results: Value[] = [];
  const resolve = createNative(([value]) => void results.push(value));
  const reject = createNative(([error], place) => void machine.raise(error, place, "rejected"));
  call(machine, executor, [resolve, reject], site);
  return results.length === 0 ? DATA : either(results);
}

function assignProps(machine: Machine, target: Value, source: Value): void {
  if (is(target, "object")) copyProps(machine, target, source);
  else if (is(source, "object")) for (const [key, value] of source.props) writeKey(machine, target, key, value);
}

function listEntries(machine: Machine, name: string, source: Value): Value {
  const object = machine.modules.toObject(source);
  if (!is(object, "object")) return is(object, "unknown") ? retype(object, "array") : DATA;
  const entries: [Value, Value][] = [...object.props];
  if (object.rest !== undefined || (entries.length === 0 && object.run !== machine.run))
    entries.push([DATA, object.rest === OPAQUE ? OPAQUE : DATA]);
  const pick = ([key, value]: [Value, Value]): Value => {
    if (name === "Object.entries") return machine.createArray([key, value]);
    return name === "Object.keys" ? key : value;
  };
  return machine.createArray(entries.map(pick));
}
