// The Body cell of a Responses table: `id (UUID), state (string; always open)` or `error: not_found — no such id`.

import { maskGroups, splitList, unwrapCode } from "../../markdown/inline.js";
import { tidySpaces } from "../../markdown/names.js";
import { isMarked, readCell } from "../marks.js";
import type { EndpointResponse, ResponseField } from "../model.js";
import { straighten } from "../text.js";

export type Body = Pick<EndpointResponse, "error" | "fields" | "description">;

const FIELD = /^[`"']?([\p{L}_$][\p{L}\d_$.[\]-]*)[`"']?\??(?: \((.*)\)|: ?(.+))?$/su;
const TYPE =
  /^(?:string|text|uuid|int(?:eger)?|number|decimal|float|bool(?:ean)?|date(?:time)?|timestamp(?:tz)?|array|object|enum)\b/i;

export function parseBody(cell: string, status: number): Body {
  const dash = maskGroups(cell).search(/(?:^|\s)[—–]\s/);
  const shape = unwrapCode(straighten(tidySpaces(dash === -1 ? cell : cell.slice(0, dash))).trim()).replace(
    /^\{(.*)\}$/s,
    "$1",
  );
  const body: Body = { error: null, fields: [], description: dash === -1 ? "" : cell.slice(dash + 2).trim() };
  const pieces = splitList(shape, /,/g).map((piece) => FIELD.exec(unwrapCode(piece)));
  const isLoneWord = pieces.length === 1 && pieces[0]?.[0] === pieces[0]?.[1];
  if (pieces.includes(null) || (isLoneWord && /^(?:none|empty|nothing)$/i.test(shape))) {
    return { ...body, description: cell };
  }
  for (const [whole, name = "", bracketed, value] of pieces.filter((piece) => piece !== null)) {
    const code = /^[`"']?([\p{L}\d_.-]+)[`"']?$/u.exec(value ?? "")?.[1];
    if (status >= 400 && /^(?:error|code)$/i.test(name) && code !== undefined && !TYPE.test(code)) body.error = code;
    else if (status >= 400 && name.includes("_") && pieces.length === 1 && (bracketed ?? value) === undefined)
      body.error = name;
    else if (/^[^\s:(?]+\?/.test(whole)) body.fields.push(markOptional(readField(name, bracketed, value)));
    else body.fields.push(readField(name, bracketed, value));
  }
  return body;
}

export function printBody({ error, fields, description }: Body): string {
  const pieces = fields.map(({ name, type, notes }) => {
    const details = notes === "" ? type : `${type}; ${notes}`;
    return details === "" ? name : `${name} (${details})`;
  });
  const shape = [...(error === null ? [] : [`error: ${error}`]), ...pieces].join(", ");
  return description === "" ? shape : `${shape} — ${description}`.trim();
}

function markOptional(field: ResponseField): ResponseField {
  return { ...field, notes: field.notes === "" ? "optional" : `optional; ${field.notes}` };
}

function readField(name: string, bracketed: string | undefined, value: string | undefined): ResponseField {
  if (value !== undefined)
    return TYPE.test(value) ? { name, type: value, notes: "" } : { name, type: "", notes: value };
  const { mark, rest } = readCell(bracketed ?? "");
  const [type = "", ...notes] = (isMarked(mark) && !bracketed?.includes("; ") ? rest : (bracketed ?? "")).split("; ");
  return { name, type, notes: notes.join("; "), ...mark };
}
