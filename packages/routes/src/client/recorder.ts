import { stripOrigin, UNKNOWN } from "../path-pattern.js";
import type { Machine } from "../script/run/machine.js";
import {
  DATA,
  is,
  isKnownText,
  isPrimitive,
  listOptions,
  listPresent,
  listTexts,
  type Site,
  TEXT_FORM,
  type Unknown,
  type Value,
} from "../script/run/value.js";
import type { Place } from "../sources.js";
import type { ClientCall, Reaction, Sent } from "./client.js";

export interface Request {
  method: Value;
  url: Value;
  body: Value;
  query?: Value;
  /** The body goes as a form, in which every value is text. */
  isForm?: boolean;
}

const ERROR_KEY = /error|code|message|detail|reason|title|^text$/i;
const BODY_KEY = /^(json|data)$/;

/** Turns what a library is asked to send into calls. */
export class Recorder {
  constructor(
    readonly machine: Machine,
    private readonly baseUrl: string | undefined,
    private readonly onCall: (call: ClientCall) => void,
  ) {}

  /** Returns the response, which reports what becomes of it. */
  record({ method, url, body, query, isForm }: Request, site: Site): Unknown {
    const reaction: Reaction = { compared: new Set(), passesOnError: false };
    this.machine.budget.findings += 1;
    const names = listOptions(method).flatMap((option) => listTexts(option ?? "GET"));
    const methods = names.every(isKnownText) ? [...new Set(names.map((name) => name.toUpperCase()))] : null;
    const sent = readSent([body], this.machine.run);
    if (isForm) for (const key of sent.keys.keys()) sent.keys.set(key, null);
    for (const text of listTexts(url)) {
      const whole = this.baseUrl === undefined ? text : text.replace(/^\uFFFC+(?=\/)/, () => this.baseUrl ?? "");
      const [address = "", search] = whole.replace(/#.*/, "").split("?");
      this.onCall({
        methods,
        path: stripOrigin(address),
        isRemote: /^https?:\/\/(?!localhost|127\.0\.0\.1|\uFFFC)/.test(address),
        place: this.findPlace(text, site),
        body: sent,
        query: readSent(
          [search, query, is(url, "object") ? url.props.get("searchParams") : undefined],
          this.machine.run,
        ),
        reaction,
      });
    }
    return {
      ...DATA,
      watcher: {
        onCompare: (value) => void reaction.compared.add(value),
        onHandOver(key) {
          reaction.passesOnError ||= ERROR_KEY.test(key ?? "");
        },
        onThrow(key) {
          reaction.passesOnError ||= BODY_KEY.test(key ?? "");
        },
      },
    };
  }

  /** For libraries that throw on an error status: all but the status of what they throw may hold the code. */
  raiseFailure({ watcher }: Unknown, site: Site): void {
    if (watcher === undefined) return;
    const onHandOver = (key: string | undefined): void => watcher.onHandOver?.(key === "status" ? key : "error");
    this.machine.raise({ ...DATA, watcher: { ...watcher, onHandOver } }, site);
  }

  /** The outermost call that is given the end of the path: what lies below it is a wrapper. */
  private findPlace(url: string, site: Site): Place {
    const holdsPath = (arg: Value): boolean => {
      if (is(arg, "object")) return [...arg.props.values()].some((inner) => isPrimitive(inner) && holdsPath(inner));
      return listPresent(arg).some(
        (text) =>
          typeof text === "string" &&
          /[a-z]/i.test(text) &&
          url.split("?")[0]?.endsWith(`/${text.replace(/^\/|\?.*/g, "")}`),
      );
    };
    const { file, line } = this.machine.stack.find(({ args }) => args.some(holdsPath))?.site ?? site;
    return { file, line };
  }
}

/** As axios and ky join them: an absolute URL ignores the base. */
export function joinUrl(base: Value, url: Value): Value {
  if (listPresent(base).length === 0) return url;
  const options = listTexts(url ?? "").flatMap((end) =>
    /^https?:/.test(end) ? [end] : listTexts(base).map((start) => `${start}/${end}`),
  );
  return { kind: "either", options };
}

function readSent(values: Value[], run: number): Sent {
  const sent: Sent = { keys: new Map(), isWhole: true };
  for (const value of values.flatMap(listPresent)) {
    if (is(value, "external") && value.name === "JSON.stringify()") {
      merge(sent, readSent([value.args[0]], run));
    } else if (is(value, "object") && value.props.has(TEXT_FORM)) {
      merge(sent, readSent([value.props.get(TEXT_FORM)], run));
    } else if (is(value, "object") && !value.props.has("toJSON") && !value.madeBy?.methods.has("toJSON")) {
      const entries = [...value.props].filter(([, inner]) => inner !== undefined);
      // What was made before this function ran is state, which other code may have changed since.
      const isFresh = value.run === run;
      const isWhole = isFresh && value.rest === undefined && value.madeBy === undefined;
      merge(sent, { keys: new Map(entries.map(([key, inner]) => [key, isFresh ? nameType(inner) : null])), isWhole });
    } else if (typeof value === "string" && !/^\s*[{[]/.test(value)) {
      const keys = value
        .split("&")
        .filter((pair) => pair !== "")
        .map((pair) => pair.split("=")[0] ?? "");
      merge(sent, {
        keys: new Map(keys.filter(isKnownText).map((key) => [key, null])),
        isWhole: !keys.join("").includes(UNKNOWN),
      });
    } else {
      sent.isWhole = false;
    }
  }
  return sent;
}

function merge(sent: Sent, more: Sent): void {
  for (const [key, type] of more.keys) sent.keys.set(key, type);
  sent.isWhole &&= more.isWhole;
}

function nameType(value: Value): string | null {
  if (is(value, "array")) return "array";
  return isPrimitive(value) && value !== null ? typeof value : null;
}
