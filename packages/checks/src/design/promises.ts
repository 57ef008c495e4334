// Everything that a design's endpoints and tables promise, as a tree, with the design's own words for each.
import type { Endpoint, Mark, Table } from "@gatewright/artifacts";
import { printMark } from "@gatewright/artifacts/internal";
import { refineTable } from "../database/compare/refine-table.js";
import { aboutColumn, aboutPart, aboutTable } from "../database/subjects.js";
import { aboutRequestField, aboutResponse, aboutResponseField, aboutRoute } from "../endpoint-subjects.js";
import type { Subject } from "../point.js";
import type { Items } from "./changes.js";

export interface Promised extends Mark {
  subject: Subject;
  /** Such as `the column`. */
  noun: string;
  stated: string;
  parts: Promised[];
}

export function listPromises({ endpoints, tables }: Items): Promised[] {
  return [...endpoints.map(promiseEndpoint), ...tables.map(refineTable).map(promiseTable)];
}

/** The same for every point about one promise, whichever check made it. */
export function identifySubject({ rule, args }: Pick<Subject, "rule" | "args">): string {
  const { method, path, status, error, name, table, column, index, where } = args;
  return JSON.stringify([rule, method, path, status, error, name, table, column, index, where]);
}

export function describeRow(
  row: Mark & { extra?: Record<string, string> },
  words: (string | null | undefined)[],
): string {
  const cells = Object.entries(row.extra ?? {}).map(([header, cell]) => `${header}: ${cell}`);
  return [...words, ...cells, printMark(row)].filter(Boolean).join(", ");
}

export function describeDemand(required: boolean | null): string {
  return required === null ? "" : required ? "required" : "optional";
}

function promiseEndpoint(endpoint: Endpoint): Promised {
  const request = endpoint.request.map((field) =>
    promise(aboutRequestField(endpoint, field.name), "the field", field, [
      field.name,
      field.type,
      describeDemand(field.required),
      field.constraints,
    ]),
  );
  const responses = endpoint.responses.map((response) => {
    const fields = response.fields.map((field) =>
      promise(aboutResponseField(endpoint, response, field.name), "the field", field, [
        field.name,
        field.type,
        field.notes,
      ]),
    );
    const words = [`${response.status} ${response.error ?? ""}`.trim(), response.description];
    return promise(aboutResponse(endpoint, response), "the response", response, words, fields);
  });
  const subject = aboutRoute(endpoint);
  return promise(subject, "the endpoint", endpoint, [subject.field], [...request, ...responses]);
}

function promiseTable(table: Table): Promised {
  const subject = aboutTable(table.name);
  const columns = table.columns.map((column) =>
    promise(aboutColumn(table.name, column.name), "the column", column, [
      column.name,
      column.type,
      column.constraints,
      column.fk && `references ${column.fk}`,
    ]),
  );
  const indexes = table.indexes.map((index) => {
    const { name, columns: keys, unique, where } = index;
    const words = `index ${keys.length > 0 ? `(${keys.join(", ")})` : name}${where === undefined ? "" : ` where ${where}`}`;
    const about = aboutPart(subject, "index", words, { index: keys.length > 0 ? keys : name, where: where ?? null });
    return promise(about, "the index", index, [`${unique ? "unique " : ""}${words}`, keys.length > 0 ? name : ""]);
  });
  return promise(subject, "the table", table, [table.name], [...columns, ...indexes]);
}

function promise(
  subject: Subject,
  noun: string,
  row: Mark,
  words: (string | null)[],
  parts: Promised[] = [],
): Promised {
  return { subject, noun, stated: describeRow(row, words), parts, change: row.change, unchanged: row.unchanged };
}
