import type { TreeNode } from "@gatewright/syntax";
import type { Place } from "../../route.js";
import { type JavaType, type Method, readTypeName } from "./declarations.js";
import { evaluate } from "./evaluate.js";
import { execute } from "./execute.js";
import { callLibrary } from "./library.js";
import { findField, listHolders } from "./names.js";
import type { Trace } from "./trace.js";
import {
  dropRepeats,
  type Frame,
  type Instance,
  makeFrame,
  makeUnknown,
  placeOf,
  toProperty,
  type Value,
  type Values,
} from "./values.js";

export interface Call {
  name: string;
  args: Values[];
  place: Place;
}

const MAX_DEPTH = 40;
const WRITTEN_BY_TOOLS = /^(Mapper|Repository|FeignClient)$/;

export function callMethod(receivers: Values | "super" | null, call: Call, frame: Frame, trace: Trace): Values {
  if (receivers === "super") {
    const inherited = findMethods(trace.project.listLineage(frame.owner).slice(1), call);
    if (inherited.length === 0) return callLibrary([frame.self], call, trace);
    return inherited.flatMap((method) => invoke(method, frame.self, call.args, trace));
  }
  const targets = receivers ?? [findImplicitReceiver(call, frame, trace)];
  const isOwn = (value: Value): value is Instance => value.kind === "instance" && value.type !== undefined;
  const others = targets.filter((value) => !isOwn(value));
  const results = targets.filter(isOwn).flatMap((object) => callOwn(object, call, trace));
  return dropRepeats([...results, ...(others.length > 0 ? callLibrary(others, call, trace) : [])]);
}

export function invoke(method: Method, self: Instance, args: Values[], trace: Trace): Values {
  const { owner, returnType } = method;
  const typeName = returnType.replace(/<.*/s, "");
  if (trace.running.has(method)) return [trace.declare(typeName, owner)];
  if (trace.running.size > MAX_DEPTH || trace.callsLeft-- <= 0) {
    trace.hide("it calls more code than is followed");
    return makeUnknown();
  }
  const frame = makeFrame(owner, self);
  for (const [index, { name, typeName: declared }] of method.parameters.entries()) {
    const isRest = method.isVariadic && index === method.parameters.length - 1;
    frame.variables.set(name, trace.narrow((isRest ? undefined : args[index]) ?? makeUnknown(), declared, owner));
  }
  trace.running.add(method);
  execute(trace.project.readBody(method), frame, trace);
  trace.running.delete(method);
  return trace.narrow(dropRepeats(frame.returned), typeName, owner);
}

export function construct(instance: Instance, { args, place }: Call, trace: Trace): Values {
  if (instance.name === "ResponseEntity")
    return [{ kind: "entity", status: args.at(-1) ?? [], body: args.length > 1 ? (args[0] ?? []) : [], place }];
  const made = { ...instance, isMade: !instance.isForeign };
  initialise(made, made.type, args, trace);
  return [made];
}

/** Runs a constructor of `type`, which is undefined for a library's class. */
export function initialise(self: Instance, type: JavaType | undefined, args: Values[], trace: Trace): void {
  if (type === undefined) {
    self.contents.push(...args);
    return;
  }
  const written = findMethods([type], { name: "new", args }).filter((method) => !trace.running.has(method));
  const fields = type.fields.filter(({ isStatic }) => !isStatic);
  for (const { name, value } of fields)
    if (value !== undefined) self.fields.set(name, evaluate(value, makeFrame(type, self), trace));
  // Records and Lombok fill the fields in order.
  const filled =
    fields.length === args.length ? fields : fields.filter(({ isFinal, value }) => isFinal && value === undefined);
  if (written.every(({ parameters }) => parameters[0] === fields[0]))
    for (const [index, values] of args.entries()) {
      const field = filled[index];
      if (field === undefined) self.contents.push(values);
      else self.fields.set(field.name, values);
    }
  for (const method of written) invoke(method, self, args, trace);
  const parent = trace.project.resolve(type.parentNames[0] ?? "", type.file);
  const callsAnother = written.some(
    (method) => trace.project.readBody(method)?.parts[0]?.type === "explicit_constructor_invocation",
  );
  if (parent !== undefined && !callsAnother && !trace.project.listLineage(parent).includes(type))
    initialise(self, parent, [], trace);
}

