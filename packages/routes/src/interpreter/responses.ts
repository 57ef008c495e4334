import { STATUS_CODES } from "node:http";
import type { FieldShape } from "@gatewright/project";
import { once } from "../once.js";
import { type DeclaredResponse, type HandlerResponse, type Middleware, type Place, UNKNOWN } from "../route.js";
import { unpair } from "../unpair.js";
import type { Machine, Run } from "./machine.js";
import { isNothing, listContents, optionsOf, type Value } from "./values.js";

/** Names that libraries use beside the one in Node's table. */
const OTHER_NAMES = {
  unprocessablecontent: 422,
  unprocessableentity: 422,
  contenttoolarge: 413,
  requestentitytoolarge: 413,
  payloadtoolarge: 413,
  requesturitoolong: 414,
  requestedrangenotsatisfiable: 416,
  teapot: 418,
};
const STATUSES = new Map([
  ...Object.entries(STATUS_CODES).map(([code, phrase = ""]) => [simplify(phrase), Number(code)] as const),
  ...Object.entries(OTHER_NAMES),
]);
const NEVER_A_CODE =
  /\b(u?int\d*|long|double|float\d*|bool(ean)?|Integer|Long|Double|Boolean|UUID|Instant|Time|\w*Date(Time)?)$/;
const MAX_PARTS = 2000;
/** What stands under these keys is for people, and is not the error code. */
const PROSE = /^(message|msg|details?|description|reason|errors|fields?|path|timestamp|id|\w+_id|\w+I[dD])$/i;

/** One response for each status that `status` may be. */
export function createResponses(status: Value | number, body: Value | undefined, place: Place): HandlerResponse[] {
  const statuses = typeof status === "number" ? [status] : readStatuses(status);
  const varies = body !== undefined && holdsChoice(body);
  return statuses.map((code) => ({ status: code, ...describeBody(body), ...(varies && unpair(statuses)), place }));
}

function holdsChoice(body: Value): boolean {
  const fields = listContents(body).flatMap((one) => (one.kind === "instance" ? [...one.fields.values()] : []));
  return [body, ...fields].some(({ kind }) => kind === "union");
}

export function isStatus(value: Value): boolean {
  return readStatuses(value).some((status) => status !== null && status >= 200 && status < 600);
}

/** Reads `404`, `HTTP_404_NOT_FOUND`, `http.StatusNotFound`, `HttpStatus.NOT_FOUND.value()` and the like. */
export function readStatuses(value: Value): (number | null)[] {
  const statuses = optionsOf(value)
    .filter((one) => !isNothing(one))
    .map((one) => {
      if (one.kind === "constant") return Number.parseInt(`${one.value}`, 10) || null;
      return one.kind === "foreign" && !one.name.startsWith("?") ? findStatus(one.name) : null;
    });
  return [...new Set(statuses)];
}

export function findStatus(qualifiedName: string): number | null {
  const name =
    qualifiedName
      .replace(/\.value(\(\))?$/, "")
      .split(".")
      .at(-1) ?? "";
  const numbered = /^HTTP_(\d{3})_/.exec(name)?.[1];
  if (numbered !== undefined) return Number(numbered);
  return STATUSES.get(simplify(name.replace(/^(Status|SC_)/, ""))) ?? null;
}

function simplify(name: string): string {
  return name.toLowerCase().replace(/[^a-z()]/g, "");
}

export function describeBody(body: Value | undefined): Pick<HandlerResponse, "texts" | "open"> {
  const texts = new Set<string>();
  const seen = new Set<Value>();
  let open = false;
  const visit = (value: Value | undefined, isProse: boolean): void => {
    for (const one of optionsOf(value)) {
      open ||= seen.size > MAX_PARTS;
      if (seen.size > MAX_PARTS) return;
      if (seen.has(one) && one.kind !== "foreign") continue;
      seen.add(one);
      if (one.kind === "constant") {
        if (typeof one.value !== "string") continue;
        const quoted = /^\s*\{/.test(one.value)
          ? [...one.value.matchAll(/:\s*"([^"]*)"/g)].map(([, text = ""]) => text)
          : [];
        for (const text of quoted.length > 0 ? quoted : [one.value.trim()]) {
          if (!text.includes(UNKNOWN)) texts.add(text);
          // A sentence with a gap in it is no error code.
          else if (!text.includes(" ")) open ||= !isProse;
        }
      } else if (one.kind === "list") {
        open ||= one.open && !isProse;
        for (const item of one.items) visit(item, isProse);
      } else if (one.kind === "instance") {
        if (one.constant !== undefined) texts.add(one.constant);
        open ||= (one.open || (one.fields.size === 0 && one.type !== null && !one.constant)) && !isProse;
        const hasCode = [...one.fields.keys()].some((key) => /code$|^error$/i.test(key));
        for (const [key, field] of one.fields) visit(field, isProse || (hasCode && PROSE.test(key)));
        for (const { name } of one.type?.def.members.filter((member) => member.positional && member.value) ?? []) {
          if (!one.fields.has(name)) visit(one.type?.scope.get(name), isProse);
        }
      } else if (
        one.kind !== "foreign" ||
        (findStatus(one.name) === null && !NEVER_A_CODE.test(one.type?.name ?? ""))
      ) {
        open ||= !isProse;
      }
    }
  };
  visit(body, false);
  return { texts: [...texts], open };
}

/** For a handler that can give no other success than these, whatever else it calls. */
export function declareSuccesses(
  responses: HandlerResponse[],
  place: Place,
  model?: FieldShape,
): DeclaredResponse[] | undefined {
  if (responses.some(({ status }) => status === null)) return undefined;
  const statuses = new Set(responses.flatMap(({ status }) => (status !== null && status < 400 ? [status] : [])));
  const declared = [...statuses].map((status) => {
    const shapes = new Set(responses.filter((one) => one.status === status).map(({ shape }) => shape));
    return { status, shape: model && shapes.size === 1 && shapes.has(model) ? model : undefined, place };
  });
  return declared.length > 0 ? declared : undefined;
}

/** Follows middleware or an error handler, for what it may answer. */
export function observeMiddleware(machine: Machine, name: string, action: () => HandlerResponse[]): Middleware {
  return deferMiddleware(name, () => {
    const { result, run } = machine.observe(action);
    return run.hidden === null ? result : null;
  });
}

/** It is followed only if a point depends on what it answers. */
export function deferMiddleware(name: string, read: () => Middleware["responses"]): Middleware {
  const readOnce = once(read);
  return {
    name,
    get responses() {
      return readOnce();
    },
  };
}

export function listGuards({ guards }: Run): Middleware[] {
  return [...guards].map((name) => ({
    name: /^(the|an?) /.test(name) ? name : `the decorator ${name}`,
    responses: null,
  }));
}

/** What a framework answers by itself, with a body of its own. */
export function describeOwnResponses(name: string, statuses: number[], place: Place): Middleware {
  return { name, responses: statuses.map((status) => ({ status, texts: [], open: true, place })) };
}
