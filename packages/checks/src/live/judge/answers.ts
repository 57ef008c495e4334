import type { EndpointResponse } from "@gatewright/artifacts";
import { type Difference, mismatch, type Result, unchecked } from "../../point.js";
import { CONNECTION_LOST } from "../probes/send.js";
import type { Trial } from "../probes/trial.js";

const CODE_KEYS = ["code", "error", "errorCode", "error_code", "type", "detail", "errors"];

/** A contract does not say where in the body its code stands, so any place will do. */
export function isResponse({ answer }: Trial, { status, error }: EndpointResponse): boolean {
  if (answer.status !== status) return false;
  if (error === null) return true;
  const texts = answer.json === undefined ? [answer.text.trim()] : listStrings(answer.json);
  return texts.some((text) => text === error || text.endsWith(`/${error}`) || text.startsWith(`${error}:`));
}

export function describeResponse({ status, error }: EndpointResponse): string {
  return error === null ? String(status) : `${status} ${error}`;
}

/** Only the status and a word that looks like a code, so that it reads the same on every run. */
export function describeAnswer({ answer, databaseErrors }: Trial): string {
  if (answer.status === 0) return answer.text === CONNECTION_LOST ? "no answer" : answer.text;
  const code = answer.status >= 400 ? findCode(answer.json) : undefined;
  const cause = answer.status >= 500 ? databaseErrors.find((error) => error.code.startsWith("42")) : undefined;
  return [answer.status, code, cause && `(${cause.message})`].filter(Boolean).join(" ");
}

export function describeTrial(trial: Trial): string {
  return `${describeAnswer(trial)} for ${trial.label}`;
}

/** A mismatch with the line that reproduces it, unless something else may be to blame. */
export function blame(
  trial: Trial,
  expected: string,
  found = describeTrial(trial),
  difference: Partial<Difference> = {},
): Result {
  if (trial.excuse !== null) return provesNothing(trial);
  const { status, json } = trial.answer;
  const got = { status, error: (status >= 400 && findCode(json)) || null };
  return mismatch(expected, found, { expected: { sent: trial.sent }, found: got, ...difference }, trial.curl);
}

export function provesNothing(trial: Trial, advice = ""): Result {
  if (trial.answer.status === 0) return unchecked(`${trial.label}: ${trial.answer.text}`);
  const reason = trial.excuse === null ? `, which proves nothing${advice}` : `, but ${trial.excuse}`;
  return unchecked(`the app gave ${describeTrial(trial)}${reason}`);
}

export function isCrash({ answer }: Trial): boolean {
  return answer.status === 0 || answer.status >= 500;
}

function listStrings(json: unknown): string[] {
  const strings: string[] = [];
  const pending = [json];
  for (const value of pending) {
    if (typeof value === "string" || typeof value === "number") strings.push(String(value));
    else if (typeof value === "object" && value !== null) for (const item of Object.values(value)) pending.push(item);
  }
  return strings;
}

function findCode(json: unknown, depth = 0): string | undefined {
  if (typeof json === "string") return /^[a-z][\w.-]{0,59}$/i.test(json) ? json : undefined;
  if (typeof json !== "object" || json === null || depth > 3) return undefined;
  const values = Array.isArray(json)
    ? json.slice(0, 1)
    : CODE_KEYS.map((key) => (json as Record<string, unknown>)[key]);
  return values.map((value) => findCode(value, depth + 1)).find((code) => code !== undefined);
}
