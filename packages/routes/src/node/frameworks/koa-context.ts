import type { Place } from "../../route.js";
import { hasCode } from "../../script/lower/code.js";
import { readKey } from "../../script/run/members.js";
import { decide } from "../../script/run/operators.js";
import {
  type Branch,
  createNative,
  DATA,
  type FunctionValue,
  type Host,
  is,
  listOptions,
  type Site,
  type Value,
} from "../../script/run/value.js";
import type { Convention } from "../framework.js";
import type { Exchange } from "../handlers/exchange.js";
import { createHttpError } from "../handlers/http-libraries.js";

/** What has been set on one path through a handler. Koa sends it when the handler is done, in whatever order it came. */
interface Draft {
  branch: Branch;
  status?: Value;
  body?: { value: Value };
  place: Place;
  isSent: boolean;
}

export const koaConvention: Convention = {
  framework: "Koa",
  callHandler: (exchange, handler, site) => callWithContext(exchange, handler, site, exchange.createNext()),
  // An error handler is a middleware around whose `next` something fails.
  callErrorHandler(exchange, handler, error, site) {
    const next = createNative(() => void exchange.machine.raise(error, site));
    callWithContext(exchange, handler, site, next);
  },
  answerError(exchange, error, site) {
    const read = (key: string): Value => readKey(exchange.machine, error, key);
    // The default handler sends the message as plain text.
    exchange.answer(is(error, "object") ? (read("status") ?? read("statusCode") ?? 500) : 500, read("message"), site);
  },
  unknownError: { open: true },
};

export function mayCatch({ code }: FunctionValue): boolean {
  return hasCode(code.body, (one) => one.op === "try" || (one.op === "constant" && one.value === "catch"));
}

function callWithContext(exchange: Exchange, handler: Value, site: Site, next: Host): void {
  const { machine } = exchange;
  const drafts: Draft[] = [];
  const write = (change: Pick<Draft, "status" | "body">): void => {
    const { branch, place } = machine;
    // After `next`, a body that comes with no status of its own replaces that of the route.
    const hasStatus = drafts.some((draft) => draft.branch.isActive && draft.status !== undefined);
    exchange.rewritesBody ||= exchange.passesOn && change.body !== undefined && !hasStatus;
    const open = drafts.filter((draft) => !draft.isSent && liesIn(draft.branch, branch));
    const outer = drafts.findLast((draft) => !draft.isSent && draft.branch.isActive);
    if (!open.some((draft) => draft.branch === branch))
      drafts.push({ ...outer, ...change, branch, place: { file: place.file, line: place.line }, isSent: false });
    for (const draft of open) Object.assign(draft, change);
  };
  const raise = (args: Value[], place: Site): undefined => {
    const [first] = args;
    const isStatusFirst = typeof first !== "string" && !is(first, "object");
    const error = createHttpError(machine, isStatusFirst ? first : 500, args.slice(Number(isStatusFirst)), place);
    machine.raise(is(first, "object") ? first : error, place);
  };
  const methods = exchange.createResponse(
    {
      throw(args, place) {
        machine.frame.exit = "return";
        return raise(args, place);
      },
      assert: ([test, ...args], place) => (decide(test) === true ? undefined : raise(args, place)),
      redirect: () => void write({ status: 302 }),
    },
    /^(set|append|remove|vary|attachment)$/,
    /^(status|body|type|length|cookies|app|log|logger|headerSent|response)$/,
  );
  const request = exchange.createRequest();
  const context: Host = {
    ...methods,
    get(key) {
      if (key === "response") return context;
      if (key === "request" || key === "req") return request;
      if (key === "res" || /^(throw|assert|redirect|set|append|remove|vary|attachment)$/.test(key))
        return methods.get(key);
      return /^(status|body|type|length|cookies|app)$/.test(key) ? DATA : request.get(key);
    },
    set(key, value) {
      if (key === "status") write({ status: value });
      else if (key === "body") write({ body: { value } });
      else if (key === "respond") exchange.hide("it writes the response by itself");
      else request.set?.(key === "path" ? "url" : key, value);
    },
  };
  exchange.callReturning(handler, [context, next], site, undefined, () => {
    for (const draft of drafts) draft.isSent ||= liesIn(draft.branch, machine.branch) && machine.branch.conditions > 0;
  });
  for (const { status, body, place } of drafts) {
    for (const value of listOptions(body?.value))
      exchange.answer(status ?? (value === null || value === undefined ? 204 : 200), value, place);
  }
}

function liesIn(inner: Branch | undefined, outer: Branch): boolean {
  return inner !== undefined && (inner === outer || liesIn(inner.outer, outer));
}
