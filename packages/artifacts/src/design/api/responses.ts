// An endpoint's responses come in two forms: a table of fields for each success with one table of errors, as the
// architecture has them, or one table of statuses and bodies, as the contracts do. Both are read in both files.
import * as z from "zod";
import { isEqual } from "../../equality.js";
import { escapeInline, unescapeInline } from "../../markdown/inline.js";
import { text, word } from "../../parts/fields.js";
import { joinBlocks, type Part, type Region, type RenderContext } from "../../parts/part.js";
import { column } from "../../parts/table.js";
import { readHeaders } from "../loose.js";
import { extraSchema, markedTable } from "../marked-table.js";
import { isMarked, printMark, readRemark } from "../marks.js";
import { type EndpointResponse, type Mark, rowMarkShape } from "../model.js";
import { type Group, isOwnLabel, listGroups } from "./endpoint-groups.js";
import { parseBody, printBody } from "./response-body.js";
import { NamedTypes } from "./shape-fields.js";
import { fitsBodyCell, type GroupReading, readStatusTable, renderStatusTable } from "./status-table.js";
import { parseResponses, printStatus } from "./status-text.js";

const fieldTable = markedTable({
  name: column("Field", text, { required: true, aliases: ["Name"] }),
  type: column("Type", word),
  notes: column("Notes", text, { aliases: ["Description", "Note"] }),
});

const INLINE_BODY = /^`?(?:\{|error:)/;

export function responses(form: "fields" | "bodies"): Part<EndpointResponse[]> {
  const render = (values: EndpointResponse[], context: RenderContext): string => {
    if (values.length === 0) return "";
    if (form === "fields" || !values.every(fitsBodyCell)) return renderByFields(values, context);
    return joinBlocks(["**Responses**", renderStatusTable(values, true, context)]);
  };
  return {
    blank: [],
    render,
    schema() {
      const response = z.strictObject({
        status: z.int(),
        error: z.string().nullable().default(null),
        fields: fieldTable.schema(),
        description: z.string().default(""),
        isRange: z.literal(true).optional(),
        ...rowMarkShape(),
        extra: extraSchema(),
      });
      return z.array(response).default(() => []);
    },
    read(region) {
      const groups = listGroups(region).filter(
        (group) => group.topic === "response" && (group.table !== null || isOneResponse(group, region)),
      );
      const blocks = groups.flatMap(({ label, table }) => [label, table]).filter((block) => block !== null);
      const readings = groups.map((group) => readGroup(group, region));
      for (const block of blocks) region.taken.add(block);
      return {
        value: readings.flatMap(({ value }) => value),
        line: blocks[0]?.first ?? region.head,
        update(next, editor, context) {
          const rest = [...next];
          const shares = readings.map(({ value }) => rest.splice(0, value.length));
          // The last group takes whatever the others leave, if it can.
          const last = [...(shares.at(-1) ?? []), ...rest];
          if (readings.at(-1)?.holds(last)) shares.at(-1)?.push(...rest.splice(0));
          const changed = [...readings.entries()].filter(([index, { value }]) => !isEqual(value, shares[index]));
          if (changed.every(([index, reading]) => reading.holds(shares[index] ?? []))) {
            for (const [index, reading] of changed) reading.update(shares[index] ?? [], editor, context);
            editor.addBlock(region.end, render(rest, context));
            return;
          }
          for (const block of blocks) editor.removeBlock(block);
          editor.addBlock(region.end, render(next, context));
        },
      };
    },
  };
}

/** A label with no table. One that lists several responses, or an error's code, is running text. */
function isOneResponse(group: Group, { source }: Region): boolean {
  const [first, second] = group.statuses;
  if (first === undefined || second !== undefined || !isOwnLabel(group) || (first.isRange && first.status >= 400))
    return false;
  if (group.remark === "" && !/\d [a-z]/.test(group.rest)) return true;
  const [response, other] = parseResponses(group.rest, NamedTypes.of(source)) ?? [];
  return other === undefined && (!response?.error || /^`?error:/.test(group.remark));
}

function readGroup(group: Group, region: Region): GroupReading {
  const { label, table } = group;
  const own = { ...region, blocks: table === null ? [] : [table], end: label?.last ?? region.end };
  const hasFields = table === null || readHeaders(table, region).some((header) => /^(?:field|name)$/.test(header));
  if (!hasFields) return readStatusTable(own, group.mark);
  return readFields(group, { ...own, blocks: [label, table].filter((block) => block !== null) });
}

function readFields({ label, remark: typed, statuses }: Group, region: Region): GroupReading {
  const reading = fieldTable.read(region);
  const { mark, remark } = takeLabelMark(unescapeInline(typed), statuses[0]?.status);
  // A lone **Response** label above a table of fields means the usual success.
  const values = (statuses.length === 0 ? [{ status: 200 }] : statuses).map(({ status, isRange }) => {
    const inline = parseBody(INLINE_BODY.test(remark) ? remark : `— ${remark}`, status);
    return { status, ...inline, fields: [...inline.fields, ...reading.value], ...(isRange && { isRange }), ...mark };
  });
  const [value] = values as [EndpointResponse];
  const isPlain = values.length === 1 && value.fields.length === reading.value.length;
  return {
    line: label?.first ?? reading.line,
    value: values,
    holds: (next) => isEqual(next, values) || (isPlain && next.length === 1 && next[0]?.extra === undefined),
    update(next, editor, context) {
      const [edited = value] = next;
      if (isEqual(next, values)) return;
      if (label !== null && renderLabel(edited) !== renderLabel(value)) editor.replace(label, renderLabel(edited));
      reading.update(edited.fields, editor, context);
    },
  };
}

function takeLabelMark(remark: string, status: number | undefined): { mark: Mark; remark: string } {
  const [opening = "", words = ""] = /^\(([^()]+)\)[*\s]*(?:[—–-]\s*)?/.exec(remark) ?? [];
  const { mark, rest } = readRemark(words);
  const isOutcome = /^(?:deleted|updated|added)$/i.test(words) || (status === 204 && words !== words.toLowerCase());
  return isMarked(mark) && rest === "" && !isOutcome
    ? { mark, remark: remark.slice(opening.length) }
    : { mark: {}, remark };
}

/** Errors that follow each other share a table, so the order is kept. */
function renderByFields(values: EndpointResponse[], context: RenderContext): string {
  const isPlainError = (value?: EndpointResponse): boolean =>
    value !== undefined && value.status >= 400 && value.fields.length === 0;
  return joinBlocks(
    values.flatMap((value, index) => {
      if (!isPlainError(value)) {
        if (value.extra !== undefined) return ["**Responses**", renderStatusTable([value], true, context)];
        return [renderLabel(value), value.fields.length > 0 ? fieldTable.render(value.fields, context) : ""];
      }
      if (isPlainError(values[index - 1])) return [];
      const end = values.findIndex((each, later) => later > index && !isPlainError(each));
      const errors = values.slice(index, end === -1 ? undefined : end);
      return ["**Response `4xx/5xx`**", renderStatusTable(errors, false, context)];
    }),
  );
}

function renderLabel(response: EndpointResponse): string {
  const { error, description } = response;
  const remark = error === null ? description : printBody({ error, fields: [], description });
  const mark = isMarked(response) ? ` (${printMark(response)})` : "";
  return `**Response \`${printStatus(response)}\`**${mark}${remark === "" ? "" : ` — ${escapeInline(remark)}`}`;
}
