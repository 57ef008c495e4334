// The one place where values become shapes. Nothing that leaves it holds a value of a header, a query or a body.
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { createMasker, type FieldShape } from "@gatewright/project";
import { findCodes } from "./codes.js";
import { isCatchAll, toTemplate } from "./route-template.js";
import { createShapePool, describeValues } from "./shapes.js";
import { maskToken } from "./tokens.js";
import type { Exchange } from "./traffic.js";

export const MAX_BODY_BYTES = 2 ** 20;

export interface Body {
  /** The content type. */
  type?: string;
  encoding?: string;
  size: number;
  /** Missing when the body was not read. */
  data?: Buffer;
}

export interface Observed extends Pick<Exchange, "method" | "status" | "test" | "testFile" | "inHook"> {
  /** The path and the query. */
  url: string;
  route?: string;
  routed?: boolean;
  request: Body;
  response: Body;
}

type Content = { value: unknown; isForm?: boolean } | { gap: string; text?: string } | null;

export function createExchangeMaker(): (observed: Observed) => Exchange {
  const share = createShapePool();
  const mask = createMasker();
  const maskNames = (shape: FieldShape): FieldShape => JSON.parse(mask(JSON.stringify(shape)));
  const describe = (content: Content): FieldShape | null => content && share(describeContent(content), maskNames);

  return ({ method, url, route, routed, status, test, testFile, inHook, ...bodies }) => {
    const [, path = "", query = ""] = /^(?:\w+:\/\/[^/?]*)?([^?#]*)\??([^#]*)/.exec(url) ?? [];
    const response = readBody(bodies.response);
    const codes =
      status < 400 || response === null ? [] : findCodes("value" in response ? response.value : response.text);
    const template = route === undefined ? null : toTemplate(route, path);
    return {
      method: method.toUpperCase(),
      path: mask(`/${path.replace(/^\//, "").split("/").map(maskToken).join("/")}`),
      route: template && mask(template),
      // A route for every path is how an app words its own 404.
      routed: route !== undefined && isCatchAll(route) ? null : (routed ?? (template === null ? null : true)),
      status,
      test: test && mask(test),
      testFile,
      ...(inHook && { inHook }),
      query: query === "" ? [] : [...new Set(new URLSearchParams(query).keys())].map((name) => mask(maskToken(name))),
      request: describe(readBody(bodies.request)),
      response: describe(response),
      codes: codes.filter(({ code }) => mask(code) === code),
    };
  };
}

function describeContent(content: NonNullable<Content>): FieldShape {
  if ("gap" in content) return { gap: content.gap };
  const shape = describeValues([content.value]);
  if (!content.isForm) return shape;
  // In a form every value is text, so only the names tell anything.
  const names = Object.keys(shape.properties ?? {});
  return { ...shape, properties: Object.fromEntries(names.map((name) => [name, { required: true }])) };
}

function readBody({ type = "", encoding = "", size, data }: Body): Content {
  if (size === 0) return null;
  if (size > MAX_BODY_BYTES) return { gap: "the body is larger than the limit of 1 MiB" };
  if (data === undefined) return { gap: "the body was streamed, or not read" };
  try {
    const limit = { maxOutputLength: MAX_BODY_BYTES };
    const bytes = /gzip|deflate/.test(encoding)
      ? unzipSync(data, limit)
      : encoding === "br"
        ? brotliDecompressSync(data, limit)
        : data;
    const text = bytes.toString().replace(/^\uFEFF/, "");
    // curl calls JSON a form, and fetch calls it text, unless they are told otherwise.
    if (/json/i.test(type) || /^\s*[[{]/.test(text)) return { value: JSON.parse(text) };
    if (/urlencoded/i.test(type) && /^[^\s=]+=\S*$/.test(text)) {
      return { value: Object.fromEntries(new URLSearchParams(text)), isForm: true };
    }
    return { gap: "the body is not JSON", text };
  } catch {
    return { gap: "the body is not JSON that can be read" };
  }
}
