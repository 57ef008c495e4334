import type { ListedRoute, RoutesReport } from "./routes-report.js";

const MAX_FIELDS = 4;

/** The report as titled tables. One without rows is left out. */
export function tabulateRoutes({ routes, calls, doubts }: RoutesReport): { head: string[]; rows: string[][] }[] {
  const at = ({ file, line }: { file: string; line: number }): string => `${file}:${line}`;
  const tables = [
    {
      head: ["METHOD", "ROUTE", "REQUEST", "STATUSES", "AT"],
      rows: routes.map((route) => [route.method, route.path, listFields(route), listStatuses(route), at(route)]),
    },
    {
      head: ["METHOD", "CLIENT CALL", "SENDS", "AT"],
      rows: calls.map((call) => [call.method, call.path, shorten(call.fields), at(call)]),
    },
    {
      head: ["METHOD", "IN DOUBT", "WHY", "AT"],
      rows: doubts.map((doubt) => [doubt.method, doubt.path, doubt.reason, at(doubt)]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function listFields({ request: { body, query } }: ListedRoute): string {
  const fields = Object.entries({ ...query?.properties, ...(body?.items ?? body)?.properties });
  return shorten(fields.map(([name, { required }]) => (required === false ? `${name}?` : name)));
}

function listStatuses({ responses, doubt }: ListedRoute): string {
  return [...responses.map(({ status }) => status), ...(doubt === null ? [] : ["…"])].join(" ");
}

function shorten(names: string[]): string {
  const more = names.length - MAX_FIELDS;
  return [...names.slice(0, MAX_FIELDS), ...(more > 0 ? [`+${more}`] : [])].join(", ");
}
