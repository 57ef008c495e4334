// What the JDK and its like do with the values that decide a response.
import { callUnprompted, callValue } from "../../interpreter/calls.js";
import { listClasses } from "../../interpreter/classes.js";
import { callBuiltIn } from "../../interpreter/collections.js";
import { compare, toValue } from "../../interpreter/conditions.js";
import { throwValue } from "../../interpreter/execute.js";
import type { Machine } from "../../interpreter/machine.js";
import { BUILT_IN, readMember } from "../../interpreter/members.js";
import { putEntry } from "../../interpreter/records.js";
import { standInFor } from "../../interpreter/types.js";
import {
  ANYTHING,
  type Call,
  type Foreign,
  fillFormat,
  foreign,
  isNothing,
  isUnknown,
  lastName,
  loosen,
  mapOptions,
  NOTHING,
  nativeFunction,
  optionsOf,
  textsOf,
  unite,
  type Value,
} from "../../interpreter/values.js";
import { createBuilder } from "./lombok.js";
import { ANONYMOUS, ENUM_CONSTANT, IS_CASE, nameMethod, REFERENCE, STAND_IN } from "./lower-expression.js";
import type { JavaProgram } from "./program.js";
import { callSpring, isEntity } from "./spring-library.js";

/** A library's type is named by one of these and its simple name. Only an unfamiliar one may answer a request. */
export const FAMILIAR = "java.";
export const UNFAMILIAR = "other.";

const GIVES_ARGUMENT =
  /^(map|flatMap|then|thenReturn|thenApply|thenCompose|just|completedFuture|supplyAsync|requireNonNull)$/;
const GIVES_EITHER = /^(orElse|orElseGet|or|defaultIfEmpty|switchIfEmpty|onErrorResume|onErrorReturn|exceptionally)$/;
const GIVES_RECEIVER = /^(filter|orElseThrow|doOn\w+|subscribeOn)$/;
const THROWS_ARGUMENT = /^(orElseThrow|getOrElseThrow|onErrorMap|failedFuture|completeExceptionally|setErrorResult)$/;
/** On a value of unknown type, these are taken to be the JDK's. */
const JDK_METHODS = /^(get|map|filter|stream|toList|collect|add|put|equals|toString|build|isEmpty|size|forEach)$/;

/** Every call that is not of one of the project's own methods. */
export function callLibrary(program: JavaProgram, callee: Foreign, call: Call): Value {
  const { machine } = program;
  const name = lastName(callee).replace(/\/\d+$/, "");
  const { receiver = NOTHING } = callee;
  if (name.startsWith("<")) return callSpecial(machine, name, call);
  if (receiver.kind === "closure" || receiver.kind === "native") return callValue(machine, receiver, call);
  if (receiver.kind === "class" && name === "builder") return createBuilder(machine, receiver);
  const modelled = callSpring(machine, callee, name, call) ?? callOnData(machine, callee, name, call);
  if (modelled !== undefined) return modelled;

  noteWhatIsHidden(program, callee, name, call);
  const isFunction = (one: Value): boolean =>
    one.kind === "closure" || (one.kind === "native" && one.call !== undefined);
  const given = call.args.map((value) => mapOptions(value, (one) => (isFunction(one) ? callMaybe(machine, one) : one)));
  const isReactiveError = /\.(Mono|Flux)\.error\//.test(callee.name);
  if (THROWS_ARGUMENT.test(name) || isReactiveError)
    throwValue(machine, { value: given.at(-1) ?? unite([]), place: call.place });
  if (isReactiveError) return unite([]);
  const result = foreign(`${FAMILIAR}${name}()`);
  const kept = isEntity(receiver) ? receiver : result;
  if (GIVES_RECEIVER.test(name)) return kept;
  if (GIVES_EITHER.test(name)) return unite([kept, ...given]);
  // A mapping of text or data gives a container of it, which is not followed. Responses are.
  if (GIVES_ARGUMENT.test(name) && given.flatMap(optionsOf).some(isEntity)) return unite(given);
  if (/^[A-Z]/.test(name) || /^(now|randomUUID)$/.test(name))
    return standInFor(machine, /^[A-Z]/.test(name) ? callee : receiver);
  return name === "currentTimeMillis" ? standInFor(machine, foreign(`${FAMILIAR}long`)) : result;
}

function callMaybe(machine: Machine, callback: Value): Value {
  let result: Value = ANYTHING;
  machine.inBranch(() => {
    result = callUnprompted(machine, callback);
    return false;
  });
  return result;
}

function callSpecial(
  machine: Machine,
  name: string,
  { args: [first = ANYTHING, second, third = ANYTHING] }: Call,
): Value {
  const [text = ""] = textsOf(second);
  switch (name) {
    case STAND_IN:
      return standInFor(machine, first);
    case ENUM_CONSTANT:
      return first.kind === "instance" ? { ...first, constant: text } : first;
    case IS_CASE: {
      const fits = optionsOf(first).map((one) =>
        one.kind === "instance" && one.constant !== undefined
          ? one.constant === text.split(".").at(-1)
          : compare(machine, one, third),
      );
      return toValue(new Set(fits).size === 1 ? (fits[0] ?? null) : null);
    }
    case REFERENCE:
      return nativeFunction((call) => mapOptions(first, (owner) => callReference(machine, owner, text, call)));
    default:
      if (name === ANONYMOUS) machine.hide("it makes an anonymous class");
      return foreign(`${UNFAMILIAR}AnonymousClass()`);
  }
}

