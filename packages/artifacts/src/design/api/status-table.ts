// A table with one row for each status: its body, or its error code and what that means.
import { isEqual } from "../../equality.js";
import { maskComments } from "../../markdown/inline.js";
import { dropStruck } from "../../markdown/names.js";
import { type Field, text, word } from "../../parts/fields.js";
import type { Reading, Region, RenderContext } from "../../parts/part.js";
import { column, type Row, table } from "../../parts/table.js";
import { readHeaders } from "../loose.js";
import { CHANGE_DETAIL, changeColumn } from "../marked-table.js";
import { applyRename, firstMark, printMark, readCell, readChangeCell, readMarkedName } from "../marks.js";
import type { EndpointResponse, Mark } from "../model.js";
import { bareName, joinWords, unquote } from "../text.js";
import { parseBody, printBody } from "./response-body.js";
import { parseStatuses, printStatus, type Status } from "./status-text.js";

/** Kept as text, since it may be struck through or name several statuses. */
const statuses: Field<string> = {
  ...text,
  read(raw, reject) {
    if (readStatusCell(String(raw)).statuses.length === 0) reject(raw, "an HTTP status, such as 404");
    return String(raw);
  },
};

const STATUS_NAMES = ["Status code", "HTTP status", "HTTP code", "HTTP"];
const COLUMNS = {
  status: column("Status", statuses, { required: true, aliases: STATUS_NAMES }),
  body: column("Body"),
  error: column("Error", word, { aliases: ["Error code", "Code"] }),
  meaning: column("Meaning", text, { aliases: ["When", "Description", "Notes"] }),
  change: changeColumn,
};
type StatusRow = Row<typeof COLUMNS>;

const statusTable = table(COLUMNS);
/** Where no other column holds the status, Code does. */
const codeTable = table({ ...COLUMNS, status: { ...COLUMNS.status, aliases: ["Code"] } });
const bodyTable = table({ status: COLUMNS.status, body: COLUMNS.body, change: changeColumn });
const errorTable = table({
  status: COLUMNS.status,
  error: COLUMNS.error,
  meaning: COLUMNS.meaning,
  change: changeColumn,
});

export interface GroupReading extends Reading<EndpointResponse[]> {
  /** Whether the group can say this, in place. */
  holds(next: EndpointResponse[]): boolean;
}

export function hasStatusColumn(headers: string[]): boolean {
  return headers.some((header) => /^(?:status(?:code)?|http(?:status|code)?)$/.test(header));
}

/** `region` holds just the table. */
export function readStatusTable(region: Region, inherited?: Mark): GroupReading {
  const isCoded = region.blocks.some((block) => !hasStatusColumn(readHeaders(block, region)));
  const reading = (isCoded ? codeTable : statusTable).read(region);
  const read = (row: StatusRow): EndpointResponse[] => toResponses(row, inherited);
  const shares = reading.value.map(read);
  const hasBodies = reading.value.some(({ body }) => body !== "");
  const keepRow = (response: EndpointResponse): StatusRow =>
    reading.value[shares.findIndex((share) => isEqual(share, [response]))] ?? toRow(response, hasBodies);
  // A row of several statuses stays one, while they all stand as they did.
  const keepRows = (next: EndpointResponse[]): StatusRow[] => {
    const rows: StatusRow[] = [];
    for (let at = 0; at < next.length; ) {
      const index = shares.findIndex((share) => share.length > 1 && isEqual(share, next.slice(at, at + share.length)));
      rows.push(reading.value[index] ?? keepRow(next[at] as EndpointResponse));
      at += shares[index]?.length ?? 1;
    }
    return rows;
  };
  return {
    line: reading.line,
    value: shares.flat(),
    holds: (next) => next.every((response) => isEqual(read(keepRow(response)), [response])),
    update(next, editor, context) {
      if (!isEqual(next, shares.flat())) reading.update(keepRows(next), editor, context);
    },
  };
}

export function renderStatusTable(values: EndpointResponse[], hasBodies: boolean, context: RenderContext): string {
  const rows = values.map((value) => toRow(value, hasBodies));
  return (hasBodies ? bodyTable : errorTable).render(rows, context);
}

export function fitsBodyCell(response: EndpointResponse): boolean {
  return isEqual(toResponses(toRow(response, true)), [response]);
}

function toRow(response: EndpointResponse, hasBodies: boolean): StatusRow {
  const { error, description, extra } = response;
  const cells = hasBodies
    ? { body: printBody(response), error: "", meaning: "" }
    : { body: "", error: error ?? "", meaning: description };
  return { status: printStatus(response), ...cells, change: printMark(response), extra };
}

function toResponses({ status, body, error, meaning, change, extra }: StatusRow, inherited?: Mark): EndpointResponse[] {
  const cell = readStatusCell(status);
  const stated = change === "" ? undefined : readChangeCell(change);
  const named = readMarkedName(error);
  const codes = named.name.split(/`? ?[,/] ?`?/);
  const details = { ...extra, ...(stated?.rest && { [CHANGE_DETAIL]: stated.rest }) };
  return cell.statuses.map(({ status: code, isRange }, index) => {
    const parsed = parseBody(body, code);
    const description = joinWords([parsed.description, meaning], ". ");
    // "Deleted" and "removed" are what a 204, a 404 or a 410 means.
    const said =
      code < 400 ? { mark: {}, rest: "" } : readCell(description, { onlyStandingOut: code === 404 || code === 410 });
    const own =
      index < codes.length && codes.length === cell.statuses.length && codes.length > 1
        ? codes[index]?.replaceAll("`", "")
        : named.name;
    const { name, mark } = applyRename(unquote(bareName(own ?? "")), stated ?? said);
    return {
      status: code,
      error: name || parsed.error,
      fields: parsed.fields,
      description,
      ...(isRange && { isRange }),
      ...firstMark(stated && mark, cell.mark, named.mark, mark, inherited),
      ...(Object.keys(details).length > 0 && { extra: details }),
    };
  });
}

function readStatusCell(typed: string): { statuses: Status[]; mark: Mark } {
  if (/^[1-5]\d\d$/.test(typed)) return { statuses: [{ status: Number(typed) }], mark: {} };
  const cell = maskComments(typed).trim();
  const current = dropStruck(cell).replace(/^(?:→|->)\s*/, "");
  if (current === "") return { statuses: parseStatuses(cell) ?? [], mark: { change: "removed" } };
  const { mark } = /^\W*204/.test(current) ? { mark: {} } : readCell(current, { onlyStandingOut: true });
  return { statuses: parseStatuses(current) ?? [], mark: current === cell ? mark : { change: "modified" } };
}
