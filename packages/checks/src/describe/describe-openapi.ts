import type { Endpoint, EndpointResponse, RequestField } from "@gatewright/artifacts";
import type { FieldShape } from "@gatewright/project";
import {
  findContentSchema,
  indexPaths,
  loadSpec,
  type Operation,
  readRequest,
  readSchema,
  type SpecNode,
} from "@gatewright/routes/internal";
import { describeRequestFields, describeResponseFields } from "./describe-fields.js";

/** Schemas may refer to themselves, and each level multiplies the points. */
const DEPTH = 3;

export interface DescribedOperation {
  endpoint: Endpoint;
  line: number;
}

export interface DescribedDocument {
  operations: DescribedOperation[];
  /** What could not be read, such as a reference that leads nowhere. */
  gaps: { reason: string; line: number }[];
}

/** An OpenAPI or Swagger document as the endpoints of a design. Paths begin with its first server's base path. */
export async function describeOpenApi(root: string, file: string): Promise<DescribedDocument> {
  const spec = await loadSpec(root, file);
  const entries = [...indexPaths(spec).values()];
  const byName = new Map(entries.flatMap(({ operations }) => [...operations.values()]).map((it) => [it.name, it]));
  const gaps = new Map<string, number>();
  const note = (reason: string | null | undefined, node: SpecNode): void => {
    if (reason && !gaps.has(reason)) gaps.set(reason, node.place?.line ?? 1);
  };
  for (const { gap, node } of entries) note(gap, node);
  const operations = [...byName.values()].map((operation) => ({
    endpoint: describeOperation(operation, spec, (reason) => note(reason, operation.node)),
    line: operation.node.place?.line ?? 1,
  }));
  return { operations, gaps: [...gaps].map(([reason, line]) => ({ reason, line })) };
}

function describeOperation(operation: Operation, spec: SpecNode, noteGap: (reason?: string) => void): Endpoint {
  const [, method = "", path = ""] = /^(\S+) (.*)$/.exec(operation.name) ?? [];
  const { body, query } = readRequest(operation);
  noteGap(body?.gap ?? query?.gap);
  const written = operation.node.get("responses").resolve();
  const responses = written.keys.flatMap((key): EndpointResponse[] => {
    if (!/^[1-5](\d\d|xx)$/i.test(key)) return [];
    const shape = readSchema([findContentSchema(written.get(key).resolve())], "response");
    noteGap(shape.gap);
    const status = Number(key.replace(/xx/i, "00"));
    const fields = status < 400 ? describeResponseFields(shape, DEPTH) : [];
    return [{ status, error: null, fields, description: "", ...(/x/i.test(key) && { isRange: true }) }];
  });
  return {
    method,
    path: findBasePath([operation.node, spec]) + path,
    unchanged: false,
    request: describeRequest(method, { body, query }, DEPTH),
    responses,
    notes: "",
  };
}

/** A query parameter beside a body says where it travels. */
export function describeRequest(
  method: string,
  { body, query }: { body?: FieldShape | undefined; query?: FieldShape | undefined },
  depth: number,
): RequestField[] {
  const inBody = describeRequestFields(body, depth);
  const mark = inBody.length === 0 && ["GET", "HEAD", "DELETE"].includes(method) ? "" : " (query)";
  return [...inBody, ...describeRequestFields(query, 1).map((field) => ({ ...field, name: field.name + mark }))];
}

function findBasePath(owners: SpecNode[]): string {
  const server = owners.flatMap((owner) => owner.get("servers").children)[0];
  const fill = (whole: string, name: string): string =>
    String(server?.get("variables").get(name).get("default").value ?? whole);
  const url = (server?.get("url").text ?? "").replaceAll(/\{([^}]*)\}/g, fill);
  return url.replace(/^([^/]*:)?\/\/[^/]*|^[^/]*/, "").replace(/\/+$/, "");
}

/** By its content, since such files go by any name. */
export function isOpenApi(text: string): boolean {
  return (
    /(?:^|[{,\uFEFF])\s{0,200}["']?(?:openapi|swagger)["']?\s{0,20}:\s{0,20}["']?\d/m.test(text) &&
    !text.includes("\n```")
  );
}
