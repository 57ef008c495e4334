import type { Endpoint, EndpointResponse, Table } from "@gatewright/artifacts";
import { count } from "../model/text.js";

/** The part that the architecture and the contracts have in common. */
export interface Design {
  endpoints: Endpoint[];
  tables: Table[];
}

/** Equal for two spellings of one route: `GET /a/:id/` and `GET /a/{loanId}`. */
export function identifyEndpoint({ method, path }: Pick<Endpoint, "method" | "path">): string {
  const route = path.replace(/\?.*/, "").replaceAll(/\{[^}]*\}|:\w+|<[^>]*>/g, "{}");
  return `${method} ${route.replace(/(?<=.)\/$/, "")}`;
}

export function isError({ status }: EndpointResponse): boolean {
  return status >= 400;
}

/** `POST /loans 201` is about `POST /loans`, and `loans.due_on` about `loans`; `POST /loans/{id}` is neither. */
export function isAbout(field: string, subject: string): boolean {
  return field.startsWith(subject) && /^$|^[ .]/.test(field.slice(subject.length));
}

/** Whether the text holds the name as a word or a path of its own, and not as part of a longer one. */
export function mentions(text: string, name: string): boolean {
  return findMentions(text, name).length > 0;
}

export function findMentions(text: string, name: string): number[] {
  if (name === "") return [];
  const literal = name.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(
    `${/^\w/.test(name) ? "(?<![\\w/])" : ""}${literal}${/[\w}]$/.test(name) ? "(?![\\w/])" : ""}`,
    "gi",
  );
  return [...text.matchAll(pattern)].map(({ index }) => index);
}

export function describeExtent({ endpoints, tables }: Design): string {
  const changed = (items: { unchanged: boolean }[]): number => items.filter(({ unchanged }) => !unchanged).length;
  return `${count(changed(endpoints), "endpoint")} and ${count(changed(tables), "table")}`;
}
