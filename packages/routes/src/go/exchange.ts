import type { Machine, Run } from "../interpreter/machine.js";
import { createResponses, describeBody, readStatuses } from "../interpreter/responses.js";
import {
  ANYTHING,
  constant,
  type Foreign,
  foreign,
  lastName,
  listContents,
  type Native,
  NOTHING,
  nativeFunction,
  optionsOf,
  type Value,
} from "../interpreter/values.js";
import type { HandlerResponse, Place } from "../route.js";
import { Inputs } from "./inputs.js";
import { describeResponse } from "./shapes.js";

/** A `page` is a file or HTML, and `other` is any other format. */
export type BodyKind = "json" | "page" | "other";

/** How far the response has come on one way through the code. */
interface State {
  status?: Value;
  place?: Place;
  body?: { value: Value | undefined; kind: BodyKind };
  /** The header has gone out, so the status no longer changes. */
  isSent?: boolean;
  isFailure?: boolean;
  /** Encoding has failed, so what is written now is no part of the body that was meant. */
  isUnencoded?: boolean;
}

/** These take the writer, or a framework's context as a `context.Context`, and do not answer. */
const WRITES_NOTHING =
  /^(builtin\.(len|print)|context|log|database\/sql|net\/http\.(SetCookie|MaxBytesReader|NewRequestWithContext|NewResponseController))\b|gorm\.io|\/(pgx|sqlx|go-redis|mongo-driver|zap|zerolog|logrus|otel|sessions?|scs|location|requestid|bun|ent)\b|swagger/;
const UNTOUCHED: State = {};
const DISCARDED: State = {};
const MAX_STATES = 64;

const exchanges = new WeakMap<Run, Exchange>();

/** One request, and what is written in answer to it. */
export class Exchange {
  /** The routers that the request was handed to, each with the prefixes that had been stripped. */
  readonly handedTo: { router: Value; stripped: Value[] }[] = [];
  readonly stripped: Value[] = [];
  /** The libraries' functions that the handler was wrapped in. */
  readonly wrappers = new Set<string>();
  /** The errors that are sent after a body whose encoding may fail before anything is written. */
  readonly afterEncoding: HandlerResponse[] = [];
  checksEncoding = false;
  readonly inputs = new Inputs();
  /** When the header goes out: at `WriteHeader`, with the body as in Gin, or after the handler as in Fiber. */
  sendsHeader: "at once" | "with the body" | "last" = "at once";
  readsPath = false;
  /** A library's middleware may serve paths of its own. */
  mayRouteUnseen = false;
  passesOn = false;
  testsUnknownError = false;
  hasUnreadErrors = false;
  /** An error handler is being followed, so a computed status is no success. */
  isFailing = false;
  private readonly run: Run;
  private readonly finished = new Set<State>();

  readonly writer: Native = {
    kind: "native",
    member: (name) => {
      if (name === "WriteHeader")
        return nativeFunction(({ args, place }) =>
          this.setStatus(args[0] ?? NOTHING, place, this.sendsHeader === "at once"),
        );
      if (/^Write(String)?$/.test(name))
        return nativeFunction(({ args: [body], place }) =>
          comesFromFile(body) ? this.write(undefined, place, "page") : this.write(body, place),
        );
      if (name === "Writer" || name === "ResponseWriter") return this.writer;
      if (name === "Hijack") this.escape(foreign("Hijack"));
      return foreign(`net/http.ResponseWriter.${name}`);
    },
    escape: (callee) => this.escape(callee),
  };

  readonly request: Native = {
    kind: "native",
    member: (name) => {
      if (name === "Method") return this.readMethod();
      if (name === "WithContext" || name === "Clone") return nativeFunction(() => this.request);
      this.readsPath ||= name === "RequestURI";
      this.inputs.readsMore ||= /Form|Multipart/.test(name);
      return name === "URL" ? this.url : foreign(`net/http.Request.${name}`);
    },
  };

  private readonly url: Native = {
    kind: "native",
    member: (name) => {
      this.readsPath ||= !name.includes("Query");
      return foreign(`net/url.URL.${name}`);
    },
  };

  constructor(
    private readonly machine: Machine,
    private readonly method: string | null,
  ) {
    this.run = machine.run;
    this.run.states = [UNTOUCHED];
    exchanges.set(machine.run, this);
  }

  /** Undefined during start-up. */
  static findCurrent(machine: Machine): Exchange | undefined {
    return exchanges.get(machine.run);
  }

  get mayFailUnseen(): boolean {
    return this.hasUnreadErrors || this.wrappers.size > 0;
  }

  readMethod(): Value {
    return this.method === null
      ? foreign("net/http.Request.Method")
      : { kind: "constant", value: this.method, firm: "always" };
  }

  escape(callee: Foreign): void {
    // An earlier request's writer may have been left in a variable.
    if (this.machine.run === this.run && !WRITES_NOTHING.test(callee.name))
      this.machine.hide(`it hands the response to ${lastName(callee).replace("?", "a function")}`);
  }

