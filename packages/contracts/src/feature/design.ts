import type { EndpointResponse, Mark, Design as WholeDesign } from "@gatewright/artifacts";
import { nameEndpoint } from "@gatewright/checks";
import { count } from "@gatewright/project";

/** The part that the architecture and the contracts have in common. */
export type Design = Pick<WholeDesign, "endpoints" | "tables"> & Partial<WholeDesign>;

/** What the feature adds or alters, and so is there afterwards. */
export function isBuilt({ unchanged, change }: Mark): boolean {
  return !unchanged && change !== "removed";
}

/** The names that no longer exist once the feature is built. */
export function listRemovedNames({ endpoints, interfaces = [], tables }: Design): string[] {
  const pick = (item: Mark, name: string | null): string[] =>
    [item.renamedFrom ?? (item.change === "removed" ? name : null)].filter((one) => one !== null);
  const named = [...interfaces, ...tables, ...tables.flatMap(({ columns }) => columns)];
  return [
    ...named.flatMap((item) => pick(item, item.name)),
    ...endpoints.flatMap((endpoint) => [
      ...pick(endpoint, nameEndpoint(endpoint)),
      ...endpoint.responses.flatMap((response) => pick(response, response.error)),
      ...[...endpoint.request, ...endpoint.responses.flatMap(({ fields }) => fields)].flatMap((field) =>
        pick(field, field.name),
      ),
    ]),
  ];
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

export function describeExtent({ endpoints, interfaces = [], tables }: Design): string {
  const changed = (items: { unchanged: boolean }[]): number => items.filter(({ unchanged }) => !unchanged).length;
  const others = changed(interfaces) === 0 ? "" : `, ${count(changed(interfaces), "interface")}`;
  return `${count(changed(endpoints), "endpoint")}${others} and ${count(changed(tables), "table")}`;
}
