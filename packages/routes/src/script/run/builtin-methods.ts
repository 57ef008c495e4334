import { UNKNOWN } from "../../path-pattern.js";
import { call } from "./call.js";
import { listItems } from "./evaluate.js";
import type { Machine } from "./machine.js";
import { readKey } from "./members.js";
import { concatenate, noteComparison } from "./operators.js";
import {
  type ArrayValue,
  anyEntry,
  DATA,
  either,
  flatten,
  is,
  isKnownText,
  listOptions,
  type Site,
  type Value,
  type Watcher,
} from "./value.js";

type Result = { value: Value } | null;

/** The methods of strings, arrays, functions, sets and maps that paths and route tables are built with. */
export function callBuiltinMethod(machine: Machine, self: Value, name: string, args: Value[], site: Site): Result {
  if (typeof self === "string") return { value: callOnText(self, name, args) };
  if (is(self, "array")) return { value: callOnArray(machine, self, name, args, site) };
  if (is(self, "external") && /^(Set|Map)\(\)$/.test(self.name)) return lookUp(machine, self.args[0], name, args[0]);
  if (is(self, "unknown") && name === "includes") noteComparison(machine, self, args[0]);
  if (is(self, "unknown") && self.watcher !== undefined && /^to(Lower|Upper)Case$/.test(name))
    return { value: { ...self, watcher: ignoreCase(self.watcher) } };
  const isCallable =
    is(self, "function") ||
    (is(self, "host") && self.call !== undefined) ||
    (is(self, "external") && self.name === "fetch");
  if (!isCallable) return null;
  const [receiver, ...rest] = args;
  if (name === "bind")
    return { value: is(self, "function") ? { ...self, bound: self.bound ?? { self: receiver, args: rest } } : self };
  if (name === "call") return { value: call(machine, self, rest, site, receiver) };
  if (name === "apply") return { value: call(machine, self, listItems(machine, rest[0]), site, receiver) };
  return null;
}

function ignoreCase(watcher: Watcher): Watcher {
  const onCompare = (value: string | number): void => {
    for (const text of [`${value}`.toLowerCase(), `${value}`.toUpperCase()]) watcher.onCompare(text);
  };
  return { ...watcher, onCompare };
}

function callOnText(text: string, name: string, args: Value[]): Value {
  const [first, second] = args;
  switch (name) {
    case "toUpperCase":
    case "toLowerCase":
    case "trim":
    case "toString":
      return text[name]();
    case "concat":
      return concatenate([text, ...args]);
    case "startsWith":
      return isKnownText(first) && !text.slice(0, first.length).includes(UNKNOWN) ? text.startsWith(first) : DATA;
    case "endsWith":
      return isKnownText(first) && !text.slice(-first.length).includes(UNKNOWN) ? text.endsWith(first) : DATA;
    case "slice":
      return isKnownText(text) && typeof first === "number" && args.length === 1 ? text.slice(first) : DATA;
    case "replace":
      if (isKnownText(first)) return text.replace(first, () => (typeof second === "string" ? second : UNKNOWN));
      return second === "" ? trimSlashes(text, first) : DATA;
    default:
      return DATA;
  }
}

/** Only the expressions that strip slashes from an end are followed: a project's own could take any time to run. */
function trimSlashes(text: string, expression: Value): Value {
  const source = is(expression, "external") && expression.name === "RegExp()" ? expression.args[0] : undefined;
  if (typeof source !== "string" || !/^(\|?(\^\\\/[+*]?|\\\/[+*]?\$)){1,2}$/.test(source)) return DATA;
  const start = source.includes("^") ? text.replace(/^\/+/, "") : text;
  return source.includes("$") ? start.replace(/\/+$/, "") : start;
}

function callOnArray(machine: Machine, array: ArrayValue, name: string, args: Value[], site: Site): Value {
  const [first] = args;
  if (name === "forEach" && !is(first, "function")) machine.risks += 1;
  const items = listItems(machine, array);
  const visit = (): Value[] =>
    items.map((item, index) => machine.maybe(() => call(machine, first, [item, index], site)));
  switch (name) {
    case "push":
    case "unshift":
      array.items[name](...args);
      return DATA;
    case "concat":
      return machine.createArray([...items, ...args.flatMap((arg) => (is(arg, "array") ? arg.items : [arg]))]);
    case "map":
      return machine.createArray(visit());
    case "flatMap":
    case "flat":
      return machine.createArray(flatten(name === "flat" ? items : visit()));
    case "filter":
    case "sort":
    case "slice":
      if (is(first, "function")) visit();
      return machine.createArray(is(first, "external") ? items.filter(Boolean) : items);
    case "join":
      return concatenate(items.flatMap((item, index) => (index === 0 ? [item] : [first ?? ",", item])));
    case "includes":
    case "indexOf":
      for (const item of items) for (const subject of listOptions(first)) noteComparison(machine, subject, item);
      // Another list may have been filtered or added to out of sight.
      return name === "includes" && [first, ...items].every(isHttpMethod) ? items.includes(first) : DATA;
    case "reduce":
      return items.reduce((total, item) => call(machine, first, [total, item], site), args.length > 1 ? args[1] : DATA);
    default:
      if (is(first, "function")) visit();
      return name === "find" ? either([...items, DATA]) : DATA;
  }
}

function isHttpMethod(value: Value): boolean {
  return typeof value === "string" && /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/.test(value);
}

function lookUp(machine: Machine, entries: Value, name: string, subject: Value): Result {
  if (!is(entries, "array") || (name !== "has" && name !== "get")) return null;
  const values = entries.items.map((entry) => {
    const key = is(entry, "array") ? entry.items[0] : entry;
    for (const option of listOptions(subject)) noteComparison(machine, option, key);
    return isKnownText(subject) && subject !== key ? undefined : readKey(machine, entry, 1);
  });
  if (name === "has") return { value: DATA };
  return { value: (isKnownText(subject) ? either : anyEntry)([...values, DATA]) };
}
