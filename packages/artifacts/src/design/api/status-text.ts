// Responses in running text: "`201` with `{ id }`, or `409 sold_out` when it is full".
import { listCodeSpans, maskGroups } from "../../markdown/inline.js";
import { applyRename, firstMark, readCell } from "../marks.js";
import type { EndpointResponse } from "../model.js";
import { ARROW, LONGEST_LINE, straighten, trimJoints } from "../text.js";
import { type NamedTypes, readBody } from "./shape-fields.js";
import { parseShapes, type Shape } from "./shapes.js";

export type Status = Pick<EndpointResponse, "status" | "isRange">;

const STATUS = "(?:10[0-3]|20[0-8]|30[0-8]|4[01]\\d|42\\d|431|451|50\\d|51[01]|[2-5]xx)";
const REASON =
  /^[\s(]*(?:OK|Created|Accepted|No Content|Partial Content|Moved Permanently|Found|See Other|Not Modified|(?:Temporary|Permanent) Redirect|Bad Request|Unauthori[sz]ed|Payment Required|Forbidden|Not Found|Method Not Allowed|Not Acceptable|Request Timeout|Conflict|Gone|Precondition (?:Failed|Required)|(?:Payload|Content) Too Large|Unsupported Media Type|Unprocessable(?: Entity| Content)?|Locked|Too Many Requests|Internal(?: Server)? Error|Not Implemented|Bad Gateway|Service Unavailable|Gateway Timeout)(?![\w-])\)?/i;
