import type { FieldShape } from "@gatewright/project";
import { limitShape, mergeAlternatives } from "./merge-shapes.js";
import { type Handler, type Route, STATUSES_WITHOUT_BODY } from "./route.js";
import type { ListedRoute } from "./routes-report.js";

const MAX_DEPTH = 4;
const CODE = /^([A-Z][A-Z\d_]{2,}|[a-z][a-z\d]*(_[a-z\d]+)+)$/;

/** What is known of a route's requests and responses, as plain data. */
export function describeHandler(handler: Handler): Pick<ListedRoute, "request" | "responses" | "doubt"> {
  const { request = {}, declared = [], responses, hidden } = handler;
  const limit = (shape: FieldShape | undefined): FieldShape | undefined =>
    shape?.types === undefined && shape?.properties === undefined ? undefined : limitShape(shape, MAX_DEPTH);
  const statuses = new Set([...responses, ...declared].flatMap(({ status }) => status ?? []));
  const listed = [...statuses].sort().flatMap((status) => {
    const sent = responses.filter((response) => response.status === status);
    const declarations = declared.filter((one) => one.status === status || (one.status === null && status < 300));
    const [first] = [...declarations, ...sent];
    if (first === undefined) return [];
    const shape = declarations.find((one) => one.shape)?.shape ?? mergeAlternatives(sent.map((one) => one.shape ?? {}));
    const codes = status < 400 ? [] : sent.flatMap(({ texts }) => texts.filter((text) => CODE.test(text)));
    const hasBody = sent.length > 0 || declarations.some((one) => one.shape);
    return {
      status,
      codes: [...new Set(codes)],
      body: hasBody && !STATUSES_WITHOUT_BODY.includes(status) ? limit(shape) : undefined,
      evidenceKind: declarations.length > 0 ? ("declared" as const) : ("inferred" as const),
      file: first.place.file,
      line: first.place.line,
    };
  });
  const isComputed = responses.some(({ status }) => status === null);
  const { body, query, path, headers } = request;
  return {
    request: { body: limit(body), query: limit(query), path: limit(path), headers: limit(headers) },
    responses: listed,
    doubt: hidden ?? (isComputed ? "it computes a status" : null),
  };
}

/** Such as `all(path, requireMember)`: it serves nothing unless another route follows. */
export function onlyGuards({ methods }: Route, { passesOn, responses }: Handler): boolean {
  return methods === null && passesOn === true && responses.every(({ status }) => status === null || status >= 400);
}
