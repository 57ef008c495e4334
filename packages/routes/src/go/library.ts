import { callBlindly, callValue, hideFromContexts, PLAIN_CONTEXT } from "../interpreter/calls.js";
import { toValue } from "../interpreter/conditions.js";
import type { Machine } from "../interpreter/machine.js";
import { readMember } from "../interpreter/members.js";
import { narrowToType, standInFor } from "../interpreter/types.js";
import {
  ANYTHING,
  type Call,
  concatenate,
  constant,
  type Foreign,
  fillFormat,
  foreign,
  isNothing,
  joinLists,
  lastName,
  mapOptions,
  NOTHING,
  optionsOf,
  textsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import type { Errors } from "./errors.js";
import { STAND_IN } from "./lower-declaration.js";
import { AS_ERROR, IS_ERROR, IS_FOUND, LENT, SLICE } from "./lower-expression.js";

/** The parts of the language and its standard library that bear on paths, bodies and errors. */
export function callStandardLibrary(machine: Machine, errors: Errors, callee: Foreign, call: Call): Value | undefined {
  const [first = NOTHING, ...others] = call.args;
  const [second = ANYTHING] = others;
  if (callee.name.startsWith(PLAIN_CONTEXT.name) && /JSON|Status|Abort|Writer|String|Data|Redirect/.test(callee.name))
    machine.hide("it takes the response out of a context");
  // Wire only reads the functions that it is given, to write the code that calls them.
  if (callee.name.startsWith("github.com/google/wire.")) return ANYTHING;
  switch (callee.name.replace(/^(builtin\.|github\.com\/pkg\/)/, "")) {
    case STAND_IN:
    case "new":
      return standInFor(machine, first);
    case IS_ERROR:
    case "errors.Is":
      return errors.is(first, second);
    case AS_ERROR:
      return errors.as(first, second);
    case IS_FOUND:
      return optionsOf(first).length === 0 ? toValue(false) : ANYTHING;
    case SLICE:
      return slice(first, others);
    case LENT:
      return mapOptions(first, (one) => (one.kind === "constant" ? ANYTHING : one));
    case "errors.New":
      return errors.create(first, []);
    case "errors.Join":
    case "errors.Wrap":
    case "errors.Wrapf":
    case "errors.WithMessage":
    case "errors.WithStack":
      return errors.create(ANYTHING, call.args.filter(mayBeError));
    case "fmt.Errorf": {
      const marks = textsOf(first).join().match(PLACEHOLDER) ?? ["%w"];
      return errors.create(
        format(machine, call.args),
        others.filter((_, turn) => marks[turn] === "%w"),
      );
    }
    case "fmt.Sprintf":
      return format(machine, call.args);
    case "cmp.Or":
      return unite(call.args);
    case "flag.String":
    case "github.com/spf13/pflag.String":
      return unite([second, foreign(`${callee.name}()`)]);
    case "path.Join":
      return concatenate(call.args.flatMap((part) => [constant("/"), part]).slice(1));
    case "strings.TrimSuffix":
    case "strings.TrimRight":
      // Spare slashes never matter to a path.
      return textsOf(second).join() === "/" ? first : undefined;
    case "string":
    case "int":
      return mapOptions(first, unwrapNamed);
    case "len":
      return { ...ANYTHING, type: foreign("builtin.int") };
    case "append":
      return joinLists([first, { kind: "list", items: others, open: false }], call.open);
    case "encoding/json.Marshal":
    case "encoding/json.MarshalIndent":
      return { kind: "list", items: [first, foreign("encoding/json.error")], open: false };
    default:
      return undefined;
  }
}

/** A method of one of the project's interfaces, whose implementation is not known, still has its declared results. */
export function callInterface(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const type = callee.receiver?.kind === "instance" ? callee.receiver.type : null;
  const { parameters, returns } = type?.def.members.find(({ name }) => name === lastName(callee)) ?? {};
  if (!type || parameters === undefined) return undefined;
  const result = callBlindly(machine, callee, { ...call, args: hideFromContexts(call.args, parameters) });
  return narrowToType(machine, result, returns, type.scope);
}

const PLACEHOLDER = /%[-+#\d.]*[a-zA-Z]/g;

export function format(machine: Machine, [template = ANYTHING, ...values]: Value[]): Value {
  return fillFormat(template, PLACEHOLDER, (mark, turn) => {
    const text = mapOptions(values[turn] ?? ANYTHING, (one) =>
      one.kind === "instance" && one.fields.has("Error")
        ? callValue(machine, readMember(machine, one, "Error"), machine.createCall([]))
        : one,
    );
    if (mark === "%q") return concatenate([constant('"'), text, constant('"')]);
    return /^%[svdw]$/.test(mark) ? text : ANYTHING;
  });
}

function slice(whole: Value, bounds: Value[]): Value {
  const [start, end] = bounds.map((one) => (one.kind === "constant" ? (one.value ?? undefined) : null));
  const isKnown = (bound: unknown): bound is number | undefined => bound === undefined || typeof bound === "number";
  if (whole.kind !== "list" || !isKnown(start) || !isKnown(end)) return ANYTHING;
  return { kind: "list", items: whole.items.slice(start, end), open: whole.open };
}

function mayBeError(value: Value): boolean {
  return value.kind !== "constant" || isNothing(value);
}

function unwrapNamed(value: Value): Value {
  return value.kind === "instance" ? (value.base ?? value) : value;
}
