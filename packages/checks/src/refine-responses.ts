// A Body or Error cell is loose words. Taken for a field or a code, words that are neither would raise false alarms.
import { STATUS_CODES } from "node:http";
import type { Endpoint, EndpointResponse, ResponseField } from "@gatewright/artifacts";
import { readFieldRules } from "./field-rules.js";

const NAMES_WHOLE_BODY = /^([A-Z][a-z]\w*(\[\])?|OK|void|null|array|list|object|string|json|html|csv|binary|stream)$/;
const NESTED_CODE = /^\{(?:[^{}]*,)?\s*["']?code["']?\s*:\s*["']([\w.-]+)["']/;
const CODE = /^([A-Z][A-Z\d_]+|[a-z\d]+(_[a-z\d]+)+)$/;
const MAY_BE_ABSENT = /\b(optional|only|when|if|unless|until|once|omitted|absent|null|nullable)\b|\?$/i;

/** The endpoint with one response for each error code, and with only such fields and codes as a body can hold. */
export function refineResponses(endpoint: Endpoint): Endpoint {
  return { ...endpoint, responses: endpoint.responses.map(dropBodyName).flatMap(splitByCode) };
}

export function mayBeAbsent({ notes, type }: ResponseField): boolean {
  return MAY_BE_ABSENT.test(`${notes} ${type}`);
}

export function isHeader({ name, type, notes }: ResponseField): boolean {
  return /^(Location|ETag|Link|[A-Z]\w*(-[A-Z]\w*)+)$/.test(name) || /\bheader\b/i.test(`${type} ${notes}`);
}

/** `Loan`, `Loan[]` or `Unauthorized`. */
function dropBodyName(response: EndpointResponse): EndpointResponse {
  const [field, ...others] = response.fields;
  if (field === undefined || others.length > 0 || !NAMES_WHOLE_BODY.test(field.name)) return response;
  if (readFieldRules(field.type, "").type !== null) return response;
  return { ...response, fields: [], description: `${field.name} ${response.description}`.trim() };
}

function splitByCode(response: EndpointResponse): EndpointResponse[] {
  const { status, error, fields, description } = response;
  if (status < 400) return [response];
  const holder = error === null ? fields.find(({ name }) => /^(error|code)$/i.test(name)) : undefined;
  const text = error ?? holder?.notes ?? "";
  const codes = NESTED_CODE.exec(text)?.slice(1) ?? listCodes(text);
  if (codes.length > 0)
    return codes.map((code) => ({ ...response, error: code, fields: fields.filter((field) => field !== holder) }));
  // A phrase says what went wrong, and need not stand in the body word for word.
  const isPhrase = error !== null && (/\s/.test(error) || error === STATUS_CODES[status]);
  return [isPhrase ? { ...response, error: null, description: `${error}. ${description}`.trim() } : response];
}

function listCodes(text: string): string[] {
  const words = text.replaceAll(/[`"']/g, "").split(/\s*(?:,? or |[,/|])\s*/);
  return words.every((word) => CODE.test(word)) ? words : [];
}
