import type { EndpointResponse } from "@gatewright/artifacts";
import type { Result } from "../../point.js";
import { parseJson } from "../probes/send.js";
import type { Trial } from "../probes/trial.js";
import { blame, describeResponse, isResponse } from "./answers.js";

const STATEMENT = /\b(?:every|each|all) errors?\b[^{}|#.]{0,80}(\{(?:[^{}]|\{[^{}]*\})*\})/gi;
const PLACEHOLDER = /^<(error[ _-]?)?code>$/i;

/** The keys that lead to the code, from a sentence such as `Every error has the body { "error": "<code>" }`. */
export function readCodePath(contractText: string): string[] | null {
  const [statement, ...others] = contractText.matchAll(STATEMENT);
  return statement === undefined || others.length > 0 ? null : findPlaceholder(parseJson(statement[1] ?? ""));
}

/** A mismatch when the promised code came, but not under the keys that the contract gives. */
export function judgeCodePath(path: string[], response: EndpointResponse, trial: Trial): Result | null {
  if (response.error === null) return null;
  const json = path.reduce<unknown>((parent, key) => Object(parent)[key] ?? null, trial.answer.json);
  if (isResponse({ ...trial, answer: { ...trial.answer, json } }, response)) return null;
  return blame(trial, `${describeResponse(response)} in body.${path.join(".")}`, "the code is elsewhere in the body", {
    expected: { codePath: path },
  });
}

function findPlaceholder(json: unknown): string[] | null {
  if (typeof json === "string") return PLACEHOLDER.test(json) ? [] : null;
  for (const [key, value] of Object.entries(json ?? {})) {
    const rest = findPlaceholder(value);
    if (rest !== null) return [key, ...rest];
  }
  return null;
}