export function referToMethod(node: TreeNode, frame: Frame, trace: Trace): Value {
  const [target] = node.parts;
  const name = node.children.at(-1)?.text ?? "";
  const place = placeOf(node, frame);
  const call = (given: Values[]): Values => {
    const receivers =
      name === "new" || (target?.type !== "identifier" && /^[A-Z][\w.]*(<.*)?$/.test(target?.text ?? ""))
        ? [trace.declare(readTypeName(target), frame.owner)]
        : evaluate(target, frame, trace);
    const [first] = receivers;
    if (first?.kind !== "instance") return makeUnknown();
    // What the caller passes is not known, so the method's own parameters say how many there are.
    const methods = (first.type === undefined ? [] : trace.project.listLineage(first.type)).flatMap(
      (type) => type.methods,
    );
    const counts = methods.filter((method) => method.name === name).map(({ parameters }) => parameters.length);
    const count = counts.length === 0 || counts.includes(given.length) ? given.length : Math.min(...counts);
    const args = Array.from({ length: count }, (_, index) => given[index] ?? makeUnknown());
    return name === "new"
      ? construct(first, { name, args, place }, trace)
      : callMethod(receivers, { name, args, place }, frame, trace);
  };
  return { kind: "function", call };
}

function callOwn(object: Instance, call: Call, trace: Trace): Values {
  const { project } = trace;
  const type = object.type as JavaType;
  const classes = object.isMade ? [type] : [type, ...project.listSubtypes(type)];
  const declared = new Set(classes.flatMap((candidate) => findMethods(project.listLineage(candidate), call)));
  const methods = [...declared].filter(({ bodyStart }) => bodyStart !== undefined);
  if (methods.length > 0) return methods.flatMap((method) => invoke(method, object, call.args, trace));
  const parents = project.listOutsideParents(type);
  const isGenerated =
    type.annotations.some(({ name }) => WRITTEN_BY_TOOLS.test(name)) ||
    parents.some(({ name }) => name.endsWith("Repository"));
  const [abstract] = declared;
  if (abstract === undefined ? parents.some(({ isForeign }) => isForeign) : !isGenerated)
    trace.hide(`the code of ${type.name}.${call.name}() is not in sight`);
  if (abstract !== undefined) return [trace.declare(abstract.returnType.replace(/<.*/s, ""), abstract.owner)];
  const property = call.args.length === 0 ? findField(object, toProperty(call.name), trace) : undefined;
  return property ?? callLibrary([object], call, trace);
}

function findImplicitReceiver(call: Call, frame: Frame, trace: Trace): Instance {
  const holders = listHolders(call.name, frame, trace);
  const declares = ({ type }: Instance): boolean =>
    type !== undefined && findMethods(trace.project.listLineage(type), call).length > 0;
  const isGetter = findField(frame.self, toProperty(call.name), trace) !== undefined && call.name.startsWith("get");
  const imported = holders.filter(({ type }) => type === undefined);
  const isNamed = frame.owner.file.imports.some((entry) => entry.endsWith(`.${call.name}`));
  const library = isNamed
    ? imported[0]
    : imported.find(({ name, isForeign }) => isForeign || name === "ResponseEntity");
  return holders.find(declares) ?? (isGetter ? undefined : library) ?? frame.self;
}

/** The nearest type's overloads that the arguments may fit. */
function findMethods(lineage: JavaType[], { name, args }: Pick<Call, "name" | "args">): Method[] {
  const takes = ({ parameters, isVariadic }: Method): boolean =>
    isVariadic ? args.length >= parameters.length - 1 : args.length === parameters.length;
  const fits = ({ parameters }: Method): boolean =>
    parameters.every(({ typeName }, index) => mayBe(args[index]?.[0], typeName));
  const overloads = lineage.flatMap(({ methods }) => methods.filter((method) => method.name === name && takes(method)));
  const fitting = overloads.some(fits) ? overloads.filter(fits) : overloads;
  const sign = ({ parameters }: Method): string => parameters.map(({ typeName }) => typeName).join();
  return fitting.filter((method) => fitting.find((other) => sign(other) === sign(method)) === method);
}

function mayBe(value: Value | undefined, typeName: string): boolean {
  if (value?.kind === "text") return /^(String|CharSequence|Object|[A-Z])$/.test(typeName);
  const isKnown =
    value?.kind === "number" || (value?.kind === "instance" && value.name !== "" && value.name !== "String");
  return !(isKnown && typeName === "String");
}
