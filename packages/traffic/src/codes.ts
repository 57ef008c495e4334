import { maskToken } from "./tokens.js";
import type { Exchange } from "./traffic.js";

/** Under any other key, a short word may be what the user typed. */
const CODE_KEY =
  /^(error_?|err_?|status_?|reason_?)?(code|type|error|errors|reason|kind|status|key|detail|message|msg|title|name|id)$/i;
/** These hold a code only where they say what went wrong. */
const PLAIN_KEY = /^(key|name|id)$/i;
/** An error may show a record of the app, whose title or type is a value. So these keys count only in the error itself. */
const OWN_KEY = /^(type|reason|kind|status|detail|message|msg|title)$/i;
const ERROR_HOLDER =
  /err|fail|fault|problem|exception|issue|violation|^(details?|cause|extensions|meta|message|status)$/i;
const SENTENCE_KEY = /^(detail|message|msg|title)$/i;
const CODE = /^[a-z][\w.-]{0,59}$|^\d{1,6}$/i;
const MAX_CODES = 20;
const MAX_DEPTH = 4;

/** The short codes in the body of an error. */
export function findCodes(body: unknown): Exchange["codes"] {
  const found = new Map<string, Exchange["codes"][number]>();
  const visit = (value: unknown, keys: string[], depth: number): void => {
    if (depth > MAX_DEPTH || found.size >= MAX_CODES) return;
    if (Array.isArray(value)) for (const item of value) visit(item, keys, depth + 1);
    else if (typeof value === "object" && value !== null) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...keys, maskToken(key)], depth + 1);
    } else if (holdsCode(keys) && (typeof value === "string" || typeof value === "number")) {
      const [at, code] = [keys.join("."), readCode(String(value), SENTENCE_KEY.test(keys.at(-1) ?? ""))];
      if (code !== undefined) found.set(`${at} ${code}`, { at, code });
    }
  };
  visit(body, [], 0);
  return [...found.values()];
}

function holdsCode(keys: string[]): boolean {
  const [parent = "", key = "error"] = [keys.at(-2), keys.at(-1)];
  // Validators hand back the input that they refuse.
  if (keys.some((one) => /^(input|value|received|body|params|request)$/i.test(one))) return false;
  if (OWN_KEY.test(key) && parent !== "" && !ERROR_HOLDER.test(parent)) return false;
  return CODE_KEY.test(key) && (!PLAIN_KEY.test(key) || /^errors?$/i.test(parent));
}

/** A code by itself, at the end of a problem type's address, or before a colon and its explanation. */
function readCode(text: string, isSentence: boolean): string | undefined {
  // A sentence may as well open with the name of what it is about.
  if (isSentence && /^[A-Za-z][a-z\d.]*: /.test(text)) return undefined;
  const code = /^(\w+:\/)?\/\S+$/.test(text) ? text.split("/").at(-1) : text.trim().split(/:(?: |$)/)[0];
  return code !== undefined && CODE.test(code) && maskToken(code) === code ? code : undefined;
}