  setStatus(status: Value, place: Place, isSent: boolean): Value {
    const open = this.narrow(({ isSent }) => !isSent);
    // Where the header has gone out on every way here, the status comes too late.
    if (open.length === 0) {
      const late = this.checksEncoding ? createResponses(status, ANYTHING, place) : [];
      const errors = late.filter((one) => (one.status ?? 400) >= 400);
      this.afterEncoding.push(...errors);
      if (errors.length > 0) {
        for (const state of this.states) this.finished.add(state);
        this.run.states = [{ isSent: true, isUnencoded: true }];
      }
      return NOTHING;
    }
    const bodies = new Set(open.map(({ body }) => body));
    this.run.states = [...(bodies.has(undefined) ? [undefined] : bodies)].map((body) => ({
      status,
      place,
      isSent,
      isFailure: this.isFailing || optionsOf(status).every(isOfError),
      body,
    }));
    for (const state of open) if (state.body !== undefined && bodies.has(undefined)) this.finished.add(state);
    return NOTHING;
  }

  write(value: Value | undefined, place: Place, kind: BodyKind = "json"): Value {
    const isSent = this.sendsHeader !== "last";
    const bare = this.narrow(({ body }) => body === undefined);
    const states = bare.length > 0 || isSent ? bare : this.states;
    const written = states.map(
      (state): State => ({ ...state, place: state.place ?? place, body: { value, kind }, isSent }),
    );
    // More of a body that has begun is no document of its own, but may hold the error code.
    const more =
      written.length > 0 ? [] : this.states.map((state): State => ({ ...state, body: { value, kind: "other" } }));
    if (isSent) for (const state of [...written, ...more].slice(0, MAX_STATES)) this.finished.add(state);
    if (written.length > 0) this.run.states = written.slice(0, MAX_STATES);
    return foreign("io.written()");
  }

  respond(status: Value, body: Value | undefined, place: Place, kind?: BodyKind): Value {
    this.setStatus(status, place, false);
    return this.write(body, place, kind);
  }

  /** A library may give this response in place of the handler's. */
  mayRespond(status: number, place: Place): void {
    this.finished.add({ status: constant(status), place });
  }

  serveFile(place: Place): Value {
    for (const status of [206, 304, 404, 416]) this.mayRespond(status, place);
    return this.write(undefined, place, "page");
  }

  /** Follows code that writes another response than what has been written so far, such as an error handler. */
  restart(action: () => void): void {
    for (const state of this.states) this.finished.add(state);
    this.run.states = [UNTOUCHED];
    action();
  }

  /** No way through the code ends with nothing written. */
  discard(): void {
    this.run.states = [DISCARDED];
  }

  /** Whether it may answer with success, and with what may be JSON. */
  givesData(): boolean {
    return this.listStates().some(
      ({ status = constant(200), body }) =>
        (body === undefined || body.kind === "json") &&
        readStatuses(status).some((code) => code === null || code <= 204),
    );
  }

  listResponses(withShapes = false): HandlerResponse[] {
    return this.listStates().flatMap(({ status = constant(200), body, isFailure, place = this.machine.place }) => {
      const responses = pair(status, body?.value, place).map((one) => (isFailure ? { ...one, isFailure } : one));
      const isSuccess = responses.some((response) => (response.status ?? 0) < 400);
      if (body?.value === undefined || body.kind !== "json") return responses;
      const shape =
        withShapes && (isSuccess || body.value.kind === "instance") ? describeResponse(this.machine, body.value) : {};
      // Text and bytes may be JSON that was written by hand.
      const isDocument = shape.types?.every((type) => type === "object" || type === "array");
      return isDocument ? responses.map((response) => ({ ...response, shape })) : responses;
    });
  }

  /** A handler that ends without writing answers 200. */
  mayEndSilently(): boolean {
    const isFailure = ({ status = constant(200) }: State): boolean =>
      readStatuses(status).every((code) => code !== null && code >= 400);
    return this.states.includes(UNTOUCHED) && this.listStates().every(isFailure);
  }

  private get states(): State[] {
    return this.run.states.length === 0 ? [UNTOUCHED] : [...this.run.states];
  }

  private listStates(): State[] {
    return [...new Set([...this.finished, ...this.states])].filter(
      (state) => state !== UNTOUCHED && state !== DISCARDED && !state.isUnencoded,
    );
  }

  /**
   * After `if !check(w) { return }`, the ways on which `check` has answered are still among the states. So where some
   * can take a write, the others are taken to have returned.
   */
  private narrow(canTake: (state: State) => boolean): State[] {
    const { states } = this;
    const taking = states.filter(canTake);
    if (taking.length > 0) for (const state of states) if (!canTake(state)) this.finished.add(state);
    return taking;
  }
}

export function comesFromFile(value: Value | undefined): boolean {
  const isFile = (one: Value): boolean =>
    one.kind === "foreign" && /^(os|embed|io\/fs)\..*\b(Open|ReadFile)\(\)$/.test(one.name);
  const options = optionsOf(value);
  return options.length > 0 && options.every((one) => one.kind === "foreign" && listContents(one, 10).some(isFile));
}

/** A field or a method of a library's error type. */
function isOfError(status: Value): boolean {
  return status.kind === "foreign" && /Error\(\)\.\w+(\(\))?$/.test(status.name);
}

/** Where both the status and the body are one of several, which goes with which is not known. */
function pair(status: Value, body: Value | undefined, place: Place): HandlerResponse[] {
  const responses = createResponses(status, body, place);
  if (body === undefined || responses.length < 2) return responses;
  const held = listContents(body).flatMap((one) => (one.kind === "instance" ? [...one.fields.values()] : []));
  const varies = [body, ...held].some((value) => value.kind === "union" && describeBody(value).texts.length > 1);
  return varies ? responses.map(({ status }) => ({ status, texts: [], open: true, place })) : responses;
}
