// What a design says and code cannot check. Each is an unchecked point, so that a pass does not seem to cover it.
import type { Design, Endpoint, Mark, Table } from "@gatewright/artifacts";
import { EXAMPLE, listStatements, printStatus } from "@gatewright/artifacts/internal";
import { readTableClaims } from "../database/compare/read-claims.js";
import { aboutColumn, aboutPart, aboutTable } from "../database/subjects.js";
import { aboutRequestField, aboutResponse, aboutResponseField, aboutRoute } from "../endpoint-subjects.js";
import { createPoint, type Point, type Subject, unchecked } from "../point.js";
import { aboutInterface } from "./interfaces.js";
import { describeRow } from "./promises.js";

const ALL_ENDPOINTS: Subject = { layer: "backend", rule: "note", field: "API", args: {} };
const ALL_TABLES: Subject = { layer: "database", rule: "note", field: "Data model", args: {} };

/** `design` is resolved, so that a row's `extra` holds only prose. */
export function listUncheckable(design: Partial<Design>): Point[] {
  const { endpoints = [], interfaces = [], tables = [], enums = [] } = design;
  const types = new Set(tables.flatMap(({ columns }) => columns.map(({ type }) => type)));
  return [
    ...note(ALL_ENDPOINTS, listStatements(design.apiNotes ?? "")),
    ...endpoints.flatMap(listForEndpoint),
    ...interfaces.flatMap((item) => note(aboutInterface(item), listForItem(item))),
    ...note(ALL_TABLES, listStatements(design.dataNotes ?? "")),
    ...enums.flatMap((type) => {
      // The check of a column that has the type covers its values.
      const values = types.has(`enum(${type.values.join("|")})`)
        ? []
        : [describeRow(type, [`the values ${type.values.join(", ")}`])];
      return note({ ...ALL_TABLES, field: `enum ${type.name}`, args: { enum: type.name } }, [
        ...values,
        ...listForItem(type),
      ]);
    }),
    ...tables.flatMap(listForTable),
  ];
}

function listForEndpoint(endpoint: Endpoint): Point[] {
  return [
    ...note(aboutRoute(endpoint), listForItem(endpoint)),
    ...endpoint.request.flatMap((field) => note(aboutRequestField(endpoint, field.name), listForRow(field))),
    ...endpoint.responses.flatMap((response) => {
      const subject = aboutResponse(endpoint, response);
      if (response.isRange) {
        const fields = response.fields.map((field) => describeRow(field, [field.name, field.type, field.notes]));
        const stated = describeRow(response, [printStatus(response), response.error, response.description, ...fields]);
        const about = { ...subject, args: { ...subject.args, status: printStatus(response) } };
        return { ...createPoint(about, unchecked("it names a class of statuses, and no one status")), stated };
      }
      const fields = response.fields.flatMap((field) =>
        note(aboutResponseField(endpoint, response, field.name), listForRow(field)),
      );
      return [...note(subject, listForRow(response)), ...fields];
    }),
  ];
}

function listForTable(table: Table): Point[] {
  // The database check compares a key or a check that stands alone.
  const isClaim = (text: string): boolean =>
    /^\W*(?:unique|primary key|check)\b[\w ]{0,14}\W*\(.*\)\W*$/i.test(text) &&
    readTableClaims({ ...table, notes: text }).length > 0;
  const indexes = table.indexes.flatMap((index) =>
    [...listForRow(index), ...(index.remark ? [index.remark] : [])].map(
      (text) => `the index ${index.name ?? `(${index.columns.join(", ")})`}: ${text}`,
    ),
  );
  return [
    ...note(aboutTable(table.name), [...listForItem(table).filter((text) => !isClaim(text)), ...indexes]),
    ...table.columns.flatMap((column) => note(aboutColumn(table.name, column.name), listForRow(column))),
  ];
}

function listForItem(item: Mark & { remark?: string; notes: string }): string[] {
  return [...listForRow(item), ...(item.remark === undefined ? [] : [item.remark]), ...listStatements(item.notes)];
}

function listForRow({ change, renamedFrom, extra = {} }: Mark & { extra?: Record<string, string> }): string[] {
  const cells = Object.entries(extra).flatMap(([header, cell]) => (header === EXAMPLE ? [] : [`${header}: ${cell}`]));
  const isNameless = change === "renamed" && renamedFrom === undefined;
  return [...cells, ...(isNameless ? ["it is renamed, and the design does not give its old name"] : [])];
}

function note(owner: Subject, statements: string[]): Point[] {
  return statements.map((text, index) => {
    const subject = aboutPart(owner, "note", statements.length === 1 ? "note" : `note ${index + 1}`, { text });
    return createPoint(subject, unchecked(`prose takes judgement: ${text}`));
  });
}
