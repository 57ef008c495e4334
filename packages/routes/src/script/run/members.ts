import { UNKNOWN } from "../../path-pattern.js";
import { callFunction } from "./call.js";
import type { Machine } from "./machine.js";
import { noteComparison } from "./operators.js";
import { forgetFields, readPart } from "./result-types.js";
import {
  ARGUMENT,
  anyEntry,
  type ClassValue,
  DATA,
  type External,
  either,
  FOREIGN_ERROR,
  is,
  isKnownText,
  isPrimitive,
  listOptions,
  listPresent,
  type ObjectValue,
  OPAQUE,
  PLAIN_ERROR,
  type Value,
} from "./value.js";

const MAX_NAME_LENGTH = 200;
const GLOBAL_OBJECT = /^(window|globalThis|global|self)$/;

export function readKey(machine: Machine, holder: Value, key: Value): Value {
  if (is(key, "either")) return either(key.options.map((option) => readKey(machine, holder, option)));
  if (is(holder, "either")) return either(holder.options.map((option) => readKey(machine, option, key)));
  if (typeof key === "number" || isKnownText(key)) return readProperty(machine, holder, String(key));
  if (is(holder, "array")) return either([...holder.items, DATA]);
  if (is(holder, "host")) return holder.get(UNKNOWN);
  if (is(holder, "unknown") && (holder.part ?? holder.shape) !== undefined)
    return readProperty(machine, holder, UNKNOWN);
  if (!is(holder, "object")) return is(holder, "unknown") ? holder : DATA;
  for (const name of holder.props.keys()) noteComparison(machine, key, /^\d+$/.test(name) ? Number(name) : name);
  // An empty object is a store that is filled later. Any other is a table.
  return anyEntry([...holder.props.values(), holder.props.size === 0 || holder.rest !== undefined ? DATA : undefined]);
}

export function writeKey(machine: Machine, holder: Value, key: Value, value: Value): void {
  const name = typeof key === "number" || isKnownText(key) ? String(key) : null;
  if (is(value, "unknown") && !is(holder, "object")) value.watcher?.onHandOver?.(value.key);
  for (const option of listPresent(holder)) {
    forgetFields(option, name === null ? null : [name]);
    if (is(option, "array")) option.items.push(value);
    else if (is(option, "host")) option.set?.(name ?? UNKNOWN, value);
    else if (is(option, "object")) writeProperty(machine, option, name, value);
    else if (name !== null && is(option, "external") && GLOBAL_OBJECT.test(option.name))
      writeGlobal(machine, name, value);
    else if (name !== null && is(option, "external") && is(value, "function")) machine.methodNames.add(name);
    else if (name !== null && (is(option, "function") || is(option, "class"))) {
      option.props ??= new Map();
      option.props.set(name, value);
    }
  }
}

/** As `{ ...source }` does. */
export function copyProps(machine: Machine, target: ObjectValue, source: Value): void {
  const options = listOptions(source);
  for (const option of options) {
    if (isPrimitive(option)) continue;
    const rest = is(option, "object") ? option.rest : option;
    if (is(rest, "unknown") && rest.part !== undefined) rest.watcher?.onRead?.(UNKNOWN);
    if (rest !== undefined) {
      target.rest = rest;
      for (const [key, value] of target.props) target.props.set(key, either([value, DATA]));
    }
    if (!is(option, "object")) continue;
    for (const [key, value] of option.props) {
      machine.budget.step();
      target.props.set(key, options.length === 1 ? value : either([target.props.get(key), value]));
    }
  }
}

export function extendExternal(value: External, step: string, args = value.args, place = value.place): External {
  const name = value.name.length > MAX_NAME_LENGTH ? value.name : value.name + step;
  const outer = step === "()" ? undefined : value.shape;
  const shape = outer && (() => readPart(outer(), step.slice(1)));
  return { kind: "external", name, packageName: value.packageName, args, from: { value, step }, shape, place };
}

