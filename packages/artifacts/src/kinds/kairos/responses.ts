// An endpoint's responses come in two forms: a table of fields for each success with one table of errors, as the
// architecture has them, or one table of statuses and bodies, as the contracts do. Both are read in both files.
import * as z from "zod";
import { type EndpointResponse, endpointResponseSchema, responseFieldSchema } from "../../design.js";
import { isEqual } from "../../equality.js";
import { escapeInline, unescapeInline } from "../../markdown/inline.js";
import { name, scalar, text, word } from "../../parts/fields.js";
import { joinBlocks, type Part, type Reading, type Region, type RenderContext } from "../../parts/part.js";
import { column, type Row, table } from "../../parts/table.js";
import { type Group, listGroups } from "./endpoint-groups.js";
import { parseBody, printBody } from "./response-body.js";

const status = scalar(
  "one HTTP status, such as 404",
  () => z.int(),
  (raw) => {
    const digits = /^[*`]*([1-5]\d\d)[*`]*(?: [^\d]*)?$/.exec(raw)?.[1];
    return digits === undefined ? undefined : Number(digits);
  },
);
const statusColumn = column("Status", status, {
  required: true,
  aliases: ["Status code", "HTTP status", "HTTP", "Code"],
});
const errorColumn = column("Error", word, { aliases: ["Error code", "Code"] });
const meaningColumn = column("Meaning", text, { aliases: ["When", "Description", "Notes"] });
const STATUS_COLUMNS = { status: statusColumn, body: column("Body"), error: errorColumn, meaning: meaningColumn };

const statusTable = table(STATUS_COLUMNS);
const bodyTable = table({ status: statusColumn, body: STATUS_COLUMNS.body });
const errorTable = table({ status: statusColumn, error: errorColumn, meaning: meaningColumn });
const fieldTable = table({
  name: column("Field", { ...name, print: (value: string) => value }, { required: true, aliases: ["Name"] }),
  type: column("Type", word),
  notes: column("Notes", text, { aliases: ["Description", "Note"] }),
});

interface GroupReading extends Reading<EndpointResponse[]> {
  /** Whether the group can say this, in place. */
  holds(next: EndpointResponse[]): boolean;
}

export function responses(form: "fields" | "bodies"): Part<EndpointResponse[]> {
  const render = (values: EndpointResponse[], context: RenderContext): string => {
    if (values.length === 0) return "";
    if (form === "fields" || !values.every(fitsBodyCell)) return renderByFields(values, context);
    const rows = values.map((value) => ({ status: value.status, body: printBody(value) }));
    return joinBlocks(["**Responses**", bodyTable.render(rows, context)]);
  };
  return {
    blank: [],
    render,
    schema() {
      const field = z.strictObject({
        name: responseFieldSchema.shape.name,
        type: z.string().default(""),
        notes: z.string().default(""),
      });
      const blanks = { error: z.string().nullable().default(null), description: z.string().default("") };
      const response = z.strictObject({
        status: endpointResponseSchema.shape.status,
        ...blanks,
        fields: z.array(field).default(() => []),
      });
      return z.array(response).default(() => []);
    },
    read(region) {
      const groups = listGroups(region).filter(
        ({ topic, table, status }) => topic === "response" && (table ?? status) !== null,
      );
      const blocks = groups.flatMap(({ label, table }) => [label, table]).filter((block) => block !== null);
      const readings = groups.map((group) => readGroup(group, region));
      for (const block of blocks) region.taken.add(block);
      return {
        value: readings.flatMap(({ value }) => value),
        line: blocks[0]?.first ?? region.head,
        update(next, editor, context) {
          const rest = [...next];
          // The last group takes whatever the others leave.
          const shares = readings.map(({ value }, index) =>
            rest.splice(0, index === readings.length - 1 ? rest.length : value.length),
          );
          if (readings.length > 0 && readings.every((reading, index) => reading.holds(shares[index] ?? []))) {
            for (const [index, reading] of readings.entries()) reading.update(shares[index] ?? [], editor, context);
            return;
          }
          for (const block of blocks) editor.removeBlock(block);
          editor.addBlock(region.end, render(next, context));
        },
      };
    },
  };
}

