// What the JDK, Spring and Lombok do with the values that decide an answer.
import { UNKNOWN } from "../../route.js";
import type { Call } from "./calls.js";
import { callEntity } from "./entities.js";
import { raise } from "./execute.js";
import type { Trace } from "./trace.js";
import { type Instance, makeInstance, makeUnknown, toProperty, toText, type Value, type Values } from "./values.js";

const GIVES_ARGUMENT =
  /^(map|flatMap|then|thenReturn|thenApply|thenCompose|just|completedFuture|supplyAsync|requireNonNull)$/;
const GIVES_EITHER = /^(orElse|orElseGet|or|defaultIfEmpty|switchIfEmpty|onErrorResume|onErrorReturn|exceptionally)$/;
const GIVES_RECEIVER = /^(filter|orElseThrow|doOn\w+|subscribeOn)$/;
const THROWS_ARGUMENT = /^(orElseThrow|getOrElseThrow|onErrorMap|failedFuture|completeExceptionally|setErrorResult)$/;
const CONTAINERS = /^(Map|List|Set|Collections|Arrays|ProblemDetail)$/;
const FUNCTIONAL = /^(apply|accept|run|call|test|get)$/;
/** On a value of unknown type, these are taken to be the JDK's. */
const JDK_METHODS = /^(get|map|filter|stream|toList|collect|add|put|equals|toString|build|isEmpty|size|forEach)$/;

export function callLibrary(receivers: Values, call: Call, trace: Trace): Values {
  const { name, args, place } = call;
  const functions = receivers.filter((value) => value.kind === "function");
  if (functions.length > 0 && trace.callsLeft-- > 0) return functions.flatMap((value) => value.call(args));
  for (const receiver of receivers) if (receiver.kind === "instance") noteWhatIsHidden(receiver, call, trace);
  if (/^(equals|equalsIgnoreCase|startsWith|contains)$/.test(name))
    trace.comparedTexts.push(...[receivers, ...args].map(toText));
  const given = args.map((values) => values.flatMap((value) => (value.kind === "function" ? value.call([]) : [value])));
  const isReactive = receivers.some((value) => value.kind === "instance" && /^(Mono|Flux)$/.test(value.name));
  if (THROWS_ARGUMENT.test(name) || (name === "error" && isReactive)) raise(given.at(-1) ?? [], place, trace);
  if (name === "error" && isReactive) return [];
  if (GIVES_RECEIVER.test(name)) return receivers.map(unwrap);
  if (GIVES_EITHER.test(name)) return [...receivers.map(unwrap), ...given.flat()];
  // A mapping of text or data gives a container of it, which is not followed. Responses are.
  if (GIVES_ARGUMENT.test(name) && given.flat().some(({ kind }) => kind === "entity")) return given.flat();
  return receivers.flatMap(
    (receiver) => callEntity(receiver, call, trace) ?? callOnValue(receiver, call) ?? makeUnknown(),
  );
}

function unwrap(value: Value): Value {
  return value.kind === "entity" ? value : makeInstance("");
}

function callOnValue(receiver: Value, call: Call): Values | undefined {
  const { name, args } = call;
  if (receiver.kind === "null") return [];
  if (receiver.kind === "number") return name === "value" ? [receiver] : undefined;
  if (receiver.kind === "text") {
    if (name === "toLowerCase") return [{ kind: "text", text: receiver.text.toLowerCase() }];
    return name === "formatted" ? format([receiver]) : undefined;
  }
  if (receiver.kind !== "instance") return undefined;
  if (receiver.constant !== undefined && /^(name|toString)$/.test(name))
    return [{ kind: "text", text: receiver.constant }];
  if (receiver.isMade) return callOnMade(receiver, call);
  if (receiver.name === "String" && name === "format") return format(args[0] ?? []);
  if (/^HttpStatus(Code)?$/.test(receiver.name) && name === "valueOf") return args[0];
  if (/^(now|randomUUID)$/.test(name)) return [receiver];
  if (name === "currentTimeMillis") return [makeInstance("long")];
  if (name === "builder" && receiver.type !== undefined) return [makeInstance("Builder", { isMade: true })];
  const makesContainer = CONTAINERS.test(receiver.name) && /^(of|asList|singleton\w*|forStatus\w*)$/.test(name);
  return makesContainer ? [makeInstance(receiver.name, { isMade: true, contents: [...args] })] : undefined;
}

function callOnMade(receiver: Instance, { name, args }: Call): Values | undefined {
  const contents = receiver.contents.flat();
  const status = contents.filter(({ kind }) => kind === "number");
  if (/^getStatus(Code)?$/.test(name) && status.length > 0) return status;
  if (name === "getReason" || (name === "getMessage" && status.length === 0))
    return receiver.contents.find((values) => values.every(({ kind }) => kind !== "number")) ?? [{ kind: "null" }];
  if (name === "getBody" && status.length > 0) {
    const problem = makeInstance("ProblemDetail", { isMade: true, contents: [...receiver.contents] });
    receiver.contents.push([problem]);
    return [problem];
  }
  if (receiver.name === "ProblemDetail" && name === "setStatus") receiver.contents[0] = [...status, ...args.flat()];
  else if (receiver.type !== undefined && /^set[A-Z]/.test(name) && args.length === 1)
    receiver.fields.set(toProperty(name), args.flat());
  else if (receiver.name === "Builder" || /^(put|add|set|append)/.test(name)) receiver.contents.push(...args);
  else return undefined;
  return [receiver];
}

function format(template: Values): Values {
  return [{ kind: "text", text: toText(template).replace(/%\w/g, UNKNOWN) }];
}

function noteWhatIsHidden(receiver: Instance, { name, args }: Call, trace: Trace): void {
  const isResponse = (value: Value): boolean => value.kind === "instance" && /Servlet\w*Response$/.test(value.name);
  if (receiver.isForeign) trace.hide(`the code of ${receiver.name}.${name}() is not in sight`);
  else if (name === "publishEvent") trace.hide("it publishes an event, whose listeners may throw");
  else if (name !== "doFilter" && args.flat().some(isResponse)) trace.hide(`it hands the response to ${name}()`);
  else if (FUNCTIONAL.test(name) && /(Function|Consumer|Supplier|Predicate|Runnable|Callable)$/.test(receiver.name))
    trace.hide(`it calls a ${receiver.name} that could not be followed`);
  else if (receiver.name === "" && !JDK_METHODS.test(name) && mayBeOwnAndThrow(name, args.length, trace))
    trace.hide(`it calls ${name}() on a value of unknown type`);
}

function mayBeOwnAndThrow(name: string, count: number, { project }: Trace): boolean {
  return project
    .search("method", name)
    .flatMap(({ methods }) => methods.filter((method) => method.name === name && method.parameters.length === count))
    .some((method) => /\bthrow\b|\w\(/.test(project.readBody(method)?.text ?? ""));
}