/** What a library passes is not known, so the method's own parameters say how many arguments there are. */
function callReference(machine: Machine, owner: Value, name: string, call: Call): Value {
  const type = owner.kind === "instance" ? owner.type : owner.kind === "class" ? owner : null;
  const members = type === null ? [] : listClasses(machine, type).flatMap(({ def }) => def.members);
  const functions = members.flatMap(({ name: key, value }) =>
    value?.kind === "function" && (name === "new" ? key.startsWith("<") : key.startsWith(`${name}/`))
      ? [value.def]
      : [],
  );
  const counts = functions.map(({ parameters, receives }) => parameters.length - (receives === "object" ? 1 : 0));
  const count = counts.length === 0 || counts.includes(call.args.length) ? call.args.length : Math.min(...counts);
  const args = Array.from({ length: count }, (_, position) => call.args[position] ?? ANYTHING);
  if (name === "new") return callValue(machine, owner, { ...call, args, open: false });
  // `Loan::close` is called on an object of that class.
  const isUnbound = owner.kind === "class" && functions.every(({ receives }) => receives === "object");
  const method = readMember(machine, isUnbound ? standInFor(machine, owner) : owner, nameMethod(name, count));
  return callValue(machine, method, { ...call, args, open: false });
}

/** Texts, maps and lists. */
function callOnData(machine: Machine, callee: Foreign, name: string, call: Call): Value | undefined {
  const { receiver = NOTHING } = callee;
  const [first = NOTHING, ...others] = call.args;
  const format = (template: Value, values: Value[]): Value =>
    fillFormat(template, /%[-\d.]*[a-zA-Z]/g, (_, turn) => values[turn] ?? ANYTHING);
  if (/^(equals|equalsIgnoreCase|startsWith|contains)$/.test(name) && receiver.kind !== "list") {
    const truth = compare(machine, receiver, first);
    return name === "equals" ? toValue(truth) : ANYTHING;
  }
  if (callee.name.startsWith(`${FAMILIAR}String.format/`)) return format(first, others);
  if (/^java\.(\w*HashMap|TreeMap|Map\.of\/\d*[02468]|Collections\.singletonMap\/2)$/.test(callee.name)) {
    const map = { ...machine.createInstance(null), open: call.args.length % 2 === 1 };
    for (let at = 1; at < call.args.length; at += 2)
      putEntry(map, call.args[at - 1] as Value, loosen(call.args[at] as Value));
    return map;
  }
  if (/^java\.((List|Set)\.of|Arrays\.asList|Collections\.singleton\w*)\//.test(callee.name))
    return { kind: "list", items: call.args.map(loosen), open: false };
  if (!callee.name.startsWith(BUILT_IN)) return undefined;
  if (receiver.kind === "constant" && name === "formatted") return format(receiver, call.args);
  // An `HttpStatus` is its number.
  if (receiver.kind === "constant" && name === "value") return receiver;
  if (receiver.kind === "instance" && name === "put" && first.kind !== "constant") receiver.open = true;
  return callBuiltIn(machine, { ...callee, name: `${BUILT_IN}.${name}` }, call);
}

function noteWhatIsHidden({ machine, project }: JavaProgram, callee: Foreign, name: string, { args }: Call): void {
  const { receiver = NOTHING } = callee;
  const isResponse = (one: Value): boolean => one.kind === "foreign" && /Servlet\w*Response\(\)$/.test(one.name);
  const isUntyped =
    receiver.kind === "foreign"
      ? receiver.type === undefined && (isUnknown(receiver) || receiver.name.endsWith(")"))
      : isNothing(receiver) && isUnknown(callee);
  const mayBeOwn = (): boolean =>
    project
      .search("method", name)
      .some(({ methods }) =>
        methods.some((one) => one.name === name && one.parameters.length === args.length && one.mayThrow),
      );
  if (callee.name.startsWith(UNFAMILIAR))
    machine.hide(`the code of ${callee.name.replace(/^\w+\.|\(\)|\/\d+$/g, "")}() is not in sight`);
  else if (name === "publishEvent") machine.hide("it publishes an event, whose listeners may throw");
  else if (name !== "doFilter" && args.flatMap(optionsOf).some(isResponse))
    machine.hide(`it hands the response to ${name}()`);
  else if (
    /(Function|Consumer|Supplier|Predicate|Runnable|Callable)\(\)\.(apply|accept|run|call|test|get)\//.test(callee.name)
  )
    machine.hide("it calls a function that could not be followed");
  else if (isUntyped && !JDK_METHODS.test(name) && mayBeOwn())
    machine.hide(`it calls ${name}() on a value of unknown type`);
}