function readGroup(group: Group, region: Region): GroupReading {
  const own = { ...region, blocks: group.table === null ? [] : [group.table], end: group.label?.last ?? region.end };
  const header = group.table === null ? "" : (region.source.lines[group.table.first] ?? "");
  const hasFields = /\|[\s*`]*(?:field|name)[\s*`]*\||^[\s*`]*field\b/i.test(header);
  // A lone **Response** label above a table of fields means the usual success.
  return hasFields || group.table === null ? readFields(group, group.status ?? 200, own) : readStatuses(own);
}

function readFields({ label, remark }: Group, code: number, region: Region): GroupReading {
  const reading = fieldTable.read(region);
  const fields = reading.value.map(({ extra, ...field }) => field);
  const said = parseBody(`— ${unescapeInline(remark)}`, code);
  const inline = /^`?(?:\{|error:)/.test(remark) ? parseBody(unescapeInline(remark), code) : said;
  const value = { status: code, ...inline, fields: [...inline.fields, ...fields] };
  return {
    line: label?.first ?? reading.line,
    value: [value],
    holds: (next) => next.length === 1 && (inline.fields.length === 0 || isEqual(next[0], value)),
    update([next = value], editor, context) {
      if (isEqual(next, value)) return;
      if (label !== null && renderLabel(next) !== renderLabel(value)) editor.replace(label, renderLabel(next));
      const extras = new Map(reading.value.map((row) => [row.name, row.extra]));
      reading.update(
        next.fields.map((field) => ({ ...field, extra: extras.get(field.name) })),
        editor,
        context,
      );
    },
  };
}

function readStatuses(region: Region): GroupReading {
  const reading = statusTable.read(region);
  const rows = reading.value.filter((row) => row.status !== null);
  const value = rows.map(toResponse);
  const hasBodies = rows.some(({ body }) => body !== "");
  const toRow = (response: EndpointResponse, index: number): Row<typeof STATUS_COLUMNS> => {
    const kept = rows[value.findIndex((each) => isEqual(each, response))];
    const { error, description } = response;
    const cells = hasBodies
      ? { body: printBody(response), error: "", meaning: "" }
      : { body: "", error: error ?? "", meaning: description };
    return (
      kept ?? {
        status: response.status,
        ...cells,
        extra: rows.length === value.length ? rows[index]?.extra : undefined,
      }
    );
  };
  return {
    line: reading.line,
    value,
    holds: (next) => next.every((response, index) => isEqual(toResponse(toRow(response, index)), response)),
    update: (next, editor, context) => reading.update(next.map(toRow), editor, context),
  };
}

function toResponse({ status: code, body, error, meaning }: Row<typeof STATUS_COLUMNS>): EndpointResponse {
  const parsed = parseBody(body, code ?? 0);
  const description = [parsed.description, meaning].filter((piece) => piece !== "").join(". ");
  return { status: code ?? 0, error: error || parsed.error, fields: parsed.fields, description };
}

function fitsBodyCell({ status: code, ...body }: EndpointResponse): boolean {
  return isEqual(parseBody(printBody(body), code), body);
}

/** Errors that follow each other share a table, so the order is kept. */
function renderByFields(values: EndpointResponse[], context: RenderContext): string {
  const isPlainError = (value?: EndpointResponse): boolean =>
    value !== undefined && value.status >= 400 && value.fields.length === 0;
  return joinBlocks(
    values.flatMap((value, index) => {
      if (!isPlainError(value))
        return [renderLabel(value), value.fields.length > 0 ? fieldTable.render(value.fields, context) : ""];
      if (isPlainError(values[index - 1])) return [];
      const end = values.findIndex((each, later) => later > index && !isPlainError(each));
      const errors = values.slice(index, end === -1 ? undefined : end);
      const rows = errors.map((each) => ({ status: each.status, error: each.error ?? "", meaning: each.description }));
      return ["**Response `4xx/5xx`**", errorTable.render(rows, context)];
    }),
  );
}

function renderLabel({ status: code, error, description }: EndpointResponse): string {
  const remark = error === null ? description : printBody({ error, fields: [], description });
  return `**Response \`${code}\`**${remark === "" ? "" : ` — ${escapeInline(remark)}`}`;
}
