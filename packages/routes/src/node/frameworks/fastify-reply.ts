import type { Place } from "../../route.js";
import type { Machine } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import {
  type Branch,
  createNative,
  DATA,
  either,
  type Host,
  is,
  listOptions,
  type Site,
  type Value,
} from "../../script/run/value.js";
import type { Convention } from "../framework.js";
import { createBody, findStatusByName, readStatus } from "../handlers/answers.js";
import type { Exchange } from "../handlers/exchange.js";
import { createHttpError } from "../handlers/http-libraries.js";

/** What `@fastify/sensible` adds to a reply. */
const SENSIBLE_REPLIES = [
  "badRequest",
  "unauthorized",
  "forbidden",
  "notFound",
  "conflict",
  "gone",
  "unprocessableEntity",
  "tooManyRequests",
];

export const fastifyConvention: Convention = {
  framework: "Fastify",
  callHandler: (exchange, handler, site) => callWithReply(exchange, handler, [], site),
  callErrorHandler: (exchange, handler, error, site) => callWithReply(exchange, handler, [error], site),
  answerError(exchange, error, site) {
    const read = (key: string): Value => readKey(exchange.machine, error, key);
    const status = is(error, "object") ? (read("statusCode") ?? read("status") ?? 500) : 500;
    const body = createBody(exchange.machine, {
      statusCode: status,
      code: read("code"),
      error: "",
      message: read("message"),
    });
    exchange.answer(status, isError(error) ? body : error, site);
  },
  unknownError: { open: true },
  // `/` under a prefix is served with the slash and without.
  readLastSlash: (path) => (path === "/" ? "//" : path.endsWith("/") ? "/" : ""),
};

/** `httpErrors` of `@fastify/sensible`. */
export function createHttpErrors(machine: Machine): Host {
  return {
    kind: "host",
    get: (key) => createNative((args, site) => createHttpError(machine, findStatusByName(key) ?? DATA, args, site)),
  };
}

function callWithReply(exchange: Exchange, handler: Value, leading: Value[], site: Site): void {
  const settled: Branch[] = [];
  const settle = (): void => void settled.push(exchange.machine.branch);
  const noteSilence = (result: Value): void => {
    exchange.mayEndSilently ||= listOptions(result).includes(undefined) && !settled.some(({ isActive }) => isActive);
  };
  const send = (body: Value, place: Place): undefined => {
    settle();
    for (const option of listOptions(body)) {
      if (!isError(option)) continue;
      const status = exchange.takeStatus(null);
      if (status !== null && !option.props.has("statusCode")) option.props.set("statusCode", status);
      exchange.machine.raise(option, place);
    }
    const bodies = listOptions(body).filter((option) => !isError(option));
    const status = bodies.length === 0 ? undefined : exchange.takeStatus();
    for (const option of bodies) exchange.answer(status, option, place);
  };
  const setStatus = ([status]: Value[]): undefined => {
    settle();
    exchange.setStatus(status);
  };
  const sendError =
    (name: string) =>
    (args: Value[], place: Site): undefined =>
      void exchange.machine.raise(createHttpError(exchange.machine, findStatusByName(name), args, place), place);
  const reply = exchange.createResponse(
    {
      code: setStatus,
      status: setStatus,
      send: ([body], place) => send(body, place),
      redirect: (args, place) =>
        void exchange.answer(args.find((arg) => typeof arg === "number") ?? exchange.takeStatus(302), undefined, place),
      ...Object.fromEntries(SENSIBLE_REPLIES.map((name) => [name, sendError(name)])),
      callNotFound: (_, place) => void exchange.answer(404, DATA, place),
    },
    /^(header|headers|removeHeader|type|setCookie|cookie|clearCookie)$/,
    /^(log|sent|statusCode|getHeaders?|hasHeader|elapsedTime)$/,
  );
  const args = [...leading, exchange.createRequest(), reply, exchange.createNext()];
  const result = exchange.callReturning(handler, args, site, undefined, (value, place) => {
    noteSilence(value);
    // Code out of sight that had the reply may have given it back, already sent.
    const isBody = (body: Value): boolean => exchange.hidden === null || !(is(body, "unknown") || is(body, "external"));
    const bodies = listOptions(value).filter((body) => body !== undefined && body !== reply && isBody(body));
    if (bodies.length > 0) send(either(bodies), place);
  });
  noteSilence(result);
  // An async handler that sets a status and returns nothing sends an empty body.
  const unsent = exchange.takeStatus(null);
  exchange.answer(unsent, undefined, site);
  // An error that has no status of its own may take one that was set before it was thrown.
  if (!listOptions(unsent).some((status) => (readStatus(status) ?? 0) >= 400)) return;
  for (const { value, place } of exchange.machine.thrown)
    if (isError(value) && !value.props.has("statusCode")) exchange.answer(DATA, value, place);
}

function isError(value: Value): value is Extract<Value, { kind: "object" }> {
  return is(value, "object") && value.families !== undefined;
}
