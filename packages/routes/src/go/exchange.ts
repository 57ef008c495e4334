import { createAnswers, describeBody, readStatuses } from "../interpreter/answers.js";
import type { Machine, Run } from "../interpreter/machine.js";
import type { Branch } from "../interpreter/scope.js";
import {
  constant,
  type Foreign,
  foreign,
  lastName,
  listContents,
  type Native,
  NOTHING,
  nativeFunction,
  type Value,
} from "../interpreter/values.js";
import type { HandlerResponse, Place } from "../route.js";

interface Header {
  status: Value;
  place: Place;
  branch: Branch;
  hasBody: boolean;
}

/** These take the writer, or Gin's context as a `context.Context`, and do not answer. */
const WRITES_NOTHING =
  /^(builtin\.(len|print)|context|log|database\/sql|net\/http\.(SetCookie|MaxBytesReader|NewRequestWithContext))\b|gorm\.io|\/(pgx|sqlx|go-redis|mongo-driver|zap|zerolog|logrus|otel|sessions)\b/;

const exchanges = new WeakMap<Run, Exchange>();

/** One request, and what is written in answer to it. */
export class Exchange {
  /** The routers that the request was handed to, each with the prefixes that had been stripped. */
  readonly handedTo: { router: Value; stripped: Value[] }[] = [];
  readonly stripped: Value[] = [];
  readsPath = false;
  private readonly headers: Header[] = [];
  private readonly written: HandlerResponse[] = [];

  readonly writer: Native = {
    kind: "native",
    member: (name) => {
      if (name === "WriteHeader") return nativeFunction(({ args, place }) => this.setStatus(args[0] ?? NOTHING, place));
      if (/^Write(String)?$/.test(name)) return nativeFunction(({ args, place }) => this.write(args[0], place));
      return foreign(`net/http.ResponseWriter.${name}`);
    },
    escape: (callee) => this.escape(callee),
  };

  readonly request: Native = {
    kind: "native",
    member: (name) => {
      if (name === "Method" && this.method !== null) return { kind: "constant", value: this.method, firm: "always" };
      if (name === "WithContext" || name === "Clone") return nativeFunction(() => this.request);
      this.readsPath ||= name === "RequestURI";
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
    exchanges.set(machine.run, this);
  }

  /** Undefined during start-up. */
  static findCurrent(machine: Machine): Exchange | undefined {
    return exchanges.get(machine.run);
  }

  escape(callee: Foreign): void {
    if (!WRITES_NOTHING.test(callee.name))
      this.machine.hide(`it hands the response to ${lastName(callee).replace("?", "a function")}`);
  }

  setStatus(status: Value, place: Place): Value {
    this.headers.push({ status, place, branch: this.machine.branch, hasBody: false });
    return NOTHING;
  }

  respond(status: Value, body: Value | undefined, place: Place): Value {
    this.setStatus(status, place);
    return this.write(body, place);
  }

  mayRespond(status: Value, place: Place): void {
    this.written.push(...createAnswers(status, undefined, place));
  }

  /** The body goes with the status that was certainly set before it, or else with each that may have been. */
  write(body: Value | undefined, place: Place): Value {
    const open = listAncestors(this.machine.branch);
    const certain = this.headers.findLast(({ branch }) => open.includes(branch));
    const possible = this.headers.filter(
      ({ branch, hasBody }) => !hasBody && !listAncestors(branch).some(({ left }) => left),
    );
    if (certain === undefined) this.setStatus(constant(200), place);
    for (const header of certain ? [certain] : [...possible, ...this.headers.slice(-1)]) {
      header.hasBody = true;
      this.written.push(...pair(header.status, body, header.place));
    }
    return foreign("io.written()");
  }

  listAnswers(): HandlerResponse[] {
    const bare = this.headers.filter(({ hasBody }) => !hasBody);
    return [...this.written, ...bare.flatMap(({ status, place }) => createAnswers(status, undefined, place))];
  }

  /** A handler that ends without writing answers 200. */
  mayEndSilently(): boolean {
    const always = this.headers.some(({ branch }) => branch.parent === null);
    return !always && this.listAnswers().every(({ status }) => status !== null && status >= 400);
  }
}

function listAncestors(start: Branch): Branch[] {
  const ancestors: Branch[] = [];
  for (let branch: Branch | null = start; branch !== null; branch = branch.parent) ancestors.push(branch);
  return ancestors;
}

/** Where both the status and the body are one of several, which goes with which is not known. */
function pair(status: Value, body: Value | undefined, place: Place): HandlerResponse[] {
  const held =
    body === undefined
      ? []
      : listContents(body).flatMap((one) => (one.kind === "instance" ? [...one.fields.values()] : []));
  const varies = [body, ...held].some((value) => value?.kind === "union" && describeBody(value).texts.length > 1);
  const responses = createAnswers(status, body, place);
  return varies && readStatuses(status).length > 1
    ? responses.map(({ status }) => ({ status, texts: [], open: true, place }))
    : responses;
}
