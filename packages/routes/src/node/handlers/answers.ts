import { STATUS_CODES } from "node:http";
import type { FieldShape } from "@gatewright/project";
import type { HandlerResponse, Place } from "../../route.js";
import type { Machine } from "../../script/run/machine.js";
import {
  DATA,
  type Host,
  is,
  isKnownText,
  isPrimitive,
  listOptions,
  listPresent,
  type Value,
} from "../../script/run/value.js";
import { unpair } from "../../unpair.js";
import { describeValue, hasOwnJson } from "./describe-value.js";

const CODE_KEY = /^(errors?|err|code|error_?code|type|reason|kind|name)$/i;
const MESSAGE_KEY = /^(message|msg|detail|title)$/i;
const MAX_DEPTH = 4;
const STATUSES_BY_NAME = new Map(Object.entries(STATUS_CODES).map(([code, name]) => [simplify(name), Number(code)]));

const byHost = new WeakMap<Host, HandlerResponse[]>();

export function createAnswers(status: Value, body: Value, { file, line }: Place): HandlerResponse[] {
  const statuses = new Set(listPresent(status).map(readStatus));
  const bodies = listOptions(body).map(readBody);
  return [...statuses].flatMap((known) =>
    bodies.map(({ varies, ...read }) => ({
      status: known,
      ...read,
      ...((varies || bodies.length > 1) && unpair([...statuses])),
      place: { file, line },
    })),
  );
}

/** An error's status that a table only lists counts as a computed one. */
export function hideGuess({ isGuessing }: Machine, status: Value): Value {
  return isGuessing && listPresent(status).some((one) => (readStatus(one) ?? 0) >= 400) ? DATA : status;
}

/** A web `Response`, which counts only if a handler returns it. */
export function createResponseValue(status: Value, body: Value, place: Place): Host {
  const response: Host = { kind: "host", get: () => DATA };
  byHost.set(response, createAnswers(status, body, place));
  return response;
}

export function findAnswers(value: Value): HandlerResponse[] | undefined {
  return is(value, "host") ? byHost.get(value) : undefined;
}

/** The status that `NOT_FOUND`, `NotFound` or `notFound` names. */
export function findStatusByName(name: string): number | undefined {
  return STATUSES_BY_NAME.get(simplify(name));
}

function simplify(text = ""): string {
  return text.replace(/[^a-z]/gi, "").toLowerCase();
}

export function createBody(machine: Machine, props: Record<string, Value>): Value {
  return machine.createObject(Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined)));
}

export function readStatus(value: Value): number | null {
  if (typeof value === "number") return value;
  const isConstant = is(value, "external") && /status/i.test(value.name);
  return (isConstant ? findStatusByName(value.name.replace(/.*\.(HTTP_STATUS_)?/, "")) : undefined) ?? null;
}

function readBody(given: Value): Omit<HandlerResponse, "status" | "place"> & { varies: boolean } {
  const body = is(given, "external") && given.name === "JSON.stringify()" ? given.args[0] : given;
  const texts = new Set<string>();
  const seen = { code: false, unknownCode: false, unknownMessage: false, varies: false };
  const visit = (value: Value, key: string, depth: number): void => {
    seen.varies ||= CODE_KEY.test(key) && listPresent(value).length > 1;
    for (const option of listPresent(value)) {
      if (isKnownText(option)) {
        texts.add(option);
        // JSON that is written by hand.
        if (/^\s*\{/.test(option)) for (const [, text = ""] of option.matchAll(/:\s*"([^"]*)"/g)) texts.add(text);
        seen.code ||= CODE_KEY.test(key);
      } else if (is(option, "object") && depth > 0) {
        for (const [name, inner] of option.props) visit(inner, name, depth - 1);
        if (option.rest !== undefined || hasOwnJson(option)) visit(DATA, key, 0);
      } else if (is(option, "array") && depth > 0) {
        for (const item of option.items) visit(item, key, depth - 1);
      } else if (typeof option === "string" || !isPrimitive(option)) {
        // A list of `errors` is detail, if there is a code beside it.
        seen.unknownCode ||= CODE_KEY.test(key) && !/^(errors|name)$/.test(key);
        seen.unknownMessage ||= MESSAGE_KEY.test(key) || key === "errors";
      }
    }
  };
  visit(body, "error", MAX_DEPTH);
  const open = seen.unknownCode || (seen.unknownMessage && !seen.code);
  const isFailure =
    is(body, "object") && ["error", "errors", "errorCode", "message"].some((key) => body.props.has(key));
  return { texts: [...texts], open, varies: seen.varies, isFailure, shape: describeLazily(body) };
}

/** Most bodies are never asked about, and a declared type costs time to read. */
function describeLazily(body: Value): FieldShape {
  let shape: FieldShape | undefined;
  const read = (): FieldShape => {
    shape ??= describeValue(body);
    return shape;
  };
  const keys = ["types", "properties", "hasAllProperties", "items"] as const;
  return Object.defineProperties(
    {},
    Object.fromEntries(keys.map((key) => [key, { get: () => read()[key], enumerable: true }])),
  );
}
