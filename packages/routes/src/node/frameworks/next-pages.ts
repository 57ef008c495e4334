// Under pages/api, one function takes every method. So it is read once for each, to see which it refuses.
import type { Handler, Middleware, Place } from "../../route.js";
import { call } from "../../script/run/call.js";
import type { Machine } from "../../script/run/machine.js";
import { is } from "../../script/run/value.js";
import type { Convention } from "../framework.js";
import { readHandlerChain } from "../handlers/read-handler.js";
import { selectFields } from "../schemas/derive.js";
import { createExpressResponse } from "./express.js";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

export interface Page {
  place: Place;
  served: Map<string, Handler>;
  /** The methods that it may or may not serve. */
  unsure: string[];
}

export function readPage(machine: Machine, file: string, text: string, middleware: Middleware[]): Page {
  const handler = machine.modules.readExport(file, "default");
  const isHere = is(handler, "function") && handler.scope.module.file === file;
  const place = { file, line: isHere ? handler.code.line : 1 };
  // What a library makes of a function, as a router does, may take some methods only.
  if (!is(handler, "function")) return { place, served: new Map(), unsure: METHODS };
  const read = METHODS.map((method): [string, Handler] => [
    method,
    readHandlerChain(machine, createConvention(method), { handlers: [handler], place, middleware }, []),
  ]);
  const outlines = new Set(
    read.map(([, { responses }]) => responses.map((one) => `${one.status} ${one.place.line}`).join()),
  );
  const isTestUnread = outlines.size === 1 && /\.method\b|\{[^{}]*\bmethod\b[^{}]*\}\s*=/.test(text);
  const refusals = read.flatMap(([, { responses }]) => responses.filter(({ status }) => status === 405));
  for (const [, one] of read) one.middleware.push({ name: "the handler, for another method,", responses: refusals });
  const served = new Map(
    read
      .filter(([, one]) => !isTestUnread && succeeds(one))
      .map(([method, one]) => [method, dropPathFields(one, file)]),
  );
  const unsure = read.filter(([method, one]) => !served.has(method) && (outlines.size === 1 || !refuses(one)));
  return { place, served, unsure: unsure.map(([method]) => method) };
}

/** Beside a 405, a success may be that of another method. */
function succeeds({ responses }: Handler): boolean {
  return (
    responses.some(({ status }) => status !== null && status < 400) && responses.every(({ status }) => status !== 405)
  );
}

function refuses({ responses, hidden }: Handler): boolean {
  return hidden === null && responses.every(({ status }) => status !== null && status >= 400);
}

/** `req.query` holds the parameters of the path too. */
function dropPathFields(handler: Handler, file: string): Handler {
  const query = handler.request?.query;
  if (query?.properties === undefined) return handler;
  const names = [...file.matchAll(/([^[.]+)\]/g)].map(([, name = ""]) => name.replace("]", ""));
  return { ...handler, request: { ...handler.request, query: selectFields(query, names, false) } };
}

function createConvention(method: string): Convention {
  return {
    framework: "Next.js",
    callHandler(exchange, handler, site) {
      const response = createExpressResponse(exchange, 200, 307);
      call(exchange.machine, handler, [exchange.createRequest({ method }), response], site);
    },
    answerError: (exchange, _error, site) => exchange.answer(500, undefined, site),
    unknownError: null,
  };
}
