import { UNKNOWN } from "../route.js";
import type { Expr } from "./code.js";
import { evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import { isInstanceOf } from "./types.js";
import { ANYTHING, isNothing, itemsOf, mapOptions, optionsOf, type Single, unite, type Value } from "./values.js";

/** Null when it may go either way. */
export type Truth = boolean | null;

export function evaluateTest(machine: Machine, expr: Extract<Expr, { kind: "test" | "not" }>, scope: Scope): Value {
  if (expr.kind === "not") {
    const truth = decide(evaluate(machine, expr.operand, scope));
    return toValue(truth === null ? null : !truth);
  }
  const left = evaluate(machine, expr.left, scope);
  if (expr.operator === "and" || expr.operator === "or") {
    const truth = decide(left);
    if (truth === (expr.operator === "or")) return left;
    const right = evaluate(machine, expr.right, scope);
    if (truth !== null || (expr.operator === "and" && decide(right) === false)) return right;
    return unite([mapOptions(left, (one) => (isNothing(one) && expr.operator === "or" ? undefined : one)), right]);
  }
  const right = evaluate(machine, expr.right, scope);
  if (expr.operator === "instance")
    return toValue(agree(optionsOf(left).map((one) => isInstanceOf(machine, one, right))));
  if (expr.operator === "equals") return toValue(compare(machine, left, right));
  if (expr.right.kind !== "list") return ANYTHING;
  const truths = itemsOf(right).map((item) => compare(machine, left, item));
  return toValue(truths.includes(true) || (truths.includes(null) ? null : false));
}

export function decide(value: Value): Truth {
  return agree(optionsOf(value).map((one) => (one.kind === "constant" && one.firm ? Boolean(one.value) : null)));
}

export function toValue(truth: Truth): Value {
  return truth === null ? ANYTHING : { kind: "constant", value: truth, firm: "until-stored" };
}

export function compare(machine: Machine, left: Value, right: Value): Truth {
  for (const one of [left, right])
    if (one.kind === "constant" && typeof one.value === "string") machine.run.comparedTexts.add(one.value);
  // A router that is made on first use is made once.
  const made = optionsOf(left).map((one) => (one.kind === "native" ? one.isStandIn : undefined));
  if (isNothing(right) && made.includes(false) && !made.includes(undefined)) return false;
  return agree(optionsOf(left).flatMap((one) => optionsOf(right).map((other) => isEqual(one, other))));
}

function isEqual(left: Single, right: Single): Truth {
  if (left.kind === "instance" && right.kind === "instance" && left.constant && right.constant) return left === right;
  if (left.kind !== "constant" || right.kind !== "constant") return null;
  const known = (left.firm && right.firm) || left.firm === "always" || right.firm === "always";
  return known && !`${left.value}${right.value}`.includes(UNKNOWN) ? left.value === right.value : null;
}

function agree(truths: Truth[]): Truth {
  const [first = null] = truths;
  return truths.every((truth) => truth === first) ? first : null;
}
