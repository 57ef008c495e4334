// In Echo and Fiber a handler returns an error, and the app's error handler makes the response of it.
import { callValue } from "../interpreter/calls.js";
import { findMember } from "../interpreter/members.js";
import { findStatus } from "../interpreter/responses.js";
import {
  ANYTHING,
  constant,
  foreign,
  type Instance,
  isNothing,
  nativeFunction,
  optionsOf,
  type Single,
  type Value,
} from "../interpreter/values.js";
import type { Place } from "../route.js";
import { Exchange } from "./exchange.js";
import { SERVES_NO_API } from "./handlers.js";
import type { Registry } from "./registry.js";

/** A framework's error type that has a `Code` and a `Message`. */
export class HttpErrors {
  private readonly places = new WeakMap<Instance["fields"], Place>();
  private readonly sentinels = new Map<number, Value>();

  constructor(
    private readonly registry: Registry,
    /** Such as `github.com/labstack/echo.HTTPError`. */
    private readonly type: string,
    /** Which errors its own handler takes a status from, if not from those of that type, wrapped or not. */
    private readonly reads?: "unwrapped only" | "by StatusCode",
  ) {}

  create(code: Value, message: Value = constant("the text of a status"), place?: Place): Instance {
    const error: Instance = { ...this.registry.machine.createInstance(null), base: foreign(`${this.type}()`) };
    const same = nativeFunction(() => error);
    error.fields = new Map(
      Object.entries({
        Code: code,
        Message: message,
        Error: nativeFunction(() => ANYTHING),
        SetInternal: same,
        WithInternal: same,
        Wrap: same,
      }),
    );
    if (place !== undefined) this.places.set(error.fields, place);
    return error;
  }

  /** Such as `ErrNotFound`. */
  readSentinel(name: string): Value | undefined {
    const status = name.startsWith("Err") ? findStatus(name.slice(3)) : null;
    if (status === null) return undefined;
    if (!this.sentinels.has(status)) this.sentinels.set(status, this.create(constant(status)));
    return this.sentinels.get(status);
  }

  /** Runs a handler, and answers each error that it may return. `handle` is the app's own error handler. */
  serve(exchange: Exchange, handler: Value, context: Value, handle: ((error: Value) => void) | undefined): void {
    const { machine } = this.registry;
    if (handler.kind === "foreign" && SERVES_NO_API.test(handler.name)) {
      exchange.write(undefined, machine.place, "page");
      return;
    }
    const result = callValue(machine, handler, machine.createCall([context]));
    const place = machine.lastReturns[0]?.place ?? machine.place;
    const isError = (one: Single): boolean =>
      !isNothing(one) && !(one.kind === "foreign" && one.name === "io.written()");
    const returned = optionsOf(result).filter(isError);
    const wasSilent = exchange.mayEndSilently() && optionsOf(result).some(isNothing);
    const { hidden } = machine.run;
    exchange.isFailing = true;
    for (const error of returned) exchange.restart(() => (handle ? handle(error) : this.respond(error, place)));
    // What the error handler does out of sight leaves the handler's successes as they are.
    exchange.hasUnreadErrors ||= machine.run.hidden !== hidden;
    machine.run.hidden = hidden;
    if (returned.length > 0) exchange.restart(() => wasSilent || exchange.discard());
  }

  /** The framework's own error handler. */
  respond(error: Value, place: Place): Value {
    const { machine, errors } = this.registry;
    const exchange = Exchange.findCurrent(machine);
    const isWrapper = error.kind === "instance" && (error.type !== null || !error.fields.has("Code"));
    const coder = this.reads === "by StatusCode" && isWrapper ? findMember(machine, error, "StatusCode") : undefined;
    const given = coder ? this.create(callValue(machine, coder, machine.createCall([]))) : error;
    const found = this.reads === "unwrapped only" && isWrapper ? undefined : errors.as(given, foreign(this.type));
    const own = optionsOf(found).filter((one) => one.kind === "instance");
    for (const { fields } of own) {
      const status = fields.get("Code") ?? ANYTHING;
      exchange?.restart(() =>
        exchange.respond(status, fields.get("Message"), this.places.get(fields) ?? place, "other"),
      );
    }
    if (own.length === 0) exchange?.respond(constant(500), undefined, place);
    return foreign("io.written()");
  }
}
