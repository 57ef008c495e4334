// The parts of HAR 1.2 that say what was asked and answered.
import * as z from "zod";
import type { Body, Observed } from "../to-exchange.js";

const contentSchema = z.object({
  mimeType: z.string().nullish(),
  text: z.string().nullish(),
  encoding: z.string().nullish(),
  size: z.number().nullish(),
  params: z.array(z.object({ name: z.string() })).nullish(),
});

export const harEntrySchema = z.object({
  request: z.object({
    method: z.string().min(1),
    url: z.string(),
    postData: contentSchema.nullish(),
    bodySize: z.number().nullish(),
  }),
  response: z.object({ status: z.int().max(999), content: contentSchema.nullish() }),
  pageref: z.string().nullish(),
  /** Playwright's mark on a response that the test made up. */
  _wasFulfilled: z.boolean().optional(),
});

/** Null for what no server answered: a request that failed or was stubbed, or a `data:` address. */
export function readHarEntry({ request, response, _wasFulfilled }: z.infer<typeof harEntrySchema>): Observed | null {
  if (response.status < 100 || _wasFulfilled || !/^(https?:\/)?\//i.test(request.url)) return null;
  const hasNoBody = [204, 304].includes(response.status) || request.method === "HEAD";
  return {
    method: request.method,
    url: request.url,
    status: response.status,
    test: null,
    testFile: null,
    request: readContent(request.postData ?? { size: Math.max(request.bodySize ?? 0, 0) }),
    response: readContent(hasNoBody ? { size: 0 } : (response.content ?? {})),
  };
}

function readContent({ mimeType, text, encoding, size, params }: z.infer<typeof contentSchema>): Body {
  if (params?.length && !text?.startsWith("{")) {
    const data = Buffer.from(new URLSearchParams(params.map(({ name }): [string, string] => [name, ""])).toString());
    return { type: "application/x-www-form-urlencoded", size: data.length, data };
  }
  // A recorder may leave the text out, and need not know the size.
  if (!text) return { size: size === 0 ? 0 : 1 };
  const data = Buffer.from(text, encoding === "base64" ? "base64" : "utf8");
  return { type: mimeType ?? "", size: data.length, data };
}
