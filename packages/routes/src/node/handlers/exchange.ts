import { type DeclaredRequest, type HandlerResponse, type Place, UNKNOWN } from "../../route.js";
import { call, callFunction } from "../../script/run/call.js";
import type { Machine } from "../../script/run/machine.js";
import {
  type Branch,
  createNative,
  DATA,
  either,
  type Host,
  is,
  listOptions,
  listPresent,
  listTexts,
  OPAQUE,
  type Site,
  type Unknown,
  type Value,
} from "../../script/run/value.js";
import { ONLY_SETS_HEADERS } from "../known-packages.js";
import { createAnswers, findAnswers, hideGuess } from "./answers.js";
import { RequestParts } from "./request-parts.js";

const REQUEST_DATA =
  /^(body|params?|query|queries|headers?|cookies|signedCookies|method|path|url|originalUrl|nextUrl|baseUrl|ips?|hostname|protocol|get|is|accepts|files?|user|session|log|id|json|text|formData|parseBody|valid|raw|routePath|arrayBuffer|blob)$/;

const MARK = "the body";
export const REQUEST_URL = `${UNKNOWN}url${UNKNOWN}`;

/** One request on its way through one function, and all that the function may do with it. */
export class Exchange {
  readonly responses: HandlerResponse[] = [];
  readonly comparedTexts: string[] = [];
  /** Data from the client. */
  readonly input: Unknown;
  readonly parts: RequestParts;
  hidden: string | null = null;
  passesOn = false;
  /** It may call `next("route")`, which leaves the route's other handlers out. */
  skipsRoute = false;
  /** What it sets the URL to. `REQUEST_URL` stands for the one that came. */
  readonly rewrittenUrls: string[] = [];
  /** It changes what later handlers send. */
  rewritesBody = false;
  /** It may end with no status set and nothing sent, where the framework then answers 200. */
  mayEndSilently = false;
  private statuses: { value: Value; branch: Branch }[] = [];

  constructor(
    readonly machine: Machine,
    declared?: DeclaredRequest,
  ) {
    const onCompare = (value: string | number): void => void this.comparedTexts.push(String(value));
    this.input = { ...DATA, watcher: { onCompare } };
    this.parts = new RequestParts(machine, onCompare, declared);
  }

  hide(reason: string): void {
    this.hidden ??= reason;
  }

  setStatus(value: Value): void {
    this.statuses.push({ value: hideGuess(this.machine, value), branch: this.machine.branch });
  }

  /** The status that a response sent here would have. */
  takeStatus(fallback: Value = 200): Value {
    const certain = this.statuses.findLastIndex(({ branch }) => branch.isActive);
    const values = this.statuses.slice(Math.max(certain, 0)).map(({ value }) => value);
    this.statuses = this.statuses.filter(({ branch }) => branch !== this.machine.branch);
    return either(certain === -1 ? [fallback, ...values] : values);
  }

  answer(status: Value, body: Value, place: Place): void {
    this.responses.push(...createAnswers(hideGuess(this.machine, status), body, place));
  }

  /** For frameworks whose handlers return a `Response`. */
  answerWith(result: Value): void {
    for (const option of listPresent(result)) {
      const responses = findAnswers(option);
      if (responses === undefined) this.hide("it returns a response that could not be followed");
      else this.responses.push(...responses);
    }
  }

  /** Calls a handler and reports each value that it returns, at the time that it does. */
  callReturning(
    handler: Value,
    args: Value[],
    site: Site,
    self: Value,
    onReturn: (value: Value, place: Place) => void,
  ): Value {
    if (is(handler, "function")) return callFunction(this.machine, handler, args, site, self, onReturn);
    const result = call(this.machine, handler, args, site, self);
    onReturn(result, site);
    return result;
  }

  /** Anything else on a request was put there by other code, and may be a service. */
  createRequest(known: Record<string, Value> = {}): Host {
    const { parts, input } = this;
    const [body, query] = [parts.create("body"), parts.create("query")];
    const own = {
      url: { ...input, key: "url", text: REQUEST_URL },
      nextUrl: { ...this.machine.createObject({ searchParams: query }), rest: input },
      body,
      json: createNative(() => body),
      query,
      params: parts.create("path"),
    };
    const props = new Map<string, Value>(Object.entries({ ...own, ...known }));
    return {
      kind: "host",
      get(key) {
        if (/^(url|originalUrl|nextUrl|raw|querystring)$/.test(key)) parts.read("query", UNKNOWN);
        return props.has(key) ? props.get(key) : REQUEST_DATA.test(key) ? input : OPAQUE;
      },
      onHandOver: () => parts.read("query", UNKNOWN),
      set: (key, value) => {
        if (key === "url") this.rewrittenUrls.push(...listTexts(value));
      },
    };
  }

  /** A response object with these methods. Any other use of it hides the handler. */
  createResponse(methods: Record<string, (args: Value[], site: Site) => Value>, chained: RegExp, data: RegExp): Host {
    const response: Host = {
      kind: "host",
      get: (key) => {
        const method = Object.hasOwn(methods, key) ? methods[key] : undefined;
        if (method !== undefined) return createNative((args, site) => method(args, site) ?? response);
        if (chained.test(key)) return createNative(() => response);
        if (data.test(key)) return DATA;
        this.hide(`it uses the response's ${key === UNKNOWN ? "methods by a computed name" : key}`);
        return OPAQUE;
      },
      set: (key, value) => {
        if (key === "statusCode") this.setStatus(value);
        else if (/^(json|send)$/.test(key) && this.passesBodyOn(value, response)) return;
        else if (Object.hasOwn(methods, key) || key === "res") {
          this.rewritesBody ||= /^(json|send|res)$/.test(key);
          this.hide(`it replaces the response's ${key}`);
        }
      },
      onHandOver: (site, callee) => {
        if (!is(callee, "external") || !ONLY_SETS_HEADERS.test(callee.name))
          this.hide(`it gives the response to ${site.label}()`);
      },
    };
    return response;
  }

  /** Whether what replaces a method that sends only watches, as a logger does, and sends the body as it is. */
  private passesBodyOn(replacement: Value, response: Host): boolean {
    const { machine, responses } = this;
    const count = responses.length;
    const site = { ...machine.place, label: "the replacement" };
    if (is(replacement, "function"))
      call(machine, replacement, [machine.createObject({ [MARK]: true })], site, response);
    const sent = responses.splice(count);
    return (
      sent.length > 0 &&
      sent.every(({ status, shape }) => status === 200 && Object.keys(shape?.properties ?? {}).join() === MARK)
    );
  }

  /** Given an error, `next` throws it. Given nothing, it lets the request go on. */
  createNext(): Host {
    const next = createNative(([error], site) => {
      for (const option of listOptions(error)) {
        const skips = option === "route" || option === "router";
        this.skipsRoute ||= skips;
        if (option === undefined || option === null || skips) this.passesOn = true;
        else this.machine.raise(option, site, "passed");
      }
      return undefined;
    });
    next.onHandOver = (site) => {
      this.passesOn = true;
      this.hide(`it gives next to ${site.label}()`);
    };
    return next;
  }
}