function readProperty(machine: Machine, holder: Value, key: string): Value {
  if (isPrimitive(holder)) return holder === undefined || holder === null ? undefined : DATA;
  const isOutOfSight = holder.kind === "unknown" || holder.kind === "external";
  // A key without a `$` is too common to be known by, except on what a framework passes to a function.
  if (isOutOfSight && machine.injected.has(key) && (key.startsWith("$") || holder === ARGUMENT))
    return machine.injected.get(key);
  // What a library gives may be one of the project's models, whose getter can throw.
  if (isOutOfSight && machine.getterNames.has(key)) {
    machine.onUnfollowedCall({ callee: OPAQUE, method: key, args: [], site: { ...machine.place, label: key } });
  }
  switch (holder.kind) {
    case "object":
      return readObject(machine, holder, key);
    case "array":
      return /^\d+$/.test(key) && (holder.items.length > 0 || holder.run === machine.run)
        ? readItem(holder.items, Number(key))
        : DATA;
    case "function":
      return holder.props?.get(key) ?? (key === "default" ? undefined : DATA);
    case "class":
      if (key === "name") return holder.code.name;
      return holder.props.has(key) ? holder.props.get(key) : readProperty(machine, holder.parent ?? OPAQUE, key);
    case "external":
      if (key === "default" && holder.name === holder.packageName) return holder;
      if (!GLOBAL_OBJECT.test(holder.name))
        return machine.readExternal(holder, key) ?? extendExternal(holder, `.${key}`);
      return machine.globals.get(key) ?? { ...holder, name: key };
    case "host":
      return holder.get(key);
    case "unknown":
      if (holder === PLAIN_ERROR) return /^(code|errno|status|statusCode)$/.test(key) ? undefined : FOREIGN_ERROR;
      if (holder.watcher === undefined && holder.shape === undefined) return holder;
      if (holder.part !== undefined) holder.watcher?.onRead?.(key);
      return {
        ...holder,
        key,
        text: undefined,
        part: undefined,
        shape: holder.shape && (() => readPart(holder.shape?.(), key)),
      };
    default:
      return DATA;
  }
}

/** Only texts, such as a base path. Anything else may be replaced or changed by code that is not followed. */
function writeGlobal({ globals }: Machine, name: string, value: Value): void {
  if (listOptions(value).some((option) => typeof option === "string"))
    globals.set(name, either([globals.get(name) ?? DATA, value]));
}

function readItem(items: Value[], index: number): Value {
  return index < items.length ? items[index] : items.findLast((item) => is(item, "unknown"));
}

function readObject(machine: Machine, object: ObjectValue, key: string): Value {
  const isOld = object.run !== machine.run;
  const value = object.props.has(key) ? object.props.get(key) : findMethod(object.madeBy, key);
  if (is(value, "function") && value.code.form === "getter") {
    return callFunction(machine, value, [], { ...machine.place, label: key }, object);
  }
  const mayChange = isOld && machine.modules.changedKeys.has(key);
  if (value === undefined || value === null) {
    if (key === "constructor") return object.madeBy ?? DATA;
    if (!object.props.has(key) && object.rest !== undefined) return readKey(machine, object.rest, key);
    // It may be filled in later, perhaps with a service.
    if (mayChange || (object.madeBy !== undefined && object.families === undefined && !object.props.has(key)))
      return OPAQUE;
    return isOld && object.props.size === 0 ? DATA : value;
  }
  return isPrimitive(value) && (mayChange || (isOld && typeof value === "boolean")) ? either([value, DATA]) : value;
}

export function findMethod(type: Value, key: string): Value {
  for (let holder: Value = type; is(holder, "class"); holder = (holder as ClassValue).parent) {
    if (key !== "constructor" && holder.methods.has(key)) return holder.methods.get(key);
  }
  return undefined;
}

function writeProperty(machine: Machine, object: ObjectValue, name: string | null, value: Value): void {
  if (name !== null) {
    object.props.set(name, object.branch === machine.branch ? value : either([object.props.get(name), value]));
    return;
  }
  object.rest = is(value, "function") || is(value, "host") || value === OPAQUE ? OPAQUE : DATA;
  for (const [key, old] of object.props) if (isPrimitive(old)) object.props.set(key, either([old, DATA]));
}