const OPENS = new RegExp(
  `^[\\s*~\`(]*(?:(?:HTTP(?:/[\\d.]+)?|status(?: code)?:?|an?) [*\`]*)?(${STATUS})(?![\\w%]|[.,-]\\d)`,
  "i",
);
const NEXT = new RegExp(
  `(?:[,;] *(?:(?:or|and|else|otherwise) +)?| +(?:or|and) +| */ *)(?=[*~ ]*(?:an? +)?${STATUS}(?![\\w%]|[.,-]\\d))`,
  "gi",
);
/** What may follow a status. After `200 items` or `500 ms`, the number was none. */
const SURE_SEQUEL =
  /^(?:[`*~]|\s*[{[]|\s+(?:[Ii]f|[Ww]hen|on|for|with|without|unless|otherwise|after)\b|\s+[`"']|\s+[\w.-]+`|\s+\w+_\w|\s+[A-Z])/;
const SEQUEL = new RegExp(`${SURE_SEQUEL.source}|^\\s*(?:$|[,;.:()/=→—–-]|(?:or|and)\\b)`);
const SNAKE = "[A-Za-z][A-Za-z\\d]*(?:_[A-Za-z\\d]+)+|[A-Z]{4,}";
const CODE = `(?:[\`"']+([\\p{L}][\\p{L}\\d_.-]*)[\`"']+|(${SNAKE})\`?)`;
/** A name that a verb follows is the subject of a remark, as in "`seats` is missing". */
const LEADING_CODE = new RegExp(
  `^(?:[\\s*~\`:,/(—–=>→-]*?|\\s+or\\s+)(?:with )?(?:(?:the )?(?:error code|error|code):? )?${CODE}[*~]*(?! (?:is|are|was|has|does|must|not|missing|exceeds)\\b)(?![\\w\`"'])\\)?`,
  "u",
);
const BRACKETED_CODE = new RegExp(`\\((?:(?:error|code):? )?\`?(${SNAKE})\`?\\)`);
const CODE_FIRST = new RegExp(
  `^([*~]*\`?[\\p{L}][\\w.-]*\`?[*~]*)\\s*(?:\\(|[:—–-]|${ARROW})\\s*(?:HTTP )?[\`*]*(${STATUS})(?![\\w%])[\`*]*\\)?(.*)$`,
  "su",
);
const CAUSE_FIRST = new RegExp(`^(.+?)\\s*${ARROW}\\s*([\`*]*${STATUS}(?![\\w%]).*)$`, "s");

/** "400 → 422 too_late" and "~~400~~ 422 too_late" promise the second status. */
const MOVED = new RegExp(
  `^(?:~~[\`*]*(?<struck>${STATUS})[\`*]*~~ ?${ARROW}?|[\`*]*(?<old>${STATUS})[\`*]* ?${ARROW}) ?(?<now>[\`*]*${STATUS}(?![\\w%]).*)$`,
  "s",
);
const NOT_ANSWERED = /^[`*]* (?:was (?:returned|sent)|used to|is (?:no longer|never|not) (?:returned|sent))\b/i;
const FROM_OTHERS = /^[`*]*(?: `?\w+`?)? from (?:the |[A-Z])/;

/** A cell or a label such as `404`, `404 Not Found`, `401, 403` or `5xx`. */
export function parseStatuses(text: string): Status[] | undefined {
  if (/^[1-5]\d\d$/.test(text)) return [{ status: Number(text) }];
  const pieces = text.replaceAll(/[*`~]/g, "").split(/\s?(?:[,/&]|\bor\b|\band\b)\s?(?=\s?[1-5][\dx]{2}\b)/i);
  const codes = pieces.map((piece) => /^([1-5](?:\d\d|xx))(?: [^\d]*)?$/i.exec(piece.trim().replace(/,$/, ""))?.[1]);
  return codes.every((code) => code !== undefined) ? codes.map(toStatus) : undefined;
}

export function printStatus({ status, isRange }: Status): string {
  return isRange ? `${String(status)[0]}xx` : String(status);
}

/** Undefined unless the text opens with a status, or with a code or a cause and then its status. Where one is expected, any such number is one. */
export function parseResponses(typed: string, types: NamedTypes, isExpected = false): EndpointResponse[] | undefined {
  if (typed.length > LONGEST_LINE || !/[1-5](?:\d\d|xx)/i.test(typed)) return undefined;
  const text = putStatusFirst(straighten(typed).replace(MOVED, "$<now> (was $<struck>$<old>)"));
  const opening = OPENS.exec(text);
  if (opening === null || !(isExpected || followsStatus(text.slice(opening[0].length)))) return undefined;
  if ([NOT_ANSWERED, FROM_OTHERS].some((pattern) => pattern.test(text.slice(opening[0].length)))) return undefined;
  const pieces = splitAtStatuses(text).map((piece) => parsePiece(piece, types));
  // In "401, 403: not allowed", the words are about both.
  for (let index = pieces.length - 2; index >= 0; index -= 1) {
    const [[bare] = [], [next] = []] = pieces.slice(index, index + 2);
    const isBare = bare?.error === null && bare.description === "" && bare.fields.length === 0;
    if (isBare && bare.status >= 400 && next?.error === null) bare.description = next.description;
  }
  return pieces.flat();
}

/** The shape that the text opens with, written out or named, and the words after it. */
export function takeShape(
  text: string,
  types: NamedTypes,
): { shape: Shape; isType: boolean; rest: string } | undefined {
  const [lead = ""] = /^[\s*`:,(—–=>→-]*(?:(?:with|body|returns?|and|json|an?|the)\b[\s*`:]*){0,4}/i.exec(text) ?? [];
  const tail = text.slice(lead.length);
  if (/^[{[]/.test(tail)) {
    const length = /^x*/.exec(maskGroups(tail.replaceAll(/[`x]/g, " ")))?.[0].length ?? 0;
    const [found] = parseShapes(tail.slice(0, length)) ?? [];
    const isType = /:\s*(?:string|number|boolean)\b/.test(tail.slice(0, length));
    return found && { shape: found.shape, isType, rest: tail.slice(length).replace(/^[`*]+/, "") };
  }
  const [whole = "", list, name = "", brackets] = /^((?:array|list) of )?`?([A-Z]\w*)(\[\])?`?/.exec(tail) ?? [];
  if (types.find(name) === undefined) return undefined;
  const shape: Shape = (list ?? brackets) === undefined ? { type: name } : { type: "array", items: [{ type: name }] };
  return { shape, isType: true, rest: tail.slice(whole.length) };
}

function followsStatus(text: string): boolean {
  return SEQUEL.test(text) || REASON.test(text);
}

function toStatus(code: string): Status {
  return /x/i.test(code) ? { status: Number(code[0]) * 100, isRange: true } : { status: Number(code) };
}

function putStatusFirst(text: string): string {
  if (OPENS.test(text)) return text;
  const [, code = "", status, rest = ""] = CODE_FIRST.exec(text) ?? [];
  if (status !== undefined && /[`_]/.test(code)) return `${code.startsWith("~~") ? "~~" : ""}${status} ${code}${rest}`;
  const [, cause, outcome] = CAUSE_FIRST.exec(text) ?? [];
  return cause === undefined ? text : `${outcome?.replace(/\.$/, "")} — ${cause}`;
}

function splitAtStatuses(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: joint, index } of maskGroups(text.replaceAll("`", " ")).matchAll(NEXT)) {
    const from = index + joint.trimEnd().length;
    const opening = OPENS.exec(text.slice(from));
    if (opening === null) continue;
    const before = text.slice(start, index);
    // "between 100 and 500" is a range.
    const followsNumber = /\d\s*$/.test(before) && parseStatuses(before.trim()) === undefined;
    const sequel = text.slice(from + opening[0].length);
    if (followsNumber ? !/^[,;]/.test(joint) || !SURE_SEQUEL.test(sequel) : !followsStatus(sequel)) continue;
    pieces.push(before + text.slice(index, index + joint.length - joint.trimStart().length));
    start = from;
  }
  return [...pieces, text.slice(start)];
}

function parsePiece(piece: string, types: NamedTypes): EndpointResponse[] {
  const [opening = "", code = ""] = OPENS.exec(piece) ?? [];
  const status = toStatus(code);
  const isError = status.status >= 400;
  let rest = piece.slice(opening.length);
  // The span of "`400 invalid`" holds the code as well.
  if (opening.includes("`")) rest = /^ [a-z][\w.-]*`/.test(rest) ? ` \`${rest.slice(1)}` : rest.replace("`", "");
  if (opening.includes("**")) rest = rest.replace("**", "");
  rest = rest
    .replaceAll("~~", "")
    .replace(opening.includes("(") ? ")" : "", "")
    .replace(REASON, "");

  const codes: string[] = [];
  for (
    let match = isError && LEADING_CODE.exec(rest);
    match;
    match = /^\s*(?:,|\/|or )/.test(rest) && LEADING_CODE.exec(rest)
  ) {
    codes.push(match[1] ?? match[2] ?? "");
    rest = rest.slice(match[0].length);
  }
  const shaped = takeShape(rest, types);
  const body = shaped && readBody(shaped.shape, types, { status: status.status, isType: shaped.isType });
  const listed = isError ? null : /^\s*with ((?:`[a-z_][\w.]*`(?:,? and |, )?)+)(?=\s*(?:$|[.;(—–]))/.exec(rest);
  const fields = body?.fields ?? listCodeSpans(listed?.[1] ?? "").map((name) => ({ name, type: "", notes: "" }));
  rest = shaped?.rest ?? rest.slice(listed?.[0].length);
  const bracketed = isError && codes.length === 0 ? BRACKETED_CODE.exec(rest) : null;
  if (bracketed !== null) rest = rest.replace(bracketed[0], "");

  const found = status.status === 204 ? { mark: {}, rest } : readCell(rest, { onlyStandingOut: true });
  const description = trimJoints(found.rest.replace(/^[\s:]*with[\s:]*$|\.$/, ""));
  const errors = [...codes, ...(codes.length === 0 ? (body?.codes ?? []) : []), ...(bracketed?.slice(1, 2) ?? [])];
  return (errors.length === 0 ? [null] : errors).map((error) => {
    const { name, mark } = applyRename(error ?? "", found);
    const marks = firstMark(opening.includes("~~") ? { change: "removed" } : undefined, mark);
    return {
      status: status.status,
      error: name || null,
      fields,
      description,
      ...(status.isRange && { isRange: status.isRange }),
      ...marks,
    };
  });
}
