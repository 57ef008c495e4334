import { UNKNOWN } from "../../path-pattern.js";
import type { Code } from "../lower/code.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import {
  BOOLEAN,
  DATA,
  either,
  FOREIGN_ERROR,
  is,
  isKnownText,
  isPrimitive,
  listOptions,
  listTexts,
  PLAIN_ERROR,
  type Value,
} from "./value.js";

const MAX_TEXTS = 16;
const MAX_TEXT_LENGTH = 2000;

export function evaluateBinary(machine: Machine, code: Extract<Code, { op: "binary" }>, scope: Scope): Value {
  const { operator } = code;
  const left = evaluate(machine, code.left, scope);
  if (operator === "&&" || operator === "||" || operator === "??") {
    const stops = (option: Value): boolean | null => stopsAt(operator, option);
    const kept = listOptions(left).filter((option) => stops(option) !== false);
    if (kept.length === 0) return evaluate(machine, code.right, scope);
    if (listOptions(left).every(stops)) return left;
    const right = machine.maybe(() => evaluate(machine, code.right, scope), true);
    // `globalThis.one ??= make()` keeps one across reloads, so what is there was made in the same way.
    if (operator !== "&&" && isGlobal(left) && is(right, "external") && right.name.endsWith("()") && right.packageName)
      return right;
    // What stops `&&` is falsy, whatever else it is.
    return either([...(operator === "&&" ? kept.map((option) => (isKnown(option) ? option : false)) : kept), right]);
  }
  const right = evaluate(machine, code.right, scope);
  switch (operator) {
    case ",":
      return right;
    case "+":
      return [left, right].flatMap(listOptions).some((side) => typeof side === "string")
        ? concatenate([left, right])
        : DATA;
    case "===":
    case "!==":
    case "==":
    case "!=": {
      const verdict = compare(machine, left, right, operator.length === 2);
      return verdict === null ? BOOLEAN : verdict !== operator.startsWith("!");
    }
    case "instanceof":
      return agree(listOptions(left).map((option) => isInstance(option, right))) ?? DATA;
    default:
      return /^[<>]=?$/.test(operator) ? BOOLEAN : DATA;
  }
}

export function evaluateUnary(operator: string, value: Value): Value {
  if (operator === "void") return undefined;
  if (operator === "typeof") return either(listOptions(value).map(nameType));
  const verdict = operator === "!" ? decide(value) : null;
  return verdict === null ? (operator === "!" ? BOOLEAN : DATA) : !verdict;
}

export function concatenate(parts: Value[]): Value {
  let texts = [""];
  for (const part of parts) {
    for (const option of listOptions(part)) if (is(option, "unknown")) option.watcher?.onHandOver?.(option.key);
    const options = listTexts(part);
    const endings = texts.length * options.length > MAX_TEXTS ? [UNKNOWN] : options;
    texts = texts.flatMap((text) => endings.map((ending) => text + ending));
  }
  return either(texts.map((text) => (text.length > MAX_TEXT_LENGTH ? UNKNOWN : text)));
}

/** Whether the value is truthy. Null when that is not known. */
export function decide(value: Value): boolean | null {
  if (is(value, "either")) return agree(value.options.map(decide));
  if (typeof value === "string" && value.includes(UNKNOWN)) return value.replaceAll(UNKNOWN, "") === "" ? null : true;
  if (is(value, "external") && value.isTruthy) return true;
  return isKnown(value) ? Boolean(value) : null;
}

/** Whether two values are equal. Null when that is not known. */
export function compare(machine: Machine, left: Value, right: Value, loosely = false): boolean | null {
  machine.budget.step((listOptions(left).length * listOptions(right).length) >> 3);
  const verdicts = listOptions(left).flatMap((one) =>
    listOptions(right).map((other) => {
      noteComparison(machine, one, other);
      noteComparison(machine, other, one);
      if (!isKnown(one) || !isKnown(other)) return null;
      if (!loosely || one === other) return one === other;
      const absent = [one, other].filter((side) => side === null || side === undefined);
      return absent.length === 0 ? null : absent.length === 2;
    }),
  );
  return agree(verdicts);
}

export function noteComparison(machine: Machine, subject: Value, other: Value): void {
  if (!is(subject, "unknown") || subject.watcher === undefined) return;
  machine.budget.effects += 1;
  if (typeof other === "number" || isKnownText(other)) subject.watcher.onCompare(other);
}

function stopsAt(operator: string, value: Value): boolean | null {
  if (operator === "??")
    return is(value, "unknown") || is(value, "external") ? null : value !== null && value !== undefined;
  const verdict = decide(value);
  return verdict === null ? null : verdict === (operator === "||");
}

function isGlobal(value: Value): boolean {
  return is(value, "external") && value.packageName === null && /^[\w$]+$/.test(value.name);
}

function isKnown(value: Value): boolean {
  if (typeof value === "string") return !value.includes(UNKNOWN);
  return !is(value, "unknown") && !is(value, "external");
}

function agree(verdicts: (boolean | null)[]): boolean | null {
  return new Set(verdicts).size === 1 ? (verdicts[0] ?? null) : null;
}

function nameType(value: Value): Value {
  if (isPrimitive(value)) return typeof value;
  if (value.kind === "function" || value.kind === "class") return "function";
  return value.kind === "object" || value.kind === "array" ? "object" : DATA;
}

export function isInstance(value: Value, type: Value): boolean | null {
  if (isPrimitive(value) || ((value === FOREIGN_ERROR || value === PLAIN_ERROR) && is(type, "class"))) return false;
  if (!is(value, "object")) return null;
  if (is(type, "external")) {
    const name = type.name.split(".").at(-1) ?? "";
    return value.families?.includes(name) || (value.rest === undefined && name !== "Object" ? false : null);
  }
  if (!is(type, "class")) return null;
  for (let maker: Value = value.madeBy; is(maker, "class"); maker = maker.parent) if (maker === type) return true;
  return false;
}
